"""Writing a new, working mod from one of the templates."""

import json
import re
from pathlib import Path
from string import Template
from typing import Any

from ecs import InputError
from ecs.core.ruleset import Ruleset
from ecs.core.values import leaves
from game.mods.catalog import Catalog, Mod
from game.mods.discovery import read_mod
from game.mods.install import admit, drafting
from game.mods.manifest import checked_id
from game.mods.mod import entries_of
from game.storage.atomic import attempt

TEMPLATES = Path(__file__).parent / "templates"


def new_mod(catalog: Catalog, name: str, kind: str, game: str | None = None) -> Mod:
    """`kind` is a template. `game` is what a data or code mod changes: by default, the first."""
    mod_id = checked_id(name)
    if taken := catalog.mods.get(mod_id):
        raise InputError(f"there is already a plugin called {mod_id}, in {taken.path}")
    words = {"id": mod_id, "title": mod_id.replace("-", " ").capitalize()}
    sheets: dict[str, str] = {}
    if kind in ("data", "code"):
        ruleset = catalog.build(game or _first_game(catalog))
        words |= {"game": ruleset.id, "game_title": _toml(ruleset.title)[1:-1]}
        if kind == "data":
            words, sheets = words | _value_words(ruleset), _empty_sheets(ruleset)
    elif game is not None:
        raise InputError(f"--kind {kind} is a game of its own, so it takes no --for")
    with attempt(f"write the mod {mod_id}"), drafting(mod_id) as draft:
        for template in entries_of(TEMPLATES, kind):
            text = Template(template.read_text("utf-8")).substitute(words)
            (draft / template.name).write_text(text, "utf-8")
        for file, text in sheets.items():
            (draft / file).write_text(text, "utf-8")
        return admit(catalog, read_mod(draft, "user"))


def _first_game(catalog: Catalog) -> str:
    if not (games := catalog.games()):
        raise InputError("no game is installed, so there is nothing to write a mod for")
    return games[0].id


def _value_words(ruleset: Ruleset) -> dict[str, str]:
    """One rule value changed, and all the others listed for the modder to choose from."""
    book = ruleset.book
    values = dict(leaves({k: v for k, v in book.defaults.items() if k not in book.sheets}))
    for name in book.sheets:  # Its first row shows how to name a cell.
        row_id, row = next(iter(book.defaults[name].items()))
        cells = {column: cell for column, cell in row.items() if column != "id"}
        values |= leaves({name: {row_id: cells}})
    key = next((key for key, value in values.items() if _may_rise(ruleset, key, value)), None)
    if key is None:
        raise InputError(f"{ruleset.id} has no number in its rules.toml for a data mod to change")
    others = [f"# {_key(path)} = {_toml(value)}" for path, value in values.items() if path != key]
    others += (f"\n# To add rows, or change many, list them in {name}.csv." for name in book.sheets)
    was = values[key]
    return {"key": _key(key), "was": str(was), "value": str(was + 1), "others": "\n".join(others)}


def _empty_sheets(ruleset: Ruleset) -> dict[str, str]:
    """The headings alone, by file name."""
    first_rows = {
        name: next(iter(ruleset.book.defaults[name].values())) for name in ruleset.book.sheets
    }
    return {f"{name}.csv": ",".join(row) + "\n" for name, row in first_rows.items()}


def _may_rise(ruleset: Ruleset, key: str, value: Any) -> bool:
    book = ruleset.book
    # A value that a preset sets would not show the change.
    if type(value) is not int or any(key in dict(leaves(p)) for p in book.presets.values()):
        return False
    try:
        book.decode(book.resolve(None, book.read_settings([f"{key}={value + 1}"])))
    except InputError:
        return False
    return True


def _key(path: str) -> str:
    return ".".join(
        key if re.fullmatch(r"[\w-]+", key, re.ASCII) else _toml(key) for key in path.split(".")
    )


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{_toml(k)} = {_toml(v)}' for k, v in value.items())} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    return json.dumps(value, ensure_ascii=False, default=str)
