"""Parts, roles and phases as one position: set up, shown as a state, and read from a scenario."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, Any, ClassVar, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from ecs.basics.errors import InputError, unknown
from ecs.basics.limits import Amount
from ecs.core.components import Component
from ecs.core.declarations import Entry
from ecs.core.faces import face_in_words, faces_of, name_for
from ecs.core.reader import Reader
from ecs.core.standings import player_seats
from ecs.core.systems import Settle, SetUp, Validate
from ecs.core.world import World
from ecs.kit import parts, phases, roles
from ecs.kit.cards import CardPile, is_deck
from ecs.kit.moves import CurrentPhase
from ecs.kit.packs import deck_for
from ecs.kit.parts import Dice, Market, Purse, Track
from ecs.kit.roles import Cast
from ecs.reading.decoding import Name

Parts = Callable[[Reader, range], Iterable[Component | tuple[Component, ...]]]
P = TypeVar("P", CardPile, Purse, Dice, Track)

#: No class has such a name, so none is taken from a mod.
COMPONENTS: dict[str, type[Component]] = {
    "engine:purse": Purse,
    "engine:dice": Dice,
    "engine:track": Track,
    "engine:market": Market,
    "engine:cast": Cast,
    "engine:phase": CurrentPhase,
}


class _Pile(Struct):
    name: Name
    cards: list[Name]
    seat: Amount | None = None
    face_up: bool | None = None


class _Purse(Struct):
    tokens: dict[Name, Amount]
    seat: Amount | None = None
    name: Name = ""


class _Dice(Struct):
    derived: ClassVar = ("sides",)
    faces: Annotated[list[int], Meta(max_length=parts.MOST_DICE)]
    seat: Amount | None = None
    name: Name = "dice"


class _Track(Struct):
    derived: ClassVar = ("length",)
    name: Name
    at: Amount
    seat: Amount | None = None


class _Cast(Struct):
    derived: ClassVar = ("teams",)
    roles: list[Name]
    shown: list[Amount] | None = None


class TableScenario(Struct):
    """The keys of the state. A part that is left out stays as it was set up."""

    derived: ClassVar = ("scores",)
    round: Annotated[int, Meta(ge=1, le=10**9)] | None = None
    active: Amount | None = None
    piles: tuple[_Pile, ...] = ()
    purses: tuple[_Purse, ...] = ()
    dice: tuple[_Dice, ...] = ()
    tracks: tuple[_Track, ...] = ()
    cast: _Cast | None = None
    phase: CurrentPhase | None = None


def lay_out(given: Parts, world: World, _signal: SetUp) -> None:
    for part in given(world, range(len(world.names))):
        components = part if isinstance(part, tuple) else (part,)
        for each in components:
            if isinstance(each, CardPile | Market) and CardPile not in world.ruleset.concealers:
                raise InputError("parts: a game with piles also needs plugin.cards(pack)")
            if isinstance(each, CardPile) and is_deck(each):
                world.stream(each.name).shuffle(each.cards)
        world.spawn(*components)
    for market in world.all(Market):
        if all(pile.name != market.name for pile in world.all(CardPile)):
            world.spawn(CardPile(market.name, face_up=True))
    parts.refill_markets(world)


def settle(world: World, signal: Settle) -> None:
    cause, declared = signal.cause, world.ruleset.phases
    if isinstance(cause, SetUp):
        _read_scenario(world, cause.scenario(TableScenario))
    parts.refill_markets(world)
    if declared:
        phases.follow_phases(world, None if isinstance(cause, SetUp) else cause)
    parts.check_tokens(world)  # At once, since no save could be opened with a misspelt one.


def check(world: World, _signal: Validate) -> None:
    parts.check_parts(world)
    roles.check_cast(world)
    phases.check_phase(world)


def as_state(world: Reader) -> dict[str, Any]:
    # A seat's purse lists every kind, so that a goal can name one that it has yet to hold.
    none, scores = dict.fromkeys(world.ruleset.tokens, 0), world.ruleset.scores
    purses = [p if p.seat is None else replace(p, tokens=none | p.tokens) for p in world.all(Purse)]
    lists: dict[str, list[Any]] = {
        "purses": purses,
        "dice": world.all(Dice),
        "tracks": world.all(Track),
        "scores": list(scores(world)) if scores else [],
    }
    state: dict[str, Any] = {"round": world.progress.round, "active": world.progress.active}
    state |= {key: found for key, found in lists.items() if found}
    ones: dict[str, list[Any]] = {"cast": world.all(Cast), "phase": world.all(CurrentPhase)}
    return state | {key: found[0] for key, found in ones.items() if found}


def as_text(world: Reader) -> str:
    faces, markets = faces_of(world), {market.name for market in world.all(Market)}
    offered = [p for p in world.all(CardPile) if p.name in markets or not p.face_up]
    cards = dict.fromkeys(card for pile in offered if not is_deck(pile) for card in pile.cards)
    legend = [f"  {card}: {face_in_words(world, faces[card])}" for card in cards if card in faces]
    held = [*roles.cast_in_words(world), *parts.parts_in_words(world)]
    return "\n".join([*legend, *held, *phases.phase_in_words(world)])


def _read_scenario(world: World, start: TableScenario) -> None:
    progress = world.progress
    progress.round = start.round or progress.round
    progress.active = progress.active if start.active is None else start.active
    if progress.active >= len(world.names):
        raise InputError(f"active: the seats are 0 to {len(world.names) - 1}")
    _read_piles(world, start.piles)
    _read_purses(world, start.purses)
    for dice in start.dice:
        _named(world, Dice, "dice", dice.name, dice.seat).faces = dice.faces
    for track in start.tracks:
        _named(world, Track, "tracks", track.name, track.seat).at = track.at
    if start.cast and world.each(Cast):
        roles.give_roles(world, start.cast.roles)
        if start.cast.shown is not None:
            world.one(Cast).shown = start.cast.shown
    if declared := world.ruleset.phases:
        now = start.phase or CurrentPhase(next(iter(declared)))
        chosen = now.chosen or [""] * len(player_seats(world)) * bool(now.waiting)
        progress.shared = phases.phase_named(world, now.name).at_once
        world.spawn(replace(now, waiting=[*now.waiting], chosen=[*chosen]))
        if chosen:
            phases.check_phase(world)


def _read_piles(world: World, given: Sequence[_Pile]) -> None:
    """Cards come from wherever else they lie, decks first. Those put aside go under their deck."""
    piles = [_named(world, CardPile, "piles", pile.name, pile.seat) for pile in given]
    if len(set(map(id, piles))) < len(piles):
        raise InputError("piles: one of them is given twice")
    everywhere = sorted(world.all(CardPile), key=lambda pile: not is_deck(pile))
    others = [pile for pile in everywhere if all(pile is not one for one in piles)]
    had = Counter(card for pile in piles for card in pile.cards)
    wanted = Counter(card for pile in given for card in pile.cards)
    known = {card for pile in everywhere for card in pile.cards}
    homes = {card: pile for pile in piles if is_deck(pile) for card in pile.cards}
    for card in (wanted - had).elements():
        if card not in known:
            raise InputError(f"piles: {unknown('card', card, known)}")
        if source := next((pile for pile in others if card in pile.cards), None):
            source.cards.remove(card)
    for pile, written in zip(piles, given, strict=True):
        pile.cards = list(written.cards)
        pile.face_up = pile.face_up if written.face_up is None else written.face_up
    for card in (had - wanted).elements():
        (homes.get(card) or deck_for(world, card) or everywhere[0]).cards.insert(0, card)


def _read_purses(world: World, given: Sequence[_Purse]) -> None:
    """Unless the bank is given too, it makes up the difference as far as it can."""
    banks = [purse for purse in world.all(Purse) if purse.seat is None and not purse.name]
    for written in sorted(given, key=lambda purse: purse.seat is None and not purse.name):
        purse = _named(world, Purse, "purses", written.name, written.seat)
        for bank in (bank for bank in banks if bank is not purse):
            bank.add({token: n for token, n in purse.tokens.items() if token in bank.tokens})
            bank.give(written.tokens)
        purse.tokens = dict(written.tokens)


def _named(world: World, kind: type[P], key: str, name: str, seat: int | None) -> P:
    named = [part for part in world.all(kind) if part.name == name]
    for part in named:
        if part.seat == seat:
            return part
    if not named:
        raise InputError(f"{key}: {unknown('name', name, {p.name for p in world.all(kind)})}")
    seats = ", ".join("none" if part.seat is None else str(part.seat) for part in named)
    raise InputError(f"{key}: the seat of {name or 'a purse'} is one of: {seats}")


def tokens_explained(world: Reader) -> list[Entry]:
    """Those that say what they mean, once a seat holds one."""
    purses = [purse for purse in world.all(Purse) if purse.seat is not None]
    return [
        Entry(name_for(token.name or token.id), token.text, token.sprite)
        for token in world.ruleset.tokens.values()
        if token.text and any(purse[token.id] for purse in purses)
    ]
