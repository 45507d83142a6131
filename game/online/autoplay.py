"""What a table plays by itself, once however many are watching: bots, and automatic commands."""

from collections.abc import Sequence

from ecs import Command, Outcome
from ecs.basics.errors import PLUGIN_FAILURES
from game.headless import Headless
from game.online.table import Table
from game.online.trouble import for_guests
from game.play.layers import view_class
from game.play.session import THINKING_SECONDS_A_FRAME, Session
from game.play.view import GameView

# Long enough to follow what a bot did.
_SECONDS_BETWEEN_MOVES = 0.3
# No screen's animations hold the table up for longer.
_LONGEST_WAIT = 2.0


class Autoplay:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._since_change = 0.0
        #: The version of the table at which nothing was left to play.
        self._settled = -1
        #: A view for each seat that nobody looks at, so that a seat goes on while it is away.
        self._stand_ins: dict[int, GameView] = {}
        table.referee.listeners.append(self._changed)

    def update(self, seconds: float, *, hurry: bool) -> float | None:
        """Returns in how many seconds there may be more to do."""
        table = self._table
        self._since_change += seconds
        if table.trouble or table.line_under_way or self._settled == table.version:
            return None
        try:
            return self._play_on(ready=hurry or self._all_have_seen())
        except PLUGIN_FAILURES as error:
            table.trouble = for_guests(error, table)
            table.announce()
            return None

    def _play_on(self, *, ready: bool) -> float | None:
        table, referee = self._table, self._table.referee
        if referee.bots_pending:
            if not (ready or referee.enemys_turn or referee.waiting()):
                return _SECONDS_BETWEEN_MOVES / 4
            with table.change():
                referee.run_bots(THINKING_SECONDS_A_FRAME)
            return 0
        for seat in table.match.people():
            if (command := self._automatic(seat)) is not None:
                if not ready:
                    return _SECONDS_BETWEEN_MOVES / 4
                with table.change():
                    if referee.go_on_unasked(command, [seat]).ok:
                        return 0
        self._settled = table.version
        return None

    def _all_have_seen(self) -> bool:
        showing = any(visitor.animating for visitor in self._table.visitors)
        return self._since_change >= (_LONGEST_WAIT if showing else _SECONDS_BETWEEN_MOVES)

    def _automatic(self, seat: int) -> Command | None:
        """A program says everything itself, as it does under `run`."""
        table, ruleset = self._table, self._table.match.ruleset
        if not (table.record.places[seat].on_screen and table.referee.may_answer(seat)):
            return None
        try:
            if view_class(ruleset).automatic is GameView.automatic:
                return None
            if seat not in self._stand_ins:
                session = Session(table.referee, seats=[seat])
                session.leave()
                self._stand_ins[seat] = Headless(session).screen.view
            self._stand_ins[seat].changed()
            return self._stand_ins[seat].automatic()
        except PLUGIN_FAILURES as error:
            raise ruleset.fault("going on unasked", error) from error

    def _changed(self, outcomes: Sequence[Outcome]) -> None:
        if outcomes:
            self._since_change = 0
