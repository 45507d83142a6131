"""What stands on each land: its woods, peaks or wheat, and its town or castle."""

from ecs import Stream
from game.toolkit import Scene
from plugins.borderlines.atlas import centre
from plugins.borderlines.components import Territory

# A sprite, where its foot is from the land's centre, and its size.
Prop = tuple[str, float, float, float]

_NATURE: dict[str, tuple[Prop, ...]] = {
    "plains": (
        ("wheat", 0.04, 0.24, 0.17),
        ("wheat", 0.15, 0.15, 0.18),
        ("wheat", -0.36, -0.35, 0.13),
    ),
    "forest": (
        ("tree", -0.09, 0.28, 0.25),
        ("tree", 0.07, 0.27, 0.28),
        ("tree", 0.22, 0.25, 0.24),
        ("tree", 0.0, 0.16, 0.26),
        ("tree", 0.16, 0.14, 0.27),
        ("tree", -0.39, -0.3, 0.18),
    ),
    "mountain": (
        ("peak", 0.16, 0.22, 0.36),
        ("peak", -0.01, 0.16, 0.5),
        ("peak", 0.18, 0.13, 0.24),
        ("peak", -0.35, -0.35, 0.17),
    ),
}
_HOUSES = ((-0.27, 0.15), (-0.14, 0.17), (-0.33, 0.27), (-0.19, 0.29), (-0.08, 0.33))
_PEOPLE_PER_HOUSE = 3
_CASTLE = -0.19, 0.14, 0.47
# Every sprite here has its foot this share of its height below its middle.
_FOOT = 0.4


def draw_scenery(scene: Scene, seed: int, land: Territory, z: float, *, castle: bool) -> None:
    dice = Stream(seed, f"scenery {land.number}")
    props = [
        (name, x + (dice.fraction() - 0.5) * 0.04, y, size * (0.9 + dice.fraction() * 0.2))
        for name, x, y, size in _NATURE[land.terrain]
    ]
    if castle:
        props.append(("citadel" if land.owner == "enemy" else "castle", *_CASTLE))
    else:
        houses = _HOUSES[: max(1, land.population // _PEOPLE_PER_HOUSE)]
        props += [("house", x, y, 0.16) for x, y in houses]
    for name, x, y, size in sorted(props, key=lambda prop: -prop[2]):
        scene.sprite(
            f"borderlines/{name}",
            centre(land.number),
            size,
            z=z,
            offset=(x, y + size * _FOOT),
            key=(land.number, name, x, y),
            entrance="grow",
        )
