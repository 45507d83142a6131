"""What is printed on the cards."""

from ecs import Reader
from plugins.babel.terms import counted
from plugins.babel.values import Values

_TEXTS = {
    "silent-workshops": "Harvesters do not pay.",
    "lost-ledgers": "The placer gets no base payout. Harvesters still pay.",
    "fractured-command": "A kind of action that one Leader takes is closed to the others.",
    "stalled-works": "Nobody may build Babel.",
    "march-of-heaven": "Hosts move {march} further.",
    "broken-swords": "Nobody may Attack.",
    "common-tongue": "As Confusion is revealed, cancel it.",
    "frenzied-works": "After your action, take one more. It cannot be a Scheme.",
    "false-prophet": (
        "Before Hosts move, one Host takes any one step instead of its move, but not into Babel."
    ),
}


def card_text(world: Reader, card: str) -> str:
    """The effect of a Confusion card or a Scheme. `title(card)` is its name."""
    return _TEXTS[card].format(march=counted(world.values(Values).march_steps, "step"))
