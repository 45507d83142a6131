"""The choice of a relic."""

from functools import partial

from ecs import Reader
from game.toolkit import (
    Answer,
    Column,
    Dialog,
    Flow,
    Grid,
    Layer,
    Picture,
    PlayingCard,
    Row,
    Text,
    Widget,
)
from plugins.siege import api as siege
from plugins.siege_campaign.rules.relics import Choose, partners
from plugins.siege_campaign.run import Run, boss_of, last_wave
from plugins.siege_campaign.values import Relic, Values


def choice_key(name: str) -> str:
    return f"Take {name}"


def relic_choice(layer: Layer) -> Dialog:
    world = layer.world
    offer = list(world.one(Run).offer)

    def take(name: str) -> None:
        dialog.close()
        layer.focus(None)
        layer.play(Choose(name))

    def choice(name: str) -> Widget:
        width, height = (460, 106) if layer.narrow else (220, 0)
        press, key = partial(take, name), choice_key(name)
        card = PlayingCard(name, press, width=width, height=height, key=key)
        return Column([card, _fit(world, world.values(Values).relics[name])], gap=4, align="centre")

    def body() -> Widget:
        columns = 1 if layer.narrow else min(3, len(offer))
        cards = Grid([choice(name) for name in offer], columns=columns, gap=6)
        return Column([cards, _next_boss(world)], gap=12)

    answers = (Answer("Look at the board first"),)
    dialog = Dialog("Choose a relic", body, answers, width=780, focus=choice_key(offer[0]))
    return dialog


def _fit(world: Reader, relic: Relic) -> Widget | None:
    """How it suits the army and the relics in hand."""
    if not relic.piece or relic.effect in ("recruit", "levy"):
        return None
    count, others = siege.count(world, relic.piece), partners(world, relic)
    bearers = [
        Picture(siege.sprite(world, "white", relic.piece), 22),
        Text(f"You have {count or 'none'}", "small", "muted" if count else "bad"),
    ]
    names = ", ".join(other.name for other in others)
    together = Text(f"Works with {names}", "small", "good", "centre") if others else None
    return Flow([Row(bearers, gap=3), together], align="centre")


def _next_boss(world: Reader) -> Widget | None:
    waves = range(world.one(Run).wave, last_wave(world) + 1)
    wave = next((wave for wave in waves if boss_of(world, wave)), None)
    if wave is None:
        return None
    kind = boss_of(world, wave)
    boss = world.values(Values).bosses[kind]
    lines = [Text(f"Wave {wave}: {boss.name}", "strong", "bad"), Text(boss.about, "small", "muted")]
    return Row([Picture(siege.sprite(world, "red", kind), 48), Column(lines, gap=0, grow=1)])
