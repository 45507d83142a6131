"""Every plugin that is installed, and the rulesets that can be made of them."""

import importlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import plugins
from ecs import InputError, unknown
from ecs.plugin import assemble
from ecs.ruleset import Ruleset, Source
from game.mods.manifest import Manifest, read_manifest


@dataclass
class Mod:
    """An installed plugin, working or not."""

    manifest: Manifest
    folder: Path
    origin: Literal["built-in", "user", "package"]
    error: str | None = None

    @property
    def id(self) -> str:
        return self.manifest.id

    @property
    def title(self) -> str:
        return self.manifest.name or self.id

    def scenarios(self) -> dict[str, Path]:
        """The scenarios that the new-game screen offers, by file name without its suffix."""
        files = sorted((self.folder / "scenarios").glob("*.*"))
        return {file.stem.lower(): file for file in files}


class Catalog:
    def __init__(self, *, safe: bool = False) -> None:
        self.mods: dict[str, Mod] = {}
        for file in sorted(Path(plugins.__file__).parent.glob("*/mod.toml")):
            manifest = read_manifest(file)
            self.mods[manifest.id] = Mod(manifest, file.parent, "built-in")

    def games(self) -> list[Mod]:
        """The rulesets that can be played, in menu order."""
        found = [mod for mod in self.mods.values() if mod.manifest.kind == "ruleset"]
        return sorted(found, key=lambda mod: (mod.manifest.order, mod.id))

    def mods_for(self, game: str) -> list[Mod]:
        """The mods that can be laid over a game."""
        return [mod for mod in self.mods.values() if game in mod.manifest.needs]

    def enabled_for(self, game: str) -> list[str]:
        """Those of them that the player has switched on."""
        return []

    def trust(self, *names: str) -> None:
        """The player named these plugins, so their code may run."""

    def build(self, game: str, mods: Sequence[str] = ()) -> Ruleset:
        return assemble(*(self._source(name) for name in (game, *mods)))

    def _source(self, name: str) -> Source:
        if name not in self.mods:
            raise InputError(unknown("game or mod", name, self.mods))
        mod = self.mods[name]
        manifest = mod.manifest
        package = f"plugins.{mod.folder.name}"
        has_code = manifest.kind != "data"
        register = importlib.import_module(f"{package}.plugin").register if has_code else None
        return Source(
            mod.id, manifest.version, mod.folder, register, manifest.needs, package, mod.title
        )
