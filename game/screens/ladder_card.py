"""The ladder on a game's page: a tile for each challenge, with the best medal won on it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from ecs.challenges.goal import Medal
from game.challenges.ladder import Rung
from game.play.goals import medal_picture
from game.screens.mode_cards import Way
from game.ui.containers import Card, Grid, Row
from game.ui.layout import Widget
from game.ui.widgets import Text

#: No plugin's id has a space.
LADDER = "the ladder"


class LadderCard:
    def __init__(self, rungs: Sequence[Rung], medals: Mapping[str, Medal]) -> None:
        self._rungs, self._medals = rungs, medals

    @property
    def upcoming(self) -> Rung:
        """The first that is not won, or else the first that is short of gold."""
        medals = self._medals
        return min(self._rungs, key=lambda rung: (rung.id in medals, medals.get(rung.id) == "gold"))

    def way(self) -> Way:
        won = sum(rung.id in self._medals for rung in self._rungs)
        about = "Short puzzles, each harder than the last, with medals to win."
        return Way(LADDER, "Challenges", about, f"{won} of {len(self._rungs)}", "ui/challenges")

    def tiles(self, start: Callable[[Rung], object]) -> Widget:
        upcoming = self.upcoming

        def tile(number: int, rung: Rung) -> Widget:
            medal = self._medals.get(rung.id)
            parts = [
                medal_picture(medal, 34),
                Text(f"{number}. {rung.title}", "strong", grow=1),
                Text(medal.capitalize(), "tiny", "muted") if medal else None,
            ]
            return Card(
                Row(parts, gap=6),
                border="accent" if rung is upcoming else "line",
                padding=7,
                press=partial(start, rung),
                key=f"Challenge {number}",
                tip=rung.about,
            )

        tiles = [tile(*each) for each in enumerate(self._rungs, start=1)]
        return Grid(tiles, columns=4, least_width=210, gap=6)
