"""A desktop of its own, with the Windows build on it and devices to play it with."""

import contextlib
import os
import struct
import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from PIL import Image, ImageGrab

from environment import WORK, TaskError, run
from game.ui.geometry import Rect
from release.proof import Installed

#: Screenshots, and whatever the programs printed.
RESULTS = WORK / "playtest"
SCREEN = Rect(0, 0, 1920, 1080)

_HERE = Path(__file__).parent
_PATIENCE_SECONDS = 90
_QUIET = subprocess.DEVNULL
#: In the order of XInput's bits.
_PAD_BUTTONS = """
    up down left right start back leftstick rightstick leftshoulder rightshoulder guide - a b x y
"""


def wait_for(condition: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise TaskError(f"gave up waiting for {what}")
        time.sleep(0.1)


def compile_stand_ins(folder: Path) -> None:
    run("x86_64-w64-mingw32-gcc", "-shared", "-o", folder / "xinput9_1_0.dll", _HERE / "xinput.c")
    run("gcc", "-shared", "-fPIC", "-o", folder / "show_frames.so", _HERE / "show_frames.c")


@contextlib.contextmanager
def running(*command: str | Path, variables: dict[str, str], cwd: Path) -> Iterator[None]:
    # Python under Wine starts only with a pipe for its output.
    source, pipe = os.pipe()
    threading.Thread(target=_keep_output, args=(source,), daemon=True).start()
    with subprocess.Popen(
        command, env=variables, cwd=cwd, stdin=_QUIET, stdout=pipe, stderr=pipe
    ) as process:
        os.close(pipe)
        try:
            yield
        finally:
            process.kill()


def _keep_output(source: int) -> None:
    with os.fdopen(source, "rb") as lines, (RESULTS / "output.txt").open("ab", 0) as log:
        log.writelines(lines)


class Desk:
    def __init__(self, game: Installed, display: str) -> None:
        self._game, self._display = game, display
        self._pad, self._packets = game.desk / "pad", 0
        self._pad.touch()
        self.variables = game.variables() | {"DISPLAY": display, "PAD_STATE": f"Z:{self._pad}"}
        self.variables["WINEDLLOVERRIDES"] += ";xinput9_1_0=n"
        self.window, self.area = "", SCREEN

    def tell(self, *command: object) -> str:
        words = list(map(str, command))
        done = subprocess.run(words, env=self.variables, stdin=_QUIET, capture_output=True)
        return done.stdout.decode(errors="replace")

    @contextlib.contextmanager
    def playing(self, *arguments: str) -> Iterator[None]:
        game = self._game
        variables = self.variables | {"LD_PRELOAD": str(game.desk / "show_frames.so")}
        program = game.folder / game.target.window_program
        self.hold_on_pad()
        with running("wine", program, "play", *arguments, variables=variables, cwd=game.desk):
            wait_for(self._find_window, "the window")
            wait_for(lambda: self.picture().getcolors(1000) is None, "the first frame")
            self._find_window()
            yield

    def _find_window(self) -> bool:
        self.window = self.tell("xdotool", "search", "--onlyvisible", "--name", "^Tilewright$")
        if self.window:
            lines = self.tell("xwininfo", "-id", self.window.strip()).splitlines()
            facts = dict(line.strip().split(":", 1) for line in lines if ":" in line)
            names = "Absolute upper-left X", "Absolute upper-left Y", "Width", "Height"
            self.area = Rect(*(int(facts[name]) for name in names))
        return bool(self.window)

    def screenshot(self) -> Image.Image:
        return ImageGrab.grab(xdisplay=self._display)

    def picture(self) -> Image.Image:
        area = self.area
        return self.screenshot().crop((area.x, area.y, area.right, area.bottom))

    def point(self, x: int, y: int, *then: object) -> None:
        self.tell("xdotool", "mousemove", self.area.x + x, self.area.y + y, *then)

    def hold_on_pad(self, *buttons: str) -> None:
        """These, and no others."""
        self._packets += 1
        bits = sum(1 << _PAD_BUTTONS.split().index(button) for button in buttons)
        with self._pad.open("r+b") as state:
            state.write(struct.pack("<IH10x", self._packets, bits))


@contextlib.contextmanager
def desktop(game: Installed, dpi: int, layout: str) -> Iterator[Desk]:
    size = f"{SCREEN.width}x{SCREEN.height}x24"
    server = ["Xvfb", "-displayfd", "1", "-screen", "0", size, "-noreset", "-nolisten", "tcp"]
    with contextlib.ExitStack() as stack:
        xvfb = stack.enter_context(subprocess.Popen(server, stdout=subprocess.PIPE, stderr=_QUIET))
        stack.callback(xvfb.terminate)
        assert xvfb.stdout
        desk = Desk(game, f":{int(xvfb.stdout.readline())}")
        desk.tell("setxkbmap", layout)
        manager = os.environ | {"DISPLAY": desk.variables["DISPLAY"]}
        stack.enter_context(running("openbox", variables=manager, cwd=game.desk))
        # Wine reads the scale as it starts. It is left as the build expects it.
        _set_scale(desk, dpi)
        stack.callback(_set_scale, desk, 96)
        try:
            yield desk
        except TaskError as error:
            desk.screenshot().save(RESULTS / "failed.png")
            raise TaskError(f"{error}. See {RESULTS}") from error


def _set_scale(desk: Desk, dpi: int) -> None:
    desk.tell("wineserver", "--kill")
    value = "/v", "LogPixels", "/t", "REG_DWORD", "/d", dpi, "/f"
    desk.tell("wine", "reg", "add", r"HKCU\Control Panel\Desktop", *value)
    desk.tell("wineserver", "--kill")
    desk.tell("wineserver", "--wait")
