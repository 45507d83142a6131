import math

import pytest

from ecs import HexBoard, InputError, SquareBoard, Stream
from game.board import cells

BOARDS = [SquareBoard(4, 3), SquareBoard(3, 5, diagonals=True), HexBoard(4), HexBoard(5, 4)]
ARROWS = (1, 0), (-1, 0), (0, 1), (0, -1)


def test_sizes_and_edges():
    assert [len(board) for board in BOARDS] == [12, 15, 37, 20]
    assert [len(board.neighbours((0, 0))) for board in BOARDS] == [2, 3, 6, 2]
    assert HexBoard(4).neighbours((3, 3)) == ()
    assert SquareBoard(4, 3).ray((0, 0), (1, 1)) == [(1, 1), (2, 2)]
    assert SquareBoard(4, 3).ray((0, 0), (0, 0)) == []
    assert SquareBoard(2, 2).diagram({(1, 0): "K"}) == "    0,1  .   .\n    0,0  .   K"


@pytest.mark.parametrize("side", [0, -1, 102, 10**30])
def test_a_board_of_no_size_or_a_huge_one_is_refused(side):
    for make in (HexBoard, lambda side: SquareBoard(3, side)):
        with pytest.raises(InputError, match="from 1 to 101"):
            make(side)


@pytest.mark.parametrize("board", BOARDS)
def test_distance_counts_steps_between_neighbours(board):
    for start in board:
        reached, steps = {start}, 0
        while len(reached) < len(board):
            steps += 1
            ring = {near for square in reached for near in board.neighbours(square)} - reached
            assert {board.distance(start, square) for square in ring} == {steps}
            reached |= ring


@pytest.mark.parametrize("board", BOARDS)
def test_the_pointer_picks_the_nearest_cell_and_nothing_beyond_the_edge(board):
    dice = Stream(1, "pointer")
    for square in board:
        x, y = (part + (dice.fraction() - 0.5) * 0.7 for part in cells.centre_of(board, square))
        under = math.floor(x + 0.5), math.floor(y + 0.5)
        assert cells.pick(board, under, (x - under[0], y - under[1])) == square
    assert cells.pick(board, (9, 0), (0, 0)) is None


@pytest.mark.parametrize("board", BOARDS)
def test_arrows_reach_every_cell_and_never_leave_the_board(board):
    for start in board:
        reached = {start}
        for _ in range(10):
            reached |= {cells.step(board, square, *way) for square in reached for way in ARROWS}
        assert reached == set(board)
    assert cells.step(board, (50, 50), 1, 0) in board


def test_on_hexes_up_goes_straight_up_and_down_comes_back():
    board = HexBoard(4)
    once = cells.step(board, (0, -1), 0, 1)
    twice = cells.step(board, once, 0, 1)
    assert cells.centre_of(board, twice)[0] == cells.centre_of(board, (0, -1))[0]
    assert (cells.step(board, twice, 0, -1), cells.step(board, once, 0, -1)) == (once, (0, -1))
