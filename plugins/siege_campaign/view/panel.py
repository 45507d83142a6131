"""The top of the sidebar: the road through the waves, the boss, and the relics held."""

from collections.abc import Callable
from functools import partial

from ecs import Reader
from game.toolkit import (
    Button,
    Card,
    Column,
    Dialog,
    Flow,
    Grid,
    Layer,
    Picture,
    Pin,
    PlayingCard,
    Row,
    Text,
    Widget,
)
from plugins.siege import api as siege
from plugins.siege_campaign.rules.bosses import lives_of
from plugins.siege_campaign.rules.powers import POWERS, power_refusal, powers
from plugins.siege_campaign.run import Kit, Run, boss_of, last_wave
from plugins.siege_campaign.values import Values
from plugins.siege_campaign.view.style import LIFE, relic_sprite
from plugins.siege_campaign.words import outlook

Aim = Callable[[str], None]


def heading(layer: Layer, offer: Callable[[], None], aim: Aim, aiming: str | None) -> Widget:
    world = layer.world
    run, rank = world.one(Run), world.values(Values).campaign.rank
    facts = f"Rank {rank}  ·  Round {world.progress.round}  ·  Score {siege.score(world):,}"
    title = [Text("Campaign", "title"), Text(facts, "small", "muted", "end", grow=1)]
    choose = Button("Choose a relic", offer, icon="ui/star", style="primary")
    coming = _boss(world) or Text(outlook(world), "small", "hint" if run.landings else "muted")
    if layer.narrow:
        # The shop has the room, and the rest is a press away.
        show = partial(layer.ask, Dialog("Campaign", partial(_progress, layer, facts)))
        more = Button("", show, icon="ui/trophy", key="Progress", tip="Score, rank and bosses")
        coming = Row([Column([coming], grow=1), more], gap=6)
    return Column(
        [
            None if layer.narrow else Row(title),
            None if layer.narrow else _road(layer),
            choose if run.offer and layer.can_act else None,
            coming,
            _relics(layer),
            _powers(layer, aim, aiming),
        ],
        gap=6,
    )


def _progress(layer: Layer, facts: str) -> Widget:
    world = layer.world
    waves = range(world.one(Run).wave, last_wave(world) + 1)
    bosses = [Text(tip, "small") for wave in waves if (tip := _boss_tip(world, wave))]
    return Column([Text(facts, "strong"), _road(layer), *bosses])


def _boss_tip(world: Reader, wave: int) -> str:
    boss = world.values(Values).bosses.get(boss_of(world, wave) or "")
    return f"Wave {wave}: {boss.name}. {boss.about}" if boss else ""


def _road(layer: Layer) -> Widget:
    world = layer.world
    now, stops = world.one(Run).wave, []
    for wave in range(1, last_wave(world) + 1):
        beaten, kind = wave < now or world.progress.result == "won", boss_of(world, wave)
        face: Widget = Text(str(wave), "strong", "text" if wave == now else "muted")
        if beaten:
            face = Picture("ui/check", 18, "good")
        elif kind:
            face = Picture(siege.sprite(world, "red", kind), 32)
        tip = _boss_tip(world, wave)
        border = "accent" if wave == now and not beaten else ""
        press = partial(layer.note, tip) if tip and not beaten else None
        stops.append(Card(Pin(face), border=border, padding=2, radius=7, tip=tip, press=press))
    return Grid(stops, columns=min(5 if layer.narrow else 10, len(stops)), gap=4)


def _boss(world: Reader) -> Widget | None:
    run = world.one(Run)
    kind = boss_of(world, run.wave)
    if not kind or (run.age and not run.lives):
        return None
    boss, lives = world.values(Values).bosses[kind], run.lives or lives_of(world, run.wave)
    hearts = Row([Picture(LIFE, 15) for _ in range(lives)], gap=1)
    lines = [
        Row([Text(boss.name, "strong", "bad", grow=1), hearts]),
        Text(boss.about, "small"),
        Text(outlook(world), "small", "hint"),
    ]
    face = Row([Picture(siege.sprite(world, "red", kind), 56), Column(lines, gap=1, grow=1)])
    return Card(face, fill="#2a1520", border="bad", padding=7, tip=boss.advice)


def _relics(layer: Layer) -> Widget | None:
    spent = layer.world.one(Run).spent
    cards = [
        PlayingCard(name, width=40, height=40, reason="It is spent." if name in spent else None)
        for name, relic in layer.world.index(Kit).held.items()
        if relic.effect not in POWERS
    ]
    return Flow(cards, gap=3) if cards else None


def _powers(layer: Layer, aim: Aim, aiming: str | None) -> Widget | None:
    world = layer.world
    buttons = [
        Button(
            world.index(Kit).held[name].name,
            partial(aim, name),
            icon=relic_sprite(world, name),
            icon_size=26,
            reason=layer.refusal() or power_refusal(world, name),
            tip=world.index(Kit).held[name].about,
            selected=aiming == name,
        )
        for name in powers(world)
    ]
    return Grid(buttons, gap=6) if buttons else None
