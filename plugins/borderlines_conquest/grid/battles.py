"""How hard a land is to take, and which one the player takes next."""

from collections.abc import Callable

from msgspec.structs import replace

from ecs import Reader, World
from plugins.borderlines.api import (
    Expand,
    Goods,
    LandEvent,
    Lands,
    Realm,
    Select,
    Territory,
    selected,
)
from plugins.borderlines.api import expansion_target as target_in_force
from plugins.borderlines_conquest.grid.components import War, around, frontier
from plugins.borderlines_conquest.grid.values import WarValues


def fort_defence(world: Reader) -> int:
    values = world.values(WarValues)
    return values.frontier.fort if frontier(world) else values.defence.fort


def defenders(world: Reader, land: Territory) -> dict[str, int]:
    """What a land's defence is made of."""
    values, built = world.values(WarValues), world.index(Lands).buildings[land.number]
    rates, red, seats = values.defence, land.owner == "enemy", frontier(world)
    return {
        "people": land.population,
        land.terrain: rates.terrain.of(land.terrain),
        "forts": built.forts * fort_defence(world),
        "barracks": built.barracks * rates.barracks,
        "citadel": values.frontier.citadel if seats and seats.citadel == land.number else 0,
        "red host": world.one(War).host // rates.host_per_defender if red else 0,
    }


def defence(world: Reader, land: Territory) -> int:
    return sum(defenders(world, land).values())


def aimed_or_weakest(
    _first_by_name: Callable[[Reader, Territory], Territory | None], world: Reader, start: Territory
) -> Territory | None:
    aim = world.one(War).aim
    foreign = [land for land in around(world, start) if not land.friendly]
    return min(foreign, key=lambda land: (land.number != aim, defence(world, land)), default=None)


def with_losses(cost: Callable[[Reader, str], Goods], world: Reader, action: str) -> Goods:
    """Taking a land costs as much army as its defence."""
    price, start = cost(world, action), selected(world)
    if action == "expand" and start.friendly and (target := target_in_force(world, start)):
        return replace(price, army=price.army + defence(world, target))
    return price


class Aimed(LandEvent, frozen=True):
    tone = "hint"
    start: str
    target: str
    defence: int

    def describe(self, world: Reader) -> str:
        return f"{self.start} faces {self.target}. Taking it costs {self.defence} army."


def take_aim(world: World, _command: Select) -> None:
    """Selecting a land on the border makes it the target, from the realm's side of the line."""
    war, picked = world.one(War), selected(world)
    start = next((land for land in around(world, picked) if land.friendly), None)
    war.aim = None
    if start is not None and not picked.friendly:
        war.aim, world.one(Realm).selected = picked.number, start.number
        world.emit(Aimed(start.name, picked.name, defence(world, picked)))


def drop_aim(world: World, _command: Expand) -> None:
    world.one(War).aim = None
