"""Passing a challenge on: as a code to paste, or as a data mod.

TS<format>.<game>.<base64 of zlib of JSON: the mods that it needs, and its TOML>.
"""

import base64
import binascii
import re
import tempfile
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec
import tomlkit

from ecs import API_VERSION, InputError
from ecs.basics.limits import MAX_CODE_LENGTH, MAX_TOML_BYTES
from ecs.formats.codes import run_together
from ecs.reading.decoding import Name
from game.mods import archives
from game.mods.manifest import MANIFEST
from game.storage.atomic import attempt, write_atomically
from game.storage.folders import home
from game.storage.scenarios import file_stem

SCENARIO_CODE_FORMAT = 1

_CODE = re.compile(r"TS([0-9]{1,4})\.([a-z0-9-]{1,60})\.([A-Za-z0-9+/]*)", re.IGNORECASE | re.ASCII)
_ALTERED = "The challenge's code is cut short or altered. Copy all of it and try again."
_MOST_UNPACKED = 2 * MAX_TOML_BYTES
_Body = tuple[Annotated[list[Name], msgspec.Meta(min_length=1, max_length=100)], str]


class Shared(NamedTuple):
    #: The game, and then its mods.
    plugins: list[str]
    text: str


def scenario_code(plugins: Sequence[str], text: str) -> str:
    packed = base64.b64encode(zlib.compress(msgspec.json.encode((plugins, text)), 9))
    # A full stop closes the code, so that whatever follows it in a chat is left alone.
    return f"TS{SCENARIO_CODE_FORMAT}.{plugins[0]}.{packed.decode().rstrip('=')}."


def scenario_in(pasted: str) -> Shared | None:
    """What the code in a message holds, however it was wrapped, or None if there is none."""
    if len(pasted) > MAX_CODE_LENGTH:
        raise InputError(f"That is too long for a code: the limit is {MAX_CODE_LENGTH:,} letters.")
    found = _CODE.search(run_together(pasted))
    if found is None:
        return None
    if int(found[1]) > SCENARIO_CODE_FORMAT:
        raise InputError(f"The code is from a newer Tilewright (challenge format {found[1]}).")
    inflater = zlib.decompressobj()
    try:
        raw = inflater.decompress(base64.b64decode(f"{found[3]}=="), _MOST_UNPACKED)
        if len(raw) == _MOST_UNPACKED:
            raise InputError(f"The code unpacks past the limit of {_MOST_UNPACKED // 2**20} MB.")
        shared = Shared(*msgspec.json.decode(raw, type=_Body))
    except (binascii.Error, zlib.error, msgspec.DecodeError, UnicodeError):
        raise InputError(_ALTERED) from None
    if not inflater.eof or shared.plugins[0] != found[2].lower():
        raise InputError(_ALTERED)
    return shared


def shared_folder() -> Path:
    return home() / "shared"


def write_mod(plugins: Sequence[str], title: str, text: str) -> Path:
    """A zip that holds the one scenario, and no code."""
    name = file_stem(title)
    mod_id = f"{plugins[0][:19]}-{name}"
    manifest = {"id": mod_id, "name": title, "version": "1.0.0", "api": API_VERSION}
    manifest |= {"kind": "data", "needs": list(plugins)}
    file = shared_folder() / f"{mod_id}.zip"
    with attempt(f"write {file}"), tempfile.TemporaryDirectory() as scratch:
        (scenarios := Path(scratch, "scenarios")).mkdir()
        (scenarios / f"{name}.toml").write_bytes(text.encode())
        Path(scratch, MANIFEST).write_bytes(tomlkit.dumps(manifest).encode())
        write_atomically(file, archives.pack(Path(scratch), mod_id))
    return file
