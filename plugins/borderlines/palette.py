"""What the editor offers: a territory's owner, terrain and buildings, and goals."""

from collections.abc import Iterator
from functools import partial

from ecs import Brush, Goal, Reader, Square
from plugins.borderlines.atlas import NAMES, number_at, square_of
from plugins.borderlines.components import Lands, Realm, Route
from plugins.borderlines.rules.economy import income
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


def goals(world: Reader) -> Iterator[Goal]:
    realm = world.one(Realm)
    yield Goal("Win the game", "result == won", "ui/trophy")
    yield Goal("Hold {} gold", f"gold >= {realm.gold + 200}", "borderlines/gold")
    yield Goal("Raise an army of {}", f"army >= {realm.army + 20}", "borderlines/army")
    if not on_the_grid(world):
        return

    def taken(square: Square) -> str:
        name = NAMES[number_at(square)]
        return f"{name} is yours: territories.{name}.owner == player"

    lands = min(len(NAMES), len(world.index(Lands).friendly()) + 3)
    routes, earned = len(world.each(Route)) + 3, income(world).gold + 50
    yield Goal("Take one territory", on_square=taken)
    yield Goal(
        "Hold {} lands", f"Lands: territories[owner=player] >= {lands}", "borderlines/expand"
    )
    yield Goal(
        "Take every red land", "Red lands: territories[owner=enemy] == 0", "borderlines/fort"
    )
    yield Goal("Earn {} gold a turn", f"Gold a turn: income.gold >= {earned}", "borderlines/farm")
    yield Goal("Run {} trade routes", f"routes >= {routes}", "borderlines/route")
