"""The main menu."""

from functools import partial
from typing import Protocol

from game import __version__
from game.challenges.daily import today
from game.controls.actions import Action
from game.mods.catalog import Catalog
from game.mods.mod import Mod
from game.screens.daily_page import daily_card
from game.screens.page import card_sprite
from game.shell.screen import Screen
from game.shell.shell import Shell
from game.storage.dailies import DAILIES
from game.storage.library import SaveEntry, save_to_continue
from game.storage.records import load_records
from game.ui.containers import Card, Column, Grid, Pin, Row, Scroll
from game.ui.layout import Widget
from game.ui.widgets import Button, Cover, Picture, Text


class Destinations(Protocol):
    """Where the main menu leads."""

    remote: bool

    def new_game(self, game: str) -> None: ...
    def resume(self, entry: SaveEntry) -> None: ...
    def daily(self) -> None: ...
    def workshop(self) -> None: ...
    def paste_code(self) -> None: ...
    def saves(self) -> None: ...
    def mods(self) -> None: ...
    def statistics(self) -> None: ...
    def settings(self) -> None: ...
    def quit(self) -> None: ...


class MainMenu(Screen):
    def __init__(self, app: Shell, catalog: Catalog, go: Destinations) -> None:
        super().__init__(app)
        self._catalog, self._go = catalog, go

    def shown(self) -> None:
        self.gallery = self.app.gallery
        (self._records, first), (self._dailies, second) = load_records(), DAILIES.load()
        for notice in filter(None, (first, second)):
            self.app.toast(notice, "ui/warning", "hint")
        games = {game.id for game in self._catalog.games()}
        self._latest = save_to_continue(games)
        self.surface.memory.focus = "Continue" if self._latest else None
        if self._latest:  # It is at the top.
            self.surface.memory.scrolled.clear()

    def act(self, action: Action) -> bool:
        return False

    def pasted(self) -> None:
        self._go.paste_code()

    def tree(self) -> Widget:
        app, games = self.app, self._catalog.games()
        name = Column(
            [
                Text("Tilewright", "display"),
                Text("Strategy games, and room for yours", colour="muted"),
            ],
            gap=0,
        )
        others, resume = self._other_buttons(), self._continue_button()
        columns = 1 if app.narrow else max(3, len(games))
        parts = [
            Pin(Row([Picture("ui/logo", 78), name], gap=16)),
            resume and Pin(resume, width=300),
            Grid(list(map(self._card, games)), columns=columns, least_width=200, gap=16),
            Pin(daily_card(self._dailies, today(), self._go.daily), width=520)
            if games
            else Text("No game is installed. See Mods.", colour="hint", align="centre"),
            Pin(Grid(others, columns=len(others), least_width=120), most_width=1000),
            Text(f"Version {__version__}", "tiny", "muted", "centre"),
        ]
        return Pin(Scroll(Column(parts, gap=20), "menu"), width=1120, margin=18)

    def _other_buttons(self) -> list[Button]:
        others = [
            Button("Load", self._go.saves, icon="ui/folder"),
            Button("Paste code", self._go.paste_code, icon="ui/paste"),
            Button("Editor", self._go.workshop, icon="ui/pencil"),
            None if self._go.remote else Button("Mods", self._go.mods, icon="ui/puzzle"),
            Button("Statistics", self._go.statistics, icon="ui/chart"),
            Button("Settings", self._go.settings, icon="ui/gear"),
            None if self._go.remote else Button("Quit", self._go.quit, icon="ui/close"),
        ]
        return [button for button in others if button]

    def _continue_button(self) -> Widget | None:
        if (entry := self._latest) is None:
            return None
        reached = f"{entry.round_name} {entry.round}"
        return Button(
            "Continue",
            partial(self._go.resume, entry),
            icon="ui/play",
            style="primary",
            detail=f"{entry.game}, {reached}" if entry.title else entry.name,
        )

    def _card(self, game: Mod) -> Widget:
        scores = [
            Text(f"Best score {best:,}" + f" in {mode.title}" * mode.is_mode, "small", "accent")
            for mode in self._catalog.modes_of(game.id)
            if (best := self._records.best_score(game.id, mode.id)) is not None
        ]
        words = Column(
            [
                Text(game.title, "title"),
                Text(game.manifest.about, colour="muted"),
                *scores,
            ],
            gap=2,
        )
        cover = Cover(card_sprite(self, game.id))
        if self.app.narrow:
            cover.grow, words.grow = 2, 3
        content = Row([cover, words], gap=14) if self.app.narrow else Column([cover, words], gap=10)
        start = partial(self._go.new_game, game.id)
        return Card(content, border="line", padding=12, radius=14, press=start, key=game.title)
