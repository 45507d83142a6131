"""A match: the one way for a world to change."""

import contextlib
import zlib
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, overload

import msgspec

from ecs.basics.errors import PLUGIN_FAILURES, InputError, PluginFault, unknown
from ecs.core.commands import Command, parse_command
from ecs.core.events import Event
from ecs.core.reader import Reader
from ecs.core.seat_view import SeatView
from ecs.core.snapshot import UNWRITABLE, Snapshot, restore_snapshot, take_snapshot
from ecs.core.values import Values
from ecs.core.world import World
from ecs.matches.resigning import Resign, resign
from ecs.matches.seats import HUMAN, Seat

NOTHING_TO_UNDO = "There is nothing to undo in this turn."

# Few enough that undo is quick, and so many that copying the world adds little to each.
_COMMANDS_BETWEEN_CHECKPOINTS = 80
# Bots undo nothing, so their games go back only after a fault.
_COMMANDS_BETWEEN_CHECKPOINTS_OF_BOTS = 1000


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


class MatchTerms(NamedTuple):
    """What is agreed before play, and holds for the whole log."""

    preset: str
    values: Values
    players: int
    seats: Sequence[Seat]


class Log(NamedTuple):
    """The commands since `start`, as a save holds them."""

    start: Snapshot
    lines: list[str]
    #: Each `Outcome.mark`, and then `@SEAT` where the turn does not tell who sent the command.
    marks: list[str]


class Match:
    """Checks commands, applies them, logs them and takes them back.

    Start one with `ecs.opening.new_match`, or from a save or a code.
    """

    def __init__(self, world: World, setup: MatchTerms, log: Log | None = None, undoable: int = 0):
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
        # Neither is made before it is needed, since many forks are only looked at.
        self._checkpoint: World | None = None
        self._log = log
        self._start: World | None = None
        #: Sets the same match up again. Given before any command, it spares copying the world.
        self.start_again: Callable[[], Match] | None = None
        self._since_checkpoint: list[Command] = []
        self._earlier = len(log.lines) if log else 0
        #: The places in the log whose marks must name their sender.
        self._signed: set[int] = set()
        self._space_checkpoints()

    def __len__(self) -> int:
        """How many commands the log holds."""
        return self._earlier + len(self.outcomes)

    def __bool__(self) -> bool:
        return True

    def fork(self) -> "Match":
        """An independent match in the same position, with the same dice to come, and no log."""
        return Match(self.world.fork(), self.setup)

    def __deepcopy__(self, _memo: object) -> "Match":
        return self.fork()

    @property
    def log(self) -> Log:
        # Spelled out only when asked for, since a simulation never asks.
        if self._log is None:
            if self.start_again:
                self._last_checkpoint()
            self._log, self._start = Log(take_snapshot(self._start or self.world), [], []), None
        _, lines, marks = self._log
        # The marks are added last, so an interrupt here costs nothing.
        for place, outcome in enumerate(self.outcomes[len(marks) - self._earlier :], len(marks)):
            lines[place:] = [str(outcome.command)]
            marks.append(outcome.mark() + (f"@{outcome.seat}" if place in self._signed else ""))
        return self._log

    @overload
    def view(self, seat: int) -> SeatView: ...
    @overload
    def view(self, seat: None = None) -> Reader: ...
    def view(self, seat: int | None = None) -> Reader:
        """What a seat may know, or with none, the whole world."""
        if seat is None:
            return self.world
        return SeatView(self.world, seat, lambda sample: Match(sample, self.setup))

    def state(self, seat: int | None = None) -> dict[str, Any]:
        """The `state` that `run --json` prints, as `view(seat)` has it."""
        return self.ruleset.state(self.view(seat))

    def legal(self, seat: int | None = None) -> list[Command]:
        return self.view(seat).legal()

    def seat_names(self) -> dict[str, int]:
        """Each seat by its name in lower case, and by its number."""
        numbers = {str(number): number for number in range(len(self.seats))}
        return {seat.name.lower(): number for number, seat in enumerate(self.seats)} | numbers

    def seat_named(self, name: str) -> int:
        known, wanted = self.seat_names(), " ".join(name.lower().split())
        if wanted not in known:
            raise InputError(unknown("seat", wanted, known))
        return known[wanted]

    def people(self) -> list[int]:
        """The seats that no bot plays."""
        return [number for number, seat in enumerate(self.seats) if seat.player == HUMAN]

    def reseat(self, number: int, seat: Seat) -> None:
        """Give a player's seat another name or player. No rule reads either, so the log holds."""
        self.seats[number], self.world.names[number] = seat, seat.name
        self.setup = self.setup._replace(seats=self.seats[: len(self.setup.seats)])
        self._space_checkpoints()

    def sender_of(self, place: int) -> int:
        """Who sent the command at that place in the log, which must be one that can be undone."""
        if place >= self._earlier:
            return self.outcomes[place - self._earlier].seat
        named = self.sender_in(self.log.marks[place])
        return self.world.progress.active if named is None else named

    def sender_in(self, mark: str) -> int | None:
        """The seat that a mark of the log names."""
        return {str(seat): seat for seat in range(len(self.seats))}.get(mark.partition("@")[2])

    def parse(self, line: str, seat: int | None = None) -> Command:
        return parse_command(line, self.ruleset.commands).respelled(self.view(seat))

    def play_logged(self, line: str, mark: str = "") -> Outcome:
        """Play a line of a log, which unlike a typed one may be a resignation."""
        return self.play(Resign.logged(line) or line, self.sender_in(mark))

    def play(self, command: Command | str, sender: int | None = None) -> Outcome:
        """Apply a command whole, or refuse it and change nothing.

        It is credited to `sender`, or else to the seat that it is private to, or the active one.
        If a plugin raises, the match is put back as it was and `PluginFault` is raised.
        """
        world = self.world
        try:
            if isinstance(command, str):
                command = self.parse(command)
            elif type(command) not in self.ruleset.commands and type(command) is not Resign:
                return Outcome(command, error=f"{self.ruleset.title} has no such command.")
            if reason := world.refusal(command):
                return Outcome(command, error=reason)
            if sender is None:
                sender = command.private_to(world)
        except InputError as error:
            return Outcome(None, error=str(error))
        except PLUGIN_FAILURES as error:
            raise self.ruleset.fault(f"checking '{command}'", error) from error
        return self._play_legal(command, sender)

    def _play_legal(self, command: Command, sender: int | None) -> Outcome:
        world, progress = self.world, self.world.progress
        active, round_before = progress.active, progress.round
        can_go_back = self._checkpoint or self.start_again
        if not can_go_back or len(self._since_checkpoint) >= self._checkpoint_after:
            self._keep_checkpoint(round_before)
        place = self._earlier + len(self.outcomes)
        played, undoable = len(self._since_checkpoint), self.undoable
        try:
            events = self._apply(command)
            seat = active if sender is None else sender
            outcome = tuple.__new__(Outcome, (command, events, None, seat))  # Twice as quick.
            take_backs = self.ruleset.table.take_backs
            if take_backs or seat != active:
                self._signed.add(place)
            self._since_checkpoint.append(command)
            self.outcomes.append(outcome)
            same_turn = progress.active == active and progress.round == round_before
            final = world.sealed or progress.over or not (same_turn or take_backs)
            self.undoable = 0 if final else undoable + 1
        except BaseException as error:
            self.undoable = undoable
            self._shorten_log(place)
            self._recover(played)
            if isinstance(error, PLUGIN_FAILURES):
                raise self.ruleset.fault(f"applying '{command}'", error) from error
            raise
        return outcome

    def undo(self, count: int = 1) -> Outcome:
        """Take back the last commands, if they belong to this turn and revealed nothing.

        If a plugin raises on the way, nothing is taken back and `PluginFault` is raised.
        """
        if not 0 < count <= self.undoable:
            return Outcome(None, error=NOTHING_TO_UNDO)
        if len(self._since_checkpoint) < count and not self._recall_whole_log():
            self.undoable = 0
            return Outcome(None, error="This game was saved under other rules; undo stops here.")
        kept, command = self._since_checkpoint[:-count], self._since_checkpoint[-count]
        try:
            with self.all_or_nothing(), self.world.put_back_on_failure():
                self._retrace(kept)
                self._since_checkpoint, self.undoable = kept, self.undoable - count
                self._shorten_log(len(self) - count)
        except PLUGIN_FAILURES as error:
            raise self.ruleset.fault(f"undoing '{command}'", error) from error
        return Outcome(command)

    @contextlib.contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """If the block raises, even by Ctrl+C, take back whatever was done in it, however final."""
        self._last_checkpoint()
        # Play only adds to the lists here, and an undo replaces them.
        before, length, played = dict(vars(self)), len(self), len(self._since_checkpoint)
        try:
            yield
        except BaseException as error:
            changed = len(self) != length or self.outcomes is not before["outcomes"]
            vars(self).update(before)
            self._shorten_log(length)
            for number, seat in enumerate(self.setup.seats):
                self.reseat(number, seat)
            if changed or not isinstance(error, PLUGIN_FAILURES):
                self._recover(played)
            raise

    def _apply(self, command: Command) -> list[Event]:
        if type(command) is Resign:
            return resign(self.world, command)
        events = self.world.apply(command)
        if not 0 <= (active := self.world.progress.active) < len(self.seats):
            raise ValueError(f"progress.active is {active}, which is no seat")
        return events

    def _last_checkpoint(self) -> World:
        if self._checkpoint is None:
            self._checkpoint = self.start_again().world if self.start_again else self.world.fork()
            self._start = None if self._log else self._checkpoint
        return self._checkpoint

    def _space_checkpoints(self) -> None:
        self._checkpoint_after = (
            _COMMANDS_BETWEEN_CHECKPOINTS
            if self.people()
            else _COMMANDS_BETWEEN_CHECKPOINTS_OF_BOTS
        )

    def _keep_checkpoint(self, round_now: int) -> None:
        if round_now != self._last_checkpoint().progress.round:
            self._checkpoint, self._since_checkpoint = self.world.fork(), []

    def _retrace(self, commands: Sequence[Command]) -> None:
        self.world.become(self._last_checkpoint())
        for command in commands:
            self._apply(command)

    def _recover(self, played: int) -> None:
        """Go back to that many commands after the checkpoint."""
        self._since_checkpoint = self._since_checkpoint[:played]
        self.world.retracing = True
        try:
            self._retrace(self._since_checkpoint)
        finally:
            self.world.retracing = False

    def _shorten_log(self, length: int) -> None:
        self._earlier = min(self._earlier, length)
        self.outcomes = self.outcomes[: length - self._earlier]
        if log := self._log:
            self._log = Log(log.start, log.lines[:length], log.marks[:length])
        self._signed = {place for place in self._signed if place < length}

    def _recall_whole_log(self) -> bool:
        """Undo past a checkpoint needs the log, which counts only if it still leads here."""
        log, world = self.log, World(self.ruleset, self.world._values, self.world.seed)
        world.names += self.world.names
        restore_snapshot(world, log.start)
        twin = Match(world, self.setup)
        commands: list[Command] = []
        try:
            for place, line in enumerate(log.lines):
                if place == len(log.lines) - self.undoable:
                    checkpoint, commands = world.fork(), []
                outcome = twin.play_logged(line)
                if outcome.error or outcome.command is None:
                    return False
                commands.append(outcome.command)
                twin.outcomes.clear()
        except PluginFault:
            return False
        if take_snapshot(world) != take_snapshot(self.world):
            return False
        self._checkpoint, self._since_checkpoint = checkpoint, commands
        return True
