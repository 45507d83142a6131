"""Typing in a text field."""

from ecs.basics.words import is_text
from game.controls.actions import Action
from game.controls.repeater import Repeater
from game.shell.screen import ScreenStack
from game.ui.caret import Caret
from game.ui.layout import Spot, Typing

_WAYS = {"LEFT": -1, "RIGHT": 1, "BACKSPACE": -1, "DELETE": 1}
_REPEAT_SECONDS = 0.04


class TextEntry:
    def __init__(self, app: ScreenStack) -> None:
        self._app = app
        #: Holds a key's name, and whether Shift and Ctrl came with it.
        self.repeater: Repeater[tuple[str, bool, bool]] = Repeater(self._step, _REPEAT_SECONDS)
        #: Set from when a key opens a field until the next, so that a Space is not typed as well.
        self.deaf = False

    def begin(self, spot: Spot) -> None:
        """With everything selected, so that typing replaces it."""
        assert spot.typing
        memory = self._app.surface.memory
        memory.editing, memory.caret = spot.key, Caret(at=len(spot.typing.text))

    def point(self, spot: Spot, x: float, *, select: bool) -> None:
        """Put the caret under the pointer."""
        assert spot.typing
        memory = self._app.surface.memory
        if memory.editing != spot.key:
            self.begin(spot)
        memory.focus, self.deaf = spot.key, False
        self._caret.move(spot.typing.place_at(x), select=select)
        self._app.relayout()

    def typed(self, text: str) -> None:
        if self.deaf or not text or not all(map(is_text, text)):
            return
        if typing := self._typing() or (None if text.isspace() else self._resume()):
            self._replace(typing, text)

    def fill_in(self, key: str, text: str, *, stay: bool, submit: bool) -> None:
        """For a front end with fields of its own, which says all that one now holds."""
        app = self._app
        app.lay_out()
        surface = app.surface
        if not ((spot := surface.spots.get(key)) and (typing := spot.typing)):
            return
        self.repeater.hold(None)
        text = "".join(filter(is_text, text))
        typing.change(fitting := self._fitting(typing, text, typing.most))
        surface.memory.editing = key if stay else None
        surface.memory.caret.move(len(fitting))
        if submit and fitting == text:
            self._submit(typing)
        app.refresh()

    def takes(self, name: str, *, shift: bool, control: bool) -> bool:
        """While a field is being typed in, keys are letters and not actions."""
        typing, app = self._typing(), self._app
        if typing is None and (len(name) == 1 or name == "BACKSPACE"):
            typing = self._resume()
        if typing is None:
            return False
        self.repeater.hold(None)
        start, end = self._caret.span
        if (control and name == "V") or (shift and name == "INSERT"):
            self._replace(typing, " ".join(app.paste().splitlines()))
        elif control and name in ("C", "X", "INSERT"):
            app.copy(typing.text[start:end] or typing.text)
            if name == "X":
                self._replace(typing, "")
        elif control and name == "A":
            self._caret.anchor, self._caret.at = 0, len(typing.text)
        elif name in ("HOME", "END"):
            self._caret.move(0 if name == "HOME" else len(typing.text), select=shift)
        elif name in _WAYS and control:
            # Not repeated, since macOS never says that a key was let go under Cmd.
            self._step((name, shift, control))
        elif name in _WAYS:
            self.repeater.hold((name, shift, control))
        elif name in ("ENTER", "NUM_ENTER", "ESCAPE", "TAB", "UP", "DOWN"):
            app.surface.memory.editing = None
            if name.endswith("ENTER"):
                self._submit(typing)
            app.refresh()
            return name not in ("TAB", "UP", "DOWN")
        app.relayout()
        return True

    def _step(self, press: tuple[str, bool, bool]) -> None:
        if (typing := self._typing()) is None:
            return
        (name, shift, control), caret = press, self._caret
        start, end = caret.span
        beside = caret.beside(typing.text, _WAYS[name], word=control)
        if name in ("BACKSPACE", "DELETE"):
            if start == end:
                caret.move(beside, select=True)
            self._replace(typing, "")
        elif start == end or shift or control:
            caret.move(beside, select=shift)
        else:
            caret.move(start if name == "LEFT" else end)
        self._app.relayout()

    @property
    def _caret(self) -> Caret:
        return self._app.surface.memory.caret

    def _typing(self) -> Typing | None:
        self._app.lay_out()
        surface = self._app.surface
        spot = surface.spots.get(surface.memory.editing or "")
        return spot.typing if spot else None

    def _submit(self, typing: Typing) -> None:
        """It counts as a press, so that a second Enter meets nothing that lay under the field."""
        with self._app.guard.press(Action.CONFIRM.value, self._app.sight()):
            if typing.submit:
                typing.submit()

    def _resume(self) -> Typing | None:
        """In a dialog that has a field, a letter is never an action: it goes at the field's end."""
        surface = self._app.surface
        spots = (surface.focused, *surface.spots.values()) if self._app.dialogs else ()
        spot = next((spot for spot in spots if spot and spot.typing), None)
        if spot is None or spot.typing is None:
            return None
        surface.memory.editing = surface.memory.focus = spot.key
        self._caret.move(len(spot.typing.text))
        return spot.typing

    def _fitting(self, typing: Typing, text: str, room: int) -> str:
        if len(text) > room:
            words = f"At most {typing.most:,} letters fit here, so the rest was left out."
            self._app.toast(words, "ui/warning", "hint")
        return text[: max(0, room)]

    def _replace(self, typing: Typing, text: str) -> None:
        """Put `text` in place of the selection, as much of it as there is room for."""
        start, end = self._caret.span
        before, after = typing.text[:start], typing.text[end:]
        typing.change(
            before + self._fitting(typing, text, typing.most - len(before + after)) + after
        )
        self._app.refresh()
        # Counted from the end, since the field's owner may have dropped some of what was typed.
        if changed := self._typing():
            self._caret.move(max(0, len(changed.text) - len(after)))
            self._app.relayout()
