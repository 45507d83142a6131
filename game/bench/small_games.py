"""Three games that OpenSpiel has too, written as a modder would, with nothing lent to search.

A move's number is the same as OpenSpiel's.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Self

from ecs import Command, Component, Plugin, Reader, SetUp, Table, World
from ecs.core.ruleset import Ruleset, Source
from ecs.kit.plugin import assemble

_EMPTY = -1
_LINES = ((1, 0), (0, 1), (1, 1), (1, -1))
_HEX_STEPS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))


class Stones(Component):
    #: Whose stone is on each cell, row by row.
    cells: list[int]
    width: int
    #: A stone falls to the last empty row, so a move names a column.
    falling: bool

    def holds(self, seat: int, x: int, y: int) -> bool:
        cell = y * self.width + x
        return 0 <= x < self.width and 0 <= cell < len(self.cells) and self.cells[cell] == seat


class Put(Command, frozen=True):
    form = "put {number}"
    number: int

    def refusal(self, world: Reader) -> str | None:
        return None if self in self.legal(world) else "There is no room there."

    @classmethod
    def legal(cls, world: Reader) -> Iterable[Self]:
        stones = world.one(Stones)
        cells = stones.cells[: stones.width] if stones.falling else stones.cells
        return [cls(number) for number, owner in enumerate(cells) if owner == _EMPTY]


#: Whether the stone that a seat has just put on (x, y) wins.
Goal = Callable[[Stones, int, int, int], bool]


def tic_tac_toe() -> Ruleset:
    return _game(3, 3, _in_a_row(3))


def connect_four() -> Ruleset:
    return _game(7, 6, _in_a_row(4), falling=True)


def hex_game(size: int) -> Ruleset:
    return _game(size, size, _joins_two_sides)


def _game(width: int, height: int, wins: Goal, *, falling: bool = False) -> Ruleset:
    def set_up(world: World, _signal: SetUp) -> None:
        world.spawn(Stones([_EMPTY] * width * height, width, falling))

    def put(world: World, command: Put) -> None:
        stones, progress, cell = world.one(Stones), world.progress, command.number
        while falling and stones.holds(_EMPTY, cell % width, cell // width + 1):
            cell += width
        seat = stones.cells[cell] = progress.active
        if wins(stones, seat, cell % width, cell // width):
            progress.finish("won", winners=[seat])
        elif _EMPTY not in stones.cells:
            progress.finish("drawn")
        progress.active = 1 - seat
        progress.round += seat

    def register(plugin: Plugin) -> None:
        plugin.table(Table(players=(2,)))
        plugin.components(Stones)
        plugin.commands(Put)
        plugin.system("set-up", set_up, on=SetUp)
        plugin.system("put", put, on=Put)

    return assemble(Source("stones", register=register))


def _in_a_row(length: int) -> Goal:
    def wins(stones: Stones, seat: int, x: int, y: int) -> bool:
        for dx, dy in _LINES:
            ahead = behind = 1
            while stones.holds(seat, x + dx * ahead, y + dy * ahead):
                ahead += 1
            while stones.holds(seat, x - dx * behind, y - dy * behind):
                behind += 1
            if ahead + behind > length:
                return True
        return False

    return wins


def _joins_two_sides(stones: Stones, seat: int, x: int, y: int) -> bool:
    """The first seat joins north to south, and the second west to east."""
    chain: list[Sequence[int]] = [(x, y)]
    for east, south in chain:
        beside = [(east + dx, south + dy) for dx, dy in _HEX_STEPS]
        chain += [at for at in beside if stones.holds(seat, *at) and at not in chain]
    return {0, stones.width - 1} <= {at[1 - seat] for at in chain}
