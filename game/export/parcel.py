"""The game to publish: which plugins go with it, whether they pass, and which of their files."""

import re
import stat
import tempfile
import zipfile
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import msgspec

from ecs import InputError
from ecs.reading import grids
from game.conformance import check_conformance
from game.export.progress import Progress
from game.mods import archives
from game.mods.catalog import Catalog, Mod, catalog_with
from game.mods.lint import lint
from game.mods.mod import entries_of
from game.standalone import BUNDLED, MARKER, PUBLISHED, Standalone, standalone
from game.storage.folders import home, mods_folder

_LEFT_ABOUT = re.compile(
    r"""
    thumbs\.db | desktop\.ini | nohup\.out | .*~ | .*\.(bak|tmp|log)
    | .*\.(pem|key|env)                 # Secrets.
    | .*\.(pyc|docx?|odt|xlsx?|ods)     # These hold their maker's name or paths.
    | .*\.(pdf|zip|tar\.gz)             # Earlier exports.
    """,
    re.IGNORECASE | re.VERBOSE,
)
#: A folder that has one of these is an export, a virtual environment or some user folder.
_SIGNS = *archives.SIGNS_OF_AN_EXPORT, "pyvenv.cfg", "saves/.order", "tables/owner.json"
_START_OF_A_SAVE = re.compile(rb'\W*format\W+[0-9]+\W+ruleset\W.*"snapshot"', re.DOTALL)
_LICENCE = re.compile("licen[cs]e|copying|notice", re.IGNORECASE)


@dataclass(frozen=True)
class Parcel:
    catalog: Catalog
    #: The game, mode or mod that was named. None is all of this program.
    subject: Mod | None
    #: It, what it needs, and its modes, each after all that it needs.
    mods: list[Mod]
    #: The files that go, by their plugin's id and their path in its folder.
    taken: dict[str, dict[str, bytes]]

    @property
    def id(self) -> str:
        return self.subject.id if self.subject else "tilewright"

    @property
    def title(self) -> str:
        return self.subject.title if self.subject else "Tilewright"

    def files(self) -> dict[str, bytes]:
        """All that the exported program's `plugins` package holds, by paths within it."""
        files = {"__init__.py": (BUNDLED / "__init__.py").read_bytes()}
        for mod in self.mods:
            ours = mod.folder.parent == BUNDLED
            place = mod.folder.name if ours else f"{PUBLISHED}/{mod.id}"
            files |= {f"{place}/{name}": content for name, content in self.taken[mod.id].items()}
        if self.subject:
            marker = Standalone(self.id, self.title, self.subject.manifest.version)
            files[MARKER] = msgspec.json.encode(marker)
        return files

    def licences(self) -> dict[str, bytes]:
        """The plugins' own terms, by file names that suit a folder of licences."""
        return {
            f"{mod}-{name.replace('/', '-')}": content
            for mod, files in self.taken.items()
            for name, content in files.items()
            if _LICENCE.search(name) and Path(name).suffix.lower() in ("", ".txt", ".md", ".html")
        }


def find(game: str | None) -> Parcel:
    """By an id, a folder or a zip. Whoever names a game trusts it, and what it needs."""
    if game is None and (own := standalone()):
        game = own.id
    if game is None:
        catalog = Catalog(safe=True)
        return _parcel(catalog, None, list(catalog.mods.values()))
    catalog, (name,) = catalog_with([game])
    subject, *_ = mods = catalog.with_needs(name)[::-1]
    catalog.trust(*(mod.id for mod in mods))
    if error := catalog.probe(name):
        raise InputError(error)
    bundled = [mod for mod in catalog.mods_for(mods[-1].id) if mod.origin == "built-in"]
    offered = [catalog.with_needs(mod.id) for mod in (*catalog.modes_of(mods[-1].id), *bundled)]
    wanted = [mods[::-1], *(needs for needs in offered if subject in needs)]
    return _parcel(catalog, subject, list({mod.id: mod for n in wanted for mod in n}.values()))


def check(parcel: Parcel, progress: Progress) -> list[str]:
    """What `mods check` finds in the named game, and in all that goes with it and is not ours.

    It is run on a copy of the files that are taken, so a game that reads any other fails here.
    """
    outside = [mod for mod in parcel.mods if mod.origin != "built-in"]
    mods = [mod for mod in parcel.mods if mod is parcel.subject or mod in outside]
    found: list[str] = []
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        for mod in outside:
            for name, content in parcel.taken[mod.id].items():
                (twin := Path(scratch, mod.id, name)).parent.mkdir(parents=True, exist_ok=True)
                twin.write_bytes(content)
        catalog = Catalog(safe=True, extra=[Path(scratch, mod.id) for mod in outside])
        for mod in mods:
            (tell := partial(progress, f"Checking {mod.title}"))(0)
            found += lint(catalog, catalog.mods[mod.id])
            found += map(str, check_conformance(catalog, mod.id, progress=tell).failures)
            tell(1)
    return found


def _parcel(catalog: Catalog, subject: Mod | None, mods: list[Mod]) -> Parcel:
    taken = {mod.id: _files_of(mod) | _workbooks_as_csv(catalog, mod) for mod in mods}
    return Parcel(catalog, subject, mods, taken)


def _files_of(mod: Mod) -> dict[str, bytes]:
    if mod.folder == mods_folder() or mod.folder.resolve() == home().resolve():
        raise InputError(f"{mod.id} lies loose in {mod.folder}; move it into a folder of its own")
    files = archives.files_to_share(mod.folder, _is_the_makers)
    return {file.relative_to(mod.folder).as_posix(): file.read_bytes() for file in files}


def _workbooks_as_csv(catalog: Catalog, mod: Mod) -> dict[str, bytes]:
    """A sheet's cells alone, without its workbook's author, path, comments and other tabs."""
    spreadsheets = (f for f in entries_of(mod.folder) if f.suffix.lower() in grids.SUFFIXES)
    if not (workbooks := list(filter(zipfile.is_zipfile, spreadsheets))):
        return {}
    game, *mods = (each.id for each in catalog.with_needs(mod.id))
    read = [grids.find_sheet(mod.folder, name) for name in catalog.build(game, mods).book.sheets]
    return {f"{file.stem}.csv": grids.workbook_as_csv(file) for file in workbooks if file in read}


def _is_the_makers(entry: Path) -> bool:
    """Whether it only happens to lie in the game's folder."""
    if getattr(entry.lstat(), "st_file_attributes", 0) & stat.FILE_ATTRIBUTE_HIDDEN:
        return True
    if entry.is_dir():
        return entry.resolve() == home().resolve() or any((entry / s).exists() for s in _SIGNS)
    if _LEFT_ABOUT.fullmatch(entry.name):
        return not (entry.suffix.lower() == ".pdf" and _LICENCE.search(entry.name))
    if entry.suffix.lower() in grids.SUFFIXES:
        return zipfile.is_zipfile(entry)  # A workbook that was only renamed.
    return entry.is_file() and _START_OF_A_SAVE.match(_start_of(entry)) is not None


def _start_of(file: Path) -> bytes:
    with file.open("rb") as opened:
        return opened.read(2**20)
