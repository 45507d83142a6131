"""Mistakes in a mod's files that loading would pass over in silence. Nothing is run."""

import re
from collections.abc import Iterator
from pathlib import Path

from ecs import InputError, unknown
from ecs.basics.errors import nearest
from ecs.reading.files import read_text
from ecs.reading.grids import SUFFIXES
from game.mods import art
from game.mods.catalog import Catalog, Mod
from game.mods.importing import check_syntax
from game.mods.manifest import MANIFEST
from game.mods.mod import CODE_FILE, entries_of, is_litter
from game.mods.music import check_music
from game.mods.pictures import decode_picture
from game.mods.sounds import plain_wav

_USUAL_NAMES = (MANIFEST, CODE_FILE, "rules.toml", "art", "sounds", "music", "scenarios")
#: For each folder, the type of file that is read from it and the game's decoder for it.
_MEDIA = {
    "art": (".png", decode_picture),
    "sounds": (".wav", plain_wav),
    "music": (".mp3", check_music),
}
_OTHER_MEDIA = (
    ".jpg",
    ".jpeg",
    ".gif",
    ".bmp",
    ".webp",
    ".mp3",
    ".ogg",
    ".flac",
    ".wav",
    ".m4a",
    ".mid",
)


def lint(catalog: Catalog, mod: Mod) -> list[str]:
    if mod.error:
        return []
    # One line for each file: of two problems, the later one here.
    slips = [*_overlays(catalog, mod), *_python(mod), *_names(catalog, mod)]
    found = dict([*_media(mod), *slips, *_icon(mod)])
    return [f"{mod.id}/{f.relative_to(mod.folder).as_posix()}: {why}" for f, why in found.items()]


Problems = Iterator[tuple[Path, str]]


def _names(catalog: Catalog, mod: Mod) -> Problems:
    present = {entry.name.lower(): entry for entry in entries_of(mod.folder)}
    beneath = (
        file for other in catalog.with_needs(mod.id)[:-1] for file in entries_of(other.folder)
    )
    sheets = {file.stem.lower() for file in beneath if file.suffix.lower() in SUFFIXES}
    usual = [*_USUAL_NAMES, *(sheet + suffix for sheet in sorted(sheets) for suffix in SUFFIXES)]
    absent = [name for name in _USUAL_NAMES if name not in present]
    unchanged = sheets - {
        entry.stem.lower() for entry in present.values() if entry.name.lower() in usual
    }
    absent += [name for name in usual if Path(name).stem in unchanged]
    for name, entry in present.items():
        is_code = name.endswith(".py") or any(f.suffix == ".py" for f in entries_of(entry))
        meant = nearest(name, absent)
        if meant and name not in usual and not (is_code and mod.has_code):
            yield entry, f"nothing reads this; did you mean {meant!r}?"
    for file in _files(mod, "scenarios"):
        if re.search(r"\.(toml|json)\.\w+$", file.name.lower()):
            yield file, "a scenario's name must end in .toml or .json"
    if mod.has_code and mod.manifest.kind == "data":
        yield present[MANIFEST], f'kind: it has a {CODE_FILE}, so write kind = "code"'


def _icon(mod: Mod) -> Problems:
    if icon := mod.icon():
        try:
            decode_picture(icon)
        except InputError as error:
            yield icon, str(error)
    elif mod.manifest.icon:
        yield mod.folder / MANIFEST, f"icon: its folder has no file {mod.manifest.icon[:80]!r}"


def _python(mod: Mod) -> Problems:
    for file in _files(mod):
        if file.suffix.lower() == ".py":
            try:
                check_syntax(mod, file)
            except InputError as error:
                yield file, str(error).partition(": ")[2]


def _media(mod: Mod) -> Problems:
    for folder, (suffix, decode) in _MEDIA.items():
        for file in _files(mod, folder):
            if file.suffix.lower() in _OTHER_MEDIA and file.suffix.lower() != suffix:
                yield file, f"only {suffix} files are read here"
            elif file.suffix.lower() != suffix:
                continue
            elif len(file.relative_to(mod.folder).parts) > 3:
                yield file, f"too deep; write {folder}/NAME{suffix} or {folder}/SET/NAME{suffix}"
            else:
                try:
                    decode(file)
                except InputError as error:
                    yield file, str(error)


def _overlays(catalog: Catalog, mod: Mod) -> Problems:
    """A name that is nearly an existing one, and that the mod never uses, is a slip."""
    beneath = [(other.id, other.folder) for other in catalog.with_needs(mod.id)[:-1]]
    sources = (file for file in _files(mod) if file.suffix.lower() in (".py", ".toml", ".json"))
    words = set(re.findall(r"[^\W_]+", " ".join(map(read_text, sources)).lower()))
    for what, own, known in (
        ("sprite", art.own_sprites(mod.id, mod.folder), art.sprite_files(beneath)),
        ("sound", art.own_sounds(mod.id, mod.folder), art.sound_files(beneath)),
    ):
        sets = {mod.id, *(plugin for plugin, _ in beneath), *(n.split("/")[0] for n in known)}
        for name, file in own.items():
            group, _, short = name.rpartition("/")
            if name in known or group == mod.id:
                continue
            last_word = re.split(r"[\W_]", short)[-1]
            in_use = last_word in words or last_word.isdigit()
            siblings = [n.rpartition("/")[2] for n in known if n.rpartition("/")[0] == group]
            if group and group not in sets and (nearest(group, sets) or not in_use):
                yield file, unknown(f"set of {what}s", group, sets - known.keys())
            elif not in_use and (meant := nearest(short, siblings)):
                yield file, unknown(what, name, [name.removesuffix(short) + meant])


def _files(mod: Mod, folder: str | None = None) -> Iterator[Path]:
    for file in sorted(mod.folder.rglob("*")):
        parts = file.relative_to(mod.folder).parts
        if file.is_file() and folder in (None, parts[0].lower()) and not any(map(is_litter, parts)):
            yield file
