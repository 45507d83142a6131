"""The illustrated rules, with the numbers of the match in hand."""

from functools import partial
from typing import TYPE_CHECKING

from ecs import Entry, Match
from game.screens.page import Page
from game.ui.containers import Card, Column, Flow, Grid, Row
from game.ui.gallery import Gallery
from game.ui.layout import Widget
from game.ui.theme import Theme
from game.ui.widgets import Button, Picture, Text

if TYPE_CHECKING:
    from game.shell.app import App


class Rulebook(Page):
    width = 920.0

    def __init__(self, app: "App", match: Match, gallery: Gallery, theme: Theme) -> None:
        super().__init__(app)
        self.title = f"{match.ruleset.title}: rules"
        self.gallery, self._theme = gallery, theme
        self._chapters = [each for part in match.ruleset.rulebook for each in part(match.world)]
        self._open = 0
        if self._chapters:
            self.surface.memory.focus = self._chapters[0].title

    @property
    def theme(self) -> Theme:
        return self._theme

    def body(self) -> Widget:
        if not self._chapters:
            return Text("This game brings no rules pages.")
        tabs = [
            Button(chapter.title, partial(setattr, self, "_open", n), selected=n == self._open)
            for n, chapter in enumerate(self._chapters)
        ]
        entries = list(map(_entry, self._chapters[self._open].entries))
        return Column([Flow(tabs, gap=6), Grid(entries, least_width=340, gap=10)], gap=14)


def _entry(entry: Entry) -> Widget:
    words = Column([Text(entry.title, "heading", "accent"), Text(entry.text)], gap=3, grow=1)
    picture = Picture(entry.sprite, 60) if entry.sprite else None
    return Card(Row([picture, words], gap=14, align="start"), border="line", padding=14)
