"""Drawing cards, and keeping them secret."""

from typing import TypeVar

from ecs import World
from plugins.babel.components import Deck, Hand
from plugins.babel.terms import HIDDEN

D = TypeVar("D", bound=Deck)


def draw_card(world: World, deck: Deck, stream: str) -> str | None:
    if not deck.pile:
        deck.pile, deck.discards = deck.discards, []
    if not deck.pile:
        return None
    return deck.pile.pop(world.stream(stream).below(len(deck.pile)))


def face_down(_world: World, _seat: int, _entity: int, deck: D) -> D:
    return type(deck)([HIDDEN] * len(deck.pile), deck.discards)


def own_hand_only(_world: World, seat: int, _entity: int, held: Hand) -> Hand:
    return held if held.seat == seat else Hand(held.seat, [HIDDEN] * len(held.cards))
