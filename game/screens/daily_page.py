"""The daily game: its card on the menu, its page, and sharing and checking a result."""

from collections.abc import Callable
from datetime import date
from functools import partial
from typing import Protocol

from ecs import InputError, Match, PluginFault
from ecs.formats.saves import Save, save_of
from game.challenges import daily
from game.challenges.proofs import proven_match, result_line
from game.mods.catalog import Catalog
from game.screens.page import Page, card_sprite, group
from game.shell.shell import Shell
from game.storage.dailies import DAILIES, Attempt, Dailies
from game.storage.library import SaveEntry, list_saves
from game.ui.containers import Card, Column, Grid, Pin, Row
from game.ui.dialog import Answer, Dialog
from game.ui.layout import Widget
from game.ui.widgets import Button, Cover, Picture, Text

TITLE = "Daily game"


class Destinations(Protocol):
    def play(self, match: Match) -> object: ...
    def resume(self, entry: SaveEntry) -> None: ...
    def replay(self, save: Save) -> None: ...


def daily_card(stored: Dailies, today: date, press: Callable[[], object]) -> Widget:
    streak = stored.streak(today)
    played = any(one.line for one in stored.attempts if one.day == today)
    about = "Played today. More tomorrow." if played else "The same seed and twist for everyone."
    words = Column([Text(TITLE, "heading"), Text(about, "small", "muted")], gap=0, grow=1)
    parts = [Picture("ui/calendar", 32, "accent"), words, Text(_streak(streak), "strong", "accent")]
    return Card(Row(parts, gap=12), border="line", radius=14, press=press, key=TITLE)


def share_box(app: Shell, line: str, code: str, game: str = "") -> Widget:
    def copy(text: str) -> None:
        app.copy(text)
        app.toast("It is on the clipboard, to paste in a chat.", "ui/copy")

    buttons = [
        Button(
            "Copy result", partial(copy, line), icon="ui/copy", key=f"Copy result {game}".strip()
        ),
        Button(
            "Copy with proof",
            partial(copy, f"{line}\n{code}"),
            icon="ui/check",
            tip="Adds a code with which anyone can replay your game.",
            reason=None if code else "This game does not play out the same way again.",
            key=f"Copy with proof {game}".strip(),
        ),
    ]
    return Column([Text(line, "small", "hint"), Grid(buttons, least_width=130)], gap=6)


class DailyPage(Page):
    title = TITLE

    def __init__(self, app: Shell, catalog: Catalog, go: Destinations) -> None:
        super().__init__(app)
        self._catalog, self._go = catalog, go

    def shown(self) -> None:
        self._today = daily.today()
        self._stored, notice = DAILIES.load()
        if notice:
            self.app.toast(notice, "ui/warning", "hint")
        self._unfinished = {e.match_id: e for e in list_saves() if e.auto and not e.over}
        self._games: list[daily.Daily] = []
        for game in self._catalog.games():
            try:
                self._games.append(daily.daily_game(self._catalog, game.id, self._today))
            except (InputError, PluginFault) as error:
                self.app.toast(f"{game.title} has no daily game: {error}", "ui/warning", "bad")
        if self._games:
            self.surface.memory.focus = f"Play {self._games[0].ruleset.id}"

    def body(self) -> Widget:
        day = Text(f"{self._today.day} {self._today:%B %Y}", "heading", grow=1)
        rule = "Your first attempt counts, and any one game keeps the streak. A day is a UTC day."
        parts = [
            Row([day, Text(_streak(self._stored.streak(self._today)), "heading", "accent")]),
            Text(rule, "small", "muted"),
            *map(self._card, self._games),
            group(
                "A friend's result",
                Text("Its code replays the game.", "small", "muted"),
                Button("Paste and check", self._paste, icon="ui/paste"),
            ),
        ]
        return Column(parts, gap=10)

    def _card(self, game: daily.Daily) -> Widget:
        name = game.ruleset.id
        first = self._stored.attempt(name, self._today)
        words = [
            Text(f"{game.ruleset.title}: {game.title}", "heading"),
            Text(game.about, "small", "muted"),
        ]
        cover = None if self.app.narrow else Pin(Cover(card_sprite(self, name)), width=120)
        top = Row([cover, Column(words, gap=2, grow=1), self._button(game, first)], gap=12)
        shared = share_box(self.app, first.line, first.code, name) if first and first.line else None
        return Card(Column([top, shared]), border="line")

    def _button(self, game: daily.Daily, first: Attempt | None) -> Widget:
        key, start = f"Play {game.ruleset.id}", partial(self._start, game)
        if first is None:
            return Button("Play", start, icon="ui/play", style="primary", key=key)
        if not first.line and (entry := self._unfinished.get(first.match_id)):
            return Button("Continue", partial(self._go.resume, entry), style="primary", key=key)
        return Button("Practise", start, icon="ui/retry", key=key)

    def _start(self, game: daily.Daily) -> None:
        with self.app.explaining("That game cannot start"):
            self._go.play(game.start())

    def _paste(self) -> None:
        from game.play.menus import with_pasted  # noqa: PLC0415 - it would slow launch

        with_pasted(self.app, self._check)

    def _check(self, claim: str) -> None:
        with self.app.explaining("Not proven"):
            match = proven_match(self._catalog, claim)
            watch = Answer("Watch it", partial(self._go.replay, save_of(match)))
            self.app.ask(Dialog("Proven", result_line(match), [Answer("OK"), watch]))


def _streak(days: int) -> str:
    return f"{days}-day streak" if days else ""
