"""A screen's place at a hosted table, where the table runs the bots and stores each command."""

from collections.abc import Callable, Sequence
from functools import partial

from ecs import Command, InputError, Outcome, PluginFault
from ecs.basics.errors import PLUGIN_FAILURES
from game.online.table import Table
from game.online.trouble import for_guests
from game.play.session import Session


class TableSession(Session):
    is_hosted = True

    def __init__(self, table: Table, seats: Sequence[int]) -> None:
        self._table = table
        #: What a view raised on hearing of a command, which must not reach whoever sent it.
        self.fault: BaseException | None = None
        self._shown = table.match
        super().__init__(table.referee, seats=list(seats))

    def take_seats(self, seats: Sequence[int]) -> None:
        if list(seats) != self._given_seats:
            self._given_seats = list(seats)
            self._turn_to_whoever_decides()
            self.rewrite_log()
            self._changed([])

    def play(self, command: Command | str) -> Outcome:
        return self._stored(partial(super().play, command))

    def undo(self) -> Outcome:
        return self._stored(super().undo)

    @property
    def bots_pending(self) -> bool:
        return self.referee.bots_pending and not self._table.trouble

    def _stored(self, act: Callable[[], Outcome]) -> Outcome:
        try:
            with self._table.change():
                return act()
        except (InputError, PluginFault) as error:
            return Outcome(None, error=f"{for_guests(error, self._table)} Nothing was played.")

    def _changed(self, outcomes: Sequence[Outcome]) -> None:
        try:
            if self._shown is not self.match:  # The table was put back as it was stored.
                self._shown = self.match
                self.rewrite_log()
            super()._changed(outcomes)
        except PLUGIN_FAILURES as error:
            self.fault = error
