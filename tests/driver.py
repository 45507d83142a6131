"""Drives the real window by real input events, on a clock of the test's own.

`ui.mouse`, `ui.keyboard` and `ui.gamepad` each offer `press(key)` for a control,
`choose(square)` for the board, and `fill(key, text)` for a field. Each press is deliberate,
so that none is taken for the second of a double tap.
"""

import itertools
from collections import Counter
from dataclasses import astuple

import pyglet
from pyglet.window import key, mouse

from game.controls.actions import DEFAULTS, DIRECTIONS, Action
from game.launch import MatchOptions, start_match
from game.mods.catalog import Catalog
from game.ui.marks import Words
from game.ui.pieces import DARK, LIGHT
from tests.fake_gamepad import FakePad


def _overlap(one, other, theme):
    """Lines on a card are set closer than their own height, so there only the letters count."""
    inks = {one.look.colour, other.look.colour}
    if inks & {DARK, LIGHT} and not inks & set(astuple(theme)):
        first, second = (m.visible.inset(1, round(m.look.font.pixels / 5)) for m in (one, other))
        return first.touches(second)
    return one.visible.inset(1).touches(other.visible.inset(1))


class Driver:
    def __init__(self, window):
        # As pyglet's own loop does; until then it queues events and does not deliver them.
        pyglet.window.Window._enable_event_queue = False
        self.window = window
        window.reraise = True
        self.mouse, self.keyboard, self.gamepad = Mouse(self), Keyboard(self), Gamepad(self)
        self.restart()
        self.pump()  # Or a focus lost during an earlier test would put the gamepad to rest.
        window.on_activate()
        self.resize(1280, 720)

    def restart(self):
        """Quit, and launch again."""
        self.window.app.quit()
        self.window.gamepads.on_disconnect(self.gamepad.pad.controller)
        self.window.start(Catalog())
        self.app, self.go = self.window.app, self.window.navigator
        self.catalog = self.go.catalog
        self.window.gamepads.on_connect(self.gamepad.pad.controller)

    def play(self, ruleset, seed=1, **options):
        """Skip the menus."""
        match = start_match(self.catalog, MatchOptions(ruleset, seed=seed, **options))
        self.go.play(match, plain="scenario" not in options)
        self.settle()
        return match

    def resize(self, width, height):
        if self.window.get_size() != (width, height):
            self.window.set_size(width, height)
            self.pump()
            self.window.flip()
        self.settle()

    def pump(self):
        """Take in what the display server has to say."""
        self.window.get_location()  # A round trip, so that it has answered.
        pyglet.app.platform_event_loop.step(0)

    def settle(self):
        self.app.settle()

    def wait(self, seconds):
        """Draw real frames while that much game time passes."""
        for _ in range(max(1, round(seconds * 20))):
            self.window.tick(0.05)

    def picture(self):
        return self.window.picture()

    @property
    def screen(self):
        return self.app.screen

    @property
    def match(self):
        return self.screen.session.match

    @property
    def log(self):
        return [line.text for line in self.screen.session.log]

    @property
    def dialog(self):
        """The title of the open dialog, or None."""
        return self.app.dialogs[-1].title if self.app.surface is not self.screen.surface else None

    def spot(self, name):
        self.app.lay_out()
        spots = self.app.surface.spots
        assert name in spots, f"no control {name!r} among {list(spots)}"
        return spots[name]

    def text(self):
        """Every word that can be seen."""
        self.app.lay_out()
        marks = self.app.marks
        return " ".join(mark.look.text for mark in marks if isinstance(mark.look, Words))

    def assert_tidy(self):
        """No text runs off the side of its area, and none lies on other text."""
        self.app.lay_out()
        marks = self.app.surface.marks()
        words = [mark for mark in marks if isinstance(mark.look, Words)]
        for mark in words:
            assert mark.visible.width == mark.rect.width, f"{mark.look.text!r} is clipped"
        for one, other in itertools.combinations(words, 2):
            assert not _overlap(one, other, self.screen.palette), (
                f"{one.look.text!r} overlaps {other.look.text!r}"
            )
        for spot in self.app.surface.spots.values():
            assert spot.within or spot.visible == spot.rect, f"{spot.key!r} is off the window"


class Mouse:
    def __init__(self, ui):
        self.ui = ui

    def send(self, event, point, *more):
        window = self.ui.window
        window.dispatch_event(
            f"on_mouse_{event}", round(point[0]), window.height - round(point[1]), *more
        )

    def move(self, point):
        self.send("motion", point, 0, 0)

    def click(self, point, button=mouse.LEFT, *, settle=True):
        self.move(point)
        self.ui.app.guard.comes_after()
        self.send("press", point, button, 0)
        self.send("release", point, button, 0)
        if settle:
            self.ui.settle()

    def drag(self, start, end):
        self.send("press", start, mouse.LEFT, 0)
        self.send("drag", end, 0, 0, mouse.LEFT, 0)
        self.send("release", end, mouse.LEFT, 0)
        self.ui.settle()

    def wheel(self, point, notches):
        self.send("scroll", point, 0, notches)
        self.ui.settle()

    def pixel_of(self, square, within=(0, 0)):
        x, y = self.ui.screen.camera.to_pixel(self.ui.screen.view.centre_of(square))
        zoom = self.ui.screen.camera.zoom
        return x + within[0] * zoom, y - within[1] * zoom

    def press(self, name):
        self.click(self.scroll_to(name))

    def scroll_to(self, name):
        for _ in range(100):
            spot = self.ui.spot(name)
            if spot.visible.height >= min(20, spot.rect.height):
                return spot.visible.centre
            area = self.ui.spot(spot.within[0]).rect
            self.wheel((area.x + 2, area.centre[1]), 2 if spot.rect.y < area.y else -2)
        raise AssertionError(f"could not scroll to {name!r}")

    def choose(self, square, within=(0, 0)):
        """Click a square, first dragging the board if the square is hidden."""
        camera, surface = self.ui.screen.camera, self.ui.screen.surface
        for _ in range(50):
            x, y = self.pixel_of(square, within)
            if camera.viewport.inset(2).holds(x, y) and not surface.covers(x, y):
                self.click((x, y))
                return
            middle = camera.clear.centre
            self.drag(middle, (2 * middle[0] - x, 2 * middle[1] - y))
        raise AssertionError(f"could not bring {square} into view")

    def fill(self, name, text):
        point = self.scroll_to(name)
        self.click(point, settle=False)
        self.click(point)
        _spell(self, text)


class _Stepper:
    """What a keyboard and a gamepad have in common."""

    def __init__(self, ui):
        self.ui = ui

    def act(self, action, *, settle=True):
        self.send(action)
        if settle:
            self.ui.settle()

    def focus(self, name):
        """Reach a control by the arrows where they lead straight there, or else by Next."""
        ui = self.ui
        if not ui.dialog and not ui.screen.widgets_have_focus:
            self.act(Action.SWITCH)
        if not ui.app.router.shows_focus:
            self.act(Action.NEXT)
        visited = set()
        for _ in range(400):
            goal, here = ui.spot(name), ui.app.surface.focused
            if here is goal:
                return
            if here is None or here.key in visited or here.adjust or goal.within != here.within:
                self.act(Action.NEXT)
            elif goal.rect.y >= here.rect.bottom or goal.rect.bottom <= here.rect.y:
                self.act(Action.DOWN if goal.rect.y > here.rect.y else Action.UP)
            else:
                self.act(Action.RIGHT if goal.rect.x > here.rect.x else Action.LEFT)
            visited.add(here and here.key)
        raise AssertionError(f"could not reach {name!r}")

    def press(self, name):
        self.focus(name)
        self.act(Action.CONFIRM)

    def point(self, square):
        screen, tried = self.ui.screen, Counter()
        if screen.widgets_have_focus:
            self.act(Action.SWITCH)
        for _ in range(400):
            here = screen.cursor
            if here == square and self.ui.app.devices.in_use != "mouse":
                return
            dx, dy = (square[0] - here[0], square[1] - here[1]) if here else (1, 0)
            ways = sorted(DIRECTIONS, key=lambda a: -DIRECTIONS[a][0] * dx - DIRECTIONS[a][1] * dy)
            # Among uneven cells, the straightest way can lead round in a circle.
            way = min(ways, key=lambda a: tried[here, a])
            tried[here, way] += 1
            self.act(way, settle=False)
        raise AssertionError(f"could not move the cursor to {square}")

    def choose(self, square):
        self.point(square)
        self.act(Action.CONFIRM)


class Keyboard(_Stepper):
    def send(self, action):
        self.tap(getattr(key, DEFAULTS[action][1][0]))

    def tap(self, symbol, modifiers=0):
        self.ui.app.guard.comes_after()
        self.ui.window.dispatch_event("on_key_press", symbol, modifiers)
        self.ui.window.dispatch_event("on_key_release", symbol, modifiers)

    def fill(self, name, text):
        self.press(name)
        self.tap(key.DELETE)
        for letter in text:
            self.ui.window.dispatch_event("on_text", letter)
        self.tap(key.ESCAPE)
        self.ui.settle()


class Gamepad(_Stepper):
    def __init__(self, ui):
        super().__init__(ui)
        self.pad = FakePad()

    def send(self, action):
        if action in DIRECTIONS:
            dx, dy = DIRECTIONS[action]
            hat = self.pad.axes["hat_x" if dx else "hat_y"]
            hat.value = dx or -dy
            hat.value = 0
        else:
            self.tap(DEFAULTS[action][2][0])

    def tap(self, button):
        self.ui.app.guard.comes_after()
        self.pad.buttons[button].value = 1
        self.pad.buttons[button].value = 0

    def fill(self, name, text):
        self.press(name)
        _spell(self, text)


def _spell(hands, text):
    """On the letter pad, which capitalises the first letter."""
    hands.press("Clear")
    for letter in text:
        hands.press("Space" if letter == " " else f"letter {letter.lower()}")
    hands.press("Done")
