"""Named rule functions, which mods wrap so that legality, previews and bots all follow."""

import functools
from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec, TypeVar

from ecs.core.reader import Reader

P = ParamSpec("P")
R = TypeVar("R")


def rule(plain: Callable[Concatenate[Reader, P], R]) -> Callable[Concatenate[Reader, P], R]:
    """Mark a pure function of the world as one that `Plugin.wrap` may change."""

    @functools.wraps(plain)
    def ask(world: Reader, /, *args: P.args, **kwargs: P.kwargs) -> R:
        answer: Callable[..., R] = world.ruleset.wrapped.get(ask, plain)
        return answer(world, *args, **kwargs)

    return ask


def in_force(world: Reader, named_rule: Callable[P, R]) -> Callable[P, R]:
    """The function behind a rule in this match, looked up once for a hot loop."""
    return world.ruleset.wrapped.get(named_rule) or unwrapped(named_rule)


def unwrapped(named_rule: Callable[..., Any]) -> Callable[..., Any]:
    plain: Callable[..., Any] | None = getattr(named_rule, "__wrapped__", None)
    if plain is None:
        raise TypeError(f"{named_rule.__name__} is not marked with @rule")
    return plain
