"""The last scene: the army that lived stands in the light, or the enemy closes on the King."""

from collections.abc import Sequence
from itertools import cycle

from ecs import Reader, Result
from game.toolkit import Cutscene, Layer
from plugins.siege.appearance import sprite
from plugins.siege.components import Piece, Side
from plugins.siege.values import KING, Values

#: Where the ranks stand, and how large: pairs, from the King outwards.
_RANKS = [
    (side * x, y, size)
    for x, y, size in ((2.0, -0.3, 2.7), (3.3, -0.4, 2.2), (4.6, -0.5, 1.9), (5.8, -0.55, 1.6))
    for side in (-1, 1)
]
_KING, _KING_SIZE = (0, 0), 4


class Ending(Layer):
    """A layer, so that a mode with a view of its own has these scenes too."""

    def ending(self, outcome: Result) -> Cutscene:
        world = self.world
        king, red = sprite(world, "white", KING), _army(world, "red")
        red = red or [sprite(world, "red", kind) for kind in ("rook", "knight", "pawn")]
        return _dawn(king, _army(world, "white"), red) if outcome == "won" else _fall(king, red)


def _army(world: Reader, side: Side) -> list[str]:
    """Its pieces, Kings apart, the best first."""
    worths = world.values(Values).pieces
    kinds = [one.kind for one in world.all(Piece) if one.side == side and one.kind != KING]
    return [sprite(world, side, k) for k in sorted(kinds, key=lambda k: -worths[k].worth)]


def _dawn(king: str, white: Sequence[str], red: Sequence[str]) -> Cutscene:
    scene = Cutscene(4.5, sky=("#0a1630", "#59c4dc"), ground="#2b4260", chequer=1, wait=0)
    scene.shine(1, (0, 1), "#fff0b8", 17)
    scene.add("ui/range", (0, -0.2), (30, 1.6), tint="#1d3d5c")
    for (x, y, size), piece in reversed(list(zip(_RANKS, cycle(red)))):
        routed = scene.add(piece, (x, y), size).shake(0.4, 0.6)
        routed.move(1, 0.8, (x * 1.5 + 6 * x / abs(x), 2), angle=x * 120, hop=1.5, opacity=0)
    for (x, y, size), piece in reversed(list(zip(_RANKS, white, strict=False))):
        when = 1.4 + abs(x) * 0.1
        scene.add("ui/glow", (x, y - size * 0.44), (size, size / 4), tint="#000000").enter(when)
        stood = scene.add(piece, (x, y), size).enter(when, offset=(0, 1))
        stood.move(when + 1, 0.4, hop=0.4).move(when + 1.4, 0.35, hop=0.2)
    scene.add("ui/glow", (0, -1.8), (4, 1), tint="#000000")
    scene.add(king, _KING, _KING_SIZE).move(0.4, 0.6, hop=1.2)
    scene.add("ui/ring", (0, -1.7), (2, 0.4), tint="accent").enter(1, 0).move(
        1, 0.7, scale=9, opacity=0
    )
    scene.sound(1, "strike")
    for n, at in enumerate([(0, 2.6), (-3.2, 2.4), (3.2, 2.8)]):
        scene.burst(2 + 0.4 * n, at, ("accent", "hint", "text"), count=12, reach=2.2)
    scene.drift(2, -2, "hint", "ui/star")
    return scene


def _fall(king: str, red: Sequence[str]) -> Cutscene:
    scene = Cutscene(4.2, sky=("#0a0810", "#8c2430"), ground="#2c2434", chequer=1, wait=0)
    scene.add("ui/range", (0, -0.2), (30, 1.6), tint="#24101a")
    for (x, y, size), piece in reversed(list(zip(_RANKS, cycle(red)))):
        closing = scene.add(piece, (x * 1.05, y + size * 0.2), size * 1.2, tint="#d0b0b0")
        closing.enter(0.1 + abs(x) * 0.1, 0.8, offset=(x * 0.8, 0))
    scene.add("ui/glow", (0, -1.9), (7, 2), tint="accent", opacity=0.7).move(1.6, 2, opacity=0.3)
    fallen = scene.add(king, (-0.9, -0.3), 3.6).shake(1, 0.6, 0.14)
    fallen.move(1.6, 0.6, (1.2, -1.2), angle=82, pace="quickening").move(2.2, 0.3, hop=0.2)
    scene.burst(2.2, (1.4, -1.7), ("accent", "text"), sprite="ui/square", reach=2.2, size=0.16)
    scene.sound(2.2, "crumble")
    scene.drift(0, 2.5, "bad")
    return scene
