"""The lobby's settings for turns: the clock, and the webhook."""

from functools import partial

from game.hall.webhooks import Webhook
from game.shell.shell import Shell
from game.table.clock import in_words
from game.table.notes import DAY, HOUR, MINUTE
from game.table.table import Table
from game.ui.containers import Column, Row
from game.ui.inputs import Choice, Field
from game.ui.layout import Widget
from game.ui.widgets import Button, Text

_TURNS = 15, 30, MINUTE, 2 * MINUTE, 5 * MINUTE, 15 * MINUTE, HOUR, 8 * HOUR, DAY, 3 * DAY, 7 * DAY


class TurnSettings:
    def __init__(self, app: Shell, table: Table, webhook: Webhook) -> None:
        self._app, self._table, self._webhook = app, table, webhook
        self._typed = ""

    def clock(self) -> Widget:
        sent = self._table.invitations
        offered = sorted({0, *_TURNS, sent.turn_seconds})
        labels = {seconds: in_words(seconds) if seconds else "No clock" for seconds in offered}
        choice = Choice("Time for a turn", labels, sent.turn_seconds, self._set_clock, grow=1)
        pause = partial(self._change, paused=not sent.paused)
        button = Button("Resume" if sent.paused else "Pause", pause, key="Pause the clock")
        about = "When it runs out, a bot plays that one turn."
        if 0 < sent.turn_seconds < HOUR:
            about += " It waits while you are here."
        return way("Time for a turn", about, Row([choice, button if sent.turn_seconds else None]))

    def webhook(self) -> Widget:
        title = "Word of each turn"
        if host := self._webhook.host:
            test = Button("Send a test", self._send_a_test, grow=1)
            remove = Button("Remove", partial(self._set_webhook, ""), key="Remove the webhook")
            return way(title, f"It goes to {host} when the awaited is away.", Row([test, remove]))
        write = partial(setattr, self, "_typed")
        field = Field("Webhook", self._typed, write, placeholder="https://", most=500)
        field.submit, field.grow = lambda: self._set_webhook(self._typed), 1
        use = Button("Use", field.submit, key="Use the webhook")
        about = "A webhook of Discord, Slack or ntfy, to call whoever is away."
        return way(title, about, Row([field, use]))

    def _send_a_test(self) -> None:
        self._webhook.try_out(self._table)
        self._app.toast(f"A test is on its way to {self._webhook.host}.", "ui/chat")

    def _set_clock(self, seconds: int) -> None:
        self._change(turn_seconds=seconds, paused=False)

    def _change(self, **changes: object) -> None:
        with self._app.explaining("Nothing was changed"):
            self._table.change_invitations(**changes)

    def _set_webhook(self, address: str) -> None:
        with self._app.explaining("Nothing was changed"):
            self._webhook.change(address)
            self._typed = ""


def way(title: str, about: str, control: Widget) -> Widget:
    return Column([Text(title, "strong"), Text(about, "small", "muted"), control], gap=4)
