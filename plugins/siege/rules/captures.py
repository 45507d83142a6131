"""Captures, the points they pay and the streak."""

from collections.abc import Iterable
from typing import Any, Self

from msgspec import UNSET
from msgspec.structs import replace

from ecs import Event, Figure, Reader, Square, World, rule
from plugins.siege.board import Board, remove_piece
from plugins.siege.commanders import as_commander, purse, whose
from plugins.siege.components import Tally, side_to_move
from plugins.siege.rules.fog import Deed, particulars
from plugins.siege.rules.moving import Moved, doer
from plugins.siege.squares import spelled
from plugins.siege.values import KING, Values


class Capture(Deed, frozen=True):
    """A `kind` of `side` took a `victim`. It follows the `Moved` event of the same move."""

    kind: str
    victim: str
    #: None for a seat that did not see where the blow came from.
    start: Square | None
    to: Square

    def glimpsed(self) -> Self:
        return replace(self, start=None, hidden=())


class EnemyDefeated(Capture, frozen=True):
    tone = "good"
    sound = "capture"
    #: All that it paid, the bonus included.
    points: int
    streak: int

    def describe(self, world: Reader) -> str:
        return self._told(world, f" on {spelled(self.to)}")

    def describe_on_board(self, world: Reader) -> str:
        return self._told(world, "")

    def _told(self, world: Reader, where: str) -> str:
        streak = f", streak {self.streak}" if self.streak > 1 else ""
        taker = doer(world, self, self.kind)
        return f"{taker} takes {self.victim}{where} (+{self.points}{streak})."

    def figures(self) -> Iterable[Figure]:
        yield Figure("Enemies defeated", self.victim)
        yield Figure("Captures by piece", self.kind)
        yield Figure("Points earned", self.victim, self.points)


class PieceLost(Capture, frozen=True):
    tone = "bad"
    sound = "hit"

    @property
    def story_weight(self) -> int:  # type: ignore[override]
        return {KING: 7, "queen": 5}.get(self.victim, 0)

    def describe(self, world: Reader) -> str:
        return f"{self.describe_on_board(world).removesuffix('.')} on {spelled(self.to)}."

    def describe_on_board(self, world: Reader) -> str:
        return f"An enemy {self.kind} takes {whose(world, self.commander)} {self.victim}."

    def figures(self) -> Iterable[Figure]:
        return (Figure("Pieces lost", self.victim),)


class Destroyed(Deed, frozen=True):
    """A piece of `side` fell to something other than a capture. Only mods cause this."""

    sound = "crumble"
    kind: str
    at: Square
    cause: str

    def describe(self, world: Reader) -> str:
        owner = whose(world, self.commander, opening=True) if self.side == "white" else "An enemy"
        return f"{owner} {self.kind} on {spelled(self.at)} is lost to {self.cause}."

    def describe_on_board(self, world: Reader) -> str:
        return self.describe(world).replace(f" on {spelled(self.at)}", "", 1)

    def figures(self) -> Iterable[Figure]:
        return (Figure(f"Lost to {self.cause}", self.side),)


class StreakBroken(Event, frozen=True):
    tone = "hint"
    streak: int

    def describe(self, world: Reader) -> str:
        return f"A turn without a capture ends your streak of {self.streak}."


@rule
def payout(world: Reader, victim: str, streak: int) -> int:
    """What capturing a `victim` pays, when it raises the streak to `streak`."""
    values = world.values(Values)
    return values.pieces[victim].worth + min(streak // values.streak.step, values.streak.most)


def capture(world: World, move: Moved) -> None:
    if move.victim is None or move.to is None:
        return
    tally, facts = world.one(Tally), (move.kind, move.victim, move.start, move.to)
    world.index(Board).pieces[move.to].captures += 1
    tally.lull = 0
    deed: dict[str, Any] = {name: getattr(move, name) for name in Deed.__struct_fields__}
    if move.side == "red":
        world.emit(PieceLost(*facts, **deed))
    else:
        streak = tally.streak + 1
        points = payout(world, move.victim, streak)
        world.emit(EnemyDefeated(*facts, points, streak, **deed))


def reward(world: World, event: EnemyDefeated) -> None:
    tally = world.one(Tally)
    earner = as_commander(world, None if event.commander is UNSET else event.commander)
    purse(earner).points += event.points
    tally.defeated += 1
    tally.streak, tally.captured = event.streak, True
    tally.best_streak = max(tally.best_streak, tally.streak)


def settle_streak(world: World, _end: object) -> None:
    tally = world.one(Tally)
    if side_to_move(world) == "white" and tally.streak and not tally.captured:
        world.emit(StreakBroken(tally.streak))
        tally.streak = 0
    tally.captured = False


def destroy(world: World, at: Square, cause: str) -> None:
    """Take a piece off the board without paying anyone. `cause` is a word for the log."""
    deed = particulars(world, world.index(Board).pieces[at], at)
    world.emit(Destroyed(remove_piece(world, at).kind, at, cause, **deed))
