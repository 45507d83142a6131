"""Real key codes, layouts, focus, clipboards and scales, from an X server with a window manager."""

import contextlib
import os
import shutil
import signal
import subprocess
import sys
import time

import pytest
from PIL import ImageGrab

from game.controls.actions import Action
from game.shell.front_end import FullScreen
from tests.display import lacking

if sys.platform != "linux":
    pytest.skip("these are X11's faults", allow_module_level=True)

# X key codes, by what a US keyboard has there.
Q, W, E, R, Y, OH, BRACKET, A, S, D, Z, V, DOT = 24, 25, 26, 27, 29, 32, 34, 38, 39, 40, 52, 55, 60
TAB, SPACE, SHIFT, CTRL, ALT_GR, NUM_LOCK, PAD_8, SLASH, EQUAL = 23, 65, 50, 37, 108, 77, 80, 61, 21
PATIENCE_SECONDS = 60


def tell(*command, display=None, typed=None):
    variables = os.environ | ({"DISPLAY": display} if display else {})
    words = list(map(str, command))
    return subprocess.run(words, env=variables, input=typed, capture_output=True, text=True).stdout


def wait_for(condition, meanwhile=lambda: None):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := condition()):
        assert time.monotonic() < deadline
        meanwhile()
        time.sleep(0.02)
    return found


@contextlib.contextmanager
def running(*command, stop=signal.SIGKILL, **options):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.send_signal(stop)


@contextlib.contextmanager
def window_manager(display):
    for tool in ("openbox", "setxkbmap", "xdotool", "xclip", "xprop", "xrdb"):
        if not shutil.which(tool):
            lacking(tool)
    variables = os.environ | {"DISPLAY": display}
    with running("openbox", stop=signal.SIGTERM, env=variables, stdout=subprocess.DEVNULL):
        wait_for(lambda: "#" in tell("xprop", "-root", "_NET_CLIENT_LIST", display=display))
        yield


@pytest.fixture(scope="module")
def managed(window):
    with window_manager(os.environ["DISPLAY"]):
        yield


class Desk:
    def __init__(self, ui):
        self.ui, self.actions = ui, []
        self.focus()

    def focus(self):
        window = self.ui.window._window

        def ask():
            tell("xdotool", "windowactivate", window)

        wait_for(lambda: tell("xdotool", "getwindowfocus").strip() == str(window), ask)
        self.do("mousemove", "--window", window, 5, 5)

    def do(self, *steps):
        tell("xdotool", *steps)
        self.ui.pump()

    def keys(self, *presses):
        """A tuple of codes is held together."""
        chords = ["+".join(map(str, p)) if isinstance(p, tuple) else p for p in presses]
        self.do("key", "--delay", 0, *chords)

    def layout(self, *layout):
        tell("setxkbmap", "-option", "", *layout)
        self.keys(SHIFT)

    def listen(self):
        self.ui.play("borderlines")
        self.ui.screen.act = lambda action: self.actions.append(action) or True

    def pan_of(self, code):
        dragged = []
        self.ui.screen.dragged = dragged.append
        self.do("keydown", code)
        self.ui.app.update(0.1)
        self.do("keyup", code)
        self.ui.app.update(0.1)
        ((x, y),) = dragged
        return -x / 75, y / 75

    def open_field(self):
        self.ui.play("borderlines")
        self.ui.keyboard.press("Save code")

    @property
    def typed(self):
        return self.ui.spot("Save code").typing.text


@pytest.fixture
def desk(managed, ui):
    yield Desk(ui)
    tell("setxkbmap", "-option", "", "us")
    ui.pump()


@pytest.mark.parametrize(
    ("layout", "undo", "shown", "paste"),
    [
        pytest.param("us", Z, "Z", V, marks=pytest.mark.full),
        ("fr", Z, "W", V),
        pytest.param("de", Y, "Z", V, marks=pytest.mark.full),
        pytest.param("us -variant dvorak", SLASH, "Z", DOT, marks=pytest.mark.full),
        ("ru", Z, "Я", V),
    ],
)
def test_keys_pan_by_place_and_shortcuts_work(desk, ui, layout, undo, shown, paste):
    desk.layout(*layout.split())
    desk.listen()
    assert [desk.pan_of(code) for code in (W, A, S, D)] == [(0, 1), (-1, 0), (0, -1), (1, 0)]
    desk.keys(undo, (SHIFT, undo), (ALT_GR, undo), (SHIFT, TAB), Q, E)
    assert desk.actions == [*[Action.UNDO] * 3, Action.PREVIOUS, Action.PREVIOUS, Action.SWITCH]
    assert ui.app.devices.prompt(Action.UNDO) == shown
    desk.open_field()
    ui.app.copy("Ёж")
    desk.keys((CTRL, paste))
    assert desk.typed == "Ёж"


def test_prompts_follow_a_switch_between_two_layouts(desk, ui):
    from pyglet.libs.x11 import xlib

    desk.layout("us,ru")
    for number, shown in ((1, "К"), (0, "R")):
        xlib._lib.XkbLockGroup(ui.window._x_display, 0x100, number)
        ui.pump()
        desk.keys(SHIFT)
        assert ui.app.devices.prompt(Action.SPECIAL) == shown


def test_shift_and_num_lock_lose_no_press(desk):
    desk.listen()
    desk.keys(PAD_8, NUM_LOCK, PAD_8, NUM_LOCK)
    desk.do("keydown", SHIFT, "keydown", EQUAL, "keyup", SHIFT, "keyup", EQUAL)
    desk.keys((SHIFT, EQUAL))
    assert desk.actions == [Action.UP, Action.UP, Action.ZOOM_IN, Action.ZOOM_IN]


def test_a_key_let_go_in_another_window_works_the_next_time(desk, ui):
    desk.listen()
    desk.do("keydown", R, "windowminimize", "--sync", ui.window._window)
    wait_for(lambda: ui.window.gamepads.resting, ui.pump)
    desk.do("keyup", R)
    desk.focus()
    desk.keys(R)
    assert (desk.actions, ui.window.gamepads.resting) == ([Action.SPECIAL] * 2, False)


@pytest.mark.parametrize("full_screen", [False, pytest.param(True, marks=pytest.mark.full)])
def test_dead_keys_and_alt_gr_type_with_the_pointer_over_the_window(desk, ui, full_screen):
    for on in (full_screen, False):
        ui.window.request(FullScreen(on))
    desk.focus()
    desk.layout("fr")
    desk.open_field()
    desk.keys(BRACKET, OH, (SHIFT, BRACKET), E, (ALT_GR, E), SPACE, Q)
    assert desk.typed == "ôë€ a"


@contextlib.contextmanager
def copied_elsewhere(ui, text):
    ui.app.copy("ours")
    with running("xclip", "-quiet", "-selection", "clipboard", stdin=subprocess.PIPE) as owner:
        owner.stdin.write(text.encode())
        owner.stdin.close()
        wait_for(lambda: ui.window._clipboard_str is None, ui.pump)
        yield owner


@pytest.mark.parametrize("length", [1, 700_000])
def test_text_is_pasted_whole_even_in_parts(ui, length, monkeypatch):
    monkeypatch.setattr("game.desktop.systems.linux_clipboard.PATIENCE_SECONDS", PATIENCE_SECONDS)
    with copied_elsewhere(ui, "Ёж" * length):
        assert len(ui.app.paste().split("Ёж")) == length + 1


def test_a_clipboard_whose_owner_hangs_is_empty(ui):
    with copied_elsewhere(ui, "never") as owner:
        owner.send_signal(signal.SIGSTOP)
        assert ui.app.paste() == ""


def test_another_program_gets_all_that_was_copied(ui):
    ui.app.copy("Ёж à Köln")
    with running("xclip", "-out", "-selection", "clipboard", stdout=subprocess.PIPE) as reader:
        wait_for(lambda: reader.poll() is not None, ui.pump)
        assert reader.stdout.read().decode() == "Ёж à Köln"


@pytest.mark.full
@pytest.mark.parametrize(
    ("dpi", "size"),
    [("96", (1280, 720)), ("115.2", (1536, 864)), ("144", (1872, 936)), ("192", (1856, 888))],
)
def test_the_window_fits_and_is_centred_and_filled_at_any_scale(display, dpi, size):
    server = "Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24", "-noreset"
    with running(*server, stop=signal.SIGTERM, stdout=subprocess.PIPE) as xvfb:
        screen = f":{int(xvfb.stdout.readline())}"
        tell("xrdb", "-nocpp", display=screen, typed=f"Xft.dpi: {dpi}\n")
        left, top = (1920 - size[0]) // 2, (1080 - size[1]) // 2

        def drawn():
            inside = ImageGrab.grab((left, top, left + size[0], top + size[1]), xdisplay=screen)
            return inside.getcolors(1000) is None and inside

        game = running(sys.executable, "-m", "game", env=os.environ | {"DISPLAY": screen})
        with window_manager(screen), game:
            inside = wait_for(drawn)
            facts = tell("xwininfo", "-name", "Tilewright", display=screen).split()
    found = [int(facts[facts.index(name) + 1]) for name in ("X:", "Y:", "Width:", "Height:")]
    assert found == [left, top, *size]
    # No black strip at any edge.
    assert inside.getbbox() == (0, 0, *size)


def test_arcade_has_no_clock_to_catch_up_after_a_long_sleep(window):
    import pyglet

    waiting = pyglet.clock.get_default()._schedule_interval_items
    assert window._dispatch_frame not in [item.func for item in waiting]
