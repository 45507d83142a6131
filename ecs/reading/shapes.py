"""Finding one's way in the types of a scenario or a rules file."""

from collections.abc import Iterable

import msgspec
from msgspec import inspect

from ecs.reading.decoding import key_form


def fields_of(kinds: Iterable[type[msgspec.Struct]], *more: inspect.Field) -> inspect.StructType:
    """The keys that several plugins registered, as one structure."""
    shapes = map(inspect.type_info, kinds)
    fields = (f for s in shapes if isinstance(s, inspect.StructType) for f in s.fields)
    return inspect.StructType(msgspec.Struct, (*fields, *more))


def bare(shape: inspect.Type) -> inspect.Type:
    """Without its notes, and without the choice of leaving it empty."""
    if isinstance(shape, inspect.Metadata):
        return bare(shape.type)
    if isinstance(shape, inspect.UnionType):
        return bare(next(each for each in shape.types if not isinstance(each, inspect.NoneType)))
    return shape


def field_named(shape: inspect.Type, key: str) -> inspect.Field | None:
    fields = shape.fields if isinstance(shape, inspect.StructType) else ()
    return next((f for f in fields if key_form(f.encode_name) == key_form(key)), None)
