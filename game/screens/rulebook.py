"""The illustrated rules, with the numbers of the match in hand, and every card."""

from ecs import Entry
from ecs.core.faces import name_for
from game.screens.page import Page
from game.shell.shell import Shell
from game.table.seen_match import MatchAsSeen
from game.ui.containers import Card, Column, Grid, Row
from game.ui.faces import Faces
from game.ui.gallery import Gallery
from game.ui.icon_text import IconText
from game.ui.layout import Widget
from game.ui.playing_card import LargeCard
from game.ui.theme import Theme
from game.ui.widgets import Picture, Text


class Rulebook(Page):
    first_focus = "page"
    width = 980.0

    def __init__(self, app: Shell, match: MatchAsSeen, gallery: Gallery, theme: Theme) -> None:
        super().__init__(app)
        self.title = f"{match.ruleset.title}: rules"
        self.gallery, self._theme = gallery, theme
        self.faces: Faces = Faces(gallery, match.world)
        self._chapters = [each for part in match.ruleset.rulebook for each in part(match.world)]

    @property
    def theme(self) -> Theme:
        return self._theme

    def body(self) -> Widget:
        parts: list[Widget] = []
        for chapter in self._chapters:
            entries = Grid(list(map(_entry, chapter.entries)), least_width=340, gap=10)
            parts.append(Column([Text(chapter.title, "title"), entries]))
        for deck, cards in self.faces.decks().items():
            shown = [_card(card, n) for card, n in cards.items() if card in self.faces.by_card]
            grid = Grid(shown, columns=5, least_width=150, gap=10)
            parts += [Column([Text(name_for(deck) or "Cards", "title"), grid])] if shown else []
        return Column(parts or [Text("This game brings no rules pages.")], gap=20)


def _card(card: str, copies: int) -> Widget:
    count = Text(f"{copies} copies", "small", "muted", "centre") if copies > 1 else None
    return Column([LargeCard(card, 240), count], gap=2)


def _entry(entry: Entry) -> Widget:
    words = Column([Text(entry.title, "heading", "accent"), IconText(entry.text)], gap=3, grow=1)
    picture = Picture(entry.sprite, 60) if entry.sprite else None
    return Card(Row([picture, words], gap=14, align="start"), border="line", padding=14)
