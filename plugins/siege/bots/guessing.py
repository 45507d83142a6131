"""What Siege lends to the `search` bot: a guess at what the fog hides, and at who is ahead."""

import math

from ecs import Reader, Stream, World
from plugins.siege.board import Board, add_piece
from plugins.siege.components import Commander, Piece, Tally, side_of
from plugins.siege.rules.ending import fortunes
from plugins.siege.rules.movement import obstacles
from plugins.siege.rules.waves import endless, wave_mix, wave_number, wave_size
from plugins.siege.values import Values

_MOST_GUESSED = 40
_TRIES = 20


def prospects(world: Reader, _seat: int) -> float:
    """By what the two armies are worth, counting the points that white has yet to spend."""
    white, red = fortunes(world).values()
    points = world.one(Tally).points + sum(ally.points for ally in world.all(Commander))
    return 0.6 + 0.05 * math.asinh((white + points / 2 - red) / 20)


def fill_fog(world: World, seat: int, dice: Stream) -> None:
    """As many enemies as have come and are unaccounted for, between the Kings and the horizon.

    Red is left with only what it sees, as its own bot is.
    """
    if side_of(world, seat) != "white" or not world.values(Values).fog or not endless(world):
        return
    board, wave = world.index(Board), wave_number(world)
    kings, mix = sorted(board.kings), wave_mix(world, wave)
    if not kings or not any(mix.values()):
        return
    sent = sum(wave_size(world, n) for n in range(max(1, wave - _MOST_GUESSED), wave + 1))
    missing = sent - world.one(Tally).defeated - len(board.armies["red"])
    away = world.values(Values).waves.distance
    for _ in range(min(missing, _MOST_GUESSED)):
        piece = Piece("red", dice.weighted(mix))
        for further in range(_TRIES):
            (x, y), reach = dice.choice(kings), away + further
            at = x + dice.between(-reach, reach), y + dice.between(-reach, reach)
            if not (
                board.knows("white", at, piece) or at in board.pieces or at in obstacles(world)
            ):
                add_piece(world, at, piece)
                break
