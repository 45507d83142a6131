"""The end screen: who won, how it went, and the ways on."""

from collections.abc import Callable
from functools import partial

from ecs import Challenge, Match
from ecs.formats.saves import save_of
from game.play import goals, results
from game.play.board_screen import BoardScreen
from game.play.story import Moment, Story, story_of
from game.sim.figures import ACTION_SHARES, Figures, figures_of
from game.ui.charts import Line, StoryChart, bar_chart
from game.ui.containers import Card, Column, Flow, Grid, Pin, Row
from game.ui.dialog import Answer, Dialog
from game.ui.layout import Widget
from game.ui.widgets import ButtonStyle, Meter, Picture, Text, section

_LINE_COLOURS = "accent", "bad", "good", "#8fb8ff", "text"
_TONE_COLOURS = {"good": "good", "bad": "bad"}


def end_screen(screen: BoardScreen, come_back: Callable[[], object]) -> Dialog:
    """`come_back` is called as a replay opens, so that the screen can show this again after it."""
    match, exits = screen.session.match, screen.exits
    session = screen.session
    if session.view.each(Challenge):
        return _after_a_challenge(screen)
    headline, summary = _own_words(screen)
    story = story_of(match, session.view.seat or 0) if session.has_no_secrets else Story({}, [])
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
        has_own_words = headline != results.headline(session.view, session.held)
        verdict = results.verdict(session.view, session.held) if has_own_words else ""
        parts = [
            Text(verdict, "heading", "accent", "centre") if verdict else None,
            summary(),
            _chart(match, story),
            Column(told, gap=4) if told else None,
        ]
        return Column(parts, gap=10)

    def show_statistics() -> None:
        dialog.closed = False
        charts = partial(_statistics, figures_of(match))
        screen.app.ask(Dialog("Statistics", charts, (Answer("Back"),), width=760))

    answers = (
        exits.retry and Answer("Retry this seed", exits.retry, "primary"),
        exits.new_game and Answer("New game", screen.new_game),
        Answer("Statistics", show_statistics) if session.has_no_secrets else None,
        Answer("See the board" if match.world.progress.over else "Keep playing"),
        exits.main_menu and Answer("Main menu", exits.main_menu),
    )
    dialog = Dialog(headline, body, list(filter(None, answers)), width=760)
    return dialog


def _after_a_challenge(screen: BoardScreen) -> Dialog:
    match, world, exits = screen.session.match, screen.session.view, screen.exits
    challenge, after = world.one(Challenge), exits.after_challenge
    shared, onward = after(screen.session.table) if after else (None, None)
    headline, summary = _own_words(screen)

    def body() -> Widget:
        return Column([goals.summary(world) if challenge.when else summary(), shared], gap=12)

    retry = exits.retry
    ladder = None if challenge.daily else exits.ladder
    style: ButtonStyle = "plain" if onward or challenge.daily else "primary"
    answers = (
        onward,
        Answer("Practise" if challenge.daily else goals.RETRY, retry, style) if retry else None,
        Answer("See the board"),
        Answer("All challenges", partial(ladder, match.ruleset.id)) if ladder else None,
        exits.main_menu and Answer("Main menu", exits.main_menu),
    )
    title = goals.headline(world) or headline
    focus = "Copy result" if shared else None
    return Dialog(title, body, list(filter(None, answers)), width=760, focus=focus)


def _own_words(screen: BoardScreen) -> tuple[str, Callable[[], Widget]]:
    """A view knows only the endings that its rules bring about."""
    world, seats = screen.session.view, screen.session.held
    if (unfinished := world.progress.unfinished) and unfinished.result is None:
        return results.headline(world, seats), partial(results.summary, world, seats)
    return screen.view.headline(), screen.view.summary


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
