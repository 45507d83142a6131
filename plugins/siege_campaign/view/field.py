"""What the Campaign draws on the board: landings, the boss and its rule, and ambushes."""

from ecs import Reader, Square
from game.toolkit import Scene
from plugins.siege import api as siege
from plugins.siege_campaign.rules.reach import ambushes, guards, held
from plugins.siege_campaign.run import Run, boss_square, is_boss, reigning
from plugins.siege_campaign.view.style import BADGES, GHOSTS, GROUND, HELD, LANDING, LIFE, SHELL

_CORNER = -0.3, -0.28


def draw_landings(scene: Scene, world: Reader) -> None:
    pieces = world.index(siege.Board).pieces
    for one in world.one(Run).landings:
        scene.sprite(LANDING, one.at, 1.04, z=GHOSTS, key=(LANDING, one.at), entrance="grow")
        if one.at not in pieces:
            size = 1.05 if is_boss(world, one.kind) else 0.8
            scene.sprite(siege.sprite(world, "red", one.kind), one.at, size, z=GHOSTS, opacity=0.6)


def draw_boss(scene: Scene, world: Reader) -> None:
    run, boss, lair = world.one(Run), reigning(world), boss_square(world)
    for at in run.shelled:
        scene.sprite(SHELL, at, 1.2, z=BADGES, key=(SHELL, at), entrance="grow")
    if boss is None or lair is None:
        return
    scene.sprite("ui/glow", lair, 3.2, z=GROUND, tint="#ffb347", opacity=0.8, key="boss glow")
    for life in range(run.lives):
        offset = (life - (run.lives - 1) / 2) * 0.3, 0.62
        scene.sprite(LIFE, lair, 0.34, z=BADGES, offset=offset, key=(LIFE, life))
    if boss.rule == "gaze":
        for at in siege.around(lair, boss.amount):
            scene.sprite("ui/hatch", at, z=GROUND, tint="#6fd088", opacity=0.3)
    elif boss.rule == "guards":
        for at in guards(world, lair):
            scene.sprite("ui/frame", at, 1.05, z=GHOSTS, tint="hint")
            scene.sprite(HELD, lair, 0.5, z=BADGES, offset=_CORNER)


def draw_hindrances(scene: Scene, world: Reader) -> None:
    board, area = world.index(siege.Board), scene.area
    for at, piece in sorted(board.within(area[:2], area[2:])):
        if held(world, at) or (piece.side == "white" and piece.kind == world.one(Run).banned):
            scene.sprite(HELD, at, 0.5, z=BADGES, offset=_CORNER)
    for king in sorted(board.kings):
        draw_ambushes(scene, world, king)


def draw_ambushes(scene: Scene, world: Reader, king: Square) -> None:
    for hunter, _ in ambushes(world, king):
        way = hunter[0] - king[0], hunter[1] - king[1]
        scene.line([(0, 0), way], "hint", 0.09, z=GHOSTS, at=king, dash=0.2)
        scene.sprite("ui/warning", king, 0.5, z=BADGES, offset=(-0.32, 0.34), tint="hint")
