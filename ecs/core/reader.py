"""The read-only face of a world, which is all that rules, bots and views need."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar

import msgspec

from ecs.core.commands import Command
from ecs.core.components import Component, Progress

if TYPE_CHECKING:
    from ecs.core.ruleset import Ruleset
    from ecs.core.world import World

C = TypeVar("C", bound=Component)
D = TypeVar("D", bound=Component)
V = TypeVar("V", bound=msgspec.Struct)


class Index:
    """Data derived from components, never saved: built on first use, and again after a load.

    Declared as `class Board(Index, follows=(Piece, Position))`, it is told of each entity that
    comes to have all of those kinds, or stops having them, whichever plugin did it.
    Systems tell it of any other change. Fetch it before making one, or the change counts twice.
    """

    _followed_kinds: ClassVar[frozenset[type]] = frozenset()

    def __init_subclass__(cls, follows: Sequence[type[Component]] = (), **more: Any) -> None:
        super().__init_subclass__(**more)
        if follows:
            cls._followed_kinds = frozenset(follows)

    def __init__(self, world: "Reader") -> None:
        """Build it from nothing."""

    def spawned(self, world: "Reader", entity: int) -> None:
        """`entity` now has every kind that this index follows."""

    def despawning(self, world: "Reader", entity: int) -> None:
        """`entity` is about to go, or to have a followed component removed or replaced."""

    def seen_by(self, world: "World", seat: int) -> Self:
        """Override this if the index holds anything that `seat` may not know."""
        return self

    def forked(self, world: "Reader") -> Self | None:
        """Override this where a copy for a fork is much quicker than building it again.

        `world` is the fork, which has components and entity numbers of its own.
        """
        return None

    def with_own_tables(self) -> Self:
        """A start for `forked`: each dict, list and set is copied, but nothing inside them."""
        twin = object.__new__(type(self))
        for name, part in vars(self).items():
            setattr(twin, name, part.copy() if isinstance(part, (dict, list, set)) else part)
        return twin


X = TypeVar("X", bound=Index)


class Reader(ABC):
    """Either the whole `World` or one seat's `SeatView` of it."""

    ruleset: "Ruleset"
    #: Whose eyes these are; None sees everything.
    seat: int | None
    #: What each seat is called, enemies last.
    names: list[str]
    progress: Progress
    #: Each kind of rule values, and the answer of each `from_values` function.
    _values: dict[Any, Any]

    @abstractmethod
    def each(self, kind: type[C]) -> Sequence[tuple[int, C]]:
        """Every entity with a `kind`, oldest first."""

    @abstractmethod
    def find(self, entity: int, kind: type[C]) -> C | None:
        """An entity's component of this kind, or None."""

    @abstractmethod
    def components(self, entity: int) -> Sequence[Component]: ...

    @abstractmethod
    def index(self, kind: type[X]) -> X:
        """The `Index` of this kind, built if need be."""

    @abstractmethod
    def legal(self, *kinds: type[Command]) -> list[Command]:
        """The legal commands, of only the given kinds if any are given."""

    @abstractmethod
    def refusal(self, command: Command) -> str | None:
        """Why `command` cannot be played now, or None if it can."""

    def values(self, kind: type[V]) -> V:
        """The rule values in force."""
        found: V = self._values[kind]
        return found

    def one(self, kind: type[C]) -> C:
        """The component of a kind that there is just one of."""
        if rows := self.each(kind):
            return rows[0][1]
        raise IndexError(f"there is no {kind.__name__}; spawn one on SetUp, or in plugin.parts")

    def all(self, kind: type[C]) -> list[C]:
        """Every component of this kind, oldest first."""
        return [component for _, component in self.each(kind)]

    def get(self, entity: int, kind: type[C]) -> C:
        """Like `find`, for a component that must be there."""
        component = self.find(entity, kind)
        if component is None:
            raise KeyError(f"entity {entity} has no {kind.__name__}")
        return component

    def pairs(self, first: type[C], second: type[D]) -> list[tuple[int, C, D]]:
        """Every entity with both, oldest first. Name the rarer kind first."""
        return [
            (entity, component, other)
            for entity, component in self.each(first)
            if (other := self.find(entity, second)) is not None
        ]
