"""How much of the owner's game came from hints."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

#: "most" is more hints than moves that were made without one.
Help = Literal["none", "some", "most"]
_Count = Annotated[int, Meta(ge=0)]


class Hints(Struct, frozen=True):
    """A `place` is the length of the match's log. No undo takes a hint back."""

    given: _Count = 0
    #: The moves that were made without one, less those that were taken back.
    unaided: _Count = 0
    #: The place of the last, so that asking twice for one move counts once.
    last: _Count | None = None

    @property
    def help(self) -> Help:
        return "most" if self.given > self.unaided else "some" if self.given else "none"

    def after_hint(self, place: int) -> "Hints":
        return replace(self, given=self.given + (place != self.last), last=place)

    def after_move(self, place: int) -> "Hints":
        return replace(self, unaided=self.unaided + (place != self.last))

    def after_undo(self, place: int) -> "Hints":
        return replace(self, unaided=max(0, self.unaided - (place != self.last)))
