"""The choice of a relic."""

from functools import partial
from typing import Literal

from ecs import Reader
from game.toolkit import Answer, Card, Column, Dialog, Flow, Grid, Layer, Picture, Row, Text, Widget
from plugins.siege import api as siege
from plugins.siege_campaign.rules.relics import Choose, partners
from plugins.siege_campaign.run import Run, boss_of, last_wave
from plugins.siege_campaign.values import Relic, Values
from plugins.siege_campaign.view.style import relic_sprite

Align = Literal["start", "centre"]


def choice_key(name: str) -> str:
    return f"Take {name}"


def relic_choice(layer: Layer) -> Dialog:
    world = layer.world
    offer = list(world.one(Run).offer)

    def take(name: str) -> None:
        dialog.close()
        layer.focus(None)
        layer.play(Choose(name))

    def body() -> Widget:
        cards = [
            Card(
                _face(world, name, wide=not layer.narrow),
                border="line",
                padding=10 if layer.narrow else 16,
                radius=12,
                press=partial(take, name),
                key=choice_key(name),
            )
            for name in offer
        ]
        columns = 1 if layer.narrow else min(3, len(cards))
        return Column([Grid(cards, columns=columns, gap=12), _next_boss(world)], gap=12)

    answers = (Answer("Look at the board first"),)
    dialog = Dialog("Choose a relic", body, answers, width=780, focus=choice_key(offer[0]))
    return dialog


def _face(world: Reader, name: str, *, wide: bool) -> Widget:
    relic, sprite = world.values(Values).relics[name], relic_sprite(world, name)
    align: Align = "centre" if wide else "start"
    words = [
        Text(relic.name, "heading", "hint", align),
        Text(relic.about, "body" if wide else "small", align=align),
        Text(f"Price: {relic.price}", "small", "bad", align) if relic.price else None,
        Widget(grow=1) if wide else None,
        _fit(world, relic, align),
    ]
    if wide:
        return Column([Picture(sprite, 124), *words], gap=8)
    return Row([Picture(sprite, 72), Column(words, gap=3, grow=1)], gap=10)


def _fit(world: Reader, relic: Relic, align: Align) -> Widget | None:
    """How it suits the army and the relics in hand."""
    if not relic.piece or relic.effect in ("recruit", "levy"):
        return None
    count, others = siege.count(world, relic.piece), partners(world, relic)
    bearers = [
        Picture(siege.sprite(world, "white", relic.piece), 22),
        Text(f"You have {count or 'none'}", "small", "muted" if count else "bad"),
    ]
    names = ", ".join(other.name for other in others)
    together = Text(f"Works with {names}", "small", "good", align) if others else None
    return Column([together, Flow(bearers, gap=3, align=align)], gap=2)


def _next_boss(world: Reader) -> Widget | None:
    waves = range(world.one(Run).wave, last_wave(world) + 1)
    wave = next((wave for wave in waves if boss_of(world, wave)), None)
    if wave is None:
        return None
    kind = boss_of(world, wave)
    boss = world.values(Values).bosses[kind]
    lines = [Text(f"Wave {wave}: {boss.name}", "strong", "bad"), Text(boss.about, "small", "muted")]
    return Row([Picture(siege.sprite(world, "red", kind), 48), Column(lines, gap=0, grow=1)])
