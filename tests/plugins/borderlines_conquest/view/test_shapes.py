import math
from collections import defaultdict

import pytest

from plugins.borderlines_conquest.continent.atlas import atlas
from plugins.borderlines_conquest.view.shapes import shapes


@pytest.mark.parametrize("number", [*range(25), 39, 999_999])
def test_two_lands_are_neighbours_exactly_when_they_share_a_drawn_border(number):
    drawn, borders = shapes(number), atlas(number).borders
    lands = range(len(borders))
    sides = defaultdict(set)
    for land in lands:
        for corners in drawn.patches[land]:
            for side in zip(corners, [*corners[1:], corners[0]], strict=True):
                sides[frozenset(side)].add(land)
    shared = defaultdict(float)
    for side, owners in sides.items():
        if len(owners) == 2:
            shared[frozenset(owners)] += math.dist(*side)
    assert set(shared) == {frozenset((land, other)) for land in lands for other in borders[land]}
    assert min(shared.values()) > 0.05, "a border is too short to see"
    assert all(drawn.land_at(drawn.centres[land]) == land for land in lands)
