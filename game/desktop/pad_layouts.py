"""Which of a gamepad's raw buttons and axes is which, from lists in SDL's format."""

import contextlib
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pyglet.input.controller import _parse_mapping
from pyglet.input.controller_db import mapping_list

from game.controls.gamepad import Family
from game.storage.folders import home

MICROSOFT, SONY, NINTENDO = 0x045E, 0x054C, 0x057E

_FAMILIES: dict[int, Family] = {SONY: "playstation", NINTENDO: "switch"}
#: Models that pyglet does not list, and one that it does with the same controls: the Xbox Series,
#: Adaptive and Elite 2 pads over Bluetooth, and the DualSense Edge.
_ALIKE = {
    **{(MICROSOFT, product): (MICROSOFT, 0x0B20) for product in (0x0B13, 0x0B21, 0x0B22)},
    (SONY, 0x0DF2): (SONY, 0x0CE6),
}
_PLATFORM = {"win32": "windows", "darwin": "macosx"}.get(sys.platform, "linux")


def model_of(guid: str) -> tuple[int, int]:
    """The numbers of the vendor and the product, or zeros if `guid` has none."""
    try:
        vendor, product = (
            int.from_bytes(bytes.fromhex(guid[n : n + 4]), "little") for n in (8, 16)
        )
    except ValueError:
        return 0, 0
    return vendor, product


def family_of(guid: str) -> Family:
    return _FAMILIES.get(model_of(guid)[0], "xbox")


def find_layout(guid: str, *, exact: bool = False) -> dict[str, Any] | None:
    """That of this very pad or, unless `exact`, of its model on any cable and of any version."""
    model = model_of(guid)
    lines = [(line.partition(",")[0].strip().lower(), line) for line in _lines()]
    found = [line for listed, line in lines if _identity(listed) == _identity(guid)]
    if not exact and all(model):
        for wanted in (model, _ALIKE.get(model)):
            found += [line for listed, line in lines if model_of(listed) == wanted]
    for line in found:
        with contextlib.suppress(ValueError, IndexError):
            layout = _parse_mapping(line.replace(" ", "").lower())
            if layout and "a" in layout:
                return layout
    return None


def _identity(guid: str) -> str:
    """Without the checksum of the name and the driver's mark, which SDL adds and pyglet lacks."""
    return guid[:4] + guid[8:28]


def _lines() -> Iterator[str]:
    """Steam's first, then the player's, then pyglet's."""
    texts = [os.environ.get("SDL_GAMECONTROLLERCONFIG", "")]
    for file in (os.environ.get("SDL_GAMECONTROLLERCONFIG_FILE"), home() / "gamecontrollerdb.txt"):
        with contextlib.suppress(OSError):
            data = Path(file or "").read_bytes()
            wide = data.startswith((b"\xff\xfe", b"\xfe\xff"))
            texts.append(data.decode("utf-16" if wide else "utf-8-sig", "replace"))
    for line in "\n".join(texts).splitlines():
        _, marked, platform = line.replace(" ", "").lower().partition("platform:")
        if not marked or platform.startswith(_PLATFORM):
            yield line
    # pyglet has put all of Steam's lines at the head of its list as one, which mixes up the pads.
    yield from (line for line in mapping_list if line != texts[0])
