"""Lays Conquest over Borderlines."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from ecs import Plugin, SetUp, Table, Validate, World
from plugins.borderlines import api
from plugins.borderlines_conquest import (
    battles,
    frontier,
    guide,
    holdings,
    offers,
    position,
    red,
    supply,
)
from plugins.borderlines_conquest.components import Frontier, War, with_citadel
from plugins.borderlines_conquest.continent import bots, words
from plugins.borderlines_conquest.continent import guide as continent_guide
from plugins.borderlines_conquest.continent import plugin as continent
from plugins.borderlines_conquest.continent import position as continent_position
from plugins.borderlines_conquest.maps import either
from plugins.borderlines_conquest.marshal import marshal, recruiter, why
from plugins.borderlines_conquest.values import WarValues

M = TypeVar("M")

_BOTS = {
    "marshal": "Meets each march first, and grows with what is left.",
    "warden": "On a continent, advances behind forts.",
    "merchant": "On a continent, grows rich by caravans and truces.",
    "warlord": "On a continent, makes early for a rival's capital.",
    "recruiter": "Only raises soldiers and attacks.",
}


def register(plugin: Plugin) -> None:
    def system(name: str, run: Callable[[World, M], None], on: type[M], **place: str) -> None:
        plugin.system(name, either(grid=run), on=on, **place)

    plugin.table(Table(bots=("marshal",), max_rounds=100, round_name="turn"))
    plugin.values(WarValues)
    plugin.components(War, Frontier)

    plugin.wrap(api.income, holdings.with_tax_and_ore)
    plugin.wrap(api.income, frontier.with_harvest_and_rations)
    plugin.wrap(api.recruits, holdings.with_barracks)
    plugin.wrap(api.expansion_target, battles.aimed_or_weakest)
    plugin.wrap(api.cost, battles.with_losses)
    plugin.wrap(api.capitals, with_citadel)
    plugin.wrap(api.route_target, supply.best_neighbour)
    plugin.wrap(api.gives, offers.in_war)
    plugin.wrap(api.warning, offers.of_hunger)
    # The capital's iron and desertion open both dead ends, so only the war ends a campaign.
    plugin.wrap(api.dead_end, lambda _plain, _world: None)
    plugin.guard(api.Build, holdings.too_few_people)
    plugin.guard(api.Reshape, holdings.ground_is_fixed)
    plugin.guard(api.Link, supply.only_neighbours)
    plugin.guard(api.Recruit, frontier.barracks_are_empty)

    system("lay-out-war-map", position.lay_out_map, on=SetUp)
    system("set-up-war", position.set_up, on=SetUp)
    system("fallen-at-start", red.fall, on=SetUp)
    system("validate-war", position.validate, on=Validate)
    system("take-aim", battles.take_aim, on=api.Select, after="select")
    system("drop-aim", battles.drop_aim, on=api.Expand, after="expand")
    system("scatter", red.scatter, on=api.Expand, after="expand")
    system("storm-citadel", frontier.storm_citadel, on=api.Expand, after="expand")
    system("count-levy", frontier.count_levy, on=api.Recruit)
    system("red-march", red.march, on=api.End, before="income")
    system("hunger", holdings.go_hungry, on=api.End, after="income")
    system("fall", red.fall, on=api.End, after="hunger")
    system("spoil-food", frontier.spoil, on=api.End, after="hunger")
    system("refill-barracks", frontier.refill_barracks, on=api.End, after="next-turn")
    system("red-muster", red.muster, on=api.End, after="next-turn")

    plugin.scenario(position.WarScenario)
    continent.register(plugin)

    plugin.state(either(position.state, continent_position.state))
    plugin.text(either(position.text, words.text))
    for name, about in _BOTS.items():
        on_the_grid = recruiter if name == "recruiter" else marshal
        plugin.bot(name, either(on_the_grid, partial(bots.take_turn, bots.TEMPERS[name])), about)
    plugin.guide_search(playout="marshal")
    plugin.why(either(why, bots.why))
    plugin.options(guide.MAP_OPTION)
    plugin.suggest(values={"map": "continent"})
    plugin.tutorial(continent_guide.TUTORIAL)
    plugin.rulebook(either(guide.rulebook, continent_guide.rulebook))
    plugin.achievements(*guide.ACHIEVEMENTS)
    plugin.layer("layer:WarLayer")
