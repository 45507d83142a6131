"""Follows docs/modding.md from top to bottom, as a newcomer would."""

import io
import re
import runpy
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import game.testing
from game.cli import run_command
from game.mods.catalog import Catalog
from game.mods.importing import forget_outside_code
from game.mods.manifest import Manifest

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/modding.md").read_text("utf-8")
BLOCKS = re.findall(r'^```(\w*)(?: title="(.+?)")?\n(.*?)^```', PAGE, re.MULTILINE | re.DOTALL)


class Newcomer:
    def __init__(self, home, capsys, monkeypatch, play):
        self.home, self.capsys, self.monkeypatch, self.play = home, capsys, monkeypatch, play

    def follow(self):
        for language, title, text in BLOCKS:
            if language == "console":
                for step in re.split(r"^\$ tilewright ", text, flags=re.MULTILINE)[1:]:
                    self.run(*step.splitlines())
            elif title == "pyproject.toml":
                self.package(text)
            else:
                self.write(title, text)

    def run(self, command, *lines):
        words = shlex.split(command)
        typed = [line[2:] for line in lines if line.startswith("> ")]
        expected = [line for line in lines if not line.startswith("> ")]
        self.monkeypatch.setattr(
            sys, "stdin", io.TextIOWrapper(io.BytesIO("\n".join(typed).encode()))
        )
        status = self.play(words[1:]) if words[0] == "play" else run_command(words)
        said = "".join(self.capsys.readouterr())
        assert [line for line in expected if line not in said] == [], said
        assert status == any(line.startswith("tilewright: ") for line in expected), said

    def write(self, title, text):
        assert title, "a snippet that is no file and no command would go untested"
        file = self.home / title
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, "utf-8")
        forget_outside_code()  # A newcomer's next command is a new process.
        if file.name.startswith("test_"):
            tests = [
                test for name, test in runpy.run_path(str(file)).items() if name[:5] == "test_"
            ]
            assert tests
            for test in tests:
                test()

    def package(self, text):
        ((group, points),) = tomllib.loads(text)["project"]["entry-points"].items()
        ((name, module),) = points.items()
        site = self.home / "site"
        info = site / f"{module}-1.0.dist-info"
        info.mkdir(parents=True)
        (info / "METADATA").write_text(f"Name: {module}\nVersion: 1.0\n")
        (info / "entry_points.txt").write_text(f"[{group}]\n{name} = {module}\n")
        (self.home / "mods" / name).rename(site / module)
        self.monkeypatch.syspath_prepend(site)
        assert Catalog().mods[name].origin == "package"
        assert game.testing.start(name).legal()


@pytest.fixture
def newcomer(home, capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    return lambda play: Newcomer(home, capsys, monkeypatch, play)


def test_every_snippet_works(newcomer, brief_checks):
    newcomer(lambda options: run_command(["run", *options])).follow()


@pytest.mark.full
def test_every_snippet_works_with_a_window(newcomer, display, monkeypatch, tmp_path):
    def draw_a_frame(options):
        shot = tmp_path / "frame.png"
        shot.unlink(missing_ok=True)
        subprocess.run(
            [sys.executable, "-m", "game", "play", *options, "--screenshot", shot], check=True
        )
        assert shot.read_bytes().startswith(b"\x89PNG")
        return 0

    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    newcomer(draw_a_frame).follow()


def test_it_names_every_manifest_key_and_bundled_mod():
    bundled = [mod.id for mod in Catalog(safe=True).mods.values() if not mod.is_game]
    names = (*Manifest.__struct_fields__, *bundled)
    assert [name for name in names if f"`{name}`" not in PAGE] == []
