"""Which saves were played last. Dates cannot say: clocks are wrong, and files are copied in."""

import contextlib
from pathlib import Path

from ecs import InputError
from ecs.reading.files import read_text
from game.storage.atomic import locked, write_atomically
from game.storage.tables import is_stored

ORDER_FILE = ".order"


def play_order(folder: Path) -> list[str]:
    """The names of the slots' files and the matches' folders, last played first."""
    try:
        return read_text(folder / ORDER_FILE).split()
    except InputError:
        return []


def note_played(saved: Path) -> None:
    """Put a slot's file or a match's folder first. The game is safe even if this fails."""
    folder = saved.parent
    if play_order(folder)[:1] == [saved.name]:
        return
    with contextlib.suppress(InputError, OSError), locked(folder):
        others = [
            name
            for name in play_order(folder)
            if (folder / name).exists() or is_stored(name.removeprefix("match-"))
        ]
        names = dict.fromkeys([saved.name, *others])
        write_atomically(folder / ORDER_FILE, "\n".join(names).encode())
