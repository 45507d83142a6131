"""The war's keys in the `state` object: setting them up, checking them and writing them out."""

from typing import Any, ClassVar

from msgspec import UNSET, Struct, UnsetType

from ecs import Amount, InputError, Name, Reader, SetUp, Validate, World, unknown
from plugins.borderlines.api import NAMES, Lands
from plugins.borderlines_conquest.battles import defence
from plugins.borderlines_conquest.components import War, around, land
from plugins.borderlines_conquest.red import plan_march, threat
from plugins.borderlines_conquest.values import WarValues

_NUMBERS = {name.lower(): number for number, name in enumerate(NAMES)}


class WarScenario(Struct):
    derived: ClassVar = ("defence",)
    red_host: Amount | None = None
    #: Left out, the red realm picks its own.
    red_march: tuple[Name, Name] | UnsetType | None = UNSET
    aim: Name | None = None


def set_up(world: World, signal: SetUp) -> None:
    scenario = signal.scenario(WarScenario)
    war = War(world.values(WarValues).red.host if scenario.red_host is None else scenario.red_host)
    world.spawn(war)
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
    if (march := world.one(War).march) is not None:
        start, target = (land(world, number) for number in march)
        if start.owner != "enemy" or target.owner == "enemy" or target not in around(world, start):
            raise InputError("red_march: it goes from a red land to a neighbour that is not red")


def state(world: Reader) -> dict[str, Any]:
    war = world.one(War)
    return {
        "red_host": war.host,
        "red_march": war.march and [NAMES[number] for number in war.march],
        "aim": None if war.aim is None else NAMES[war.aim],
        "defence": {held.name: defence(world, held) for held in world.index(Lands).territories},
    }


def text(world: Reader) -> str:
    strengths = (f"{held.name} {defence(world, held)}" for held in world.index(Lands).territories)
    outlook = threat(world) or f"The red host stands at {world.one(War).host}."
    return f"Defence: {', '.join(strengths)}\n{outlook}"
