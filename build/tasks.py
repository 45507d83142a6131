"""Usage: python3 build/tasks.py TASK [ARGS]

  play [ARGS]       start the game; ARGS are those of `tilewright play`
  test [ARGS]       check style, types and imports, then run the quick tests; ARGS go to pytest
  test-full [ARGS]  the same, with the soaks and the tests of the release
  web-runtime       fetch and pack what `tilewright export --web` needs, which takes Node.js
  exe               build the release archive for this platform in dist/, and prove it
  exe-windows       the same for Windows, from Linux under Wine
  play-windows      build that, then play each game in it by mouse, keyboard and gamepad

Each task first sets up .venv, or the folder that $TILEWRIGHT_VENV names.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Callable

# These are the Pythons that every dependency has a wheel for. Any other would need a C compiler.
if not (
    (3, 11) <= sys.version_info[:2] <= (3, 14)
    and sys.implementation.name == "cpython"
    and sys.maxsize > 2**32
    and not sysconfig.get_config_var("Py_GIL_DISABLED")
):
    sys.exit(
        "Tilewright needs the standard 64-bit Python, 3.11 to 3.14. Install 3.14 and use that."
    )

import system_packages
from environment import PYTHON, ROOT, TaskError, prepare

_CHECKS = ("ruff check", "ruff format --check", "mypy", "lint-imports --no-logo")
_CLIENT = ROOT / "game" / "online" / "client"
#: The checks of the browser client, by the npm package that has each.
_CLIENT_CHECKS = {
    "typescript@7.1.2": "tsc --checkJs",
    "@biomejs/biome@2.6.11": "biome check --error-on-warnings",
}
# Each worker opens a window on a display of its own.
_MOST_WORKERS = 8


def play(*arguments: str) -> int:
    prepare()
    command = ["play", *arguments] if arguments else []
    return subprocess.run([PYTHON.with_name("tilewright"), *command]).returncode


def test(*arguments: str) -> int:
    """Every check runs, so that one failure hides no other."""
    prepare("dev", "cluster")
    system_packages.provide([*system_packages.for_display(), *system_packages.for_browsers()])
    workers = max(2, min(os.cpu_count() or 2, _MOST_WORKERS))
    pytest = ["pytest", f"--numprocesses={workers}", "--dist=loadgroup", *arguments]
    failed = [tool for tool in [*map(str.split, _CHECKS), pytest] if not _passes(*tool)]
    failed += [[c] for package, c in _CLIENT_CHECKS.items() if not _client_passes(package, c)]
    if failed:
        raise TaskError(f"failed: {', '.join(' '.join(tool) for tool in failed)}")
    return 0


def test_full(*arguments: str) -> int:
    system_packages.provide([*system_packages.for_freezing(), *system_packages.for_proxy(), "git"])
    system_packages.provide(system_packages.for_other_browsers())
    return web_runtime() or test("--full", *arguments)


def web_runtime() -> int:
    prepare("dev")
    system_packages.provide([] if shutil.which("npm") else ["npm"])
    return subprocess.run([PYTHON, "-m", "web"], cwd=ROOT / "build").returncode


def exe() -> int:
    prepare("dev")
    system_packages.provide([*system_packages.for_display(), *system_packages.for_freezing()])
    return web_runtime() or _run_module("release")


def exe_windows() -> int:
    if sys.platform != "linux":
        raise TaskError("this needs Linux and Wine. On Windows, the task is `exe`")
    prepare("dev")
    wine = ["wine", "wine64", "binutils-mingw-w64-x86-64"]
    system_packages.provide([*system_packages.for_display(), *wine])
    return web_runtime() or _run_module("release", "windows")


def play_windows() -> int:
    if status := exe_windows():
        return status
    system_packages.provide(["gcc", "libc6-dev", "gcc-mingw-w64-x86-64-win32"])
    return _run_module("playtest")


def _run_module(*arguments: str) -> int:
    command = [str(PYTHON), "-m", *arguments]
    if shutil.which("xvfb-run"):
        # A server that resets as one program leaves turns away the next.
        server = "-screen 0 1920x1080x24 -noreset"
        command = ["xvfb-run", "--auto-servernum", "--server-args", server, *command]
    return subprocess.run(command, cwd=ROOT / "build").returncode


def _passes(tool: str, *arguments: str) -> bool:
    print("==", tool, *arguments, flush=True)
    return subprocess.run([PYTHON.with_name(tool), *arguments], cwd=ROOT).returncode == 0


def _client_passes(package: str, check: str) -> bool:
    print("==", check, flush=True)
    if (npx := shutil.which("npx")) is None:
        print("Not checked: this needs Node.js and npm.", flush=True)
        return not os.environ.get("CI")
    command = [npx, "--yes", f"--package={package}", *check.split()]
    return subprocess.run(command, cwd=_CLIENT).returncode == 0


TASKS: dict[str, Callable[..., int]] = {
    "play": play,
    "test": test,
    "test-full": test_full,
    "web-runtime": web_runtime,
    "exe": exe,
    "exe-windows": exe_windows,
    "play-windows": play_windows,
}


def main(task: str = "", *arguments: str) -> int | str | None:
    if task in ("-h", "--help"):
        print(__doc__)
        return 0
    if task not in TASKS:
        return __doc__
    try:
        return TASKS[task](*arguments)
    except TaskError as error:
        return f"{task}: {error}"
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
