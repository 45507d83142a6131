"""What the editor offers: tiles and their rivers, all that stands on them, and goals."""

from collections.abc import Iterator
from typing import get_args

from ecs import Brush, Goal, Reader
from plugins.babel.components import Babel, Leader
from plugins.babel.grid import ROTATIONS, SIDE_NAMES
from plugins.babel.terms import BUILDINGS, RESOURCES, Terrain, title
from plugins.babel.values import Values


def brushes(world: Reader) -> Iterator[Brush]:
    for terrain in get_args(Terrain):
        yield Brush(title(terrain), "tiles", {"terrain": terrain}, f"babel/{terrain}-1")
    for shape, rivers in ROTATIONS.items():
        for turns, river in enumerate(rivers):
            label, picture = ("-".join(river.upper()), f"babel/river-{shape}")
            if not river:
                label, picture = "No river", "ui/close"
            yield Brush(label, "tiles", {"river": river}, picture, "Rivers", angle=90 * turns)
    for seat, name in enumerate(world.names):
        for kind in BUILDINGS:
            building, group = {"kind": kind, "owner": seat}, f"{name}'s buildings"
            yield Brush(title(kind), "buildings", building, f"babel/{kind}", group)
    for edge, angle in (("n", 0), ("e", 90)):
        label = title(SIDE_NAMES[edge])
        yield Brush(label, "walls", {"edge": edge}, "ui/minus", angle=angle, how="stack")
    yield Brush("Beacon", "beacons", {}, "babel/beacon", "Heaven")
    for host in world.values(Values).hosts:
        yield Brush(title(host), "hosts", {"kind": host}, f"babel/{host}", "Heaven")


def goals(world: Reader) -> Iterator[Goal]:
    height, leaders = len(world.one(Babel).pieces), world.all(Leader)
    yield Goal("Win the game", "result == won", "ui/trophy")
    yield Goal("Raise Babel to {} pieces", f"Height: babel >= {height + 2}", "babel/babel")
    yield Goal(
        "Have {} pieces standing at the end",
        f"Pieces standing: babel >= {max(2, height)}",
        "babel/wall",
        at_the_end=True,
    )
    yield Goal("Destroy every Host", "Hosts left: hosts == 0", "babel/ophanim")
    yield Goal("Survive", "Babel stands: result != lost", "babel/tower", at_the_end=True)
    yield Goal(
        "Earn {} Prestige", f"Prestige: score >= {world.ruleset.score(world) + 5}", "babel/crown"
    )
    for name in RESOURCES:
        more = sum(one.goods[name] for one in leaders) + 5
        yield Goal(
            f"Gather {{}} {name}", f"{title(name)}: leaders.{name} >= {more}", f"babel/{name}"
        )
