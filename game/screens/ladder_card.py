"""The ladder on a game's page: a tile for each challenge, with the best medal won on it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from ecs.components import Medal
from game.challenges.ladder import Rung
from game.play.goals import medal_picture
from game.ui.containers import Card, Column, Grid, Row
from game.ui.layout import Widget
from game.ui.widgets import Text


def ladder_card(
    rungs: Sequence[Rung], medals: Mapping[str, Medal], start: Callable[[Rung], object]
) -> Widget | None:
    if not rungs:
        return None
    won = [medals[rung.id] for rung in rungs if rung.id in medals]
    upcoming = next((rung for rung in rungs if rung.id not in medals), None)

    def tile(number: int, rung: Rung) -> Widget:
        name = Text(f"{number}. {rung.title}", "small", "accent" if rung is upcoming else "text")
        medal = medals.get(rung.id)
        words = Column([name, Text(medal.capitalize(), "tiny", "muted") if medal else None], gap=0)
        words.grow = 1
        return Card(
            Row([medal_picture(medal, 30), words], gap=6),
            fill="panel",
            border="accent" if rung is upcoming else "",
            padding=7,
            radius=8,
            press=partial(start, rung),
            key=f"Challenge {number}",
            tip=rung.about,
        )

    tally = f"{len(won)} of {len(rungs)} won, {won.count('gold')} with gold"
    heading = Row([Text("Challenges", "heading", "accent", grow=1), Text(tally, "small", "muted")])
    tiles = Grid([tile(*each) for each in enumerate(rungs, 1)], columns=5, least_width=150, gap=6)
    return Card(Column([heading, tiles], gap=10), border="line", padding=14)
