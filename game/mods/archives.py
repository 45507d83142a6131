"""Packing a mod's zip, and unpacking one or copying its folder without trusting either."""

import hashlib
import io
import shutil
import stat
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath

from ecs import InputError
from game.mods.mod import is_litter
from game.storage.folders import home

MAX_UNPACKED_BYTES = 200 * 10**6
MAX_FILES = 20_000
#: In the folder of a built program, where it lists that program's files.
RELEASE_LIST = "release.json"
#: In a folder that an export wrote. Only what it lists may be replaced.
RECEIPT = ".tilewright-export"
SIGNS_OF_AN_EXPORT = RECEIPT, RELEASE_LIST

_ZIP_FAILURES = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


def unpack(archive: Path, target: Path) -> None:
    """Unpack into an empty folder, once every entry has proved harmless."""
    with _opened(archive) as zipped:
        members = [(entry, _safe_parts(entry, archive.name)) for entry in zipped.infolist()]
        # A member is never read past the size that it declares, so this sum can be trusted.
        _check_size(archive.name, [entry.file_size for entry, _ in members])
        for entry, parts in members:
            if parts and not entry.filename.endswith(("/", "\\")):
                file = target.joinpath(*parts)
                file.parent.mkdir(parents=True, exist_ok=True)
                with zipped.open(entry) as packed, file.open("xb") as unpacked:
                    shutil.copyfileobj(packed, unpacked)


def copy(folder: Path, target: Path) -> None:
    """Copy a folder into an empty one, under the same limits as a zip."""
    for file in files_to_share(folder):
        twin = target / file.relative_to(folder)
        twin.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, twin)


def pack(folder: Path, top: str) -> bytes:
    """A zip of a folder's files under the name `top`. The same files give the same zip."""

    def is_made_from_them(entry: Path) -> bool:
        """As an earlier version's zip is, or an export."""
        if entry.is_dir():
            return any((entry / sign).exists() for sign in SIGNS_OF_AN_EXPORT)
        return any(map(entry.match, (f"{top}-*.zip", f"{top}-*.tar.gz", f"{top}.pdf")))

    files = files_to_share(folder, is_made_from_them)
    with zipfile.ZipFile(content := io.BytesIO(), "w") as zipped:
        for file in files:
            entry = zipfile.ZipInfo(f"{top}/{file.relative_to(folder).as_posix()}")
            _safe_parts(entry, folder.name)
            entry.external_attr = 0o644 << 16
            zipped.writestr(entry, file.read_bytes(), zipfile.ZIP_DEFLATED)
    return content.getvalue()


def files_to_share(folder: Path, left_out: Callable[[Path], bool] = lambda _: False) -> list[Path]:
    """All but the hidden ones. A link is refused, and so is more than a zip may hold."""
    files = list(_plain_files(folder, left_out))
    _check_size(folder.name, [file.stat().st_size for file in files])
    return files


def unpacked_copy(archive: Path) -> Path:
    """A zip's contents in the cache, unpacked again only when they change."""
    with _opened(archive) as zipped:
        contents = [(entry.filename, entry.CRC, entry.file_size) for entry in zipped.infolist()]
    folder = _cache_of(archive) / _digest(contents)
    if folder.is_dir():
        return folder
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".") as scratch:
        draft = Path(scratch, "mod")
        draft.mkdir()
        unpack(archive, draft)
        try:
            draft.rename(folder)
        except OSError:
            # Another copy of the game may have been quicker.
            if not folder.is_dir():
                raise
    for older in folder.parent.iterdir():
        if older != folder and not is_litter(older.name):
            shutil.rmtree(older, ignore_errors=True)
    return folder


def forget_copy(archive: Path) -> None:
    shutil.rmtree(_cache_of(archive), ignore_errors=True)


def _cache_of(archive: Path) -> Path:
    return home() / "cache" / "mods" / _digest(str(archive.absolute()))


def _digest(value: object) -> str:
    return hashlib.blake2b(ascii(value).encode(), digest_size=8).hexdigest()


@contextmanager
def _opened(archive: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(archive) as zipped:
            yield zipped
    except FileExistsError as error:
        raise InputError(f"{archive.name} holds {Path(error.filename).name!r} twice") from None
    except _ZIP_FAILURES as error:
        raise InputError(f"{archive.name} is not a zip that can be read: {error}") from None


def _safe_parts(entry: zipfile.ZipInfo, where: str) -> tuple[str, ...]:
    """Where an entry belongs, or nowhere for litter. Windows' rules are the stricter."""
    path = PureWindowsPath(entry.filename)
    if path.anchor or any(":" in part or not part.strip(". ") for part in path.parts):
        raise InputError(f"{where} is refused: {entry.filename[:80]!r} escapes the mod's folder")
    if stat.S_ISLNK(entry.external_attr >> 16):
        raise InputError(f"{where} is refused: {entry.filename[:80]!r} is a link")
    # The other methods are inflated without a bound, whatever size the entry declares.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError(f"{where} is refused: zip it again with the usual method, Deflate")
    return () if any(map(is_litter, path.parts)) else path.parts


def _plain_files(folder: Path, left_out: Callable[[Path], bool]) -> Iterator[Path]:
    for entry in sorted(folder.iterdir()):
        if is_litter(entry.name) or left_out(entry):
            continue
        if entry.is_symlink() or not (entry.is_dir() or entry.is_file()):
            raise InputError(f"{entry} is refused: it is a link, not a plain file or folder")
        yield from _plain_files(entry, left_out) if entry.is_dir() else [entry]


def _check_size(where: str, sizes: list[int]) -> None:
    if sum(sizes) > MAX_UNPACKED_BYTES:
        limit = MAX_UNPACKED_BYTES // 10**6
        raise InputError(f"{where} is refused: it holds more than the limit of {limit} MB unpacked")
    if len(sizes) > MAX_FILES:
        raise InputError(f"{where} is refused: it holds more than {MAX_FILES:,} files")
