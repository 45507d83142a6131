"""Decks and hands, which hide their own cards and can be dealt afresh for `search`."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from ecs.basics.errors import unknown
from ecs.basics.limits import Count
from ecs.core.components import Component
from ecs.core.faces import faces_of
from ecs.core.reader import Reader
from ecs.core.world import World

#: What a seat sees in place of a card that is hidden from it.
HIDDEN = "?"
SUITS = {"s": "♠", "h": "♥", "d": "♦", "c": "♣"}


class CardPile(Component):
    """A deck, a hand, or cards that lie face up; see `Plugin.cards`. The last card is on top.

    A card is a lower-case word, such as "qs" or "spy". A seat sees "?" for each that is hidden.

    >>> deck, hand = CardPile("deck", ["2c", "7h", "qs"]), CardPile("hand", seat=0)
    >>> deck.deal(hand, 2)
    >>> hand.move("qs", deck)
    >>> deck.cards, hand.cards
    (['2c', 'qs'], ['7h'])
    """

    name: str
    cards: list[str] = []  # noqa: RUF012 - msgspec gives each pile a list of its own
    #: Whose it is. That seat sees its cards, so a pile with a seat is a hand.
    seat: Count | None = None
    #: Everybody sees its cards. With neither this nor a seat, nobody does: it is a deck.
    face_up: bool = False

    @staticmethod
    def of(world: Reader, name: str, seat: int | None = None) -> "CardPile":
        """The pile with this name and seat."""
        for _, pile in world.each(CardPile):
            if pile.name == name and pile.seat == seat:
                return pile
        raise no_such_part("pile", world.all(CardPile), name, seat)

    def deal(self, to: "CardPile", count: int = 1) -> None:
        """Move cards from the top, one by one, for as long as there are any."""
        for _ in range(min(count, len(self.cards))):
            to.cards.append(self.cards.pop())

    def move(self, card: str, to: "CardPile") -> None:
        """Put one of its cards on top of another pile."""
        if card not in self.cards:
            raise ValueError(f"{card!r} is not in the pile {self.name!r}")
        self.cards.remove(card)
        to.cards.append(card)


def no_such_part(what: str, parts: Sequence[Any], name: str, seat: int | None) -> KeyError:
    """Says which is wrong, the name or the seat."""
    seats = [part.seat for part in parts if part.name == name]
    called = f"the {what} {name!r}" if name else f"a {what}"
    if not parts:
        return KeyError(f"the table has no {what}; lay one out with plugin.parts")
    if not seats:
        return KeyError(unknown(what, name, {part.name for part in parts if part.name}))
    if seat is None:
        return KeyError(f"only seats have {called}, so say whose")
    if seats == [None]:
        return KeyError(f"only the table has {called}, so give no seat")
    return KeyError(f"seat {seat!r} does not have {called}")


def is_deck(pile: CardPile) -> bool:
    return pile.seat is None and not pile.face_up


def card_label(*cards: str) -> str:
    """Cards as people read them. A number or a, j, q or k, and then s, h, d or c, gets its suit.

    >>> card_label("qs", "10h", "spy")
    'Q♠ 10♥ Spy'
    """
    return " ".join(
        card[:-1].upper() + SUITS[card[-1]] if has_suit(card) else card.capitalize()
        for card in cards
    )


def card_name(world: Reader, card: str) -> str:
    """Its face's title, or else its label."""
    face = faces_of(world).get(card)
    return face.title if face else card_label(card)


def has_suit(card: str) -> bool:
    return bool(re.fullmatch("([0-9]{1,2}|[ajqk])[shdc]", card))


def pile_title(world: Reader, pile: CardPile) -> str:
    if pile.seat is None:
        return pile.name.capitalize()
    return f"{world.names[pile.seat]}'s {pile.name}"


def seen_pile(_world: World, seat: int, _entity: int, pile: CardPile) -> CardPile:
    if pile.face_up or pile.seat == seat:
        return pile
    return replace(pile, cards=[HIDDEN] * len(pile.cards))


def piles_as_state(world: Reader) -> dict[str, Any]:
    return {"piles": world.all(CardPile)}


def piles_as_text(world: Reader) -> str:
    return "\n".join(pile_in_words(world, pile) for pile in world.all(CardPile))


def pile_in_words(world: Reader, pile: CardPile) -> str:
    names = (", " if faces_of(world) else " ").join(card_name(world, card) for card in pile.cards)
    held = f"{len(pile.cards)} face down" if HIDDEN in pile.cards else names
    return f"{pile_title(world, pile)}: {held or 'none'}"
