"""Drawing a battle: the ground, the pieces, and exactly what ending the turn would bring."""

import math
from collections import Counter
from typing import Any

from ecs import Event, Reader, Square
from game.toolkit import Camera, Point, Scene, draw_backdrop, shader_colour, shader_source
from plugins.siege_campaign.journey.components import act_of
from plugins.siege_campaign.journey.rules import news
from plugins.siege_campaign.journey.rules.army import Unit, sprite_of
from plugins.siege_campaign.journey.rules.battle import Battle, body
from plugins.siege_campaign.journey.rules.verdict import foresee, verdict
from plugins.siege_campaign.journey.values import SIZE
from plugins.siege_campaign.view.journey import style
from plugins.siege_campaign.view.journey.style import BADGES, HARMS, MARKS, PIECES, WASH
from plugins.siege_campaign.view.style import LANDING, LIFE

_MOST_PIPS = 5


def _middle(at: Square, unit: Unit) -> tuple[Point, int]:
    """Where a unit is drawn, and how wide."""
    size = 1 if len(body(at, unit)) == 1 else 2
    return (at[0] + (size - 1) / 2, at[1] + (size - 1) / 2), size


def draw_ground(world: Reader, camera: Camera, *, sky_only: bool) -> None:
    act = act_of(world)
    sky: dict[str, Any] = {
        "edge": shader_colour(style.THEME.background),
        "middle": shader_colour(act.sky),
    }
    if sky_only:
        draw_backdrop(shader_source("glow.frag"), **sky)
        return
    field: dict[str, Any] = {
        "ground": shader_colour(act.ground),
        "corner": camera.local((-0.5, -0.5)),
    }
    draw_backdrop(shader_source("battlefield.frag"), camera, side=float(SIZE), **sky, **field)


def draw_field(scene: Scene, world: Reader, battle: Battle) -> None:
    for at, name in sorted(battle.ground.items()):
        scene.sprite(battle.rules.terrain[name].sprite, at, 1.01, z=style.TERRAIN)
    mark = (
        "siege-campaign/goal-exit" if battle.objective.goal == "reach" else battle.objective.sprite
    )
    for at in battle.marks:
        scene.sprite("ui/square", at, 0.96, z=WASH, tint="hint", opacity=0.25)
        scene.sprite("ui/frame", at, z=WASH, tint="hint")
        scene.sprite(mark, at, 0.72, z=WASH)
    for at, role in battle.landings.items():
        scene.sprite(LANDING, at, z=WASH, key=(LANDING, at), entrance="grow")
        scene.sprite(style.role_sprite(world, role), at, 0.62, z=WASH, opacity=0.45)
    for at, unit in battle.units.items():
        is_spent = unit.side == "white" and (unit.moved or unit.stepped) and not battle.moves(at)
        _draw_unit(scene, world, at, unit, 0.6 if is_spent else 1)


def _draw_unit(scene: Scene, world: Reader, at: Square, unit: Unit, opacity: float) -> None:
    (point, size), most = _middle(at, unit), unit.gifts.most_hearts

    def part(
        name: str, width: float, x: float, y: float, tint: str = "#ffffff", n: int = 0
    ) -> None:
        key = unit.number, name, n
        scene.sprite(name, point, width, z=BADGES, offset=(x, y * size), tint=tint, key=key)

    is_leader = unit.gifts.role is not None and unit.gifts.role.leader
    if is_leader:
        scene.sprite("ui/glow", point, 2 * size, z=WASH, tint="hint", key=(unit.number, "glow"))
    picture, width = sprite_of(world, unit), size * (1.1 if is_leader else 0.9)
    key = unit.number, picture
    scene.sprite(
        picture, point, width, z=PIECES, offset=(0, 0.05), opacity=opacity, key=key, entrance="drop"
    )
    if most > _MOST_PIPS:
        part(LIFE, 0.3, -0.22, -0.38)
        offset, key = (0.14, -0.38 * size), (unit.number, "hearts")
        scene.label(str(unit.hearts), point, 0.26, z=BADGES, offset=offset, fill="panel", key=key)
    elif most > 1 or unit.side == "white":
        for n in range(most):
            tint = "#ffffff" if n < unit.hearts else "#101010"
            part(LIFE, 0.25, (n - (most - 1) / 2) * 0.2, -0.38, tint, n)
    if unit.shield:
        part(style.SHIELD, 0.34, 0.34, -0.1)
    for n in range(len(unit.traits)):
        part("ui/star", 0.22, -0.37, 0.36 - 0.18 * n, "hint", n)


def draw_moves(scene: Scene, battle: Battle, start: Square, moves: list[Square]) -> None:
    scene.sprite("ui/square", start, z=WASH, tint="accent", opacity=0.4)
    scene.sprite("ui/frame", start, 1.06, z=MARKS)
    for to in moves:
        if battle.standing(to):
            scene.sprite("ui/ring", to, 1.14, z=MARKS, tint="good")
            continue
        after = battle.trial(quiet=True)
        after.order(start, to)
        scene.sprite("ui/square", to, 0.92, z=WASH, tint="good", opacity=0.2)
        if to in after.units and after.moves(to):
            scene.sprite("ui/centre", to, 0.52, z=MARKS, tint="good")
        else:
            scene.sprite("ui/disc", to, 0.24, z=MARKS, tint="good")


def draw_reach(scene: Scene, battle: Battle, at: Square) -> None:
    """Where a piece that is pointed at could go."""
    unit = battle.units[at]
    for to in battle.reach(at, unit)[0]:
        scene.sprite("ui/disc", to, 0.16, z=MARKS, tint="text", opacity=0.5)


def draw_forecast(
    scene: Scene, world: Reader, battle: Battle, order: tuple[Square, Square] | None
) -> None:
    """Every blow that ending the turn would bring, as things are or after one more `order`."""
    trial = battle.trial()
    if order:
        trial.order(*order)
    ordered, places = len(trial.news or ()), {u.number: (at, u) for at, u in battle.units.items()}
    for at, unit in trial.units.items():
        if places[unit.number][0] != at:
            places[unit.number] = at, unit
            scene.sprite(sprite_of(world, unit), at, 0.9, z=PIECES, opacity=0.6)
    if verdict(trial) is None:
        foresee(trial)
    events = trial.news or []
    blows = [one for one in events[ordered:] if isinstance(one, news.Charged | news.Blasted)]
    for turn, blow in enumerate(blows, start=1):
        _draw_blow(scene, blow)
        point, size = _middle(*places[blow.number])
        if len(blows) > 1:
            offset = -0.34 * size, 0.34 * size
            scene.label(str(turn), point, 0.22, z=HARMS, offset=offset, fill="#8a1c30")
    _draw_harms(scene, events, places)


def _draw_blow(scene: Scene, blow: news.Charged | news.Blasted) -> None:
    for at in blow.squares if isinstance(blow, news.Blasted) else [blow.to]:
        scene.sprite("ui/square", at, 0.96, z=WASH, tint="#ff2a20", opacity=0.3)
        if isinstance(blow, news.Blasted):
            scene.sprite("ui/hatch", at, 0.96, z=WASH, tint="hint", opacity=0.5)
    if isinstance(blow, news.Charged):
        _draw_arrow(scene, blow.start, blow.to, "#ff5348")


def _draw_arrow(scene: Scene, start: Square, to: Square, colour: str) -> None:
    dx, dy = to[0] - start[0], to[1] - start[1]
    length, angle = math.hypot(dx, dy), math.degrees(math.atan2(-dy, dx))
    ends = [(dx * part, dy * part) for part in (0.3 / length, 1 - 0.45 / length)]
    for tint, more in (("#14060a", 0.07), (colour, 0)):
        scene.line(ends, tint, 0.075 + more, z=style.ARROWS, at=start)
        scene.sprite(
            "ui/arrow",
            start,
            0.4 + 2 * more,
            z=style.ARROWS,
            offset=ends[1],
            angle=angle,
            tint=tint,
        )


def _draw_harms(scene: Scene, events: list[Event], places: dict[int, tuple[Square, Unit]]) -> None:
    wounds: Counter[int] = Counter()
    slain = {event.number for event in events if isinstance(event, news.Slain)}
    for event in events:
        if isinstance(event, news.Wounded):
            wounds[event.number] += event.hearts
        elif isinstance(event, news.Shoved):
            _draw_arrow(scene, event.start, event.to, "#f4ecd6")
    for number in sorted(slain | wounds.keys()):
        point, size = _middle(*places[number])
        fill = "#d3202a" if places[number][1].side == "white" else "#1d7a46"
        corner = 0.3 * size, 0.3 * size
        if number in slain:
            scene.sprite("ui/disc", point, 0.56, z=HARMS, offset=corner, tint=fill)
            scene.sprite("siege/skull", point, 0.42, z=HARMS, offset=corner)
        elif not wounds[number]:
            scene.sprite("ui/disc", point, 0.5, z=HARMS, offset=corner, tint=fill)
            scene.sprite(style.SHIELD, point, 0.36, z=HARMS, offset=corner)
        else:
            scene.label(f"−{wounds[number]}", point, 0.26, z=HARMS, offset=corner, fill=fill)
