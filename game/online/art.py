"""The pictures, sounds and fonts that browsers may fetch: those that a screen has shown."""

import hmac
import secrets
from pathlib import Path

# Were addresses predictable, asking for a card's picture would tell whether somebody holds it.
_KEY = secrets.token_bytes(16)
_files: dict[str, Path] = {}
_addresses: dict[Path, str] = {}


def address(file: Path) -> str:
    """Let browsers fetch this file, and return where, relative to the page."""
    if file not in _addresses:
        tag = hmac.digest(_KEY, bytes(file), "sha256").hex()[:16]
        _addresses[file] = f"art/{tag}{file.suffix.lower()}"
        _files[_addresses[file]] = file
    return _addresses[file]


def already_at(file: Path, where: str) -> None:
    """In an exported site, every file has its address before any screen shows it."""
    _addresses[file] = where


def file_at(where: str) -> Path | None:
    return _files.get(where)
