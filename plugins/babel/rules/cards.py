"""What is printed on the cards."""

from typing import NamedTuple

from ecs import Face, Reader, counted
from plugins.babel.rules.wrath import omen_text
from plugins.babel.terms import STAGE_NUMERALS, title
from plugins.babel.values import Values, Wrath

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
_JOKES = {
    "silent-workshops": "The word for “work” now means “nap”.",
    "lost-ledgers": "Filed under a letter that nobody has invented.",
    "fractured-command": "Everyone agreed. No two agreed on what.",
    "stalled-works": "The foreman asked for a brick, and got a goat.",
    "march-of-heaven": "Wheels within wheels, and all downhill.",
    "broken-swords": "Whoever wanted ploughshares is very sorry.",
    "common-tongue": "It turns out that everyone knows the word for lunch.",
    "frenzied-works": "Overtime will be paid in the next life.",
    "false-prophet": "“Babel? You just missed it. Second on the left.”",
    "clenched-fist": "He is reaching out.",
    "low-skies": "Mind your head.",
    "tithe": "He wants a tenth, and is bad at fractions.",
    "open-eye": "He was not asleep. He was resting His eye.",
    "last-trumpet": "He knows one note.",
    "tailwind": "Angels rush in, after all.",
    "legion": "He counted every sparrow, and called them up.",
    "heavy-hand": "The Lord taketh away, and taketh away.",
    "thunderbolts": "Tallest thing on the plain. What did you expect?",
    "brimstone": "Smells of eggs. Lands like masonry.",
}
FLOOD_TEXT = "Everyone loses as this round ends, or once Babel could not be finished by then."
FLOOD_JOKE = "There is a boat. You are not on the list."


class CardFace(NamedTuple):
    text: str
    joke: str
    sprite: str


def card_face(world: Reader, card: str) -> CardFace:
    """A Confusion card or a Scheme, be it the game's own or a mod's."""
    values = world.values(Values)
    # A mod's Scheme has its face on the command that plays it.
    schemes = (kind for kind in world.ruleset.commands if getattr(kind, "card", None) == card)
    printed = values.confusion.get(card) or next(schemes, None)
    own = _TEXTS.get(card, "").format(march=counted(values.march_steps, "step"))
    return _face(card if own else "", getattr(printed, "text", "") or own, printed)


def faces(world: Reader) -> dict[str, Face]:
    def face(card: str, copies: int, deck: str, kind: str, colour: str) -> Face:
        text, joke, art = card_face(world, card)
        return Face(
            title(card),
            text,
            art=art,
            colour=colour,
            kind=kind,
            flavour=joke,
            deck=deck,
            copies=copies,
        )

    values, found = world.values(Values), {}
    for card, held in values.confusion.items():
        kind = f"Confusion, from Stage {STAGE_NUMERALS[held.stage]}"
        found[card] = face(card, held.copies, "confusion", kind, "#7d58b5")
    for card, copies in values.schemes.items():
        found[card] = face(card, copies, "schemes", "Scheme", "#2f8f8c")
    return found


def card_text(world: Reader, card: str) -> str:
    """The effect of a Confusion card or a Scheme. `title(card)` is its name."""
    return card_face(world, card).text


def omen_face(world: Reader, omen: str) -> CardFace:
    own = omen if omen in _JOKES else ""
    return _face(own, omen_text(world, omen), world.values(Wrath).omens[omen])


def _face(own: str, text: str, printed: object) -> CardFace:
    """What a mod has printed comes before the game's own joke and picture."""
    joke = getattr(printed, "joke", "") or _JOKES.get(own, "")
    return CardFace(text, joke, getattr(printed, "sprite", "") or f"babel/{own or 'card-back'}")
