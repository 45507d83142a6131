"""The Omens: a chip with the next to fall, which opens the whole calendar."""

from collections.abc import Callable
from typing import NamedTuple

from ecs import Reader
from game.toolkit import Card, Column, Dialog, Picture, Row, Text, Widget
from plugins.babel.api import flood_round, title
from plugins.babel.indexes.calendar import Calendar
from plugins.babel.rules.cards import FLOOD_JOKE, FLOOD_TEXT, CardFace, omen_face
from plugins.babel.rules.wrath import CLIMAX_TEXT, forestalled
from plugins.babel.values import Wrath
from plugins.babel.view.style import art

KEY = "Omens"


class _Entry(NamedTuple):
    round: int
    name: str
    face: CardFace


def _entries(world: Reader) -> list[_Entry]:
    """Those that have fallen, and those to come that would still change something."""
    last = flood_round(world)
    if last is None:
        return []
    omens = [
        _Entry(due, title(name), omen_face(world, name))
        for due, name in world.index(Calendar).omens
        if due <= last and (due <= world.progress.round or not forestalled(world, name))
    ]
    flood = CardFace(FLOOD_TEXT, FLOOD_JOKE, art("flood"))
    return [*omens, _Entry(last, "The Flood", flood)]


def chip(world: Reader, ask: Callable[[Dialog], None], *, narrow: bool) -> Widget | None:
    entries, now = _entries(world), world.progress.round
    if not entries:
        return None
    coming = next((entry for entry in entries if entry.round > now), entries[-1])
    fallen = [entry for entry in entries[:-1] if entry.round <= now]
    wait = coming.round - now
    when = "this round" if wait < 1 else "next round" if wait == 1 else f"in {wait} rounds"
    to_come = world.values(Wrath).climax and not world.index(Calendar).in_climax
    warning = Text(CLIMAX_TEXT, "small", "hint") if to_come else None
    parts = [
        *(Picture(entry.face.sprite, 20) for entry in ([] if narrow else fallen)),
        Picture(coming.face.sprite, 20, "" if narrow else "#ffffff90"),
        None if narrow else Text(coming.name, "strong"),
        Text(
            when.removesuffix(" rounds") if narrow else when,
            "small",
            "bad" if wait < 3 else "muted",
        ),
    ]
    return Card(
        Row([Widget(), *parts, Widget()], gap=4),
        fill="panel",
        border="bad" if wait < 3 else "line",
        padding=6,
        radius=16,
        press=lambda: ask(_calendar(entries, now, warning)),
        key=KEY,
        tip=f"{coming.name}, in round {coming.round}: {coming.face.text} Press for every Omen.",
    )


def _calendar(entries: list[_Entry], now: int, warning: Widget | None) -> Dialog:
    def line(entry: _Entry) -> Widget:
        fallen = entry.round <= now and entry != entries[-1]
        when = Text(
            "In force" if fallen else f"Round {entry.round}", "small", "bad" if fallen else "hint"
        )
        words = [
            Row([Text(entry.name, "strong", grow=1), when]),
            Text(entry.face.text, "small"),
            Text(entry.face.joke, "tiny", "muted") if entry.face.joke else None,
        ]
        body = Row([Picture(entry.face.sprite, 46), Column(words, gap=0, grow=1)], gap=10)
        return Card(body, border="bad" if fallen else "", padding=5)

    def body() -> Widget:
        return Column([warning, *map(line, entries)], gap=4)

    return Dialog("The Wrath of Heaven", body, width=520)
