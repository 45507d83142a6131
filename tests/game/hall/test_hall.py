"""What a match keeps, and where, through the menus and with no display."""

import pytest

from game.challenges.daily import today
from game.challenges.proofs import proven_match
from game.controls.actions import Action
from game.mods.catalog import Catalog
from game.storage.dailies import DAILIES
from game.storage.records import load_records
from game.testing import start
from tests.game.screens.test_modes_and_endings import Menus


@pytest.fixture
def menus():
    menus = Menus()
    yield menus
    menus.app.quit()


def restarted(menus):
    menus.app.quit()
    return Menus()


def pause(menus, *keys):
    menus.app.router.act(Action.PAUSE)
    menus.press(*keys)


def log(menus):
    return [line.text for line in menus.app.screen.session.log]


def test_a_loaded_game_has_the_log_that_it_had(menus):
    menus.go.play(start("borderlines")).play("build farm")
    menus.app.screen.undo()
    before = log(menus)
    assert before[-1].startswith("Took back")
    pause(menus, "Saves and replay", "Save", "Save")
    for way in (["Continue"], ["Load", "Load"]):
        menus = restarted(menus)
        menus.press(*way)
        assert log(menus) == before


def test_a_tutorial_goes_on_from_its_lesson_after_a_restart(menus):
    menus.go.tutorial("siege")
    menus.press("Next lesson", "Hint", "Do it")
    menus = restarted(menus)
    assert "Endless Siege: Tutorial, round" in menus.text()
    menus.press("Continue")
    assert "TUTORIAL 3 OF" in menus.text().upper()


def test_each_save_names_its_mode_and_its_players(menus):
    menus.go.play(start("siege", mods=["siege-campaign"]))
    menus.go.play(start("babel", bots=["human", "architect"], players=2))
    names = [seat.name for seat in menus.match.seats]
    menus.go.main_menu()
    menus.press("Endless Siege", "Challenges", "Start")
    menus.go.main_menu()
    menus.press("Daily game", "Play siege")
    menus.go.main_menu()
    menus.press("Load")
    for words in ("Siege: The Campaign", "Siege: Challenge, Every", f"Daily game of {today()}"):
        assert words in menus.text()
    assert f"{names[0]}, {names[1]} (bot)" in menus.text()
    menus.press("Delete")
    assert "your one attempt" in menus.text()


@pytest.mark.parametrize("game", ["borderlines", "siege", "babel"])
def test_a_daily_game_that_is_given_up_counts_as_a_loss_with_a_proof(menus, game):
    menus.press("Daily game", f"Play {game}")
    menus.app.settle()
    pause(menus, "Leave", "Give up", "Give up")
    first = DAILIES.load()[0].attempt(game, today())
    assert "| lost in" in first.line and first.line in menus.text()
    assert proven_match(Catalog(), f"{first.line} {first.code}").world.progress.over
    assert [record.result for record in load_records()[0].games] == ["lost"]


def test_one_of_two_at_a_screen_gives_up_and_a_retry_seats_both_again(menus):
    menus.go.play(start("babel", players=2))
    first, second = (seat.name for seat in menus.match.seats)
    pause(menus, "Leave", "Give up", f"{second} gives up")
    assert (menus.match.people(), log(menus)[-1]) == ([0], f"{second} gives up.")
    pause(menus, "Leave", "Give up", "Give up")
    assert f"{first} gives up." in log(menus)
    menus.press("Retry this seed")
    assert menus.match.people() == [0, 1]


def test_a_result_waits_for_a_records_file_to_be_mended(menus, home):
    home.mkdir(exist_ok=True)
    (home / "records.json").write_text('{"games": [],}')
    menus.go.play(start("borderlines"), plain=True).give_up([0])
    assert "not up to date" in " ".join(toast.text for toast in menus.app.toasts)
    menus.press("Main menu")
    assert "records.json" in menus.text()
    (home / "records.json").write_text('{"games": []}')
    menus.press("Try again")
    assert len(load_records()[0].games) == len(menus.app.screens) == 1


def test_a_game_that_is_saved_but_not_recorded_says_so_and_counts_once_loaded(menus, home):
    home.mkdir(exist_ok=True)
    (home / "records.json").write_text('{"games": [],}')
    menus.go.play(start("borderlines"), plain=True).give_up([0])
    menus.press("Main menu")
    assert "The game itself is saved" in menus.text() and "not saved" not in menus.text()
    menus.press("Leave anyway")
    (home / "records.json").write_text('{"games": []}')
    menus.press("Load", "Load", "Main menu")
    assert len(load_records()[0].games) == 1


def test_continue_opens_a_table_that_was_hosted_before_its_first_autosave(menus):
    menus.go.play(start("borderlines"))
    table = menus.go.play(start("siege", players=2)).table
    menus.go.hall.give_own_file(table)
    menus.go.main_menu()
    menus.press("Continue")
    assert menus.app.screen.table.id == table.id


def test_deleting_the_game_in_play_leaves_it(menus):
    menus.go.play(start("siege"))
    pause(menus, "Saves and replay", "Load", "Delete", "Delete", "Back")
    assert len(menus.app.screens) == 1 and "Continue" not in menus.spots()


def test_a_challenges_replay_cannot_restart_the_game_in_play(menus):
    menus.press("Borderlines", "Challenges", "Challenge 1", "End turn")
    pause(menus, "Saves and replay", "Replay")
    assert "Retry" not in menus.spots()
    menus.app.router.act(Action.RETRY)
    menus.press("Close the replay")
    assert len(menus.match) == 1


def test_a_replays_log_has_each_line_once_after_a_seek(menus):
    screen = menus.go.play(start("borderlines"))
    for _ in range(4):
        screen.play("end")
    played = log(menus)
    pause(menus, "Saves and replay", "Replay")
    menus.app.screen.show_command(4)
    assert log(menus)[-4:] == played[-4:] and len(log(menus)) <= len(played)
