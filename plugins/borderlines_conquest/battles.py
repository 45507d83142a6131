"""How hard a land is to take, and which one the player takes next."""

from collections.abc import Callable

from msgspec.structs import replace

from ecs import Event, Reader, World
from plugins.borderlines.api import Expand, Goods, Lands, Realm, Select, Territory, selected
from plugins.borderlines.api import expansion_target as target_in_force
from plugins.borderlines_conquest.components import War, around
from plugins.borderlines_conquest.values import WarValues


def defence(world: Reader, land: Territory) -> int:
    rates, built = world.values(WarValues).defence, world.index(Lands).buildings[land.number]
    works = built.forts * rates.fort + built.barracks * rates.barracks
    garrison = world.one(War).host // rates.host_per_defender if land.owner == "enemy" else 0
    return land.population + rates.terrain.of(land.terrain) + works + garrison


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


class Aimed(Event, frozen=True):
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
