"""A built program as a list of files: read from where it is installed or from its archive."""

import io
import posixpath
import stat
import sys
import tarfile
import time
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path, PureWindowsPath
from typing import Annotated, Literal, NamedTuple

import msgspec

from ecs import InputError
from game import __version__
from game.mods.archives import MAX_FILES, RELEASE_LIST

MAX_UNPACKED_BYTES = 500 * 10**6

_Word = Annotated[str, msgspec.Meta(pattern=r"^[A-Za-z0-9_-]{1,60}\Z")]
_DAMAGE = (tarfile.TarError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


class Release(msgspec.Struct, frozen=True):
    """What the build says of itself. Nothing else that lies in its folder is ever taken."""

    version: str
    system: Literal["linux", "windows", "macos"]
    processor: _Word
    #: What the program's files are named after.
    program: _Word
    files: list[str]

    @property
    def suffix(self) -> str:
        # A zip would lose the links and the permission to run.
        return ".zip" if self.system == "windows" else ".tar.gz"


class File(NamedTuple):
    #: For a link, where it leads.
    content: bytes
    kind: Literal["plain", "program", "link"] = "plain"


#: By paths from the release's one folder.
Files = dict[str, File]


def read_running() -> tuple[Release, Files]:
    if not hasattr(sys, "frozen"):
        raise InputError(
            "--exe copies the built program, and this Tilewright runs from source or from pip. "
            f"Download tilewright-{__version__}-PLATFORM from the project's releases, or make it "
            "in a checkout with `python3 build/tasks.py exe`, and name it with --from ARCHIVE"
        )
    program = Path(sys.executable).resolve()
    folder = program.parents[3] if sys.platform == "darwin" else program.parent
    try:
        release = _release((folder / RELEASE_LIST).read_bytes(), str(folder))
        return release, {name: _installed_file(folder / name) for name in release.files}
    except FileNotFoundError as error:
        advice = "keep the unpacked folder whole, or name its archive with --from"
        raise InputError(f"{error.filename} is missing; {advice}") from None


def read_archive(archive: Path) -> tuple[Release, Files]:
    if not archive.is_file():
        raise InputError(f"--from: {archive} is not a file; name a release's .zip or .tar.gz")
    try:
        files = dict(_in_zip(archive) if zipfile.is_zipfile(archive) else _in_tar(archive))
    except (*_DAMAGE, OSError):
        raise InputError(f"{archive} is not a whole .zip or .tar.gz; download it again") from None
    lists = [name for name in files if posixpath.basename(name) == RELEASE_LIST]
    if not lists:
        raise InputError(f"{archive} is not a release of Tilewright {__version__} that can export")
    top = min(lists, key=len).removesuffix(RELEASE_LIST)
    release = _release(files[top + RELEASE_LIST].content, str(archive))
    for name in release.files:
        if top + name not in files:
            raise InputError(f"{archive} lacks {name[:80]!r}; download it again")
        file = files[top + name]
        if file.kind == "link" and _escapes(_followed(name, file.content.decode())):
            raise InputError(f"{archive} is refused: {name[:80]!r} leads out of its folder")
    return release, {name: files[top + name] for name in release.files}


def write_archive(archive: Path, top: str, files: Iterable[tuple[str, File]]) -> None:
    """With no owner's name in it."""
    if archive.suffix == ".zip":
        with zipfile.ZipFile(archive, "w") as zipped:
            for name, file in files:
                entry = zipfile.ZipInfo(f"{top}/{name}", time.localtime()[:6])
                entry.external_attr = (stat.S_IFREG | 0o644) << 16
                zipped.writestr(entry, file.content, zipfile.ZIP_DEFLATED)
        return
    with tarfile.open(archive, "w:gz", compresslevel=6) as tar:
        for name, file in files:
            member = tarfile.TarInfo(f"{top}/{name}")
            member.mtime, member.mode = int(time.time()), 0o644 if file.kind == "plain" else 0o755
            if file.kind == "link":
                member.type, member.linkname = tarfile.SYMTYPE, file.content.decode()
            else:
                member.size = len(file.content)
            tar.addfile(member, io.BytesIO(file.content))


def _release(listed: bytes, where: str) -> Release:
    try:
        release = msgspec.json.decode(listed, type=Release)
    except msgspec.DecodeError:
        raise InputError(f"{where} has a damaged {RELEASE_LIST}; download it again") from None
    if release.version != __version__:
        raise InputError(
            f"{where} is Tilewright {release.version[:20]}, and this is {__version__}; "
            "use the same version of both"
        )
    if stray := next(filter(_escapes, release.files), None):
        raise InputError(f"{where} is refused: {stray[:80]!r} leads out of its folder")
    return release


def _installed_file(path: Path) -> File:
    if path.is_symlink():
        return File(path.readlink().as_posix().encode(), "link")
    return File(path.read_bytes(), "program" if path.stat().st_mode & stat.S_IXUSR else "plain")


def _in_zip(archive: Path) -> Iterator[tuple[str, File]]:
    with zipfile.ZipFile(archive) as zipped:
        entries = [entry for entry in zipped.infolist() if not entry.is_dir()]
        _check_size(archive, len(entries), sum(entry.file_size for entry in entries))
        for entry in entries:
            mode = entry.external_attr >> 16
            file = File(zipped.read(entry), "program" if mode & stat.S_IXUSR else "plain")
            yield entry.filename, File(file.content, "link") if stat.S_ISLNK(mode) else file


def _in_tar(archive: Path) -> Iterator[tuple[str, File]]:
    size = 0
    with tarfile.open(archive) as tar:
        for count, member in enumerate(tar):
            _check_size(archive, count, size := size + member.size)
            if member.issym():
                yield member.name, File(member.linkname.encode(), "link")
            elif member.isfile() and (opened := tar.extractfile(member)):
                runs = member.mode & stat.S_IXUSR
                yield member.name, File(opened.read(), "program" if runs else "plain")


def _check_size(archive: Path, count: int, size: int) -> None:
    if count > MAX_FILES or size > MAX_UNPACKED_BYTES:
        limit = f"{MAX_FILES:,} files or {MAX_UNPACKED_BYTES // 10**6} MB"
        raise InputError(f"{archive} holds more than the limit of {limit}, so it is no release")


def _followed(link: str, target: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(link), target))


def _escapes(name: str) -> bool:
    path = PureWindowsPath(name)
    return bool(path.anchor) or ".." in path.parts
