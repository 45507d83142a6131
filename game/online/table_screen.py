"""A hosted table on anybody's screen: a guest's, a watcher's or the host's own."""

from game.online.company import CHAT, Company, chat_dialog, colour_of, name_dialog
from game.online.table import Table
from game.online.table_session import TableSession
from game.online.visit import Visit
from game.play.board_layout import overlay
from game.play.exits import Exits
from game.play.play_screen import PlayScreen
from game.screens.rulebook import Rulebook
from game.screens.settings import SettingsScreen
from game.shell.app import App
from game.shell.shell import Shell
from game.ui.containers import Row
from game.ui.layout import Widget
from game.ui.widgets import Button, Text

_RIPPLES_A_PING = 4


class TableScreen(PlayScreen):
    def __init__(
        self, app: Shell, table: Table, visit: Visit, exits: Exits, *, keep: bool = False
    ) -> None:
        """With `keep`, it is also among the player's saves and records, by the table's id."""
        self.table, self.visit = table, visit
        if visit.table is not table:
            visit.go_to(table)
        session = TableSession(table, visit.seats)
        visit.on_leaving.append(self._stop_listening)
        self._session, self._listening = session, True
        super().__init__(app, session, table.id, plain=table.record.plain, keep=keep, exits=exits)
        self._company = Company(self)
        self._company.table, self._company.visit = table, visit
        self.layers.append(self._company)
        self._heard = self._read = table.chat[-1].number if table.chat else 0
        self._pinged = table.pings[-1].number if table.pings else 0
        self._news = False
        table.listeners.append(self._table_changed)

    def covered(self) -> None:
        super().covered()
        self.visit.animating = False

    def close(self) -> None:
        if self.autosave:
            self.autosave.finish()
        if self._listening:
            self.visit.go_to(None)

    def update(self, seconds: float) -> bool:
        if self._session.fault:
            raise self._session.fault
        if self._news:
            self._show_news()
        busy = super().update(seconds)
        self.visit.animating = self.board.animating
        return busy

    def tools(self) -> list[Widget]:
        tools, table = super().tools(), self.table
        if not self.visit.seats:  # There is nothing to take back, and nobody to hint to.
            tools = tools[-1:]
        if len(table.match.people()) > len(self.visit.seats) or len(table.visitors) > 1:
            unread = self._heard - self._read
            label = str(unread) if unread else ""
            chat = Button(label, self._chat, icon="ui/chat", style="quiet", tip=CHAT, key=CHAT)
            tools.insert(0, chat)
        return tools

    def guidance(self) -> Widget | None:
        if not self._company.aiming:
            return super().guidance()
        cancel = Button("", self.cancel, icon="ui/close", tip="Do not ping")
        return overlay(
            Row([Text("Choose a square to show everybody.", "strong"), cancel]), "accent"
        )

    def _chat(self) -> None:
        self._read = self._heard
        self.app.ask(chat_dialog(self.app, self.table, self.visit, self._aim))

    def _aim(self) -> None:
        self.cancel()
        self._company.aiming = True
        self.focus(None)

    def _table_changed(self) -> None:
        self._news = True

    def _show_news(self) -> None:
        app, table, self._news = self.app, self.table, False
        self._session.take_seats(self.visit.seats)
        chatting = any(dialog.title == CHAT and not dialog.closed for dialog in app.dialogs)
        for said in table.chat:
            if said.number > self._heard and not chatting:
                app.toast(f"{said.name}: {said.text}", "ui/chat", colour_of(table, said.seat))
                app.sound("select")
            self._heard = max(self._heard, said.number)
        if chatting:
            self._read = self._heard
        for ping in table.pings:
            if ping.number > self._pinged:
                self._pinged, colour = ping.number, colour_of(table, ping.seat)
                at = self.view.centre_of(ping.square)
                self.bring_into_sight([ping.square])
                self.board.effects.float_up(ping.name, at, colour)
                for ripple in range(_RIPPLES_A_PING):
                    self.board.effects.ripple(at, colour, 2, ripple * 0.35)
                app.sound("select")
        app.refresh()

    def _stop_listening(self) -> None:
        self._listening = False
        self._session.leave()
        if self._table_changed in self.table.listeners:
            self.table.listeners.remove(self._table_changed)


def show_to_guest(table: Table, visit: Visit, app: App) -> None:
    """A guest's ways lead only to the rules, and to settings that are their own."""
    exits = Exits(
        rules=lambda *book: app.push(Rulebook(app, *book)),
        settings=lambda: app.push(SettingsScreen(app)),
    )
    app.push(TableScreen(app, table, visit, exits))
    if visit.needs_a_name:
        app.ask(name_dialog(app, visit))
