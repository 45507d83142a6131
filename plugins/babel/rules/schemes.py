"""Schemes: drawing them, and the three that can be played."""

from collections.abc import Iterable
from typing import ClassVar, Self

from msgspec.structs import replace

from ecs import Event, Figure, Reader, Square, World
from plugins.babel.components import Hand, Round, SchemeDeck, Turn, hand
from plugins.babel.grid import FOUNDATION, Spot
from plugins.babel.indexes.invaders import Invader, Invaders, hosts
from plugins.babel.indexes.routes import Routes
from plugins.babel.rules import confusion
from plugins.babel.rules.actions import Action, Purchase, take
from plugins.babel.rules.decks import draw_card
from plugins.babel.rules.hosts import no_such_host
from plugins.babel.rules.marching import step_to
from plugins.babel.rules.steering import ties_that_matter
from plugins.babel.rules.steps import StepCommand, TurnBegins, enter
from plugins.babel.terms import HIDDEN, goods_text, title


class DrawScheme(Action, frozen=True):
    form = "scheme"

    @classmethod
    def obstacle(cls, world: Reader) -> str | None:
        if world.one(Turn).frenzied:
            return "The extra action from Frenzied Works cannot be a Scheme."
        deck = world.one(SchemeDeck)
        return None if deck.pile or deck.discards else "Every Scheme is in someone's hand."


class SchemeDrawn(Purchase, frozen=True):
    sound = "card"
    card: str

    def describe(self, world: Reader) -> str:
        return f"{world.names[self.seat]} draws a Scheme for {goods_text(self.paid)}."

    def seen_by(self, seat: int) -> Event:
        return self if seat == self.seat else replace(self, card=HIDDEN)


def draw_scheme(world: World, _command: DrawScheme) -> None:
    seat, paid = world.progress.active, take(world, "scheme")
    card = draw_card(world, world.one(SchemeDeck), "schemes")
    assert card is not None
    hand(world, seat).append(card)
    world.emit(SchemeDrawn(seat, paid, card))


def card_holders(world: Reader) -> list[int]:
    """Any card is worth a pause, so that a pause gives nothing away."""
    return [held.seat for held in world.all(Hand) if held.cards]


def with_a_say_in_heaven(world: Reader) -> Iterable[int]:
    """Everybody while a tie can matter, or else whoever might hold a False Prophet."""
    if ties_that_matter(world):
        return range(len(world.names))
    return card_holders(world) if hosts(world) and not _prophet_has_spoken(world) else ()


class PlayScheme(StepCommand, frozen=True):
    """Plays a card from the active Leader's hand."""

    card: ClassVar[str]
    #: What is printed on a mod's card.
    text: ClassVar[str] = ""
    joke: ClassVar[str] = ""
    sprite: ClassVar[str] = ""

    def holder(self, world: Reader) -> int:
        return world.progress.active

    def private_to(self, world: Reader) -> int:
        return self.holder(world)

    def objection(self, world: Reader) -> str | None:
        seat = self.holder(world)
        if not 0 <= seat < len(world.names):
            return f"There is no seat {seat}; seats count from 0."
        if self.card not in hand(world, seat):
            return f"{world.names[seat]} holds no {title(self.card)}."
        return None

    @classmethod
    def holders(cls, world: Reader) -> list[int]:
        return [held.seat for _, held in world.each(Hand) if cls.card in held.cards]


class TableScheme(PlayScheme, frozen=True):
    """Plays a card from any hand, in a step that the whole table decides."""

    seat: int

    def holder(self, world: Reader) -> int:
        return self.seat

    @classmethod
    def candidates(cls, world: Reader) -> Iterable[Self]:
        return map(cls, cls.holders(world))


def schemes_of(world: Reader) -> list[type[PlayScheme]]:
    """The command of each Scheme, a mod's too."""
    return [kind for kind in world.ruleset.commands if issubclass(kind, PlayScheme)]


class SchemePlayed(Event, frozen=True):
    tone = "good"
    sound = "card"
    seat: int
    card: str
    effect: str

    def describe(self, world: Reader) -> str:
        return f"{world.names[self.seat]} plays {title(self.card)}: {self.effect}."

    def figures(self) -> Iterable[Figure]:
        return (Figure("Schemes played", title(self.card), 1, self.seat),)


def spend_scheme(world: World, command: PlayScheme, effect: str) -> None:
    """Discard the card, and say what it does."""
    seat = command.holder(world)
    hand(world, seat).remove(command.card)
    world.one(SchemeDeck).discards.append(command.card)
    world.emit(SchemePlayed(seat, command.card, effect))


class CommonTongue(TableScheme, frozen=True):
    form = "play common-tongue {seat}"
    steps = ("confusion",)
    card = "common-tongue"

    def objection(self, world: Reader) -> str | None:
        calm = world.one(Round).confusion is None
        return "There is no Confusion to cancel." if calm else super().objection(world)


def common_tongue(world: World, command: CommonTongue) -> None:
    spend_scheme(world, command, f"{title(world.one(Round).confusion or '')} is cancelled")
    confusion.discard(world)
    world.run(TurnBegins())


class FrenziedWorks(PlayScheme, frozen=True):
    form = "play frenzied-works"
    steps = ("bonus",)
    card = "frenzied-works"


def frenzied_works(world: World, command: FrenziedWorks) -> None:
    spend_scheme(world, command, "one more action")
    world.one(Turn).frenzied = True
    enter(world, "action")


class FalseProphet(TableScheme, frozen=True):
    form = "play false-prophet {seat} {host} {at} {bank}"
    steps = ("heaven",)
    card = "false-prophet"
    host: int
    at: Square
    bank: str

    def objection(self, world: Reader) -> str | None:
        if reason := super().objection(world) or no_such_host(world, self.host):
            return reason
        if _prophet_has_spoken(world):
            return "One False Prophet has spoken this phase already."
        if (self.at, self.bank) not in false_steps(world, world.index(Invaders).by_id[self.host]):
            return "The Host takes one step, to a bank beside its own, and not into Babel."
        return None

    @classmethod
    def options(cls, world: Reader) -> Iterable[Self]:
        if not (holders := cls.holders(world)) or _prophet_has_spoken(world):
            return ()
        ways = [(one.id, *spot) for one in hosts(world) for spot in false_steps(world, one)]
        return [cls(seat, *way) for seat in holders for way in ways]

    @classmethod
    def candidates(cls, world: Reader) -> Iterable[Self]:
        return cls.options(world)


def _prophet_has_spoken(world: Reader) -> bool:
    return any(invader.host.misled for invader in hosts(world))


def false_steps(world: Reader, invader: Invader) -> list[Spot]:
    """Where a False Prophet could lead this Host."""
    return [spot for spot in world.index(Routes).steps[invader.spot] if spot != FOUNDATION]


def false_prophet(world: World, command: FalseProphet) -> None:
    invader = world.index(Invaders).by_id[command.host]
    spend_scheme(world, command, f"{invader.name} is led astray")
    invader.host.misled, invader.host.steered = True, ()
    step_to(world, invader, (command.at, command.bank))
