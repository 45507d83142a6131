"""`mod.toml`: who a plugin is and what it needs."""

from pathlib import Path
from typing import Literal

import msgspec

from ecs import Name
from ecs.formats.decoding import convert
from ecs.formats.files import read_table


class Manifest(msgspec.Struct, frozen=True):
    id: Name
    version: str
    api: int
    kind: Literal["data", "code", "ruleset"] = "data"
    name: str = ""
    about: str = ""
    needs: tuple[Name, ...] = ()
    #: Where its card comes in the main menu; lower is earlier.
    order: int = 100


def read_manifest(file: Path) -> Manifest:
    return convert(read_table(file), Manifest, f"{file.parent.name}/{file.name}")
