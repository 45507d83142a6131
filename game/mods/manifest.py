"""`mod.toml`: who a plugin is and what it needs."""

import contextlib
import re
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

import msgspec

from ecs import API_VERSION, InputError
from ecs.basics.errors import within
from ecs.reading.decoding import convert, key_form, loosely
from ecs.reading.files import parse_mapping, read_mapping, read_text

MANIFEST = "mod.toml"

Kind = Literal["data", "code", "ruleset"]

_Credit = Annotated[str, msgspec.Meta(max_length=4000)]

_NUMBERS = r"[0-9]{1,9}(?:\.[0-9]{1,9}){0,5}"


class Need(NamedTuple):
    id: str
    #: The oldest version that will do.
    least: str = "0"


class Manifest(msgspec.Struct, frozen=True):
    id: str
    version: Annotated[str, msgspec.Meta(max_length=40)]
    api: Annotated[int, msgspec.Meta(ge=1)]
    kind: Kind = "data"
    name: Annotated[str, msgspec.Meta(max_length=60)] = ""
    about: Annotated[str, msgspec.Meta(max_length=1000)] = ""
    #: Ids, each with a least version if it has one: `other-mod>=1.2`.
    needs: tuple[str, ...] = ()
    #: Where its card comes in the main menu; lower is earlier.
    order: int = 100
    #: A mode has a card on its game's page, which starts on the one that is suggested.
    mode: Literal["offered", "suggested"] | None = None
    #: Who made it, as one text or a line each. An exported game shows them.
    credits: _Credit | Annotated[tuple[_Credit, ...], msgspec.Meta(max_length=200)] = ()
    #: A PNG in its folder, for an exported game. Without this, it is any `art/icon.png`.
    icon: str = ""

    @property
    def credit_lines(self) -> list[str]:
        written = [self.credits] if isinstance(self.credits, str) else self.credits
        return [line.strip() for text in written for line in text.splitlines() if line.strip()]

    @property
    def requirements(self) -> list[Need]:
        return [_read_need(written) for written in self.needs]


def read_manifest(file: Path, where: str) -> Manifest:
    written = parse_mapping(read_text(file), where)
    # A later API may bring keys that are unknown here, so this comes before any other complaint.
    api = loosely(written, "api")
    if type(api) is int and api > API_VERSION:
        raise InputError(
            f"{where}: api: it needs a newer Tilewright (API {api}; this one has {API_VERSION})"
        )
    manifest = convert(written, Manifest, where)
    with within(where):
        return _tidied(manifest)


def stand_in(file: Path | None, name: str) -> Manifest:
    """Enough of a manifest to list a plugin whose own is refused."""
    with contextlib.suppress(InputError):
        if file is not None:
            name = checked_id(str(loosely(read_mapping(file), "id") or name))
    return Manifest(key_form(name) or "unnamed", "?", API_VERSION)


def checked_id(written: str) -> str:
    """An id in its one spelling, so that `My_Mod` is `my-mod`."""
    name = key_form(written)
    if not re.fullmatch("[a-z0-9-]{1,60}", name):
        raise InputError(
            f"{written[:60]!r} is no id; use up to 60 of the letters a to z, digits and hyphens"
        )
    return name


def version_order(version: str) -> tuple[int, ...]:
    """What versions are compared by: their leading numbers, so that 1.10 follows 1.9."""
    found = re.match(_NUMBERS, version)
    numbers = [int(part) for part in found[0].split(".")] if found else []
    return (*numbers, *[0] * (6 - len(numbers)))


def _tidied(manifest: Manifest) -> Manifest:
    version = manifest.version.strip()
    if not re.fullmatch(f"{_NUMBERS}[-+.a-zA-Z0-9]*", version):
        raise InputError(f'version: write it like "1.0.0", not {version!r}')
    if manifest.kind == "ruleset" and manifest.needs:
        raise InputError("needs: a ruleset is a whole game, so it needs nothing")
    if manifest.kind == "ruleset" and manifest.mode:
        raise InputError("mode: only a mod can be a mode of its game")
    if manifest.kind != "ruleset" and not manifest.requirements:
        raise InputError('needs: name the game that this mod changes, as needs = ["GAME"]')
    with within("id"):
        name = checked_id(manifest.id)
    return msgspec.structs.replace(
        manifest,
        id=name,
        version=version,
        name=" ".join(manifest.name.split()),
        about=" ".join(manifest.about.split()),
    )


def _read_need(written: str) -> Need:
    name, has_least, least = (part.strip() for part in written.partition(">="))
    try:
        if not has_least:
            return Need(checked_id(name))
        if re.fullmatch(_NUMBERS, least):
            return Need(checked_id(name), least)
    except InputError:
        pass
    raise InputError(f'needs: write each as "ID" or "ID>=1.2", not {written[:60]!r}')
