"""Where each key is, and what the player's layout prints on it.

A key's place is named for what a US keyboard has there: a French Z is at the place `W`.
Keys that type nothing, such as `TAB`, are the same everywhere.
"""

from collections.abc import Mapping

#: The US character at each scan code that a layout may change.
CHARACTERS = {
    first + offset: character
    for first, row in {
        0x02: "1234567890-=",
        0x10: "qwertyuiop[]",
        0x1E: "asdfghjkl;'`",
        0x2B: "\\zxcvbnm,./",
        0x56: "<",
    }.items()
    for offset, character in enumerate(row)
}
#: What the number pad does while NumLock is off.
KEYPAD_MOVES = {
    "NUM_8": "UP",
    "NUM_2": "DOWN",
    "NUM_4": "LEFT",
    "NUM_6": "RIGHT",
    "NUM_7": "HOME",
    "NUM_1": "END",
    "NUM_DECIMAL": "DELETE",
}

_SIGNS = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"
_SIGN_NAMES = """
    EXCLAMATION DOUBLEQUOTE POUND DOLLAR PERCENT AMPERSAND APOSTROPHE PARENLEFT PARENRIGHT ASTERISK
    PLUS COMMA MINUS PERIOD SLASH COLON SEMICOLON LESS EQUAL GREATER QUESTION AT BRACKETLEFT
    BACKSLASH BRACKETRIGHT ASCIICIRCUM UNDERSCORE QUOTELEFT BRACELEFT BAR BRACERIGHT ASCIITILDE
"""
#: What settings call each character. These are pyglet's names.
_NAMES = {
    **dict(zip(_SIGNS, _SIGN_NAMES.split(), strict=True)),
    **{letter: letter.upper() for letter in "abcdefghijklmnopqrstuvwxyz"},
    **{digit: f"_{digit}" for digit in "0123456789"},
}
_US = {_NAMES[character]: character for character in CHARACTERS.values()}
#: Older settings can have these names for keys of the number pad.
_WITHOUT_NUM_LOCK = {
    f"NUM_{name}": f"NUM_{digit}"
    for digit, name in enumerate(
        ("INSERT", "END", "DOWN", "PAGE_DOWN", "LEFT", "BEGIN", "RIGHT", "HOME", "UP", "PAGE_UP")
    )
}
#: Marks a stored name as a place, whatever is printed there.
_AT = "@"
# The fonts end with Cyrillic. Keyboards for other scripts show the Latin letters as well.
_LAST_IN_FONTS = "\u052f"


class Keyboard:
    def __init__(self, printed: Mapping[str, str] | None = None) -> None:
        """`printed` has, for each US character, the one that its key types with no Shift."""
        self.printed = dict(printed or {})
        self._characters = {place: self.printed.get(us) or us for place, us in _US.items()}
        self._places = {
            _NAMES[character]: place
            for place, character in reversed(self._characters.items())
            if character in _NAMES
        }

    def has(self, name: str) -> bool:
        """Whether a key is marked with `name`."""
        return name in self._places or name not in _NAMES.values()

    def place_of(self, name: str) -> str:
        """The key that is marked with `name`, or else the one where a US keyboard has it."""
        if name.startswith(_AT):
            return name[1:]
        return self._places.get(name) or _WITHOUT_NUM_LOCK.get(name, name)

    def letter_at(self, place: str) -> str:
        """The name that a shortcut such as Ctrl+V knows a key by."""
        return _NAMES.get(self._characters.get(place, ""), place)

    def name_of(self, place: str, *, by_place: bool) -> str:
        """What to store, so that `place_of` leads back here."""
        if place not in self._characters:
            return place
        name = self.letter_at(place)
        return _AT + place if by_place or self.place_of(name) != place else name

    def cap(self, place: str) -> str:
        """The character on a key, or "" if it types none."""
        character = self._characters.get(place, "")
        if character and (character > _LAST_IN_FONTS or not character.isprintable()):
            character = _US[place]
        # The capital of ß is SS, which is on no key.
        return character.upper() if len(character.upper()) == 1 else character
