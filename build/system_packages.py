"""The Linux packages that pip cannot install."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence

from environment import PYTHON, ROOT, run


def for_display() -> list[str]:
    """What it takes to open a window with no desktop. The tests keep the list."""
    ask = [str(PYTHON), "-c", "from tests.display import PACKAGES; print(PACKAGES)"]
    return subprocess.check_output(ask, cwd=ROOT, text=True).split()


def for_browsers() -> list[str]:
    """To check and to play the browser client. A copy from elsewhere on the PATH will do."""
    programs = {"chromium": "chromium", "npm": "npx"}
    return [package for package, program in programs.items() if not shutil.which(program)]


def for_other_browsers() -> list[str]:
    """Firefox and WebKit, with what WebKit needs to play a sound."""
    firefox = [] if shutil.which("firefox") else ["firefox-esr"]
    return [*firefox, "webkit2gtk-driver", "gstreamer1.0-plugins-good"]


def for_proxy() -> list[str]:
    """To host behind Caddy, as docs/online.md does. A copy from elsewhere on the PATH will do."""
    return [] if shutil.which("caddy") else ["caddy"]


def for_freezing() -> list[str]:
    """PyInstaller reads libraries with binutils, and Debian's own Python has no shared one."""
    if sys.base_prefix == "/usr":
        return ["binutils", f"libpython3.{sys.version_info.minor}"]
    return ["binutils"]


def is_debian() -> bool:
    """Elsewhere the packages have other names, and the tests say which library is missing."""
    return bool(shutil.which("dpkg-query") and shutil.which("apt-get"))


def provide(packages: Sequence[str]) -> None:
    """Install those that are missing if we may, and otherwise print the line that does."""
    if sys.platform != "linux" or not is_debian():
        return
    missing = [package for package in packages if not _is_installed(package)]
    if not missing:
        return
    install = ["apt-get", "install", "-y", "--no-install-recommends", *missing]
    if os.geteuid() == 0:
        run("apt-get", "update", "-qq")
        run("env", "DEBIAN_FRONTEND=noninteractive", *install, "-qq")
    else:
        advice = f"Some system packages are missing. Run:\n\n    sudo {' '.join(install)}\n"
        print(advice, file=sys.stderr, flush=True)


def _is_installed(package: str) -> bool:
    query = ["dpkg-query", "--show", "--showformat=${db:Status-Status} ", package]
    return "installed" in subprocess.run(query, capture_output=True, text=True).stdout.split()
