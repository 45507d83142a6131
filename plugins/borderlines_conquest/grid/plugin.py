"""Registers the war on the twelve lands."""

from dataclasses import replace

from ecs import Plugin, SetUp, Validate
from plugins.borderlines import api
from plugins.borderlines_conquest.grid import (
    battles,
    frontier,
    guide,
    holdings,
    offers,
    position,
    red,
    supply,
)
from plugins.borderlines_conquest.grid.components import Frontier, War, with_citadel
from plugins.borderlines_conquest.grid.values import WarValues
from plugins.borderlines_conquest.maps import either


def register(plugin: Plugin) -> None:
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

    plugin.system("lay-out-war-map", either(grid=position.lay_out_map), on=SetUp)
    plugin.system("set-up-war", either(grid=position.set_up), on=SetUp)
    plugin.system("fallen-at-start", either(grid=red.fall), on=SetUp)
    plugin.system("validate-war", either(grid=position.validate), on=Validate)
    plugin.system("take-aim", either(grid=battles.take_aim), on=api.Select, after="select")
    plugin.system("drop-aim", either(grid=battles.drop_aim), on=api.Expand, after="expand")
    plugin.system("scatter", either(grid=red.scatter), on=api.Expand, after="expand")
    plugin.system(
        "storm-citadel", either(grid=frontier.storm_citadel), on=api.Expand, after="expand"
    )
    plugin.system("count-levy", either(grid=frontier.count_levy), on=api.Recruit)
    plugin.system("red-march", either(grid=red.march), on=api.End, before="income")
    plugin.system("hunger", either(grid=holdings.go_hungry), on=api.End, after="income")
    plugin.system("fall", either(grid=red.fall), on=api.End, after="hunger")
    plugin.system("spoil-food", either(grid=frontier.spoil), on=api.End, after="hunger")
    plugin.system(
        "refill-barracks", either(grid=frontier.refill_barracks), on=api.End, after="next-turn"
    )
    plugin.system("red-muster", either(grid=red.muster), on=api.End, after="next-turn")

    plugin.scenario(position.WarScenario)
    plugin.state(either(position.state, lambda _world: {}))
    plugin.rulebook(either(guide.rulebook, lambda _world: ()))
    here = either(grid=lambda _world: True)
    plugin.achievements(*(replace(feat, possible=here) for feat in guide.ACHIEVEMENTS))
    plugin.layer("layer:WarLayer")
