"""Refusing a condition that could never mean what its author did."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, get_args

from msgspec import inspect

from ecs.basics.errors import InputError, nearest, unknown, within
from ecs.challenges.conditions import Where, parse_condition, plain
from ecs.challenges.goal import Challenge
from ecs.challenges.judging import measured_state
from ecs.core.components import Result
from ecs.core.reader import Reader
from ecs.core.values import Values
from ecs.reading.decoding import keys_of
from ecs.reading.shapes import bare, field_named, fields_of

_DOT_OR_THOUSANDS = re.compile(r"[=<>≥≤≠]\W*?(([1-9][0-9]{0,2})\.([0-9]{3}))(?![0-9.])")


def check_conditions(challenge: Challenge, world: Reader, values: Values) -> None:
    state = measured_state(world)
    for key in ("when", "silver", "gold"):
        for text in getattr(challenge, key):
            with within(f"challenge: {key}: {text[:80]!r}"):
                condition = parse_condition(text)
                _check_numbers(text)
                condition.check(state)
                keys = [step for step in condition.path if isinstance(step, str)]
                for place, step in enumerate(condition.path):
                    if isinstance(step, Where):
                        before = [one for one in condition.path[:place] if isinstance(one, str)]
                        _check_field(_shape_of(world, before), step.key)
                        _check_word(world, state, values, [*before, step.key], step.value)
                _check_word(world, state, values, keys, condition.value)


def _check_numbers(text: str) -> None:
    if found := _DOT_OR_THOUSANDS.search(text):
        written, whole, part = found.groups()
        small = f"{whole}.{part}0" if part[-1] != "0" else f"{float(written):g}"
        raise InputError(f"{written} is read in two ways; write {whole}{part} or {small}")


def _check_field(shape: inspect.Type | None, key: str) -> None:
    """The state cannot tell, where its list starts empty."""
    entry = bare(shape.item_type) if isinstance(shape, inspect.CollectionType) else None
    if isinstance(entry, inspect.StructType) and plain(key) not in map(plain, keys_of(entry.cls)):
        raise InputError(unknown("key", key, keys_of(entry.cls)))


def _check_word(
    world: Reader, state: dict[str, Any], values: Values, keys: Sequence[str], word: object
) -> None:
    """Hold it to the words that its key can have. If nothing lists them, refuse only a slip."""
    if not (isinstance(word, str) and word and keys):
        return
    listed = _words_for(world, state, values, keys)
    known = listed or {one for pair in _words_in([state, values]) for one in pair}
    if plain(word) not in map(plain, known):
        lowered = {one.lower() for one in known}
        if listed or nearest(word.lower(), lowered, 0.8):
            raise InputError(unknown(keys[-1], word.lower(), lowered))


def _words_for(
    world: Reader, state: dict[str, Any], values: Values, keys: Sequence[str]
) -> set[str]:
    """All of them, where the key's type or the rule values list them."""
    if keys == ["result"]:
        return set(get_args(Result))
    shape = _shape_of(world, keys)
    top, last = plain(keys[0]), plain(keys[-1])
    part = {key: value for key, value in state.items() if plain(key) == top}
    held = _held_by(last, part)
    if isinstance(shape, inspect.LiteralType):
        return held | set(map(str, shape.values))
    # Kinds, such as Siege's pieces, are the keys of one section of the rule values.
    sections = [one for one in values.values() if isinstance(one, dict) and held <= one.keys()]
    if not (isinstance(shape, inspect.StrType) and held and sections):
        return set()
    brushes = (brush for palette in world.ruleset.palettes for brush in palette(world))
    entries = [brush.entry for brush in brushes if plain(brush.key) == top]
    return _held_by(last, entries).union(*sections)


def _shape_of(world: Reader, keys: Sequence[str]) -> inspect.Type | None:
    """The type that scenarios give to this key of the state."""
    shape: inspect.Type = fields_of(world.ruleset.scenario_kinds)
    for key in keys:
        is_a_list = isinstance(shape, inspect.CollectionType)
        shape = bare(shape.item_type) if isinstance(shape, inspect.CollectionType) else shape
        if field := field_named(shape, key):
            shape = bare(field.type)
        elif not is_a_list:  # Of a list, the key picked one entry.
            return None
    return shape


def _held_by(wanted: str, data: Any) -> set[str]:
    return {word for key, word in _words_in(data) if word and plain(key) == wanted}


def _words_in(data: Any, key: str = "") -> Iterator[tuple[str, str]]:
    """Each key, with the text that it holds or else with none."""
    if isinstance(data, Mapping):
        for name, inner in data.items():
            yield str(name), ""
            yield from _words_in(inner, str(name))
    elif isinstance(data, list | tuple):
        for inner in data:
            yield from _words_in(inner, key)
    elif isinstance(data, str):
        yield key, data
