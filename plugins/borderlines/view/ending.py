"""The last scene: a coronation at dawn, or the capital in flames."""

from ecs import Result
from game.toolkit import Cutscene, Layer

#: Where each tree and house stands, and its size, from the back to the front.
_VILLAGE = [
    ("tree", -5.9, -0.7, 1.3), ("tree", 6.2, -0.8, 1.4), ("house", -4.9, -1.0, 1.2),
    ("house", 5.0, -1.1, 1.2), ("tree", -2.7, -0.5, 1.4), ("tree", 2.8, -0.6, 1.5),
    ("tree", -3.5, -1.0, 1.7), ("house", 3.5, -1.4, 1.4), ("house", -2.5, -1.7, 1.4),
    ("tree", 2.3, -1.7, 1.5), ("tree", -7.2, -1.5, 2.0), ("tree", 7.4, -1.6, 2.1),
]  # fmt: skip
_CASTLE, _CASTLE_SIZE = (0, 1), 4.4
_CROWN = "borderlines/capital"


class Ending(Layer):
    """A layer, so that a mode with a view of its own has these scenes too."""

    def ending(self, outcome: Result) -> Cutscene:
        return _coronation() if outcome == "won" else _sack()


def _land(scene: Cutscene, far: str, near: str) -> None:
    scene.add("ui/range", (0, 0.2), (30, 2.5), tint=far)
    for x, y, wide in ((-6, -1.1, 9), (6.4, -1.2, 9), (0, -1.3, 10)):
        scene.add("borderlines/knoll", (x, y), wide, tint=near)


def _coronation() -> Cutscene:
    scene = Cutscene(4.5, sky=("#0b2f3a", "#f0c777"), ground="#2d5c45", wait=0)
    scene.shine(1.7, (0, 1.4), "#ffe9a0", 16)
    _land(scene, "#4f7f78", "#5c9468")
    castle = scene.add("borderlines/castle", _CASTLE, _CASTLE_SIZE)
    castle.enter(0.1, 0.7, offset=(0, -0.9), scale=0.6).shake(1.7, 0.3, 0.06)
    for name, x, y, size in _VILLAGE:
        grown = scene.add(f"borderlines/{name}", (x, y), size)
        grown.enter(0.3 + abs(x) * 0.13, offset=(0, -size / 3), scale=0.2)
    caravan = scene.add("borderlines/caravan-east", (-3.4, -2.2), 1.3).enter(1)
    caravan.move(1, 3.5, (2.6, 0.2), pace="even")
    scene.add(_CROWN, (0, 3.3), 1.5).enter(0.9, 0.8, offset=(0, 3), scale=2.5)
    scene.sound(1.7, "fanfare")
    for n, at in enumerate([(0, 3.2), (-3.2, 2.4), (3.2, 2.8), (-5.6, 3.2), (5.8, 2.2)]):
        scene.burst(1.7 + 0.35 * n, at, ("#ffe9a0", "#7fe8dc", "#ffffff"), count=10, reach=2)
    return scene


def _sack() -> Cutscene:
    scene, falls = Cutscene(4.5, sky=("#140b10", "#a8412c"), ground="#241d1c", wait=0), 1.5
    scene.add("ui/glow", (0, 0.6), 13, tint="#ff7a30", opacity=0.55).enter(0.3, 1.6, scale=0.4)
    _land(scene, "#3a2024", "#45342c")
    for x, size in ((-5.4, 2.4), (5.6, 2.7)):
        citadel = scene.add("borderlines/citadel", (x, 0.7), size, tint="#b09090")
        citadel.enter(2.2, 1, offset=(0, -0.6), scale=0.6)
    for n, (x, y, size) in enumerate([(-1.3, 1.5, 1.5), (0.3, 1.5, 2.3), (1.2, 0.6, 1.6)]):
        flame = scene.add("borderlines/flame", (x, y), size).enter(0.3 + 0.3 * n, 0.9, scale=0.2)
        flame.shake(0.6 + 0.1 * n, 4, 0.05).move(falls, 3, scale=1.15)
    scene.add("borderlines/ruin", _CASTLE, _CASTLE_SIZE).enter(falls - 0.2, 0.2)
    castle = scene.add("borderlines/castle", _CASTLE, _CASTLE_SIZE, tint="#e8c0a8")
    castle.shake(0.5, 0.5).shake(1, 0.5, 0.16).move(falls, 0.3, (0, -0.3), opacity=0)
    for name, x, y, size in _VILLAGE:
        scene.add(f"borderlines/{name}", (x, y), size, tint="#7a5a55")
    crown = scene.add(_CROWN, (0, 3.3), 1.4).shake(0.5, 1)
    crown.move(falls, 0.8, (0.4, -5), angle=340, hop=0.8, pace="quickening")
    crown.move(falls + 0.8, 0.5, (0.5, 0), angle=50, hop=0.4)
    scene.burst(falls, (0, 1.8), ("#a69a84", "#274e4e"), sprite="ui/square", reach=3.4)
    scene.sound(falls, "crumble")
    scene.drift(0.4, 3, "#ffb347")
    return scene
