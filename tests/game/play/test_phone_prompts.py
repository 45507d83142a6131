"""On a phone, whatever the prompt speaks of is in sight."""

import pytest

from game.headless import Headless
from game.testing import start
from plugins.babel.view.land_aims import TileAim
from tests.plugins.babel.positions import RICH, host, position, row
from tests.plugins.siege.positions import siege


@pytest.fixture(params=[(360, 640), (390, 664), (640, 360)], ids=str)
def phone(request):
    def showing(match, **more):
        shown = Headless(match, request.param, **more)
        shown.app.devices.fingers, shown.app.devices.in_use = True, "touch"
        shown.app.refresh()
        shown.settle()
        return shown

    return showing


def hidden(shown, squares):
    shown.settle()
    places = {at: shown.pixel_of(at) for at in squares}
    return [at for at, pixel in places.items() if not shown.screen.camera.clear.holds(*pixel)]


def test_the_whole_of_borderlines_map(phone):
    shown = phone(start("borderlines"))
    camera = shown.screen.camera
    (x, y), width, *_ = shown.screen.view.home()
    left, right = (camera.to_pixel((x + side * width / 2, y))[0] for side in (-1, 1))
    assert camera.clear.x - 1 <= left < right <= camera.clear.right + 1


def test_the_ringed_enemies_of_the_piece_in_hand(phone):
    shown = phone(siege({(0, 0): "K", (1, 1): "R", (1, 7): "n", (8, 1): "n"}))
    shown.app.router.touch.tap(shown.pixel_of((1, 1)))
    assert sorted(shown.screen.view.survey.captures((1, 1))) == [(1, 7), (8, 1)]
    assert hidden(shown, [(1, 1), (1, 7), (8, 1)]) == []


def test_the_last_king_in_danger_and_its_attacker(phone):
    shown = phone(siege({(0, 0): "K", (0, 1): "R", (0, 6): "r"}))
    assert shown.screen.play("move 0,1 1,1")
    assert "last King is in danger" in shown.text()
    assert hidden(shown, [(0, 0), (0, 6)]) == []
    assert hidden(phone(shown.screen.session.match), [(0, 0), (0, 6)]) == []


def test_the_hosts_to_be_hit_and_the_dice(phone):
    far = [host("12,0"), host("0,-4")]
    shown = phone(position("action", *row(12), me=RICH | {"army": 5}, hosts=far, seed=3))
    shown.press("Attack")
    assert hidden(shown, [(12, 0), (0, -4)]) == []
    assert "Accept suggestion" in shown.text()


def test_a_glowing_square_wherever_the_board_was_left(phone):
    match = position("action", leaders=[RICH, RICH])
    shown = phone(match)
    shown.screen.dragged((2000, 0))
    shown.press("Pass")
    shown.settle()
    aim = shown.screen.view.aim
    assert isinstance(aim, TileAim)
    assert len(hidden(shown, aim.options)) < len(aim.options)


def test_the_confusion_and_its_answers(phone):
    held = {"schemes": ["common-tongue"]}
    shown = phone(position("confusion", me=held, confusion="lost-ledgers"), seats=[0])
    shown.screen.view.changed()
    for words in ("Confusion: Lost Ledgers", "Continue", "Play Common Tongue"):
        assert words in shown.text()


def test_the_actions_with_their_names_whole(phone):
    shown = phone(position("action", leaders=[RICH, RICH]))
    assert {"Pass", "Muster", "Farmstead"} <= {*shown.text().split()}
