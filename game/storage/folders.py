"""Where the player's files live."""

import os
from pathlib import Path

import platformdirs

from game.standalone import standalone


def home() -> Path:
    """`$TILEWRIGHT_HOME`, or the platform's user folder. Nothing is created until it is written."""
    chosen = os.environ.get("TILEWRIGHT_HOME", "").strip()
    name = f"Tilewright-{own.id}" if (own := standalone()) else "Tilewright"
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path(name, False)


def mods_folder() -> Path:
    return home() / "mods"


def saves_folder() -> Path:
    return home() / "saves"


def reports_folder() -> Path:
    return home() / "reports"


def exports_folder() -> Path:
    return home() / "exports"
