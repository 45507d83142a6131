"""Instructions are written for the mouse, and reworded here for whatever is in the hand."""

import re

from game.controls.bindings import Device

_MOUSE_WORDS = re.compile(
    r"\b(?:(?:right|double)[ -])?click(?:s|ed|ing)?\b|\b(?:point at|hover over)\b", re.IGNORECASE
)
_SENTENCE_ENDS = re.compile(r"(?<=[.!?]) ")
_BY_TOUCH = {
    "click": "tap",
    "clicks": "taps",
    "clicked": "tapped",
    "clicking": "tapping",
    "right click": "long press",
    "double click": "double tap",
    "point at": "touch",
    "hover over": "touch",
}
_BY_CURSOR = {
    "click": "pick",
    "clicks": "picks",
    "clicked": "picked",
    "clicking": "picking",
    "point at": "move to",
    "hover over": "move to",
}


def worded(text: str, device: Device) -> str:
    """A sentence about a gesture that `device` lacks is left out."""
    if device == "mouse":
        return text
    words = _BY_TOUCH if device == "touch" else _BY_CURSOR

    def replacement(found: re.Match[str]) -> str:
        instead = words.get(found[0].lower().replace("-", " "), "")
        return instead.capitalize() if found[0][0].isupper() else instead

    return " ".join(
        _MOUSE_WORDS.sub(replacement, sentence)
        for sentence in _SENTENCE_ENDS.split(text)
        if all(map(replacement, _MOUSE_WORDS.finditer(sentence)))
    )
