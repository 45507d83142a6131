"""Settling a continent: its terrain, capitals, crown lands and towns. This too must not change."""

import functools
import itertools

from ecs import Stream
from plugins.borderlines_conquest.continent.atlas import Atlas, atlas, touching
from plugins.borderlines_conquest.continent.components import Land, Owner, Site, Terrain
from plugins.borderlines_conquest.continent.values import Defences

_LANDS_FOR_TWO_RIVALS = 20
_LANDS_FOR_FIVE_PRIZES = 26


def deal(number: int, defences: Defences) -> list[Land]:
    chart, dice = atlas(number), Stream(number, "settlers")
    count = len(chart.names)
    lands = [Land(n, "free", terrain) for n, terrain in enumerate(_terrains(chart, dice))]

    rivals: list[Owner] = ["raider", "builder", "besieger"]
    dice.shuffle(rivals)
    owners: list[Owner] = ["player", *rivals[: 1 + (count >= _LANDS_FOR_TWO_RIVALS)]]
    capitals = list(_capitals(chart, len(owners)))
    dice.shuffle(capitals)
    for owner, n in zip(owners, capitals, strict=True):
        lands[n] = Land(n, owner, "plains", "capital")
        for other in chart.borders[n]:  # So that nobody is walled in from the start.
            lands[other].terrain = (
                "forest" if lands[other].terrain == "hills" else lands[other].terrain
            )

    prizes: list[Site] = ["mine", "pasture", "forge", "quarry", "fair"]
    dice.shuffle(prizes)
    towns: list[Site] = ["town"]
    sites = prizes[: len(owners) + 1 + (count >= _LANDS_FOR_FIVE_PRIZES)] + towns * (count // 7)
    for site in sites:
        empty = [land.number for land in lands if land.site is None]
        taken = [land.number for land in lands if land.site]
        lands[max(empty, key=lambda n: _appeal(chart, n, capitals, taken))].site = site

    for land in lands:
        if land.owner == "free":
            remoteness = min(chart.steps[land.number][n] for n in capitals)
            militia = defences.crown_militia if land.crown else defences.town_militia
            land.guards = min(remoteness, 3) + (militia if land.site else 0)
    return lands


def _terrains(chart: Atlas, dice: Stream) -> list[Terrain]:
    """Hills gather at the foot of the range."""
    foothills = {chart.cells.get(cell) for rock in chart.rock for cell in touching(rock)}
    return [
        dice.weighted({"plains": 5, "forest": 4, "hills": 8 if n in foothills else 1})
        for n in range(len(chart.names))
    ]


@functools.lru_cache(maxsize=16)
def _capitals(chart: Atlas, count: int) -> tuple[int, ...]:
    """Far apart, each with room to grow and more than one way out."""
    lands = range(len(chart.names))

    def fairness(seats: tuple[int, ...]) -> int:
        apart = min(chart.steps[one][other] for one, other in itertools.combinations(seats, 2))
        if apart < 3:
            return apart - 100
        shares = [0] * count
        for land in lands:
            steps = [chart.steps[land][seat] for seat in seats]
            shares[steps.index(min(steps))] += steps.count(min(steps)) == 1
        return 3 * min(apart, 5) + min(shares) - max(shares)

    open_lands = [land for land in lands if len(chart.borders[land]) > 1]
    return max(itertools.combinations(open_lands, count), key=fairness)


def _appeal(chart: Atlas, land: int, capitals: list[int], taken: list[int]) -> int:
    """A site stands apart from the others, where two realms will want it."""
    nearest, second = sorted(chart.steps[land][seat] for seat in capitals)[:2]
    return 4 * min(2, *(chart.steps[land][other] for other in taken)) + nearest - second
