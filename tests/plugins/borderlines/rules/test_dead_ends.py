import pytest

from game.headless import Headless
from game.testing import play, start

DEAD_END = "can no longer be united"


def shown_on(match, size):
    shown = Headless(match, size)
    shown.app.devices.fingers = size == (360, 640)
    shown.resize(*size)
    return shown


@pytest.mark.parametrize("size", [(360, 640), (1280, 720)])
@pytest.mark.parametrize("challenge", ["03-the-short-road", "05-a-hungry-host"])
def test_no_dead_end_is_told_where_the_goal_is_another(challenge, size):
    match = start("borderlines", scenario=challenge)
    assert DEAD_END not in shown_on(match, size).text()
    assert not any(DEAD_END in event.describe(match.world) for event in play(match, "expand"))


@pytest.mark.parametrize("size", [(360, 640), (1280, 720)])
@pytest.mark.parametrize(
    "goal", [{}, {"challenge": {"goal": "All.", "when": ["territories[owner=player] >= 12"]}}]
)
def test_a_dead_end_takes_away_no_control(goal, size):
    match = start("borderlines", scenario={"iron": 0, **goal})
    shown = shown_on(match, size)
    assert DEAD_END in shown.text()
    shown.press("Build farm")
    shown.press("End turn")
    assert [str(outcome.command) for outcome in match.outcomes] == ["build farm", "end"]
