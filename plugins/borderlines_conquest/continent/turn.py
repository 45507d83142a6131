"""The end of a turn, in the order that it happens. Income comes between the two halves."""

from ecs import Reader, World
from plugins.borderlines.api import End
from plugins.borderlines_conquest.continent import battles, crowns, diplomacy, economy, rivals
from plugins.borderlines_conquest.continent.components import Continent, Map, Owner, Rival


def capitals(world: Reader) -> dict[Owner, int]:
    return {land.owner: land.number for land in world.index(Map).lands if land.site == "capital"}


def attack(world: World, command: battles.Attack) -> None:
    seats = capitals(world)
    battles.attack(world, command)
    crowns.topple(world, seats)
    diplomacy.keep_truces(world, command)


def dusk(world: World, command: End) -> None:
    seats, takings = capitals(world), economy.takings(world)
    battles.fight(world, command)
    crowns.topple(world, seats)
    if not world.progress.over:
        crowns.surrender(world, command)
    if not world.progress.over:
        crowns.judge_claim(world, command)
    battles.come_home(world, command)
    economy.tell_of_halts(world, takings)


def dawn(world: World, command: End) -> None:
    if world.progress.over:
        world.progress.round -= 1  # The turn that Borderlines has just begun never comes.
        return
    world.one(Continent).levies = 0
    takings = economy.takings(world)
    diplomacy.run_down_deals(world, command)
    economy.tell_of_halts(world, takings)
    for rival in world.all(Rival):
        rivals.muster(world, rival)
    held_off = [event.at for event in world.events if isinstance(event, battles.Repulsed)]
    rivals.name_marches(world, held_off)
