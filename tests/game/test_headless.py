"""Screens with no display: what frames describe, and what they ask of a front end."""

import subprocess
import sys
from pathlib import Path

import msgspec
import pytest

from ecs import let_bots_play
from game.board.board import Board
from game.board.camera import Camera, Framing
from game.controls.actions import Action
from game.hall.hall import Hall
from game.headless import Headless, NoDisplay
from game.mods.catalog import Catalog
from game.screens.navigator import Navigator
from game.shell.app import App
from game.shell.front_end import Copy, FullScreen, PlaySound
from game.testing import start
from game.ui.geometry import Rect
from game.ui.theme import Theme

GAMES = ["borderlines", "siege", "babel"]


def test_screens_and_the_toolkit_load_no_arcade():
    program = (
        "import sys, game.toolkit, game.headless, game.screens.navigator\n"
        "sys.exit(' '.join({'arcade', 'pyglet'} & set(sys.modules)) or 0)"
    )
    subprocess.run([sys.executable, "-c", program], check=True, cwd=Path(__file__).parents[2])


@pytest.mark.parametrize("game", GAMES)
def test_a_frame_is_plain_data_and_the_same_for_the_same_match(game, home):
    frame, twin = (Headless(start(game)).frame() for _ in range(2))
    assert frame == twin
    assert frame.backdrops[0].shader.startswith("#version")
    assert all(item.picture in frame.gallery for item in pictures(frame.board.things))
    parts = frame.backdrops, frame.board, frame.marks, frame.controls
    # Anything but a file's path that is not plain data fails here.
    assert msgspec.msgpack.encode(parts, enc_hook=Path.as_posix)
    assert not home.exists()


def pictures(drawing):
    return [i for i in drawing.items() if isinstance(i.picture, str) and "/" in i.picture]


def test_a_click_on_a_control_of_the_frame_plays_and_sounds():
    shown = Headless(match := start("borderlines"))
    (button,) = (control for control in shown.frame().controls if control.key == "End turn")
    assert button.kind == "button"
    shown.click(button.visible.centre)
    assert match.log.lines == ["end"]
    sounds = [r.file.name for r in shown.front_end.requests if isinstance(r, PlaySound)]
    assert sounds == ["click.wav", "turn.wav"]


def test_the_clipboard_and_full_screen_are_requests_and_no_setting_is_stored(home):
    shown = Headless(start("borderlines"))
    code = shown.screen.view.copy_code()
    shown.act(Action.FULL_SCREEN)
    assert shown.front_end.requests == [Copy(code), FullScreen(on=True)]
    assert shown.screen.view.clipboard() == code
    assert not home.exists()


def test_a_screen_offers_only_the_exits_that_it_was_given():
    shown = Headless(start("borderlines"))
    shown.act(Action.PAUSE)
    offered = {control.key for control in shown.frame().controls}
    assert "Resume" in offered
    assert offered.isdisjoint({"Rules", "Settings"})


def test_two_screens_watch_one_match_and_share_nothing_else():
    wide = Headless(start("siege"))
    tall = Headless(wide.screen.session, (480, 800))
    before = tall.frame()
    wide.act(Action.ZOOM_IN)
    wide.app.change_settings(colour_blind=True)
    wide.app.toast("Only here")
    wide.settle()
    assert wide.frame().board.camera.zoom != before.board.camera.zoom
    assert tall.frame() == before
    wide.act(Action.END_TURN)
    wide.settle()
    tall.settle()
    assert "Round 2" in wide.text()
    assert "Round 2" in tall.text()


def test_panning_describes_nothing_again():
    shown = Headless(start("babel"))
    shown.settle()
    before = shown.frame()
    shown.screen.dragged((20, 0))
    after = shown.frame()
    assert after.board.camera.x < before.board.camera.x
    assert after.board.things is before.board.things
    assert after.marks is before.marks


def test_the_menus_run_with_no_display():
    app = App(NoDisplay())
    Navigator(app, Hall(Catalog())).main_menu()
    for key in ("Borderlines", "Start", "End turn", "Menu", "Leave", "Main menu"):
        app.lay_out()
        app.router.press(app.surface.spots[key])
    frame = app.frame()
    assert frame.board is None
    assert "Continue" in [control.key for control in frame.controls]


@pytest.mark.parametrize("game", GAMES)
def test_the_game_is_the_same_with_and_without_animation(game):
    bots = start(game).ruleset.table.bots[:1] * len(start(game).setup.seats)
    played = []
    for reduced in (False, True):
        shown = Headless(match := start(game, bots=bots))
        shown.app.change_settings(reduced_motion=reduced)
        while len(match) < 40:
            shown.app.update(0.1)
        played.append(match.log.lines[:40])
    unseen = start(game, bots=bots)
    let_bots_play(unseen, max_rounds=12)
    assert played[0] == played[1] == unseen.log.lines[:40]


def test_bots_take_their_seats_and_hand_the_turn_back():
    match = start("babel", players=3, bots=["human", "architect", "merchant"])
    shown = Headless(match)
    shown.settle()
    while match.state()["round"] < 3:
        assert shown.screen.can_act
        shown.act(Action.HINT)
        shown.settle()
        shown.press("Do it")
        shown.settle()
    assert {outcome.seat for outcome in match.outcomes} == {0, 1, 2}


def bare_board(things=lambda scene: None, centre=(0, 0)):
    camera = Camera((3, 60))
    camera.viewport = Rect(0, 0, 900, 900)
    camera.frame(Framing(centre, 9, 9))
    camera.arrive()
    return Board(camera, Theme, things, lambda scene: None, lambda scene: None)


def test_a_keyed_sprite_is_described_where_it_will_rest_with_a_slide_from_where_it_was():
    places = [(0, 0)]
    board = bare_board(lambda scene: scene.sprite("ui/logo", places[-1], key="piece"))
    board.frame()
    places.append((4, 0))
    board.changed(animate=True)
    board.update(0.1)
    frame = board.frame()
    assert (frame.things.sprites[0][0].x, frame.slides[0].start.x, frame.slid) == (4, 0, 0.5)
    assert [item.x for item in board.items()] == [3.5]
    board.update(0.1)
    assert (board.frame().slides, board.animating) == ((), False)


def test_a_built_in_effect_is_one_clip_that_changes_only_in_time_even_far_away():
    far = 10**18
    board = bare_board(centre=(far, 0))
    board.effects.fly("ui/logo", (far, 0), (far + 2, 0), delay=0.125)
    (waiting,) = board.frame().clips
    assert list(board.items()) == []
    board.update(0.25)
    assert board.frame().clips == (waiting._replace(elapsed=0.125),)
    assert [item.x for item in board.items()] == [1]
    board.update(0.125)
    assert board.frame().clips == ()


def test_dice_settle_on_the_faces_that_were_rolled():
    board = bare_board()
    board.effects.throw_dice(["two", "five"], ["one", "six"], (0, 0), 1)
    assert {item.picture for item in board.items()} <= {"one", "six"}
    board.update(1)
    assert [item.picture for item in board.items()] == ["two", "five"]


def test_a_views_own_effect_is_sampled_into_each_frame():
    board = bare_board()
    board.effects.add(1, lambda scene, fraction: scene.sprite("ui/logo", (fraction, 0)))
    board.update(0.25)
    frame = board.frame()
    assert (frame.clips, [item.x for item in frame.fleeting.items()]) == ((), [0.25])
