"""The shape of `rules.toml`."""

from typing import Annotated

from msgspec import Meta, Struct

from ecs import Amount

Food = Annotated[float, Meta(ge=0, le=10**6)]
Rate = Annotated[int, Meta(ge=0, le=10**6)]


class Cost(Struct, frozen=True):
    gold: Amount = 0
    food: Food = 0
    iron: Amount = 0
    army: Amount = 0


class Costs(Struct, frozen=True):
    farm: Cost
    mine: Cost
    barracks: Cost
    fort: Cost
    expand: Cost
    recruit: Cost
    create_route: Cost
    link: Cost


class IncomeRates(Struct, frozen=True):
    gold: Rate
    gold_per_farm: Rate
    gold_per_route: Rate
    food_per_farm: Food
    food_per_army: Food
    iron_per_mine: Rate


class Scoring(Struct, frozen=True):
    per_territory: Amount
    for_uniting: Amount
    less_per_turn: Amount


class Values(Struct, frozen=True):
    recruits: Rate
    settlers: Rate
    start: Cost
    income: IncomeRates
    costs: Costs
    score: Scoring
