"""A siege as a `state` object: setting one up, checking it and writing it out."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Any, ClassVar

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict, astuple

from ecs import (
    Amount,
    InputError,
    Name,
    Position,
    Progress,
    Reader,
    SetUp,
    StartSquare,
    Validate,
    World,
    rule,
    unknown,
)
from plugins.siege.board import MOST_PIECES, Board, add_piece
from plugins.siege.commanders import signed
from plugins.siege.components import (
    Commander,
    Piece,
    Side,
    Tally,
    Trails,
    allied,
    red_seat,
    side_to_move,
)
from plugins.siege.rules.waves import endless, send_wave, wave_number
from plugins.siege.squares import spelled
from plugins.siege.values import KING, AlliedValues, Values

#: Leaves room to play on before a number outgrows what a command or a save can hold.
_LARGEST_NUMBER = 10**17


class Placed(Struct):
    side: Side
    kind: Name
    at: StartSquare
    moved: bool = False
    captures: Amount = 0
    commander: Amount | UnsetType = UNSET


class Ally(Struct):
    points: Amount = 0


class Scenario(Struct):
    derived: ClassVar = ("wave",)
    round: Annotated[int, Meta(ge=1, le=10**9)] = 1
    turn: Side = "white"
    points: Amount = 0
    streak: Amount = 0
    best_streak: Amount | None = None
    defeated: Amount = 0
    purchased: Amount = 0
    largest_army: Amount = 0
    captured: bool = False
    lull: Amount = 0
    #: Excuses a position from having a King; with one, the game goes on regardless.
    over: bool = False
    pieces: Annotated[list[Placed], Meta(max_length=2 * MOST_PIECES)] | None = None
    commanders: Annotated[list[Ally], Meta(min_length=2, max_length=4)] | None = None


def set_up(world: World, signal: SetUp) -> None:
    scenario, progress = signal.scenario(Scenario), world.progress
    tally = Tally(**{key: getattr(scenario, key) for key in Tally.__struct_fields__})
    if scenario.best_streak is None:
        tally.best_streak = scenario.streak
    world.spawn(tally, Trails())
    _seat_allies(world, scenario, signal.players)
    progress.round = scenario.round
    progress.active = red_seat(world) if scenario.turn == "red" else 0
    progress.shared = allied(world) and scenario.turn == "white"
    if scenario.pieces is None:
        _form_up(world)
    else:
        for new in scenario.pieces:
            piece = Piece(new.side, new.kind, new.moved, new.captures, new.commander)
            world.spawn(piece, Position(new.at))
        if scenario.over and all(new.kind != KING for new in scenario.pieces):
            progress.finish("lost")
        # Now, so that the set-up systems of mods can rely on the board.
        _check_pieces(world)
    tally.largest_army = max(tally.largest_army, len(world.index(Board).armies["white"]))


def _seat_allies(world: World, scenario: Scenario, players: int) -> None:
    """A position brings its own table: `commanders`, or as many as its pieces name."""
    named = {new.commander for new in scenario.pieces or () if new.commander is not UNSET}
    if scenario.pieces is not None and not (named or scenario.commanders) and players > 1:
        raise InputError(f"pieces: none has a commander, so this is for 1 player, not {players}")
    count = min(max(players, 1 + max(named, default=0)), max(world.ruleset.table.players))
    allies = scenario.commanders or [Ally(scenario.points)] * count
    if len(allies) > 1:
        if len(allies) not in world.ruleset.table.players:
            raise InputError(f"commanders: this game does not seat {len(allies)}")
        names = [*world.names, *world.ruleset.table.seats[len(world.names) :]]
        world.names[:] = names[: len(allies)]
        world.one(Tally).points = 0
        for ally in allies:
            world.spawn(Commander(ally.points))


@rule
def formation(world: Reader) -> Sequence[Sequence[str]]:
    """The army of a new game, north row first. An empty name leaves a gap."""
    return world.values(Values).army


def _form_up(world: World) -> None:
    """Allies stand side by side, two to a rank."""
    rows, gap = formation(world), world.values(AlliedValues).allies.gap
    wide, deep = max(map(len, rows)) + gap, len(rows) + gap
    for seat in range(red_seat(world)):
        x, y = seat % 2 * wide, -(seat // 2) * deep
        commander = signed(seat if allied(world) else None)
        for down, row in enumerate(rows):
            for across, kind in enumerate(row):
                if kind:
                    at = x + across - len(row) // 2, y + len(rows) // 2 - down
                    add_piece(world, at, Piece("white", kind, commander=commander))


def formed_up(signal: SetUp) -> bool:
    """Whether the army came from `formation`, since the scenario gives no pieces."""
    return signal.scenario(Scenario).pieces is None


def send_first_wave(world: World, signal: SetUp) -> None:
    if formed_up(signal):
        send_wave(world, 1)


def validate(world: World, _signal: Validate) -> None:
    for kind in (Progress, Tally, Trails):
        if len(world.each(kind)) != 1 or world.pairs(kind, Position):
            raise InputError(f"{kind.__name__.lower()}: there is exactly one, on no square")
    progress, tally = world.progress, world.one(Tally)
    results = ("lost",) if endless(world) else ("lost", "won")
    if len(world.names) != red_seat(world) + 1 or len(world.each(Commander)) == 1:
        raise InputError("commanders: among allies there is one for each seat")
    at_once = allied(world) and side_to_move(world) == "white"
    in_turn = progress.shared == at_once and progress.active in (0, red_seat(world))
    if not in_turn or progress.result not in (results if progress.over else (None,)):
        raise InputError("progress: the sides take turns, and a siege ends only in defeat")
    if max(progress.round, *astuple(tally)) > _LARGEST_NUMBER:
        raise InputError(f"tally: rounds and counts stop at {_LARGEST_NUMBER:,}")
    _check_pieces(world)
    if tally.best_streak < tally.streak:
        raise InputError("best_streak: it cannot be less than the streak")
    if tally.captured and not (tally.streak and side_to_move(world) == "white"):
        raise InputError("captured: it is true only in white's turn, with a streak running")
    if tally.largest_army < len(world.index(Board).armies["white"]):
        raise InputError("largest_army: it cannot be less than the army")
    if any(trail.start == trail.to for trail in world.one(Trails).moves):
        raise InputError("trails: a move goes from one square to another")


def _check_pieces(world: World) -> None:
    kinds, rows = world.values(Values).pieces, world.pairs(Piece, Position)
    if len(rows) != len(world.each(Piece)):
        raise InputError("pieces: each stands on a square")
    if max(Counter(piece.side for _, piece, _ in rows).values(), default=0) > MOST_PIECES:
        raise InputError(f"pieces: a side has at most {MOST_PIECES:,}")
    taken = set()
    for number, (_, piece, position) in enumerate(rows):
        if piece.kind not in kinds:
            raise InputError(f"pieces[{number}].kind: {unknown('piece', piece.kind, kinds)}")
        if piece.kind == KING and piece.side == "red":
            raise InputError(f"pieces[{number}]: red has no King")
        seats = range(len(world.each(Commander)) if piece.side == "white" else 0)
        if piece.commander is not UNSET and piece.commander not in seats:
            raise InputError(f"pieces[{number}].commander: it names a seat among white's allies")
        if position.at in taken:
            raise InputError(f"pieces[{number}].at: two pieces stand on {spelled(position.at)}")
        if max(piece.captures, *map(abs, position.at)) > _LARGEST_NUMBER:
            raise InputError(f"pieces[{number}]: squares and captures stop at {_LARGEST_NUMBER:,}")
        taken.add(position.at)
    has_king = any(piece.kind == KING for _, piece, _ in rows)
    if has_king and world.progress.result == "lost":
        raise InputError("over: the siege goes on while a King stands")
    if not has_king and world.progress.result != "lost":
        raise InputError("pieces: white needs a King")


def state(world: Reader) -> dict[str, Any]:
    commanders = world.all(Commander)
    allies = {"points": sum(one.points for one in commanders), "commanders": commanders}
    return {
        "round": world.progress.round,
        "wave": wave_number(world),
        "turn": side_to_move(world),
        **asdict(world.one(Tally)),
        "over": world.progress.over,
        "pieces": [
            Placed(piece.side, piece.kind, place.at, piece.moved, piece.captures, piece.commander)
            for _, piece, place in world.pairs(Piece, Position)
        ],
        **(allies if commanders else {}),
    }
