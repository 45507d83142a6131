"""The messages that a browser sends. `client/types.d.ts` has the same list. Points are in CSS
pixels, from the top left.
"""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

_Length = Annotated[float, Meta(ge=-100_000, le=100_000)]
_Side = Annotated[int, Meta(ge=1, le=8192)]
_Name = Annotated[str, Meta(max_length=300)]
_Axis = Annotated[float, Meta(ge=-1, le=1)]
_Point = tuple[_Length, _Length]


class _Input(Struct, tag=str.lower, kw_only=True):
    #: Counts up. An update says which input it has seen last.
    number: Annotated[int, Meta(ge=0, le=2**53)] = 0


class Pressing(_Input, kw_only=True):
    #: Seconds since the page's last press, by the page's clock. None is long after.
    after: Annotated[float, Meta(ge=0)] | None = None

    @property
    def is_a_press(self) -> bool:
        match self:
            case Mouse(does="move" | "down" | "right") | Key(down=False) | Pad(at=(_, _)):
                return False
        return not isinstance(self, Type) or self.next == "submit"


class Size(_Input):
    size: tuple[_Side, _Side]
    #: Whether controls are to be sized for fingers.
    fingers: bool = False
    #: Whether it fills the screen, or None if this browser cannot.
    full: bool | None = False


class Hello(Size):
    """The first message."""

    #: Random, and the same each time that one open page connects.
    page: _Name = ""
    #: The guest's own settings, which their browser keeps.
    settings: Any = None


class Idle(_Input):
    """Asks only to be answered, to learn whether the connection is alive."""


class Blur(_Input):
    """The page lost the focus, and will not hear keys or buttons let go."""


class Back(_Input):
    """The browser's own Back button."""


class Copied(_Input):
    """Whether what the page was last asked to copy has reached the clipboard."""

    done: bool


class Mouse(Pressing):
    does: Literal["move", "down", "right", "up"]
    at: _Point


class Wheel(_Input):
    at: _Point
    notches: _Length
    control: bool = False


class Key(Pressing):
    #: Its place, as game/controls/keyboard.py names them.
    name: _Name
    down: bool
    shift: bool = False
    control: bool = False
    #: What it types, in case a field has opened that the page has yet to hear of.
    text: _Name = ""


class Pad(Pressing):
    """A gamepad's button, or where one of its sticks or triggers now is."""

    name: _Name
    at: tuple[_Axis, _Axis] | None = None


class Tap(Pressing):
    at: _Point
    again: bool = False


class Hold(_Input):
    at: _Point


class Scroll(_Input):
    """Where a finger has already taken a scrolling area."""

    area: _Name
    to: Annotated[int, Meta(ge=0, le=10**7)]


class Slide(_Input):
    start: _Point
    end: _Point
    factor: Annotated[float, Meta(ge=0.001, le=1000)] = 1


class Press(Pressing):
    """A screen reader presses a control by its key."""

    key: _Name


class Steer(Pressing):
    """A screen reader with no keys works the board's cursor."""

    action: Literal["next", "confirm", "special", "left", "right", "up", "down"]


class Type(Pressing):
    """What a field now holds, and whether the typing goes on, ends, or ends with Enter."""

    key: _Name
    text: str
    next: Literal["stay", "leave", "submit"] = "stay"


Input = (
    Hello | Size | Idle | Blur | Mouse | Wheel | Key | Pad | Tap | Hold | Scroll | Slide | Press
    | Steer | Type | Back | Copied
)  # fmt: skip
