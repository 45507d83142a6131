"""Making, saving, sharing and winning a challenge in the real window, with one device alone."""

import pytest

from game.controls.actions import Action
from game.editor.sharing import shared_folder
from game.mods.scaffold import new_mod
from game.storage.medals import MEDALS

full = pytest.mark.full


def leap(ui, hands):
    hands.choose((0, 1))
    hands.choose((1, 3))


def place_a_tile(ui, hands):
    hands.choose(ui.screen.view.targets()[0])


#: A brush and its square, a control among the details, what the goal counts, and how to win.
GAMES = {
    "Endless Siege": ("Red: Pawn", (1, 3), "Points more", "Defeated", leap),
    "Borderlines": ("Owner: Player", (2, 0), "Iron more", "Gold", lambda _, h: h.press("End turn")),
    "BABEL": ("Tiles: Forest", (1, 0), "Round more", "Tiles", place_a_tile),
    "Robots": (None, None, "Rules jumps more", "Round", lambda _, h: h.choose((6, 6))),
}


@pytest.fixture
def launch(ui, home, monkeypatch):
    """Start the application for someone who has the template game and nothing else."""

    def launch(person):
        monkeypatch.setenv("TILEWRIGHT_HOME", str(home / person))
        ui.restart()
        ui.catalog.set_enabled(new_mod(ui.catalog, "robots", "ruleset").id, True)
        ui.restart()

    return launch


def make(ui, hands, game):
    brush, square, detail, measure, _ = GAMES[game]
    hands.press("Editor")
    hands.press(game)
    opening = ui.screen.draft.start().state()
    if brush:
        hands.press(brush)
        hands.choose(square)
        assert ui.screen.draft.start().state() != opening
    hands.press("Details")
    if not brush:
        hands.press("Rule values")
    hands.press(detail)
    for key in ("Goal", "Add a condition", "Advanced", measure, "Time limit"):
        hands.press(key)
    ui.assert_tidy()


def win(ui, hands, game):
    GAMES[game][-1](ui, hands)
    assert ui.dialog == "Gold medal"


def test_a_challenge_is_painted_and_won(ui):
    make(ui, ui.mouse, "Endless Siege")
    ui.mouse.press("Test play")
    win(ui, ui.mouse, "Endless Siege")
    assert ui.picture().getbbox()


@full
@pytest.mark.parametrize("device", ["mouse", "gamepad"])
@pytest.mark.parametrize("game", GAMES)
def test_a_challenge_is_made_saved_shared_and_won(ui, launch, game, device):
    hands = getattr(ui, device)
    launch("author")
    make(ui, hands, game)
    hands.fill("Title", "Go")
    hands.press("Test play")
    win(ui, hands, game)
    for key in (
        "Keep as the solution",
        "Save",
        "Share",
        "Copy a code",
        "Share",
        "Make a mod",
        "OK",
    ):
        hands.press(key)
    made = ui.screen.draft.start().state()
    assert ui.screen.draft.terms.commands
    (mod,) = shared_folder().iterdir()

    for key in ("Close the editor", "Back", game, "Challenges"):
        hands.press(key)
    hands.press([key for key in ui.app.surface.spots if key.startswith("Challenge ")][-1])
    assert ui.match.state() == made
    win(ui, hands, game)
    assert list(MEDALS.load()[0].medals.values()) == ["gold"]

    launch("friend")
    hands.press("Paste code")
    hands.press("Keep and play")
    assert ui.match.state() == made
    win(ui, hands, game)

    launch("another friend")
    ui.window.dispatch_event("on_file_drop", 100, 100, [str(mod)])
    hands.press("Install")
    hands.press("Play it now")
    assert ui.match.state() == made
    win(ui, hands, game)
    assert list(MEDALS.load()[0].medals.values()) == ["gold"]


@full
def test_bumpers_step_through_the_palette_and_x_erases(ui):
    pad = ui.gamepad
    pad.press("Editor")
    pad.press("Endless Siege")
    for _ in range(2):
        pad.act(Action.NEXT)
    pad.choose((3, 3))
    assert ui.screen.draft.written["pieces"][-1] == {"side": "white", "kind": "pawn", "at": [3, 3]}
    pad.act(Action.SPECIAL)
    assert [3, 3] not in [piece["at"] for piece in ui.screen.draft.written["pieces"]]


@full
@pytest.mark.parametrize("size", [(480, 800), (1280, 720)])
@pytest.mark.parametrize("game", ["Endless Siege", "Borderlines", "BABEL"])
def test_every_tab_is_tidy(ui, game, size):
    ui.resize(*size)
    make(ui, ui.mouse, game)
    for key in (
        "Board",
        "Details",
        "Check",
        "Share",
        "Cancel",
        "Close the editor",
        "Finish it later",
    ):
        ui.mouse.press(key)
        ui.assert_tidy()
