"""A display for the window tests."""

import ctypes.util
import os
import shutil
import subprocess
import sys

import pytest

PACKAGES = (
    "xvfb xauth libgl1 libglu1-mesa libgl1-mesa-dri libxrender1 libfontconfig1 "
    "xdotool xclip openbox x11-utils x11-xkb-utils x11-xserver-utils"
)


def lacking(what, packages=PACKAGES):
    """Skip where a system package is missing, except in CI, where nothing may be skipped."""
    advice = f"{what} is missing. On Debian or Ubuntu: sudo apt-get install {packages}"
    if os.environ.get("CI"):
        pytest.fail(advice, pytrace=False)
    pytest.skip(advice, allow_module_level=True)


def start_display(config):
    """Start a private Xvfb, so that tests never take the desktop's focus or clipboard.

    Returns the name of what is missing, or None.
    """
    if sys.platform != "linux":
        return None
    for library in ("GL", "Xrender", "fontconfig"):
        if not ctypes.util.find_library(library):
            return f"lib{library}"
    if not shutil.which("Xvfb"):
        return "Xvfb"
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "3840x2160x24", "-nolisten", "tcp"]
    # It outlives the tests until this process lets go of it, or Xlib would end us with an error.
    server = subprocess.Popen(
        [*command, "-terminate"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    )
    os.environ["DISPLAY"] = f":{int(server.stdout.readline())}"
    import pyglet.display

    config.display_connection = pyglet.display.get_display()
    return None


class NeedsDisplay(pytest.Module):
    """Stands in for a file of window tests that cannot even be imported here."""

    def collect(self):
        lacking(self.config.display_lacks)
