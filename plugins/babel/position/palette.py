"""What the editor paints: tiles and their rivers, and all that stands on them."""

from collections.abc import Iterator
from typing import get_args

from ecs import Brush, Reader
from plugins.babel.grid import ROTATIONS, SIDE_NAMES
from plugins.babel.terms import BUILDINGS, Terrain, title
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
