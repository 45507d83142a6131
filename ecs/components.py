"""The base of all components, and the few that every ruleset shares."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from ecs.limits import Count, Square

Result = Literal["won", "lost"]


class Component(Struct, forbid_unknown_fields=True):
    """Typed, saved data on an entity.

    Entity numbers change on load and undo, so a component never stores one.
    """


class Progress(Component):
    """Where the match stands. The engine spawns it, and the ruleset's systems keep it true."""

    round: Annotated[int, Meta(ge=1, le=10**18)] = 1
    active: Count = 0
    #: The whole table decides now, not the active seat alone.
    shared: bool = False
    result: Result | None = None
    #: Nothing is legal any more. A game may have a result and still go on.
    over: bool = False

    def finish(self, result: Result) -> None:
        self.result = result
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
