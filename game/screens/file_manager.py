"""Showing one of the player's folders in the system's file manager."""

import os
import subprocess
import sys
from pathlib import Path

from game.shell.shell import Shell


def open_folder(app: Shell, folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        _show_in_file_manager(folder)
    except OSError as error:
        app.copy(str(folder))
        complaint = f"Cannot open the folder ({error.strerror}). Its path is on the clipboard."
        app.toast(complaint, "ui/warning", "hint")


def _show_in_file_manager(folder: Path) -> None:
    if sys.platform == "win32":
        os.startfile(folder)
        return
    # The executable points this at its own libraries, which would break other programs.
    environment = os.environ | {"LD_LIBRARY_PATH": os.environ.get("LD_LIBRARY_PATH_ORIG", "")}
    opener = "open" if sys.platform == "darwin" else "xdg-open"
    subprocess.Popen([opener, folder], env=environment if hasattr(sys, "frozen") else None)
