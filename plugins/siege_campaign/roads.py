"""The Campaign has two roads, and most of what it registers holds on only one of them."""

from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from ecs import Command, Plugin, Reader, World
from plugins.siege_campaign.journey.values import Values

P = ParamSpec("P")
R = TypeVar("R")
M = TypeVar("M")
K = TypeVar("K", bound=Command)


class Road:
    """Registers as a `Plugin` does, for the matches whose `road` is this one."""

    def __init__(self, plugin: Plugin, name: str) -> None:
        self._plugin, self._name = plugin, name

    def either(self, here: Callable[..., R], elsewhere: Callable[..., R]) -> Callable[..., R]:
        """One function of a world, which is `here` on this road."""

        def chosen(world: Reader, *more: Any) -> R:
            return (here if world.values(Values).road == self._name else elsewhere)(world, *more)

        return chosen

    def only(self, here: Callable[..., R], otherwise: Any = None) -> Callable[..., R]:
        return self.either(here, lambda *_: otherwise)

    def system(self, name: str, run: Callable[[World, M], None], on: type[M], **place: str) -> None:
        self._plugin.system(name, self.only(run), on=on, **place)

    def guard(self, kind: type[K], refusal: Callable[[Reader, K], str | None]) -> None:
        self._plugin.guard(kind, self.only(refusal))

    def wrap(
        self, rule: Callable[P, R], wrapper: Callable[Concatenate[Callable[P, R], P], R]
    ) -> None:
        def chosen(plain: Any, world: Any, *more: Any, **named: Any) -> R:
            if world.values(Values).road == self._name:
                return wrapper(plain, world, *more, **named)
            return plain(world, *more, **named)  # type: ignore[no-any-return]

        self._plugin.wrap(rule, cast("Any", chosen))
