"""A match: the one way for a world to change."""

import zlib
from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec

from ecs.commands import Command, parse_command
from ecs.errors import PLUGIN_FAILURES, InputError, unknown
from ecs.events import Event
from ecs.formats.snapshot import UNWRITABLE, Snapshot, restore_snapshot, take_snapshot
from ecs.reader import Reader
from ecs.seat_view import SeatView
from ecs.seats import HUMAN, Seat
from ecs.values import Values
from ecs.world import World

NOTHING_TO_UNDO = "There is nothing to undo in this turn."

# A larger world waits longer between checkpoints, but never so long that undo would be slow.
_LEAST_COMMANDS_BETWEEN_CHECKPOINTS = 50
_MOST_COMMANDS_BETWEEN_CHECKPOINTS = 250


class Outcome(NamedTuple):
    """What came of a command: its events, or why it was refused."""

    command: Command | None
    events: Sequence[Event] = ()
    error: str | None = None
    #: Who played it.
    seat: int = 0

    @property
    def ok(self) -> bool:
        return self.error is None

    def mark(self) -> str:
        """A short fingerprint, by which a replay finds where it first went another way."""
        try:
            return f"{zlib.crc32(msgspec.json.encode(self.events)) & 0xFFFF:04x}"
        except UNWRITABLE:  # A mod's odd event must not cost the log.
            return "0000"


class Setup(NamedTuple):
    """What is agreed before play, and holds for the whole log."""

    preset: str
    values: Values
    players: int
    seats: Sequence[Seat]


class Log(NamedTuple):
    """The commands since `start`, as a save holds them."""

    start: Snapshot
    lines: list[str]
    marks: list[str]


class Match:
    """Checks commands, applies them, logs them and takes them back.

    Start one with `ecs.opening.new_match`, or from a save or a code.
    """

    def __init__(self, world: World, setup: Setup, log: Log | None = None, undoable: int = 0):
        self.world = world
        self.ruleset = world.ruleset
        self.setup = setup
        enemies = [Seat(name, bot) for name, bot in self.ruleset.table.enemies.items()]
        self.seats = [*setup.seats, *enemies]
        #: Events of setting up, such as the first card turned over.
        self.opening: Sequence[Event] = world.events
        #: What was played since this object was made. A loaded match has an earlier log too.
        self.outcomes: list[Outcome] = []
        self.undoable = undoable
        self._checkpoint = take_snapshot(world)
        self._checkpoint_round = world.progress.round
        self._since_checkpoint: list[Command] = []
        self._log = log or Log(self._checkpoint, [], [])
        self._earlier = len(self._log.lines)

    def __len__(self) -> int:
        """How many commands the log holds."""
        return self._earlier + len(self.outcomes)

    def __bool__(self) -> bool:
        return True

    @property
    def log(self) -> Log:
        # Spelled out only when asked for, since a simulation never asks.
        for outcome in self.outcomes[len(self._log.lines) - self._earlier :]:
            self._log.lines.append(str(outcome.command))
            self._log.marks.append(outcome.mark())
        return self._log

    def view(self, seat: int | None = None) -> Reader:
        return self.world if seat is None else SeatView(self.world, seat)

    def state(self, seat: int | None = None) -> dict[str, Any]:
        return self.ruleset.state(self.view(seat))

    def legal(self, seat: int | None = None) -> list[Command]:
        return self.view(seat).legal()

    def seat_named(self, name: str) -> int:
        known = {str(number): number for number in range(len(self.seats))}
        known = {seat.name.lower(): number for number, seat in enumerate(self.seats)} | known
        wanted = " ".join(name.lower().split())
        if wanted not in known:
            raise InputError(unknown("seat", wanted, known))
        return known[wanted]

    def people(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.player == HUMAN]

    def parse(self, line: str) -> Command:
        return parse_command(line, self.ruleset.commands).respelled(self.world)

    def play(self, command: Command | str) -> Outcome:
        """Apply a command whole, or refuse it and change nothing.

        If a plugin raises, the match is put back as it was and `PluginFault` is raised.
        """
        world = self.world
        try:
            if isinstance(command, str):
                command = self.parse(command)
            elif type(command) not in self.ruleset.commands:
                return Outcome(command, error=f"{self.ruleset.title} has no such command.")
            if reason := world.refusal(command):
                return Outcome(command, error=reason)
        except InputError as error:
            return Outcome(None, error=str(error))
        except PLUGIN_FAILURES as error:
            raise self.ruleset.fault(f"checking '{command}'", error) from error

        progress = world.progress
        seat, round_before = progress.active, progress.round
        self._keep_checkpoint(round_before)
        try:
            events = self._apply(command)
        except PLUGIN_FAILURES as error:
            self._rewind()
            raise self.ruleset.fault(f"applying '{command}'", error) from error
        outcome = Outcome(command, events, None, seat)
        self._since_checkpoint.append(command)
        self.outcomes.append(outcome)
        same_turn = progress.active == seat and progress.round == round_before
        final = world.sealed or progress.over or not same_turn
        self.undoable = 0 if final else self.undoable + 1
        return outcome

    def undo(self) -> Outcome:
        """Take back the last command, if it belongs to this turn and revealed nothing."""
        if not self.undoable:
            return Outcome(None, error=NOTHING_TO_UNDO)
        if not self._since_checkpoint and not self._recover_earlier_commands():
            self.undoable = 0
            return Outcome(None, error="This game was saved under other rules; undo stops here.")
        command = self._since_checkpoint.pop()
        self._rewind()
        self.undoable -= 1
        if self.outcomes:
            self.outcomes.pop()
        else:
            self._earlier -= 1
        del self._log.lines[len(self) :], self._log.marks[len(self) :]
        return Outcome(command)

    def _apply(self, command: Command) -> list[Event]:
        world = self.world
        world.events, world.sealed = [], False
        world.run(command)
        world.steps += 1
        world.revision += 1
        return world.events

    def _keep_checkpoint(self, round_now: int) -> None:
        played = len(self._since_checkpoint)
        if played < _LEAST_COMMANDS_BETWEEN_CHECKPOINTS or round_now == self._checkpoint_round:
            return
        if played >= self.world.size or played >= _MOST_COMMANDS_BETWEEN_CHECKPOINTS:
            self._checkpoint = take_snapshot(self.world)
            self._checkpoint_round = round_now
            self._since_checkpoint = []

    def _rewind(self) -> None:
        restore_snapshot(self.world, self._checkpoint)
        self.world.retracing = True
        for command in self._since_checkpoint:
            self._apply(command)
        self.world.retracing = False

    def _recover_earlier_commands(self) -> bool:
        """Undo past a load needs the saved log, which counts only if it still leads here."""
        from ecs.replay import Replay  # noqa: PLC0415 - a replay is itself made of a match

        replay = Replay(self.ruleset, self.setup, self.log)
        replay.seek(len(self))
        twin = replay.match
        if not twin._since_checkpoint or take_snapshot(twin.world) != take_snapshot(self.world):
            return False
        self._checkpoint, self._since_checkpoint = twin._checkpoint, twin._since_checkpoint
        self._checkpoint_round = twin._checkpoint_round
        return True
