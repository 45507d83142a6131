"""Sending each action and gesture to the dialog, widget or screen that it is meant for."""

from game.controls.actions import DIRECTIONS, PANS, Action
from game.controls.bindings import Device
from game.controls.gamepad import Gamepad
from game.controls.keyboard import KEYPAD_MOVES
from game.controls.pointer import Point, Pointer
from game.controls.repeater import Repeater
from game.shell.gestures import Gestures
from game.shell.screen import ScreenStack
from game.shell.text_entry import TextEntry
from game.shell.touch import Touch
from game.ui.containers import Column
from game.ui.dialog import Tooltip
from game.ui.layout import Spot, Widget
from game.ui.letter_pad import LetterPad
from game.ui.widgets import Text

_PAN_POINTS_A_SECOND = 750
_ZOOM_A_NOTCH = 1.18
_SCROLL_POINTS_A_NOTCH = 60
_PRESSING = Action.CONFIRM, Action.END_TURN


class Router:
    """A front end gives all input to this. Points are in pixels, from the top left."""

    def __init__(self, app: ScreenStack) -> None:
        self._app, self._devices = app, app.devices
        self.editor = TextEntry(app)
        self._gestures = Gestures(app, self.editor, self.press)
        self.pointer = Pointer(self._gestures)
        self.touch = Touch(app, self._gestures, lambda: self._use("touch"))
        self._repeater = Repeater(self._pressed)
        self.gamepad = Gamepad(self._pad_direction, lambda: self._use("gamepad"))
        #: What each key meant when it went down, which a new layout or binding does not change.
        self._keys_held: dict[str, Action | None] = {}
        self._last_key = ""

    @property
    def shows_focus(self) -> bool:
        return not self._devices.pointing and self._on_widgets

    def tooltip(self) -> Widget | None:
        app = self._app
        surface = app.surface
        spot = (
            surface.focused if self.shows_focus else surface.spots.get(surface.memory.hover or "")
        )
        previewed = spot and spot.previews and self._devices.in_use == "touch"
        tip = "Tap it again to choose it." if previewed else spot.tip if spot else ""
        words = (spot and spot.reason) or self._devices.worded(tip)
        if spot and (words or spot.enlarged) and not spot.visible.empty:
            text = Text(words, "small", "hint" if spot.reason else "text") if words else None
            return Tooltip(Column([spot.enlarged, text], gap=6), spot.visible)
        return None if app.dialogs or self.pointer.dragging else app.screen.tooltip()

    def update(self, seconds: float) -> bool:
        self.pointer.update(seconds)
        self._repeater.update(seconds)
        self.editor.repeater.update(seconds)
        pad, app = self.gamepad, self._app
        pans = [pad.pan, *(way for pan, way in PANS.items() if pan in self._keys_held.values())]
        x, y = map(sum, zip(*pans, strict=True))
        stride = _PAN_POINTS_A_SECOND * app.scale * seconds
        if y and self._on_widgets and app.surface.scroll_by_keys(-y * stride):
            app.relayout()
        elif (x or y) and not app.dialogs:
            app.screen.dragged((-x * stride, y * stride))
        if pad.zoom and not app.dialogs:
            app.screen.zoomed(4 ** (pad.zoom * seconds), None)
        held = self._repeater.held or self.editor.repeater.held
        return bool(x or y or pad.zoom or held or self.pointer.busy)

    def release_all(self) -> None:
        """The window lost the focus, so it will never hear these let go."""
        self._keys_held.clear()
        self.editor.repeater.hold(None)
        self.gamepad.unplugged()
        self.pointer.let_go()

    # Keyboard and gamepad

    def key_down(self, name: str, *, shift: bool, control: bool, num_lock: bool = True) -> None:
        """`name` is the key's place: what a US keyboard has there."""
        self._use("keyboard")
        self._last_key, self.editor.deaf = name, False
        letter = self._devices.keyboard.letter_at(name)
        if not num_lock:
            letter = KEYPAD_MOVES.get(name, letter)
        if self._captured("keyboard", name):
            return
        if self.editor.takes(letter, shift=shift, control=control):
            return
        if control and letter == "V" and not self._app.dialogs:
            self._app.screen.pasted()
            return
        action = self._devices.keys.action_for(name)
        if action is Action.NEXT and shift:
            action = Action.PREVIOUS
        elif control and letter == "Z":
            action = Action.REDO if shift else Action.UNDO
        elif control and letter == "Y":
            action = Action.REDO
        self._begin(name, action, control=control)

    def key_up(self, name: str) -> None:
        if name == self._last_key:
            self.editor.repeater.hold(None)
            self.editor.deaf = False
        if self._keys_held.pop(name, None) is self._repeater.held:
            self._repeater.hold(None)

    def button(self, name: str) -> None:
        self._use("gamepad")
        self._app.surface.memory.editing = None
        if not self._captured("gamepad", name) and (
            action := self._devices.buttons.action_for(name)
        ):
            self._pressed(action)

    def _pressed(self, action: Action) -> None:
        """By a key or a button, which may have bounced."""
        with self._app.guard.press(action.value, self._app.sight()) as seen:
            if seen or action not in _PRESSING:
                self.act(action)

    def press_named(self, key: str) -> None:
        """As a screen reader does. Having the name, it meets no other control."""
        app = self._app
        with app.guard.press(f"control {key}", app.sight()):
            if spot := app.surface.spots.get(key):
                self.press(spot)

    def steer(self, action: Action) -> None:
        """Work the board's cursor wherever the focus is, as a screen reader with no keys does."""
        self._use("keyboard")
        if not self._app.dialogs and self._on_widgets:
            self.act(Action.SWITCH)
        if not self._on_widgets:
            self._pressed(action)

    def act(self, action: Action) -> None:
        app = self._app
        app.screen.stirred()
        app.lay_out()
        if action is Action.FULL_SCREEN:
            app.change_settings(full_screen=not app.settings.full_screen)
        elif app.dialogs and action in (Action.CANCEL, Action.PAUSE):
            self._devices.capture = None
            app.dialogs[-1].close()
            app.refresh()
        elif app.dialogs or not app.screen.act(action):
            self._act_on_widgets(action)

    def _act_on_widgets(self, action: Action) -> None:
        surface = self._app.surface
        if action in DIRECTIONS or action in (Action.NEXT, Action.PREVIOUS):
            adjusting = surface.focused is not None and surface.focused.adjust is not None
            surface.navigate(action)
            (self._app.refresh if adjusting else self._app.relayout)()
        elif action in _PRESSING and surface.focused:
            self.press(surface.focused)

    def _begin(self, key: str, action: Action | None, *, control: bool) -> None:
        # Nothing is held under Ctrl, since macOS never says that a key was let go under Cmd.
        if action in PANS:
            self._keys_held[key] = None if control else action
        elif action in DIRECTIONS and not control:
            self._keys_held[key] = action
            self._repeater.hold(action)
        elif action is not None:
            self._pressed(action)

    def _pad_direction(self, action: Action | None) -> None:
        if action is not None:
            self._use("gamepad")
        self._repeater.hold(action)

    def _captured(self, device: Device, name: str) -> bool:
        capture, self._devices.capture = self._devices.capture, None
        if capture is None or not self._app.dialogs:
            return False
        capture(device, name)
        self._app.refresh()
        return True

    # Mouse

    def mouse_moved(self, point: Point) -> None:
        app = self._app
        self._use("mouse")
        self.pointer.move(point)
        if self.pointer.dragging:
            return
        app.lay_out()
        spot, memory = app.surface.spot_at(*point), app.surface.memory
        if memory.hover != (key := spot.key if spot else None):
            memory.hover = key
            app.relayout()
        app.screen.pointed(point if self._gestures.on_screen(point) else None)

    def mouse_down(self, point: Point, *, primary: bool) -> None:
        self.mouse_moved(point)
        self._app.screen.stirred()
        if primary:
            self.pointer.press(point)
        elif not self._app.dialogs:
            self._app.screen.deselected()

    def mouse_up(self, point: Point) -> None:
        self.pointer.release(point)

    def wheel(self, point: Point, notches: float, *, control: bool) -> None:
        app = self._app
        self.mouse_moved(point)
        on_screen = self._gestures.on_screen(point)
        if on_screen or (control and not app.dialogs):
            factor = _ZOOM_A_NOTCH ** max(-10, min(10, notches))
            app.screen.zoomed(factor, point if on_screen else None)
        elif app.surface.scroll_at(*point, -notches * _SCROLL_POINTS_A_NOTCH * app.scale):
            app.relayout()
            self.mouse_moved(point)

    # Either

    @property
    def _on_widgets(self) -> bool:
        return bool(self._app.dialogs) or self._app.screen.widgets_have_focus

    def press(self, spot: Spot, again: bool = False) -> None:
        app = self._app
        if spot.reason:
            app.sound("refuse")
            app.screen.refused(spot.reason)
        elif spot.typing and (self._devices.in_use == "gamepad" or again):
            app.ask(LetterPad(spot.typing).dialog())
        elif spot.typing:
            self.editor.begin(spot)
            self.editor.deaf = self._devices.in_use == "keyboard"
        elif spot.press:
            app.sound("click")
            app.surface.memory.editing = self._devices.capture = None
            app.screen.control_pressed()
            spot.press()
        app.refresh()

    def _use(self, device: Device) -> None:
        if self.gamepad.sender != self._devices.family and device == "gamepad":
            self._devices.change_family(self.gamepad.sender)
            self._app.refresh()
        if device != self._devices.in_use:
            self._devices.in_use = device
            self._app.surface.memory.hover = None
            self._app.screen.pointed(None)
            self._app.refresh()
