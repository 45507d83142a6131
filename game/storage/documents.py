"""Small versioned JSON files in the user folder, such as the settings."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec

from ecs import InputError
from ecs.reading.decoding import convert_exactly, key_form
from ecs.reading.files import UnreadableError, read_mapping
from game.storage.atomic import StorageError, attempt, locked, write_atomically
from game.storage.folders import home
from game.storage.salvage import salvage

T = TypeVar("T", bound=msgspec.Struct)

_MOST_NAMED = 3


class _Header(msgspec.Struct):
    format: int = 1


@dataclass(frozen=True)
class Document(Generic[T]):
    """The file `name`, holding a `kind` whose every field has a default."""

    name: str
    kind: type[T]
    format: int = 1

    @property
    def path(self) -> Path:
        return home() / self.name

    def load(self) -> tuple[T, str | None]:
        """All that is sound of what is stored, and a notice about the rest. It never raises."""
        try:
            value, _, damage = self._read()
        except StorageError as error:
            return self.kind(), f"{error}. The defaults are in use."
        if damage is None:
            return value, None
        try:
            # Another copy of the game may have mended it since, so it is read again under the lock.
            with locked(self.path.parent):
                value, _, notice = self._read_and_mend()
        except StorageError as error:
            return value, f"{damage}. It is not mended: {error}."
        return value, notice

    def update(self, change: Callable[[T], T]) -> T:
        """Store `change(what is stored now)` and return it, or raise `StorageError`.

        A value that would not load again is refused with an `InputError`.
        """
        with locked(self.path.parent):
            value, others, _ = self._read_and_mend()
            return self._write(change(value), others)

    def _write(self, value: T, others: dict[str, Any]) -> T:
        fields = msgspec.json.decode(msgspec.json.encode(value))
        checked = convert_exactly(fields, self.kind)
        content = msgspec.json.encode({"format": self.format} | others | fields)
        write_atomically(self.path, msgspec.json.format(content) + b"\n")
        return checked

    def _read(self) -> tuple[T, dict[str, Any], str | None]:
        """What is sound, the keys that a later release added, and what is damaged.

        Raises `StorageError` for a file to leave alone.
        """
        try:
            table = read_mapping(self.path)
        except UnreadableError as error:
            if isinstance(error.__cause__, FileNotFoundError | NotADirectoryError):
                return self.kind(), {}, None
            raise StorageError(str(error)) from error
        except InputError as error:
            return self.kind(), {}, f"{error}. The defaults are in use"
        header, complaints = salvage(table, _Header)
        if header.format > self.format:
            raise StorageError(f"{self.name} is from a newer Tilewright, so it is left as it is")
        value, dropped = salvage(table, self.kind)
        complaints += dropped
        known = set(map(key_form, ("format", *self.kind.__struct_fields__)))
        others = {key: entry for key, entry in table.items() if key_form(key) not in known}
        return value, others, self._left_out(complaints) if complaints else None

    def _left_out(self, complaints: list[str]) -> str:
        more = len(complaints) - _MOST_NAMED
        named = [*complaints[:_MOST_NAMED], *([f"And {more:,} more"] if more > 0 else [])]
        return f"Left out of {self.name}: {'. '.join(named)}"

    def _read_and_mend(self) -> tuple[T, dict[str, Any], str | None]:
        value, others, damage = self._read()
        if damage is None:
            return value, others, None
        path = self.path
        with attempt(f"set {path.name} aside"):
            names = (path.with_stem(f"{path.stem}.damaged-{n}") for n in itertools.count(1))
            aside = next(name for name in names if not name.exists())
            write_atomically(aside, path.read_bytes())
        self._write(value, others)
        return value, others, f"{damage}. The file as it was is kept as {aside}"
