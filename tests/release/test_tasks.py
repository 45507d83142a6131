import subprocess
import sys
from pathlib import Path

import pytest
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
    monkeypatch.setattr(environment, "run", lambda *command: asked.append(command[-1]))
    return asked


def test_the_environment_gets_only_what_it_lacks(installs):
    for extras in ((), (), ("dev",), (), ("dev",), ("cluster",), ("dev", "cluster")):
        environment.prepare(*extras)
    assert installs == [".", ".[dev]", ".[cluster,dev]"]


def test_new_pins_are_installed(installs, tmp_path, monkeypatch):
    pins = tmp_path / "constraints.txt"
    monkeypatch.setattr(environment, "CONSTRAINTS", pins)
    for text in ("rich==1", "rich==1", "rich==2"):
        pins.write_text(text, "utf-8")
        environment.prepare()
    assert installs == [".", "."]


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
