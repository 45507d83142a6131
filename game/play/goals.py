"""A challenge on screen: its goal over the board, its marks in the panel, and its medal."""

import contextlib
from collections.abc import Sequence

from ecs import Challenge, InputError, Reader
from ecs.challenges.conditions import parse_condition
from ecs.challenges.goal import Medal
from ecs.challenges.judging import challenge_of
from ecs.challenges.wording import Gauge, clock, gauges
from game.board.effects import ABOVE_ALL
from game.board.scene import Scene
from game.play.view import GameView
from game.ui.containers import Card, Column, Flow, Row
from game.ui.layout import Widget
from game.ui.widgets import Picture, Text

RETRY = "Retry"
MEDAL_COLOURS: dict[Medal, str] = {"bronze": "#cf8a52", "silver": "#cdd6de", "gold": "#ffd34e"}


def medal_picture(medal: Medal | None, points: float) -> Widget:
    return Picture("ui/medal", points, MEDAL_COLOURS[medal] if medal else "line")


def goal_strip(world: Reader, retry: Widget | None) -> Widget | None:
    """What floats over the board, so that it never scrolls away."""
    if (challenge := challenge_of(world)) is None:
        return None
    last_round = world.progress.round >= (challenge.last_round or 0)
    time = Text(clock(world), "small", "bad" if last_round else "muted")
    standing = [*map(_gauge, gauges(world, challenge.when)), time if challenge.last_round else None]
    words = Column([Text(challenge.goal, "strong"), Flow(standing, gap=10)], gap=2)
    parts = Row([Picture("ui/flag", 20, "accent"), words, retry], gap=10)
    return Card(parts, fill="panel", border="accent", padding=7)


def mark_squares(scene: Scene, view: GameView, conditions: Sequence[str]) -> None:
    """Flag the squares that a goal names."""
    for text in conditions:
        with contextlib.suppress(InputError):  # A draft may hold half a condition.
            for at in map(view.centre_of, parse_condition(text).squares):
                scene.sprite("ui/frame", at, 1, z=ABOVE_ALL - 2, tint="hint")
                scene.sprite("ui/flag", at, 0.4, z=ABOVE_ALL - 2, tint="hint", offset=(-0.26, 0.26))


def marks_card(world: Reader) -> Widget | None:
    """The top of the panel."""
    challenge = challenge_of(world)
    if challenge is None or not (challenge.title or challenge.silver or challenge.gold):
        return None
    title = Text(challenge.title, "heading", "accent") if challenge.title else None
    about = Text(challenge.about, "small", "muted") if challenge.about else None
    return Card(Column([title, about, *_marks(world, challenge)], gap=4), padding=8)


def headline(world: Reader) -> str | None:
    """None until a goal has decided the match."""
    challenge = challenge_of(world)
    if challenge is None or not (challenge.when and world.progress.result):
        return None
    if challenge.medal:
        return "Goal met" if challenge.daily else f"{challenge.medal.capitalize()} medal"
    if world.progress.unfinished:
        return "Given up"
    return "Goal missed" if challenge.own.over or challenge.after_round else "Out of time"


def summary(world: Reader) -> Widget:
    """The top of the end screen."""
    challenge = world.one(Challenge)
    words = [
        Text(challenge.goal, "heading", "good" if challenge.medal else "text"),
        Flow(list(map(_gauge, gauges(world, challenge.when))), gap=10),
        *_marks(world, challenge),
    ]
    if challenge.hint and challenge.medal != "gold":
        words.append(Row([Picture("ui/hint", 18, "hint"), Text(challenge.hint, "small", "hint")]))
    figure = medal_picture(challenge.medal, 96)
    if challenge.daily:
        figure = Text(f"{world.ruleset.score(world):,}", "display", "hint")
    return Row([figure, Column(words, gap=6, grow=1)], gap=16)


def _marks(world: Reader, challenge: Challenge) -> list[Widget]:
    marks: dict[Medal, Sequence[str]] = {"silver": challenge.silver, "gold": challenge.gold}
    return [
        Flow(
            [
                Row([medal_picture(medal, 18), Text(medal.capitalize(), "strong")], gap=4),
                *map(_gauge, gauges(world, conditions)),
            ],
            gap=8,
        )
        for medal, conditions in marks.items()
        if conditions
    ]


def _gauge(gauge: Gauge) -> Widget:
    colour = "good" if gauge.met else "muted"
    tick = Picture("ui/check" if gauge.met else "ui/ring", 13, colour)
    return Row([tick, Text(str(gauge), "small", "good" if gauge.met else "text")], gap=4)
