"""Turning loosely written mappings into typed structures, with errors that name the key."""

import bisect
import contextlib
import functools
import itertools
import math
import re
from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, datetime
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import inspect

from ecs.basics.errors import InputError, unknown, within
from ecs.basics.limits import MAX_LIST_LENGTH, MAX_SEED
from ecs.reading.slips import type_advice

T = TypeVar("T")

_type_info: Callable[[Any], inspect.Type] = functools.lru_cache(maxsize=128)(inspect.type_info)

#: A name such as a kind of piece, read in lower case with its spaces tidied.
Name = Annotated[str, msgspec.Meta(max_length=60, extra={"name": True})]


@functools.lru_cache(maxsize=1024)
def key_form(key: str) -> str:
    """The spelling under which `Best Streak`, `best-streak` and `best_streak` are one key."""
    return "-".join(key.lower().replace("_", " ").replace("-", " ").split())


def loosely(mapping: Mapping[str, Any], key: str) -> Any:
    """What it has under any spelling of `key`, or None."""
    return next((value for name, value in mapping.items() if key_form(name) == key), None)


def convert(data: Any, kind: type[T], where: str) -> T:
    """Decode `data` as `kind`, forgiving letter case and spaces but no unknown key."""
    with within(where):
        tidied = _tidy(data, _type_info(kind), "")
    try:
        return convert_exactly(tidied, kind)
    except InputError as error:
        raise InputError(f"{where}: {_explained(str(error), tidied, kind)}") from None


def convert_exactly(data: Any, kind: type[T]) -> T:
    """Decode what a program wrote, which needs no forgiving."""
    try:
        return msgspec.convert(data, kind, str_keys=True)
    except msgspec.ValidationError as error:
        raise InputError(in_plain_words(error)) from None


def in_plain_words(error: msgspec.ValidationError) -> str:
    """msgspec's complaint as "key: problem"."""
    problem, *path = re.split(r" - at (?:key in )?\$", str(error).replace("`", ""), maxsplit=1)
    problem = re.sub("^(Expected|Object|Invalid)", lambda word: word[0].lower(), problem)
    return f"{path[0].lstrip('.')}: {problem}" if any(path) else problem


def convert_parts(
    mapping: Mapping[str, Any], kinds: Sequence[type[msgspec.Struct]], where: str
) -> dict[type, Any]:
    """Share the keys of one mapping among the structures that several plugins registered."""
    owners = {key: kind for kind in kinds for key in keys_of(kind)}
    spellings = {key_form(key): key for key in owners}
    parts: dict[type, dict[str, Any]] = {kind: {} for kind in kinds}
    for key, value in mapping.items():
        if key_form(key) not in spellings:
            raise InputError(f"{where}: {unknown('key', key.strip().lower(), owners)}")
        parts[owners[spellings[key_form(key)]]][key] = value
    return {kind: convert(part, kind, where) for kind, part in parts.items()}


def _explained(complaint: str, data: Any, kind: type) -> str:
    """Say what to change, and name the key of a dict, for which msgspec writes `[...]`."""
    path, colon, problem = complaint.partition(": ")
    if not (colon and re.fullmatch(r"[^ ]+", path)):
        return _advised(complaint, data)
    named, part = "", data
    for step in re.findall(r"\[[^]]*]|[^.[]+", path):
        if step == "[...]":
            step = _key_at_fault(part, lambda: _complaint_about(data, kind) == complaint)
        if isinstance(part, list | tuple):
            named, part = named + step, part[int(step[1:-1])]
        else:
            named, part = _join(named, step), part.get(step) if isinstance(part, Mapping) else None
    return f"{named}: {_advised(problem, part)}"


def _advised(problem: str, value: Any) -> str:
    advice = type_advice(problem, value)
    return f"{problem}; {advice}" if advice else problem


def _key_at_fault(mapping: dict[str, Any], still_fails: Callable[[], bool]) -> str:
    whole = dict(mapping)

    def fails_up_to(last: int) -> bool:
        mapping.clear()
        mapping.update(itertools.islice(whole.items(), last + 1))
        return still_fails()

    first = bisect.bisect_left(range(len(whole)), True, key=fails_up_to)
    mapping.update(whole)
    return list(whole)[first]


def _complaint_about(data: Any, kind: type) -> str | None:
    try:
        convert_exactly(data, kind)
    except InputError as error:
        return str(error)
    return None


def keys_of(kind: type[msgspec.Struct]) -> tuple[str, ...]:
    return (*kind.__struct_encode_fields__, *getattr(kind, "derived", ()))


def _tidy(value: Any, info: inspect.Type, path: str) -> Any:
    """Respell keys, names and whole numbers as `info` has them. msgspec reports wrong types."""
    if problem := _unstorable(value):
        raise InputError(f"{path}: {problem}")
    match info, value:
        case inspect.Metadata(extra={"name": True}), str():
            return " ".join(value.lower().split())
        case inspect.Metadata(), _:
            return _tidy(value, info.type, path)
        case inspect.UnionType(), _:
            return _tidy_union(value, info, path)
        case inspect.IntType(), float() if value.is_integer():
            return _tidy(int(value), info, path)
        case inspect.DateTimeType(), str():
            return _tidy_moment(value)
        case inspect.LiteralType(), str():
            return _tidy_choice(value, info, path)
        case inspect.StructType(), Mapping():
            return _tidy_struct(value, info, path)
        case inspect.DictType(), Mapping():
            return _tidy_dict(value, info, path)
        case inspect.CollectionType(), list() | tuple():
            return [_tidy(item, info.item_type, f"{path}[{n}]") for n, item in enumerate(value)]
        case inspect.TupleType(), list() | tuple() if len(value) == len(info.item_types):
            return [_tidy(*pair, path) for pair in zip(value, info.item_types, strict=True)]
    return value


def _unstorable(value: Any) -> str | None:
    """What no field may hold, however loosely its plugin typed it."""
    match value:
        case str() if not value.isascii() and re.search("[\ud800-\udfff]", value):
            return "expected readable text"
        case int() if abs(value) > MAX_SEED:
            return "that number is far too large"
        case float() if not math.isfinite(value):
            return "expected a finite number"
        case list() | dict() if len(value) > MAX_LIST_LENGTH:
            return f"more than the limit of {MAX_LIST_LENGTH:,} entries"
    return None


def _tidy_union(value: Any, info: inspect.UnionType, path: str) -> Any:
    # TOML has no null.
    if info.includes_none and isinstance(value, str) and key_form(value) == "none":
        return None
    members = [member for member in info.types if not isinstance(member, inspect.LiteralType)]
    choices = [c for m in info.types if isinstance(m, inspect.LiteralType) for c in m.values]
    if any(isinstance(choice, str) for choice in choices):
        members.append(inspect.LiteralType(tuple(choices)))
    for member in members:
        value = _tidy(value, member, path)
    return value


def _tidy_moment(written: str) -> str:
    """A date alone is its midnight, and a time with no zone is in UTC."""
    with contextlib.suppress(ValueError):
        moment = datetime.fromisoformat(written.strip())
        return moment.replace(tzinfo=moment.tzinfo or UTC).isoformat()
    return written


def _tidy_choice(value: str, info: inspect.LiteralType, path: str) -> Any:
    choices = {key_form(str(choice)): choice for choice in info.values}
    if key_form(value) not in choices:
        raise InputError(f"{path}: {unknown('value', value, map(str, info.values))}")
    return choices[key_form(value)]


def _tidy_dict(mapping: Mapping[str, Any], info: inspect.DictType, path: str) -> dict[Any, Any]:
    tidied = {}
    for written, value in mapping.items():
        if (key := _tidy(written, info.key_type, path)) in tidied:
            raise InputError(f"{_join(path, key)} is given twice")
        tidied[key] = _tidy(value, info.value_type, _join(path, written))
    return tidied


def _tidy_struct(mapping: Mapping[str, Any], info: inspect.StructType, path: str) -> dict[str, Any]:
    fields = {key_form(field.encode_name): field for field in info.fields}
    derived = {key_form(key) for key in getattr(info.cls, "derived", ())}
    tidied = {}
    for key, value in mapping.items():
        if field := fields.get(key_form(key)):
            if field.encode_name in tidied:
                raise InputError(f"{_join(path, field.encode_name)} is given twice")
            tidied[field.encode_name] = _tidy(value, field.type, _join(path, field.encode_name))
        elif key_form(key) not in derived:
            complaint = unknown("key", key.strip().lower(), keys_of(info.cls))
            raise InputError(f"{path}: {complaint}" if path else complaint)
    return tidied


def _join(path: str, key: str) -> str:
    return f"{path}.{key}" if path else key
