"""Giving each input both to the Windows build and to a twin that runs here from the source.

The twin says where things are. After every input, the two must come to show the same picture.
"""

import time

from PIL import Image, ImageChops

from ecs import Match, Square
from environment import TaskError
from game.controls.actions import DEFAULTS, DIRECTIONS, Action
from game.controls.keyboard import Keyboard
from game.desktop.arcade_window import GameWindow
from playtest.desk import Desk, wait_for

#: X key codes, by place.
_CODES = {"ENTER": 36, "TAB": 23, "E": 26, "UP": 111, "DOWN": 116, "LEFT": 113, "RIGHT": 114}
SHIFT, CTRL = 50, 37
# The two builds smooth their edges a little differently.
_LEAST_DIFFERENCE, _MOST_DIFFERENT_PIXELS = 48, 40
_MOST_STEPS = 80
# Any sooner, and a press would be the second of a double one.
_BETWEEN_PRESSES = 0.5


class Twins:
    def __init__(
        self, desk: Desk, window: GameWindow, match: Match, scale: float, keyboard: Keyboard
    ) -> None:
        self.desk, self._window, self.inputs = desk, window, 0
        size = desk.area.width, desk.area.height
        window.set_size(*size)
        window.dispatch_events()
        window.flip()
        # Its own screen is at 100%.
        window._dpi = round(96 * scale)
        window.start(window.navigator.catalog)
        self.app = window.app
        self.app.change_settings(muted=True)
        self.app.devices.change_keyboard(keyboard)
        self.screen = window.navigator.play(match, keep=False)
        self.app.settle()

    def agree(self, what: str) -> None:
        self.inputs += 1
        self.app.settle()
        self.app.toasts.clear()
        self.app.relayout()
        expected = self.expected()
        wait_for(lambda: alike(self.desk.picture(), expected), f"the picture after {what}")

    def expected(self) -> Image.Image:
        return self._window.picture()

    def key(self, place: str, code: int, *, held: int = 0, text: str = "") -> None:
        self.app.router.key_down(place, shift=held == SHIFT, control=held == CTRL)
        if text:
            self.app.router.editor.typed(text)
        self.app.router.key_up(place)
        time.sleep(_BETWEEN_PRESSES * (place == "ENTER"))
        self.desk.tell("xdotool", "key", f"{held}+{code}" if held else code)
        self.agree(f"the key {place}")


def alike(one: Image.Image, other: Image.Image) -> bool:
    levels = ImageChops.difference(one, other).convert("L").histogram()
    return sum(levels[_LEAST_DIFFERENCE:]) <= _MOST_DIFFERENT_PIXELS


class Mouse:
    def __init__(self, twins: Twins) -> None:
        self._twins, self._app, self._screen = twins, twins.app, twins.screen

    def press(self, key: str) -> None:
        for _ in range(_MOST_STEPS):
            spot = self._app.surface.spots[key]
            if spot.visible == spot.rect:
                self._click(spot.rect.centre)
                return
            area = self._app.surface.spots[spot.within[0]].rect
            self.wheel((area.x + 2, area.centre[1]), 1 if spot.rect.y < area.y else -1)
        raise TaskError(f"could not scroll to {key}")

    def choose(self, square: Square) -> None:
        self._click(self._screen.camera.to_pixel(self._screen.view.centre_of(square)))

    def wheel(self, point: tuple[float, float], notch: int) -> None:
        x, y = map(round, point)
        self._app.router.wheel((x, y), notch, control=False)
        self._twins.desk.point(x, y, "click", 4 if notch > 0 else 5)
        self._twins.agree("the wheel")

    def _click(self, point: tuple[float, float]) -> None:
        x, y = map(round, point)
        self._app.router.mouse_down((x, y), primary=True)
        self._app.router.mouse_up((x, y))
        time.sleep(_BETWEEN_PRESSES)
        self._twins.desk.point(x, y, "click", 1)
        self._twins.agree(f"a click at {x},{y}")


class Keys:
    def __init__(self, twins: Twins) -> None:
        self._twins, self._app, self._screen = twins, twins.app, twins.screen

    def act(self, action: Action) -> None:
        place = DEFAULTS[action][1][0]
        self._twins.key(place, _CODES[place])

    def press(self, key: str) -> None:
        if not self._app.dialogs and self._screen.on_board:
            self.act(Action.SWITCH)
        for _ in range(_MOST_STEPS):
            if self._app.surface.memory.focus == key and self._app.router.shows_focus:
                self.act(Action.CONFIRM)
                return
            self.act(self._way_to(key))
        raise TaskError(f"could not reach {key}")

    def _way_to(self, key: str) -> Action:
        """The first arrow on the shortest way to a control, or else Next."""
        surface = self._app.surface
        ways: list[tuple[str, Action | None]] = [(surface.memory.focus or "", None)]
        for here, first in ways:
            if here == key and first:
                return first
            for arrow, step in DIRECTIONS.items() if here in surface.spots else ():
                there = surface.neighbour(surface.spots[here], *step)
                if there and there not in dict(ways):
                    ways.append((there, first or arrow))
        return Action.NEXT

    def choose(self, square: Square) -> None:
        if not self._screen.on_board:
            self.act(Action.SWITCH)
        for _ in range(_MOST_STEPS):
            here = self._screen.cursor
            if here == square and not self._app.devices.pointing:
                self.act(Action.CONFIRM)
                return
            dx, dy = (square[0] - here[0], square[1] - here[1]) if here else (1, 0)
            nearness = {arrow: x * dx + y * dy for arrow, (x, y) in DIRECTIONS.items()}
            self.act(max(nearness, key=nearness.__getitem__))
        raise TaskError(f"could not move the cursor to {square}")


class Pad(Keys):
    def act(self, action: Action) -> None:
        router, desk = self._app.router, self._twins.desk
        if action in DIRECTIONS:
            router.gamepad.dpad(*DIRECTIONS[action])
            router.gamepad.dpad(0, 0)
            desk.hold_on_pad(action.value)
            time.sleep(0.1)
            desk.hold_on_pad()
            self._twins.agree(f"the d-pad {action.value}")
        else:
            button = DEFAULTS[action][2][0]
            router.button(button)
            time.sleep(_BETWEEN_PRESSES)
            # Held until it shows, so that a press that shows only on release fails.
            desk.hold_on_pad(button)
            time.sleep(0.1)
            self._twins.agree(f"the button {button}")
            desk.hold_on_pad()
        time.sleep(0.1)
