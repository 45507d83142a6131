"""Where the player's files live."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    """`$TILEWRIGHT_HOME`, or the platform's user folder. Nothing is created until it is written."""
    chosen = os.environ.get("TILEWRIGHT_HOME", "").strip()
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("Tilewright", False)


def mods_folder() -> Path:
    return home() / "mods"


def saves_folder() -> Path:
    return home() / "saves"


def reports_folder() -> Path:
    return home() / "reports"
