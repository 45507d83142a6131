"""A rulebook and a tutorial that a plugin keeps as files, and not as code."""

import functools
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import msgspec

from ecs.basics.errors import InputError, within
from ecs.basics.limits import MAX_TOML_BYTES, Seed
from ecs.core.commands import parse_command
from ecs.core.declarations import Chapter, Entry, Lesson, Tutorial
from ecs.core.reader import Reader
from ecs.core.ruleset import Ruleset
from ecs.reading.decoding import convert, key_form
from ecs.reading.files import find_file, parse_mapping, read_text

_HEADING = re.compile(r"^ {0,3}(#{1,6})(.*)$", re.MULTILINE)
_PICTURE = re.compile(r"!\[[^]\n]{0,80}\]\(([^)\n]{1,80})\)")
_STRESS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,2}|`)(?=[^\s*_])([^*_`]{1,200})(?<=\S)\1(?![\w*])")
_BULLET = re.compile(r"^[ \t]{0,8}[-*+][ \t]", re.MULTILINE)
#: An empty line, or the start of a numbered item.
_BREAK = re.compile(r"\n\s*\n|\n(?=[ \t]{0,8}[0-9]{1,2}[.)] )")
_VALUE = re.compile(r"\{([\w.-]{1,80})\}")


class _Lesson(msgspec.Struct):
    text: str
    move: str = ""


class _Tutorial(msgspec.Struct):
    lessons: list[_Lesson]
    seed: Seed = 1
    bots: list[str] = []
    scenario: dict[str, Any] = {}


def read_rulebook(plugin: str, folder: Path) -> list[Callable[[Reader], Sequence[Chapter]]]:
    """`# Chapter`, `## Entry`, `![](sprite)` for its picture, and `{key}` for a rule value."""
    if (file := find_file(folder, "rulebook.md")) is None:
        return []
    if len(text := read_text(file)) > MAX_TOML_BYTES:
        limit = MAX_TOML_BYTES // 2**20
        raise InputError(f"{plugin}/{file.name} is larger than the limit of {limit} MB")
    return [functools.partial(_chapters, text)]


def read_tutorial(ruleset: Ruleset, plugin: str, folder: Path) -> Tutorial | None:
    if (file := find_file(folder, "tutorial.toml")) is None:
        return None
    where = f"{plugin}/{file.name}"
    written, lessons = convert(parse_mapping(read_text(file), where), _Tutorial, where), []
    for number, lesson in enumerate(written.lessons, start=1):
        with within(f"{where}: lesson {number}: move"):
            move = parse_command(lesson.move, ruleset.commands) if lesson.move.strip() else None
        text = " ".join(lesson.text.split())
        lessons.append(Lesson(text, type(move), str(move)) if move else Lesson(text))
    return Tutorial(lessons, written.seed, written.scenario, written.bots)


def _chapters(text: str, world: Reader) -> list[Chapter]:
    text = _VALUE.sub(functools.partial(_rule_value, world), _STRESS.sub(r"\2", text))
    before, *parts = _HEADING.split(text)
    chapters: list[tuple[str, list[Entry]]] = [("How to play", [])]
    sections = [("##", "", before), *zip(parts[::3], parts[1::3], parts[2::3], strict=True)]
    for level, heading, body in sections:
        title = " ".join(_PICTURE.sub("", heading).split())
        if level == "#":
            chapters.append((title, []))
        paragraphs = _BREAK.split(_BULLET.sub("\n• ", _PICTURE.sub("", body)))
        if words := "\n".join(" ".join(part.split()) for part in paragraphs if part.strip()):
            sprite = next(iter(_PICTURE.findall(heading + body)), "")
            chapters[-1][1].append(Entry(title or chapters[-1][0], words, sprite))
    return [Chapter(title, entries) for title, entries in chapters if entries]


def _rule_value(world: Reader, braces: re.Match[str]) -> str:
    """Anything else in braces stays, since it may be an icon."""
    for kind in world.ruleset.book.kinds:
        value: object = world.values(kind)
        for key in braces[1].split("."):
            parts = msgspec.structs.asdict(value) if isinstance(value, msgspec.Struct) else value
            named = {key_form(str(k)): v for k, v in parts.items()} if type(parts) is dict else {}
            value = named.get(key_form(key))
        if isinstance(value, int | float | str):
            return str(value)
    return braces[0]
