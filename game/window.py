"""Opening the window, or saying what is missing when it cannot open."""

import os
import signal
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from ecs import InputError
from ecs.basics.errors import PLUGIN_FAILURES
from ecs.formats.saves import read_save_file
from game.launch import MatchOptions, open_replay, start_match
from game.lines import run_script
from game.mods.catalog import Catalog
from game.shell.front_end import FullScreen
from game.standalone import command_name

if TYPE_CHECKING:
    from game.desktop.arcade_window import GameWindow
    from game.editor.draft import Draft

DEFAULT_SIZE = 1280, 720

_LINUX_ADVICE = (
    "On Debian or Ubuntu: sudo apt install libgl1 libglu1-mesa libgl1-mesa-dri libxrender1 "
    "libfontconfig1 (and xvfb, then use xvfb-run, where there is no desktop)."
)
_OTHER_ADVICE = "Install or update your graphics driver."


def open_window(catalog: Catalog, size: tuple[int, int] | None = None) -> "GameWindow":
    # Under this variable, with any value, Arcade has no input devices.
    os.environ.pop("ARCADE_HEADLESS", None)
    try:
        from game.desktop.arcade_window import GameWindow  # noqa: PLC0415 - it needs OpenGL

        return GameWindow(catalog, size or DEFAULT_SIZE, fit=size is None)
    except InputError:
        raise
    except Exception as error:
        # Each missing library fails with a different type, AttributeError among them.
        cause = " ".join(f"{type(error).__name__}: {error}".split())
        advice = _LINUX_ADVICE if sys.platform == "linux" else _OTHER_ADVICE
        raise InputError(
            f"cannot open a window, which needs a display and OpenGL 3.3 ({cause}). {advice} "
            f"`{command_name()} run GAME` plays in the terminal and needs neither."
        ) from error


def run_window(
    catalog: Catalog,
    options: MatchOptions | None = None,
    *,
    size: tuple[int, int] | None = None,
    script: Path | None = None,
    screenshot: Path | None = None,
    replay: Path | None = None,
    edit: "Draft | bool" = False,
) -> None:
    """Show the menu, a match, a replay or the editor until the player quits, or save a picture."""
    match = recording = None
    if options and (options.ruleset or options.load or options.code or options.daily is not None):
        match = start_match(catalog, options)
        if script is not None:
            run_script(match, script)
    elif replay is not None:
        recording = open_replay(catalog, read_save_file(replay))

    window = open_window(catalog, size or (DEFAULT_SIZE if screenshot else None))

    def begin() -> None:
        if match and options:
            window.navigator.play(match, plain=options.plain and not script, keep=not screenshot)
        elif recording:
            window.navigator.watch(recording)
        elif edit:
            window.navigator.workshop()
            if edit is not True:
                window.navigator.edit(edit)

    if screenshot is None:
        _run(window, begin, full_screen=size is None and window.app.settings.full_screen)
        return
    try:
        begin()
        window.save_screenshot(screenshot)
    except InputError:
        raise
    except PLUGIN_FAILURES as error:
        if match is None:
            raise
        raise match.ruleset.fault("being shown", error) from error
    finally:
        window.close()


def _run(window: "GameWindow", begin: Callable[[], None], *, full_screen: bool) -> None:
    # Being asked to stop, as at shutdown, saves the game just as closing the window does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with window.guarded():
            begin()
            if full_screen:
                window.request(FullScreen(True))
        window.run()
    finally:
        window.app.quit()
