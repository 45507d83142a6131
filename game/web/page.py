"""The front end of an exported site: the owner's own menus and tables, drawn by the usual client.

`client/site/worker.js` calls `turn` again and again, and stores whatever files each turn wrote.
"""

import contextlib
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import msgspec

from ecs.basics.errors import PLUGIN_FAILURES
from game.hall.hall import Hall
from game.hall.saving import Autosaves
from game.mods.catalog import Catalog
from game.online import art
from game.online.guest import Guest
from game.online.limits import MAX_OWNERS_MESSAGE_BYTES
from game.screens.navigator import Navigator
from game.shell.app import LONGEST_TICK, App
from game.storage.library import list_saves
from game.table.pacing import THINKING_SECONDS_A_FRAME
from game.web.unkept import Unkept

#: Where the export's Python, plugins and stand-ins for art are unpacked.
ROOT = Path("/app")
#: In there: the address of each picture, sound and font.
ADDRESSES = "addresses.json"

# The client plays slides and effects by itself, at the display's own rate.
_SECONDS_A_FRAME = 1 / 20


class _Visit(msgspec.Struct):
    link: str
    fragment: str
    #: The match that this tab had open before it was reloaded.
    bookmark: str


class _File(msgspec.Struct):
    name: str
    content: bytes


class Page:
    def __init__(self, visit: str) -> None:
        self._visit = msgspec.json.decode(visit, type=_Visit)
        self.link = self._visit.link
        for name, address in msgspec.json.decode((ROOT / ADDRESSES).read_bytes()).items():
            art.already_at(ROOT / name, address)
        self._hall = Hall(Catalog())
        self._guest = Guest(self._open, MAX_OWNERS_MESSAGE_BYTES, stores_settings=True)
        self._asked: dict[str, Any] = {}
        self._turned = self._drawn = time.monotonic()
        #: When the next frame is due, if anything on the screen is under way.
        self._due: float | None = None

    def download(self, name: str, content: bytes) -> None:
        self._asked["download"] = name, content

    def choose_file(self) -> None:
        self._asked["chooseFile"] = True

    def not_stored(self, full: bool, paths: Sequence[str]) -> None:
        """The browser has refused these files, which are still in memory."""
        self._unkept.warn(list(map(Path, paths)), full=full)
        self._due = 0

    def turn(self, messages: Sequence[str]) -> tuple[list[str], float | None]:
        """Returns any updates for the client, and in how many seconds another turn is due."""
        before, self._turned = self._turned, time.monotonic()
        versions = self._versions()
        for message in messages:
            with self._guarded():
                self._receive(msgspec.json.decode(message))
        wait: float | None = 0
        if self._versions() == versions:  # Whoever has just moved sees that before a bot thinks.
            with self._guarded():
                wait = self._hall.update(self._turned - before)
        due = self._due is not None and self._turned >= self._due
        updates = self._draw() if messages or due or self._versions() != versions else []
        if updates and wait is None and self._hall.tables:
            wait = _SECONDS_A_FRAME  # A screen may have given its table something to do.
        frame = None if self._due is None else max(0, self._due - time.monotonic())
        return updates, min((each for each in (wait, frame) if each is not None), default=None)

    def _open(self, app: App) -> None:
        app.web_page, visit = self, self._visit
        self._go, self._unkept = Navigator(app, self._hall, remote=True), Unkept(app, self)
        self._go.main_menu()
        with self._guarded():
            if visit.fragment:
                self._go.open_code(unquote(visit.fragment))
            elif visit.bookmark:
                saves = (e for e in list_saves() if e.auto and e.match_id == visit.bookmark)
                if entry := next(saves, None):
                    self._go.resume(entry)

    def _receive(self, message: dict[str, Any]) -> None:
        if message["type"] != "file":
            self._guest.receive(message)
            return
        chosen = msgspec.convert(message, _File)
        (file := Path(tempfile.mkdtemp(), Path(chosen.name).name)).write_bytes(chosen.content)
        self._go.open_file(file)

    def _draw(self) -> list[str]:
        now, updates = time.monotonic(), []
        seconds = 0 if self._due is None else min(now - self._drawn, LONGEST_TICK)
        self._drawn = self._due = now
        with self._guarded():
            moving = self._guest.update(seconds)
            # A screen that has used a whole slice is thinking, as for a hint, and needs no rest.
            thinking = time.monotonic() - now >= THINKING_SECONDS_A_FRAME
            updates = self._guest.outgoing()
            self._due = now + _SECONDS_A_FRAME * (bool(updates) or not thinking) if moving else None
        # A page has no last moment in which to save, so no move is shown before it is written.
        for table in self._hall.tables.values():
            table.storage.flush()
        if (bookmark := self._bookmark()) != self._visit.bookmark:
            self._asked["bookmark"] = self._visit.bookmark = bookmark
        asked, self._asked = self._asked, {}
        return [msgspec.json.encode(asked).decode(), *updates] if asked else updates

    def _bookmark(self) -> str:
        table = self._hall.tables.get(self._hall.bookmark or "")
        return table.storage.match_id if table and isinstance(table.storage, Autosaves) else ""

    def _versions(self) -> list[int]:
        return [table.version for table in self._hall.tables.values()]

    @contextlib.contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except PLUGIN_FAILURES as error:
            if not (self._guest.app and self._guest.app.screens):
                raise
            self._go.trouble(error)
