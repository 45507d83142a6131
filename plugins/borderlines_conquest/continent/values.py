"""The shape of `[continent]` in `rules.toml`."""

from typing import Annotated

from msgspec import Meta, Struct

from ecs import Reader

Rate = Annotated[int, Meta(ge=0, le=10**6)]
Divisor = Annotated[int, Meta(ge=1, le=10**6)]


class Price(Struct, frozen=True):
    first: Divisor
    rise: Rate

    def after(self, bought: int) -> int:
        return self.first + self.rise * bought


class Prices(Struct, frozen=True):
    market: Price
    barracks: Price
    fort: Price
    recruit: Price
    caravan: Price
    truce: Price
    tribute: Price


class Yields(Struct, frozen=True):
    plains: Rate
    forest: Rate
    hills: Rate
    town: Rate
    capital: Rate
    mine: Rate
    fair: Rate
    caravan: Rate


class Soldiers(Struct, frozen=True):
    capital: Rate
    barracks: Rate
    pasture: Rate
    recruit: Divisor
    lands_per_recruit: Divisor
    forge: Rate


class Defences(Struct, frozen=True):
    plains: Divisor
    forest: Divisor
    hills: Divisor
    capital: Rate
    fort: Rate
    beside_fort: Rate
    river: Rate
    mountain_pass: Rate
    town_militia: Rate
    crown_militia: Rate
    ransom: Rate


class Character(Struct, frozen=True):
    marches: Rate
    army_per_defender: Divisor
    gold: Rate


class Rivals(Struct, frozen=True):
    army: Rate
    gold: Rate
    gold_when_alone: Rate
    turns_per_extra_gold: Divisor
    soldier: Divisor
    raider: Character
    builder: Character
    besieger: Character


class ContinentRates(Struct, frozen=True):
    gold: Rate
    army: Rate
    plunder: Rate
    turns_to_hold: Divisor
    turns_of_a_deal: Divisor
    surrender_below: Annotated[int, Meta(ge=0, le=99)]
    surrender_of_three_below: Annotated[int, Meta(ge=0, le=99)]
    prices: Prices
    yields: Yields
    soldiers: Soldiers
    defence: Defences
    rivals: Rivals


class ContinentValues(Struct, frozen=True):
    continent: ContinentRates


def rates(world: Reader) -> ContinentRates:
    return world.values(ContinentValues).continent


def character(world: Reader, plan: str) -> Character:
    found: Character = getattr(rates(world).rivals, plan)
    return found
