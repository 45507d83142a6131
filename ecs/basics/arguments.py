"""Refusing a plugin's wrong argument on the line that gives it, not later and far from there."""

import dataclasses
import functools
import inspect
import re
from collections.abc import Callable, KeysView, ValuesView
from typing import Any, TypeVar, get_args, get_origin

import msgspec

T = TypeVar("T", bound=type)


def checked(cls: T) -> T:
    """Hold a dataclass's constructor, or a `Plugin`'s public methods, to their annotations."""
    if dataclasses.is_dataclass(cls):
        labels = {"__init__": cls.__name__}
    else:
        labels = {name: f"plugin.{name}" for name in vars(cls) if name[0] != "_"}
    for name, label in labels.items():
        setattr(cls, name, _checking(vars(cls)[name], label))
    return cls


def _checking(method: Callable[..., Any], label: str) -> Callable[..., Any]:
    signature = inspect.signature(method)

    @functools.wraps(method)
    def check_and_call(*arguments: Any, **keywords: Any) -> Any:
        try:
            call = signature.bind(*arguments, **keywords)
            for name, value in list(call.arguments.items())[1:]:
                call.arguments[name] = _converted(value, signature.parameters[name])
        except TypeError as error:
            raise TypeError(f"{label}: {error}") from None
        return method(*call.args, **call.kwargs)

    return check_and_call


def _converted(value: Any, parameter: inspect.Parameter) -> Any:
    each: Any = parameter.annotation
    kind = {"VAR_POSITIONAL": list[each], "VAR_KEYWORD": dict[str, each]}.get(parameter.kind.name)
    given = list(value) if isinstance(value, range | KeysView | ValuesView) else value
    try:
        made = msgspec.convert(given, kind or each, strict=False, dec_hook=_check_subclass)
    except msgspec.ValidationError:
        wanted = re.sub(r"\w+\.|~", "", inspect.formatannotation(each))
        must = "must each be" if kind else "must be"
        raise TypeError(f"{parameter.name} {must} {wanted}, not {value!r:.60}") from None
    return tuple(made) if isinstance(made, list) and each is not object else made


def _check_subclass(kind: Any, value: Any) -> Any:
    """Of a `type[Command]`, msgspec itself asks only that it is a class."""
    if get_origin(kind) is type:
        base = getattr(inner := get_args(kind)[0], "__bound__", inner) or object
        if not issubclass(value, base):
            raise TypeError
    return value
