"""Registers the hazards."""

from ecs import Brush, Chapter, Entry, Plugin, Reader, SetUp, Validate
from plugins.siege.api import End, RoundBegan, obstacles, perils
from plugins.siege_hazards import elements, position
from plugins.siege_hazards.ground import Hazard, Values, with_fires, with_rocks


def register(plugin: Plugin) -> None:
    plugin.values(Values)
    plugin.components(Hazard)
    # Moves, highlights, the shop, the waves and both sides' bots all ask these two rules.
    plugin.wrap(obstacles, with_rocks)
    plugin.wrap(perils, with_fires)

    plugin.system("lay-hazards", position.set_up, on=SetUp, before="first-wave")
    plugin.system("validate-hazards", position.validate, on=Validate)
    plugin.system("burn", elements.burn, on=End, before="pass-turn")
    plugin.system("weather", elements.weather, on=RoundBegan, before="wave")
    plugin.system("spread-fire", elements.spread, on=RoundBegan, before="wave")
    plugin.system("bombard", elements.bombard_with_each_wave, on=RoundBegan, before="wave")

    plugin.scenario(position.Scenario)
    plugin.palette(brushes)
    plugin.state(position.state)
    plugin.rulebook(rulebook)
    plugin.explain(in_sight)


def brushes(_world: Reader) -> list[Brush]:
    kinds = "rock", "fire", "embers"
    return [Brush(k.capitalize(), "hazards", {"kind": k}, f"siege-hazards/{k}") for k in kinds]


def in_sight(world: Reader) -> list[Entry]:
    sprites = {f"siege-hazards/{hazard.kind}" for hazard in world.all(Hazard)}
    return [entry for entry in rulebook(world)[0].entries if entry.sprite in sprites]


def rulebook(world: Reader) -> list[Chapter]:
    values = world.values(Values).hazards
    rocks = (
        f"Up to {values.rocks} fall with each wave, and last {values.rounds.rock} rounds. Nothing "
        "stands on a rock or slides past it, but knights leap over."
    )
    fire = (
        f"Up to {values.fires} break out with each wave. A piece that ends its side's turn in fire "
        f"is lost, and pays nothing. Fire lasts {values.rounds.fire} rounds, and each round has a "
        f"{values.spread:.0%} chance of reaching each square beside it."
    )
    embers = f"Fire leaves them for {values.rounds.embers} rounds. They are safe, and cannot catch."
    entries = (
        Entry("Rocks", rocks, "siege-hazards/rock"),
        Entry("Fire", fire, "siege-hazards/fire"),
        Entry("Embers", embers, "siege-hazards/embers"),
    )
    return [Chapter("Rocks and fire", entries)]
