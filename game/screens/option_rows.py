"""A preset or an option on a game's page: a switch, a row of buttons, or picture cards."""

from functools import partial
from typing import Any

from ecs import Option
from game.screens.match_choices import MatchChoices
from game.screens.page import setting, title_of
from game.ui.containers import Column, Grid, Row
from game.ui.inputs import Choice, Switch
from game.ui.layout import Widget
from game.ui.widgets import Button, Text

_MOST_SIDE_BY_SIDE = 6


def option_row(choices: MatchChoices, option: Option) -> Widget:
    value, change = choices.value(option), partial(choices.pick, option.key)
    if all(isinstance(choice, bool) for choice in option.choices):
        reason = _locked(choices, option, not value)
        switch = Switch(option.label, bool(value), change, reason=reason)
        return setting(option.label, switch, option.about)

    labels = {choice: title_of(choice) for choice in option.choices}
    labels |= dict(zip(option.choices, option.labels, strict=False))
    note = dict(zip(option.choices, option.notes, strict=False)).get(value) or option.about
    if len(labels) > _MOST_SIDE_BY_SIDE:
        offered = {c: label for c, label in labels.items() if not choices.lock(option, c)}
        return setting(option.label, Choice(option.label, offered, value, change), note)

    sprites = dict(zip(option.choices, option.sprites, strict=False))
    cells: list[Widget] = []
    for choice, label in labels.items():
        key, reason = f"{option.label}: {label}", _locked(choices, option, choice)
        icon = "ui/lock" if reason else sprites.get(choice, "")
        cells.append(
            Button(
                label,
                partial(change, choice),
                icon=icon,
                icon_size=44 if sprites else 16,
                reason=reason,
                selected=choice == value,
                key=key,
            )
        )
    heading = Row([Text(option.label, "strong"), Text(note, "small", "muted", grow=1)], gap=10)
    grid = Grid(cells, columns=len(cells), least_width=130 if sprites else 80, gap=6)
    return Column([heading, grid], gap=5)


def _locked(choices: MatchChoices, option: Option, choice: Any) -> str | None:
    needed = choices.lock(option, choice)
    return f"To open it: {needed.about}" if needed else None
