"""Taking land and holding it. No battle has any chance in it, so each can be shown beforehand."""

from collections.abc import Iterable
from typing import NamedTuple

from ecs import Figure, Reader, Square, World, counted
from plugins.borderlines.api import End, Realm
from plugins.borderlines_conquest.continent.components import (
    Land,
    Map,
    March,
    Owner,
    at_truce,
    marches_of,
    rival_of,
    treasury,
)
from plugins.borderlines_conquest.continent.economy import holds
from plugins.borderlines_conquest.continent.orders import LandNews, LandOrder, who, whom
from plugins.borderlines_conquest.continent.values import character, rates


def defenders(world: Reader, land: Land, start: Land | None = None) -> dict[str, int]:
    """The parts of a land's defence against an attack from `start`."""
    chart, values = world.index(Map), rates(world).defence
    parts = {land.terrain: getattr(values, land.terrain), "guards": land.guards}
    if land.site == "capital":
        parts["walls"] = values.capital
    if land.building == "fort":
        parts["fort"] = values.fort
    elif any(n.building == "fort" and n.owner == land.owner for n in chart.around(land)):
        parts["fort nearby"] = values.beside_fort
    if (rival := rival_of(world, land.owner)) and land.number in chart.reach(land.owner):
        share = 1 if land.site == "capital" else character(world, rival.plan).army_per_defender
        parts["army"] = rival.army // share
        camped = sum(march.strength for march in world.all(March) if march.start == land.number)
        parts["camp"] = 0 if land.site == "capital" else camped * 2 // 3
    if start is not None:
        crossing = chart.atlas.borders[start.number][land.number]
        if crossing == "pass":
            parts["pass"] = values.mountain_pass
        elif crossing == "river" and start.owner != "raider":
            parts["river"] = values.river
        if start.owner == "besieger" and "walls" in parts:
            parts["siege engines"] = -(parts["walls"] // 2)
        if holds(world, start.owner, "forge"):
            parts["forge"] = -min(rates(world).soldiers.forge, sum(parts.values()) - 1)
    return parts


def defence(world: Reader, land: Land, start: Land | None = None) -> int:
    """How many soldiers it takes."""
    return sum(defenders(world, land, start).values())


def fallen(defence: int) -> int:
    """How many of those who take a land die for it."""
    return -(-defence // 2)


def change_hands(land: Land, owner: Owner) -> None:
    """A fort is pulled down, and any other building is kept."""
    land.owner, land.guards, land.fresh = owner, 0, False
    land.building = None if land.building == "fort" else land.building


class Fought(LandNews, frozen=True):
    start: Square
    attacker: Owner
    defender: Owner
    strength: int
    #: With any soldiers who came from home.
    defence: int
    #: The attacker's dead, and the defender's.
    slain: int
    losses: int
    #: What the victor gained: plunder, or a fort's ransom.
    gold: int = 0

    def describe(self, world: Reader) -> str:
        dead = f"{who(self.attacker)} lost {self.slain}"
        if self.losses and self.defender != "free":
            dead += f", and {whom(self.defender)} {self.losses}"
        return f"{self.verdict()}, {self.strength} against {self.defence}. {dead}."

    def verdict(self) -> str:
        loot = f" and {self.gold} gold" if self.gold else ""
        loser = "" if self.defender == "free" else f" from {whom(self.defender)}"
        return f"{who(self.attacker)} took {self.land}{loot}{loser}"

    def marked_squares(self) -> list[Square]:
        return [self.at]


# The player's attacks


def approach(world: Reader, land: Land) -> Land | None:
    """The best land to attack from. It must be supplied, and held since the turn began."""
    chart = world.index(Map)
    starts = [n for n in chart.around(land) if n.owner == "player" and not n.fresh]
    if land.owner == "player" or not starts:
        return None
    supplied, borders = chart.reach("player"), chart.atlas.borders[land.number]
    starts = [start for start in starts if start.number in supplied]
    ease = ("open", "river", "pass").index
    return min(starts, key=lambda start: ease(borders[start.number]), default=None)


def plunder(world: Reader, land: Land) -> int:
    return 0 if land.owner == "free" else rates(world).plunder


class Attack(LandOrder, frozen=True):
    form = "attack {land}"

    def objection(self, world: Reader, land: Land) -> str | None:
        if land.owner == "player":
            return f"{self.land} is yours already."
        if (start := approach(world, land)) is None:
            if any(other.fresh for other in world.index(Map).around(land)):
                return "No attack starts from a land taken this turn."
            return f"No supplied land of yours borders {self.land}."
        if at_truce(world, land.owner):
            return f"You have a truce with {who(land.owner)}."
        short = defence(world, land, start) - world.one(Realm).army
        return f"You need {counted(short, 'more soldier')}." if short > 0 else None


class Captured(Fought, frozen=True):
    tone, sound, story_weight = "good", "capture", 1

    def figures(self) -> Iterable[Figure]:
        return [Figure("Territories won", self.defender)]


class CampOverrun(LandNews, frozen=True):
    tone, story_weight = "good", 3
    owner: Owner

    def describe(self, world: Reader) -> str:
        return f"{who(self.owner)}'s camp in {self.land} is overrun, and its march is off."


def attack(world: World, command: Attack) -> None:
    """The survivors guard the land until the turn ends. A rival loses as many as you do."""
    chart = world.index(Map)
    land = chart.named(command.land)
    start = approach(world, land)
    assert start is not None
    sent, loser = defence(world, land, start), land.owner
    realm, loot = world.one(Realm), plunder(world, land)
    realm.army, realm.gold = realm.army - sent, realm.gold + loot
    news = command.land, chart.square(land)
    camps = [entity for entity, march in world.each(March) if march.start == land.number]
    for entity in camps:
        world.despawn(entity)
    dead = fallen(sent), _bleed(world, land, fallen(sent))
    world.emit(Captured(*news, chart.square(start), "player", loser, sent, sent, *dead, loot))
    if camps:
        world.emit(CampOverrun(*news, loser))
    change_hands(land, "player")
    land.guards, land.fresh = sent - fallen(sent), True


def _bleed(world: World, land: Land, slain: int) -> int:
    """The defenders who fall with a land: its guards, or a rival's soldiers not on the march."""
    if (rival := rival_of(world, land.owner)) is None:
        return land.guards
    away = sum(march.strength for _, march in marches_of(world, rival.plan))
    losses = min(slain, rival.army - away)
    rival.army -= losses
    return losses


# The rivals' marches


class Battle(NamedTuple):
    attacker: Owner
    start: Land
    target: Land
    strength: int
    defence: int
    #: The player's soldiers who come from home to hold it.
    relief: int

    @property
    def falls(self) -> bool:
        return self.strength >= self.defence + self.relief


def forecast(world: Reader) -> list[Battle]:
    """What the marches would come to if the turn ended now.

    Your army at home relieves each supplied land that it can save: the capital first, then crown
    lands, then the one that needs fewest.
    """
    chart, battles = world.index(Map), []
    for march in world.all(March):
        start, target = chart.lands[march.start], chart.lands[march.target]
        walls = defence(world, target, start)
        battles.append(Battle(start.owner, start, target, march.strength, walls, 0))
    battles.sort(
        key=lambda b: (b.target.site != "capital", not b.target.crown, b.strength - b.defence)
    )
    at_home, supplied = world.one(Realm).army, chart.reach("player")
    for n, battle in enumerate(battles):
        needed = battle.strength - battle.defence + 1
        if battle.target.number in supplied and 0 < needed <= at_home:
            battles[n], at_home = battle._replace(relief=needed), at_home - needed
    return battles


class Seized(Fought, frozen=True):
    """A rival took a land that was not the player's."""


class Overrun(Fought, frozen=True):
    tone, sound, story_weight = "bad", "strike", 2

    def figures(self) -> Iterable[Figure]:
        return [Figure("Territories lost", self.attacker)]


class Repulsed(Fought, frozen=True):
    sound = "hit"

    def verdict(self) -> str:
        return f"{self.land} held" + f" and won {self.gold} gold in ransom" * bool(self.gold)


def fight(world: World, _command: End) -> None:
    """All at once. Half of a beaten march dies, and half of those who came to beat it."""
    chart, realm, values = world.index(Map), world.one(Realm), rates(world)
    battles = forecast(world)
    for entity, _ in list(world.each(March)):
        world.despawn(entity)
    for battle in battles:
        land, host, holder = battle.target, treasury(world, battle.attacker), battle.target.owner
        place = chart.name(land), chart.square(land), chart.square(battle.start)
        news = *place, battle.attacker, holder, battle.strength, battle.defence + battle.relief
        slain = fallen(min(battle.strength, battle.defence) if battle.falls else battle.strength)
        host.army = max(0, host.army - slain)
        if not battle.falls:
            paid = holder == "player" and land.building == "fort"
            ransom, losses = slain * values.defence.ransom * paid, battle.relief // 2
            realm.gold, realm.army = realm.gold + ransom, realm.army - losses
            world.emit(Repulsed(*news, slain, losses, ransom))
        elif holder == "player":
            loot = min(realm.gold, values.plunder) * (battle.attacker == "raider")
            realm.gold, host.gold = realm.gold - loot, host.gold + loot
            world.emit(Overrun(*news, slain, land.guards, loot))
        else:
            world.emit(Seized(*news, slain, _bleed(world, land, slain)))
        if battle.falls:
            change_hands(land, battle.attacker)


def come_home(world: World, _command: End) -> None:
    for land in world.index(Map).of("player"):
        world.one(Realm).army += land.guards
        land.guards, land.fresh = 0, False
