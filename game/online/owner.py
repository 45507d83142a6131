"""The owner's screens in a browser: starting and resuming tables, and playing at one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import msgspec

from ecs import Challenge, Match
from game.challenges.daily import today
from game.controls.actions import Action
from game.online.host import Host, Owner
from game.online.lobby import Lobby
from game.online.table import Table
from game.online.table_screen import TableScreen
from game.online.visit import Visit
from game.play.exits import Exits
from game.play.play_screen import PlayScreen
from game.play.recorder import Recorder
from game.play.session import LogLine
from game.screens.daily_page import DailyPage, daily_card
from game.screens.navigator import Navigator
from game.screens.page import card_sprite, group
from game.shell.app import App
from game.shell.screen import Screen
from game.storage.dailies import DAILIES
from game.storage.documents import Document
from game.storage.summaries import Summary
from game.storage.tables import delete_table, new_token, stored_tables
from game.ui.containers import Card, Column, Grid, Pin, Row, Scroll
from game.ui.dialog import Answer, Dialog
from game.ui.layout import Widget
from game.ui.widgets import Button, Cover, Picture, Text


class _Key(msgspec.Struct):
    token: str = ""


_KEY = Document("tables/owner.json", _Key)


@dataclass
class _Bookmark:
    """The table that the owner is at, so that a reload comes back to it."""

    table_id: str | None


def admit_owner(host: Host, table: Table | None) -> str:
    """Returns the owner's token, which is kept so that their link outlasts this process."""
    token = _KEY.update(lambda key: key if len(key.token) >= 32 else _Key(new_token())).token
    bookmark = _Bookmark(table.id if table else None)
    host.owner = Owner(token, lambda visit, app: _Ways(app, host, visit, bookmark).begin())
    return token


class _Ways(Navigator):
    """Every match is a table, and nothing leads to the host's saves or mods."""

    def __init__(self, app: App, host: Host, visit: Visit, bookmark: _Bookmark) -> None:
        super().__init__(app, host.catalog)
        self.host, self._visit, self._bookmark = host, visit, bookmark
        self.can_host, self.switches_mods = True, False

    def begin(self) -> None:
        self._app.push(_Menu(self._app, self))
        if table := self.host.tables.get(self._bookmark.table_id or ""):
            self._show(table, lobby=not any(place.on_screen for place in table.record.places))

    def new_game(self, game: str, mode: str | None = None) -> None:
        with self._app.explaining("No room for another table"):
            self.host.check_room()
            super().new_game(game, mode)

    def main_menu(self) -> None:
        left, self._bookmark.table_id = self._bookmark.table_id, None
        self._app.pop(keep=1)
        self._clear_away(left)

    def daily(self) -> None:
        self._app.push(_DailyPage(self._app, self))

    def play(
        self,
        match: Match,
        match_id: str | None = None,
        *,
        plain: bool = False,
        keep: bool = True,
        log: Sequence[LogLine] = (),
    ) -> PlayScreen:
        left = self._bookmark.table_id
        screen = self._show(self.host.start(match, here=match.people(), plain=plain), lobby=False)
        self._clear_away(left, match)
        return screen

    def play_together(self, match: Match, here: Sequence[int], *, plain: bool) -> None:
        self._show(self.host.start(match, here=here, plain=plain), lobby=True)

    def resume_table(self, table_id: str) -> None:
        with self._app.explaining("Cannot open that table"):
            table = self.host.resume(table_id)
            self._show(table, lobby=any(s not in table.hosts_seats for s in table.match.people()))

    def delete(self, table_id: str) -> None:
        with self._app.explaining("Not deleted"):
            if table := self.host.tables.get(table_id):
                self.host.close_table(table)
            delete_table(table_id)

    def _clear_away(self, table_id: str | None, successor: Match | None = None) -> None:
        """Challenges are short and often retried, and must not use up the tables."""
        table = self.host.tables.get(table_id or "")
        if table and (goals := table.match.world.all(Challenge)) and not table.visitors:
            coming = successor.world.all(Challenge) if successor else []
            retried = any(goal.title == goals[0].title and not goal.daily for goal in coming)
            if table.match.world.progress.over or retried:
                self.delete(table.id)

    def _show(self, table: Table, *, lobby: bool) -> PlayScreen:
        app = self._app

        def invite() -> None:
            app.push(Lobby(app, self.host, table))

        exits = Exits(
            rules=self.rulebook,
            settings=self.settings,
            new_game=self._choose_again,
            main_menu=self.main_menu,
            retry=self._retry,
            ladder=self.ladder,
            after_challenge=self.keeper.ending,
            invite=invite,
        )
        app.pop(keep=1)
        app.push(screen := TableScreen(app, table, self._visit, exits))
        Recorder(screen.session, table.id, table.record.plain, app.toast)
        self.keeper.follow(screen.session, table.id)
        self._bookmark.table_id = table.id
        if lobby:
            invite()
        return screen


class _DailyPage(DailyPage):
    """A replay would lead to the host's saves, and a page may not read the clipboard."""

    at_the_window = False

    def __init__(self, app: App, go: _Ways) -> None:
        super().__init__(app, go.catalog, go)
        self._ways = go

    def unfinished(self) -> dict[str, Callable[[], object]]:
        tables = (table_id for table_id, summary in stored_tables().items() if not summary.over)
        return {table_id: partial(self._ways.resume_table, table_id) for table_id in tables}


class _Menu(Screen):
    def __init__(self, app: App, go: _Ways) -> None:
        super().__init__(app)
        self._go = go

    def act(self, action: Action) -> bool:
        return False

    def tree(self) -> Widget:
        games = [self._game(game.id) for game in self._go.catalog.games()]
        stored = stored_tables()
        tables = [self._table(*each) for each in stored.items()]
        unfinished = (self._continue(*each) for each in stored.items() if not each[1].over)
        parts = [
            Pin(Row([Picture("ui/logo", 52), Text("Tilewright", "display")], gap=12)),
            next(unfinished, None),
            Grid(games, columns=max(3, len(games)), least_width=240, gap=12),
            daily_card(DAILIES.load()[0], today(), self._go.daily),
            group("Your tables", *tables),
            Pin(Button("Settings", self._go.settings, icon="ui/gear")),
        ]
        return Pin(Scroll(Column(parts, gap=16), "menu"), width=1000, margin=14)

    def _continue(self, table_id: str, summary: Summary) -> Widget:
        resume, detail = partial(self._go.resume_table, table_id), _reached(summary)
        button = Button("Continue", resume, icon="ui/play", style="primary", detail=detail)
        return Pin(button, width=300)

    def _game(self, game_id: str) -> Widget:
        game = self._go.catalog.named(game_id)
        cover = Cover(card_sprite(self, game.id), 0.36 if self.app.narrow else 0.625)
        parts = [cover, Text(game.title, "title"), Text(game.manifest.about, "small", "muted")]
        start = partial(self._go.new_game, game.id)
        return Card(Column(parts, gap=4), border="line", radius=14, press=start, key=game.title)

    def _table(self, table_id: str, summary: Summary) -> Widget:
        go, table = self._go, self._go.host.tables.get(table_id)
        when = f"{summary.saved_at.astimezone():%d %b, %H:%M}" + ", open now" * bool(table)
        words = [Text(_reached(summary), "strong"), Text(when, "small", "muted")]
        delete = Answer("Delete", partial(go.delete, table_id), "danger")
        close = [Answer("Only close it", partial(go.host.close_table, table))] if table else []
        warning = "Its game and its links go for good."
        ask = Dialog("Delete this table?", warning, [Answer("Keep it"), *close, delete])
        buttons = [
            Button("Open", partial(go.resume_table, table_id), key=f"Open {table_id}"),
            Button(
                "", partial(self.app.ask, ask), icon="ui/trash", tip="Delete", key=f"End {table_id}"
            ),
        ]
        return Row([Column(words, gap=0, grow=1), *buttons])


def _reached(summary: Summary) -> str:
    stands = "over" if summary.over else f"{summary.round_name} {summary.round}"
    return f"{summary.title}, {stands}"
