"""Wording that every game needs."""


def counted(number: int, noun: str, plural: str = "") -> str:
    """A number with its noun.

    >>> counted(1, "card"), counted(1200, "card"), counted(2, "army", "armies")
    ('1 card', '1,200 cards', '2 armies')
    """
    return f"{number:,} {noun if number == 1 else plural or f'{noun}s'}"
