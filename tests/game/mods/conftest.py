"""Writing mods for the tests, in a user folder with spaces and non-Latin letters."""

import json
import textwrap
import zipfile

import pytest

from game.cli import run_command
from game.conformance.cases import QUICK, Sample


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    folder = tmp_path / "мои игры 日本"
    monkeypatch.setenv("TILEWRIGHT_HOME", str(folder))
    return folder


@pytest.fixture
def brief_checks(monkeypatch, soak):
    """The quick suite has `mods check` and `assert_conforms` play only a few commands."""
    for module in ("game.conformance", "game.conformance.subprocesses"):
        monkeypatch.setattr(f"{module}.QUICK", soak(Sample(1, 20, 4, 20, echoes=0), QUICK))


@pytest.fixture
def write_mod(home):
    """`write_mod("name", {"plugin.py": ...}, needs=[...])` returns the new mod's folder."""

    def write(name, files=None, /, *, into=None, **manifest):
        files = files or {}
        keys = {"id": name, "version": "1.0.0", "api": 1}
        keys["kind"] = "code" if "plugin.py" in files else "data"
        if manifest.get("kind") != "ruleset":
            keys["needs"] = ["borderlines"]
        text = "".join(f"{key} = {json.dumps(value)}\n" for key, value in (keys | manifest).items())
        folder = (into or home / "mods") / name
        for path, content in {"mod.toml": text, **files}.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            raw = content if isinstance(content, bytes) else textwrap.dedent(content).encode()
            (folder / path).write_bytes(raw)
        return folder

    return write


@pytest.fixture
def zip_up():
    def pack(folder, archive, top=""):
        archive.parent.mkdir(parents=True, exist_ok=True)
        with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as zipped:
            for file in folder.rglob("*"):
                zipped.write(file, top + file.relative_to(folder).as_posix())
        return archive

    return pack


@pytest.fixture
def mods(capsys):
    """Runs `tilewright mods ...`, and returns its exit status and all that it printed."""

    def run(*arguments):
        status = run_command(["mods", *map(str, arguments)])
        return status, "".join(capsys.readouterr())

    return run
