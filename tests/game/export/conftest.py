"""A designer's game, stand-ins for our releases, and this process as an exported program."""

import plistlib
import shutil
from pathlib import Path

import pytest
from PIL import Image

import assets
from game import standalone
from game.cli import run_command
from game.export import icons, parcel
from game.mods.catalog import Catalog
from game.mods.scaffold import new_mod
from release import archive
from release.target import Target

_OURS = ["__init__.py", "siege/mod.toml", "siege/plugin.py", "babel/plugin.py"]
_OURS += ["siege/__pycache__/plugin.cpython-311.pyc", "babel/__pycache__/plugin.cpython-311.pyc"]


@pytest.fixture
def duo(home, tmp_path, monkeypatch):
    """The folder of a game with a view of its own, a red icon and credits."""
    monkeypatch.chdir(tmp_path)
    folder = new_mod(Catalog(), "duo", "duel").folder
    (folder / "Pictures").mkdir()
    Image.new("RGB", (40, 40), "red").save(folder / "Pictures/Badge.png")
    with (folder / "mod.toml").open("a", encoding="utf-8") as manifest:
        manifest.write('icon = "pictures/badge.png"\ncredits = ["By the Duo team", "Zoë & <b>"]\n')
    return folder


@pytest.fixture
def unchecked(monkeypatch):
    """The check takes seconds, and has tests of its own."""
    monkeypatch.setattr(parcel, "check", lambda *_: [])


@pytest.fixture
def export(capsys):
    def export(*arguments):
        return run_command(["export", *map(str, arguments)]), *capsys.readouterr()

    return export


@pytest.fixture
def release(tmp_path):
    """An archive laid out as PyInstaller lays out that system's, with a few bytes for each file."""

    def release(system):
        target, folder = Target(system, "x86_64", Path()), tmp_path / system / archive.FOLDER
        inside = "Tilewright.app/Contents/Resources" if system == "macos" else "_internal"
        files = {f"{inside}/plugins/{name}": b"ours" for name in _OURS}
        files |= dict.fromkeys(["LICENSE.txt", "licences/Python.txt", "docs/siege.md"], b"words")
        icon = icons.for_windows(assets.FOLDER / "icon.png") if system == "windows" else b""
        files |= dict.fromkeys([target.window_program, target.console_program], b"MZ" + icon)
        if system == "windows":
            files["Tilewright.pkg"] = b"modules"
        if system == "macos":
            files["Tilewright.app/Contents/Info.plist"] = plistlib.dumps({"CFBundleExecutable": ""})
            files |= {f"{inside}/icon.icns": b"", "Tilewright.app/Contents/Frameworks/Python": b""}
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        (folder / target.window_program).chmod(0o755)
        if system == "macos":
            (folder / "Tilewright.app/Contents/Frameworks/plugins").symlink_to(
                "../Resources/plugins"
            )
        archive.list_contents(target, folder)
        (folder / "_internal").mkdir(exist_ok=True)
        (folder / "_internal/my-save.json").write_text("dropped here after the build")
        kind = "zip" if system == "windows" else "gztar"
        return Path(shutil.make_archive(folder.parent, kind, folder.parent, folder.name))

    return release


@pytest.fixture
def become(tmp_path, monkeypatch):
    """Run on as the export of a game, for a player who has nothing installed."""

    def become(game):
        bundled = tmp_path.resolve() / "plugins"
        for name, content in parcel.find(game).files().items():
            (bundled / name).parent.mkdir(parents=True, exist_ok=True)
            (bundled / name).write_bytes(content)
        for module in ("standalone", "mods.discovery", "mods.importing", "export.parcel"):
            monkeypatch.setattr(f"game.{module}.BUNDLED", bundled)
        monkeypatch.setenv("TILEWRIGHT_HOME", str(tmp_path / "player"))
        standalone.standalone.cache_clear()

    yield become
    standalone.standalone.cache_clear()
