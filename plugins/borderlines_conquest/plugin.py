"""Lays Conquest over Borderlines."""

from ecs import Plugin, SetUp, Table, Validate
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
from plugins.borderlines_conquest.marshal import marshal, recruiter, why
from plugins.borderlines_conquest.tutorial import TUTORIAL
from plugins.borderlines_conquest.values import WarValues


def register(plugin: Plugin) -> None:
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

    plugin.system("lay-out-war-map", position.lay_out_map, on=SetUp)
    plugin.system("set-up-war", position.set_up, on=SetUp)
    plugin.system("fallen-at-start", red.fall, on=SetUp)
    plugin.system("validate-war", position.validate, on=Validate)
    plugin.system("take-aim", battles.take_aim, on=api.Select, after="select")
    plugin.system("drop-aim", battles.drop_aim, on=api.Expand, after="expand")
    plugin.system("scatter", red.scatter, on=api.Expand, after="expand")
    plugin.system("storm-citadel", frontier.storm_citadel, on=api.Expand, after="expand")
    plugin.system("count-levy", frontier.count_levy, on=api.Recruit)
    plugin.system("red-march", red.march, on=api.End, before="income")
    plugin.system("hunger", holdings.go_hungry, on=api.End, after="income")
    plugin.system("fall", red.fall, on=api.End, after="hunger")
    plugin.system("spoil-food", frontier.spoil, on=api.End, after="hunger")
    plugin.system("refill-barracks", frontier.refill_barracks, on=api.End, after="next-turn")
    plugin.system("red-muster", red.muster, on=api.End, after="next-turn")

    plugin.scenario(position.WarScenario)
    plugin.state(position.state)
    plugin.text(position.text)
    plugin.bot("marshal", marshal, "Meets the red march first, and grows with what is left.")
    plugin.bot("recruiter", recruiter, "Only builds barracks, recruits and attacks.")
    plugin.guide_search(playout="marshal")
    plugin.why(why)
    plugin.options(guide.MAP_OPTION)
    plugin.suggest(values={"map": "generated"})
    plugin.tutorial(TUTORIAL)
    plugin.rulebook(guide.rulebook)
    plugin.achievements(*guide.ACHIEVEMENTS)
    plugin.layer("layer:WarLayer")
