"""What the editor paints: each kind of piece, for each side."""

from collections.abc import Iterator
from typing import get_args

from ecs import Brush, Reader
from plugins.siege.appearance import sprite
from plugins.siege.components import Side
from plugins.siege.values import KING, Values


def brushes(world: Reader) -> Iterator[Brush]:
    for side in get_args(Side):
        for kind in world.values(Values).pieces:
            if side == "white" or kind != KING:
                piece, picture = {"side": side, "kind": kind}, sprite(world, side, kind)
                yield Brush(kind.capitalize(), "pieces", piece, picture, side.capitalize())
