import pytest

from ecs import Event
from game.controls.actions import Action
from game.headless import Headless
from game.testing import play, start


class Flew(Event, frozen=True):
    start: tuple[int, int]
    to: tuple[int, int]
    dice: tuple[int, int, int]
    name: tuple[str, str]


def test_an_events_place_is_its_square_fields():
    assert Flew((0, 1), (2, 3), (1, 2, 3), ("a", "b")).marked_squares() == [(0, 1), (2, 3)]


@pytest.fixture
def shown():
    match = start("borderlines")
    play(match, "build farm", "terrain Larkspur", "end", "terrain Ironwood")
    shown = Headless(match, (1280, 1000))
    shown.marked = []
    shown.screen.view.mark_cursor = lambda _scene, square: shown.marked.append(square)
    return shown


def marked(shown):
    shown.marked.clear()
    shown.settle()
    shown.frame()
    return set(shown.marked)


def test_pointing_at_a_log_line_marks_its_place(shown):
    shown.app.router.mouse_moved(shown.app.surface.spots["log line 2"].rect.centre)
    assert marked(shown) == {(3, -2)}
    shown.app.router.mouse_moved((5, 5))
    assert marked(shown) == set()


def test_next_stops_once_in_the_log_and_the_arrows_reach_each_line(shown):
    shown.app.router.button("y")
    shown.screen.focus("Recruit army")
    shown.act(Action.NEXT)
    assert marked(shown) == {(0, -2)}
    shown.act(Action.DOWN)
    assert marked(shown) == {(3, -2)}
    shown.act(Action.NEXT)
    assert shown.app.surface.memory.focus == "Save code"


@pytest.mark.parametrize(
    ("mods", "why"),
    [
        ([], "It costs nothing, and brings +12 gold a turn."),
        (["borderlines-conquest"], "best land"),
    ],
)
def test_a_hint_says_why(mods, why):
    shown = Headless(start("borderlines", mods=mods))
    shown.act(Action.HINT)
    shown.settle()
    assert why in shown.text()
