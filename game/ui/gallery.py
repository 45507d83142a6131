"""Pictures by name, such as `ui/undo`."""

import struct
from collections.abc import Mapping
from pathlib import Path

MISSING = "ui/warning"


class Gallery:
    """Finds the file behind a sprite name. A missing one shows as a warning sign."""

    def __init__(self, files: Mapping[str, Path]) -> None:
        self._files = files

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._files

    def file(self, name: str) -> Path:
        return self._files.get(name.lower()) or self._files[MISSING]

    def shape(self, name: str) -> float:
        """Height over width, from the PNG's header."""
        try:
            with self.file(name).open("rb") as picture:
                width, height = struct.unpack(">16xII", picture.read(24))
        except (OSError, struct.error):
            return 1
        return height / width if width and height else 1
