"""What the editor paints on a territory: its owner, its terrain and its buildings."""

from collections.abc import Iterator
from functools import partial

from ecs import Brush, Reader
from plugins.borderlines.atlas import NAMES, square_of
from plugins.borderlines.rules.land import on_the_grid

_OWNERS = {"player": "#e0a53c", "neutral": "#6f9c90", "enemy": "#d0605a"}
_TERRAINS = {"plains": "wheat", "forest": "tree", "mountain": "peak"}
_BUILDINGS = {"farm": "farms", "mine": "mines", "barracks": "barracks", "fort": "forts"}


def brushes(world: Reader) -> Iterator[Brush]:
    if not on_the_grid(world):
        return
    names = {square_of(number): name for number, name in enumerate(NAMES)}
    brush = partial(Brush, key="territories", names=names)
    for owner, tint in _OWNERS.items():
        yield brush(
            owner.title(), entry={"owner": owner}, sprite="ui/flag", group="Owner", tint=tint
        )
    for terrain, emblem in _TERRAINS.items():
        picture = f"borderlines/{emblem}"
        yield brush(terrain.title(), entry={"terrain": terrain}, sprite=picture, group="Terrain")
    for kind, key in _BUILDINGS.items():
        picture = f"borderlines/{kind}"
        yield brush(kind.title(), entry={key: 1}, sprite=picture, group="Build", how="add")
