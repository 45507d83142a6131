"""Going from phase to phase, from seat to seat, and to the end of the game."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from ecs.basics.errors import InputError, unknown, within
from ecs.basics.words import listed
from ecs.core.commands import Command, parse_command
from ecs.core.declarations import NEXT_TURN, Phase
from ecs.core.reader import Reader
from ecs.core.seat_view import SeatView
from ecs.core.standings import player_seats, standings
from ecs.core.world import World
from ecs.kit.cards import HIDDEN
from ecs.kit.moves import CurrentPhase, Done, Move, moves_for, prompt_of
from ecs.kit.parts import refill_markets
from ecs.kit.roles import Cast
from ecs.kit.telling import tell

#: When so many phases in a row offer nobody a move, none ever will.
_MOST_EMPTY_PHASES = 300


def follow_phases(world: World, command: Command | None) -> None:
    """After a command, or at the start, go on until somebody has a move to make."""
    now, phases, progress = world.one(CurrentPhase), world.ruleset.phases, world.progress
    phase, last = phases[now.name], {}
    if command is None:
        _note_last_round(world, now)
        progress.shared = phase.at_once
        if not (now.waiting or any(now.chosen)):
            _ask(world, now, phase)
    elif isinstance(command, Move) and type(command) in phase.moves and not phase.at_once:
        now.moves, last = now.moves + (not command.free), {progress.active: command}
    done, turn = type(command) is Done, (progress.round, progress.active)
    for _ in range(_MOST_EMPTY_PHASES):
        if progress.over or _goes_on(world, now, phase, done):
            break
        following = _end(world, now, phase, _reveal(world, now) if phase.at_once else last)
        if not progress.over:
            phase, last, done = phases[following], {}, False
            now.name, now.moves = phase.name, 0
            _ask(world, now, phase)
    else:
        progress.round, progress.active = turn  # Those that nobody played do not count.
        finish_on_scores(world)
    if progress.over:
        progress.shared, now.waiting, now.chosen = False, [], []


def finish_on_scores(world: World) -> None:
    """The best score wins, or the team with the best sum. Those who tie even then share a draw."""
    seats, tie_break = standings(world), world.ruleset.tie_break
    teams = next((cast.teams for cast in world.all(Cast)), [""] * len(seats))
    sides: dict[str | int, list[int]] = {}
    for seat, team in enumerate(teams):
        sides.setdefault(team or seat, []).append(seat)

    def merit(side: list[int]) -> tuple[int, int]:
        second = sum(tie_break(world, seat) for seat in side) if tie_break else 0
        return sum(seats[seat].score for seat in side), second

    best = max(map(merit, sides.values()))
    winners = [side for side in sides.values() if merit(side) == best]
    world.progress.finish("drawn" if winners[1:] else "won", (s for w in winners for s in w))


def takes_turns(world: Reader) -> bool:
    """Whether any phase is one seat's alone."""
    return not all(phase.at_once for phase in world.ruleset.phases.values() if phase.moves)


def seen_phase(_world: World, seat: int, _entity: int, now: CurrentPhase) -> CurrentPhase:
    chosen = [line if n == seat else line and HIDDEN for n, line in enumerate(now.chosen)]
    return replace(now, chosen=chosen)


def check_phase(world: World) -> None:
    for now in world.all(CurrentPhase):
        phase, seats = phase_named(world, now.name), player_seats(world)
        asked = phase.at_once and not world.progress.over
        if len(now.chosen) != len(seats) * asked or world.progress.shared != asked:
            raise InputError(f"phase: {'every' if asked else 'no'} seat has an entry in chosen now")
        if sorted(now.waiting) != [s for s in seats if s in now.waiting and not now.chosen[s]]:
            raise InputError("phase: waiting lists seats that have yet to choose, once each")
        with within("phase: chosen"):
            for line in (line for line in now.chosen if line not in ("", HIDDEN)):
                parse_command(line, [*phase.moves, Done])


def phase_named(world: Reader, name: str) -> Phase:
    if name not in world.ruleset.phases:
        raise InputError(f"phase: {unknown('phase', name, world.ruleset.phases)}")
    return world.ruleset.phases[name]


def phase_in_words(world: Reader) -> Iterator[str]:
    for now in () if world.progress.over else world.all(CurrentPhase):
        asked = now.waiting or [world.progress.active]
        view = SeatView(world, asked[0]) if isinstance(world, World) else world
        who = listed(world.names[seat] for seat in asked)
        prompt = prompt_of(view, world.ruleset.phases[now.name])
        yield f"{'Last round. ' * now.last_round}{who}: {prompt}"


def _ask(world: World, now: CurrentPhase, phase: Phase) -> None:
    world.progress.shared = phase.at_once
    seats = player_seats(world) if phase.at_once else ()
    now.chosen, now.waiting = [""] * len(seats), [s for s in seats if _is_asked(world, phase, s)]


def _is_asked(world: World, phase: Phase, seat: int) -> bool:
    if phase.secret:
        return True  # Or else who is waited for, and for how long, would give the group away.
    in_group = not callable(phase.who) or phase.who(world, seat)
    return in_group and any(moves_for(world, phase, seat))


def _goes_on(world: World, now: CurrentPhase, phase: Phase, done: bool) -> bool:
    if phase.at_once:
        return bool(now.waiting)
    if done or (phase.times is not None and now.moves >= phase.times):
        return False
    return any(moves_for(world, phase, world.progress.active))


def _reveal(world: World, now: CurrentPhase) -> dict[int, Move]:
    """Apply what was chosen, from the active seat round. An earlier move may spoil a later one."""
    phase, first, seats = world.ruleset.phases[now.name], world.progress.active, len(now.chosen)
    order = [(first + step) % seats for step in range(seats)]
    chosen = [(seat, _choice(world, phase, seat, now.chosen[seat])) for seat in order]
    made = {}
    for seat, move in chosen:
        world.seal()
        if move is None or type(move) is Done or world.progress.over:
            continue
        if reason := move.objection(world, seat):
            tell(world, f"Your move comes too late. {reason}", only=[seat])
        else:
            move.apply(world, seat)
            made[seat] = move
    return dict(sorted(made.items()))


def _choice(world: World, phase: Phase, seat: int, line: str) -> Move | None:
    if line == HIDDEN:  # A sample leaves it open until now, when all else has been dealt.
        moves = [*moves_for(world, phase, seat), *[Done(by=seat)] * phase.optional]
        return world.stream("unseen choices").choice(moves) if moves else None
    move = parse_command(line, [*phase.moves, Done]) if line else None
    return replace(move, by=seat) if isinstance(move, Move) else None


def _end(world: World, now: CurrentPhase, phase: Phase, moves: Mapping[int, Move]) -> str:
    """Returns the name of the next phase."""
    progress, names = world.progress, list(world.ruleset.phases)
    chosen = phase.end(world, moves) if phase.end and not progress.over else None
    following = chosen or phase.then or [*names, NEXT_TURN][names.index(phase.name) + 1]
    refill_markets(world)
    if progress.over:
        return phase.name
    if following != NEXT_TURN:
        return phase_named(world, following).name
    _note_last_round(world, now)
    next_seat = (progress.active + 1) % len(player_seats(world))
    round_ends = next_seat == 0 or not takes_turns(world)
    if round_ends and now.last_round:
        finish_on_scores(world)
    else:
        progress.active, progress.round = next_seat, progress.round + round_ends
        if round_ends:
            _note_last_round(world, now)
    return names[0]


def _note_last_round(world: World, now: CurrentPhase) -> None:
    has_come = world.ruleset.last_round
    if has_come and not now.last_round and has_come(world):
        now.last_round = True
        tell(world, f"This is the last {world.ruleset.table.round_name}.")
