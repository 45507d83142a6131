"""The other people at a table, as a screen shows them: who is there, the clock, and their news."""

from msgspec.structs import replace

from ecs import InputError, Square
from ecs.matches.seats import HUMAN
from game.play.board_layout import overlay
from game.play.board_screen import BoardScreen
from game.play.chat import CHAT, Chat, colour_of, people_list
from game.play.next_game import NextGame
from game.play.view import Layer
from game.table import seating
from game.table.notes import HOUR
from game.table.pacing import TIME_IS_UP
from game.table.storage import for_guests
from game.ui.containers import Card, Column, Row
from game.ui.layout import Widget
from game.ui.widgets import Button, Picture, Text

_RIPPLES_A_PING = 4


class Company(Layer):
    """Heads the panel, and takes the next square chosen while a ping is being aimed."""

    _screen: BoardScreen

    def start(self) -> None:
        self._app, self._session = self._screen.app, self._screen.session
        table = self._table = self._session.table
        aim = self._aim if self._screen.has_board else None
        self._chat, self._aiming = Chat(self._app, self._session, aim), False
        self._seats, self._timeouts = table.match.setup.seats, table.timer.timeouts
        self._pinged = table.pings[-1].number if table.pings else 0
        self._shown: object = None if self._chat.unread else self._news()

    def arrive(self) -> None:
        """Say what was missed."""
        table, held = self._table, self._session.held
        played = len(table.match)
        missed = played - min((table.notes.left_at.get(n, played) for n in held), default=played)
        if missed > 0:
            moves = "1 move was" if missed == 1 else f"{missed} moves were"
            last = self._session.log[-1].text
            self._app.toast(f"{moves} played while you were away. {last}", "ui/hint", "hint")
        if table.notes.left_at.keys() & held:
            others = {n: at for n, at in table.notes.left_at.items() if n not in held}
            table.notes = replace(table.notes, left_at=others)
        self._pinged = table.pings[-1].number if table.pings else 0

    def leave(self) -> None:
        table = self._table
        elsewhere = {n for one in table.visitors if one is not self._session for n in one.held}
        if table.has_friends and (seats := {*self._session.held} - elsewhere):
            left_at = table.notes.left_at | dict.fromkeys(seats, len(table.match))
            table.notes = replace(table.notes, left_at=left_at)

    def go_on_from(self, before: "Company") -> None:
        """Of this person's last screen, at this table's last game or before it was closed."""
        table = self._table
        self._chat.go_on_from(before._chat)
        if before._table.invitations.games != table.invitations.games:
            names = [table.match.seats[seat].name for seat in self._session.seats]
            words = [f"Game {table.invitations.games + 1}."]
            words += [f"You are {' and '.join(names)}."] * bool(names)
            words += [f"{place.name} watches this one." for place in table.invitations.bench]
            self._app.toast(" ".join(words), "ui/people", "accent")

    def clock(self) -> Widget | None:
        if not (left := self._table.timer.shown):
            return None
        words = Text(left, "strong", "accent" if self.can_act else "muted")
        line = Row([Picture("ui/calendar", 16, "muted"), words], gap=4)
        tip = self._why_the_clock_stands() or "When time is up, a bot plays this one turn"
        return Card(line, padding=6, radius=12, tip=tip)

    def _why_the_clock_stands(self) -> str:
        """The list of people says who is learning."""
        table = self._table
        if not table.timer.shown:
            return ""
        if table.invitations.paused and self._session.is_owner:
            return "You have paused the clock. Resume it under Invite, in the menu."
        if table.invitations.paused:
            return "The host has paused the clock."
        busy = any(one.is_owner and one.holds_clock for one in table.visitors)
        is_short = table.invitations.turn_seconds < HOUR
        return "The clock waits until the host is at the board." if busy and is_short else ""

    def panel(self) -> Widget | None:
        trouble = self._table.trouble
        stopped = trouble and Text(f"Play has stopped. {for_guests(trouble)}", "small", "bad")
        # On a phone, whoever is to play needs the room. The chat has the same list.
        listed = self._has_others and not (self.on_phone and self.can_act)
        session, following = self._session, NextGame.on(self._screen)
        by_bot = not session.is_owner and session.held and not session.seats
        standing = self._why_the_clock_stands()
        shown = [
            people_list(session) if listed else None,
            Text(standing, "small", "muted") if listed and standing else None,
            Text("A bot plays your seat now.", "small", "hint")
            if by_bot and not following
            else None,
            following.panel() if following else None,
            stopped or None,
        ]
        return Column(shown, gap=6) if any(shown) else None

    def tools(self) -> list[Widget]:
        if not self._has_others:
            return []
        unread = str(self._chat.unread or "")
        return [Button(unread, self._chat.open, icon="ui/chat", style="quiet", tip=CHAT, key=CHAT)]

    def guidance(self) -> Widget | None:
        if not self._aiming:
            return None
        cancel = Button("", self.cancel, icon="ui/close", tip="Do not ping")
        words = Text("Choose a square to show everybody.", "strong")
        return overlay(Row([words, cancel]), "accent")

    def click(self, square: Square) -> bool:
        if not self.cancel():
            return False
        try:
            self._chat.voice.ping(square)
        except InputError as error:
            self.tell(str(error))
        return True

    def cancel(self) -> bool:
        was_aiming, self._aiming = self._aiming, False
        return was_aiming

    def show_news(self) -> None:
        if self._shown == (news := self._news()):
            return
        app, table, self._shown = self._app, self._table, news
        self._chat.show_news()
        if self._timeouts != table.timer.timeouts:
            self._timeouts = table.timer.timeouts
            # The log names whom, as far as this seat may know. The next turn may have begun.
            if told := [line for line in self._session.log if line.text.startswith(TIME_IS_UP)]:
                app.toast(told[-1].text, "ui/robot", "hint")
        before, self._seats = self._seats, table.match.setup.seats
        for was, now in zip(before, self._seats, strict=True):
            if (was.player == HUMAN) != (now.player == HUMAN):
                app.toast(seating.who_plays(now), "ui/robot", "hint")
        for ping in table.pings:
            if ping.number > self._pinged:
                self._pinged, colour = ping.number, colour_of(table, ping.seat)
                at = self._screen.view.centre_of(ping.square)
                self._screen.bring_into_sight([ping.square])
                self.effects.float_up(ping.name, at, colour)
                for ripple in range(_RIPPLES_A_PING):
                    self.effects.ripple(at, colour, 2, ripple * 0.35)
                app.sound("select")
        app.refresh()

    @property
    def _has_others(self) -> bool:
        others = (each for each in self._table.visitors if each is not self._session)
        is_shared = self._table.has_friends and bool(self._table.invitations.chat)
        return (
            is_shared
            or len(self._table.match.people()) > len(self.seats)
            or any(not (each.is_owner and self._session.is_owner) for each in others)
        )

    def _news(self) -> object:
        table = self._table
        here = [(one, one.holds_clock) for one in table.visitors]
        clock = table.timer.shown, table.timer.timeouts
        things = table.invitations, table.match.setup, table.trouble, clock
        return things, here, list(table.pings)

    def _aim(self) -> None:
        self._screen.cancel()
        self._aiming = True
        self.focus(None)
