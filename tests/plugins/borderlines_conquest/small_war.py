"""Continent 20, on which the worked examples are played.

Greymere (you) - Halmere, Falham - Gorham - Elmton ^ Eldstow - Morfield ~ Dunmark (Ysolde)
"""

from game.testing import start
from plugins.borderlines_conquest.continent.components import Map

CONQUEST = ["borderlines-conquest"]
#: Her lands reach all the way to your border.
HER_ROAD = {name: {"owner": "builder"} for name in ("Morfield", "Eldstow", "Elmton", "Gorham")}
YOURS = {"owner": "player"}


def war(lands=None, her=None, marches=(), others=(), **more):
    scenario = {
        "continent": 20,
        "lands": [{"name": name, **changes} for name, changes in (lands or {}).items()],
        "rivals": [{"plan": "builder", "army": 12, **(her or {})}, *others],
        "marches": [dict(zip(("start", "target", "strength"), m, strict=True)) for m in marches],
    }
    return start("borderlines", mods=CONQUEST, scenario=scenario | more)


def dealt(seed, **options):
    return start("borderlines", seed=seed, mods=CONQUEST, settings=["map=continent"], **options)


def land(match, name):
    return match.world.index(Map).named(name)
