"""Changing one value in the text of a scenario, and leaving its comments and layout alone."""

import copy
from collections.abc import Mapping
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Array, InlineTable

from ecs import InputError
from ecs.reading.decoding import key_form
from ecs.reading.files import parse_mapping

#: The keys and list places that lead to a value.
Route = tuple[str | int, ...]

# These come last, each under a heading of its own.
_SECTIONS = "rules", "challenge"
_LONGEST_LINE = 70


def child(parent: Any, step: str | int) -> Any:
    """What a mapping or a list has there, however the key is spelt, or None."""
    if isinstance(step, int):
        return parent[step] if isinstance(parent, list) and step < len(parent) else None
    return parent.get(_as_written(parent, step)) if isinstance(parent, Mapping) else None


def value_at(mapping: Any, route: Route) -> Any:
    for step in route:
        mapping = child(mapping, step)
    return mapping


def text_of(mapping: Mapping[str, Any]) -> str:
    """Plain values first, then each list with an entry to a line, then the sections."""

    def rank(key: str) -> tuple[bool, bool]:
        return key in _SECTIONS, _takes_lines(mapping[key])

    document = tomlkit.document()
    for key in sorted(mapping, key=rank):
        if rank(key) == (False, True) and document:
            document.add(tomlkit.nl())
        document[key] = _item(mapping[key], section=key in _SECTIONS)
    return document.as_string()


def with_value(text: str, route: Route, value: Any) -> str:
    """None removes what is there. The place after a list's last entry adds one."""
    mapping = parse_mapping(text, "the scenario")
    _change(mapping, route, copy.deepcopy(value))
    try:
        document = tomlkit.parse(text)
        _rewrite(document, route, mapping, value)
        changed = document.as_string()
        if parse_mapping(changed, "the scenario") == mapping:
            return changed
    except (TOMLKitError, InputError):
        pass
    raise InputError(f"{route[0]} is written in a way that the editor cannot change; do it by hand")


def _rewrite(parent: Any, route: Route, wanted: Any, value: Any, *, top: bool = True) -> None:
    """`wanted` is what `parent` should come to hold."""
    step, rest = route[0], route[1:]
    inner = child(parent, step)
    holds_comments = isinstance(inner, dict | list) and not isinstance(inner, InlineTable)
    if rest and holds_comments and (inner or not isinstance(inner, Array)):
        _rewrite(inner, rest, child(wanted, step), value, top=False)
        if isinstance(inner, AoT) and not inner:
            _change(parent, (step,), None)
            _change(parent, (step,), [])
        return
    new = child(wanted, step) if rest else value
    section = isinstance(parent, AoT) or (top and step in _SECTIONS and inner is None)
    if isinstance(parent, Array) and inner is None and "\n" in parent.as_string():
        parent.append(_item(new))
    else:
        _change(parent, (step,), None if new is None else _item(new, section=section))


def _change(parent: Any, route: Route, value: Any) -> None:
    step = route[0] if isinstance(route[0], int) else _as_written(parent, route[0])
    absent = child(parent, step) is None
    if route[1:]:
        if absent:
            parent[step] = {}
        _change(parent[step], route[1:], value)
    elif value is None:
        if not absent:
            del parent[step]
    elif absent and isinstance(step, int):
        parent.append(value)
    else:
        parent[step] = value


def _as_written(mapping: Mapping[str, Any], key: str) -> str:
    return next((written for written in mapping if key_form(written) == key_form(key)), key)


def _item(value: Any, *, section: bool = False) -> Any:
    if section and isinstance(value, Mapping):
        made = tomlkit.table()
        made.update({key: _item(inner) for key, inner in value.items()})
        return made
    if _takes_lines(value):
        return tomlkit.value("[\n" + "".join(f"    {_inline(entry)},\n" for entry in value) + "]")
    return tomlkit.value(_inline(value))


def _takes_lines(value: Any) -> bool:
    if not isinstance(value, list):
        return False
    return any(isinstance(entry, dict) for entry in value) or len(_inline(value)) > _LONGEST_LINE


def _inline(value: Any) -> str:
    if isinstance(value, Mapping):
        pairs = (f"{tomlkit.key(key).as_string()} = {_inline(v)}" for key, v in value.items())
        return f"{{ {', '.join(pairs)} }}" if value else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_inline, value))}]"
    return str(tomlkit.item("none" if value is None else value).as_string())
