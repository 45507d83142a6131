"""The executable, played by the X server's own mouse and keyboard."""

import contextlib
import json
import os
import shutil
import subprocess
import time

import pytest
from PIL import ImageGrab

from ecs.formats.saves import read_save_file
from ecs.turns.bots import think
from game.storage.library import list_saves
from game.testing import play, start
from plugins.borderlines.api import NAMES, Select, square_of
from release.proof import is_blank, unpack_export, visit
from tests.display import lacking

pytestmark = pytest.mark.full

BUTTONS = {"end": "End turn", "expand": "Expand border", "recruit": "Recruit army"}
PATIENCE_SECONDS = 60


@pytest.fixture
def screen():
    """A display that the window fills, so that its pixels are the display's."""
    if not shutil.which("xdotool"):
        lacking("xdotool")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        yield f":{int(server.stdout.readline())}"
        server.terminate()


def winning_commands():
    """The steward's game, without the sixty free routes that it would open on the way."""
    match = start("borderlines", settings=["costs.link.gold=100000"])
    while not match.state()["result"]:
        command = next(think(match, match.view(0), "steward"))
        play(match, str(command))
        yield command


def rehearse(ui):
    """Win in this process, at the same size, and yield each pixel that is clicked."""

    def click(point):
        ui.mouse.click(point)
        return point

    for name in ("Borderlines", "Classic", "Start"):
        yield click(ui.spot(name).visible.centre)
    for command in list(winning_commands()):
        if isinstance(command, Select):
            yield click(ui.mouse.pixel_of(square_of(NAMES.index(command.name))))
        else:
            name = BUTTONS.get(str(command), str(command).capitalize())
            yield click(ui.spot(name).visible.centre)
    assert ui.dialog == "Realm united"


def wait_for(condition, what):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)


def xdotool(screen, *words):
    subprocess.run(["xdotool", *words], env=os.environ | {"DISPLAY": screen}, check=True)


@contextlib.contextmanager
def running(game, screen, *arguments):
    command = [game.folder / game.target.window_program, *arguments]
    variables = game.variables() | {"DISPLAY": screen}
    with subprocess.Popen(command, cwd=game.desk, env=variables) as playing:
        try:
            wait_for(lambda: not is_blank(ImageGrab.grab(xdisplay=screen)), "the first frame")
            yield
        finally:
            playing.kill()


def click(screen, point):
    """Click, and wait until the picture has changed and come to rest."""

    def picture():
        return ImageGrab.grab(xdisplay=screen)

    def at_rest():
        earlier = picture()
        time.sleep(0.4)
        return picture() == earlier

    before = picture()
    xdotool(screen, "mousemove", *(str(round(part)) for part in point), "click", "1")
    wait_for(lambda: picture() != before, f"an answer to the click at {point}")
    wait_for(at_rest, "the picture to rest")


def test_from_the_menu_to_twelve_territories(game, ui, screen, monkeypatch):
    points, rehearsed = list(rehearse(ui)), ui.match.state()
    ui.app.quit()
    monkeypatch.setenv("TILEWRIGHT_HOME", str(game.home))
    with running(game, screen):
        for point in points:
            click(screen, point)
        wait_for(lambda: any(save.result == "won" for save in list_saves()), "the autosave")

    (autosave,) = list_saves()
    state = game.replies("--load", str(autosave.path))[0]["state"]
    assert [land["owner"] for land in state["territories"]] == ["player"] * 12
    assert (state["turn"], state["score"]) == (rehearsed["turn"], rehearsed["score"])


@pytest.mark.parametrize(
    ("arguments", "keys"),
    [
        (["siege"], ["space", "Right", "Return"]),
        (["babel", "--players", "3", "--bots", "human,architect,engineer"], ["h", "Return"]),
    ],
    ids=["siege", "babel"],
)
def test_to_a_result_by_keys(game, screen, monkeypatch, arguments, keys):
    """Siege is lost by standing still and waving its warning away, and BABEL follows its hints."""
    monkeypatch.setenv("TILEWRIGHT_HOME", str(game.home))
    with running(game, screen, "play", *arguments, "--seed", "1"):
        xdotool(screen, "mousemove", "640", "5")
        for key in keys * 500:
            xdotool(screen, "key", key)
            time.sleep(0.6 / len(keys))
            if any(save.result for save in list_saves()):
                break

    (autosave,) = list_saves()
    state = game.replies("--load", str(autosave.path))[0]["state"]
    assert state["result"] == autosave.result
    assert autosave.result in ("won", "lost")


def test_a_game_is_exported_by_the_mods_screen_and_played(game, ui, screen, monkeypatch):
    game.run("mods", "new", "duo", "--kind", "duel")
    game.run("mods", "enable", "duo")
    monkeypatch.setenv("TILEWRIGHT_HOME", str(game.home))
    monkeypatch.setattr("game.screens.export._releases", lambda: {"": "This computer"})
    ui.restart()
    points = []
    for name in ("Mods", "Export"):
        points.append(ui.mouse.scroll_to(name))
        ui.mouse.press(name)
    with running(game, screen):
        for point in points:
            click(screen, point)
        x, y = (str(round(part)) for part in ui.spot("Export program").visible.centre)
        xdotool(screen, "mousemove", x, y, "click", "1")
        wait_for(lambda: list(game.home.glob("exports/duo-*")), "the export")

    shutil.move(game.home / "exports", game.desk / "programs")
    own = unpack_export(game, "duo")
    ours, theirs = (
        {file.name for file in (one.folder / "licences").iterdir()} for one in (game, own)
    )
    assert theirs == {*ours, "Tilewright.txt"}
    monkeypatch.setenv("TILEWRIGHT_HOME", str(own.home))
    with running(own, screen):
        xdotool(screen, "search", "--name", "^Duo$")
        xdotool(screen, "mousemove", "640", "5")
        for key in ["Return"] * 3 + ["h", "Return"] * 5:
            xdotool(screen, "key", key)
            time.sleep(0.7)
        wait_for(lambda: any(read_save_file(s.path).log for s in list_saves()), "a saved move")
    with subprocess.Popen(
        [own.folder / "duo", "serve", "--players", "2", "--port", "0", "--json"],
        env=own.variables(),
        stdout=subprocess.PIPE,
    ) as host:
        try:
            visit(json.loads(host.stdout.readline()))
        finally:
            host.kill()
