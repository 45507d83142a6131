"""What a scenario's types say may stand at each place in it."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import inspect

from ecs.core.ruleset import Ruleset
from ecs.reading.shapes import bare, field_named, fields_of
from game.editor.toml_text import Route


def scenario_shape(ruleset: Ruleset) -> inspect.StructType:
    """The keys of all its plugins, and the rule values as `rules` among them."""
    rules = inspect.Field("rules", "rules", fields_of(ruleset.book.kinds), False)
    return fields_of(ruleset.scenario_kinds, rules)


def shape_at(shape: inspect.Type, route: Route) -> inspect.Type:
    for step in route:
        match shape := bare(shape):
            case inspect.StructType() if field := field_named(shape, str(step)):
                shape = field.type
            case inspect.DictType():
                shape = shape.value_type
            case inspect.CollectionType():
                shape = shape.item_type
            case inspect.TupleType() if isinstance(step, int) and step < len(shape.item_types):
                shape = shape.item_types[step]
            case _:
                return inspect.AnyType()
    return bare(shape)


def default_of(field: inspect.Field) -> Any:
    """As plain data, or None if it has none."""
    default = field.default
    if field.default_factory is not msgspec.NODEFAULT:
        default = field.default_factory()
    if default is msgspec.NODEFAULT or default is msgspec.UNSET:
        return None
    return msgspec.json.decode(msgspec.json.encode(default))


def simplest(shape: inspect.Type) -> Any:
    """A value to start from."""
    match shape := bare(shape):
        case inspect.IntType() | inspect.FloatType():
            return max(0, shape.ge or 0, 0 if shape.gt is None else shape.gt + 1)
        case inspect.BoolType():
            return False
        case inspect.LiteralType():
            return shape.values[0]
        case inspect.StructType():
            return {f.encode_name: simplest(f.type) for f in shape.fields if f.required}
        case inspect.DictType():
            return {}
        case inspect.TupleType():
            return list(map(simplest, shape.item_types))
        case inspect.CollectionType():
            return [simplest(shape.item_type) for _ in range(shape.min_length or 0)]
    return ""


def without_defaults(value: Any, shape: inspect.Type) -> Any:
    """Part of a `state`, with only the keys that a scenario needs to say it."""
    shape = bare(shape)
    match shape, value:
        case inspect.StructType(), Mapping():
            return {
                key: without_defaults(inner, field.type)
                for key, inner in value.items()
                if (field := field_named(shape, key))
                and (_has_no_default(field) or inner != default_of(field))
            }
        case inspect.CollectionType(item_type=item), list():
            return [without_defaults(entry, item) for entry in value]
    return "none" if value is None else value


def _has_no_default(field: inspect.Field) -> bool:
    """It is required, or may be `UNSET`: then a null says more than leaving it out."""
    return field.default is field.default_factory is msgspec.NODEFAULT
