"""A boss enters, and dies, in a scene of its own, on either road."""

from collections.abc import Sequence
from typing import NamedTuple

from ecs import Event, Reader
from game.toolkit import Cutscene, Layer
from plugins.siege import api as siege
from plugins.siege_campaign.journey.rules import news
from plugins.siege_campaign.journey.values import terms
from plugins.siege_campaign.rules.bosses import BossFell
from plugins.siege_campaign.run import boss_of
from plugins.siege_campaign.values import Values
from plugins.siege_campaign.view.journey.style import role_sprite

_AT, _SIZE = (0, 0.9), 5.4


class Boss(NamedTuple):
    name: str
    about: str
    sprite: str


class BossScenes(Layer):
    def animate(self, events: Sequence[Event]) -> None:
        world = self.world
        for event in events:
            match event:
                case siege.WaveArrived() if kind := boss_of(world, event.wave):
                    self.show(_entrance(_of_the_short_run(world, kind)))
                case BossFell():
                    self.show(_death(_of_the_short_run(world, event.boss)))
                case news.BattleBegan() if is_boss(world, event.leader):
                    self.show(_entrance(_of_the_journey(world, event.leader)))
                case news.Transformed():
                    self.show(_entrance(_of_the_journey(world, event.role)))
                case news.Slain() if is_boss(world, event.role):
                    self.show(_death(_of_the_journey(world, event.role)))


def is_boss(world: Reader, role: str) -> bool:
    """Whether it ends an act of the journey, or is what such a one turns into."""
    rules = terms(world)
    forms = {name for act in rules.acts.values() for name in act.bosses}
    for _ in rules.roles:
        forms |= {rules.roles[name].becomes or name for name in forms}
    return role in forms


def _of_the_short_run(world: Reader, kind: str) -> Boss:
    boss = world.values(Values).bosses[kind]
    return Boss(boss.name, boss.about, siege.sprite(world, "red", kind))


def _of_the_journey(world: Reader, name: str) -> Boss:
    role = terms(world).roles[name]
    return Boss(role.name, role.about, role_sprite(world, name))


def _entrance(boss: Boss) -> Cutscene:
    """A shadow looms, and then the lightning shows what it is."""
    scene = Cutscene(4.2, sky=("#0c0610", "#8f1f24"), ground="#2e1c26", chequer=1)
    seen = 1.1
    scene.shine(seen, _AT, "#ff7a45", 16)
    scene.add("ui/range", (0, -0.1), (30, 1.8), tint="#200a12")
    scene.add("ui/glow", (0, -1.7), (8, 1.4), tint="#000000")
    shadow = scene.add(boss.sprite, _AT, _SIZE, tint="#0a0408")
    shadow.enter(0, seen, offset=(0, -1.6), scale=0.45, pace="even").move(seen, 0.05, opacity=0)
    scene.add(boss.sprite, _AT, _SIZE).enter(seen, 0).shake(seen, 0.7, 0.18)
    scene.burst(seen, (0, -1.4), ("#ffb347", "#ff6f3c"), sprite="ui/glow", reach=5, size=0.5)
    scene.drift(0, 3.5, "#ffb347")
    scene.flash(seen, "#ffd9c0", 0.5)
    scene.sound(seen, "strike")
    scene.say(seen, boss.name, boss.about)
    return scene


def _death(boss: Boss) -> Cutscene:
    """It reels, breaks, and lies where it fell."""
    scene = Cutscene(3.8, sky=("#0a1630", "#c98a4a"), ground="#2f3448", chequer=1, wait=0.6)
    breaks = 1.3
    scene.shine(breaks, (0, 0), "hint", 17)
    scene.add("ui/range", (0, -0.1), (30, 1.8), tint="#2c2a40")
    scene.add("ui/glow", (0, -1.8), (8, 1.4), tint="#000000")
    stone = scene.add(boss.sprite, _AT, _SIZE, tint="#8f9cb8").enter(breaks, 0)
    stone.move(breaks + 0.2, 0.6, (0.5, -1.3), angle=74, scale=0.8, pace="quickening")
    stone.move(breaks + 0.8, 0.3, hop=0.2)
    alive = scene.add(boss.sprite, _AT, _SIZE).move(breaks, 0.2, opacity=0)
    for n, at in enumerate([(-1, 1.8), (1.1, 0.4), (-0.4, -0.4)]):
        when = 0.25 + 0.33 * n
        alive.shake(when, 0.35, 0.22)
        scene.burst(when, at, ("#fff0b8",), count=7, reach=1.5)
        scene.sound(when, "hit")
    scene.burst(breaks, _AT, ("#e0454f", "hint"), sprite="ui/square", count=20, reach=5.5)
    scene.drift(breaks, -2, "hint", "ui/star")
    scene.flash(breaks, "#fff0d0", 0.6)
    scene.sound(breaks, "fanfare")
    scene.say(breaks + 0.3, f"{boss.name}{',' * (',' in boss.name)} falls")
    return scene
