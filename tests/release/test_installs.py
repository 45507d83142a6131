"""Installed by pip into an environment of its own, the game runs from outside the checkout."""

import subprocess
import sys
import venv

import pytest

from environment import CONSTRAINTS, ROOT
from release import proof
from release.target import this_machine

pytestmark = [
    pytest.mark.full,
    pytest.mark.skipif(sys.platform != "linux", reason="it finds the command as Linux names it"),
]


def pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", *arguments], check=True, stdin=subprocess.DEVNULL)


def wheel(folder):
    pip("wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def last_commit(_folder):
    if not (ROOT / ".git").exists():
        pytest.skip("this copy is not a Git checkout")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, last_commit])
def test_an_install_runs_every_game(display, source, tmp_path):
    venv.create(tmp_path / "venv", symlinks=True)
    commands = tmp_path / "venv/bin"
    pip("--python", commands / "python", "install", "-c", CONSTRAINTS, source(tmp_path))
    game = proof.Installed(this_machine(), commands, tmp_path)

    proof.every_game_draws_a_frame(game)
    assert game.replies("borderlines", typed="end\n")[-1]["state"]["turn"] == 2
    game.run("mods", "new", "robots", "--kind", "ruleset")
    assert game.replies("robots")[0]["legal"]
