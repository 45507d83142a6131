import importlib.metadata
import subprocess
import sys
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from PIL import Image

import environment
import system_packages
import tasks
from release import contents, proof


@pytest.fixture
def installs(tmp_path, monkeypatch):
    """What pip is asked to install, into an environment that only pretends to exist."""
    asked = []
    monkeypatch.setattr(environment, "PYTHON", Path(sys.executable))
    monkeypatch.setattr(environment, "_STAMP", tmp_path / "stamp")
    monkeypatch.setattr(environment, "_has_pip", lambda: True)
    monkeypatch.setattr(environment, "run", lambda *command: asked.append(command))
    return asked


def test_the_environment_gets_only_what_it_lacks(installs):
    for extras in ((), (), ("dev",), (), ("dev",), ("cluster",), ("dev", "cluster")):
        environment.prepare(*extras)
    asked = [("esper>=3.9" in c, "ruff" in c, "dask[distributed]" in c) for c in installs[::2]]
    assert asked == [(True, False, False), (True, True, False), (True, True, True)]


def test_pip_is_never_held_to_the_pymunk_that_arcade_asks_for(installs):
    environment.prepare()
    (with_arcade,) = (command for command in installs if "arcade" in str(command))
    assert "--no-deps" in with_arcade
    needs = (Requirement(text) for text in importlib.metadata.requires("arcade"))
    named = {Requirement(text).name for text in ("pytiled-parser", *environment.requirements())}
    assert {need.name for need in needs if need.marker is None} <= named


@pytest.mark.parametrize(
    "pretence", ["version_info = 3, 10", "version_info = 3, 15", "maxsize = 2**31 - 1"]
)
def test_a_python_without_wheels_gets_one_line(pretence):
    script = f"import sys, runpy; sys.{pretence}; runpy.run_path({tasks.__file__!r})"
    done = subprocess.run([sys.executable, "-S", "-c", script], capture_output=True, text=True)
    (line,) = done.stderr.splitlines()
    assert (done.returncode, "Install 3.14" in line) == (1, True)


def test_new_pins_are_installed(installs, tmp_path, monkeypatch):
    pins = tmp_path / "constraints.txt"
    monkeypatch.setattr(environment, "CONSTRAINTS", pins)
    for text in ("rich==1", "rich==1", "rich==2"):
        pins.write_text(text, "utf-8")
        environment.prepare()
    assert [command[-1] for command in installs].count(".") == 2


def test_everything_that_the_game_needs_is_pinned():
    pins = environment.pins()
    assert set(contents.runtime_packages()) <= set(map(canonicalize_name, pins))
    assert all(version[0].isdigit() and "/" not in version for version in pins.values())


@pytest.mark.skipif(not system_packages.is_debian(), reason="it asks dpkg")
@pytest.mark.parametrize("user", [0, 1000])
def test_only_root_installs_a_missing_package(user, monkeypatch, capsys):
    commands = []
    monkeypatch.setattr(system_packages.os, "geteuid", lambda: user)
    monkeypatch.setattr(system_packages, "run", lambda *command: commands.append(" ".join(command)))
    system_packages.provide(["dpkg", "no-such-package"])
    line = "apt-get install -y --no-install-recommends no-such-package"
    assert any(line in command for command in commands) == (user == 0)
    assert (f"sudo {line}\n" in capsys.readouterr().err) == (user != 0)


def test_an_unknown_task_gets_the_list_of_tasks():
    done = subprocess.run(
        [sys.executable, "-S", tasks.__file__, "x"], capture_output=True, text=True
    )
    assert done.returncode == 1
    assert all(f"  {task} " in done.stderr for task in tasks.TASKS)


def test_a_bare_gradient_counts_as_a_blank_frame():
    gradient = Image.linear_gradient("L")
    assert proof.is_blank(gradient.convert("RGB"))
    assert not proof.is_blank(Image.merge("RGB", (gradient, gradient.rotate(90), gradient)))
