"""The game to publish: which plugins go with it, whether they pass, and which of their files."""

import re
import shutil
import stat
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import msgspec

from ecs import InputError
from game.conformance import check_conformance
from game.export.outputs import RECEIPT
from game.export.progress import Progress
from game.mods import archives
from game.mods.catalog import Catalog, Mod, catalog_with
from game.mods.lint import lint
from game.standalone import BUNDLED, MARKER, PUBLISHED, Standalone, standalone
from game.storage.folders import home, mods_folder

# What systems, editors and spreadsheets leave about, then logs, keys, and things exported before.
_LEFT_ABOUT = re.compile(
    r"thumbs\.db|desktop\.ini|nohup\.out|~\$.*|.*~|.*\.(bak|tmp|log|pem|key|env|pdf|zip|tar\.gz)",
    re.IGNORECASE,
)
_START_OF_A_SAVE = re.compile(rb'\W*format\W+[0-9]+\W+ruleset\W.*"snapshot"', re.DOTALL)
_LICENCE = re.compile("licen[cs]e|copying|notice", re.IGNORECASE)


@dataclass(frozen=True)
class Parcel:
    catalog: Catalog
    #: The game, mode or mod that was named. None is all of this program.
    subject: Mod | None
    #: It, what it needs, and its modes, each after all that it needs.
    mods: list[Mod]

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
            files |= {f"{place}/{name}": file.read_bytes() for name, file in _files_of(mod)}
        if self.subject:
            marker = Standalone(self.id, self.title, self.subject.manifest.version)
            files[MARKER] = msgspec.json.encode(marker)
        return files

    def licences(self) -> dict[str, bytes]:
        """The plugins' own terms, by file names that suit a folder of licences."""
        return {
            f"{mod.id}-{name.replace('/', '-')}": file.read_bytes()
            for mod in self.mods
            for name, file in _files_of(mod)
            if _LICENCE.search(name) and file.suffix.lower() in ("", ".txt", ".md", ".html")
        }


def find(game: str | None) -> Parcel:
    """By an id, a folder or a zip. Whoever names a game trusts it, and what it needs."""
    if game is None and (own := standalone()):
        game = own.id
    if game is None:
        catalog = Catalog(safe=True)
        return Parcel(catalog, None, list(catalog.mods.values()))
    catalog, (name,) = catalog_with([game])
    subject, *_ = mods = catalog.with_needs(name)[::-1]
    catalog.trust(*(mod.id for mod in mods))
    if error := catalog.probe(name):
        raise InputError(error)
    bundled = [mod for mod in catalog.mods_for(mods[-1].id) if mod.origin == "built-in"]
    offered = [catalog.with_needs(mod.id) for mod in (*catalog.modes_of(mods[-1].id), *bundled)]
    wanted = [mods[::-1], *(needs for needs in offered if subject in needs)]
    parcel = Parcel(catalog, subject, list({mod.id: mod for n in wanted for mod in n}.values()))
    for mod in parcel.mods:
        list(_files_of(mod))  # A link is refused now, and not after the long check.
    return parcel


def check(parcel: Parcel, progress: Progress) -> list[str]:
    """What `mods check` finds in the named game, and in all that goes with it and is not ours.

    It is run on a copy of the files that are taken, so a game that reads any other fails here.
    """
    outside = [mod for mod in parcel.mods if mod.origin != "built-in"]
    mods = [mod for mod in parcel.mods if mod is parcel.subject or mod in outside]
    found: list[str] = []
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        for mod in outside:
            for name, file in _files_of(mod):
                (twin := Path(scratch, mod.id, name)).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, twin)
        catalog = Catalog(safe=True, extra=[Path(scratch, mod.id) for mod in outside])
        for mod in mods:
            (tell := partial(progress, f"Checking {mod.title}"))(0)
            found += lint(catalog, catalog.mods[mod.id])
            found += map(str, check_conformance(catalog, mod.id, progress=tell).failures)
            tell(1)
    return found


def _files_of(mod: Mod) -> Iterator[tuple[str, Path]]:
    if mod.folder == mods_folder() or mod.folder.resolve() == home().resolve():
        raise InputError(f"{mod.id} lies loose in {mod.folder}; move it into a folder of its own")
    for file in archives.files_to_share(mod.folder, _is_the_makers):
        yield file.relative_to(mod.folder).as_posix(), file


def _is_the_makers(entry: Path) -> bool:
    """Whether it only happens to lie in the game's folder."""
    if getattr(entry.lstat(), "st_file_attributes", 0) & stat.FILE_ATTRIBUTE_HIDDEN:
        return True
    if entry.is_dir():
        signs = RECEIPT, "pyvenv.cfg", archives.RELEASE_LIST
        return entry.resolve() == home().resolve() or any((entry / s).exists() for s in signs)
    if _LEFT_ABOUT.fullmatch(entry.name):
        return not _LICENCE.search(entry.name)
    return entry.is_file() and _START_OF_A_SAVE.match(_start_of(entry)) is not None


def _start_of(file: Path) -> bytes:
    with file.open("rb") as opened:
        return opened.read(2**20)
