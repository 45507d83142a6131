"""What goes into the executable. This runs inside PyInstaller, on the target's Python."""

import importlib.metadata
import importlib.util
import py_compile
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from environment import ROOT, requirements

#: PyInstaller's record of a file: its place in the bundle, its source and its kind.
Entry = tuple[str, str, str]

# Other toolkits, tools for developing Python, and what links to GPL or terminal libraries.
_UNWANTED_STANDARD = """
    _crypt _curses _curses_panel _dbm _gdbm _tkinter antigravity crypt curses distutils ensurepip
    idlelib lib2to3 nis pydoc_data readline test this tkinter turtle turtledemo venv
""".split()  # noqa: SIM905
_UNWANTED_CODECS = ["PIL._avif", "PIL._imagingcms", "PIL._imagingtk", "PIL._webp", "PIL.ImageTk"]
_UNWANTED_FILES = re.compile(
    r"""
    arcade/resources/system/fonts/      # The game has its own.
    | arcade/lib/ | lib(av|sw)\w+\.\d+\.dylib  # FFmpeg, for macOS. miniaudio decodes the music.
    | lib(stdc\+\+|gcc_s|z)\.so         # The player's OpenGL driver needs the player's copies.
    | api-ms-win- | ucrtbase\.dll       # Part of Windows since 10.
    | chardet/models/training_metadata  # Read only to train it.
    | fontTools/.*\.(so|pyd)$           # See `uncompiled`.
    | _chipmunk\.                       # Arcade's hook adds a second copy of pymunk's library.
    """,
    re.VERBOSE,
)


def modules() -> list[str]:
    """A mod can import only what was frozen, so these go in whole."""
    standard = sys.stdlib_module_names.difference(_UNWANTED_STANDARD)
    packages = ("assets", "ecs", "game", "msgspec", *sorted(standard))
    return [module for package in packages for module in _modules_in(package)]


def excluded_modules() -> list[str]:
    """Whatever is installed beside the game stays out. The plugins go in as files."""
    needed = {"tilewright", *runtime_packages()}
    strangers = [
        module
        for module, owners in importlib.metadata.packages_distributions().items()
        if needed.isdisjoint(map(canonicalize_name, owners))
    ]
    # rich brings these to colour source code, which the game never shows. They take 1.5 MB.
    lexers = {*_modules_in("pygments.lexers")} - {"pygments.lexers", "pygments.lexers._mapping"}
    return [*strangers, *sorted(lexers), *_UNWANTED_STANDARD, *_UNWANTED_CODECS, "plugins"]


def runtime_packages() -> set[str]:
    return set(_with_requirements(requirements()))


def files(scratch: Path) -> list[Entry]:
    """The art, the browser's client, the mod templates, and the plugins as source."""
    art = [file for file in _files_in("assets") if file.suffix not in (".py", ".svg")]
    client = [f for f in _files_in("game/online/client") if f.suffix not in (".json", ".ts")]
    sources = [*art, *client, *_files_in("game/mods/templates"), *_files_in("plugins")]
    entries = [(str(file.relative_to(ROOT)), str(file), "DATA") for file in sources]
    code = (file for file in _files_in("plugins") if file.suffix == ".py")
    return [*entries, *(_bytecode(file, scratch) for file in code)]


def uncompiled(binaries: list[Entry]) -> list[Entry]:
    """The modules that take the place of fontTools' compiled ones, which are far larger."""
    sources = (
        (Path(place), Path(source))
        for place, source, _ in binaries
        if Path(place).parts[0] == "fontTools"
    )
    return [
        (".".join((*place.parent.parts, name)), str(source.with_name(f"{name}.py")), "PYMODULE")
        for place, source in sources
        if (name := place.name.partition(".")[0])
    ]


def trimmed(entries: list[Entry]) -> list[Entry]:
    """Arcade's hook also stores its VERSION file inside a folder of that name."""
    placed = ((Path(place).as_posix(), source, kind) for place, source, kind in entries)
    return [
        (str(Path(place.replace("VERSION/VERSION", "VERSION"))), source, kind)
        for place, source, kind in placed
        if not _UNWANTED_FILES.match(place)
    ]


def _bytecode(file: Path, scratch: Path) -> Entry:
    """Checked by hash: it survives unpacking, and gives way to a player's edit of the source."""
    name = str(file.relative_to(ROOT))
    place = importlib.util.cache_from_source(name)
    checked = py_compile.PycInvalidationMode.CHECKED_HASH
    py_compile.compile(str(file), str(scratch / place), name, True, invalidation_mode=checked)
    return place, str(scratch / place), "DATA"


def _files_in(folder: str) -> list[Path]:
    found = sorted((ROOT / folder).rglob("*"))
    return [file for file in found if file.is_file() and "__pycache__" not in file.parts]


def _modules_in(package: str) -> Iterator[str]:
    """Found without importing them, which could need a display."""
    spec = importlib.util.find_spec(package)
    if spec is None:
        return
    yield package
    for folder in map(Path, spec.submodule_search_locations or ()):
        for file in sorted(folder.rglob("*.py")):
            parts = file.relative_to(folder).with_suffix("").parts
            if {"__main__", "templates", "test"}.isdisjoint(parts):
                yield ".".join((package, *parts)).removesuffix(".__init__")


def _with_requirements(requirements: list[str]) -> Iterator[str]:
    for requirement in map(Requirement, requirements):
        if requirement.marker is None or requirement.marker.evaluate({"extra": ""}):
            yield canonicalize_name(requirement.name)
            yield from _with_requirements(importlib.metadata.requires(requirement.name) or [])
