"""Colours and type styles. A colour is `#rrggbb`, `#rrggbbaa`, or the name of a theme colour."""

import functools
import re
from dataclasses import dataclass, replace
from typing import Literal

Rgba = tuple[int, int, int, int]
Face = Literal["regular", "bold", "display"]
Style = Literal["display", "title", "heading", "section", "strong", "body", "small", "tiny"]

STYLES: dict[Style, tuple[Face, float]] = {
    "display": ("display", 46),
    "title": ("display", 25),
    "heading": ("bold", 16),
    "section": ("bold", 12),
    "strong": ("bold", 13.5),
    "body": ("regular", 13.5),
    "small": ("regular", 12),
    "tiny": ("regular", 11),
}


@dataclass(frozen=True)
class Theme:
    background: str = "#081316"
    #: The light behind the board and the menus.
    glow: str = "#15474a"
    panel: str = "#0e1a1f"
    card: str = "#16262d"
    control: str = "#253844"
    line: str = "#31474f"
    text: str = "#f4ecd6"
    muted: str = "#9bb0a8"
    #: The main action, and what is selected.
    accent: str = "#e0b04f"
    good: str = "#7fd39a"
    bad: str = "#f0857a"
    hint: str = "#f3e3a0"

    def colour(self, colour: str) -> str:
        return colour if colour.startswith("#") else str(getattr(self, colour))

    def for_colour_blindness(self) -> "Theme":
        """Blue and orange in place of green and red."""
        return replace(self, good="#6cbcf5", bad="#ff9d42")


def is_hex_colour(text: str) -> bool:
    return bool(re.fullmatch(r"#(?:[\da-fA-F]{3,4}|(?:[\da-fA-F]{2}){3,4})", text))


def brightness(colour: str) -> float:
    """To the eye, from 0 to 255."""
    red, green, blue, _ = rgba(colour)
    return 0.3 * red + 0.59 * green + 0.11 * blue


@functools.lru_cache(maxsize=2048)
def rgba(colour: str) -> Rgba:
    if not is_hex_colour(colour):
        raise ValueError(f"{colour!r} is not a colour of the form #rrggbb or #rrggbbaa")
    digits = colour[1:] if len(colour) > 5 else "".join(digit * 2 for digit in colour[1:])
    red, green, blue, alpha = bytes.fromhex(digits.ljust(8, "f"))
    return red, green, blue, alpha


@functools.lru_cache(maxsize=1024)
def mix(colour: str, other: str, amount: float) -> str:
    """`colour` moved `amount` of the way to `other`."""
    channels = zip(rgba(colour), rgba(other), strict=True)
    return "#" + "".join(f"{round(a + (b - a) * amount):02x}" for a, b in channels)


@functools.lru_cache(maxsize=1024)
def faded(colour: str, opacity: float) -> str:
    *channels, alpha = rgba(colour)
    level = round(alpha * min(1.0, max(0.0, opacity)))
    return "#" + "".join(f"{channel:02x}" for channel in (*channels, level))
