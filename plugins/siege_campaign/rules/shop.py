"""Prices rise with each copy that you own, and Kings are not for sale."""

from collections.abc import Callable

from ecs import Reader, World
from plugins.siege import api as siege
from plugins.siege_campaign.run import Kit
from plugins.siege_campaign.values import Values


def price(plain: Callable[[Reader, str], int | None], world: Reader, kind: str) -> int | None:
    points = plain(world, kind)
    if points is None or kind == siege.KING:
        return None
    surcharge = sum(relic.surcharge for relic in world.index(Kit).held.values())
    return points + rise(world, kind) * siege.count(world, kind) + surcharge


def rise(world: Reader, kind: str) -> int:
    """For a kind that another mod adds, it is the piece's worth."""
    usual = max(1, world.values(siege.Values).pieces[kind].worth)
    return world.values(Values).campaign.rise.get(kind, usual)


def hasten(world: World, bought: siege.Bought) -> None:
    if world.index(Kit).of("haste"):
        world.index(siege.Board).pieces[bought.at].moved = False
