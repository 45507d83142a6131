"""Scenes at big moments, and the end screen that follows the last."""

import pytest

from game.board.cutscene import Cutscene, clips_of
from game.controls.actions import Action
from game.headless import Headless
from game.online.frames import Frames
from game.shell.staging import SKIP
from game.storage.records import load_records
from game.testing import start
from game.ui.theme import Theme
from tests.game.screens.test_modes_and_endings import Menus
from tests.plugins.babel.positions import position


def pictures(screen, seconds=0):
    for _ in range(round(seconds * 10)):
        screen.app.update(0.1)
    return {item.picture for drawing in screen.frame().board.now() for item in drawing.items()}


def controls(screen):
    return [control.key for control in screen.frame().controls]


def finished(game, result, **settings):
    match = start(game)
    match.world.progress.finish(result)
    screen = Headless(match)
    screen.app.change_settings(**settings)
    return screen


def test_an_actors_moves_add_up_and_it_is_drawn_only_between_its_entrance_and_its_exit():
    scene = Cutscene(4)
    star = scene.add("ui/star", (1, 0), 2).enter(1, 0).move(1, 1, (2, 0), pace="even")
    star.move(1.5, 0.5, (0, 3), scale=2).move(3, 0.5, opacity=0)
    clip = clips_of(scene, Theme())[0]

    def at(seconds):
        return [item[1:4] for item in clip._replace(elapsed=clip.elapsed + seconds).now()]

    assert (at(0.9), at(1.5), at(2.5), at(3.6)) == ([], [(2, 0, 2)], [(3, 3, 4)], [])


@pytest.mark.parametrize(
    ("game", "result", "picture"),
    [
        ("borderlines", "won", "borderlines/capital"),
        ("borderlines", "lost", "borderlines/ruin"),
        ("siege", "won", "ui/rays"),
        ("siege", "lost", "ui/range"),
    ],
)
def test_a_game_ends_on_a_scene_of_its_own_which_stays_behind_the_result(game, result, picture):
    screen = finished(game, result)
    assert picture in pictures(screen, 3)
    assert controls(screen) == [SKIP]
    assert picture in pictures(screen, 4)
    assert "Charts" in controls(screen)


def test_a_game_with_no_scene_of_its_own_gets_a_plain_one():
    screen = Headless(start("siege"))
    screen.screen.give_up([0])
    assert "ui/standard" in pictures(screen, 3.5)


@pytest.mark.parametrize("how", ["tap", Action.CONFIRM, Action.CANCEL])
def test_a_scene_is_skipped_by_any_device_and_a_second_press_does_nothing(how):
    screen = finished("siege", "lost")
    pictures(screen, 2.6)
    for _ in range(2):
        screen.app.router.touch.tap((900, 500)) if how == "tap" else screen.act(how)
        pictures(screen, 0.1)
        assert controls(screen) == [SKIP]
    pictures(screen, 0.3)
    assert "Charts" in controls(screen)


def test_with_reduced_motion_nothing_moves_and_the_result_does_not_wait():
    screen = finished("borderlines", "won", reduced_motion=True)
    assert "borderlines/castle" in pictures(screen, 0.5)
    assert ("Charts" in controls(screen), screen.frame().board.clips) == (True, ())
    screen = Headless(position("action", babel=[0] * 2))
    screen.app.change_settings(reduced_motion=True)
    screen.press("Babel")
    assert "babel/god-watching" in pictures(screen, 0.1)
    assert ("Stage II" in screen.text(), screen.frame().board.clips) == (True, ())


def test_a_browser_is_sent_a_scene_once():
    screen, frames = finished("borderlines", "won"), Frames()
    pictures(screen, 0.5)
    assert frames.update(screen.frame())["clips"]
    pictures(screen, 0.5)
    assert frames.update(screen.frame()) == {}


@pytest.fixture
def menus():
    menus = Menus()
    yield menus
    menus.app.quit()


def end(menus, result, *earned):
    table = menus.app.screen.table
    owed = [f"achievement {name}" for name in earned]
    table.notes = table.notes.__class__(plain=True, owed=(*owed, "result"))
    if result == "won":
        menus.match.world.progress.finish(result)
    else:
        menus.app.screen.give_up([0])
    table.flush()


def test_a_win_shows_what_it_opened_and_confirm_starts_the_next_rank(menus):
    menus.press("Endless Siege", "Road: The short run", "Start")
    end(menus, "won", "rank-1")
    assert "Unlocks Rank 2 and The Court" in menus.text()
    menus.app.router.act(Action.CONFIRM)
    terms = menus.match.setup
    assert (terms.preset, terms.values["road"], len(menus.match)) == ("rank-2", "short", 0)
    assert menus.app.screen.table.notes.plain


def test_a_loss_offers_what_it_opened_or_else_the_same_again(menus):
    menus.press("Endless Siege", "Road: The short run", "Start")
    end(menus, "lost", "boss-slayer")
    menus.press("Next: The Riders")
    end(menus, "lost")
    assert "Unlocks" not in menus.text()
    menus.press("Next: a fresh start")
    assert menus.match.setup.values["starting_army"] == "riders"
    assert len(load_records()[0].games) == 2


def test_a_win_at_the_hardest_leads_to_the_challenges(menus):
    menus.press("Endless Siege", "Classic", "Preset: Hard", "Start")
    end(menus, "won")
    assert "Next: the challenge" in menus.text()
