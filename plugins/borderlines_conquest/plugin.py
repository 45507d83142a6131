"""Lays Conquest over Borderlines."""

from ecs import Plugin, SetUp, Table, Validate
from plugins.borderlines import api
from plugins.borderlines_conquest import battles, guide, holdings, position, red
from plugins.borderlines_conquest.components import War
from plugins.borderlines_conquest.marshal import marshal
from plugins.borderlines_conquest.values import WarValues


def register(plugin: Plugin) -> None:
    plugin.table(Table(bots=("marshal",), max_rounds=100, round_name="turn"))
    plugin.values(WarValues)
    plugin.components(War)

    plugin.wrap(api.income, holdings.with_tax_and_ore)
    plugin.wrap(api.recruits, holdings.with_barracks)
    plugin.wrap(api.expansion_target, battles.aimed_or_weakest)
    plugin.wrap(api.cost, battles.with_losses)
    # The capital's iron and desertion open both dead ends, so only the war ends a campaign.
    plugin.wrap(api.dead_end, lambda _plain, _world: None)
    plugin.guard(api.Build, holdings.too_few_people)
    plugin.guard(api.Reshape, holdings.ground_is_fixed)

    plugin.system("set-up-war", position.set_up, on=SetUp)
    plugin.system("fallen-at-start", red.fall, on=SetUp)
    plugin.system("validate-war", position.validate, on=Validate)
    plugin.system("take-aim", battles.take_aim, on=api.Select, after="select")
    plugin.system("drop-aim", battles.drop_aim, on=api.Expand, after="expand")
    plugin.system("scatter", red.scatter, on=api.Expand, after="expand")
    plugin.system("red-march", red.march, on=api.End, before="income")
    plugin.system("hunger", holdings.go_hungry, on=api.End, after="income")
    plugin.system("fall", red.fall, on=api.End, after="hunger")
    plugin.system("red-muster", red.muster, on=api.End, after="next-turn")

    plugin.scenario(position.WarScenario)
    plugin.state(position.state)
    plugin.text(position.text)
    plugin.bot("marshal", marshal, "Meets the red march first, and grows with what is left.")
    plugin.rulebook(guide.rulebook)
    plugin.achievements(*guide.ACHIEVEMENTS)
    plugin.layer("layer:WarLayer")
