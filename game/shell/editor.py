"""Typing in a text field."""

from game.shell.screen import ScreenStack
from game.ui.layout import Typing


class Editor:
    def __init__(self, app: ScreenStack) -> None:
        self._app = app

    def typed(self, text: str) -> None:
        if (typing := self._typing()) and text.isprintable():
            self._set_text(typing, typing.text + text)

    def erased(self) -> None:
        if typing := self._typing():
            self._set_text(typing, typing.text[:-1])

    def takes(self, name: str, *, control: bool) -> bool:
        """While a field is being typed in, keys are letters and not actions."""
        typing, app = self._typing(), self._app
        if typing is None:
            return False
        if control and name == "V":
            self._set_text(typing, typing.text + app.paste())
        elif control and name in ("C", "X"):
            app.copy(typing.text)
        if name == "DELETE" or (control and name in ("A", "X", "BACKSPACE")):
            self._set_text(typing, "")
        elif name in ("ENTER", "NUM_ENTER", "ESCAPE", "TAB", "UP", "DOWN"):
            app.surface.memory.editing = None
            if name.endswith("ENTER") and typing.submit:
                typing.submit()
            app.refresh()
            return name not in ("TAB", "UP", "DOWN")
        return True

    def _typing(self) -> Typing | None:
        self._app.lay_out()
        surface = self._app.surface
        spot = surface.spots.get(surface.memory.editing or "")
        return spot.typing if spot else None

    def _set_text(self, typing: Typing, text: str) -> None:
        typing.change(text[: typing.most])
        self._app.refresh()
