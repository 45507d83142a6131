"""Dragging, tooltips, the log's words and the reasons for hints."""

import re

import pytest

from ecs import let_bots_play
from game.headless import Headless
from game.testing import start
from game.ui.geometry import Rect
from game.ui.marks import Words
from tests.plugins.siege.positions import siege

SKIRMISH = {(0, 0): "K", (1, 0): "R", (5, 0): "n", (1, 4): "p"}


def drag(screen, begin, end):
    router = screen.app.router
    router.mouse_down(screen.pixel_of(begin), primary=True)
    pixel = screen.pixel_of(end)
    router.mouse_moved(pixel)
    screen.frame()
    router.mouse_up(pixel)


@pytest.mark.parametrize(
    ("end", "played"),
    [((5, 0), ["move 1,0 5,0"]), ((1, -3), ["move 1,0 1,-3"]), ((3, 3), []), ((0, 0), [])],
)
def test_a_dragged_piece_moves_or_goes_back_and_the_board_stays_still(end, played):
    match = siege(SKIRMISH)
    screen = Headless(match)
    before = screen.pixel_of((0, 0))
    drag(screen, (1, 0), end)
    assert match.log.lines == played
    assert screen.screen.view.selected is None
    assert screen.pixel_of((0, 0)) == before


def test_a_drag_from_anywhere_else_pans():
    screen = Headless(siege(SKIRMISH))
    before = screen.pixel_of((0, 0))
    drag(screen, (5, 0), (3, 2))
    assert screen.pixel_of((0, 0)) != before


@pytest.mark.parametrize("enemies", [[(1, 1)], [(-1, -1)], [(1, 1), (-1, -1), (-1, 1), (1, -1)]])
def test_a_tooltip_covers_none_of_the_attackers_that_it_names(enemies):
    screen = Headless(siege({(0, 0): "R", (4, 4): "K"} | dict.fromkeys(enemies, "p")))
    screen.settle()
    screen.hover((0, 0))
    marks = [mark for mark in screen.frame().marks if isinstance(mark.look, Words)]
    tip = [mark.rect for mark in marks if mark.look.text in ("Your rook", "Attacked by: pawn")]
    assert len(tip) == 2
    side = round(screen.screen.camera.zoom)
    for at in ((0, 0), *enemies):
        square = Rect(*map(round, screen.pixel_of(at)), 0, 0).centred(side, side)
        assert not any(square.touches(rect) for rect in tip)


def test_no_line_of_the_windows_log_has_coordinates():
    match = start("siege", mods=["siege-hazards"], bots=["tactician"])
    events = [event for outcome in let_bots_play(match, 12) for event in outcome.events]
    placed = [event for event in events if re.search(r"\d,-?\d", event.describe(match.world))]
    assert len({type(event) for event in placed}) >= 4
    for event in placed:
        assert not re.search(r"\d,-?\d", event.describe_on_board(match.world))
        assert event.marked_squares()


@pytest.mark.parametrize(
    ("layout", "line", "reason"),
    [
        (SKIRMISH, "move 1,0 5,0", "Nothing in sight can take back."),
        ({(0, 0): "K", (3, 3): "R", (0, 3): "r"}, "move 3,3 0,3", "It is attacking your King."),
        (
            {(0, 0): "K", (3, 2): "R", (0, 5): "r"},
            "move 3,2 0,2",
            "It blocks an attack on your King.",
        ),
        ({(0, 0): "K", (0, 5): "r"}, "move 0,0 1,0", "The enemy rook attacks it where it stands."),
        (SKIRMISH, "move 1,0 1,2", "From there it attacks the enemy pawn."),
    ],
)
def test_a_hint_says_why(layout, line, reason):
    match = siege(layout)
    assert match.ruleset.why(match.view(0), match.parse(line)) == reason
