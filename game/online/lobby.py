"""The host's page for a table: each seat's link and QR code, who has joined, and who plays."""

from collections.abc import Callable
from functools import partial

from ecs.matches.seats import bot_labels
from game.online.addresses import public_address
from game.online.host import Host
from game.online.qr_code import QrCode
from game.online.turn_settings import TurnSettings, way
from game.play.chat import colour_of, is_learning, name_dialog, toast_line
from game.screens.page import Page
from game.shell.shell import Shell
from game.table import seating
from game.table.notes import Place
from game.table.seating import Person
from game.table.storage import for_guests
from game.table.table import Table
from game.table.talk import Voice
from game.ui.containers import Card, Column, Grid, Pin, Row
from game.ui.dialog import Answer, Dialog
from game.ui.inputs import Choice, Field
from game.ui.layout import Widget
from game.ui.widgets import Button, Picture, Text

_TO_THE_GAME = "To the game"
_FRIEND, _HOST = "A friend, online", "You, on this screen"
_CODE_POINTS = 186


class Lobby(Page):
    title = "Play together"
    first_focus = _TO_THE_GAME
    width = 1240.0

    def __init__(self, app: Shell, host: Host, table: Table) -> None:
        super().__init__(app)
        self._host, self._table = host, table
        #: Seats whose guests have joined, but whose links the host has asked to see.
        self._revealed: set[int] = set()
        self._public = table.invitations.public_url
        self._seen, self._heard = table.version, table.invitations.last_said
        self._turns = TurnSettings(app, table, host.hall.webhooks[table.id])

    def update(self, seconds: float) -> bool:
        if self._seen != self._table.version:
            self._seen = self._table.version
            for said in self._table.invitations.chat:
                if said.number > self._heard:
                    toast_line(self.app, self._table, said)
            self._heard = self._table.invitations.last_said
            self.app.refresh()
        while self._table.notices:
            self.app.toast(*self._table.notices.popleft())
        return False

    def body(self) -> Widget:
        cards = [
            *map(self._seat, seating.people(self._table, self._table.referee.onlooker)),
            *(self._benched(place) for place in self._table.invitations.bench if not place.here),
            self._watchers(),
        ]
        parts = [
            Text(self._advice(), colour="muted"),
            self._trouble(),
            self._last_line(),
            Grid(cards, columns=max(4, min(5, len(cards))), least_width=218, gap=12),
            self._address(),
        ]
        return Column(parts, gap=12)

    def footer(self) -> Widget:
        plays = {*self._table.owners_seats} & {*self._table.match.people()}
        detail = "" if plays else "As the shared board, which shows no secrets"
        return Button(_TO_THE_GAME, self.app.pop, icon="ui/play", style="primary", detail=detail)

    def _advice(self) -> str:
        if self._host.server.loopback and not self._table.invitations.public_url:
            return "These links work on the host's computer only. Each is the key to one seat."
        return "Each friend scans one code, or opens its link. Whoever has a link has that seat."

    def _last_line(self) -> Widget | None:
        if not (chat := self._table.invitations.chat):
            return None
        icon = Picture("ui/chat", 18, colour_of(self._table, chat[-1].seat))
        return Row([icon, Text(f"{chat[-1].name}: {chat[-1].text}", "small", grow=1)])

    def _trouble(self) -> Widget | None:
        if not (trouble := self._table.trouble):
            return None
        again = Button("Try again", self._table.try_again)
        return Row([Text(f"Play has stopped. {for_guests(trouble)}", colour="bad", grow=1), again])

    def _seat(self, person: Person) -> Widget:
        seat, place = person.seat, self._table.invitations.places[person.seat]
        colour, icon = colour_of(self._table, seat), "ui/robot" if person.bot else "ui/person"
        if person.bot or place.here:
            status = self._player(person)
            heading = _heading(icon, colour, person.name, status)
            middle: Widget = Column([self._emblem(icon, colour), self._way_to_rename(seat)])
        elif person.present and seat not in self._revealed:
            learning = is_learning(self._table, seat)
            status = "Is learning the game" if learning else "Has joined"
            heading = _heading(icon, colour, person.name, status, "hint" if learning else "good")
            # A link left on a television would let anybody in the room see that seat's hand.
            show = Button("Show link", partial(self._revealed.add, seat), key=f"Show link {seat}")
            middle = Column([self._emblem("ui/check", "good"), show])
        else:
            absent = "Away" if place.on_screen else "Has not joined yet"
            status, tone = ("Has joined", "good") if person.present else (absent, "hint")
            heading = _heading(icon, colour, person.name, status, tone)
            middle = self._link(place.token, seat)
        middle.grow = 1
        change = Button("Who plays", partial(self._ask_who, person), key=f"Who plays {seat}")
        return Card(Column([heading, middle, change], gap=8), border="line", padding=12)

    def _way_to_rename(self, seat: int) -> Widget | None:
        """For the seat in whose name the owner speaks."""
        owner = next((one for one in self._table.visitors if one.is_owner), None)
        if not (owner and seat in owner.held[:1] and seat in self._table.match.people()):
            return None
        voice = Voice(self._table, owner)
        return Button("Change name", lambda: self.app.ask(name_dialog(self.app, voice)))

    def _emblem(self, icon: str, colour: str) -> Widget:
        """It fills the place of a code, where cards stand side by side."""
        return Widget() if self.app.narrow else Pin(Picture(icon, 64, colour), grow=1, margin=8)

    def _player(self, person: Person) -> str:
        if person.bot:
            return bot_labels(self._table.match.ruleset).get(person.bot, f"Bot: {person.bot}")
        return _HOST if self._table.invitations.places[person.seat].here else _FRIEND

    def _benched(self, place: Place) -> Widget:
        def ask() -> None:
            leave = partial(self._change, partial(seating.unbench, self._table, place.token))
            answers = Answer("Keep them"), Answer("End their link", leave, "danger")
            self.app.ask(Dialog(f"Has {place.name} left?", "They get no seat again.", answers))

        heading = _heading("ui/eye", "muted", place.name, "Has no seat in this game")
        gone = Button("Has left", ask, key=f"{place.name} has left")
        parts = [heading, self._emblem("ui/eye", "muted"), gone]
        return Card(Column(parts, gap=8), border="line", padding=12)

    def _watchers(self) -> Widget:
        table = self._table
        watching = f"{seating.watchers(table) or 'Nobody'} watching"
        heading = _heading("ui/eye", "muted", "Watchers", watching)
        note = Text("They see only what every player knows.", "tiny", "muted", "centre")
        parts = [heading, self._link(table.invitations.watch, None), note]
        return Card(Column(parts, gap=8), border="line", padding=12)

    def _link(self, token: str, seat: int | None) -> Widget:
        link, whose = (
            self._host.address_of(self._table).link(token),
            "watchers" if seat is None else seat,
        )

        def copy() -> None:
            self.app.copy(link)
            self.app.toast("The link is on the clipboard.", "ui/copy")

        buttons = [
            Button("Copy", copy, icon="ui/copy", key=f"Copy link {whose}"),
            Button("New link", partial(self._ask_to_renew, seat), key=f"New link {whose}"),
        ]
        code = Pin(QrCode(link, _CODE_POINTS))
        return Column([code, Text(link, "tiny", "muted", "centre"), Grid(buttons, columns=2)])

    def _address(self) -> Widget | None:
        host = self._host

        def prefer(url: str) -> None:
            host.addresses.insert(0, host.addresses.pop(list(labels).index(url)))

        labels = {each.url: each.url.split("/")[2] for each in host.addresses}
        choice = Choice("Network", dict(sorted(labels.items())), host.addresses[0].url, prefer)
        write = partial(setattr, self, "_public")
        field = Field("Public URL", self._public, write, placeholder="https://", most=200)
        field.submit = self._use_public_url
        field.grow = 1
        network = "If a phone cannot connect, try another."
        tunnel = f"The URL of a tunnel or proxy that leads to port {host.server.port}."
        entry = Row([field, Button("Use", self._use_public_url)])
        ways = [
            way("Network", network, choice) if len(labels) > 1 and not self._public else None,
            way("Over the internet", tunnel, entry),
            self._turns.clock(),
            self._turns.webhook(),
        ]
        return Card(
            Grid(ways, columns=sum(map(bool, ways)), least_width=280, gap=14),
            border="line",
            padding=14,
        )

    def _use_public_url(self) -> None:
        with self.app.explaining("That is not a URL"):
            public = self._host.public = public_address(self._public) if self._public else None
            self._table.change_invitations(public_url=public.url if public else "")

    def _ask_to_renew(self, seat: int | None) -> None:
        words = "The old link stops working, and whoever is using it leaves the table."
        renew = partial(self._change, partial(seating.new_link, self._table, seat))
        answers = Answer("Keep the old one"), Answer("Make a new link", renew, "danger")
        self.app.ask(Dialog("A new link?", words, answers))

    def _ask_who(self, person: Person) -> None:
        table, seat, ruleset = self._table, person.seat, self._table.match.ruleset
        to_person = partial(seating.hand_to_person, table, seat)
        ways: dict[str, Callable[[], None]] = {
            _FRIEND: partial(to_person, here=False),
            _HOST: partial(to_person, here=True),
        }
        labels = bot_labels(ruleset)
        for bot in sorted(labels, key=lambda bot: bot not in ruleset.table.bots):
            ways[labels[bot]] = partial(seating.hand_to_bot, table, seat, bot)
        now = self._player(person)

        def choose(label: str) -> None:
            dialog.close()
            place, change = table.invitations.places[seat], partial(self._change, ways[label])
            if label == _HOST and not place.here and (place.on_screen or person.present):
                words = f"{person.name}'s link stops working, and you see all that the seat knows."
                answers = Answer("Leave it theirs"), Answer("Take the seat", change, "danger")
                self.app.ask(Dialog(f"Take {person.name}'s seat?", words, answers))
            else:
                change()

        def body() -> Widget:
            note = "A friend's link outlasts a bot, but ends if you take the seat."
            buttons = [Button(way, partial(choose, way), selected=way == now) for way in ways]
            return Column([*buttons, Text(note, "small", "muted")])

        dialog = Dialog(f"Who plays {person.name}?", body, [Answer("Cancel")], width=360, focus=now)
        self.app.ask(dialog)

    def _change(self, change: Callable[[], None]) -> None:
        with self.app.explaining("Nothing was changed"):
            change()


def _heading(icon: str, colour: str, name: str, status: str, tone: str = "muted") -> Widget:
    words = Column([Text(name, "heading"), Text(status, "small", tone)], gap=0, grow=1)
    return Row([Picture(icon, 26, colour), words], gap=8)
