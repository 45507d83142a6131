# PyInstaller's recipe, which archive.py runs. Another script may be named after `--`.

import sys
from pathlib import Path

ROOT = Path(SPECPATH).parents[1]
sys.path[:0] = [str(ROOT), str(ROOT / "build")]

from game import __version__
from game.export import icons
from release import contents, licences

WINDOWS, MAC = sys.platform == "win32", sys.platform == "darwin"
STRIP = sys.platform == "linux"

analysis = Analysis(
    sys.argv[1:] or [str(Path(SPECPATH, "entry.py"))],
    pathex=[str(ROOT)],
    hiddenimports=contents.modules(),
    excludes=contents.excluded_modules(),
    # Under the LGPL, a player must be able to put another version of it in its place.
    module_collection_mode={"fpdf": "py"},
)
modules = PYZ(analysis.pure + contents.uncompiled(analysis.binaries))
files = contents.trimmed(analysis.binaries + analysis.datas) + contents.files(Path(workpath))
licences.write(
    [source for _, source, _ in analysis.pure + analysis.scripts + files],
    Path(DISTPATH, "licences"),
)


def windows_version():
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, __version__.split(".")[:3]), 0)
    words = {
        "ProductName": "Tilewright",
        "FileDescription": "Tilewright",
        "ProductVersion": __version__,
        "FileVersion": __version__,
        "LegalCopyright": "Copyright the Tilewright authors. MIT licence.",
    }
    strings = info.StringTable("040904B0", [info.StringStruct(*pair) for pair in words.items()])
    english_unicode = info.VarStruct("Translation", [0x0409, 0x04B0])
    return info.VSVersionInfo(
        info.FixedFileInfo(numbers, numbers),
        [info.StringFileInfo([strings]), info.VarFileInfo([english_unicode])],
    )


def windows_icon():
    """In the form that an exported game's icon can be painted over."""
    file = Path(workpath, "icon.ico")
    file.write_bytes(icons.for_windows(ROOT / "assets" / "icon.png"))
    return str(file)


def program(name, console):
    return EXE(
        modules,
        analysis.scripts,
        [("X utf8", None, "OPTION")],
        name=name,
        console=console,
        icon=windows_icon() if WINDOWS else None,
        version=windows_version() if WINDOWS else None,
        exclude_binaries=True,
        # Windows' two programs share one Tilewright.pkg, which saves 12 MB.
        append_pkg=not WINDOWS,
        strip=STRIP,
        upx=False,
    )


if WINDOWS:
    programs = [program("Tilewright", console=False), program("console", console=True)]
else:
    programs = [program("Tilewright" if MAC else "tilewright", console=not MAC)]

folder = COLLECT(*programs, files, name="Tilewright", strip=STRIP, upx=False)

if WINDOWS:
    # PyInstaller names every program .exe.
    Path(folder.name, "console.exe").replace(Path(folder.name, "Tilewright.com"))
    Path(folder.name, "console.pkg").unlink()
if MAC:
    BUNDLE(
        folder,
        name="Tilewright.app",
        icon=str(ROOT / "assets" / "icon.icns"),
        bundle_identifier="org.tilewright.Tilewright",
        version=__version__,
        info_plist={
            "NSHighResolutionCapable": True,
            "LSApplicationCategoryType": "public.app-category.strategy-games",
        },
    )
