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
    def ask(*args: Any, **kwargs: Any) -> R:
        answer: Callable[..., R] = args[0].ruleset.wrapped.get(ask, plain)
        return answer(*args, **kwargs)

    return ask


def from_values(work: Callable[[Reader], R]) -> Callable[[Reader], R]:
    """Mark a function of the rule values alone. Forks and a simulation's games share its answer."""

    @functools.wraps(work)
    def ask(world: Reader) -> R:
        if work not in world._values:
            world._values[work] = work(world)
        answer: R = world._values[work]
        return answer

    return ask


def in_force(world: Reader, named_rule: Callable[P, R]) -> Callable[P, R]:
    """The function behind a rule in this match, looked up once for a hot loop."""
    return world.ruleset.wrapped.get(named_rule) or unwrapped(named_rule)


def unwrapped(named_rule: Callable[..., Any]) -> Callable[..., Any]:
    plain: Callable[..., Any] | None = getattr(named_rule, "__wrapped__", None)
    if plain is None:
        raise TypeError(f"{named_rule.__name__} is not marked with @rule")
    return plain
