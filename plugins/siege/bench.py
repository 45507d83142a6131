"""Endless Siege in `tilewright bench`."""

import math
from collections.abc import Iterator
from statistics import median

from ecs import Match, Stream, let_bots_play
from game.bench.kit import Bench, Measurement, milliseconds

_KINDS = ("pawn", "pawn", "knight", "bishop", "rook", "queen")
_SQUARES_A_PIECE = 5
# Waves that hardly grow, so that a game can last.
_SMALL_WAVES = ("waves.base=6", "waves.per_wave=0", "waves.square_over=1000")
# The opening, and a crowded middle game.
_CHESS_POSITIONS = (
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
)


def late_game(bench: Bench) -> Match:
    return bench.still_going("siege", 30, preset="easy", settings=["fog=true"])


def long_game(bench: Bench) -> Match:
    return bench.still_going(
        "siege", 20 if bench.quick else 199, preset="easy", settings=_SMALL_WAVES
    )


def measures(bench: Bench) -> Iterator[Measurement]:
    yield from _listing(bench)
    for fog in (False, True):
        yield from _enemy_phase(bench, fog)
    if bench.pan:
        few, many = (median(bench.pan(_scattered(bench, count))) for count in (100, 10_000))
        figure = "Endless Siege: panning frame with 10,000 pieces"
        yield Measurement(figure, many, "ms", few, "100 pieces", 2 * few)


def _listing(bench: Bench) -> Iterator[Measurement]:
    if (chess := bench.peer("chess")) is None:
        return
    boards = [chess.Board(position) for position in _CHESS_POSITIONS]
    matches = [bench.start("siege"), bench.still_going("siege", 15)]
    yield bench.race(
        "Endless Siege: moves listed",
        lambda _: sum(len(match.legal()) for match in matches * 100),
        # Siege has no check, so the like is a list that ignores it.
        "python-chess, pseudo-legal",
        lambda _: sum(len(list(board.pseudo_legal_moves)) for board in boards * 100),
        repeats=40,
        least=2,
    )


def _enemy_phase(bench: Bench, fog: bool) -> Iterator[Measurement]:
    def phase(scale: int, seed: int) -> float:
        match = _melee(bench, 200 * scale, 500 * scale, seed, fog)
        match.play("end")
        return milliseconds(lambda: let_bots_play(match))

    runs = [(phase(1, seed), phase(10, seed)) for seed in range(bench.times(7))]
    small, large = map(median, zip(*runs, strict=True))
    figure = f"Endless Siege: enemy phase{' in fog' * fog}"
    yield Measurement(f"{figure}, 500 against 200", small, "ms", most=250)
    yield Measurement(
        f"{figure}, ten times the pieces", large, "ms", small, "500 against 200", 15 * small
    )


def _melee(bench: Bench, white: int, red: int, seed: int, fog: bool) -> Match:
    """Both sides mixed together, with every tenth white piece a King."""
    dice, side = Stream(seed, "melee"), math.isqrt((white + red) * _SQUARES_A_PIECE)
    squares = [(x - side // 2, y - side // 2) for x in range(side) for y in range(side)]
    dice.shuffle(squares)
    pieces = [
        {
            "side": "white" if n < white else "red",
            "kind": "king" if n < white and n % 10 == 0 else dice.choice(_KINDS),
            "at": square,
        }
        for n, square in enumerate(squares[: white + red])
    ]
    return bench.start("siege", scenario={"round": 40, "pieces": pieces}, values={"fog": fog})


def _scattered(bench: Bench, count: int) -> Match:
    """A King with pieces of both sides round it, ever further out: a hundred fill the view."""
    dice = Stream(1, "scattered")
    grid = sorted(
        ((x * 3, y * 3) for x in range(-60, 61) for y in range(-60, 61)),
        key=lambda square: max(map(abs, square)),
    )
    pieces = [{"side": "white", "kind": "king", "at": grid[0]}] + [
        {"side": dice.choice(("white", "red")), "kind": dice.choice(_KINDS), "at": square}
        for square in grid[1:count]
    ]
    return bench.start("siege", scenario={"pieces": pieces})
