"""What the enemy threatens. Ask with white's view, and only visible enemies count."""

from collections.abc import Set

from ecs import Reader, Square, rule
from plugins.siege.board import Board
from plugins.siege.commanders import kings
from plugins.siege.rules.movement import attackers, attacks, perils
from plugins.siege.values import Values


def attacked_squares(world: Reader, low: Square, high: Square) -> set[Square]:
    """The squares that enemies attack, from the south-west corner to the north-east one."""
    (west, south), (east, north) = low, high
    reach = _longest_reach(world.values(Values))
    near = world.index(Board).within((west - reach, south - reach), (east + reach, north + reach))
    return {
        (x, y)
        for at, piece in near
        if piece.side == "red"
        for x, y in attacks(world, piece.kind, at)
        if west <= x <= east and south <= y <= north
    }


def threats(world: Reader) -> list[tuple[Square, Square]]:
    """Each enemy that attacks a white piece, paired with that piece."""
    armies = world.index(Board).armies
    white, red = armies["white"], armies["red"]
    # Looking out from the smaller army keeps this cheap when the other is huge.
    prey: Set[Square] = white.keys()
    if len(red) < len(white):
        prey &= {to for at, piece in red.items() for to in attacks(world, piece.kind, at)}
    return sorted((at, to) for to in prey for at in attackers(world, to) if at in red)


@rule
def last_king_in_danger(world: Reader) -> bool:
    """Whether ending the turn now would leave the only King under attack, or in peril."""
    board, own = world.index(Board), kings(world)
    if len(own) != 1:
        return False
    (king,) = own
    return king in perils(world) or any(at in board.armies["red"] for at in attackers(world, king))


def _longest_reach(values: Values) -> int:
    return max(
        max(map(abs, offset)) * length
        for kind in values.pieces.values()
        for offsets, length in ((kind.slides, values.slide), (kind.leaps + kind.strikes, 1))
        for offset in ((0, 0), *offsets)
    )
