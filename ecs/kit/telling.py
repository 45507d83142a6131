"""A line in the log, for a game that needs no event of its own for it."""

import re
from collections.abc import Iterable

from ecs.basics.words import listed
from ecs.core.events import Event
from ecs.core.reader import Reader
from ecs.core.world import World


class Told(Event, frozen=True):
    """It holds seats and not names, since a name may change and a replay may not."""

    words: str
    seats: list[list[int] | str]
    #: Who may know it, if not all.
    only: list[int] | None = None

    def describe(self, world: Reader) -> str:
        names = (
            some if isinstance(some, str) else listed([world.names[n] for n in some]) or "nobody"
            for some in self.seats
        )
        line = re.sub(r"\{\}", lambda gap: next(names, gap[0]), self.words)
        return line[:1].upper() + line[1:]

    def seen_by(self, seat: int) -> "Told | None":
        if self.only is None:
            return self
        # Who else was told is a secret too.
        return Told(self.words, self.seats, [seat]) if seat in self.only else None


def tell(
    world: World, words: str, *seats: int | str | Iterable[int], only: Iterable[int] | None = None
) -> None:
    """Write a line in the log, for all or `only` for some seats.

    Each `{}` stands for the name of the next of `seats`, or for the names of a list of them.
    Text among them stands as it is. A number is always a seat, so give a count as `str(count)`.
    """
    named = [
        some if isinstance(some, str) else [some] if isinstance(some, int) else list(some)
        for some in seats
    ]
    for seat in (seat for some in named if not isinstance(some, str) for seat in some):
        if seat not in range(len(world.names)):
            raise ValueError(f"tell: {seat!r} is no seat; give a count or a name as text")
    world.emit(Told(words, named, None if only is None else sorted(only)))
