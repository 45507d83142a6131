"""Telling the player that the browser is not keeping their files, and offering a save instead."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from game.screens.saves import download_save
from game.shell.front_end import WebPage
from game.shell.shell import Shell
from game.storage.library import list_saves
from game.ui.dialog import Answer, Dialog

TITLE = "This browser is not saving"

_FULL = "Its storage is full. Deleting old games under Load makes room."
_REFUSED = "It does not let this page store anything, as can happen in a private window."
_ADVICE = (
    "You can play on, but what you do is lost when the page closes. To keep a game, download its "
    "save, now or later under Load. It opens there again, and on the desktop."
)


class Unkept:
    """It warns at the first refusal, and again for each further match or slot."""

    def __init__(self, app: Shell, page: WebPage) -> None:
        self._app, self._page = app, page
        self._warned_of: set[object] = set()

    def warn(self, files: Sequence[Path], *, full: bool) -> None:
        app, unkept = self._app, {e.path: e for e in list_saves() if e.path in files}
        saves = {e.match_id if e.auto else (e.path, e.saved_at): e for e in unkept.values()}
        news = [entry for key, entry in saves.items() if key not in self._warned_of]
        if self._warned_of and not news:
            return
        self._warned_of |= {TITLE, *saves}
        answers = [Answer("Play on")]
        if news:
            download = partial(download_save, app, self._page, news[0])
            answers.insert(0, Answer("Download the save", download, "primary"))
        app.dialogs = [dialog for dialog in app.dialogs if dialog.title != TITLE]
        app.interrupt(Dialog(TITLE, f"{_FULL if full else _REFUSED}\n\n{_ADVICE}", answers))
