"""The flights are alike under each pymunk that is pinned."""

import math
import random

import pytest

from game.board.physics import knocked, thrown, toppled


@pytest.fixture(autouse=True, params=range(3))
def seeded(request):
    state = random.getstate()
    random.seed(request.param)
    yield
    random.setstate(state)


def test_a_knocked_piece_skids_away_from_the_blow_and_spins():
    end = knocked((1, 0), 1)[-1]
    assert 2 < end.x < 3 and abs(end.angle) > 45


def test_a_toppled_block_lands_on_the_ground_beside_its_pile():
    x, y = toppled((1, 0.5), 2, 3)[-1][:2]
    assert abs(x) > 1 and -2.1 < y < -1.6


def test_dice_stay_in_their_tray_and_stop_apart():
    flights = thrown(3, 2)
    assert all(abs(x) < 3.4 and abs(y) < 1.7 for flight in flights for x, y, *_ in flight)
    assert all(math.dist(flight[-1][:2], flight[-2][:2]) < 0.001 for flight in flights)
    ends = [flight[-1][:2] for flight in flights]
    assert all(math.dist(ends[n - 1], ends[n]) > 0.95 for n in range(3))
