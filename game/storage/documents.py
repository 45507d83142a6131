"""Small versioned JSON files in the user folder, such as the settings."""

import contextlib
import itertools
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec

from ecs import InputError
from ecs.reading.decoding import convert_exactly, key_form
from ecs.reading.files import UnreadableError, parse_mapping, read_text
from game.storage.atomic import attempt, locked, write_atomically
from game.storage.folders import home
from game.storage.salvage import salvage
from game.table.storage import NotStoredError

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
    #: No other user of this computer may read it.
    private: bool = False

    @property
    def path(self) -> Path:
        return home() / self.name

    def load(self) -> tuple[T, str | None]:
        """All that is sound of what is stored, and a notice about the rest. It never raises."""
        try:
            value, _, complaints = self._read()
        except NotStoredError as error:
            return self.kind(), str(error)
        if not complaints:
            return value, None
        more = len(complaints) - _MOST_NAMED
        named = [*complaints[:_MOST_NAMED], *([f"And {more:,} more"] if more > 0 else [])]
        kept = f"Before it is next written, the file is copied to {self._aside()}"
        return value, f"Left out of {self.name}: {'. '.join(named)}. {kept}"

    def update(self, change: Callable[[T], T]) -> T:
        """Store `change(what is stored now)` and return it, or raise `NotStoredError`.

        A value that would not load again is refused with an `InputError`.
        """
        with locked(self.path.parent):
            value, others, complaints = self._read()
            fields = msgspec.json.decode(msgspec.json.encode(change(value)))
            checked = convert_exactly(fields, self.kind)
            if complaints:
                with attempt(f"set {self.path.name} aside"):
                    write_atomically(self._aside(), self.path.read_bytes(), private=self.private)
            content = msgspec.json.encode({"format": self.format} | others | fields)
            write_atomically(self.path, msgspec.json.format(content) + b"\n", private=self.private)
        return checked

    def _read(self) -> tuple[T, dict[str, Any], list[str]]:
        """What is sound, the keys that a later release added, and what is wrong with the rest.

        Raises `NotStoredError` for a file to leave alone.
        """
        if self.private:
            with contextlib.suppress(OSError):
                self.path.chmod(0o600)
        try:
            # A power cut can leave a file empty or all zeros, with no entry to lose.
            written = parse_mapping(read_text(self.path).strip("\0").rstrip() or "{}", self.name)
        except UnreadableError as error:
            if isinstance(error.__cause__, FileNotFoundError | NotADirectoryError):
                return self.kind(), {}, []
            raise NotStoredError(str(error)) from error
        except InputError as error:
            unused = f"It is neither used nor changed until you mend or remove {self.path}"
            raise NotStoredError(f"{error}. {unused}") from error
        header, complaints = salvage(written, _Header)
        if header.format > self.format:
            raise NotStoredError(f"{self.name} is from a newer Tilewright, so it is left as it is")
        value, dropped = salvage(written, self.kind)
        known = set(map(key_form, ("format", *self.kind.__struct_fields__)))
        others = {key: entry for key, entry in written.items() if key_form(key) not in known}
        return value, others, complaints + dropped

    def _aside(self) -> Path:
        names = (self.path.with_stem(f"{self.path.stem}.damaged-{n}") for n in itertools.count(1))
        return next(name for name in names if not name.exists())
