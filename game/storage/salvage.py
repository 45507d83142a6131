"""Reading a file's entries so that a bad entry costs only itself."""

from typing import Any, TypeVar, get_args, get_origin

import msgspec

from ecs import InputError
from ecs.reading.decoding import convert, convert_exactly, key_form

T = TypeVar("T", bound=msgspec.Struct)


def salvage(stored: dict[str, Any], kind: type[T]) -> tuple[T, list[str]]:
    """A `kind` made of the sound entries, and a complaint about each of the others."""
    written = {key_form(key): value for key, value in stored.items()}
    complaints: list[str] = []

    def sound(value: Any, shape: Any, where: str) -> list[Any]:
        """The value as a `shape`, or as much of it as is one. Empty if none is."""
        try:
            return [convert_exactly(value, shape)]
        except InputError:
            pass
        if get_origin(shape) is list and isinstance(value, list):
            parts = (sound(v, get_args(shape)[0], f"{where}[{n}]") for n, v in enumerate(value))
            return [[kept for part in parts for kept in part]]
        if get_origin(shape) is dict and isinstance(value, dict):
            entries = {k: sound(v, get_args(shape)[1], f"{where}.{k}") for k, v in value.items()}
            # A list that lost every entry is not taken for one that was meant to be empty.
            return [{k: v for k, part in entries.items() for v in part if v != [] or not value[k]}]
        try:
            return [convert(value, shape, where)]
        except InputError as error:
            complaints.append(str(error))
            return []

    fields = {
        field.name: kept
        for field in msgspec.structs.fields(kind)
        if key_form(field.name) in written
        for kept in sound(written[key_form(field.name)], field.type, field.name)
    }
    return kind(**fields), complaints
