"""What can be touched on a table, and which of it a move's field names."""

from collections.abc import Callable, Iterator
from typing import Any, Literal, NamedTuple

from ecs import CardPile, Dice, Pick, Position, Purse, Reader, Track
from ecs.kit.cards import HIDDEN, SUITS, has_suit
from ecs.kit.parts import place_of

_COURT = {"j": 11, "q": 12, "k": 13, "a": 14}


class Thing(NamedTuple):
    kind: Literal["card", "pile", "token", "die", "track", "seat", "square"]
    #: What a field holds when it names this.
    value: Any
    #: The pile, purse or dice that it is in. A card in the viewer's own hand has none.
    place: str = ""
    seat: int | None = None

    @property
    def key(self) -> str:
        """Of its control."""
        if self.kind == "card" and not self.place:
            return str(self.value)
        whose = "" if self.seat is None else f" {self.seat}"
        return f"{self.place or self.kind}{whose}: {self.value}"


class Offer(NamedTuple):
    """One move that a thing begins, or goes on with."""

    verb: str
    press: Callable[[], object]
    reason: str | None = None
    #: Whether pressing it plays the move.
    final: bool = True


class Touch(NamedTuple):
    """How a thing is marked, and what touching it does."""

    press: Callable[[], object] | None = None
    reason: str | None = None
    #: What can be done with it now, if anything.
    verb: str = ""
    #: Which of its moves that is, from 1, or 0 if it has only one.
    rank: int = 0
    selected: bool = False
    #: Whether a finger's first tap only points at it.
    previews: bool = False


def card_at(world: Reader, pile: CardPile, card: str) -> Thing:
    held = is_own_hand(world, pile)
    return Thing("card", card) if held else Thing("card", card, pile.name, pile.seat)


def pile_thing(pile: CardPile) -> Thing:
    return Thing("pile", pile.name, seat=pile.seat)


def token_at(purse: Purse, token: str) -> Thing:
    return Thing("token", token, place_of(purse), purse.seat)


def die_at(dice: Dice, number: int) -> Thing:
    return Thing("die", number, dice.name, dice.seat)


def loose_piles(world: Reader) -> list[CardPile]:
    """Those that are not on the board."""
    return [pile for entity, pile in world.each(CardPile) if not world.find(entity, Position)]


def is_own_hand(world: Reader, pile: CardPile) -> bool:
    mine = pile.seat is not None and pile.seat == world.seat
    return mine and not pile.face_up and HIDDEN not in pile.cards


def cards_in_reach(world: Reader) -> list[Thing]:
    """The viewer's hand, and then what lies face up on the table or in front of them."""
    hands = [pile for pile in world.all(CardPile) if is_own_hand(world, pile)]
    near = [p for p in loose_piles(world) if p.face_up and p.seat in (None, world.seat)]
    held = sorted((card for pile in hands for card in pile.cards), key=hand_order)
    lying = [card_at(world, pile, card) for pile in near for card in pile.cards]
    return [*(Thing("card", card) for card in held), *lying]


def tokens_shown(world: Reader, purse: Purse) -> list[str]:
    """A heap on the table keeps the place of a kind that has run out."""
    kinds = world.ruleset.tokens
    return [t for t in kinds if purse[t] or (purse.seat is None and t in purse.tokens)]


def things_for(world: Reader, pick: Pick, seat: int) -> Iterator[Thing]:
    """All in sight that a field could name, whether or not that is allowed now."""
    match pick.thing:
        case "card":
            wanted = {(pile.name, pile.seat) for pile in pick.parts(world, CardPile, seat)}
            held = {c for pile in pick.parts(world, CardPile, seat) for c in pile.cards}
            for card in cards_in_reach(world):
                if (card.place, card.seat) in wanted or (not card.place and card.value in held):
                    yield card
        case "token":
            for purse in pick.parts(world, Purse, seat):
                yield from (token_at(purse, token) for token in tokens_shown(world, purse))
        case "die":
            for dice in pick.parts(world, Dice, seat)[:1]:
                yield from (die_at(dice, number) for number in range(len(dice.faces)))
        case "track":
            yield from (Thing("track", track.name) for track in pick.parts(world, Track, seat))
        case "seat":
            yield from (Thing("seat", other) for other in pick.choices(world, seat))
        case _:
            choices = pick.choices(world, seat)
            yield from (Thing("square", at) for at in choices if isinstance(at, tuple))
            yield from (card for card in cards_in_reach(world) if card.value in choices)


def things_called(world: Reader, name: str, seat: int) -> Iterator[Thing]:
    """What `Move.touch` names."""
    place = Pick("card", name)
    yield from map(pile_thing, place.parts(world, CardPile, seat))
    for kind in "token", "die", "track":
        yield from things_for(world, Pick(kind, name), seat)


def hand_order(card: str) -> tuple[int, int]:
    """By suit and rank. Cards with no suit stay as they came."""
    if not has_suit(card):
        return len(SUITS), 0
    return "shcd".index(card[-1]), _COURT.get(card[:-1]) or int(card[:-1])
