"""The red realm: it names its march a turn ahead, and then makes it whatever has changed."""

from collections.abc import Iterable
from typing import NamedTuple

from ecs import Event, Figure, Reader, World
from plugins.borderlines.api import End, Expand, LandEvent, Lands, Realm, Route, Territory
from plugins.borderlines_conquest.grid.battles import defence
from plugins.borderlines_conquest.grid.components import (
    War,
    around,
    capital,
    frontier,
    land,
    red_lands,
)
from plugins.borderlines_conquest.grid.supply import supplied
from plugins.borderlines_conquest.grid.values import WarValues


class Threat(NamedTuple):
    """The march as it would go if the turn ended now."""

    start: Territory
    target: Territory
    host: int
    defence: int
    #: How much of the player's army would fall in meeting it.
    losses: int
    falls: bool

    def __str__(self) -> str:
        if self.falls:
            outlook = "it will fall"
        else:
            outlook = f"holding it will cost {self.losses} army" if self.losses else "it will hold"
        return (
            f"{self.host} red march from {self.start.name} on {self.target.name}, "
            f"defence {self.defence}: {outlook}."
        )


def threat(world: Reader) -> Threat | None:
    war = world.one(War)
    if war.march is None:
        return None
    start, target = (land(world, number) for number in war.march)
    walls = defence(world, target)
    breach = max(0, war.host - walls)
    relief = world.one(Realm).army if target in supplied(world) else 0
    # An army too small to save the land keeps out of the fight.
    falls = breach > relief
    return Threat(start, target, war.host, walls, 0 if falls else breach, falls)


class MarchPlanned(LandEvent, frozen=True):
    tone = "hint"
    start: str
    target: str
    host: int

    def describe(self, world: Reader) -> str:
        return f"{self.host} red will march from {self.start} on {self.target} when this turn ends."


class MarchScattered(LandEvent, frozen=True):
    tone = "good"
    story_weight = 4
    start: str

    def describe(self, world: Reader) -> str:
        return f"The red camp in {self.start} is overrun. Half its host is lost, and its march."


class LandTaken(LandEvent, frozen=True):
    tone = "bad"
    sound = "strike"
    story_weight = 1
    territory: str
    taken_from: str
    start: str
    host: int
    defence: int

    def describe(self, world: Reader) -> str:
        whose = "your land of " if self.taken_from == "player" else ""
        return f"The red realm has taken {whose}{self.territory}, for {self.defence} of its host."

    def figures(self) -> Iterable[Figure]:
        return (Figure("Red marches", f"took {self.taken_from} land"),)


class MarchRepulsed(LandEvent, frozen=True):
    tone = "good"
    sound = "hit"
    story_weight = 3
    territory: str
    losses: int
    start: str
    host: int
    defence: int

    def describe(self, world: Reader) -> str:
        price = f" at a cost of {self.losses} army" if self.losses else ""
        return f"{self.territory} held{price}, and the red host is broken."

    def figures(self) -> Iterable[Figure]:
        return (Figure("Red marches", "repulsed"),)


class RealmFell(Event, frozen=True):
    tone = "bad"
    sound = "lose"
    story_weight = 9

    def describe(self, world: Reader) -> str:
        return "The realm has fallen."


def march(world: World, _command: End) -> None:
    war, attack = world.one(War), threat(world)
    if attack is None:
        return
    war.march, target = None, attack.target
    forces = attack.start.name, attack.host, attack.defence
    if not attack.falls:
        war.host = 0
        world.one(Realm).army -= attack.losses
        world.emit(MarchRepulsed(target.name, attack.losses, *forces))
        return
    war.host -= attack.defence
    taken_from, target.owner = target.owner, "enemy"
    for entity, route in list(world.each(Route)):
        if target.number in (route.first, route.second):
            world.despawn(entity)
    world.emit(LandTaken(target.name, taken_from, *forces))


def fall(world: World, _moment: object) -> None:
    if capital(world).owner == "enemy" or not world.index(Lands).friendly():
        world.progress.finish("lost")
        world.emit(RealmFell())


def muster(world: World, _command: End) -> None:
    war, rates, held = world.one(War), world.values(WarValues).red, red_lands(world)
    if not held or world.progress.over:
        return
    # On a generated map a broken host lies low for a turn, and then comes back twice as strong.
    regrouping = war.host == 0 and frontier(world) is not None
    barracks = sum(world.index(Lands).buildings[red.number].barracks for red in held)
    war.host += rates.muster + world.stream("red muster").between(0, rates.luck)
    war.host += len(held) * rates.muster_per_land + barracks * rates.muster_per_barracks
    war.host += world.progress.round // rates.turns_per_extra_muster
    if not regrouping:
        plan_march(world)


def plan_march(world: World) -> None:
    """It picks among lands that its host outnumbers, and likes weak ones near the capital."""
    war = world.one(War)
    odds = {
        (start.number, target.number): _appeal(world, target)
        for start in red_lands(world)
        for target in around(world, start)
        if target.owner != "enemy" and war.host > defence(world, target)
    }
    if odds:
        war.march = world.stream("red march").weighted(odds)
        start, target = (land(world, number).name for number in war.march)
        world.emit(MarchPlanned(start, target, war.host))


def _appeal(world: Reader, target: Territory) -> int:
    prize = capital(world)
    nearness = 9 if target is prize else 3 if target in around(world, prize) else 1
    return nearness * (world.one(War).host - defence(world, target))


def scatter(world: World, _command: Expand) -> None:
    war = world.one(War)
    if war.march is not None and (camp := land(world, war.march[0])).friendly:
        war.host, war.march = war.host // 2, None
        world.emit(MarchScattered(camp.name))
    if not red_lands(world):
        war.host, war.march = 0, None
