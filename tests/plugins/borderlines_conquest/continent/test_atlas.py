import hashlib

import msgspec
import pytest

from plugins.borderlines_conquest.continent.atlas import atlas
from plugins.borderlines_conquest.continent.deal import deal
from plugins.borderlines_conquest.continent.values import rates
from tests.plugins.borderlines_conquest.small_war import war


@pytest.fixture(scope="module")
def defences():
    return rates(war().world).defence


@pytest.mark.parametrize("number", [*range(25), 39, 999_999])
def test_a_continent_is_whole_and_worth_fighting_over(number, defences):
    chart, lands = atlas(number), deal(number, defences)
    assert 14 <= len(set(chart.names)) == len(lands) <= 30
    assert all(len(steps) == len(lands) for steps in chart.steps)
    for land, borders in enumerate(chart.borders):
        assert chart.cells[chart.hearts[land]] == land
        assert all(chart.borders[other][land] == way for other, way in borders.items())
    assert {way for ways in chart.borders for way in ways.values()} == {"open", "river", "pass"}
    capitals = [land for land in lands if land.site == "capital"]
    assert len(capitals) == len({land.owner for land in capitals}) == (2 if len(lands) < 20 else 3)
    assert all(chart.steps[a.number][b.number] >= 3 for a in capitals for b in capitals if a != b)
    assert sum(land.crown for land in lands) > 2 * len(capitals)


def test_a_number_makes_the_same_continent_for_ever(defences):
    """Saves and codes hold only the number."""
    made = [
        (atlas(n).names, list(atlas(n).cells.items()), atlas(n).borders, deal(n, defences))
        for n in range(8)
    ]
    assert hashlib.sha256(msgspec.json.encode(made)).hexdigest()[:16] == "7e847728780ac89d"
