"""Registers Borderlines."""

from ecs import Plugin, SetUp, Table, Validate
from plugins.borderlines import guide, palette, position
from plugins.borderlines.components import Buildings, Realm, Route, Territory
from plugins.borderlines.rules import borders, building, economy, land, outlook, secrecy, trade
from plugins.borderlines.steward import steward, why
from plugins.borderlines.values import Values


def register(plugin: Plugin) -> None:
    plugin.table(Table(bots=("steward",), max_rounds=100, round_name="turn"))
    plugin.values(Values)
    plugin.components(Realm, Territory, Buildings, Route)
    plugin.conceal(Realm, secrecy.realm_as_seen)
    plugin.resample(secrecy.make_up_seed)
    plugin.commands(
        land.Select,
        building.Build,
        borders.Expand,
        borders.Recruit,
        trade.CreateRoute,
        trade.Link,
        land.Reshape,
        economy.End,
    )

    plugin.system("set-up", position.set_up, on=SetUp)
    plugin.system("united-at-start", borders.unite, on=SetUp)
    plugin.system("validate", position.validate, on=Validate)
    plugin.system("select", land.select, on=land.Select)
    plugin.system("reshape", land.reshape, on=land.Reshape)
    plugin.system("build", building.build, on=building.Build)
    plugin.system("expand", borders.expand, on=borders.Expand)
    plugin.system("unite", borders.unite, on=borders.Expand)
    plugin.system("recruit", borders.recruit, on=borders.Recruit)
    plugin.system("create-route", trade.create_route, on=trade.CreateRoute)
    plugin.system("link", trade.link, on=trade.Link)
    plugin.system("income", economy.collect_income, on=economy.End)
    plugin.system("next-turn", economy.next_turn, on=economy.End)
    for kind in (building.Build, borders.Expand, borders.Recruit, economy.End):
        plugin.system(f"advise-after-{kind.keyword()}", outlook.advise, on=kind)

    plugin.scenario(position.Scenario)
    plugin.palette(palette.brushes)
    plugin.goals(palette.goals)
    plugin.state(position.state)
    plugin.text(position.text)
    plugin.score(borders.score)
    plugin.bot("steward", steward, "Keeps the granary full and the border moving.")
    plugin.guide_search(
        playout="steward",
        strengths={"Computer: quick": 8, "Computer: careful": 40, "Computer: deep": 160},
    )
    plugin.why(why)
    plugin.fortunes(borders.fortunes)
    plugin.tutorial(guide.TUTORIAL)
    plugin.explain(guide.in_sight)
    plugin.rulebook(guide.rulebook)
    plugin.achievements(*guide.ACHIEVEMENTS)
    plugin.view("view.game_view:BorderlinesView")
    plugin.layer("view.ending:Ending")
