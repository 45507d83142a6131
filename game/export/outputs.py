"""Writing an export so that it is whole or absent, and takes the place of no one else's files."""

import contextlib
import hashlib
import os
import secrets
import shutil
from collections.abc import Iterator
from pathlib import Path

import msgspec

from game.mods.archives import RECEIPT
from game.mods.mod import is_litter
from game.storage.atomic import attempt
from game.table.storage import NotStoredError


class _Receipt(msgspec.Struct, frozen=True):
    owner: str
    #: Each file's digest, by its path in the folder.
    files: dict[str, str]


def check_file(path: Path) -> None:
    """Refuse now what `whole_file` would refuse when the work is done."""
    if path.exists() and not path.is_file():
        raise NotStoredError(f"cannot write {path}: a folder or a device has that name")
    _writable_place(path.parent)


@contextlib.contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """A draft to write, which becomes `path` if the block ends well."""
    check_file(path)
    with attempt(f"write {path}"), _scratch(path.parent) as scratch:
        yield (draft := scratch / path.name)
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.replace(path)


def check_folder(folder: Path, owner: str) -> list[Path]:
    """Refuse a folder that is neither new, nor empty, nor an earlier export of `owner`'s.

    Returns the entries that the earlier export wrote. Hidden ones, as `.git` is, count for nothing.
    """
    _writable_place(folder)
    receipt = _receipt_in(folder)
    if receipt is None or receipt.owner != owner:
        if folder.is_dir() and not all(is_litter(entry.name) for entry in folder.iterdir()):
            whose = f"the export of {receipt.owner}" if receipt else "other files"
            raise NotStoredError(f"{folder} holds {whose}; name a new or an empty folder")
        return [folder / RECEIPT] if receipt else []  # `rm site/*` leaves it behind.
    tops = {name.partition("/")[0] for name in receipt.files}
    earlier = [entry for entry in folder.iterdir() if entry.name in tops]
    for file in (file for entry in earlier for file in _files_under(entry)):
        listed = receipt.files.get(file.relative_to(folder).as_posix())
        if listed != _digest(file) and file.name != ".DS_Store":
            raise NotStoredError(
                f"{file} is not as the last export left it; move it away, or name a new folder"
            )
    return [*earlier, folder / RECEIPT]


@contextlib.contextmanager
def whole_folder(folder: Path, owner: str) -> Iterator[Path]:
    """An empty draft to fill, whose files go into `folder` if the block ends well."""
    check_folder(folder, owner)
    with attempt(f"write {folder}"), _scratch(folder) as scratch:
        (draft := scratch / "new").mkdir()
        yield draft
        files = {file.relative_to(draft).as_posix(): _digest(file) for file in _files_under(draft)}
        (draft / RECEIPT).write_bytes(msgspec.json.encode(_Receipt(owner, files)))
        if not folder.exists():
            folder.parent.mkdir(parents=True, exist_ok=True)
            draft.rename(folder)
            return
        earlier = check_folder(folder, owner)
        arriving = [(entry, folder / entry.name) for entry in draft.iterdir()]
        for _, place in arriving:
            if os.path.lexists(place) and place not in earlier:
                raise NotStoredError(f"{place} is in the way; move it, or name a new folder")
        # The folder itself stays, since it may be a checkout, or where a terminal is.
        (old := scratch / "old").mkdir()
        _move_all([*((entry, old / entry.name) for entry in earlier), *arriving])


def _move_all(moves: list[tuple[Path, Path]]) -> None:
    with contextlib.ExitStack() as undo:
        for source, target in moves:
            source.rename(target)
            undo.callback(target.rename, source)
        undo.pop_all()


@contextlib.contextmanager
def _scratch(near: Path) -> Iterator[Path]:
    """A hidden folder on the same disk, so that a rename finishes the work."""
    scratch = _writable_place(near) / f".export-{secrets.token_hex(6)}"
    try:
        scratch.mkdir()
        yield scratch
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _writable_place(folder: Path) -> Path:
    """The folder, or the nearest above it that exists."""
    nearest = next(place for place in (folder, *folder.absolute().parents) if place.exists())
    if not nearest.is_dir():
        raise NotStoredError(f"cannot write in {folder}: {nearest} is not a folder")
    if not os.access(nearest, os.W_OK):
        raise NotStoredError(f"cannot write in {folder}: permission denied")
    return nearest


def _receipt_in(folder: Path) -> _Receipt | None:
    with contextlib.suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode((folder / RECEIPT).read_bytes(), type=_Receipt)
    return None


def _files_under(entry: Path) -> list[Path]:
    return [path for path in (entry, *sorted(entry.rglob("*"))) if not path.is_dir()]


def _digest(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()[:16] if file.is_file() else ""
