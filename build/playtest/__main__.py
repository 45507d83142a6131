"""`python -m playtest [GAME...]`, as build/tasks.py runs it: play the Windows archive in dist/."""

import os
import shutil
import sys
import tempfile
import time
from pathlib import Path

from environment import ROOT, TaskError
from game import __version__
from game.controls.actions import Action
from game.controls.keyboard import Keyboard
from game.desktop.arcade_window import GameWindow
from game.launch import MatchOptions, start_match
from game.mods.catalog import Catalog
from game.window import open_window
from playtest.desk import RESULTS, SCREEN, Desk, compile_stand_ins, desktop, wait_for
from playtest.hands import CTRL, SHIFT, Keys, Mouse, Pad, Twins, alike
from release import proof, wine

_FRENCH = Keyboard(dict(zip("qwazm;,./-6", "azqw,m;:!)-", strict=True)))
#: The scale, and the keyboard's layout.
_DESKS = (1.0, "us", Keyboard()), (1.5, "fr", _FRENCH)
_MOVES_A_DEVICE = 3


def make_a_move(twins: Twins, hands: Mouse | Keys, *, on_the_board: bool) -> None:
    """Play by a command's squares or its button, or else by asking for the hint."""
    screen, view, spots = twins.screen, twins.screen.view, twins.app.surface.spots
    command = next(filter(None, screen.session.hint()))
    # A bot may do nothing but end its first turns.
    if on_the_board and not view.squares_of(command):
        command = next(filter(view.squares_of, screen.session.match.legal()), command)
    before, control = len(screen.session.match), view.control_for(command)
    if control in spots:
        hands.press(control)
    else:
        for square in view.squares_of(command):
            hands.choose(square)
    for key in ("Hint", "Do it"):
        if len(screen.session.match) == before:
            hands.press(key)
    if len(screen.session.match) == before:
        raise TaskError(f"could not play {command}")


def the_window_fits_and_is_centred(desk: Desk) -> None:
    off_centre = max(abs(a - b) for a, b in zip(desk.area.centre, SCREEN.centre, strict=True))
    if desk.area.overlap(SCREEN.inset(0, 30)) != desk.area or off_centre > 30:
        raise TaskError(f"the window is at {desk.area}")


def a_field_takes_keys(twins: Twins) -> None:
    """Type, select, copy and paste; in French, with a dead key and AltGr too."""
    Keys(twins).press("Save code")
    twins.key("E", 26, text="e")
    twins.key("R", 27, held=SHIFT, text="R")
    twins.key("LEFT", 113)
    if twins.app.devices.keyboard is _FRENCH:
        twins.desk.tell("xdotool", "key", 34)
        twins.key("O", 32, text="ô")
        twins.app.router.editor.typed("@")
        twins.desk.tell("xdotool", "keydown", 108, "key", 19, "keyup", 108)
        twins.agree("AltGr")
    # Ctrl with Alt is how Windows sends AltGr, and must not select all. A is at 24 in French.
    twins.desk.tell("xdotool", "key", f"{CTRL}+64+38", f"{CTRL}+64+24")
    twins.key("HOME", 110, held=SHIFT)
    twins.key("C", 54, held=CTRL)
    twins.key("END", 115)
    twins.key("V", 55, held=CTRL)
    twins.key("LEFT", 113, held=SHIFT)


def the_pad_rests_and_repeats(twins: Twins) -> None:
    desk = twins.desk
    twins.app.router.button("start")
    desk.hold_on_pad("start")
    twins.agree("Start")
    desk.hold_on_pad()
    desk.tell("xdotool", "windowminimize", "--sync", desk.window.strip())
    time.sleep(2)
    for buttons in (("b",), ()):
        desk.hold_on_pad(*buttons)
        time.sleep(1)
    desk.tell("xdotool", "windowactivate", "--sync", desk.window.strip())
    time.sleep(2)
    Pad(twins).act(Action.DOWN)
    seen = [desk.picture()]

    def stepped_thrice() -> bool:
        if not alike(picture := desk.picture(), seen[-1]):
            seen.append(picture)
        return len(seen) > 3

    desk.hold_on_pad("down")
    wait_for(stepped_thrice, "the d-pad to repeat")


def play(desk: Desk, window: GameWindow, game: str, scale: float, keyboard: Keyboard) -> None:
    name = f"{game}-{scale * 100:.0f}"
    match = start_match(window.navigator.catalog, MatchOptions(game, seed=1))
    with desk.playing(game, "--seed", "1"):
        the_window_fits_and_is_centred(desk)
        twins = Twins(desk, window, match, scale, keyboard)
        try:
            # Away from the middle, so that a wheel in the wrong place gives another picture.
            view = twins.screen.camera.clear
            Mouse(twins).wheel((view.x + view.width * 0.6, view.y + view.height * 0.6), -1)
            for hands in (Mouse(twins), Keys(twins), Pad(twins)):
                for move in range(_MOVES_A_DEVICE):
                    make_a_move(twins, hands, on_the_board=move == 0)
                desk.screenshot().save(RESULTS / f"{name}-{type(hands).__name__.lower()}.png")
            if game == "borderlines":
                a_field_takes_keys(twins)
                desk.screenshot().save(RESULTS / f"{name}-field.png")
                the_pad_rests_and_repeats(twins)
        except TaskError as error:
            desk.picture().save(RESULTS / "found.png")
            twins.expected().save(RESULTS / "expected.png")
            raise TaskError(f"{name}: {error}") from error
    print(f"Played {name}: {twins.inputs} inputs, {len(match)} commands", flush=True)


def main(games: list[str]) -> None:
    shutil.rmtree(RESULTS, ignore_errors=True)
    RESULTS.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch, wine.windows() as windows:
        os.environ["TILEWRIGHT_HOME"] = scratch
        packed = ROOT / "dist" / f"tilewright-{__version__}-{windows.name}.zip"
        installed = proof.unpack(packed, windows, Path(scratch))
        compile_stand_ins(installed.desk)
        shutil.move(installed.desk / "xinput9_1_0.dll", installed.folder)
        window = open_window(Catalog(safe=True))
        for scale, layout, keyboard in _DESKS:
            with desktop(installed, round(96 * scale), layout) as desk:
                for game in games:
                    play(desk, window, game, scale, keyboard)
    print(f"The screenshots are in {RESULTS}")


if __name__ == "__main__":
    try:
        main(sys.argv[1:] or list(proof.GAMES))
    except TaskError as error:
        sys.exit(str(error))
