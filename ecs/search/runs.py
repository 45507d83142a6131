"""Playouts with no tree, for games where luck would drown what a tree could learn."""

from collections import Counter
from collections.abc import Generator, Hashable, Sequence
from functools import partial

from ecs.basics.streams import Stream
from ecs.core.commands import Command
from ecs.core.samples import Deal
from ecs.core.seat_view import SeatView
from ecs.core.standings import player_seats
from ecs.search.belief import Belief
from ecs.search.halving import PlayOut
from ecs.search.playout import LONGEST_PLAYOUT, Playout

_LONGEST_SHORT_GAME = 28
_TRIAL_GAMES = 4
#: Long enough for what a seat builds to pay, and short enough to try it often.
_LENGTH_OF_A_RACE = 40
#: A long playout counts as several, which bounds the time that a decision takes.
_COMMANDS_A_PLAYOUT = 8
#: Against 1 for a win, a lead as large as the table's mean score is worth this much.
_WORTH_OF_A_LEAD = 0.4


def runs_for(view: SeatView, belief: Belief, dice: Stream) -> Generator[None, None, PlayOut | None]:
    """None where a tree does better, or where the game says how to play on."""
    ruleset, guide = view.ruleset, view.ruleset.search
    if guide.playout or guide.evaluate or guide.rounds is not None or ruleset.table.enemies:
        return None
    if view.progress.result:
        return None  # The game goes on, for who knows what.
    rivals_score = ruleset.scores and len(player_seats(view)) > 1
    if rivals_score and (yield from _is_long_and_lucky(belief.deal, dice)):
        return Race(view.seat, belief.deal).play_out
    return partial(_hold_to_it, view.seat, belief.deal) if belief.has_lasting_secrets else None


class Race:
    """Playouts of a game for points. Each seat soon learns to play what has scored."""

    def __init__(self, seat: int, deal: Deal) -> None:
        self._seat, self._deal = seat, deal
        # The points made at once by each command and each kind of command, by seat.
        self._gained: Counter[tuple[int, Hashable]] = Counter()
        self._played: Counter[tuple[int, Hashable]] = Counter()

    def play_out(self, first: Command, dice: Stream) -> Generator[None, None, tuple[float, float]]:
        playout = Playout(self._deal(dice), dice)
        world, seat, command = playout.world, self._seat, first
        if world.refusal(first):
            return 0, 1  # This deal has something in the way.
        scores = start = _scores(playout)
        while True:
            playout.play(seat, command)
            before, scores = scores, _scores(playout)
            for key in (seat, command), (seat, type(command)):
                self._gained[key] += scores[seat] - before[seat]
                self._played[key] += 1
            yield None
            if not _goes_on(playout):
                break
            seat, legal = playout.to_decide()
            # Every seat has had as many turns by now. Some games score only at the end.
            far_enough = playout.length >= _LENGTH_OF_A_RACE and seat == self._seat
            if not legal or (far_enough and scores != start):
                break
            command = self._likeliest(seat, legal, dice)
        others = (sum(scores) - scores[self._seat]) / (len(scores) - 1)
        lead = (scores[self._seat] - others) / (1 + sum(map(abs, scores)) / len(scores))
        cost = max(1, min(playout.length, _LENGTH_OF_A_RACE) / _COMMANDS_A_PLAYOUT)
        worth = playout.rewards()[self._seat] if playout.progress.result else 1 / len(scores)
        return worth + _WORTH_OF_A_LEAD * lead, cost

    def _likeliest(self, seat: int, legal: Sequence[Command], dice: Stream) -> Command:
        gained, played = self._gained.get, self._played.get

        def promise(command: Command) -> float:
            kind = gained((seat, type(command)), 0) / (played((seat, type(command)), 0) + 1)
            own = (gained((seat, command), 0) + kind) / (played((seat, command), 0) + 1)
            return (kind + own) / 2 + dice.fraction()

        return max(legal, key=promise)


def _hold_to_it(
    seat: int, deal: Deal, first: Command, dice: Stream
) -> Generator[None, None, tuple[float, float]]:
    """A random playout. One vote among many changes little, so the seat casts it every time."""
    playout = Playout(deal(dice), dice)
    world, at_once = playout.world, playout.progress.shared
    if world.refusal(first):
        return 0, 1
    playout.play(seat, first)
    while _goes_on(playout):
        yield None
        mover, command = playout.random_move()
        if command is None:
            break
        again = at_once and mover == seat and playout.progress.shared and not world.refusal(first)
        playout.play(mover, first if again else command)
    return playout.rewards()[seat], 1


def _is_long_and_lucky(deal: Deal, dice: Stream) -> Generator[None, None, bool]:
    """Whether the whole game is too long for a tree, and has secrets or chance."""
    for _ in range(_TRIAL_GAMES):
        playout = Playout(world := deal(dice), dice)
        while _goes_on(playout) and playout.length < _LENGTH_OF_A_RACE:
            if world.steps > _LONGEST_SHORT_GAME and (world.ruleset.concealers or world.streams):
                return True
            seat, command = playout.random_move()
            if command is None:
                break
            playout.play(seat, command)
            yield None
    return False


def _goes_on(playout: Playout) -> bool:
    progress = playout.progress
    return not (progress.over or progress.result) and playout.length < LONGEST_PLAYOUT


def _scores(playout: Playout) -> list[int]:
    scores = playout.world.ruleset.scores
    assert scores is not None
    by_seat = scores(playout.world)
    return [by_seat[seat] for seat in range(playout.players)]
