"""Copying components quickly, with nothing left in common that play could change."""

import copy
from collections.abc import Callable
from typing import Any

import msgspec
from msgspec import inspect
from msgspec.structs import force_setattr

Copier = Callable[[Any], Any]

_ATOMS = frozenset({int, str, bool, float, type(None), msgspec.UnsetType})
_ATOM_TYPES = (
    inspect.IntType, inspect.StrType, inspect.BoolType, inspect.FloatType, inspect.NoneType,
    inspect.LiteralType, inspect.EnumType,
)  # fmt: skip


class Copiers(dict[type, Copier]):
    """For each kind of component, the quickest function that copies one."""

    def __missing__(self, kind: Any) -> Copier:
        fields = inspect.type_info(kind).fields  # type: ignore[attr-defined]
        changeable = [field.name for field in fields if not _is_fixed(field.type, (kind,))]
        shallow: Copier = kind.__copy__

        def deep(component: Any) -> Any:
            twin = shallow(component)
            for name in changeable:
                force_setattr(twin, name, self.copied(getattr(component, name)))
            return twin

        self[kind] = deep if changeable else shallow
        return self[kind]

    def copied(self, value: Any) -> Any:
        kind, copied = type(value), self.copied
        if kind is list:
            if _ATOMS.issuperset(map(type, value)):
                return value.copy()
            return list(map(copied, value))
        if kind is dict:
            if _ATOMS.issuperset(map(type, value.values())):
                return value.copy()
            return {key: copied(item) for key, item in value.items()}
        if kind in _ATOMS:
            return value
        if kind is tuple:
            return value if _ATOMS.issuperset(map(type, value)) else tuple(map(copied, value))
        return self[kind](value) if isinstance(value, msgspec.Struct) else copy.deepcopy(value)


def _is_fixed(info: inspect.Type, within: tuple[type, ...]) -> bool:
    """Whether a value of this type can never change. `within` stops a type that holds itself."""
    match info:
        case inspect.Metadata(type=inner) | inspect.VarTupleType(item_type=inner):
            return _is_fixed(inner, within)
        case inspect.TupleType(item_types=parts) | inspect.UnionType(types=parts):
            return all(_is_fixed(part, within) for part in parts)
        case inspect.StructType(cls=kind, fields=fields) if kind not in within:
            inside = (_is_fixed(field.type, (*within, kind)) for field in fields)
            return kind.__struct_config__.frozen and all(inside)
    return isinstance(info, _ATOM_TYPES)
