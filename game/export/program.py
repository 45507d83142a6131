"""`--exe`: a copy of our built program, under the game's name and with the game put in."""

import plistlib
from collections.abc import Iterator
from pathlib import Path

import msgspec

from ecs import InputError
from game.export import icons, outputs, releases
from game.export.parcel import Parcel
from game.export.progress import Job, Progress
from game.export.releases import File, Files, Release
from game.mods.archives import RELEASE_LIST
from game.mods.mod import Mod

#: Beside the program. The manual is of our games, and stays out.
_KEPT = ("_internal", "licences")
_OUR_LICENCE = "licences/Tilewright.txt"
_READ_ME = """\
{title} {version}

{about}To play, double-click {program}. Keep the files in this folder together.
It needs OpenGL 3.3, and no Python. In a terminal, `{console} --help` lists the commands.
{note}
{credits}Made with Tilewright {ours}. Its licence, and those of the fonts and libraries
that it carries, are in the licences folder.
"""
_MAC_NOTE = """\
If macOS calls the app damaged, its signature is older than the game in it. Renew that with:
codesign --force --deep --sign - {program}
"""


def plan(parcel: Parcel, folder: Path, archive: Path | None) -> Job:
    """From this program's own files, or else from the `archive` of a release."""
    if (game := parcel.subject) is None:
        raise InputError("name the game to export, as in `tilewright export GAME --exe DIR`")
    release, ours = releases.read_archive(archive) if archive else releases.read_running()
    top = f"{game.id}-{game.manifest.version}"
    target = folder / f"{top}-{release.system}-{release.processor}{release.suffix}"
    outputs.check_file(target)
    if archive and target.exists() and target.samefile(archive):
        raise InputError(f"{target} would take the place of --from; name another folder")
    if release.system == "linux" and game.id in _KEPT:
        raise InputError(f"the program has a folder called {game.id}; give the game another id")

    def write(progress: Progress) -> Path:
        files = _with_game(_renamed(ours, release, game), parcel)
        files |= _dressing(files, release, game)
        listed = msgspec.structs.replace(release, program=game.id, files=sorted(files))
        files[RELEASE_LIST] = File(msgspec.json.encode(listed))
        with outputs.whole_file(target) as draft:
            releases.write_archive(draft, top, _counted(files, progress))
        return target

    return write


def _renamed(ours: Files, release: Release, game: Mod) -> Files:
    """The program alone, called by the game's id."""
    old, new = release.program, game.id
    names = {
        old: new,
        f"{old}.exe": f"{new}.exe",
        f"{old}.com": f"{new}.com",
        f"{old}.pkg": f"{new}.pkg",
        f"{old}.app/Contents/MacOS/{old}": f"{new}.app/Contents/MacOS/{new}",
        "icon.png": "icon.png",
        "LICENSE.txt": _OUR_LICENCE,
    }
    files: Files = {}
    for name, file in ours.items():
        top = name.partition("/")[0]
        if name in names or top in _KEPT:
            files[names.get(name, name)] = file
        elif top == f"{old}.app":
            files[new + name.removeprefix(old)] = file
    return files


def _with_game(files: Files, parcel: Parcel) -> Files:
    """The parcel in place of our plugins, with the bytecode that the build made of any in it."""
    inits = [name for name in files if name.endswith("/plugins/__init__.py")]
    if not inits:
        raise InputError("that release has no plugins folder; download it again")
    place, given = min(inits, key=len).removesuffix("__init__.py"), parcel.files()

    def stays(name: str) -> bool:
        folder, is_bytecode, file = name.removeprefix(place).partition("__pycache__/")
        source = f"{folder}{file.partition('.')[0]}.py"
        return not name.startswith(place) or (bool(is_bytecode) and source in given)

    return {
        **{name: file for name, file in files.items() if stays(name)},
        **{place + name: File(content) for name, content in given.items()},
        **{f"licences/{name}": File(content) for name, content in parcel.licences().items()},
    }


def _dressing(files: Files, release: Release, game: Mod) -> Files:
    """What shows the game's name and icon outside its window."""
    dressed, icon = {"README.txt": File(_read_me(release, game).encode())}, game.icon()
    contents = f"{game.id}.app/Contents"
    for name, file in files.items():
        if name == f"{contents}/Info.plist":
            dressed[name] = File(plistlib.dumps(plistlib.loads(file.content) | _mac_names(game)))
        elif icon and name == f"{contents}/Resources/icon.icns":
            dressed[name] = File(icons.square(icon, 1024, "ICNS"))
        elif icon and name == "icon.png":
            dressed[name] = File(icons.square(icon, 256))
        elif icon and name in (f"{game.id}.exe", f"{game.id}.com"):
            dressed[name] = File(icons.put_in_windows_program(file.content, icon), file.kind)
    return dressed


def _mac_names(game: Mod) -> dict[str, str]:
    return {
        "CFBundleExecutable": game.id,
        "CFBundleName": game.title,
        "CFBundleDisplayName": game.title,
        "CFBundleIdentifier": f"org.tilewright.games.{game.id}",
        "CFBundleShortVersionString": game.manifest.version,
    }


def _read_me(release: Release, game: Mod) -> str:
    program, console = {
        "linux": (game.id, f"./{game.id}"),
        "windows": (f"{game.id}.exe", f".\\{game.id}"),
        "macos": (f"{game.id}.app", f"./{game.id}.app/Contents/MacOS/{game.id}"),
    }[release.system]
    about, credits = game.manifest.about, "\n".join(game.manifest.credit_lines)
    return _READ_ME.format(
        title=game.title,
        version=game.manifest.version,
        about=about and f"{about}\n\n",
        program=program,
        console=console,
        note=_MAC_NOTE.format(program=program) if release.system == "macos" else "",
        credits=credits and f"{credits}\n\n",
        ours=release.version,
    )


def _counted(files: Files, progress: Progress) -> Iterator[tuple[str, File]]:
    whole, done = sum(len(file.content) for file in files.values()), 0
    for name, file in sorted(files.items()):
        yield name, file
        progress("Packing the program", (done := done + len(file.content)) / whole)
