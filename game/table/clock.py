"""Time for a turn, and time taken. When it runs out, a bot plays that turn by ordinary commands."""

import math
import re
from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from ecs import Command, InputError, SeatView
from ecs.basics.errors import PLUGIN_FAILURES
from ecs.basics.limits import MAX_COMMANDS_IN_ROUND
from ecs.turns.bots import hint_bot, think
from game.table.notes import DAY, HOUR, LONGEST_TURN, MINUTE, Turn
from game.table.pacing import TIME_IS_UP, Timer
from game.table.table import Table

_UNITS = {"day": DAY, "hour": HOUR, "minute": MINUTE, "second": 1}
_SECONDS_BETWEEN_LOOKS = 0.25
# With no look at the time for this long, the host was stopped or asleep.
_LONGEST_GAP = 3.0
# Whoever takes longer over a move has been away.
_LONGEST_THOUGHT = 10 * MINUTE


class Clock(Timer):
    """It keeps all that it knows in the table's notes, and is handed the time of day.

    A clock of less than an hour is for people who sit together, so it also stands still whenever
    they cannot play. A longer one goes by the calendar, even while the host is stopped.
    """

    def __init__(self, table: Table, now: Callable[[], float]) -> None:
        self._table, self._now = table, now
        self._looked = (table.notes.turn and table.notes.turn.since) or now()
        self._thinking: tuple[object, Iterator[Command | None]] = None, iter(())
        self._late_moves = 0
        #: Since when each seat has been waited for, as of that version of the table.
        self._asked: dict[int, float] = {}
        self._version: int | None = None

    def update(self) -> float | None:
        table, before = self._table, self.shown
        if self._version != table.version:
            self._version, waiting = table.version, table.referee.waiting()
            self._asked = {seat: self._asked.get(seat, self._now()) for seat in waiting}
        if turn := self._follow():
            if self._left(turn) <= 0:
                table.stir()
            self.shown = _on_the_dial(self._left(turn)) + ", paused" * (turn.since is None)
        else:
            self.shown = ""
        if self.shown != before:
            table.announce()
        return _SECONDS_BETWEEN_LOOKS if turn and turn.since and table.visitors else None

    def take_note(self) -> None:
        if (turn := self._follow()) and turn.since:
            self._keep(replace(turn, left=self._left(turn), since=self._now()))

    def note_move(self, seat: int) -> None:
        table, since = self._table, self._asked.pop(seat, None)
        if since is not None and 0 <= (taken := self._now() - since) <= _LONGEST_THOUGHT:
            moves, seconds = table.notes.thinking.get(seat, (0, 0))
            timed = {seat: (moves + 1, round(seconds + taken, 2))}
            table.notes = replace(table.notes, thinking=table.notes.thinking | timed)

    @property
    def has_run_out(self) -> bool:
        turn = self._follow()
        return bool(turn and turn.since and self._left(turn) <= 0)

    def play_on(self) -> None:
        table, match = self._table, self._table.match
        seat, bot = table.referee.waiting()[0], hint_bot(match.ruleset)
        view, position = table.referee.views[seat], (seat, match.world.revision)
        try:
            if self._thinking[0] != position:
                self._thinking = position, think(match, view, bot)
            command = next(self._thinking[1], "nothing")
            if command is None:
                return
            self._thinking = None, iter(())
            # A bot may have no word for a step that others decide, or may never end its turn.
            wishes = [command] * (self._late_moves < MAX_COMMANDS_IN_ROUND)
            step = table.referee.order.step()
            wishes += [*(view.legal(step.onward) if step else ()), *reversed(view.legal())]
            allowed = (
                wish
                for wish in wishes
                if isinstance(wish, Command) and not table.referee.refusal(wish, [seat])
            )
            move = next(allowed)
        except PLUGIN_FAILURES as error:
            raise match.ruleset.fault(f"running the bot {bot!r}", error) from error
        table.note_hint(seat)  # So that a short clock wins the owner no achievements.
        table.carry_out(partial(self._play, move, seat))

    def _play(self, command: Command, seat: int) -> None:
        table = self._table
        if not self._late_moves:
            self.timeouts += 1
            table.note_for_all(self._time_is_up)
        self._late_moves += 1
        self._asked.pop(seat, None)
        table.referee.send(command, [seat])

    def _time_is_up(self, view: SeatView) -> str:
        late = (self._table.match.seats[n].name for n in self._table.referee.waiting(view))
        return f"{TIME_IS_UP} A bot plays this turn for {' and '.join(late) or 'the table'}."

    def _follow(self) -> Turn | None:
        """Bring the notes up to date with whose turn it is, and whether their time is running."""
        table, turn, now = self._table, self._table.notes.turn, self._now()
        looked, self._looked = self._looked, now
        seconds, progress = table.invitations.turn_seconds, table.match.world.progress
        if not seconds or progress.result or not (seats := tuple(table.referee.waiting())):
            return self._keep(None)
        stage, played = (progress.round, progress.active, progress.shared), len(table.match)
        # To take back a pass earns no more time, but to be asked again after a command does.
        asked_anew = turn and played != turn.played and not {*seats} <= {*turn.seats}
        if turn is None or asked_anew or (turn.stage, turn.seconds) != (stage, seconds):
            turn, self._late_moves = Turn(stage, seats, played, seconds, seconds), 0
        elif turn.seats != seats:
            turn = replace(turn, seats=seats, played=played)
        if turn.since and seconds < HOUR and now - looked > _LONGEST_GAP:
            turn = replace(turn, left=turn.left - max(0, looked - turn.since), since=None)
        if (running := self._is_running()) != (turn.since is not None):
            turn = replace(turn, left=self._left(turn), since=now if running else None)
        return self._keep(turn)

    def _is_running(self) -> bool:
        table = self._table
        if table.invitations.paused or table.trouble:
            return False
        held_up = any(visitor.holds_clock for visitor in table.visitors)
        return table.invitations.turn_seconds >= HOUR or (bool(table.present()) and not held_up)

    def _left(self, turn: Turn) -> float:
        return turn.left - (max(0, self._now() - turn.since) if turn.since else 0)

    def _keep(self, turn: Turn | None) -> Turn | None:
        if turn is not self._table.notes.turn:
            self._table.notes = replace(self._table.notes, turn=turn)
        return turn


def seconds_in(written: str) -> int:
    """Of `90`, `90s`, `5 min`, `12h` or `3 days`. `off` is 0."""
    text = written.strip().lower()
    if text in ("off", "0"):
        return 0
    if found := re.fullmatch(r"([0-9]{1,8}(?:\.[0-9]{1,2})?) *([a-z]*)", text):
        word = found[2] or "s"
        unit = next((n for name, n in _UNITS.items() if f"{name}s".startswith(word)), 0)
        unit = unit or {"secs": 1, "mins": MINUTE, "hr": HOUR, "hrs": HOUR}.get(word, 0)
        if 1 <= (seconds := round(float(found[1]) * unit)) <= LONGEST_TURN:
            return seconds
    raise InputError(f"a turn's time is off, or from 1s to 30d, as in 5m; not {written!r:.40}")


def in_words(seconds: int) -> str:
    name, unit = next((name, unit) for name, unit in _UNITS.items() if seconds % unit == 0)
    return f"{seconds // unit} {name}" + "s" * (seconds != unit)


def _on_the_dial(left: float) -> str:
    """Coarse until near the end, since each change is a new picture for every screen."""
    unit = next((unit for unit in (DAY, HOUR, MINUTE) if left > 2 * unit), 0)
    if unit:
        return in_words(math.ceil(left / unit) * unit)
    return "{}:{:02}".format(*divmod(max(0, math.ceil(left)), MINUTE))
