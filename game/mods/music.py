"""Which file each piece of music comes from, and what is wrong with a mod's."""

import contextlib
from pathlib import Path

import assets
from ecs import InputError, unknown
from game.mods.art import Folders
from game.mods.mod import files_in

PIECES = "calm", "tense", "victory", "defeat"
# A browser holds a whole piece in memory, decoded.
MOST_BYTES, MOST_MINUTES = 10_000_000, 5


def music_files(folders: Folders) -> dict[str, Path]:
    """Each of the `PIECES`, from the last plugin that has it, or else the menu's."""
    files = {}
    for plugin, folder in [("", assets.FOLDER), *folders]:
        for name, file in own_music(plugin, folder).items():
            with contextlib.suppress(InputError, OSError):  # `mods check` explains it.
                _check_size(file)
                files[name] = file
    return files


def own_music(_plugin: str, folder: Path) -> dict[str, Path]:
    return files_in(folder, "music", (".mp3",))


def check_music(file: Path) -> None:
    import miniaudio  # noqa: PLC0415 - it would slow launch

    if file.parent.name.lower() != "music":
        raise InputError("too deep; write music/NAME.mp3")
    if file.stem.lower() not in PIECES:
        raise InputError(unknown("piece of music", file.stem, PIECES))
    try:
        _check_size(file)
        seconds = miniaudio.mp3_get_info(file.read_bytes()).duration
    except OSError as error:
        raise InputError(f"it cannot be read: {error.strerror}") from None
    except miniaudio.DecodeError:
        raise InputError("this is not an MP3 file; renaming one does not convert it") from None
    if seconds > MOST_MINUTES * 60:
        raise InputError(f"it lasts {seconds:.0f} seconds, and the limit is {MOST_MINUTES} minutes")


def _check_size(file: Path) -> None:
    if (size := file.stat().st_size) > MOST_BYTES:
        raise InputError(f"it has {size:,} bytes, and the limit is {MOST_BYTES:,}")
