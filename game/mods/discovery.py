"""Finding plugins and reading their manifests. No plugin's code runs here."""

import contextlib
import importlib.metadata
import importlib.util
import itertools
from collections.abc import Iterator
from pathlib import Path

from ecs import InputError
from ecs.basics.errors import nearest
from ecs.reading.files import find_file
from game.mods.archives import unpacked_copy
from game.mods.manifest import MANIFEST, read_manifest, stand_in
from game.mods.mod import CODE_FILE, Mod, Origin, entries_of
from game.standalone import BUNDLED, PUBLISHED
from game.storage.folders import mods_folder

ENTRY_POINT_GROUP = "tilewright.mods"

_DEEPEST = 8
_MOST_FOLDERS_ON_A_LEVEL = 500


def built_in_mods() -> Iterator[Mod]:
    for file in sorted(BUNDLED.glob(f"*/{MANIFEST}")):
        yield read_mod(file.parent, "built-in")
    for folder in entries_of(BUNDLED / PUBLISHED):
        yield read_mod(folder, "built-in")


def user_mods() -> Iterator[Mod]:
    # "Extract here" leaves a mod's files loose in the mods folder, its own folders among them.
    loose = find_file(mods_folder(), MANIFEST) is not None
    if loose:
        yield read_mod(mods_folder(), "user")
    for entry in entries_of(mods_folder()):
        if entry.suffix.lower() == ".zip" or entry.is_dir():
            roots = []
            with contextlib.suppress(InputError, OSError):  # `read_mod` will say why.
                roots = roots_in(_contents_of(entry))
            if len(roots) > 1:
                yield from (read_mod(root, "user") for root in roots)
            elif roots or not (loose and entry.is_dir()):
                yield read_mod(entry, "user")


def packaged_mods() -> Iterator[Mod]:
    """Each entry point names a package whose folder is laid out like any other mod's."""
    for point in sorted(_entry_points(), key=str):
        folder = _package_folder(point.value.partition(":")[0].strip())
        if folder is not None:
            yield read_mod(folder, "package")
        else:
            error = f"its entry point names {point.value!r}, which is no package with a {MANIFEST}"
            yield Mod(stand_in(None, point.name), Path(), "package", Path(point.value), error=error)


def read_mod(path: Path, origin: Origin) -> Mod:
    """The plugin in a folder or zip. One that cannot be read comes back with its error."""
    folder, file = path, None
    try:
        folder = root_of(_contents_of(path), path.name)
        file = find_file(folder, MANIFEST) or folder / MANIFEST
        manifest = read_manifest(file, f"{path.name}/{file.name}")
        mod = Mod(manifest, folder, origin, path, find_file(folder, CODE_FILE) is not None)
    except (InputError, OSError) as error:
        reason = f"cannot read {path}: {error.strerror}" if isinstance(error, OSError) else error
        name = path.stem if path.suffix.lower() == ".zip" else path.name
        return Mod(stand_in(file, name), folder, origin, path, error=str(reason))
    if manifest.kind != "data" and not mod.has_code:
        mod.error = f"{path.name} has no {CODE_FILE}, which a {manifest.kind} mod needs"
    return mod


def root_of(folder: Path, where: str) -> Path:
    """The folder of the one mod that is somewhere in `folder`."""
    roots = roots_in(folder)
    if len(roots) > 1:
        names = ", ".join(root.name for root in roots)
        raise InputError(
            f"{where} holds several mods ({names}); put it in {mods_folder()} as it is"
        )
    if not roots:
        raise InputError(f"{where} has no {MANIFEST}{_hint_for(folder)}")
    return roots[0]


def roots_in(folder: Path) -> list[Path]:
    """The nearest folders with a manifest. Zipping and unzipping each put a mod a level down."""
    for level in _levels(folder):
        if roots := [place for place in level if find_file(place, MANIFEST)]:
            return roots
    return []


def _levels(folder: Path) -> Iterator[list[Path]]:
    level = [folder]
    for _ in range(_DEEPEST):
        yield level
        inner = (entry for place in level for entry in entries_of(place) if entry.is_dir())
        level = list(itertools.islice(inner, _MOST_FOLDERS_ON_A_LEVEL))


def _hint_for(folder: Path) -> str:
    names = [e.name for level in _levels(folder) for place in level for e in entries_of(place)]
    # Windows hides the .txt that Notepad adds.
    if near := nearest(MANIFEST, names):
        return f"; rename {near}"
    return next((f"; take {n} out of it, and use that" for n in names if n.endswith(".zip")), "")


def _contents_of(path: Path) -> Path:
    return path if path.is_dir() else unpacked_copy(path)


def _entry_points() -> Iterator[importlib.metadata.EntryPoint]:
    """Packages are asked one by one, so that a stranger's damaged metadata stops nothing."""
    found: set[tuple[str, str]] = set()
    for package in importlib.metadata.distributions():
        with contextlib.suppress(OSError, TypeError, ValueError):
            for point in package.entry_points.select(group=ENTRY_POINT_GROUP):
                if (point.name, point.value) not in found:
                    found.add((point.name, point.value))
                    yield point


def _package_folder(module: str) -> Path | None:
    # Asking for a dotted name would import its parents.
    top, *inner = module.split(".")
    try:
        spec = importlib.util.find_spec(top)
    except (ImportError, ValueError):
        return None
    places = spec and spec.submodule_search_locations
    folders = (Path(place, *inner) for place in places or ())
    return next((folder for folder in folders if find_file(folder, MANIFEST)), None)
