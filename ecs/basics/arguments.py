"""Refusing a plugin's wrong argument on the line that gives it, not later and far from there.

The annotations say what is right. Only the kinds of annotation named here are checked.
"""

import dataclasses
import functools
import inspect
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin

from ecs.core.commands import Command

T = TypeVar("T", bound=type)

_IN_WORDS = {str: "text", int: "a whole number", Callable: "a function", Mapping: "a dict"}


def checked(cls: T) -> T:
    """Have a dataclass's constructor, or another class's public methods, check their arguments."""
    if dataclasses.is_dataclass(cls):
        labels = {"__init__": cls.__name__}
    else:
        labels = {name: f"{cls.__name__.lower()}.{name}" for name in vars(cls) if name[0] != "_"}
    for name, label in labels.items():
        if inspect.isfunction(method := vars(cls)[name]):
            setattr(cls, name, _checking(method, label))
    return cls


def _checking(method: Callable[..., Any], label: str) -> Callable[..., Any]:
    signature = inspect.signature(method)

    @functools.wraps(method)
    def check_and_call(*arguments: Any, **keywords: Any) -> Any:
        try:
            given = signature.bind(*arguments, **keywords).arguments
        except TypeError as error:
            raise TypeError(f"{label}: {error}") from None
        for name, value in given.items():
            parameter = signature.parameters[name]
            if parameter.kind is parameter.VAR_KEYWORD:
                values = list(value.values())
            elif parameter.kind is parameter.VAR_POSITIONAL:
                name, values = "each argument", value
            else:
                # None has always done for an argument that may be left out.
                values = [] if value is None and _is_optional(parameter) else [value]
            for wrong in (each for each in values if not _fits(each, parameter.annotation)):
                wanted = _in_words(parameter.annotation)
                raise TypeError(f"{label}: {name} must be {wanted}, not {wrong!r:.60}")
        return method(*arguments, **keywords)

    return check_and_call


def _is_optional(parameter: inspect.Parameter) -> bool:
    return not parameter.default or get_origin(parameter.annotation) is Mapping


def _fits(value: Any, annotation: Any) -> bool:
    kind, inner = get_origin(annotation) or annotation, get_args(annotation)
    if kind is UnionType:
        return isinstance(value, tuple) or _fits(value, inner[0])
    if kind is type:
        return isinstance(value, type) and (inner[0] is not Command or issubclass(value, Command))
    if kind is Sequence:
        items = value if isinstance(value, Collection) else ()
        return isinstance(value, Iterable) and all(_fits(item, inner[0]) for item in items)
    if kind in _IN_WORDS or dataclasses.is_dataclass(kind):
        return isinstance(value, int | float if kind is int else kind)
    return True


def _in_words(annotation: Any) -> str:
    kind, inner = get_origin(annotation) or annotation, get_args(annotation)
    if kind is UnionType:
        return _in_words(inner[0])
    if kind is type:
        return "a Command class" if inner[0] is Command else "a class"
    if kind is Sequence:
        items = {int: " of whole numbers", str: " of texts", Any: ""}.get(inner[0])
        return f"a list{f' of {inner[0].__name__}s' if items is None else items}"
    return _IN_WORDS.get(kind) or f"made by {kind.__name__}(...)"
