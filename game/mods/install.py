"""Putting a mod into the user's mods folder, and taking one out. Each is all or nothing."""

import itertools
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ecs import InputError
from game.mods import archives
from game.mods.catalog import Catalog, Mod
from game.mods.discovery import read_mod, root_of
from game.mods.switches import SWITCHES, flip
from game.storage.atomic import attempt
from game.storage.folders import home, mods_folder


def install(catalog: Catalog, source: Path, *, replace: bool = False) -> Mod:
    """Copy a folder or unpack a zip. It arrives switched off, and nothing in it runs."""
    if not source.exists():
        raise InputError(f"cannot install {source}: there is no such folder or zip")
    with attempt(f"install {source}"), drafting(source.resolve().name or "mod") as draft:
        if source.is_dir():
            archives.copy(root_of(source, source.name), draft)
        else:
            archives.unpack(source, draft)
        mod = read_mod(draft, "user")
        if mod.error:
            raise InputError(mod.error)
        return admit(catalog, mod, replace=replace)


def remove(catalog: Catalog, name: str) -> Path:
    """Move a mod out of the mods folder, and return where it is kept."""
    mod = catalog.named(name)
    _expect_removable(mod)
    with attempt(f"remove {mod.path}"):
        _switch_off(mod)
        kept = _set_aside(mod.path)
    catalog.reload()
    return kept


@contextmanager
def drafting(name: str) -> Iterator[Path]:
    """An empty folder to put a mod together in. It is hidden, and beside where the mod will go."""
    mods_folder().mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=mods_folder(), prefix=".draft-") as scratch:
        draft = Path(scratch, name)
        draft.mkdir()
        yield draft


def admit(catalog: Catalog, draft: Mod, *, replace: bool = False) -> Mod:
    """Move a finished draft into place."""
    old, target = catalog.mods.get(draft.id), mods_folder() / draft.id
    if old is not None:
        _expect_removable(old)
        if not replace:
            raise InputError(
                f"{old.id} is already installed, in {old.path}; remove it first, or install "
                "with --replace"
            )
    if (target.exists() or target.is_symlink()) and (old is None or old.path != target):
        raise InputError(f"{target} is in the way; rename or remove it first")
    # Consent to run an earlier mod of this name does not pass to a new one.
    _switch_off(draft)
    kept = old and _set_aside(old.path)
    try:
        draft.folder.rename(target)
    except BaseException:
        if old and kept:
            shutil.move(kept, old.path)
        raise
    catalog.reload()
    return catalog.mods[draft.id]


def removed_folder() -> Path:
    return home() / "removed-mods"


def _expect_removable(mod: Mod) -> None:
    if mod.origin == "built-in":
        raise InputError(f"{mod.id} is built in, so it cannot be removed or replaced")
    if mod.origin == "package":
        raise InputError(f"{mod.id} belongs to an installed package; uninstall that with pip")
    if not mod.path.parent.is_relative_to(mods_folder()):
        raise InputError(
            f"{mod.id} lies among other mods' files; remove it from {mods_folder()} by hand"
        )


def _switch_off(mod: Mod) -> None:
    switches, notice = SWITCHES.load()
    # A file that cannot be read just now may still hold consent for this id.
    if notice or mod.id in switches.enabled:
        flip(mod, on=False)


def _set_aside(path: Path) -> Path:
    """Never delete: the folder may be its author's only copy."""
    removed_folder().mkdir(parents=True, exist_ok=True)
    numbered = (f"{n}-{path.name}" for n in itertools.count(2))
    places = (removed_folder() / name for name in itertools.chain([path.name], numbered))
    kept = next(place for place in places if not place.exists() and not place.is_symlink())
    shutil.move(path, kept)
    archives.forget_copy(path)
    return kept
