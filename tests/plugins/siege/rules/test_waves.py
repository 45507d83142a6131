import statistics

import pytest

from game.testing import play, start
from plugins.siege import api
from tests.plugins.siege.positions import layout_of, melee, siege

ORDER = ["pawn", "knight", "bishop", "rook", "queen"]


def wave(number, layout, seed):
    """The match just as wave `number`, which is after the first, has come."""
    match = siege(layout, round=3 * number - 3, turn="red", seed=seed)
    (event,) = [event for event in play(match, "end") if isinstance(event, api.WaveArrived)]
    return match, event.arrivals


def test_the_first_wave_is_on_the_board_in_a_new_game():
    assert [name for name in layout_of(start("siege")).values() if name.islower()] == ["p"] * 4


def test_waves_come_every_third_round_and_keep_growing():
    match, sizes, countdown = siege({(0, 0): "K"}), {}, []
    for _ in range(15):
        countdown.append(api.rounds_to_next_wave(match.world))
        for event in play(match, "end", "end"):
            if isinstance(event, api.WaveArrived):
                assert event.wave == match.state()["wave"]
                sizes[match.state()["round"]] = len(event.arrivals)
    assert sizes == {4: 5, 7: 7, 10: 9, 13: 12, 16: 15}
    assert countdown == [3, 2, 1] * 5


@pytest.mark.parametrize("number", [2, 3, 4, 5])
def test_each_wave_adds_its_kind(number):
    for seed in range(10):
        kinds = {arrival.kind for arrival in wave(number, {(0, 0): "K"}, seed)[1]}
        assert ORDER[number - 1] in kinds <= set(ORDER[:number])


def test_the_mix_grows_heavier_until_round_thirty():
    world = start("siege").world
    worths = [world.values(api.Values).pieces[kind].worth for kind in ORDER]
    means = [statistics.fmean(worths, api.wave_mix(world, n).values()) for n in range(5, 14)]
    assert means == sorted(means)
    assert len(set(means[:7])) == 7
    assert len(set(means[6:])) == 1


def test_enemies_appear_clear_of_white_and_attack_nothing(soak):
    for seed in range(soak(20, 300)):
        white = {at: name for at, name in melee(seed, 40, 12).items() if name.isupper()}
        match, arrivals = wave(2 + seed % 14, white, seed)
        assert min(api.distance(new.at, at) for new in arrivals for at in white) > 3
        assert api.threats(match.world) == []


def test_enemies_come_from_several_sides_about_eight_squares_off():
    for seed in range(10):
        squares = [arrival.at for arrival in wave(6, {(0, 0): "K"}, seed)[1]]
        assert all(6 <= api.distance(at, (0, 0)) <= 10 for at in squares)
        assert max(api.distance(one, other) for one in squares for other in squares) >= 8


def test_a_wave_in_an_absurd_round_is_large_but_finite():
    assert len(wave(10**8, {(0, 0): "K"}, 1)[1]) == 5000


def test_a_scenario_that_leaves_out_the_pieces_has_those_of_a_new_game():
    late = start("siege", scenario={"round": 13}).state()
    assert (late["wave"], late["pieces"]) == (5, start("siege").state()["pieces"])
