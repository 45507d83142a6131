"""No input costs a turn by accident. Time here is what the presses say it is."""

import random

import pytest

from ecs.matches.seats import Seat
from game.play.chat import name_dialog
from game.shell.router import Router
from game.table.notes import Invitations, Place
from game.table.table import Table
from game.table.talk import Voice
from game.ui.marks import Words
from tests.game.shell.pages import MODES, QUICK, SLOW, TEMPLATES, Page, table_of

RICH_HAND = """
round = 9
step = "action"
first = 0
confusion = "lost-ledgers"
babel = [0, 1]
leaders = [
  { food = 9, wood = 9, brick = 9, metal = 9, army = 3, schemes = ["frenzied-works"] },
  { food = 9, wood = 9, brick = 9, metal = 9, army = 4, schemes = ["frenzied-works"] },
]
"""
TIED_ROUTES = """
round = 40
step = "action"
first = 1
active = 0
confusion = "lost-ledgers"
babel = [0, 1]
leaders = [{ army = 1 }, { army = 1 }]
tiles = [
  { at = [0, 1], terrain = "farmland", river = "ns" },
  { at = [0, -1], terrain = "desert", river = "ns" },
  { at = [0, -2], terrain = "desert", river = "ns" },
  { at = [0, -3], terrain = "desert", river = "ns" },
  { at = [0, -4], terrain = "mountain", river = "n" },
  { at = [1, 0], terrain = "forest" },
  { at = [1, 1], terrain = "hills" },
  { at = [-1, 0], terrain = "forest" },
  { at = [-1, 1], terrain = "hills" },
]
buildings = [
  { at = [1, 0], kind = "tower", owner = 1 },
  { at = [-1, 0], kind = "tower", owner = 1 },
]
hosts = [
  { id = 1, kind = "ophanim", at = [1, 1], bank = "nw" },
  { id = 2, kind = "ophanim", at = [-1, 1], bank = "nw" },
]
"""


@pytest.mark.parametrize("device", ["touch", "mouse", "keyboard", "gamepad"])
@pytest.mark.parametrize("game", ["borderlines", "siege"])
def test_end_turn_twice_ends_one_turn(game, device):
    page = Page(table := table_of(game), device=device)
    end = {"keyboard": "SPACE", "gamepad": "back"}.get(device) or page.at("End turn")
    for after in (SLOW, QUICK, QUICK):
        page.press(end, after)
    page.rest()
    page.press(end, QUICK)  # However much of the host's time has passed.
    page.reload()
    page.press(end, QUICK)
    page.rest()
    assert table.match.world.progress.round == 2
    page.press(end)
    page.rest()
    assert table.match.world.progress.round == 3


def test_without_a_pages_clock_the_apps_own_time_counts():
    page = Page(table_of("borderlines"), device="keyboard")
    page.send("idle")
    for seconds, turns in ((0, 1), (QUICK, 1), (QUICK, 1), (0.4, 2)):
        page.app.update(seconds)
        page.app.router.key_down("SPACE", shift=False, control=False)
        assert page.lines == ["end"] * turns


@pytest.mark.parametrize("device", ["touch", "mouse"])
def test_a_quick_series_that_can_be_undone_is_played(device):
    page = Page(table_of("borderlines", "gold = 500\nfood = 500"), device=device)
    recruit = page.at("Recruit army")
    for after in (SLOW, QUICK, QUICK):
        page.press(recruit, after)
    assert page.lines == ["recruit"] * 3


@pytest.mark.parametrize("key", ["Muster", "Babel"])
def test_a_second_tap_presses_nothing_that_has_just_appeared(key):
    page = Page(table := table_of("babel", RICH_HAND, players=2))
    page.press(point := page.at(key))
    page.app.update(QUICK)
    page.app.lay_out()
    shown = page.app.surface, list(page.lines), set(table.referee.passed)
    page.press(point, QUICK)
    assert len(page.lines) == 1
    assert (page.app.surface, page.lines, table.referee.passed) == shown


def test_a_second_tap_does_not_fall_through_a_dialog_that_the_first_closed():
    page = Page(table_of("siege"))
    page.press(page.at("Menu"))
    page.press(resume := page.at("Resume"))
    page.press(resume, QUICK)
    assert (page.app.dialogs, page.screen.cursor) == ([], None)


def test_a_second_enter_does_not_fall_through_a_field_that_the_first_closed():
    page = Page(table_of("borderlines"), device="keyboard")
    page.app.ask(name_dialog(page.app, Voice(page.table, page.screen.session)))
    page.screen.focus("End turn")
    page.type("Ana\n\n")
    assert (page.table.match.seats[0].name, page.app.dialogs, page.lines) == ("Ana", [], [])


def test_a_key_that_presses_nothing_makes_no_double_tap():
    page = Page(table_of("borderlines"), device="keyboard")
    for key, after in (("SPACE", SLOW), ("D", SLOW), ("SPACE", QUICK)):
        page.press(key, after)
    assert page.lines == ["end", "end"]


def test_a_first_tap_previews_a_card_and_a_second_plays_it():
    page = Page(table_of("cards", bots=["human", "random"]))
    page.rest()
    before, card = len(page.lines), page.screen.view.control_for(page.table.match.legal()[0])
    page.press(point := page.at(card))
    assert (len(page.lines), "Tap it again" in page.text()) == (before, True)
    for _ in range(3):
        page.press(point, QUICK)
        page.rest()
    assert [one.seat for one in page.table.match.outcomes[before:]] == [0, 1]


def test_a_tap_on_a_previewed_cards_tip_presses_nothing_under_it():
    page = Page(table := table_of("babel", RICH_HAND, players=2))
    page.press(page.at("Muster"))
    page.press(scheme := page.at(next(k for k, s in page.app.surface.spots.items() if s.previews)))
    marks = (mark for mark in page.app.marks if isinstance(mark.look, Words))
    tip = next(mark.rect.centre for mark in marks if mark.look.text.startswith("Tap it again"))
    assert page.app.surface.spot_at(*tip).press
    page.press(tip)
    assert (page.lines, table.referee.passed) == (["muster"], set())
    page.press(scheme)
    assert page.lines == ["muster", "play frenzied-works"]


def test_a_square_that_no_tap_previewed_in_this_position_is_previewed_first():
    table = table_of("babel", players=2)
    table.send("continue")
    first = table.match.world.progress.active
    page = Page(table, 1 - first)
    ahead = table.match.fork()
    ahead.play(place := next(c for c in ahead.legal() if c.keyword() == "place"))
    ahead.play("pass")
    square = next(c.at for c in ahead.legal() if c.keyword() == "place")
    page.press(page.at(square))
    for command in (place, "pass"):
        assert table.send(command).ok
    played = len(page.lines)
    page.press(page.at(square))
    assert (len(page.lines), page.screen.cursor) == (played, square)
    page.press(page.at(square))
    assert len(page.lines) == played + 1


def test_a_square_that_a_button_pointed_at_is_previewed_first():
    page = Page(table := table_of("babel", RICH_HAND, players=2))
    square = next(c.at for c in table.match.legal() if "farmstead" in str(c))
    page.press(page.at(square))
    page.press(page.at("Farmstead"))
    for played in (0, 1):
        page.press(page.at(square))
        assert len(page.lines) == played


def test_letting_heaven_move_only_passes_while_another_may_steer():
    table = table_of("babel", TIED_ROUTES, players=2)
    ana, ben = Page(table, 0, "keyboard"), Page(table, 1, "keyboard")
    ana.press("SPACE")
    ties = dict(ben.screen.view.now.ties)
    ben.press("SPACE")
    assert (ana.lines, table.referee.passed, len(ties)) == (["pass"], {1}, 2)
    assert ben.screen.view.doing == "Waiting for Nimrod."
    ana.press("SPACE")
    assert [line.split()[0] for line in ana.lines[:3]] == ["pass", "steer", "steer"]


def test_undo_says_that_an_ally_has_played_since():
    table = table_of("siege", players=2)
    ana, ben = Page(table, 0), Page(table, 1)
    assert ana.screen.undo_refusal == "There is nothing to undo in this turn."
    for page in (ana, ben):
        legal = page.screen.session.view.legal()
        assert page.screen.play(next(c for c in legal if c.keyword() == "move"))
    assert ana.screen.undo_refusal.startswith("Somebody else has played since your last move")
    assert ana.screen.session.undo().error == ana.screen.undo_refusal
    assert ben.screen.undo_refusal is None


def _some_press(page, dice):
    """Mostly what leads somewhere: a live control of the game's, or a useful square."""
    if page.device == "keyboard":
        return dice.choice(["ENTER"] * 4 + ["SPACE", "SPACE", "TAB", "TAB", "E"])
    if page.device == "gamepad":
        return dice.choice(["a"] * 4 + ["back", "back", "rightshoulder", "rightshoulder", "y"])
    spots = page.app.surface.spots.values()
    skipped = "Menu", "Hint", "Take back", "Chat", "Zoom", "log line"
    keys = [s.key for s in spots if s.press and not s.reason and not s.key.startswith(skipped)]
    squares = [] if page.app.dialogs else page.screen.view.targets()
    return page.at(dice.choice(squares if squares and dice.random() < 0.5 else keys or ["Menu"]))


@pytest.mark.parametrize("game", ["borderlines", "siege", "babel", *TEMPLATES, *MODES])
def test_no_doubled_press_plays_a_second_command_for_good(soak, monkeypatch, game):
    pressed, press = [], Router.press
    monkeypatch.setattr(Router, "press", lambda *a: (pressed.append(a[1].key), press(*a)))
    checked, fresh = 0, table_of(game).match
    for seed, device in enumerate(["touch", "mouse", "keyboard", "gamepad"] * soak(1, 3)):
        dice, match = random.Random(seed), fresh.fork()
        for seat in range(1, len(match.setup.seats)):
            match.reseat(seat, Seat(match.seats[seat].name, "random"))
        places = [Place(named=True, on_screen=True) for _ in match.setup.seats]
        page = Page(table := Table(match, invitations=Invitations(places=places)), 0, device)
        for _ in range(soak(6, 20)):
            page.rest()
            if match.world.progress.over:
                break
            what, played = _some_press(page, dice), False
            spot = None if isinstance(what, str) else page.app.surface.spot_at(*what)
            # A card's first tap only previews it, and so presses nothing.
            first = [spot.key] if spot and spot.previews else None
            for after in (SLOW, *(dice.uniform(0.03, 0.3) for _ in range(dice.randint(1, 2)))):
                length, undoable, passed = len(match), match.undoable, set(table.referee.passed)
                turn = match.world.progress.active, match.world.progress.round
                pressed.clear()
                page.press(what, after)
                first = list(pressed) if first is None else first
                assert pressed in ([], first), (seed, first, pressed)
                if played:
                    assert (match.world.progress.active, match.world.progress.round) == turn
                    checked += 1
                    assert match.undoable - undoable == len(match) - length, (seed, page.lines)
                    assert table.referee.passed <= passed, (seed, page.lines)
                played |= len(match) > length or table.referee.passed != passed
                if dice.random() < 0.6:
                    page.rest()  # The host's time is not the page's.
                if dice.random() < 0.15:
                    page.reload()
    assert checked
