"""Pictures by name, such as `ui/undo`."""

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
