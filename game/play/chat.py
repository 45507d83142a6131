"""A screen's chat, with the list of who is at the table, and choosing a name."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from ecs import InputError
from ecs.matches.seats import MAX_NAME_LENGTH
from game.shell.shell import Shell
from game.table import seating
from game.table.notes import Said
from game.table.seating import Person
from game.table.session import Session
from game.table.table import Table
from game.table.talk import MAX_CHAT_LENGTH, Voice
from game.ui.containers import Card, Column, Flow, Row
from game.ui.dialog import Answer, Dialog
from game.ui.inputs import Field
from game.ui.layout import Widget
from game.ui.widgets import Button, Picture, Text

CHAT = "Chat"


def colour_of(table: Table, seat: int | None) -> str:
    colours = table.match.ruleset.table.colours
    return "muted" if seat is None else colours.get(table.match.seats[seat].colour, "accent")


def is_learning(table: Table, seat: int) -> bool:
    return any(one.holds_clock and not one.is_owner and seat in one.held for one in table.visitors)


def toast_line(app: Shell, table: Table, said: Said) -> None:
    app.toast(f"{said.name}: {said.text}", "ui/chat", colour_of(table, said.seat))
    app.sound("select")


class Chat:
    """It outlasts its dialog, so a line that is half typed is still there next time."""

    def __init__(self, app: Shell, session: Session, aim: Callable[[], object] | None) -> None:
        """With no board there is nothing to `aim` a ping at."""
        self._app, self._session, self._table, self._aim = app, session, session.table, aim
        self.voice, self._draft = Voice(session.table, session), ""
        self._dialog: Dialog | None = None
        last, read = self._table.invitations.last_said, self._table.notes.chat_read
        self._heard = self._read = min(
            (read.get(seat, last) for seat in session.held), default=last
        )
        self._note_read(self._read)

    @property
    def unread(self) -> int:
        return self._table.invitations.last_said - self._read

    def go_on_from(self, before: "Chat") -> None:
        self._draft, self._heard = before._draft, before._heard
        self._note_read(before._read)
        if before._dialog and not before._dialog.closed:
            self.open()

    def show_news(self) -> None:
        sent = self._table.invitations
        if self._dialog in self._app.dialogs and self._dialog and not self._dialog.closed:
            self._note_read(sent.last_said)
        for said in sent.chat:
            if said.number > max(self._heard, self._read):
                toast_line(self._app, self._table, said)
        self._heard = sent.last_said

    def open(self) -> None:
        answers = [
            *([Answer("Ping a square", self._aim)] if self._aim else []),
            Answer("Change name", lambda: self._app.ask(name_dialog(self._app, self.voice))),
            Answer("Close"),
        ]
        self._dialog = Dialog(CHAT, self._body, answers, width=480, focus="Message")
        if self._app.devices.in_use == "mouse":
            self._keep_typing()
        self._note_read(self._table.invitations.last_said)
        self._app.ask(self._dialog)

    def _note_read(self, number: int) -> None:
        """A seat's count is stored, so that it holds over days."""
        table, self._read = self._table, number
        read = table.notes.chat_read | dict.fromkeys(self._session.held, number)
        if table.has_friends and read != table.notes.chat_read:
            table.notes = replace(table.notes, chat_read=read)

    def _send(self) -> None:
        with self._app.explaining("Not sent"):
            self.voice.say(self._draft)
            self._draft = ""
            self._keep_typing()

    def _keep_typing(self) -> None:
        if self._dialog and self._app.devices.in_use in ("mouse", "keyboard"):
            self._dialog.surface.memory.editing = "Message"

    def _body(self) -> Widget:
        table, write = self._table, partial(setattr, self, "_draft")
        field = Field(
            "Message", self._draft, write, placeholder="Say something", most=MAX_CHAT_LENGTH
        )
        field.submit, field.grow = self._send, 1
        lines = [
            Column([Text(said.name, "tiny", colour_of(table, said.seat)), Text(said.text)], gap=0)
            for said in reversed(table.invitations.chat)
        ]
        nothing = None if lines else Text("Nobody has said anything yet.", "small", "muted")
        writing = Row([field, Button("Send", self._send, style="primary")])
        return Column([people_list(self._session), writing, nothing, *lines])


def people_list(session: Session) -> Widget | None:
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
    notes += ["learning"] * is_learning(session.table, person.seat)
    icon = "ui/robot" if person.bot else "ui/person"
    parts = [
        Picture(icon, 14, colour_of(session.table, person.seat)),
        Text(person.name, "small", "muted" if away else "text"),
        Text(", ".join(notes), "tiny", "bad" if away else "accent") if notes else None,
    ]
    border = "accent" if person.awaited else ""
    return Card(Row(parts, gap=4), padding=5, radius=12, border=border)


def name_dialog(
    app: Shell, voice: Voice, more: Callable[[], Widget | None] = lambda: None
) -> Dialog:
    """`more` goes under its button."""
    name = complaint = ""

    def write(text: str) -> None:
        nonlocal name
        name = text

    def choose() -> None:
        nonlocal complaint
        try:
            voice.rename(name.strip() or voice.name)
            dialog.close()
            if voice.is_a_watchers:
                app.change_settings(watchers_name=voice.name)
        except InputError as error:
            complaint = str(error)
        app.refresh()

    def body() -> Widget:
        field = Field("Name", name, write, placeholder=voice.name, most=MAX_NAME_LENGTH)
        field.submit = choose
        said = Text(complaint, "small", "bad") if complaint else None
        return Column([field, said, Button("That's me", choose, style="primary"), more()], gap=12)

    dialog = Dialog("What is your name?", body, (), width=360, focus="Name")
    if app.devices.in_use == "mouse":
        dialog.surface.memory.editing = "Name"
    return dialog
