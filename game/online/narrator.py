"""What a screen reader says unasked: where the focus is, and what is new."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import cast

from game.play.board_screen import BoardScreen
from game.shell.app import App
from game.table.notes import LogLine
from game.table.session import Session
from game.ui.dialog import Dialog
from game.ui.geometry import Rect
from game.ui.layout import Layout, Memory, Spot, Widget
from game.ui.marks import Art, Mark, Words
from game.ui.widgets import Text

_ROOM = Rect(0, 0, 4000, 4000)
_FIGURE = re.compile(r"[-+−×]?[\d.,]+%?")


class Narrator:
    """A page cannot tell whether it is being read out, so it is always given the words."""

    def __init__(self, app: App) -> None:
        self._app = app
        #: Whether a control was pressed by its name, which only a screen reader does.
        self.by_name = False
        self._session: Session | None = None
        self._log: Sequence[LogLine] = ()
        self._toasts: Sequence[object] = ()
        self._dialog: Dialog | None = None
        self._prompt = ""
        self._marks: Sequence[Mark] = ()

    def here(self) -> str:
        app = self._app
        if app.devices.pointing:
            return ""
        if app.router.shows_focus:
            return self._control(spot) if (spot := app.surface.focused) else ""
        screen = self._board
        if screen is None or (square := screen.cursor) is None:
            return ""
        tips = (self._words_of(layer.tooltip(square)) for layer in screen.layers)
        return _sentences([screen.view.read_out(square), *tips])

    def news(self) -> list[str]:
        """Since it was last asked: lines of the log, toasts, a dialog, and the prompt."""
        app, screen = self._app, self._board
        lines = self._logged(screen.session) if screen else []
        heard, self._toasts = set(map(id, self._toasts)), list(app.toasts)
        lines += [t.text for t in app.toasts if id(t) not in heard and t.text not in lines]
        before, self._dialog = self._dialog, app.dialogs[-1] if app.dialogs else None
        if self._dialog not in (None, before):
            lines.append(_words(app.surface.marks()))
        # Describing the prompt again takes time, which those who point at it need not cost.
        listening = self.by_name or not app.devices.pointing
        if screen and listening and not app.dialogs and app.marks is not self._marks:
            self._marks = app.marks
            prompt, self._prompt = self._prompt, self._words_of(screen.guidance())
            lines += [self._prompt] * (self._prompt != prompt)
        return list(filter(None, lines))

    @property
    def _board(self) -> BoardScreen | None:
        screen = self._app.screen
        in_sight = isinstance(screen, BoardScreen) and screen.session.curtain is None
        return cast(BoardScreen, screen) if in_sight else None

    def _logged(self, session: Session) -> list[str]:
        """Another reader's log, or another game's, is no news."""
        old, self._log = self._log, session.log
        same, self._session = session is self._session, session
        if not same or old is self._log:
            return []
        known = set(map(id, old))
        new = [line.text for line in self._log if id(line) not in known]
        return new if not old or len(new) < len(self._log) else []

    def _control(self, spot: Spot) -> str:
        name = spot.label or spot.tip or spot.key
        on_it = [mark for mark in self._app.surface.marks() if spot.rect.contains(mark.rect)]
        if spot.typing:
            name = f"{spot.key}, text field"
        elif spot.label and spot.label == _words(m for m in on_it if isinstance(m.look, Words)):
            name = _words(on_it)
        more = f"Unavailable: {spot.reason}" if spot.reason else self._app.devices.worded(spot.tip)
        return _sentences(dict.fromkeys([name, more]))

    def _words_of(self, widget: Widget | str | None) -> str:
        if widget is None:
            return ""
        layout = Layout(self._app.skin, Memory(), _ROOM)
        (Text(widget) if isinstance(widget, str) else widget).place(layout, _ROOM)
        return _words(layout.marks)


def _words(marks: Iterable[Mark]) -> str:
    """A figure beside a picture is an amount of it, as in "+3 gold"."""
    looks = [mark.look for mark in marks if isinstance(mark.look, Words | Art)]
    said = []
    for before, look in pairwise([None, *looks]):
        if isinstance(look, Words):
            said.append(look.text)
            file = before.file if isinstance(before, Art) and not before.name else None
            if file and file.parent.name not in ("ui", "face") and _FIGURE.fullmatch(look.text):
                said.append(file.stem.replace("-", " "))
        elif isinstance(look, Art) and look.name:
            said.append(look.name)
    return " ".join(said)


def _sentences(parts: Iterable[str]) -> str:
    return " ".join(part if part[-1] in ".!?…" else f"{part}." for part in parts if part)
