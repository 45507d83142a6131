"""Tutorials hold whatever is pressed, new things are explained once, and practice says so."""

import pytest

from ecs import Lesson, Tutorial
from ecs.opening import new_match
from game.challenges.ladder import ladder
from game.conformance.report import Breach
from game.conformance.tutorials import check_tutorial
from game.headless import Headless
from game.mods.catalog import Catalog
from game.table.lessons import DO_IT_FIRST, NO_UNDO, READ_IT_FIRST
from game.table.notes import Notes
from game.table.session import Session
from game.table.table import Table
from game.testing import start
from game.ui.marks import Words
from plugins.siege import api as siege
from tests.game.online.test_guest import Phone, table_of
from tests.game.screens.test_modes_and_endings import Menus

MODES = "borderlines", "siege", "babel", "siege-campaign", "borderlines-conquest"
ROCK_AND_FIRE = {
    "pieces": [{"side": "white", "kind": "king", "at": (0, 0)}],
    "hazards": [{"kind": "rock", "at": (3, 0)}, {"kind": "fire", "at": (-3, 0)}],
}


def ruleset_of(mode):
    catalog = Catalog()
    game, *mods = (mod.id for mod in catalog.with_needs(mode))
    return catalog.build(game, mods)


@pytest.fixture
def menus():
    menus = Menus()
    yield menus
    menus.app.quit()


def taught(*lessons):
    """Siege's training ground, under other lessons."""
    scenario = ruleset_of("siege").tutorial.scenario
    match = start("siege", scenario=scenario)
    match.ruleset.tutorial = Tutorial(lessons, scenario=scenario)
    return Table(match, notes=Notes(lesson=0))


@pytest.mark.parametrize("mode", MODES)
def test_random_input_never_derails_a_tutorial(mode, soak):
    ruleset = ruleset_of(mode)
    logs = {
        tuple(check_tutorial(ruleset, seed, soak(4, 15)).match.log.lines[:2])
        for seed in range(soak(1, 8))
    }
    assert len(logs) == 1


@pytest.mark.parametrize("mode", MODES)
def test_a_tutorial_starts_in_round_1_and_leads_to_a_game_that_counts(menus, mode):
    menus.go.tutorial(mode)
    assert menus.match.world.progress.round == 1
    assert menus.match.state()["score"] == 0 or "score" not in menus.text().lower().replace(
        "best score", ""
    )
    assert "A tutorial earns no" in menus.text()
    menus.press("Skip tutorial", "Start a real game")
    assert menus.app.screen.table.notes.plain
    assert menus.match.ruleset.mode.id == mode
    assert "earns no" not in menus.text()


def test_a_lesson_holds_back_every_move_but_its_own(menus):
    menus.go.tutorial("siege")
    table = menus.app.screen.table
    assert table.send("move 1,0 5,0").error == READ_IT_FIRST
    menus.press("Next lesson")
    assert "Next lesson" not in menus.spots()
    assert [table.send(line).error for line in ("end", "move 1,0 4,0")] == [DO_IT_FIRST] * 2
    assert table.send("move 1,0 9,9").error not in (None, DO_IT_FIRST)
    menus.press("Hint", "Do it")
    assert (table.match.log.lines, table.notes.lesson) == (["move 1,0 5,0"], 2)
    assert table.undo().error == NO_UNDO


def test_a_lesson_with_no_example_takes_any_of_its_kind_but_none_of_a_bots():
    table = taught(Lesson("End.", siege.End), Lesson("Move.", siege.Move), Lesson("Bye."))
    assert table.send("end").ok
    while table.update(1) is not None:
        pass
    assert (table.match.world.progress.round, table.notes.lesson) == (2, 1)
    assert table.send(table.lessons.moves()[-1]).ok
    assert table.send("end").ok, "nothing is left to hold it back for"


def test_a_lesson_that_cannot_be_done_yet_holds_nothing_back():
    table = taught(Lesson("Earn a knight.", siege.Promote))
    assert table.send("move 1,0 5,0").ok
    assert table.notes.lesson == 0


def test_the_check_finds_a_free_choice_that_spoils_a_later_lesson():
    table = taught(Lesson("Any.", siege.Move), Lesson("Rook.", siege.Move, "move 1,0 5,0"))
    with pytest.raises(Breach) as caught:
        for seed in range(30):
            check_tutorial(table.match.ruleset, seed, 0)
    assert "Lesson 2" in str(caught.value.cause)


def test_a_lessons_card_leaves_a_warning_in_sight(menus):
    pieces = [("white", "king", (0, 0)), ("red", "rook", (0, 4))]
    scenario = {"pieces": [dict(zip(("side", "kind", "at"), one, strict=True)) for one in pieces]}
    menus.go.play(start("siege", scenario=scenario))
    warning = menus.app.screen.view.prompt().items[1].items[0].text
    assert "King" in warning
    menus.app.screen.table.turn_to_lesson(0)
    assert warning in menus.text()
    assert "The white army is yours" in menus.text()


@pytest.mark.parametrize(
    ("options", "plain", "words"),
    [
        ({"scenario": "night-watch"}, False, "earns no achievement or best score"),
        ({"mods": ["siege-fairy"]}, True, "with mods earns no best score"),
        ({"scenario": "01-every-piece-moves"}, False, "goal earns no achievement"),
        ({"scenario": "01-every-piece-moves", "preset": "easy"}, False, "earns no medal"),
    ],
)
def test_a_game_that_does_not_count_says_so(menus, options, plain, words):
    menus.go.play(start("siege", **options), plain=plain)
    assert words in menus.text()


def test_a_tutorial_that_is_given_up_and_retried_has_its_lessons_again(menus):
    menus.go.tutorial("siege")
    menus.press("Next lesson", "Menu", "Leave", "Give up", "Give up", "Retry this seed")
    assert "Tutorial 1 of" in menus.text()


def test_skip_is_never_where_next_was(menus):
    menus.go.tutorial("borderlines")
    was = menus.spots()["Next lesson"].rect
    menus.press("Next lesson")
    assert not menus.spots()["Skip tutorial"].rect.touches(was)


def test_babels_lessons_tell_the_truth():
    table = check_tutorial(ruleset_of("babel"), 0, 0)
    story = [
        event.describe(table.match.world) for one in table.match.outcomes for event in one.events
    ]
    told = iter(story)
    for words in (
        "Nimrod gets 2 wood from a harvester",
        "A Beacon is lit",
        "Ophanim 1 descends",
        "and misses",
        "Kubaba builds a Wall",
        "Kubaba attacks",
        "and hits",
    ):
        assert any(words in line for line in told), words
    assert any("Lost Ledgers" in line for line in story)
    assert table.match.state()["hosts"] == []


def test_a_thing_is_explained_once_and_for_good(menus):
    def arrive(menus):
        menus.go.play(start("siege", mods=["siege-hazards"], scenario=ROCK_AND_FIRE))

    arrive(menus)
    assert "knights leap over" in menus.text()
    assert "break out" not in menus.text()
    menus.press("Got it")
    assert "break out" in menus.text()
    menus.app.screen.play("move 0,0 0,1")
    assert "Got it" not in menus.spots()
    menus.app.quit()
    arrive(again := Menus())
    assert "Got it" not in again.spots()
    again.go.settings()
    again.press("Explain everything again")
    arrive(again)
    assert "knights leap over" in again.text()
    again.app.change_settings(explanations=False)
    again.app.refresh()
    assert "Got it" not in again.spots()
    again.app.quit()


def test_what_a_lesson_named_is_not_explained_again(menus):
    menus.go.play(start("siege"))
    assert "Got it" in menus.spots()
    menus.go.tutorial("siege")
    menus.press("Next lesson", "Skip tutorial", "Start a real game")
    assert "Got it" not in menus.spots()


def test_the_board_grows_back_once_an_explanation_has_gone(menus):
    menus.go.play(start("borderlines", scenario={"army": 99}))
    menus.spots()
    crowded = menus.app.screen.camera.zoom
    menus.press("Got it")
    menus.spots()
    assert menus.app.screen.camera.zoom > crowded


def test_on_a_phone_an_explanation_leaves_the_board_alone():
    phone = Phone(table_of("babel"))
    clear = phone.screen.camera.clear
    phone.app.router.press(phone.app.surface.spots["Got it"])
    phone.app.change_settings(explanations=False)
    phone.look()
    assert "Got it" not in phone.controls()
    assert phone.screen.camera.clear == clear


@pytest.mark.parametrize("game", ["siege", "borderlines", "babel"])
def test_a_puzzle_from_the_ladder_is_played_for_its_medal(menus, game):
    menus.go.challenge(ladder(menus.go.catalog, game)[2])
    assert "earns no achievement" in menus.text()


def test_babel_brings_in_its_actions_one_at_a_time(menus):
    menus.go.tutorial("babel")
    menus.press("Next lesson", "Hint", "Do it")
    assert {"Sawmill", "Tower", "Muster", "Babel"}.intersection(menus.spots()) == {"Sawmill"}


def on_a_phone(mode, lesson=0):
    ruleset = ruleset_of(mode)
    tutorial = ruleset.tutorial
    match = new_match(ruleset, seed=tutorial.seed, scenario=tutorial.scenario, bots=tutorial.bots)
    shown = Headless(Session(table := Table(match, notes=Notes(lesson=lesson))), (360, 640))
    shown.app.devices.fingers = True
    shown.app.change_settings(reduced_motion=True)
    shown.settle()
    return shown, table


def test_not_yet_is_said_on_the_card_and_goes_with_its_lesson():
    shown, _ = on_a_phone("siege-campaign")
    clear = shown.screen.camera.clear
    shown.press("End turn")
    assert READ_IT_FIRST in shown.text()
    assert (shown.app.toasts, shown.screen.camera.clear) == ([], clear)
    shown.press("Next lesson")
    shown.settle()
    assert "Not yet" not in shown.text()


def test_a_dialog_that_covers_a_lesson_repeats_it():
    shown, table = on_a_phone("siege-campaign", lesson=1)
    while not shown.app.dialogs:
        shown.screen.play(table.lessons.moves()[0])
        shown.settle()
    surface = shown.app.surface
    words = " ".join(mark.look.text for mark in surface.marks() if isinstance(mark.look, Words))
    assert table.lessons.current.text in words
    assert surface.memory.pointed_out == "Pick 1"


def test_a_lessons_far_square_is_not_left_at_the_edge():
    shown, _ = on_a_phone("siege", lesson=1)
    camera = shown.screen.camera
    room = camera.clear.inset(round(camera.zoom))
    assert all(room.holds(*shown.pixel_of(square)) for square in ((1, 0), (5, 0)))


@pytest.mark.parametrize("mode", ["babel", "siege"])
def test_on_a_phone_no_card_covers_the_square_that_it_asks_for(mode):
    shown, table = on_a_phone(mode)
    while table.lessons.current:
        shown.settle()
        if not table.lessons.asks_now:
            shown.press("Next lesson")
            continue
        move = table.lessons.moves()[0]
        for square in shown.screen.view.squares_of(move):
            assert shown.screen.camera.clear.holds(*shown.pixel_of(square)), move
        shown.screen.play(move)
