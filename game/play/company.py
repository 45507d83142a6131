"""The other people at a table, as a screen shows them: who is awaited or away, chat and pings."""

from collections.abc import Callable

from ecs import InputError, Square
from ecs.matches.seats import MAX_NAME_LENGTH
from game.play.board_layout import overlay
from game.play.board_screen import BoardScreen
from game.play.view import Layer
from game.shell.shell import Shell
from game.table import seating
from game.table.seating import Person
from game.table.session import Session
from game.table.storage import for_guests
from game.table.table import Table
from game.table.talk import MAX_CHAT_LENGTH, Voice
from game.ui.containers import Card, Column, Flow, Row
from game.ui.dialog import Answer, Dialog
from game.ui.inputs import Field
from game.ui.layout import Widget
from game.ui.widgets import Button, Picture, Text

_CHAT = "Chat"
_RIPPLES_A_PING = 4


def colour_of(table: Table, seat: int | None) -> str:
    colours = table.match.ruleset.table.colours
    return "muted" if seat is None else colours.get(table.match.seats[seat].colour, "accent")


class Company(Layer):
    """Heads the panel, and takes the next square chosen while a ping is being aimed."""

    _screen: BoardScreen

    def start(self) -> None:
        self._app, self._session = self._screen.app, self._screen.session
        table = self._table = self._session.table
        self._voice, self._aiming = Voice(table, self._session), False
        self._heard = self._read = (
            table.invitations.chat[-1].number if table.invitations.chat else 0
        )
        self._pinged = table.pings[-1].number if table.pings else 0
        self._shown = self._news()

    def panel(self) -> Widget | None:
        trouble = self._table.trouble
        stopped = trouble and Text(f"Play has stopped. {for_guests(trouble)}", "small", "bad")
        # On a phone, whoever is to play needs the room. The chat has the same list.
        listed = self._has_others and not (self.on_phone and self.can_act)
        shown = [_people(self._session) if listed else None, stopped or None]
        return Column(shown, gap=6) if any(shown) else None

    def tools(self) -> list[Widget]:
        if not self._has_others:
            return []
        unread = str(self._heard - self._read or "")
        return [Button(unread, self._chat, icon="ui/chat", style="quiet", tip=_CHAT, key=_CHAT)]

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
            self._voice.ping(square)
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
        chatting = any(dialog.title == _CHAT and not dialog.closed for dialog in app.dialogs)
        for said in table.invitations.chat:
            if said.number > self._heard and not chatting:
                app.toast(f"{said.name}: {said.text}", "ui/chat", colour_of(table, said.seat))
                app.sound("select")
            self._heard = max(self._heard, said.number)
        if chatting:
            self._read = self._heard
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
        return len(self._table.match.people()) > len(self.seats) or any(
            not (each.is_owner and self._session.is_owner) for each in others
        )

    def _news(self) -> object:
        table = self._table
        return table.invitations, list(table.visitors), list(table.pings), table.trouble

    def _chat(self) -> None:
        self._read = self._heard
        self.ask(_chat_dialog(self._app, self._session, self._voice, self._aim))

    def _aim(self) -> None:
        self._screen.cancel()
        self._aiming = True
        self.focus(None)


def _people(session: Session) -> Widget | None:
    table = session.table
    chips = [_chip(session, person) for person in seating.people(table, session.view)]
    if watchers := seating.watchers(table):
        eye = Row([Picture("ui/eye", 14, "muted"), Text(str(watchers), "small")], gap=4)
        chips.append(Card(eye, padding=5, radius=12, tip=f"{watchers} watching"))
    return Flow(chips, gap=5) if len(chips) > 1 else None


def _chip(session: Session, person: Person) -> Widget:
    away = not (person.present or person.bot)
    notes = ["you"] * (person.seat in session.held and not person.bot)
    notes += ["to play"] * person.awaited + ["away"] * away
    icon = "ui/robot" if person.bot else "ui/person"
    parts = [
        Picture(icon, 14, colour_of(session.table, person.seat)),
        Text(person.name, "small", "muted" if away else "text"),
        Text(", ".join(notes), "tiny", "bad" if away else "accent") if notes else None,
    ]
    border = "accent" if person.awaited else ""
    return Card(Row(parts, gap=4), padding=5, radius=12, border=border)


def _chat_dialog(app: Shell, session: Session, voice: Voice, aim: Callable[[], object]) -> Dialog:
    table, draft = session.table, ""

    def write(text: str) -> None:
        nonlocal draft
        draft = text

    def send() -> None:
        with app.explaining("Not sent"):
            voice.say(draft)
            write("")
            keep_typing()

    def keep_typing() -> None:
        if app.devices.in_use in ("mouse", "keyboard"):
            dialog.surface.memory.editing = "Message"

    def body() -> Widget:
        field = Field("Message", draft, write, placeholder="Say something", most=MAX_CHAT_LENGTH)
        field.submit, field.grow = send, 1
        lines = [
            Column([Text(said.name, "tiny", colour_of(table, said.seat)), Text(said.text)], gap=0)
            for said in reversed(table.invitations.chat)
        ]
        nothing = None if lines else Text("Nobody has said anything yet.", "small", "muted")
        writing = Row([field, Button("Send", send, style="primary")])
        return Column([_people(session), writing, nothing, *lines])

    answers = [
        Answer("Ping a square", aim),
        Answer("Change name", lambda: app.ask(name_dialog(app, voice))),
        Answer("Close"),
    ]
    dialog = Dialog(_CHAT, body, answers, width=480, focus="Message")
    if app.devices.in_use == "mouse":
        keep_typing()
    return dialog


def name_dialog(app: Shell, voice: Voice) -> Dialog:
    name = complaint = ""

    def write(text: str) -> None:
        nonlocal name
        name = text

    def choose() -> None:
        nonlocal complaint
        try:
            voice.rename(name.strip() or voice.name)
            dialog.close()
        except InputError as error:
            complaint = str(error)
        app.refresh()

    def body() -> Widget:
        field = Field("Name", name, write, placeholder=voice.name, most=MAX_NAME_LENGTH)
        field.submit = choose
        said = Text(complaint, "small", "bad") if complaint else None
        return Column([field, said, Button("That's me", choose, style="primary")], gap=12)

    dialog = Dialog("What is your name?", body, (), width=360, focus="Name")
    if app.devices.in_use == "mouse":
        dialog.surface.memory.editing = "Name"
    return dialog
