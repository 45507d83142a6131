"""Quarry: a tiny game that touches every part of the engine.

Each seat takes gold, rolls for more, cashes secret cards and lays stones, until one is rich.
"""

from collections import Counter
from pathlib import Path
from typing import ClassVar, Literal

from msgspec import Struct

from ecs import (
    Amount,
    Command,
    Component,
    Count,
    Event,
    Index,
    InputError,
    Name,
    Position,
    SetUp,
    Square,
    StartSquare,
    Table,
    Validate,
    rule,
)  # fmt: skip
from ecs.core.ruleset import Source
from ecs.kit.plugin import assemble
from ecs.opening import new_match

PLOTS = [(x, y) for x in range(2) for y in range(2)]


class Values(Struct):
    goal: Amount
    start_gold: Amount
    most_taken: Amount
    prices: dict[Name, Amount]


class StartStone(Struct):
    at: StartSquare
    rock: Literal["granite", "red-marble"] = "granite"


class Scenario(Struct):
    derived: ClassVar = ("hands",)
    round: Amount = 1
    gold: list[Amount] | None = None
    stones: list[StartStone] = []


class Purse(Component):
    seat: Count
    gold: Count


class Hand(Component):
    seat: Count
    cards: list[str]


class Stone(Component):
    rock: str = "granite"


class Stones(Index):
    def __init__(self, world):
        self.at = {place.at: entity for entity, _, place in world.pairs(Stone, Position)}


class Gained(Event, frozen=True):
    seat: int
    gold: int

    def describe(self, world):
        return f"{world.names[self.seat]} gains {self.gold}."


class CardDealt(Event, frozen=True):
    seat: int
    card: str

    def seen_by(self, seat):
        return self if seat == self.seat else None


def purse(world):
    return world.all(Purse)[world.progress.active]


@rule
def price(world, thing):
    return world.values(Values).prices[thing]


class Take(Command, frozen=True):
    form = "take {gold}"
    gold: int

    def refusal(self, world):
        most = world.values(Values).most_taken
        return None if 1 <= self.gold <= most else f"Take 1 to {most}."

    @classmethod
    def candidates(cls, world):
        return map(cls, range(5))


class Lay(Command, frozen=True):
    form = "lay {at}"
    at: Square

    def refusal(self, world):
        if self.at not in PLOTS or self.at in world.index(Stones).at:
            return "No room there."
        return "Too dear." if purse(world).gold < price(world, "stone") else None

    @classmethod
    def candidates(cls, world):
        return map(cls, PLOTS)


class Smash(Command, frozen=True):
    form = "smash {at}"
    at: Square

    def refusal(self, world):
        return None if self.at in world.index(Stones).at else "No stone there."

    @classmethod
    def candidates(cls, world):
        return map(cls, world.index(Stones).at)


class Cash(Command, frozen=True):
    form = "cash {card}"
    card: str

    def refusal(self, world):
        return None if self.card in world.all(Hand)[world.progress.active].cards else "Not held."

    def private_to(self, world):
        return world.progress.active

    def respelled(self, world):
        return Cash(self.card.title())

    @classmethod
    def candidates(cls, world):
        return map(cls, world.all(Hand)[world.progress.active].cards)


class Roll(Command, frozen=True):
    form = "roll"


class End(Command, frozen=True):
    form = "end"


def set_up(world, signal):
    scenario = signal.scenario(Scenario)
    world.progress.round = scenario.round
    deck = ["Amber", "Jet", "Opal", "Ruby"]
    world.stream("deck").shuffle(deck)
    for seat, gold in enumerate(
        scenario.gold or [world.values(Values).start_gold] * signal.players
    ):
        world.spawn(Purse(seat, gold), Hand(seat, [deck[seat]]))
        world.emit(CardDealt(seat, deck[seat]))
    for stone in scenario.stones:
        world.spawn(Stone(stone.rock), Position(stone.at))


def validate(world, _signal):
    if len(world.each(Purse)) != len(world.names):
        raise InputError("gold: there is one amount for each seat")
    if max(Counter(place.at for place in world.all(Position)).values(), default=1) > 1:
        raise InputError("stones: two share a square")


def gain(world, gold):
    purse(world).gold += gold
    world.emit(Gained(world.progress.active, gold))


def pay(world, _command):
    purse(world).gold -= price(world, "stone")


def lay(world, command):
    stones = world.index(Stones)
    stones.at[command.at] = world.spawn(Stone(), Position(command.at))


def smash(world, command):
    world.despawn(world.index(Stones).at.pop(command.at))


def cash(world, command):
    world.all(Hand)[world.progress.active].cards.remove(command.card)
    world.seal()
    gain(world, 4)


def win(world, _event):
    if purse(world).gold >= world.values(Values).goal:
        world.progress.finish("won")


def end(world, _command):
    progress = world.progress
    progress.active = (progress.active + 1) % len(world.names)
    progress.round += progress.active == 0


def state(world):
    return {
        "round": world.progress.round,
        "gold": [each.gold for each in world.all(Purse)],
        "hands": [hand.cards for hand in world.all(Hand)],
        "stones": [{"at": p.at, "rock": s.rock} for _, s, p in world.pairs(Stone, Position)],
    }


def hide_hand(_world, seat, _entity, hand):
    return hand if hand.seat == seat else Hand(hand.seat, ["?"] * len(hand.cards))


def miser(_view, _dice):
    yield Take(3)
    yield None
    yield End()


def register(plugin):
    colours = {"ochre": "#cc7722", "slate": "#708090", "moss": "#8a9a5b"}
    plugin.table(Table(players=(2, 3), seats=("North", "South"), colours=colours, max_rounds=20))
    plugin.values(Values)
    plugin.scenario(Scenario)
    plugin.components(Purse, Hand, Stone)
    plugin.commands(Take, Lay, Smash, Cash, Roll, End)
    plugin.system("set-up", set_up, on=SetUp)
    plugin.system("validate", validate, on=Validate)
    plugin.system("take", lambda world, take: gain(world, take.gold), on=Take)
    plugin.system("roll", lambda world, _: gain(world, world.stream("dice").roll()), on=Roll)
    plugin.system("pay", pay, on=Lay)
    plugin.system("lay", lay, on=Lay)
    plugin.system("smash", smash, on=Smash)
    plugin.system("cash", cash, on=Cash)
    plugin.system("win", win, on=Gained)
    plugin.system("end", end, on=End)
    plugin.conceal(Hand, hide_hand)
    plugin.state(state)
    plugin.score(lambda world: len(world.each(Stone)))
    plugin.bot("miser", miser)


QUARRY = Source("quarry", "1.0", Path(__file__).parent, register, title="Quarry")


def mod(name, register=None, *, needs=(), folder=None, version="1"):
    """A mod of Quarry, whose code is taken to be the module that `register` is in."""
    package = register.__module__ if register else ""
    return Source(name, version, folder, register, ("quarry", *needs), package)


def start(*mods, **options):
    return new_match(assemble(QUARRY, *mods), **options)
