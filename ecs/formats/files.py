"""Reading text, JSON and TOML as people really save them."""

import codecs
import tomllib
from pathlib import Path
from typing import Any

import msgspec

from ecs.errors import InputError
from ecs.limits import MAX_FILE_BYTES, MAX_NESTING


class UnreadableError(InputError):
    """The system would not hand a file over, so nothing is known of what it holds."""


def find_file(folder: Path, name: str) -> Path | None:
    """The entry of `folder` called `name`, in any letter case."""
    if not folder.is_dir():
        return None
    return next((path for path in sorted(folder.iterdir()) if path.name.lower() == name), None)


def decode_text(raw: bytes) -> str:
    """UTF-8 or UTF-16, with or without a byte-order mark, or failing those Windows-1252."""
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = raw.decode("utf-16", errors="replace")
    elif b"\0" in raw[:2]:
        text = raw.decode("utf-16-be" if raw[0] == 0 else "utf-16-le", errors="replace")
    else:
        try:
            text = raw.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = raw.decode("cp1252", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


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


def read_table(path: Path) -> dict[str, Any]:
    """A JSON object or a TOML document, told apart by how it starts."""
    return parse_table(read_text(path), path.name)


def parse_table(text: str, where: str) -> dict[str, Any]:
    is_json = text.lstrip().startswith("{") or where.lower().endswith(".json")
    try:
        table = msgspec.json.decode(text) if is_json else tomllib.loads(text)
    except RecursionError:
        raise InputError(f"{where} is nested more than {MAX_NESTING} deep") from None
    except (ValueError, msgspec.DecodeError) as error:
        raise InputError(f"{where} is not valid {'JSON' if is_json else 'TOML'}: {error}") from None
    if not isinstance(table, dict):
        raise InputError(f"{where} must hold one object of keys and values")
    _check_nesting(table, where)
    return table


def _check_nesting(table: dict[str, Any], where: str) -> None:
    level: list[Any] = [table]
    for _ in range(MAX_NESTING):
        level = [
            child
            for parent in level
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, dict | list)
        ]
    if level:
        raise InputError(f"{where} is nested more than {MAX_NESTING} deep")
