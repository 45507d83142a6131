"""Walls: two segments an action, each good for one Host's step."""

import itertools
from collections.abc import Callable, Iterable
from typing import Any, Self, TypeVar

from ecs import Event, Index, Position, Reader, Square, World
from plugins.babel.components import Wall
from plugins.babel.grid import OPPOSITE, SIDE_NAMES, Edge, beyond
from plugins.babel.indexes.board import Board
from plugins.babel.indexes.invaders import Invader
from plugins.babel.rules.actions import Action, Purchase, take
from plugins.babel.rules.prestige import award
from plugins.babel.rules.steps import ActionEnds, StepCommand, enter
from plugins.babel.terms import Goods, goods_text, host_name, square_text
from plugins.babel.values import Values

T = TypeVar("T")


class BuildWall(Action, frozen=True):
    form = "build wall {at} {edge}"
    at: Square
    edge: str

    @property
    def name(self) -> str:
        return "wall"

    @classmethod
    def obstacle(cls, world: Reader) -> str | None:
        return None if world.values(Values).walls else "This game is played without Walls."

    def objection(self, world: Reader) -> str | None:
        return self.closed(world, "wall") or _misplaced(world, self.at, self.edge)

    @classmethod
    def options(cls, world: Reader) -> Iterable[Self]:
        return cls.aimed(world, "wall") if cls.is_open(world, "wall") else ()

    @classmethod
    def aimed(cls, world: Reader, name: str) -> Iterable[Self]:
        return world.index(_Segments).open(cls)

    def respelled(self, world: Reader) -> Self:
        return type(self)(*_from_south_or_west(self.at, self.edge))


class SecondWall(StepCommand, frozen=True):
    form = "wall {at} {edge}"
    steps = ("wall",)
    at: Square
    edge: str

    def objection(self, world: Reader) -> str | None:
        return _misplaced(world, self.at, self.edge)

    @classmethod
    def options(cls, world: Reader) -> Iterable[Self]:
        return world.index(_Segments).open(cls)

    def respelled(self, world: Reader) -> Self:
        return type(self)(*_from_south_or_west(self.at, self.edge))


class _Segments(Index):
    """A late board has hundreds of edges, so the command for each is made only once."""

    def __init__(self, world: Reader) -> None:
        self._edges = world.index(Board).edges
        self._made: dict[object, list[Any]] = {}

    def forked(self, world: Reader) -> Self:
        twin = type(self)(world)
        twin._made = {kind: list(made) for kind, made in self._made.items()}
        return twin

    def open(self, kind: Callable[[Square, str], T]) -> list[T]:
        made = self._made.setdefault(kind, [])
        newest = list(itertools.islice(reversed(self._edges), len(self._edges) - len(made)))
        made += itertools.starmap(kind, reversed(newest))
        return list(itertools.compress(made, self._edges.values()))


class WallBuilt(Purchase, frozen=True):
    sound = "build"
    at: Square
    edge: str

    def describe(self, world: Reader) -> str:
        price = f" for {goods_text(self.paid)}" if self.paid else ""
        return f"{world.names[self.seat]} builds a Wall {_where(self.at, self.edge)}{price}."

    def describe_on_board(self, world: Reader) -> str:
        price = f" for {goods_text(self.paid)}" if self.paid else ""
        return f"{world.names[self.seat]} builds a Wall{price}."

    def marked_squares(self) -> list[Square]:
        return [self.at, beyond(self.at, self.edge)]


class WallBroken(Event, frozen=True):
    sound = "crumble"
    host: int
    kind: str
    at: Square
    edge: str

    def describe(self, world: Reader) -> str:
        where = _where(self.at, self.edge)
        return f"{host_name(self.kind, self.host)} spends a step breaking the Wall {where}."

    def describe_on_board(self, world: Reader) -> str:
        return f"{host_name(self.kind, self.host)} spends a step breaking a Wall."

    def marked_squares(self) -> list[Square]:
        return [self.at, beyond(self.at, self.edge)]


def wall_sites(world: Reader) -> list[Edge]:
    """The unwalled edges between two land tiles."""
    return [edge for edge, unwalled in world.index(Board).edges.items() if unwalled]


def build_first(world: World, command: BuildWall) -> None:
    board = world.index(Board)
    _raise_segment(world, command.at, command.edge, take(world, "wall"))
    award(world, world.progress.active, world.values(Values).prestige.walls, "walls")
    if len(board.walls) < len(board.edges):
        enter(world, "wall")
    else:
        world.run(ActionEnds())


def build_second(world: World, command: SecondWall) -> None:
    _raise_segment(world, command.at, command.edge, {})


def break_wall(world: World, invader: Invader, edge: Edge) -> None:
    world.despawn(world.index(Board).fell_wall(edge))
    world.emit(WallBroken(invader.id, invader.kind, *edge))


def _raise_segment(world: World, at: Square, edge: str, paid: Goods) -> None:
    board = world.index(Board)
    board.raise_wall((at, edge), world.spawn(Wall("n" if edge == "n" else "e"), Position(at)))
    world.emit(WallBuilt(world.progress.active, paid, at, edge))


def _misplaced(world: Reader, at: Square, edge: str) -> str | None:
    edges = world.index(Board).edges
    if edge not in ("n", "e"):
        return "Name the edge as n or e."
    if (at, edge) not in edges:
        return "A Wall stands between two land tiles."
    return None if edges[at, edge] else "That edge has a Wall already."


def _from_south_or_west(at: Square, edge: str) -> Edge:
    return (beyond(at, edge), OPPOSITE[edge]) if edge in ("s", "w") else (at, edge)


def _where(at: Square, edge: str) -> str:
    return f"{SIDE_NAMES[edge]} of {square_text(at)}"
