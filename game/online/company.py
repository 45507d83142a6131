"""The other people at a table, as a screen shows them: who is awaited or away, chat and pings."""

from collections.abc import Callable

from ecs import InputError, Square
from ecs.matches.seats import MAX_NAME_LENGTH
from game.online.limits import MAX_CHAT_LENGTH
from game.online.table import Person, Table
from game.online.visit import Visit
from game.play.view import Layer
from game.shell.shell import Shell
from game.ui.containers import Card, Column, Flow, Row
from game.ui.dialog import Answer, Dialog
from game.ui.inputs import Field
from game.ui.layout import Widget
from game.ui.widgets import Button, Picture, Text

CHAT = "Chat"


def colour_of(table: Table, seat: int | None) -> str:
    colours = table.match.ruleset.table.colours
    return "muted" if seat is None else colours.get(table.match.seats[seat].colour, "accent")


class Company(Layer):
    """Heads the panel, and takes the next square chosen while a ping is being aimed."""

    table: Table
    visit: Visit
    aiming = False

    def panel(self) -> Widget | None:
        table = self.table
        stopped = table.trouble and Text(f"Play has stopped. {table.trouble}", "small", "bad")
        # On a phone, whoever is to play needs the room. The chat has the same list.
        busy = self.on_phone and self.visit.my_turn
        shown = [None if busy else _people(table, self.visit), stopped or None]
        return Column(shown, gap=6) if any(shown) else None

    def click(self, square: Square) -> bool:
        if not self.cancel():
            return False
        try:
            self.visit.ping(square)
        except InputError as error:
            self.tell(str(error))
        return True

    def cancel(self) -> bool:
        was_aiming, self.aiming = self.aiming, False
        return was_aiming


def _people(table: Table, visit: Visit) -> Widget | None:
    chips = [_chip(table, visit, person) for person in table.people()]
    if table.watchers:
        eye = Row([Picture("ui/eye", 14, "muted"), Text(str(table.watchers), "small")], gap=4)
        chips.append(Card(eye, padding=5, radius=12, tip=f"{table.watchers} watching"))
    return Flow(chips, gap=5) if len(chips) > 1 else None


def _chip(table: Table, visit: Visit, person: Person) -> Widget:
    away = not (person.present or person.bot)
    notes = ["you"] * (person.seat in visit.seats and not person.bot)
    notes += ["to play"] * person.awaited + ["away"] * away
    icon = "ui/robot" if person.bot else "ui/person"
    parts = [
        Picture(icon, 14, colour_of(table, person.seat)),
        Text(person.name, "small", "muted" if away else "text"),
        Text(", ".join(notes), "tiny", "bad" if away else "accent") if notes else None,
    ]
    border = "accent" if person.awaited else ""
    return Card(Row(parts, gap=4), padding=5, radius=12, border=border)


def chat_dialog(app: Shell, table: Table, visit: Visit, aim: Callable[[], object]) -> Dialog:
    draft = ""

    def write(text: str) -> None:
        nonlocal draft
        draft = text

    def send() -> None:
        with app.explaining("Not sent"):
            visit.say(draft)
            write("")

    def body() -> Widget:
        field = Field("Message", draft, write, placeholder="Say something", most=MAX_CHAT_LENGTH)
        field.submit, field.grow = send, 1
        lines = [
            Column([Text(said.name, "tiny", colour_of(table, said.seat)), Text(said.text)], gap=0)
            for said in reversed(table.chat)
        ]
        nothing = None if lines else Text("Nobody has said anything yet.", "small", "muted")
        writing = Row([field, Button("Send", send, style="primary")])
        return Column([_people(table, visit), writing, nothing, *lines])

    answers = [
        Answer("Ping a square", aim),
        Answer("Change name", lambda: app.ask(name_dialog(app, visit))),
        Answer("Close"),
    ]
    return Dialog(CHAT, body, answers, width=480, focus="Message")


def name_dialog(app: Shell, visit: Visit) -> Dialog:
    name = complaint = ""

    def write(text: str) -> None:
        nonlocal name
        name = text

    def choose() -> None:
        nonlocal complaint
        try:
            visit.rename(name.strip() or visit.name)
            dialog.close()
        except InputError as error:
            complaint = str(error)
        app.refresh()

    def body() -> Widget:
        field = Field("Name", name, write, placeholder=visit.name, most=MAX_NAME_LENGTH)
        field.submit = choose
        said = Text(complaint, "small", "bad") if complaint else None
        return Column([field, said, Button("That's me", choose, style="primary")], gap=12)

    dialog = Dialog("What is your name?", body, (), width=360, focus="Name")
    if app.devices.in_use == "mouse":
        dialog.surface.memory.editing = "Name"
    return dialog
