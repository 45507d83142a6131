"""Writing a file so that it is always either the old one or the new one, whole."""

import os
import secrets
from pathlib import Path

from ecs import InputError


class StorageError(InputError):
    """A file could not be written. Nothing that was already stored is harmed."""


def write_atomically(path: Path, content: bytes) -> None:
    draft = path.with_name(f".{secrets.token_hex(6)}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise StorageError(f"cannot write {path}: {error.strerror}") from error
