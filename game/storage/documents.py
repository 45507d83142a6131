"""Small versioned JSON files in the user folder, such as the settings."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec

from ecs import InputError
from ecs.formats.decoding import convert_exactly
from ecs.formats.files import UnreadableError, read_table
from game.storage.atomic import StorageError, attempt, locked, write_atomically
from game.storage.folders import home

T = TypeVar("T", bound=msgspec.Struct)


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
        """What is stored, or else the defaults and a notice for the player. It never raises."""
        try:
            return self._read()[0], None
        except StorageError as error:
            return self.kind(), f"{error}. The defaults are in use."
        except InputError as error:
            damage = error
        try:
            # Another copy of the game may have mended it since, so it is read again under the lock.
            with locked(self.path.parent):
                value, _, notice = self._read_or_set_aside()
        except StorageError as error:
            return self.kind(), f"{damage}, and {error}. The defaults are in use."
        return value, notice

    def update(self, change: Callable[[T], T]) -> T:
        """Store `change(what is stored now)` and return it, or raise `StorageError`.

        A value that would not load again is refused with an `InputError`.
        """
        with locked(self.path.parent):
            value, table, _ = self._read_or_set_aside()
            fields = msgspec.json.decode(msgspec.json.encode(change(value)))
            changed = convert_exactly(fields, self.kind)
            # Keys that a later release added to this format are kept.
            others = {k: v for k, v in table.items() if k not in self.kind.__struct_encode_fields__}
            content = msgspec.json.encode({"format": self.format} | others | fields)
            write_atomically(self.path, msgspec.json.format(content) + b"\n")
        return changed

    def _read(self) -> tuple[T, dict[str, Any]]:
        """Raises `StorageError` for a file to leave alone, and `InputError` for a damaged one."""
        try:
            table = read_table(self.path)
        except UnreadableError as error:
            if isinstance(error.__cause__, FileNotFoundError | NotADirectoryError):
                return self.kind(), {}
            raise StorageError(str(error)) from error
        version = table.pop("format", self.format)
        if type(version) is not int:
            raise InputError(f"{self.name} is damaged: format: expected a number")
        if version > self.format:
            raise StorageError(f"{self.name} is from a newer Tilewright, so it is left as it is")
        try:
            return convert_exactly(table, self.kind), table
        except InputError as error:
            raise InputError(f"{self.name} is damaged: {error}") from None

    def _read_or_set_aside(self) -> tuple[T, dict[str, Any], str | None]:
        try:
            return *self._read(), None
        except StorageError:
            raise
        except InputError as damage:
            path = self.path
            with attempt(f"set {path.name} aside"):
                names = (path.with_stem(f"{path.stem}.damaged-{n}") for n in itertools.count(1))
                aside = path.rename(next(name for name in names if not name.exists()))
            return self.kind(), {}, f"{damage}. It is kept as {aside}, and a fresh one is started."
