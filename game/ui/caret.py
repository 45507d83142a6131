"""The caret and the selection of a text field, and which of its letters show."""

import re

from msgspec import Struct

from game.ui.lettering import Font, letters_fitting, width_of

# No field is wide enough for more letters, and a code can have a million.
_MOST_SHOWN = 300
_NEXT_WORD = re.compile(r"\w*\W*")
_LAST_WORD = re.compile(r"\W*\w*")


class Caret(Struct):
    """Each place is the number of letters before it."""

    at: int = 0
    #: The other end of the selection.
    anchor: int = 0
    #: Where the part that shows begins.
    first: int = 0

    @property
    def span(self) -> tuple[int, int]:
        return min(self.at, self.anchor), max(self.at, self.anchor)

    def move(self, to: int, *, select: bool = False) -> None:
        self.at, self.anchor = to, self.anchor if select else to

    def keep_within(self, text: str) -> None:
        self.at, self.anchor = min(self.at, len(text)), min(self.anchor, len(text))

    def beside(self, text: str, way: int, *, word: bool) -> int:
        """The place a letter or a word to the left (-1) or the right (1)."""
        ahead = text[self.at :] if way > 0 else text[: self.at][::-1]
        found = (_NEXT_WORD if way > 0 else _LAST_WORD).match(ahead)
        return self.at + way * (found.end() if word and found else len(ahead[:1]))

    def shown(self, text: str, font: Font, width: int) -> str:
        """Scroll no further than brings the caret into sight, and return what then fits."""

        def start_for(end: int) -> int:
            return end - letters_fitting(text[max(0, end - _MOST_SHOWN) : end][::-1], font, width)

        self.keep_within(text)
        self.first = max(start_for(self.at), min(self.first, self.at, start_for(len(text))))
        rest = text[self.first : self.first + _MOST_SHOWN]
        return rest[: letters_fitting(rest, font, width)]


def nearest_gap(text: str, font: Font, x: float) -> int:
    """The place in `text` nearest to `x` pixels from its left."""
    return min(range(len(text) + 1), key=lambda place: abs(width_of(text[:place], font) - x))
