"""Whoever is at a table, and how long the table gives them to follow its play."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ecs import Command, Outcome

#: Work is done in slices of this length, so that a window's frames come in between.
THINKING_SECONDS_A_FRAME = 0.007
# Long enough to follow what a bot did.
SECONDS_BETWEEN_MOVES = 0.3
# No screen's animations hold the table up for longer.
_LONGEST_WAIT = 3.0
#: How the log's line for a timeout begins.
TIME_IS_UP = "Time is up."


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
    #: Whether a short clock is to wait for it.
    holds_clock = False
    #: Of the link that a guest's screen came by.
    token = ""
    #: A watcher's name, if it has chosen one.
    called = ""

    #: Takes it to the table's next game. Whoever opens a screen gives it this.
    move_on: Callable[[], object] = staticmethod(lambda: None)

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


class Timer:
    """What a table asks of a clock. This one never runs; `clock.py` has the one that does."""

    #: The time that is left, for screens.
    shown = ""
    #: How many turns it has begun to play since the table opened.
    timeouts = 0

    @property
    def has_run_out(self) -> bool:
        return False

    def update(self) -> float | None:
        """Returns in how many seconds to look again, if anybody is there to see it run."""
        return None

    def take_note(self) -> None:
        """Put the time that is left in the notes, which are about to be stored."""

    def note_move(self, seat: int) -> None:
        """Put in the notes how long a person took over the move that they have just made."""

    def play_on(self) -> None:
        """Think for a slice, or play once, for a seat whose time has run out."""


def have_followed(attending: Sequence[Attention], seconds: float) -> bool:
    """Whether the next move may come, this long after the last."""
    return all(
        one.hurried
        or seconds * one.speed >= (_LONGEST_WAIT if one.animating else SECONDS_BETWEEN_MOVES)
        for one in attending or [Attention()]
    )
