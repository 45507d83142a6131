"""The player's own scenarios and challenges: `scenarios/GAME+MOD/NAME.toml`."""

import itertools
import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from game.storage.atomic import files_in
from game.storage.folders import home


class OwnScenario(NamedTuple):
    #: The game, and then the mods that it needs.
    plugins: list[str]
    file: Path


def scenarios_folder() -> Path:
    return home() / "scenarios"


def own_scenarios() -> list[OwnScenario]:
    return [
        OwnScenario(folder.name.lower().split("+"), file)
        for folder in files_in(scenarios_folder())
        for file in files_in(folder)
        if file.suffix.lower() in (".toml", ".json")
    ]


def file_stem(title: str) -> str:
    """
    >>> file_stem("Café: a last stand!")
    'cafe-a-last-stand'
    """
    plain = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().lower()
    stem = "-".join(re.findall("[a-z0-9]+", plain))[:40].strip("-") or "challenge"
    # Windows keeps these names for devices.
    return f"{stem}-1" if re.fullmatch("con|prn|aux|nul|(com|lpt)[0-9]", stem) else stem


def free_file(plugins: Sequence[str], title: str) -> Path:
    folder, stem = scenarios_folder().resolve() / "+".join(plugins), file_stem(title)
    names = itertools.chain([stem], (f"{stem}-{n}" for n in itertools.count(2)))
    return next(file for name in names if not (file := folder / f"{name}.toml").exists())
