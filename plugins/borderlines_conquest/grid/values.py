"""The shape of `rules.toml`."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Rate = Annotated[int, Meta(ge=0, le=10**6)]
Divisor = Annotated[int, Meta(ge=1, le=10**6)]


class ByTerrain(Struct, frozen=True):
    plains: Rate
    forest: Rate
    mountain: Rate

    def of(self, terrain: str) -> int:
        amount: int = getattr(self, terrain)
        return amount


class Holding(Struct, frozen=True):
    people_per_gold: Divisor
    people_per_building: Divisor
    recruits_per_barracks: Rate
    iron: ByTerrain
    capital_iron: Rate
    deserters_in_hundred: Annotated[int, Meta(ge=0, le=100)]


class Defence(Struct, frozen=True):
    terrain: ByTerrain
    fort: Rate
    barracks: Rate
    host_per_defender: Divisor


class Red(Struct, frozen=True):
    host: Rate
    muster: Rate
    muster_per_land: Rate
    muster_per_barracks: Rate
    turns_per_extra_muster: Divisor
    luck: Rate


class FrontierRates(Struct, frozen=True):
    harvest: ByTerrain
    food_per_army: Annotated[float, Meta(ge=0, le=10**6)]
    granary: Rate
    levy: Rate
    gold_per_mixed_route: Rate
    fort: Rate
    citadel: Rate


class WarValues(Struct, frozen=True):
    map: Literal["classic", "generated", "continent"]
    frontier: FrontierRates
    holding: Holding
    defence: Defence
    red: Red
