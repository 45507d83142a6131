"""Registers the continent. Each part acts only where there is one."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from ecs import Plugin, Reader, SetUp, Validate, World
from plugins.borderlines import api
from plugins.borderlines_conquest.continent import (
    battles,
    crowns,
    diplomacy,
    economy,
    guide,
    position,
    turn,
)
from plugins.borderlines_conquest.continent.components import (
    RULERS,
    Continent,
    Land,
    March,
    Rival,
    on_a_continent,
)
from plugins.borderlines_conquest.continent.values import ContinentValues
from plugins.borderlines_conquest.maps import either, wants_a_continent

M = TypeVar("M")

_VIEW = "plugins.borderlines_conquest.view.continent_view:ContinentView"


def register(plugin: Plugin) -> None:
    def system(name: str, run: Callable[[World, M], None], on: type[M], **place: str) -> None:
        plugin.system(name, either(continent=run), on=on, **place)

    def instead(rule: Callable[..., Any], answer: Callable[..., Any]) -> None:
        plugin.wrap(rule, lambda plain, *asked: either(plain, answer)(*asked))

    plugin.values(ContinentValues)
    plugin.components(Continent, continent_land=Land, continent_rival=Rival, continent_march=March)
    deals = diplomacy.Truce, diplomacy.Tribute
    plugin.commands(battles.Attack, *economy.RAISE.values(), economy.Trade, *deals)

    instead(api.map_view, lambda _world: _VIEW)
    instead(api.income, _income)
    instead(api.cost, lambda world, _action: api.Goods(gold=economy.recruit_price(world)))
    instead(api.recruits, economy.levy)
    instead(api.warning, lambda _world: None)
    instead(api.score, crowns.score)
    instead(api.fortunes, _fortunes)

    plugin.system("discover-continent", _discover, on=SetUp, before="set-up")
    system("set-up-continent", position.set_up, SetUp)
    system("validate-continent", position.validate, Validate)
    system("attack-land", turn.attack, battles.Attack)
    for kind, command in economy.RAISE.items():
        system(f"raise-{kind}", economy.raise_building, command)
    system("send-caravan", economy.trade, economy.Trade)
    system("count-continent-levy", economy.count_levy, api.Recruit)
    for deal in deals:
        system(f"buy-{deal.kind}", diplomacy.strike_deal, deal)
    system("keep-truce", diplomacy.keep_truces, diplomacy.Truce)
    system("continent-dusk", turn.dusk, api.End, before="income")
    system("continent-dawn", turn.dawn, api.End, after="next-turn")

    plugin.scenario(position.ContinentScenario)
    plugin.palette(either(lambda _world: (), position.brushes))
    plugin.state(either(lambda _world: {}, position.state))
    plugin.rulebook(either(lambda _world: (), guide.rulebook))
    plugin.tutorial(guide.TUTORIAL)
    plugin.explain(either(lambda _world: (), guide.in_sight))
    plugin.goals(either(lambda _world: (), guide.goals))
    plugin.achievements(*(replace(feat, possible=on_a_continent) for feat in guide.ACHIEVEMENTS))


def _discover(world: World, signal: SetUp) -> None:
    if wants_a_continent(world, signal):
        position.discover(world, signal)


def _income(world: Reader) -> api.Goods:
    return api.Goods() if world.progress.over else economy.revenue(world, "player")


def _fortunes(world: Reader) -> dict[str, int]:
    owners = [land.owner for land in world.all(Land)]
    return {"Your lands": owners.count("player"), "Rival lands": sum(o in RULERS for o in owners)}
