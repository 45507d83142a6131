"""The war's keys in the `state` object: setting them up, checking them and writing them out."""

from typing import Any, ClassVar

from msgspec import UNSET, Struct, UnsetType

from ecs import Amount, Count, InputError, Name, Reader, SetUp, Validate, World, unknown
from plugins.borderlines.api import NAMES, LandEvent, Lands, Scenario
from plugins.borderlines_conquest.grid.battles import defence
from plugins.borderlines_conquest.grid.components import Frontier, War, around, frontier, land
from plugins.borderlines_conquest.grid.deal import deal
from plugins.borderlines_conquest.grid.red import plan_march, threat
from plugins.borderlines_conquest.grid.supply import cut_off
from plugins.borderlines_conquest.grid.values import WarValues

_NUMBERS = {name.lower(): number for number, name in enumerate(NAMES)}


class FrontierScenario(Struct):
    capital: Name
    citadel: Name
    levies: Count = 0


class WarScenario(Struct):
    derived: ClassVar = ("defence",)
    red_host: Amount | None = None
    #: Left out, the red realm picks its own.
    red_march: tuple[Name, Name] | UnsetType | None = UNSET
    aim: Name | None = None
    frontier: FrontierScenario | None = None


class WarDeclared(LandEvent, frozen=True):
    tone = "hint"
    capital: str
    citadel: str

    def describe(self, world: Reader) -> str:
        return f"Take the red citadel in {self.citadel} to win them all, and hold {self.capital}."


def lay_out_map(world: World, signal: SetUp) -> None:
    """A scenario that names any land is a map of its own, and is not dealt over."""
    classic, war = signal.scenario(Scenario), signal.scenario(WarScenario)
    names_a_land = classic.territories or classic.routes or war.red_march or war.aim
    if (seats := war.frontier) is not None:
        capital, citadel = (_number_of(name, "frontier") for name in (seats.capital, seats.citadel))
        world.spawn(Frontier(capital, citadel, seats.levies))
    elif world.values(WarValues).map == "generated" and not names_a_land:
        deal(world)


def set_up(world: World, signal: SetUp) -> None:
    scenario = signal.scenario(WarScenario)
    war = War(world.values(WarValues).red.host if scenario.red_host is None else scenario.red_host)
    world.spawn(war)
    if seats := frontier(world):
        world.emit(WarDeclared(NAMES[seats.capital], NAMES[seats.citadel]))
    if scenario.aim is not None:
        war.aim = _number_of(scenario.aim, "aim")
    if scenario.red_march is UNSET:
        plan_march(world)
    elif scenario.red_march is not None:
        start, target = (_number_of(name, "red_march") for name in scenario.red_march)
        war.march = start, target


def _number_of(name: str, key: str) -> int:
    if name not in _NUMBERS:
        raise InputError(f"{key}: {unknown('territory', name.title(), NAMES)}")
    return _NUMBERS[name]


def validate(world: World, _signal: Validate) -> None:
    if len(world.each(War)) != 1:
        raise InputError("war: there is exactly one")
    if len(world.each(Frontier)) > 1:
        raise InputError("frontier: there is at most one")
    if (seats := frontier(world)) and world.progress.result is None:
        owners = land(world, seats.capital).owner, land(world, seats.citadel).owner
        if owners != ("player", "enemy"):
            raise InputError("frontier: the capital is the player's, and the citadel is red")
    if (march := world.one(War).march) is not None:
        start, target = (land(world, number) for number in march)
        if start.owner != "enemy" or target.owner == "enemy" or target not in around(world, start):
            raise InputError("red_march: it goes from a red land to a neighbour that is not red")


def state(world: Reader) -> dict[str, Any]:
    war, seats = world.one(War), frontier(world)
    return {
        "red_host": war.host,
        "red_march": war.march and [NAMES[number] for number in war.march],
        "aim": None if war.aim is None else NAMES[war.aim],
        "frontier": seats
        and FrontierScenario(NAMES[seats.capital], NAMES[seats.citadel], seats.levies),
        "defence": {held.name: defence(world, held) for held in world.index(Lands).territories},
    }


def text(world: Reader) -> str:
    strengths = (f"{held.name} {defence(world, held)}" for held in world.index(Lands).territories)
    outlook = threat(world) or f"The red host stands at {world.one(War).host}."
    lines = [f"Defence: {', '.join(strengths)}", str(outlook)]
    if seats := frontier(world):
        lost = ", ".join(held.name for held in cut_off(world)) or "none"
        castles = f"Capital: {NAMES[seats.capital]}  Red citadel: {NAMES[seats.citadel]}"
        lines.insert(1, f"{castles}  Cut off: {lost}")
    return "\n".join(lines)
