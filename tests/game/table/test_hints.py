"""Hints are counted by the table, and a game of mostly hints earns nothing."""

import pytest

from game.controls.actions import Action
from game.launch import MatchOptions, start_match
from game.storage.records import load_records
from game.table.earning import MOSTLY_HINTS, why_no_record
from game.table.hints import Hints
from game.table.notes import Invitations, Notes
from game.table.session import Session
from game.table.table import Table
from tests.game.screens.test_modes_and_endings import Menus
from tests.robustness.games import CATALOG, GAMES

pytestmark = pytest.mark.skipif("borderlines" not in GAMES, reason="that game is not installed")


def new_game():
    return start_match(CATALOG, MatchOptions("borderlines", seed=1))


def hint(session):
    return next(filter(None, session.hint()))


@pytest.fixture
def menus():
    menus = Menus()
    menus.go.play(new_game(), plain=True)
    yield menus
    menus.app.quit()


def test_an_undo_takes_back_a_move_but_no_hint():
    session = Session(Table(new_game(), notes=Notes(plain=True)))
    table = session.table
    assert hint(session) == hint(session)
    assert session.play(hint(session)).ok and session.undo().ok
    assert table.notes.hints == Hints(given=1, unaided=0, last=0)
    assert why_no_record(table.match, table.notes) == MOSTLY_HINTS
    assert session.play("recruit").ok
    assert session.play("recruit").ok
    assert not session.play("nonsense").ok
    assert why_no_record(table.match, table.notes) is None
    assert session.undo().ok
    assert table.notes.hints.help == "most"


def test_a_guests_hints_cost_the_owner_nothing():
    table = Table(new_game(), invitations=Invitations.to(1, here=[]))
    hint(Session(table, [0]))
    assert table.notes.hints.help == "none"


def test_the_moves_of_a_save_with_no_count_were_unaided():
    (match := new_game()).play("end")
    hint(session := Session(match))
    assert session.table.notes.hints.help == "some"


def test_the_player_is_told_and_the_count_is_saved(menus):
    menus.app.router.act(Action.HINT)
    assert "earns no achievement or best score" in menus.text()
    menus.go.main_menu()
    menus.press("Continue")
    assert menus.app.screen.table.notes.hints.given == 1


@pytest.mark.parametrize("by_hints", [True, False])
def test_a_game_of_hints_earns_nothing_and_the_same_moves_unaided_do(menus, by_hints):
    session = menus.app.screen.session
    while not session.match.world.progress.result:
        assert session.play(hint(session if by_hints else Session(session.match.fork()))).ok
    records = load_records()[0]
    assert [game.result for game in records.games] == ["won"]
    assert bool(records.achievements) == bool(records.best_score("borderlines")) == (not by_hints)
