"""The virtual environment in which every task runs."""

import hashlib
import importlib.util
import os
import shlex
import subprocess
import sys
import tomllib
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CONSTRAINTS = ROOT / "build" / "constraints.txt"
#: Downloads and half-built things. Git ignores it, and it may be deleted at any time.
WORK = ROOT / ".work"

FOLDER = Path(os.environ.get("TILEWRIGHT_VENV") or ROOT / ".venv").absolute()
PYTHON = FOLDER / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
_STAMP = FOLDER / "tilewright-installed.txt"


class TaskError(Exception):
    """Ends a task with one line."""


def run(*command: str | Path) -> None:
    """Run a step from the top of the checkout, and end the task if it fails."""
    if status := subprocess.run(command, cwd=ROOT).returncode:
        raise TaskError(f"`{shlex.join(map(str, command))}` failed with status {status}")


def prepare(*extras: str) -> None:
    """Install the game and these extras, unless they are there already at today's pins."""
    installed = _installed()
    if installed is not None and installed.issuperset(extras):
        return
    wanted = sorted({*extras, *(installed or ())})
    print(f"Setting up {FOLDER}", file=sys.stderr, flush=True)
    if not _has_pip():
        _create()
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    pinned = (*pip, "--constraint", CONSTRAINTS, "--no-warn-conflicts")
    # Arcade asks for a pymunk that has no wheel for Python 3.14, and works as well with a later
    # one. So pip is not shown what Arcade asks for, and its parser of maps is named here.
    others = [name for name in requirements(*wanted) if not name.startswith("arcade")]
    run(*pinned, "pytiled-parser", *others)
    run(*pinned, "--no-deps", "arcade", "--editable", ".")
    _STAMP.write_text(" ".join([fingerprint(), *wanted]), "utf-8")


def requirements(*extras: str) -> list[str]:
    """What pyproject.toml says that the game and these extras need."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    groups = [project["dependencies"], *map(project["optional-dependencies"].get, extras)]
    return [name for group in groups for name in group]


def pins() -> dict[str, str]:
    """The versions for a release, which is frozen on a Python older than 3.14."""
    lines = CONSTRAINTS.read_text("utf-8").splitlines()
    return dict(
        line.split(";")[0].split("==") for line in lines if "==" in line and ">=" not in line
    )


def fingerprint() -> str:
    """Changes when the dependencies do, or when the checkout is moved."""
    sources = (CONSTRAINTS, ROOT / "pyproject.toml")
    return hashlib.sha256(b"".join([bytes(ROOT), *map(Path.read_bytes, sources)])).hexdigest()


def _installed() -> set[str] | None:
    if not (PYTHON.exists() and _STAMP.exists()):
        return None
    stamp, *extras = _STAMP.read_text("utf-8").split(" ")
    return set(extras) if stamp == fingerprint() else None


def _has_pip() -> bool:
    command = [str(PYTHON), "-c", "import pip"]
    return PYTHON.exists() and subprocess.run(command, capture_output=True).returncode == 0


def _create() -> None:
    # Debian packages ensurepip apart from Python and pip.
    has_ensurepip = importlib.util.find_spec("ensurepip") is not None
    venv.create(FOLDER, with_pip=has_ensurepip, symlinks=sys.platform != "win32")
    if not has_ensurepip:
        run(sys.executable, "-m", "pip", "--python", PYTHON, "install", "--quiet", "pip")
