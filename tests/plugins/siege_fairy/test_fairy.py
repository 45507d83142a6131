from pathlib import Path

import pytest

import assets
from game.testing import assert_conforms, play, start
from plugins.siege import api
from tests.plugins.siege.positions import FAR_KING, layout_of, siege

FAIRY = ["siege-fairy"]


@pytest.mark.parametrize(("name", "count"), [("Archbishop", 56), ("Chancellor", 56), ("Camel", 8)])
def test_moves_with_nothing_in_the_way(name, count):
    match = siege({(0, 0): name, **FAR_KING}, mods=FAIRY)
    assert len(api.legal_moves(match.world, (0, 0))) == count


def test_a_camel_leaps_three_by_one_and_is_paid_for_an_archbishop():
    match = siege({(0, 0): "Camel", (1, 0): "P", (3, -1): "archbishop", **FAR_KING}, mods=FAIRY)
    play(match, "move 0,0 3,-1")
    assert match.state()["points"] == 7


def test_they_are_in_the_shop_with_limits():
    match = siege({(0, 0): "K"}, mods=FAIRY, points=60)
    play(match, "buy camel 0,1", "buy archbishop 1,1", "buy chancellor 2,2")
    assert match.state()["points"] == 26
    assert "limit is 1" in match.play("buy chancellor 1,0").error
    assert "unknown piece" in siege({(0, 0): "K"}, points=60).play("buy camel 0,1").error


@pytest.mark.parametrize(("kind", "wave"), [("camel", 3), ("archbishop", 6), ("chancellor", 7)])
def test_they_join_the_waves(kind, wave):
    match = siege({(0, 0): "K"}, mods=FAIRY, round=3 * wave - 3)
    play(match, "end", "end")
    assert kind in layout_of(match).values()
    assert kind not in api.wave_mix(match.world, wave - 1)


def test_every_piece_has_its_art():
    world, sprites = start("siege", mods=FAIRY).world, Path(assets.__file__).parent / "sprites"
    assert api.sprite(world, "red", "camel") == "siege-fairy/red-camel"
    for kind in world.values(api.Values).pieces:
        assert all((sprites / f"{api.sprite(world, s, kind)}.png").exists() for s in api.SIDES)


@pytest.mark.full
def test_conformance():
    assert_conforms("siege-fairy")
