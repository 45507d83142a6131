"""A game's packs of cards: checked, dealt afresh for `search`, and followed when they change."""

from collections import Counter
from typing import Annotated

from msgspec import Meta

from ecs.basics.errors import PLUGIN_FAILURES, InputError
from ecs.basics.limits import MAX_ENTITIES
from ecs.basics.streams import Stream
from ecs.core.components import Component, Progress
from ecs.core.faces import faces_of
from ecs.core.reader import Reader
from ecs.core.systems import Refit, Validate
from ecs.core.world import World
from ecs.kit.cards import HIDDEN, CardPile, is_deck
from ecs.kit.parts import refill_markets


class OlderPack(Component):
    """How a saved game's cards differ from today's packs. Only such a game has one."""

    #: How many more of each it plays with, or fewer.
    more: dict[str, Annotated[int, Meta(ge=-MAX_ENTITIES, le=MAX_ENTITIES)]]


def deal_unseen(world: World, _seat: int, dice: Stream) -> None:
    piles, unseen = world.all(CardPile), []
    seen = Counter([card for pile in piles for card in pile.cards])
    hidden = [(pile, _packs_for(world, pile)) for pile in piles if HIDDEN in pile.cards]
    for pack in _in_play(world):
        dice.shuffle(cards := list((pack - seen).elements()))
        unseen.append(cards)
    for pile, packs in hidden:
        if len(packs) == 1:
            _fill(pile, unseen[packs[0]])
    if not any(unseen):
        return
    # What is left goes to the piles that several packs share, the pack with the fewest first.
    shared = [
        [pile for pile, packs in hidden if n in packs and packs[1:]] for n in range(len(unseen))
    ]
    for cards, homes in sorted(zip(unseen, shared, strict=True), key=lambda pair: len(pair[1])):
        gaps = [(p, place) for p in homes for place, card in enumerate(p.cards) if card == HIDDEN]
        dice.shuffle(gaps)
        for pile, place in gaps[: len(cards)]:
            pile.cards[place] = cards.pop()
    rest = [card for cards in unseen for card in cards]
    for pile, _ in hidden:
        _fill(pile, rest)


def check_piles(world: World, _signal: Validate) -> None:
    piles, packs = world.all(CardPile), _in_play(world)
    held, whole = _held(world), sum(packs, Counter[str]())
    if untypable := [card for card in whole if not _is_typable(card)]:
        raise InputError(f"cards: name each in lower case, as it is typed, not {untypable[0]!r}")
    if twice := [card for card in whole if sum(card in pack for pack in packs) > 1]:
        raise InputError(f"cards: {twice[0]!r} is in two packs; give one of them another id")
    if extra := held - whole:
        raise InputError(f"cards: the piles hold one {min(extra)[:40]!r} more than the pack does")
    if lost := whole - held:
        raise InputError(
            f"cards: {min(lost)!r} is in no pile. Move a card that leaves play to a CardPile too"
        )
    if any(pile.seat is not None and pile.seat >= len(world.names) for pile in piles):
        raise InputError("cards: a pile belongs to a seat that is not at the table")
    for pile in (pile for pile in piles if not pile.face_up):
        allowed = [packs[number] for number in _packs_for(world, pile)]
        for card in (card for card in pile.cards if not any(card in pack for pack in allowed)):
            raise InputError(
                f"cards: {card!r} is in {pile.name!r}, so name that pile with its pack"
            )


def refit_piles(world: World, signal: Refit) -> None:
    """A saved game keeps its cards as far as it can, and a reloaded one takes today's."""
    packs = [Counter(pack(world)) for pack in world.ruleset.packs]
    whole, held = sum(packs, Counter[str]()), _held(world)
    if HIDDEN in held or (held == whole and not world.each(OlderPack)):
        return
    for card, count in (held - whole).items():
        if signal.anew or not (card in whole or _is_still_understood(world, card)):
            _take_out(world, card, count)
    for number, pack in enumerate(packs if signal.anew else ()):
        if deck := _deck_of(world, number, pack):
            for card in (pack - held).elements():
                deck.cards.insert(world.stream(deck.name).below(len(deck.cards) + 1), card)
    if _held(world) != held and not world.progress.over:
        refill_markets(world)
    more = _held(world)
    more.subtract(whole)
    # On an entity that is there from the start, so that a replay ends where its save does.
    holder = world.each(Progress)[0][0]
    if any(more.values()):
        world.add(holder, OlderPack({card: n for card, n in sorted(more.items()) if n}))
    elif world.find(holder, OlderPack):
        world.remove(holder, OlderPack)


def deck_for(world: Reader, card: str) -> CardPile | None:
    """Where a card belongs when it is in no other pile."""
    owners = ((number, pack) for number, pack in enumerate(_in_play(world)) if card in pack)
    return next((_deck_of(world, number, pack) for number, pack in owners), None)


def cards_hidden_in(world: Reader, pile: str) -> list[str]:
    """Every card that a pile of this name could hide, by the rules alone."""
    packs = list(world.ruleset.packs)
    return [card for n in _packs_for(world, CardPile(pile)) for card in packs[n](world)]


def _deck_of(world: Reader, number: int, pack: Counter[str]) -> CardPile | None:
    """The first deck that a pack names, or else the one called deck, or else its fullest."""
    names = [*list(world.ruleset.packs.values())[number], "deck"]

    def rank(deck: CardPile) -> tuple[int, int]:
        place = names.index(deck.name) if deck.name in names else len(names)
        return place, -sum(card in pack for card in deck.cards)

    decks = (p for p in world.all(CardPile) if is_deck(p) and number in _packs_for(world, p))
    return min(decks, key=rank, default=None)


def _in_play(world: Reader) -> list[Counter[str]]:
    """Each pack, as this game plays with it."""
    packs = [Counter(pack(world)) for pack in world.ruleset.packs]
    for older in world.all(OlderPack):
        for card, more in older.more.items():
            owners = [pack for pack in packs if card in pack]
            (owners or packs)[0][card] += more
    return packs


def _packs_for(world: Reader, pile: CardPile) -> list[int]:
    """The packs that name this pile, or else those that name none."""
    homes = world.ruleset.packs.values()
    named = [number for number, names in enumerate(homes) if pile.name in names]
    return named or [number for number, names in enumerate(homes) if not names]


def _held(world: Reader) -> Counter[str]:
    return Counter(card for pile in world.all(CardPile) for card in pile.cards)


def _is_typable(card: str) -> bool:
    return card == card.lower().strip() and card not in HIDDEN


def _fill(pile: CardPile, cards: list[str]) -> None:
    pile.cards = [cards.pop() if card == HIDDEN and cards else card for card in pile.cards]


def _is_still_understood(world: World, card: str) -> bool:
    """Whether the rules cope with a card that has left the pack, when it tops every pile.

    They do if they read all from its id, as from "7h", and not if they look it up.
    """
    ruleset, trial = world.ruleset, world.fork()
    if len(ruleset.packs) > 1 or not _is_typable(card) or faces_of(world):
        return False
    for pile in trial.all(CardPile):
        pile.cards[-1:] = [card]
    try:
        ruleset.state(trial), ruleset.text(trial)
        for command in trial.legal():
            if card in str(command):
                for event in (played := trial.fork()).apply(command):
                    event.describe(played)
    except PLUGIN_FAILURES:
        return False
    return True


def _take_out(world: World, card: str, count: int) -> None:
    """From where it is missed least."""
    for pile in sorted(world.all(CardPile), key=lambda p: (p.seat is not None, p.face_up)):
        while count and card in pile.cards:
            pile.cards.remove(card)
            count -= 1
