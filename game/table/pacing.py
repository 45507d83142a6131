"""Whoever is at a table, and how long the table gives them to follow its play."""

from collections.abc import Sequence
from typing import NamedTuple

from ecs import Command, Outcome

#: Work is done in slices of this length, so that a window's frames come in between.
THINKING_SECONDS_A_FRAME = 0.007
# Long enough to follow what a bot did.
SECONDS_BETWEEN_MOVES = 0.3
# No screen's animations hold the table up for longer.
_LONGEST_WAIT = 3.0


class Attention(NamedTuple):
    """How a visitor is following the game."""

    #: It has no need to follow, or has asked to skip ahead.
    hurried: bool = False
    animating: bool = False
    speed: float = 1
    #: It has everybody, and is in a menu.
    paused: bool = False


class Visitor:
    """A screen or a program. It comes and goes, and holds nothing that the match needs."""

    is_owner = on_screen = False

    @property
    def held(self) -> Sequence[int]:
        """The seats that it came for, even those that a bot plays now. A watcher has none."""
        return ()

    def hear(self, outcomes: Sequence[Outcome]) -> None:
        """These are played and stored. A pass, an undo or a change of seats has none."""

    def attention(self) -> Attention:
        return Attention(hurried=True)

    def unasked(self) -> tuple[Command, Sequence[int]] | None:
        """What to play for which of its seats, if they have nothing to decide."""
        return None


def have_followed(attending: Sequence[Attention], seconds: float) -> bool:
    """Whether the next move may come, this long after the last."""
    return all(
        one.hurried
        or seconds * one.speed >= (_LONGEST_WAIT if one.animating else SECONDS_BETWEEN_MOVES)
        for one in attending or [Attention()]
    )
