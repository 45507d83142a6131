"""Importing a plugin's code. Outside code becomes a package under `plugins`, like any other."""

import importlib
import linecache
import sys
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import spec_from_file_location
from pathlib import Path
from types import CodeType

import plugins
from ecs import InputError, Plugin
from ecs.basics.errors import PLUGIN_FAILURES, place_in, summary_of
from ecs.reading.files import find_file, read_text
from game.mods.mod import CODE_FILE, Mod
from game.standalone import BUNDLED


class _FreshLoader(SourceFileLoader):
    """Compiles the source as it is now, in any editor's encoding, and keeps no bytecode."""

    def get_code(self, fullname: str) -> CodeType:
        return _compile(Path(self.path))

    def get_source(self, fullname: str) -> str:
        return read_text(Path(self.path))


class _OutsideFinder:
    """Finds the modules of those outside plugins that have been allowed to run, and no others."""

    def __init__(self) -> None:
        self.folders: dict[str, Path] = {}

    def owner_of(self, name: str) -> str | None:
        package = ".".join(name.split(".")[:2])
        return package if package in self.folders else None

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        package = self.owner_of(name)
        if package is None:
            return None
        place: Path | None = self.folders[package]
        for part in name.lower().split(".")[2:]:
            place = place and (find_file(place, f"{part}.py") or find_file(place, part))
        return _spec_of(name, place) if place else None


_finder = _OutsideFinder()


def allow(mods: Sequence[Mod]) -> None:
    """Make the code of these plugins importable."""
    outside = {m.package: m.folder for m in mods if m.has_code and m.folder.parent != BUNDLED}
    if any(_finder.folders.get(package, folder) != folder for package, folder in outside.items()):
        forget_outside_code()
    _finder.folders |= outside
    if outside and _finder not in sys.meta_path:
        sys.meta_path.insert(0, _finder)


def forget_outside_code() -> None:
    """Have every outside module read again when it is next imported."""
    for name in list(sys.modules):
        if _finder.owner_of(name):
            del sys.modules[name]
    for package in _finder.folders:
        vars(plugins).pop(package.removeprefix("plugins."), None)
    linecache.checkcache()


def import_register(mod: Mod) -> Callable[[Plugin], None]:
    try:
        module = importlib.import_module(f"{mod.package}.plugin")
    except PLUGIN_FAILURES as error:
        raise InputError(f"{mod.id} failed to import: {describe(error, [mod])}") from error
    register: Callable[[Plugin], None] | None = getattr(module, "register", None)
    if not callable(register):
        raise InputError(f"{mod.id}/{CODE_FILE} has no function register(plugin)")
    return register


def check_syntax(mod: Mod, file: Path) -> None:
    """Refuse a file that is not Python, without running it."""
    try:
        _compile(file)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise InputError(f"{mod.id} failed to import: {describe(error, [mod])}") from error


def describe(error: BaseException, mods: Sequence[Mod]) -> str:
    """An exception in one line, with the place in the mods' own files that it came from."""
    return summary_of(error) + place_in({mod.id: mod.folder for mod in mods}, error)


def _compile(file: Path) -> CodeType:
    return compile(read_text(file), str(file), "exec", dont_inherit=True)


def _spec_of(name: str, place: Path) -> ModuleSpec | None:
    file = find_file(place, "__init__.py") if place.is_dir() else place
    if file is None:
        spec: ModuleSpec | None = ModuleSpec(name, None, is_package=True)
    else:
        spec = spec_from_file_location(name, file, loader=_FreshLoader(name, str(file)))
    if spec is not None and place.is_dir():
        spec.submodule_search_locations = [str(place)]
    return spec
