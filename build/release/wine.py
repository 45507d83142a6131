"""A Windows Python on Linux: conda-forge's build, run by Wine."""

import contextlib
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator

from environment import WORK, TaskError, fingerprint, pins, requirements, run
from release.target import Target

_VERSION = "3.11"
# pip chooses dependencies for the machine that it runs on, so Windows' own are named.
_TOOLS = ("pyinstaller", "pefile", "pywin32-ctypes", "colorama")
# Typer needs Pydantic, whose later builds call bcryptprimitives.dll. A player's Wine 8 has none.
_OLDER_PINS = {"pydantic": "2.7.1", "pydantic_core": "2.18.2"}

_DOWNLOADS = WORK / "downloads"
_PYTHON = WORK / "windows-python"
_STAMP = _PYTHON / "tilewright-installed.txt"
_VARIABLES = {
    "WINEPREFIX": str(WORK / "wine"),
    "WINEDEBUG": "-all",
    # Wine would offer to download .NET and a browser, and its XInput crashes Arcade's import.
    "WINEDLLOVERRIDES": "mscoree,mshtml=;xinput1_4=d;winemenubuilder.exe=d",
    "LC_ALL": "C.UTF-8",
}


@contextlib.contextmanager
def windows() -> Iterator[Target]:
    if not shutil.which("wine"):
        raise TaskError("Wine is not on PATH")
    recipe = f"{fingerprint()} {_VERSION} {_TOOLS} {_OLDER_PINS}"
    if not (_STAMP.exists() and _STAMP.read_text("utf-8") == recipe):
        _install_python()
        _install_packages()
        _STAMP.write_text(recipe, "utf-8")
    libraries = {"WINEPATH": f"Z:{_PYTHON};Z:{_PYTHON}/Library/bin".replace("/", "\\")}
    (WORK / "wine").mkdir(exist_ok=True)
    # Left running, so that no command waits for Wine to start or to let go of its pipes.
    _wine("wineserver", "--persistent")
    try:
        _wine("wineboot", "--init")
        _add_random_numbers()
        yield Target("windows", "x86_64", _PYTHON / "python.exe", ("wine",), _VARIABLES, libraries)
    finally:
        _wine("wineserver", "--kill")


def _wine(*command: str) -> None:
    quiet = subprocess.DEVNULL
    subprocess.run(command, env=os.environ | _VARIABLES, stdin=quiet, stdout=quiet, stderr=quiet)


def _add_random_numbers() -> None:
    """Give Wine 8 the one function that the workbook reader wants of bcryptprimitives.dll."""
    library = WORK / "wine/drive_c/windows/system32/bcryptprimitives.dll"
    if not library.exists():
        exports = WORK / "bcryptprimitives.def"
        exports.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n", "utf-8")
        run("x86_64-w64-mingw32-ld", "--shared", "--entry=0", exports, "-o", library)


def _install_python() -> None:
    if not shutil.which("micromamba"):
        raise TaskError("micromamba, which fetches Python for Windows, is not on PATH")
    shutil.rmtree(_PYTHON, ignore_errors=True)
    create = ("micromamba", "create", "--yes", "--quiet", "--root-prefix", _DOWNLOADS / "conda")
    source = ("--platform", "win-64", "--channel", "conda-forge", "--override-channels")
    run(*create, "--prefix", _PYTHON, *source, f"python={_VERSION}")
    # It puts pip where Linux would, and to Wine that folder hides Lib.
    shutil.rmtree(_PYTHON / "lib", ignore_errors=True)


def _install_packages() -> None:
    wheels, site = _DOWNLOADS / "wheels", _PYTHON / "Lib" / "site-packages"
    constraints = _PYTHON / "constraints.txt"
    lines = (f"{name}=={version}\n" for name, version in (pins() | _OLDER_PINS).items())
    constraints.write_text("".join(lines), "utf-8")
    pip = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")
    wanted = ["--platform=win_amd64", f"--python-version={_VERSION}", "--only-binary=:all:"]
    wanted += [f"--constraint={constraints}", *requirements(), *_TOOLS]
    run(*pip, "download", "--dest", wheels, *wanted)
    run(*pip, "install", "--no-index", "--find-links", wheels, "--target", site, *wanted)
