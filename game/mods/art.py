"""Which file each sprite and sound comes from, once plugins are laid over the built-in ones."""

from collections.abc import Sequence
from pathlib import Path

import assets
from game.mods.mod import entries_of, files_in

#: Plugin ids and folders, in load order.
Folders = Sequence[tuple[str, Path]]


def sprite_files(folders: Folders) -> dict[str, Path]:
    """Every sprite, by its name `SET/NAME`."""
    files = _in_sets(assets.FOLDER, "sprites", ".png")
    for plugin, folder in folders:
        files |= own_sprites(plugin, folder)
    return files


def sound_files(folders: Folders) -> dict[str, Path]:
    """Every sound. The built-in ones belong to no set, and go by `NAME` alone."""
    files = files_in(assets.FOLDER, "sounds", (".wav",))
    for plugin, folder in folders:
        files |= own_sounds(plugin, folder)
    return files


def own_sprites(plugin: str, folder: Path) -> dict[str, Path]:
    """`art/NAME.png` is `<plugin>/NAME`, and `art/SET/NAME.png` is `SET/NAME`."""
    loose = files_in(folder, "art", (".png",))
    return _named(plugin, loose) | _in_sets(folder, "art", ".png")


def own_sounds(plugin: str, folder: Path) -> dict[str, Path]:
    """Named like sprites; `sounds/NAME.wav` is plain `NAME` too, to replace a built-in one."""
    loose = files_in(folder, "sounds", (".wav",))
    return loose | _named(plugin, loose) | _in_sets(folder, "sounds", ".wav")


def _in_sets(folder: Path, name: str, suffix: str) -> dict[str, Path]:
    files: dict[str, Path] = {}
    for entry in entries_of(folder, name):
        files |= _named(entry.name.lower(), files_in(entry, "", (suffix,)))
    return files


def _named(group: str, files: dict[str, Path]) -> dict[str, Path]:
    return {f"{group}/{name}": file for name, file in files.items()}
