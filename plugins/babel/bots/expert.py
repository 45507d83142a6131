"""What BABEL lends to the `search` bot."""

from collections import Counter

from ecs import Plugin, Stream, World
from plugins.babel.components import ConfusionDeck, Hand, Round, SchemeDeck
from plugins.babel.position.checks import confusion_cards, scheme_cards
from plugins.babel.terms import HIDDEN


def lend_to_search(plugin: Plugin) -> None:
    plugin.resample(deal_unseen_cards)
    plugin.guide_search(playout="architect", rounds=2, shared_win=0.5)


def deal_unseen_cards(world: World, _seat: int, dice: Stream) -> None:
    """A pile has no order, so only the others' hands are left to chance."""
    confusion, schemes, hands = world.one(ConfusionDeck), world.one(SchemeDeck), world.all(Hand)
    face_up = Counter([world.one(Round).confusion or "", *confusion.discards])
    confusion.pile = list((confusion_cards(world) - face_up).elements())
    known = Counter([*schemes.discards, *(card for held in hands for card in held.cards)])
    schemes.pile = list((scheme_cards(world) - known).elements())
    for held in hands:
        held.cards = [
            schemes.pile.pop(dice.below(len(schemes.pile))) if card == HIDDEN else card
            for card in held.cards
        ]
