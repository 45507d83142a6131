"""The base of all components, and the few that every ruleset shares."""

from collections.abc import Iterable
from typing import Annotated, Literal, Self

from msgspec import UNSET, Meta, Struct, UnsetType

from ecs.basics.limits import Count, Square

Result = Literal["won", "lost", "drawn"]


class Component(Struct, forbid_unknown_fields=True):
    """Typed, saved data on an entity.

    Entity numbers change on load and undo, so a component never stores one.
    """


class OwnResult(Struct, frozen=True, omit_defaults=True):
    result: Result | None = None
    over: bool = False
    winners: tuple[Count, ...] = ()

    @classmethod
    def of(cls, progress: "Progress") -> Self:
        return cls(progress.result, progress.over, tuple(progress.winners or ()))

    def show_in(self, progress: "Progress") -> None:
        progress.result, progress.over = self.result, self.over
        progress.winners = list(self.winners) or UNSET


class Progress(Component):
    """Where the match stands. The engine spawns it, and the ruleset's systems keep it true."""

    round: Annotated[int, Meta(ge=1, le=10**18)] = 1
    active: Count = 0
    #: The whole table decides now, not the active seat alone.
    shared: bool = False
    result: Result | None = None
    #: Nothing is legal any more. A game may have a result and still go on.
    over: bool = False
    #: Left out of a save unless `finish` named some.
    winners: list[Count] | UnsetType = UNSET
    #: The seats that gave up, and so have lost. Left out of a save if none did.
    resigned: tuple[Count, ...] | UnsetType = UNSET
    #: How the rules had left the game, if giving up ended it.
    unfinished: OwnResult | UnsetType = UNSET

    def finish(self, result: Result, winners: Iterable[int] = ()) -> None:
        """End the game. With `winners`, every other seat has lost; without, all share `result`."""
        self.result = result
        self.winners = sorted(set(winners)) or UNSET
        self.over = True


class Position(Component):
    """The square an entity stands on; x grows east and y north."""

    at: Square


class Look(Component):
    """Draws an entity that has a `Position`, with no view code at all."""

    sprite: str = "ui/disc"
    #: Shown when the pointer rests on it.
    label: str = ""
    tint: Annotated[str, Meta(pattern="^#[0-9a-fA-F]{6}$")] = "#ffffff"
