"""Finding plugins and reading their manifests. No plugin's code runs here."""

import contextlib
import difflib
import importlib.metadata
import importlib.util
from collections.abc import Iterator
from pathlib import Path

import plugins
from ecs import InputError
from ecs.formats.files import find_file
from game.mods.archives import unpacked_copy
from game.mods.manifest import MANIFEST, read_manifest, stand_in
from game.mods.mod import CODE_FILE, Mod, Origin, entries_of
from game.storage.folders import mods_folder

ENTRY_POINT_GROUP = "tilewright.mods"


def built_in_mods() -> Iterator[Mod]:
    for file in sorted(Path(plugins.__file__).resolve().parent.glob(f"*/{MANIFEST}")):
        yield read_mod(file.parent, "built-in")


def user_mods() -> Iterator[Mod]:
    for entry in entries_of(mods_folder()):
        if entry.suffix.lower() == ".zip" or entry.is_dir():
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
        folder = root_of(path if path.is_dir() else unpacked_copy(path))
        file = find_file(folder, MANIFEST)
        if file is None:
            raise InputError(no_manifest(folder, path.name))
        manifest = read_manifest(file, f"{path.name}/{file.name}")
        mod = Mod(manifest, folder, origin, path, find_file(folder, CODE_FILE) is not None)
    except (InputError, OSError) as error:
        reason = f"cannot read {path}: {error.strerror}" if isinstance(error, OSError) else error
        name = path.stem if path.suffix.lower() == ".zip" else path.name
        return Mod(stand_in(file, name), folder, origin, path, error=str(reason))
    if manifest.kind != "data" and not mod.has_code:
        mod.error = f"{path.name} has no {CODE_FILE}, which a {manifest.kind} mod needs"
    return mod


def no_manifest(folder: Path, where: str) -> str:
    names = [entry.name for entry in entries_of(folder)]
    # Windows hides the .txt that Notepad adds.
    near = difflib.get_close_matches(MANIFEST, names, n=1, cutoff=0.75)
    return f"{where} has no {MANIFEST}{f'; rename {near[0]}' if near else ''}"


def root_of(folder: Path) -> Path:
    """Zipping a folder, or unzipping one, often puts the mod a level down."""
    inner = [entry for entry in entries_of(folder) if entry.is_dir()]
    if not find_file(folder, MANIFEST) and len(inner) == 1 and find_file(inner[0], MANIFEST):
        return inner[0]
    return folder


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
