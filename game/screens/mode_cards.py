"""The picture cards of a game's page, one for each way to play."""

from collections.abc import Callable
from functools import partial

from game.mods.mod import Mod
from game.screens.match_choices import MatchChoices
from game.screens.page import card_sprite, mode_title
from game.shell.screen import Screen
from game.ui.containers import Card, Column, Grid, Row
from game.ui.layout import Widget
from game.ui.widgets import Cover, Picture, Text


def mode_cards(screen: Screen, choices: MatchChoices, choose: Callable[[str], object]) -> Widget:
    modes = choices.catalog.modes_of(choices.game)
    modes.sort(key=lambda mode: mode.manifest.mode != "suggested")
    cards = [_card(screen, choices, mode, partial(choose, mode.id), len(modes)) for mode in modes]
    return Grid(cards, columns=1 if screen.app.narrow else len(cards), least_width=220, gap=12)


def _card(
    screen: Screen, choices: MatchChoices, mode: Mod, press: Callable[[], object], among: int
) -> Widget:
    chosen, best = mode.id == choices.mode, choices.records.best_score(choices.game, mode.id)
    heading = [
        Text(mode_title(mode), "title", "accent" if chosen else "text", grow=1),
        None if best is None else Text(f"Best score {best:,}", "small", "accent"),
        Picture("ui/check" if chosen else "ui/ring", 20, "accent" if chosen else "line"),
    ]
    words = Column(
        [Row(heading if among > 1 else heading[1:2]), Text(mode.manifest.about, colour="muted")],
        gap=0,
    )
    sprite = card_sprite(screen, mode.id, choices.game)
    content: Widget = Column([Cover(sprite, 0.4 if among > 1 else 0.625), words], gap=8)
    if screen.app.narrow:
        words.grow = 2
        content = Row([Cover(sprite, 0.8, grow=1), words], gap=12)
    border = "accent" if chosen else "line"
    return Card(content, border=border, radius=14, press=press, key=mode_title(mode))
