"""God and the tower, face to face: at a new Stage, at an Omen, and at the end."""

from collections.abc import Sequence

from ecs import Reader
from game.toolkit import Cutscene, Point, mix
from plugins.babel import api
from plugins.babel.indexes.calendar import Calendar
from plugins.babel.rules.cards import FLOOD_JOKE, omen_face
from plugins.babel.rules.wrath import forestalled
from plugins.babel.values import Wrath
from plugins.babel.view.places import plus
from plugins.babel.view.style import Livery, art
from plugins.babel.view.tower_art import god, parts, standing, tall_storeys

_FOOT, _WIDTH = (-2.1, -1.7), 1.95
_THRONE, _GOD = (1.8, 1.7), 4.2
#: Where each cloud starts, its width and how far it drifts.
_CLOUDS = (-5.6, 2.6, 3.4, 0.8), (5.4, 0.1, 2.8, -0.6), (-0.6, 3.9, 2.2, 0.4), (6.6, 3.3, 2.4, -0.4)
_GOD_ON_STAGE = {2: "“What is that hammering?”", 3: "“I can see your hats from here.”"}


def _plain(seconds: float, storm: float = 0) -> Cutscene:
    """The plain of Shinar, darker as the `storm` goes from 0 to 1."""
    sky = mix("#35205e", "#140818", storm), mix("#ffc27a", "#b8322c", storm)
    scene = Cutscene(seconds, sky=sky, ground=mix("#a8703c", "#4a2a22", storm))
    scene.add("ui/range", (0, -0.45), (30, 1.1), tint=mix("#b57a78", "#4a1c2a", storm))
    for x, y, size, drift in _CLOUDS:
        tint = mix("#ffffff", "#6a4060", storm)
        cloud = scene.add(art("cloud"), (x, y), size, tint=tint, opacity=0.6)
        cloud.move(0, seconds, (drift, 0), pace="even")
    return scene


def _tower(scene: Cutscene, world: Reader, builders: Sequence[Livery]) -> Point:
    """Returns where its top is."""
    scene.add("ui/glow", plus(_FOOT, (0.3, -0.15)), (4, 0.8), tint="#2b1a10")
    built = parts(standing(tall_storeys(world), builders), _FOOT, _WIDTH)
    for part in built:
        scene.add(part.sprite, part.at, part.width, tint=part.tint)
    return built[-1].at


def new_stage(world: Reader, builders: Sequence[Livery]) -> Cutscene:
    stage, calendar = world.one(api.Babel).stage, world.index(Calendar)
    scene = _plain(4.6, 0.8) if calendar.in_climax else _plain(3.4)
    _tower(scene, world, builders)
    scene.add(god(world), _THRONE, _GOD).enter(0.1, 0.7, offset=(0, 4))
    price = f"A piece now costs {api.goods_text(api.cost(world, 'babel'))}."
    scene.say(0.3, api.stage_name(stage), f"{_GOD_ON_STAGE[stage]} {price}")
    if calendar.in_climax:
        coming = [(due, name) for due, name in calendar.omens if not forestalled(world, name)]
        coming = [(due, name) for due, name in coming if due > world.progress.round]
        for n, (_, name) in enumerate(coming):
            at = 1.9 + (n - (len(coming) - 1) / 2) * 1.4, -1.1
            card = scene.add(omen_face(world, name).sprite, at, 1.3)
            card.enter(1.8 + 0.3 * n, offset=(0, 2), scale=0.2)
        dates = ", ".join(f"{api.title(name)} in round {due}" for due, name in coming)
        scene.say(1.8, "God has run out of patience", f"{dates}. {price}".lstrip(". "))
    return scene


def omen(world: Reader, builders: Sequence[Livery], name: str) -> Cutscene:
    """The sky darkens with each one."""
    face, rank = omen_face(world, name), world.values(Wrath).omens[name].rank
    scene = _plain(4.2, min(1, rank / 5))
    _tower(scene, world, builders)
    scene.add(god(world), plus(_THRONE, (0.3, 0.4)), _GOD).enter(0.1, 0.6, offset=(0, 4))
    scene.shine(0.9, (0.4, -0.6), size=7)
    card = scene.add(face.sprite, (0.4, -0.6), 2.3, angle=-8)
    card.enter(0.6, 0.35, offset=(1.5, 2), scale=0.2, pace="quickening").shake(0.95, 0.4)
    scene.say(0.6, f"Omen: {api.title(name)}", f"{face.text} {face.joke}".strip())
    return scene


def finale(world: Reader, builders: Sequence[Livery]) -> Cutscene:
    """The builders have one brick left over."""
    scene, thrown, hit, landed = _plain(7), 1.7, 2.5, 4.0
    scene.wait = 0
    scene.shine(landed, plus(_FOOT, (0, 4)), "#fff2b0", 15)
    top, brow = plus(_tower(scene, world, builders), (0, 0.6)), plus(_THRONE, (0, 1))
    furious = scene.add(art("god-furious"), _THRONE, _GOD).shake(0.3, 1, 0.14)
    furious.move(hit, 0, opacity=0)
    fallen = scene.add(art("god-fallen"), _THRONE, _GOD).enter(hit, 0).shake(hit, 0.5, 0.2)
    fallen.move(hit + 0.6, 0.9, (0, -2.5), angle=540, scale=0.8, pace="quickening")
    brick = scene.add(art("brick"), top, 0.7).enter(1, scale=0).move(hit, 0, opacity=0)
    brick.move(thrown, hit - thrown, plus(brow, top, -1), angle=720, hop=1, pace="even")
    crown = scene.add(art("god-crown"), brow, 1).enter(hit, 0)
    crown.move(hit, 1.4, plus(top, brow, -1), angle=-730, hop=1.2, pace="even")
    scene.add(art("damage"), brow, 1.2).enter(hit, 0).move(hit, 0.4, scale=3, opacity=0)
    for side in (-1, 1):
        dust = scene.add(art("cloud"), (_THRONE[0] + side, -2), 1.8, tint="#e8c890")
        dust.enter(landed, 0).move(landed, 1, (side * 1.4, 0.2), scale=1.5, opacity=0)
    colours = list(dict.fromkeys(builder.colour for builder in builders))
    for n, at in enumerate([top, (0.8, 2.4), (3.2, 3)]):
        scene.burst(landed + 0.3 + 0.4 * n, at, [*colours, "hint"], reach=2.2)
    scene.sound(hit, "hit")
    scene.sound(landed, "crumble")
    scene.say(0.3, "“WHO DARES?”")
    scene.say(1.4, "“…is that a brick?”")
    scene.say(hit + 0.4, "And the builders saw that it was good.")
    return scene


def defeat(world: Reader, builders: Sequence[Livery], *, flooded: bool) -> Cutscene:
    scene, asleep = _plain(5, 0.6 if flooded else 0.9), 2.8
    scene.wait = 0
    _tower(scene, world, builders)
    scene.add(art("god-furious"), _THRONE, _GOD).shake(0.2, 1).move(asleep, 0.2, opacity=0)
    scene.add(art("god-asleep"), _THRONE, _GOD).enter(asleep, 0.2)
    if flooded:
        ark = scene.add(art("ark"), (-5, -3), 2, angle=-8)
        ark.move(0.2, 4, (2.8, 3.9), angle=14)
        for x in range(-18, 19, 12):
            scene.add(art("waves"), (x, -9.3), (12.02, 12)).move(0.2, 4, (0.8, 3.9))
    else:
        for n, one in enumerate(api.on_foundation(world)[:2]):
            host = scene.add(art(one.kind), plus(_FOOT, (n * 2.2 - 1.1, 1.3)), 2)
            host.enter(0.2 + 0.4 * n, 0.6, offset=(0, 4), pace="quickening")
        for when in (1.2, 2):
            bolt = scene.add(art("lightning"), plus(_FOOT, (0.4, 2.6)), 2.6)
            bolt.enter(when, 0).move(when, 0.4, opacity=0)
            scene.burst(when, _FOOT, ("#ffffff",), sprite=art("brick"), count=8, size=0.5)
            scene.sound(when, "strike")
    scene.say(0.8, FLOOD_JOKE if flooded else "“Now, where was I?”")
    return scene
