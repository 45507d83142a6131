"""No command is lost, and a game that cannot be saved says so."""

import shutil

import pytest

from game.controls.actions import Action
from game.storage.library import list_saves, read_save


def saved_log():
    return read_save(list_saves()[0])[0].log


@pytest.fixture
def blocked(ui, home):
    """A game in play, and the file that is where its saves should go."""
    ui.go.main_menu()
    shutil.rmtree(home / "saves", ignore_errors=True)
    home.mkdir(exist_ok=True)
    (home / "saves").touch()
    ui.play("borderlines")
    ui.screen.play("end")
    return home / "saves"


def test_a_command_in_mid_turn_is_saved_within_a_second_and_so_is_its_undo(ui):
    match = ui.play("siege")
    ui.screen.play(command := next(c for c in match.legal() if c.form.startswith("move")))
    ui.wait(0.6)
    assert saved_log() == [str(command)]
    ui.screen.undo()
    ui.go.settings()  # The match's screen now gets no frames.
    assert saved_log() == []


def test_the_pause_menu_says_unsaved_until_the_game_is_saved(ui, blocked):
    for _ in range(2):
        ui.keyboard.act(Action.PAUSE)
        assert "This game is not saved" in ui.text()
        ui.assert_tidy()
        ui.mouse.press("Resume")
    blocked.unlink()
    ui.keyboard.act(Action.PAUSE)
    assert ("This game is not saved" in ui.text(), saved_log()) == (False, ["end"])


@pytest.mark.parametrize("way_out", ["Quit", "Main menu", "New game"])
def test_leaving_an_unsaved_game_asks_first(ui, blocked, way_out):
    screen = ui.screen
    ui.keyboard.act(Action.PAUSE)
    ui.mouse.press("Leave")
    ui.mouse.press(way_out)
    ui.mouse.press("Try again")
    assert (ui.dialog, ui.screen, ui.app.quitting) == ("This game is not saved", screen, False)
    blocked.unlink()
    ui.mouse.press("Try again")
    assert (ui.screen is screen, ui.app.quitting) == (False, way_out == "Quit")
    assert saved_log() == ["end"]


def test_closing_the_window_asks_once_and_the_game_can_be_taken_away_as_a_code(ui, blocked):
    for _ in range(2):
        ui.window.dispatch_event("on_close")
    ui.gamepad.press("Copy code")
    assert (ui.app.paste().startswith("TW1.borderlines."), ui.app.quitting) == (True, False)
    assert ui.dialog is None
    ui.window.dispatch_event("on_close")
    ui.keyboard.press("Quit anyway")
    assert ui.app.quitting
