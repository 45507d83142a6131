"""Each match's last three autosaves, written while the game goes on."""

import collections
import contextlib
import hashlib
import re
import secrets
import sys
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from ecs import InputError, Match
from ecs.core.snapshot import check_that_it_loads
from ecs.formats.saves import Save, encode_save
from game.storage.atomic import files_in, locked, sweep_drafts, write_atomically
from game.storage.folders import saves_folder
from game.storage.play_order import note_played
from game.storage.summaries import summarised_save

KEPT = 3

_FOLDER_PREFIX = "match-"
_FILE_NAME = re.compile(r"([0-9]+)-[0-9a-f]+\.json")
_THIS_COPY = secrets.token_hex(4)
# One thread keeps the writes in order, and Python lets it finish them before it exits.
_writer = ThreadPoolExecutor(max_workers=1, thread_name_prefix="autosave")
if sys.platform == "emscripten":  # A page has no threads.
    _writer.shutdown()


def new_match_id() -> str:
    return secrets.token_hex(8)


class Autosaver:
    """Saves one match.

    If another copy of the game saves the same match meanwhile, the two have parted ways:
    this one carries on under a new `match_id`, and both can be continued.
    """

    def __init__(self, match_id: str) -> None:
        self.match_id = match_id
        self._root = saves_folder()
        self._waiting: collections.deque[Save] = collections.deque(maxlen=KEPT)
        #: Why the latest save failed, if it did.
        self.problem: str | None = None
        self._began_at = autosaves_in(self._folder())[:1]

    def save(self, match: Match, notes: Mapping[str, Any] | None = None) -> None:
        """Take the save now, since esper is not thread-safe, and write it in the background."""
        try:
            check_that_it_loads(match.world)
        except InputError as error:
            finish_writing()
            self.problem = str(error)
            return
        self._waiting.append(summarised_save(match, self.match_id, notes))
        try:
            _writer.submit(self._write_waiting)
        except RuntimeError:  # There is no thread, as when Python is exiting.
            self._write_waiting()

    def flush(self) -> None:
        """Wait until every save is on disk, or has failed."""
        finish_writing()

    def _folder(self) -> Path:
        return autosave_folder(self._root, self.match_id)

    def _write_waiting(self) -> None:
        while self._waiting:
            try:
                self._write(encode_save(self._waiting.popleft()))
                self.problem = None
            except Exception as error:  # Nobody else would hear of it on this thread.
                self.problem = str(error) or type(error).__name__

    def _write(self, content: bytes) -> None:
        with locked(self._root):
            earlier = autosaves_in(self._folder())
            if earlier and earlier[:1] != self._began_at and _THIS_COPY not in earlier[0].name:
                self.match_id, earlier = new_match_id(), []
            number = _number_of(earlier[0]) + 1 if earlier else 1
            write_atomically(self._folder() / f"{number:06}-{_THIS_COPY}.json", content)
            for old in earlier[KEPT - 1 :]:
                with contextlib.suppress(OSError):
                    old.unlink()
            sweep_drafts(self._folder())
        note_played(self._folder())


def finish_writing() -> None:
    with contextlib.suppress(RuntimeError):
        _writer.submit(lambda: None).result()


def autosave_folder(root: Path, match_id: str) -> Path:
    # An id may come from a stranger's save, so it is never trusted as a path.
    if not re.fullmatch("[a-z0-9-]{1,40}", match_id):
        match_id = hashlib.sha256(match_id.encode(errors="replace")).hexdigest()[:16]
    return root / f"{_FOLDER_PREFIX}{match_id}"


def match_id_of(folder: Path) -> str:
    return folder.name.removeprefix(_FOLDER_PREFIX)


def autosaves_in(folder: Path) -> list[Path]:
    """Newest first, by number, since a clock can be put back."""
    files = [file for file in files_in(folder) if _FILE_NAME.fullmatch(file.name)]
    return sorted(files, key=_number_of, reverse=True)


def _number_of(file: Path) -> int:
    return int(file.name.partition("-")[0])
