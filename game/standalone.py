"""Whether this program is Tilewright, or one game that was exported from it.

An export leaves a marker among the plugins, and puts the designer's own in a folder there.
"""

import functools
from pathlib import Path

import msgspec

import plugins

#: The plugins that come with this program.
BUNDLED = Path(plugins.__file__).resolve().parent
MARKER = "standalone.json"
#: The folder in `BUNDLED` for those that are not ours, which load as outside mods do.
PUBLISHED = "published"


class Standalone(msgspec.Struct, frozen=True):
    #: The game, mode or mod that was exported.
    id: str
    name: str
    version: str


@functools.cache
def standalone() -> Standalone | None:
    marker = BUNDLED / MARKER
    return msgspec.json.decode(marker.read_bytes(), type=Standalone) if marker.is_file() else None


def program_name() -> str:
    """For a title bar."""
    return own.name if (own := standalone()) else "Tilewright"


def command_name() -> str:
    """What is typed in a terminal."""
    return own.id if (own := standalone()) else "tilewright"
