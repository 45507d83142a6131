"""An open table with all that drives it: its programs' lines in turn, and its own play."""

import time
from contextlib import ExitStack

from game.online.autoplay import Autoplay
from game.online.programs import Program
from game.online.table import Table

_DONE = object()


class Room:
    def __init__(self, table: Table, lock: ExitStack) -> None:
        self.table, self.lock = table, lock
        self.programs: list[Program] = []
        self._autoplay = Autoplay(table)
        self._updated = time.monotonic()

    def tick(self) -> float | None:
        """One slice of work. Returns in how many seconds there is more."""
        table, now = self.table, time.monotonic()
        seconds, self._updated = now - self._updated, now
        # Bots take their time only for people to follow.
        only_programs = len(table.visitors) == len(self.programs) > 0
        hurry = only_programs or any(program.connection.inbox for program in self.programs)
        wait = self._autoplay.update(seconds, hurry=hurry)
        if self._bots_have_replied():
            self._tell_programs()
            self._take_a_line()
        if table.line_under_way and next(table.line_under_way, _DONE) is _DONE:
            table.line_under_way = None
            self._tell_programs()
            return 0
        return 0 if table.line_under_way else wait

    def _bots_have_replied(self) -> bool:
        table = self.table
        thinking = table.referee.bots_pending and table.match.people() and not table.trouble
        return not (thinking or table.line_under_way)

    def _tell_programs(self) -> None:
        for program in self.programs:
            program.tell_of_changes()

    def _take_a_line(self) -> None:
        if program := next((each for each in self.programs if each.connection.inbox), None):
            self.programs.remove(program)
            self.programs.append(program)
            self.table.line_under_way = program.answer(program.connection.inbox.popleft())
