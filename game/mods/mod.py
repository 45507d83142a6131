"""One installed plugin, and the files in its folder."""

import contextlib
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ecs import InputError
from ecs.reading.decoding import key_form, loosely
from ecs.reading.files import find_file, read_mapping
from game.mods.manifest import MANIFEST, Manifest

Origin = Literal["built-in", "user", "package"]

CODE_FILE = "plugin.py"


@dataclass
class Mod:
    """An installed plugin, working or not."""

    manifest: Manifest
    #: Where its files can be read. For a zip, that is an unpacked copy.
    folder: Path
    origin: Origin
    #: The folder or zip as the player sees it.
    path: Path
    #: Whether it would run Python. The files decide this, and never the manifest's `kind`.
    has_code: bool = False
    error: str | None = None
    #: It is the mod that this program was exported from, or one that that needs.
    essential: bool = False

    @property
    def id(self) -> str:
        return self.manifest.id

    @property
    def title(self) -> str:
        return self.manifest.name or self.id

    @property
    def is_game(self) -> bool:
        return self.manifest.kind == "ruleset"

    @property
    def is_mode(self) -> bool:
        return self.manifest.mode is not None

    @property
    def always_on(self) -> bool:
        return self.origin == "built-in" and (self.is_game or (self.essential and not self.is_mode))

    @property
    def needs_no_switch(self) -> bool:
        return self.always_on or (self.origin == "built-in" and self.is_mode)

    @property
    def package(self) -> str:
        """The name that its code is imported under."""
        return f"plugins.{self.id.replace('-', '_')}"

    def icon(self) -> Path | None:
        """The picture that stands for it when it is exported."""
        *folders, name = (self.manifest.icon or "art/icon.png").replace("\\", "/").split("/")
        beside = entries_of(self.folder, "/".join(part for part in folders if part != "."))
        return next((f for f in beside if f.name.lower() == name.lower() and f.is_file()), None)

    def positions(self) -> dict[str, Path]:
        """All that `--scenario` can name: its scenarios and its challenges."""
        return files_in(self.folder, "scenarios", (".toml", ".json"))

    def scenarios(self) -> dict[str, Path]:
        """The scenarios that the new-game screen offers, by file name without its suffix."""
        return {name: file for name, file in self.positions().items() if not has_a_goal(file)}

    def challenges(self) -> dict[str, Path]:
        """Those that have a goal, and so stand on its game's ladder."""
        return {name: file for name, file in self.positions().items() if has_a_goal(file)}

    def holds_only_challenges(self) -> bool:
        """Then it changes no game, and is laid over none but those of its own challenges."""
        held = {entry.name.lower() for entry in entries_of(self.folder)}
        if held != {MANIFEST, "scenarios"} or self.is_mode:
            return False
        return len(self.challenges()) == len(entries_of(self.folder, "scenarios"))

    def twists(self) -> dict[str, Path]:
        """The scenarios that the daily game takes in turn."""
        return files_in(self.folder, "scenarios/daily", (".toml", ".json"))

    def check_scenarios(self) -> dict[str, Path]:
        """Positions kept for the conformance suite alone."""
        return files_in(self.folder, "scenarios/checks", (".toml", ".json"))


def has_a_goal(file: Path) -> bool:
    with contextlib.suppress(InputError):  # `mods check` explains a broken one.
        section = loosely(read_mapping(file), "challenge")
        return isinstance(section, dict) and "when" in map(key_form, section)
    return False


def entries_of(folder: Path, path: str = "") -> list[Path]:
    """What `folder/path` holds, whatever the letter case of `path`, without hidden entries."""
    found: Path | None = folder
    try:
        for name in filter(None, path.split("/")):
            found = found and find_file(found, name)
        entries = sorted(found.iterdir(), key=lambda entry: entry.name) if found else []
    except OSError:
        return []
    return [entry for entry in entries if not is_litter(entry.name)]


def files_in(folder: Path, path: str, suffixes: tuple[str, ...]) -> dict[str, Path]:
    """The files of some types in `folder/path`, by lower-case name without the suffix."""
    files = [entry for entry in entries_of(folder, path) if entry.suffix.lower() in suffixes]
    return {file.stem.lower(): file for file in files}


def is_litter(name: str) -> bool:
    """Whether a file or folder is one that editors, Excel, archivers and Python leave about."""
    return name.startswith((".", "~$")) or name in ("__MACOSX", "__pycache__")
