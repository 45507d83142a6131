"""Rule values: `rules.toml`, with sheets, mods, a preset and `--set` laid over it in that order."""

import pickle
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NoReturn

import msgspec

from ecs.basics.errors import InputError, unknown, within
from ecs.reading.decoding import convert_parts, key_form
from ecs.reading.files import find_file, parse_mapping, read_text
from ecs.reading.grids import find_sheet, no_such_sheet
from ecs.reading.rows import Rows, Sheet, changes_between

Values = dict[str, Any]


class _Rows(dict[str, Any]):
    """A sheet's rows by their ids."""

    def __missing__(self, id: object) -> NoReturn:
        if id == "?":
            raise KeyError(
                "a hidden card, '?', has no row. Scores, states and bots are given what one seat "
                "sees, so pass over such cards"
            )
        raise KeyError(unknown("row", str(id), self))


class ValueBook:
    """The values that a game and its mods ship with, and the presets that vary them."""

    def __init__(self) -> None:
        self.kinds: list[type[msgspec.Struct]] = []
        self.sheets: dict[str, Sheet] = {}
        self.defaults: Values = {}
        self.presets: dict[str, Values] = {}
        self.default_preset = ""
        #: The plugin that first named each preset.
        self.preset_authors: dict[str, str] = {}
        #: Values that two unrelated mods both set. The later one wins.
        self.clashes: list[str] = []
        self._decoded: tuple[tuple[bytes, int], dict[type, Any]] | None = None
        self._set_by: dict[str, tuple[str, Any]] = {}
        self._folders: list[Path] = []

    def add_sheet(self, name: str, row: type[msgspec.Struct]) -> None:
        if not re.fullmatch("[a-z][a-z0-9_-]*", name):
            raise InputError(f"name a sheet in lower case and with no suffix, not {name!r}")
        if any(sheet.row is row for sheet in self.sheets.values()):
            raise InputError(f"{row.__name__} has a sheet already; give {name!r} a subclass of it")
        self.sheets[name] = Sheet(name, row)
        self.kinds.append(self.sheets[name].kind)

    def read(self, plugin: str, folder: Path, needs: Sequence[str]) -> None:
        """Lay a plugin's sheets and then its `rules.toml`, if any, over those read so far."""
        is_a_mod = bool(self.defaults)
        self._folders.append(folder)
        for sheet in self.sheets.values():
            self._read_sheet(sheet, plugin, folder, needs)
        file = find_file(folder, "rules.toml")
        if file is None:
            return
        where = f"{plugin}/{file.name}"
        written = parse_mapping(read_text(file), where)
        check_keys_differ(written, where)
        values = overlay({"presets": {}, "preset": self.default_preset}, written)
        presets, self.default_preset = values.pop("presets"), key_form(str(values.pop("preset")))
        if not isinstance(presets, dict) or not all(isinstance(p, dict) for p in presets.values()):
            raise InputError(f"{where}: presets: write each as a section, like [presets.easy]")
        if is_a_mod:
            self._note_clashes(plugin, values | {"presets": presets}, needs)
        with within(where):
            self.defaults = self._laid_over(self.defaults, values)
        self.presets = overlay(self.presets, presets)
        self.preset_authors = dict.fromkeys(self.presets, plugin) | self.preset_authors
        with within(f"{where}: preset"):
            usual = self.preset_named(None)
        with within(where):
            values = self.resolve(usual)
        self.decode(values, where)
        for preset in self.presets:
            with within(f"{where}: presets.{preset}"):
                values = self.resolve(preset)
            self.decode(values, f"{where}: presets.{preset}")

    def about(self, preset: str) -> str:
        return str(self.presets[preset].get("about", ""))

    def preset_named(self, name: str | None) -> str:
        wanted = key_form(name or self.default_preset)
        for preset in self.presets:
            if key_form(preset) == wanted:
                return preset
        if wanted:
            raise InputError(unknown("preset", wanted, self.presets))
        return ""

    def resolve(self, preset: str | None = None, *overlays: Mapping[str, Any]) -> Values:
        changes = self.presets.get(self.preset_named(preset), {})
        values = self._laid_over(self.defaults, {k: v for k, v in changes.items() if k != "about"})
        for more in overlays:
            values = self._laid_over(values, more)
        return values

    def from_a_save(self, saved: Values) -> Values:
        """An overlay in which each sheet is whole, so that no row that is newer joins it."""
        sheets = (sheet for name, sheet in self.sheets.items() if name in saved)
        return saved | {s.name: s.from_a_save(saved[s.name], self.defaults[s.name]) for s in sheets}

    def decode(self, values: Values, where: str = "rule values") -> dict[type, Any]:
        """A simulation asks the same thing for every game, so the last answer is kept."""
        asked = pickle.dumps(values), len(self.kinds)
        if self._decoded is None or self._decoded[0] != asked:
            parts = convert_parts(values, self.kinds, where)
            rows = {sheet.row: _Rows(parts[sheet.kind].rows) for sheet in self.sheets.values()}
            self._decoded = asked, parts | rows
        return self._decoded[1]

    def read_settings(self, settings: Sequence[str]) -> Values:
        """Turn `KEY=VALUE` texts, with dots in the key for nesting, into an overlay.

        A sheet's value is a file, whose rows then stand in for all of its own.
        """
        changes: Values = {}
        for setting in settings:
            path, equals, text = setting.partition("=")
            if not equals or not path.strip():
                raise InputError(f"write a rule value as KEY=VALUE, not {setting[:60]!r}")
            keys = [key.strip() for key in path.split(".")]
            self._check_groups(keys[:-1], changes)
            sheet = None if text.lstrip().startswith("{") else self._sheet_named(path)
            value = self._other_rows(sheet, text.strip()) if sheet else _read_value(text.strip())
            for key in reversed(keys):
                value = {key: value}
            check_keys_differ(value, "--set")
            changes = overlay(changes, value)
        return changes

    def _sheet_named(self, key: str) -> Sheet | None:
        return next((s for name, s in self.sheets.items() if key_form(name) == key_form(key)), None)

    def _read_sheet(self, sheet: Sheet, plugin: str, folder: Path, needs: Sequence[str]) -> None:
        under = self.defaults.get(sheet.name)
        with within(plugin):
            file = find_sheet(folder, sheet.name)
            if file is None and not isinstance(under, Rows):
                raise InputError(no_such_sheet(folder, sheet.name))
        if file is not None:
            under = under if isinstance(under, Rows) else None
            rows = self.defaults[sheet.name] = sheet.read(file, f"{plugin}/{file.name}", under)
            if under is not None:
                self._note_clashes(plugin, {sheet.name: changes_between(under, rows)}, needs)

    def _other_rows(self, sheet: Sheet, path: str) -> Rows:
        """From a file in the current folder, or else in a plugin's."""
        if not path:
            raise InputError(f"name a file, as {sheet.name}=other.csv")
        beside = (find_file(folder, path) for folder in (Path(), *reversed(self._folders)))
        file = next(filter(None, beside), Path(path))
        return sheet.read(file, file.name)

    def _laid_over(self, base: Values, changes: Mapping[str, Any]) -> Values:
        values = overlay(base, changes)
        for name, sheet in self.sheets.items():
            if values.get(name) is not base.get(name):
                values[name] = sheet.settled(values[name], base.get(name, {}))
        return values

    def _check_groups(self, keys: Sequence[str], earlier: Values) -> None:
        values: Any = overlay(self.defaults, earlier)
        for key in keys:
            groups = {key_form(k): v for k, v in values.items() if isinstance(v, dict)}
            if key_form(key) not in groups:
                what = "row" if isinstance(values, Rows) else "group of rule values"
                raise InputError(unknown(what, key, groups))
            values = groups[key_form(key)]

    def _note_clashes(self, plugin: str, values: Values, needs: Sequence[str]) -> None:
        for path, value in leaves(values):
            other, was = self._set_by.get(path, (plugin, value))
            if was != value and other not in needs:
                self.clashes.append(f"{other} and {plugin} both set {path}; {plugin} wins")
            self._set_by[path] = plugin, value


def overlay(base: Mapping[str, Any], changes: Mapping[str, Any]) -> Values:
    """Merge mappings key by key, whatever the letter case. Anything else is replaced whole,
    and so is a sheet by another.
    """
    merged = Rows(base) if isinstance(base, Rows) else dict(base)
    spellings = {key_form(key): key for key in base}
    for written, value in changes.items():
        key = spellings.get(key_form(written), written.strip().lower())
        if isinstance(value, Mapping) and not isinstance(value, Rows):
            under = merged.get(key)
            merged[key] = overlay(under if isinstance(under, Mapping) else {}, value)
        else:
            merged[key] = value
    return merged


def check_keys_differ(values: Mapping[str, Any], where: str, prefix: str = "") -> None:
    """Refuse one key in two spellings, of which `overlay` would silently keep the last."""
    spellings: dict[str, str] = {}
    for key, value in values.items():
        if (first := spellings.setdefault(key_form(key), key)) != key:
            raise InputError(f"{where}: {prefix}{first} is given twice, once as {key!r}")
        if isinstance(value, Mapping):
            check_keys_differ(value, where, f"{prefix}{key}.")


def difference(base: Mapping[str, Any], values: Mapping[str, Any]) -> Values:
    """The smallest overlay that turns `base` into `values`."""
    return {
        key: (changes_between if isinstance(value, Rows) else difference)(base[key], value)
        if isinstance(value, dict) and isinstance(base.get(key), dict)
        else value
        for key, value in values.items()
        if key not in base or base[key] != value
    }


def leaves(values: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Each value with its dotted key."""
    for key, value in values.items():
        if isinstance(value, Mapping):
            yield from leaves(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


def _read_value(text: str) -> Any:
    switch = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}
    if text.lower() in switch:
        return switch[text.lower()]
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        return text
