"""Reading text, JSON and TOML as people really save them."""

import re
import tomllib
from pathlib import Path
from typing import Any

import msgspec

from ecs.basics.errors import InputError
from ecs.basics.limits import MAX_FILE_BYTES, MAX_NESTING, MAX_TOML_BYTES, MAX_VALUES
from ecs.reading.slips import syntax_advice

# tomllib takes quadratic time over a.b.c..., so a very long one is caught before it starts.
_KEY_PART = r"""\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_ENDLESS_KEY = re.compile(f"(?:{_KEY_PART}){{{2 * MAX_NESTING}}}")
_ALL_BUT_BRACKETS_AND_QUOTES = bytes(set(range(256)) - set(b'[]{}"'))
_NOT_PLAIN = re.compile(b"[\0\x80-\xff]")
#: What Notepad has saved in: Unicode, and Windows' own pages.
_ENCODINGS = [
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp932", "cp949", "gb18030"),
]


class UnreadableError(InputError):
    """The system would not hand a file over, so nothing is known of what it holds."""


def find_file(folder: Path, name: str) -> Path | None:
    """The entry of `folder` called `name`, in any letter case."""
    try:
        return next((p for p in sorted(folder.iterdir()) if p.name.lower() == name.lower()), None)
    except OSError:
        return None


def decode_text(raw: bytes) -> str:
    """Sound UTF-8, which is all that the game writes, needs no guess."""
    text = raw.decode(errors="replace")
    if "\ufffd" in text or "\0" in text:
        import chardet  # noqa: PLC0415 - launching need not wait for it

        # Lines of English keys would outvote one title in another alphabet.
        telling = b"".join(filter(_NOT_PLAIN.search, raw.splitlines(keepends=True)))
        encoding = chardet.detect(telling, include_encodings=_ENCODINGS)["encoding"]
        text = raw.decode(encoding or "utf-8", errors="replace")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise UnreadableError(f"cannot read {path}: {reason}") from error
    if len(raw) > MAX_FILE_BYTES:
        raise InputError(f"{path.name} is larger than the limit of {MAX_FILE_BYTES // 2**20} MB")
    return raw


def read_text(path: Path) -> str:
    return decode_text(read_bytes(path))


def read_mapping(path: Path) -> dict[str, Any]:
    """A JSON object or a TOML document, told apart by how it starts."""
    return parse_mapping(read_text(path), path.name)


def parse_mapping(text: str, where: str) -> dict[str, Any]:
    is_json = text.lstrip().startswith("{") or where.lower().endswith(".json")
    try:
        mapping = _parse_json(text, where) if is_json else _parse_toml(text, where)
    except RecursionError:
        raise _too_deep(where) from None
    except (ValueError, msgspec.DecodeError) as error:
        complaint = f"{where} is not valid {'JSON' if is_json else 'TOML'}: {error}"
        advice = syntax_advice(text, str(error), is_json=is_json)
        raise InputError(f"{complaint}; {advice}" if advice else complaint) from None
    if not isinstance(mapping, dict):
        raise InputError(f"{where} must hold one object of keys and values")
    return mapping


def count_values(json: str) -> int:
    """At least as many as a JSON text holds, found without building any."""
    return json.count(",") + json.count("[") + json.count("{")


def _parse_json(text: str, where: str) -> Any:
    if count_values(text) > MAX_VALUES:
        raise InputError(f"{where} holds more than the limit of {MAX_VALUES:,} values")
    json = text.encode()
    _check_nesting(json, where)
    try:
        return msgspec.json.decode(json)
    except msgspec.DecodeError as error:
        raise ValueError(_by_line(str(error), json)) from None


def _by_line(complaint: str, json: bytes) -> str:
    """msgspec counts bytes, and an editor counts lines."""
    found = re.fullmatch(r"JSON is malformed: (.*) \(byte ([0-9]+)\)", complaint)
    if found is None:
        return complaint
    line = json.count(b"\n", 0, int(found[2])) + 1
    return f"{found[1]} (at line {line})"


def _parse_toml(text: str, where: str) -> Any:
    if len(text) > MAX_TOML_BYTES:
        limit = f"the limit of {MAX_TOML_BYTES // 2**20} MB for TOML"
        raise InputError(f"{where} is larger than {limit}; a scenario that large can be JSON")
    # An example pasted from a web page brings no-break spaces, which TOML does not count as spaces.
    text = text.replace("\u00a0", " ")
    if _ENDLESS_KEY.search(text):
        raise _too_deep(where)
    mapping = tomllib.loads(text)
    _check_nesting(msgspec.json.encode(mapping), where)
    return mapping


def _too_deep(where: str) -> InputError:
    return InputError(f"{where} is nested more than {MAX_NESTING} deep")


def _check_nesting(json: bytes, where: str) -> None:
    """Reduce the text to its brackets, and peel off the innermost pairs once for each level."""
    unescaped = json.replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = unescaped.translate(bytes.maketrans(b"{}", b"[]"), _ALL_BUT_BRACKETS_AND_QUOTES)
    brackets = re.sub(b'"[^"]*"', b"", marks.replace(b'""', b""))
    for _ in range(MAX_NESTING):
        brackets = brackets.replace(b"[]", b"")
    if b"[]" in brackets:
        raise _too_deep(where)
