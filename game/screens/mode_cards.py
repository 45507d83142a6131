"""The picture cards of a game's page, one for each way to play."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from game.screens.match_choices import MatchChoices
from game.screens.page import card_sprite, mode_title
from game.shell.screen import Screen
from game.ui.containers import Card, Column, Grid, Row
from game.ui.layout import Widget
from game.ui.widgets import Cover, Picture, Text


class Way(NamedTuple):
    id: str
    title: str
    about: str
    #: The player's best so far, if any.
    record: str
    sprite: str


def modes_as_ways(screen: Screen, choices: MatchChoices) -> list[Way]:
    modes = choices.catalog.modes_of(choices.game)
    return [
        Way(
            mode.id,
            mode_title(mode),
            mode.manifest.about,
            "" if best is None else f"Best score {best:,}",
            card_sprite(screen, mode.id, choices.game),
        )
        for mode in sorted(modes, key=lambda mode: mode.manifest.mode != "suggested")
        for best in [choices.records.best_score(choices.game, mode.id)]
    ]


def mode_cards(
    screen: Screen, ways: Sequence[Way], chosen: str, choose: Callable[[str], object]
) -> Widget:
    cards = [
        _card(screen, way, way.id == chosen, partial(choose, way.id), len(ways)) for way in ways
    ]
    return Grid(cards, columns=1 if screen.app.narrow else len(cards), least_width=220, gap=12)


def _card(
    screen: Screen, way: Way, chosen: bool, press: Callable[[], object], among: int
) -> Widget:
    record = Text(way.record, "small", "accent") if way.record else None
    beside, below = (None, record) if screen.app.narrow else (record, None)
    heading = [
        Text(way.title, "title", "accent" if chosen else "text", grow=1),
        beside,
        Picture("ui/check" if chosen else "ui/ring", 20, "accent" if chosen else "line"),
    ]
    words = Column(
        [Row(heading if among > 1 else heading[1:2]), below, Text(way.about, colour="muted")], gap=0
    )
    shape = {1: 0.625, 2: 0.32}.get(among, 0.5)
    content: Widget = Column([Cover(way.sprite, shape), words], gap=8)
    if screen.app.narrow:
        words.grow = 2 if among < 3 else 3
        content = Row([Cover(way.sprite, 0.8, grow=1), words], gap=12)
    border = "accent" if chosen else "line"
    return Card(content, border=border, radius=14, press=press, key=way.title)
