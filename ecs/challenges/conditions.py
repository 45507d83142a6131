"""A condition such as `gold >= 200`: a key of `state`, a comparison and a value."""

import contextlib
import functools
import operator
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from ecs.basics.errors import InputError, unknown
from ecs.basics.limits import Square

Value = float | str | bool | tuple[int, ...] | None

_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "==": operator.eq,
    "!=": operator.ne,
}
_SPELLINGS = {"=": "==", "=>": ">=", "=<": "<=", "≥": ">=", "≤": "<=", "≠": "!=", "<>": "!="}
_WORDS: dict[str, Value] = {"true": True, "false": False, "null": None, "none": None}
_QUOTES = "\"'\u2018\u2019\u201c\u201d"
_CONDITION = re.compile(
    r"(?:(?P<label>[^:\[<>=]*+):)?(?P<key>(?:[\w\s.-]|\[[^\[\]]*+\])++)"
    r"(?P<comparison>[<>=!≥≤≠][<>=\s]*+)(?P<value>[^<>=≥≤≠]++)"
)


class Where(NamedTuple):
    """A step that keeps those entries of a list whose `key` has this value."""

    key: str
    value: Value

    @property
    def condition(self) -> "Condition":
        return Condition("", (self.key,), "==", self.value)


class Condition(NamedTuple):
    #: What the screen calls it.
    label: str
    path: tuple[str | Where, ...]
    comparison: str
    value: Value
    has_own_label: bool = False

    @property
    def squares(self) -> list[Square]:
        """Those that it names."""
        values = [self.value, *(step.value for step in self.path if isinstance(step, Where))]
        return [(value[0], value[1]) for value in values if isinstance(value, tuple)]

    def reading(self, state: dict[str, Any]) -> Value:
        """What the key has now, or None if `state` lacks it."""
        with contextlib.suppress(InputError):
            return self._comparable(functools.reduce(_step, self.path, state))
        return None

    def holds(self, state: dict[str, Any]) -> bool:
        found = self.reading(state)
        if isinstance(found, str) and isinstance(self.value, str):
            return _COMPARISONS[self.comparison](plain(found), plain(self.value))
        in_order = self.comparison in ("==", "!=") or _is_number(found)
        return in_order and _COMPARISONS[self.comparison](found, self.value)

    def check(self, state: dict[str, Any]) -> None:
        """Refuse a key that `state` lacks, or a value of another kind than the key's."""
        found: Any = state
        for step in self.path:
            if isinstance(step, Where) and isinstance(found, list) and found:
                step.condition.check(found[0])
            found = _step(found, step)
        found = self._comparable(found)
        if None not in (found, self.value) and _kind(found) != _kind(self.value):
            raise InputError(f"that key holds {_kind(found)}, not {_kind(self.value)}")

    def _comparable(self, found: Any) -> Value:
        """A list stands for its length, unless it is compared with a square."""
        if isinstance(found, dict) and self.value is not None:
            raise InputError(f"add a dot and one of {', '.join(found) or 'its keys'}")
        if isinstance(found, list):
            return tuple(found) if isinstance(self.value, tuple) else len(found)
        if isinstance(found, str) and _is_number(self.value):
            found = _value_of(found)
        comparable: Value = found
        return comparable


@functools.lru_cache(maxsize=512)
def parse_condition(text: str) -> Condition:
    """
    >>> parse_condition("Income . Gold>=40")[:4]
    ('Income gold', ('income', 'gold'), '>=', 40)
    """
    parts = _CONDITION.fullmatch(text.strip())
    written = "".join(parts["comparison"].split()) if parts else ""
    comparison = _SPELLINGS.get(written, written)
    if parts is None or comparison not in _COMPARISONS or not (path := _path_of(parts["key"])):
        raise InputError("write one key, one of >= <= > < == != and one value, as in gold >= 200")
    value = _value_of(parts["value"])
    if comparison not in ("==", "!=") and not _is_number(value):
        raise InputError(f"{comparison} needs a plain number, such as 1000 or 0.5")
    words = " ".join(step if isinstance(step, str) else spelled(step.value) for step in path)
    label = " ".join((parts["label"] or "").split()) or words.replace("_", " ").capitalize()
    return Condition(label, path, comparison, value, bool(parts["label"]))


def spelled(value: Value) -> str:
    if isinstance(value, tuple):
        return ",".join(map(str, value))
    return str(value) if isinstance(value, str) else str(value).lower()


def _path_of(key: str) -> tuple[str | Where, ...]:
    steps: list[str | Where] = []
    for inside, name in re.findall(r"\[([^]]*)]|([^.[]+)", key.lower()):
        for part in re.split(r",(?=[^,=]*=)", inside or name):
            field, equals, value = (" ".join(each.split()) for each in part.partition("="))
            if equals:
                steps.append(Where(field, _value_of(value.lstrip("="))))
            elif field:
                steps.append(field.strip(_QUOTES))
    return tuple(steps)


def _value_of(written: str) -> Value:
    text = " ".join(written.split()).strip(_QUOTES).strip()
    tight = text.replace(" ", "")
    if re.fullmatch(r"[-+]?[0-9]{1,20}", tight):
        return int(tight)
    if re.fullmatch(r"[-+]?[0-9]{0,20}\.[0-9]{1,20}", tight):
        return float(tight)
    if square := re.fullmatch(r"[\[(]?(-?[0-9]{1,20}),(-?[0-9]{1,20})[\])]?", tight):
        return int(square[1]), int(square[2])
    return _WORDS.get(text.lower(), text)


def _step(found: Any, step: str | Where) -> Any:
    """Nothing leads on to nothing, since what is null or empty now may be filled later."""
    if found is None:
        return None
    if isinstance(found, list):
        return _among(found, step)
    if isinstance(step, Where):
        raise InputError(f"[{step.key}=...] picks from a list, and that key holds none")
    if not isinstance(found, dict):
        raise InputError(f"there is no {step!r} in {_kind(found)}")
    if step in found:
        return found[step]
    for key, value in found.items():
        if plain(key) == plain(step):
            return value
    raise InputError(unknown("key", step, found))


def _among(entries: list[Any], step: str | Where) -> Any:
    if isinstance(step, Where):
        return list(filter(step.condition.holds, entries))
    if step.isdecimal():
        return entries[int(step)] if int(step) < len(entries) else None
    records = [entry for entry in entries if isinstance(entry, dict)]
    named = {str(record["name"]).lower(): record for record in records if "name" in record}
    keys = dict.fromkeys(key for record in records for key in record)
    if plain(step) in map(plain, keys):
        values = [_step(record, step) for record in records]
        return sum(values) if all(map(_is_number, values)) else values if values[1:] else values[0]
    if step in ("count", "length"):
        return len(entries)
    return _step(keys | named, step) if entries else None


def plain(text: str) -> str:
    return re.sub(r"[\s_-]+", "", text.lower())


def _is_number(value: object) -> bool:
    return type(value) in (int, float)


def _kind(value: object) -> str:
    kinds: dict[type, str] = {bool: "true or false", str: "text", tuple: "a square"}
    return kinds.get(type(value), "a number")
