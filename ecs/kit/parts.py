"""What lies on the table besides cards: tokens, dice, tracks, and markets that refill."""

from collections.abc import Collection, Mapping
from typing import Annotated, Any, TypeVar

from msgspec import Meta

from ecs.basics.errors import InputError, unknown
from ecs.basics.limits import Count
from ecs.basics.words import listed
from ecs.core.components import Component
from ecs.core.events import Event
from ecs.core.faces import name_for, token_name, tokens_in_words
from ecs.core.reader import Reader
from ecs.core.standings import player_seats
from ecs.core.world import World
from ecs.kit.cards import CardPile, no_such_part

P = TypeVar("P", "Purse", "Dice", "Track")

MOST_DICE = 30
MOST_SPACES = 1000


class Purse(Component):
    """Tokens that everybody sees: a seat's, or with no seat, the bank's.

    >>> bank, mine = Purse({"wood": 2}), Purse(seat=0)
    >>> bank.give({"wood": 3}, mine), mine["wood"], bank["wood"]
    ({'wood': 2}, 2, 0)
    """

    tokens: dict[str, Count] = {}  # noqa: RUF012 - msgspec gives each purse a dict of its own
    seat: Count | None = None
    #: For a second heap, such as "pot".
    name: str = ""

    @staticmethod
    def of(world: Reader, seat: int | None = None, name: str = "") -> "Purse":
        """That seat's purse, or with none, the bank."""
        return _part(world, Purse, name, seat)

    def __getitem__(self, token: str) -> int:
        return self.tokens.get(token, 0)

    def refusal(self, world: Reader, cost: Mapping[Any, int]) -> str | None:
        """What it lacks to pay `cost`, in words for the player, or None if it can pay."""
        held = self.tokens
        lacking = [
            f"{short} more {token_name(world, token)}"
            for token, count in cost.items()
            if (short := count - held.get(token, 0)) > 0
        ]
        return f"You need {listed(lacking)}." if lacking else None

    def add(self, tokens: Mapping[Any, int]) -> None:
        """Gain tokens from a supply that never runs out, or for a count below 0, lose them."""
        for token, count in tokens.items():
            self.tokens[token] = max(0, self[token] + count)

    def give(self, tokens: Mapping[Any, int], to: "Purse | None" = None) -> dict[str, int]:
        """Hand over these tokens, or as many as it has, and return what went."""
        given = {kind: n for kind, count in tokens.items() if (n := min(count, self[kind])) > 0}
        for token, count in given.items():
            self.tokens[token] -= count
        if to is not None:
            to.add(given)
        return given


class Rolled(Event, frozen=True):
    sound = "dice"
    #: Whose turn it is, for the table's dice.
    seat: int
    name: str
    faces: list[int]
    #: The places of those that were not rolled.
    kept: list[int] = []  # noqa: RUF012 - msgspec gives each event a list of its own

    def describe(self, world: Reader) -> str:
        return f"{world.names[self.seat]} rolls {listed(list(map(str, self.faces)))}."


class Dice(Component):
    """Dice that lie on the table until they are rolled again. `Dice([1, 1])` is a pair."""

    faces: Annotated[list[int], Meta(max_length=MOST_DICE)]
    seat: Count | None = None
    name: str = "dice"
    sides: Annotated[int, Meta(ge=2, le=100)] = 6

    @staticmethod
    def of(world: Reader, seat: int | None = None, name: str = "dice") -> "Dice":
        return _part(world, Dice, name, seat)

    def roll(self, world: World, keep: Collection[int] = ()) -> None:
        """Roll all but those at the places in `keep`, and tell the log."""
        chance = world.stream("dice")
        self.faces = [f if n in keep else chance.roll(self.sides) for n, f in enumerate(self.faces)]
        seat = world.progress.active if self.seat is None else self.seat
        world.emit(Rolled(seat, self.name, [*self.faces], sorted(keep)))


class Track(Component):
    """A marker on the spaces from 0 to `length`. Seats' tracks of one name are shown as one.

    >>> storm = Track("storm", 3)
    >>> storm.advance(5)
    >>> storm.at, storm.at_the_end
    (3, True)
    """

    name: str
    length: Annotated[int, Meta(ge=1, le=MOST_SPACES)]
    seat: Count | None = None
    at: Count = 0

    @staticmethod
    def of(world: Reader, name: str, seat: int | None = None) -> "Track":
        return _part(world, Track, name, seat)

    @property
    def at_the_end(self) -> bool:
        return self.at == self.length

    def advance(self, spaces: int = 1) -> None:
        """Forward or back, and no further than either end."""
        self.at = max(0, min(self.length, self.at + spaces))


class Market(Component):
    """Keeps `size` cards in the face-up `CardPile` of its name. New ones join at the end."""

    size: Annotated[int, Meta(ge=1, le=30)]
    name: str = "market"
    #: The pile that they come from.
    deck: str = "deck"
    #: A pile that is shuffled into the deck when that runs out.
    discards: str = ""


def refill_markets(world: World) -> None:
    for _, market in world.each(Market):
        row = CardPile.of(world, market.name)
        while len(row.cards) < market.size:
            deck = CardPile.of(world, market.deck)
            if not deck.cards and market.discards:
                discards = CardPile.of(world, market.discards)
                discards.deal(deck, len(discards.cards))
                world.stream(market.deck).shuffle(deck.cards)
            if not deck.cards:
                break
            deck.deal(row)
            world.seal()


def place_of(part: CardPile | Purse | Dice | Track) -> str:
    """What a `Pick` calls it."""
    return part.name or ("bank" if part.seat is None else "purse")


def part_title(world: Reader, part: Purse | Dice | Track) -> str:
    if part.seat is None:
        return name_for(part.name or "bank")
    return f"{world.names[part.seat]}'s {name_for(part.name or 'purse').lower()}"


def parts_in_words(world: Reader) -> list[str]:
    held: list[tuple[Purse | Dice | Track, str]] = [
        *((purse, tokens_in_words(world, purse.tokens)) for purse in world.all(Purse)),
        *((dice, " ".join(map(str, dice.faces))) for dice in world.all(Dice)),
        *((track, f"{track.at} of {track.length}") for track in world.all(Track)),
    ]
    return [f"{part_title(world, part)}: {words or 'none'}" for part, words in held]


def check_tokens(world: Reader) -> None:
    known = world.ruleset.tokens
    for _, purse in world.each(Purse):
        for token in purse.tokens:
            if token not in known:
                advice = "" if known else "; name each kind with plugin.tokens"
                raise InputError(f"purses: {unknown('token', token, known)}{advice}")


def check_parts(world: World) -> None:
    seats = None, *player_seats(world)
    purses, dice, tracks = world.all(Purse), world.all(Dice), world.all(Track)
    if any(part.seat not in seats for parts in (purses, dice, tracks) for part in parts):
        raise InputError("a purse, a die or a track belongs to a seat that is not at the table")
    check_tokens(world)
    for some in dice:
        if not all(1 <= face <= some.sides for face in some.faces):
            raise InputError(f"dice: each of {some.name!r} shows 1 to {some.sides}")
    for track in tracks:
        if track.at > track.length:
            raise InputError(f"tracks: {track.name!r} ends at {track.length}")


def _part(world: Reader, kind: type[P], name: str, seat: int | None) -> P:
    for _, part in world.each(kind):
        if part.seat == seat and part.name == name:
            return part
    raise no_such_part(kind.__name__.lower(), world.all(kind), name, seat)
