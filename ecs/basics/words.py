"""Wording that every game needs."""

import unicodedata
from collections.abc import Iterable

#: They are unseen, and hold emoji, flags and the letters of some scripts together or apart.
JOINERS = frozenset(["\u200c", "\u200d", *map(chr, range(0xE0020, 0xE0080))])


def is_text(letter: str) -> bool:
    """False for controls, line breaks, and unseen marks such as those that turn text around."""
    return letter in JOINERS or unicodedata.category(letter) not in ("Cc", "Cs", "Cf", "Zl", "Zp")


def one_line(text: str) -> str:
    """What somebody typed, as it may be shown to others."""
    if text.isprintable():
        return " ".join(text.split())
    words = "".join(letter if is_text(letter) else " " for letter in text).split()
    return " ".join(word for word in words if not JOINERS.issuperset(word))


def counted(number: int, noun: str, plural: str = "") -> str:
    """A number with its noun.

    >>> counted(1, "card"), counted(1200, "card"), counted(2, "army", "armies")
    ('1 card', '1,200 cards', '2 armies')
    """
    return f"{number:,} {noun if number == 1 else plural or f'{noun}s'}"


def listed(words: Iterable[str], joint: str = "and") -> str:
    """Join words as a sentence does.

    >>> listed(["Ada", "Bo", "Cy"]), listed(["Ada"])
    ('Ada, Bo and Cy', 'Ada')
    """
    every = list(words)
    return f" {joint} ".join(filter(None, [", ".join(every[:-1]), *every[-1:]]))
