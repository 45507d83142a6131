"""Events: typed facts that feed the log, animation, sound and statistics."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Literal, NamedTuple

import msgspec

from ecs.basics.limits import Square
from ecs.core.reader import Reader

Tone = Literal["plain", "hint", "good", "bad"]


def kebab_name(kind: type) -> str:
    """`TilePlaced` becomes `tile-placed`."""
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "-", kind.__name__).lower()


class Figure(NamedTuple):
    """An amount to add to a statistic, such as 2 to "Babel" under "Prestige by source"."""

    group: str
    label: str
    amount: float = 1
    seat: int | None = None


class Event(msgspec.Struct, frozen=True):
    """Something that happened. It carries its own facts, for it is read long afterwards."""

    #: The colour of its line in the log.
    tone: ClassVar[Tone] = "plain"
    #: The name of a sound to play.
    sound: ClassVar[str] = ""
    #: Above 0, it may be told as a turning point when the game ends; the weightiest are.
    story_weight: ClassVar[int] = 0

    def describe(self, world: Reader) -> str:
        """Its line in the log, or "" for none. Ask `world` only for names and rule values."""
        return ""

    def describe_on_board(self, world: Reader) -> str:
        """Its line in the window's log, which needs no coordinates: pointing shows the place."""
        return self.describe(world)

    def marked_squares(self) -> Sequence[Square]:
        """Where it happened. By default, each of its fields that is a square."""
        return [
            field
            for field in msgspec.structs.astuple(self)
            if type(field) is tuple and [type(part) for part in field] == [int, int]
        ]

    def seen_by(self, seat: int) -> "Event | None":
        """As much of this event as `seat` may know."""
        return self

    def figures(self) -> Iterable[Figure]:
        return ()

    def as_json(self, world: Reader) -> dict[str, Any]:
        facts = msgspec.to_builtins(self)
        return {"type": kebab_name(type(self)), **facts, "text": self.describe(world)}


def figures_in(events: Iterable[Event]) -> list[Figure]:
    """Every figure of `events`. A mod may label one with a number, which becomes text."""
    return [
        figure
        if type(figure) is Figure and type(figure.group) is type(figure.label) is str
        else Figure(str(figure[0]), str(figure[1]), *figure[2:])
        for event in events
        if type(event).figures is not Event.figures
        for figure in event.figures()
    ]


def seen_by(events: Iterable[Event], seat: int | None) -> list[Event]:
    """What `seat` may know of `events`. No seat sees everything."""
    if seat is None:
        return list(events)
    return [seen for event in events if (seen := event.seen_by(seat)) is not None]
