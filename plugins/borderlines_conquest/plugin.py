"""Lays Conquest over Borderlines."""

from functools import partial

from ecs import Option, Plugin, Table
from plugins.borderlines_conquest.continent import bots, words
from plugins.borderlines_conquest.continent import plugin as continent
from plugins.borderlines_conquest.grid import marshal, position
from plugins.borderlines_conquest.grid import plugin as grid
from plugins.borderlines_conquest.maps import either

_MAP = Option(
    "map",
    "Map",
    choices=("continent", "generated", "classic"),
    notes=(
        "A new continent each game, with rivals to fight or pay off.",
        "Twelve lands dealt anew, with supply lines and a red citadel.",
        "The twelve lands of Borderlines. Take them all.",
    ),
)
_BOTS = {
    "marshal": "Meets each march first, and grows with what is left.",
    "warden": "On a continent, advances behind forts.",
    "merchant": "On a continent, grows rich by caravans and truces.",
    "warlord": "On a continent, makes early for a rival's capital.",
    "recruiter": "Only raises soldiers and attacks.",
}


def register(plugin: Plugin) -> None:
    plugin.table(Table(bots=("marshal",), max_rounds=100, round_name="turn"))
    grid.register(plugin)
    continent.register(plugin)  # Last, so that its rules wrap the grid's.
    plugin.options(_MAP)
    plugin.suggest(values={"map": "continent"}, harder="preset")

    plugin.text(either(position.text, words.text))
    for name, about in _BOTS.items():
        on_the_grid = marshal.recruiter if name == "recruiter" else marshal.marshal
        plugin.bot(name, either(on_the_grid, partial(bots.take_turn, bots.TEMPERS[name])), about)
    plugin.guide_search(playout="marshal")
    plugin.why(either(marshal.why, bots.why))
