"""A finished game in charts: how each side fared, its turning points, and its statistics."""

from collections.abc import Callable
from functools import partial

from ecs import Match
from ecs.formats.saves import save_of
from game.play.board_screen import BoardScreen
from game.play.story import Moment, Story, story_of
from game.sim.figures import ACTION_SHARES, Figures, figures_of
from game.ui.charts import Line, StoryChart, bar_chart
from game.ui.containers import Card, Column, Flow, Grid, Pin, Row
from game.ui.dialog import Answer, Dialog
from game.ui.layout import Widget
from game.ui.widgets import Meter, Picture, Text, section

_LINE_COLOURS = "accent", "bad", "good", "#8fb8ff", "text"
_TONE_COLOURS = {"good": "good", "bad": "bad"}


def end_charts(screen: BoardScreen, come_back: Callable[[], object]) -> Dialog:
    match, exits = screen.session.match, screen.exits
    story, figures = story_of(match, screen.session.view.seat or 0), figures_of(match)
    round_name = match.ruleset.table.round_name.capitalize()

    def watch(position: int) -> None:
        if exits.replay:
            come_back()
            exits.replay(save_of(match), position)

    def turning_point(number: int, moment: Moment) -> Widget:
        parts = [
            Text(str(number), "strong", _TONE_COLOURS.get(moment.tone, "hint")),
            Pin(Text(f"{round_name} {moment.round}", "small", "muted"), "start", width=62),
            Text(moment.text, "small", grow=1),
            Picture("ui/play", 14, "muted") if exits.replay else None,
        ]
        press = partial(watch, moment.position) if exits.replay else None
        return Card(Row(parts), padding=6, radius=7, press=press, key=f"Turning point {number}")

    def body() -> Widget:
        told = [turning_point(*each) for each in enumerate(story.turning_points, start=1)]
        parts = [_chart(match, story), Column(told, gap=4) if told else None, _statistics(figures)]
        return Column(parts, gap=14)

    return Dialog("Charts", body, (Answer("Back"),), width=760)


def _chart(match: Match, story: Story) -> Widget | None:
    colours = match.ruleset.table.colours
    own = {seat.name: colours.get(seat.colour) for seat in match.setup.seats}
    lines = {
        name: Line(values, own.get(name) or _LINE_COLOURS[n % len(_LINE_COLOURS)], 2 if n else 4)
        for n, (name, values) in enumerate(story.lines.items())
    }
    if not any(len(set(line.values)) > 1 for line in lines.values()):
        return None
    key = [
        Row([Pin(Meter(1, line.colour, line.width), width=18), Text(name, "small")], gap=5)
        for name, line in lines.items()
    ]
    pins = [moment.step for moment in story.turning_points]
    return Column([Flow(key, gap=14), StoryChart(list(lines.values()), pins)], gap=2)


def _statistics(figures: Figures) -> Widget:
    charts = [
        section(
            group.replace(" (each seat)", ", by player"),
            bar_chart({_plainly(label): amount for label, amount in amounts.items()}),
        )
        for group, amounts in figures.items()
        if group != ACTION_SHARES
    ]
    return Grid(charts, least_width=270, gap=16) if charts else Text("This game keeps none.")


def _plainly(label: str) -> str:
    return label[:1].upper() + label[1:].replace("_", " ")
