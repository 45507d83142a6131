"""The referee: the one door between everybody at a table and its match."""

import contextlib
import time
from collections.abc import Callable, Iterator, Sequence

from ecs.bots import Planner, bot_named
from ecs.commands import Command
from ecs.errors import PLUGIN_FAILURES, InputError
from ecs.limits import MAX_COMMANDS_IN_ROUND
from ecs.match import NOTHING_TO_UNDO, Match, Outcome
from ecs.onlooker import OnlookerView
from ecs.search.names import is_search
from ecs.seat_view import NOT_YOURS_TO_DECIDE, SeatView
from ecs.seats import HUMAN
from ecs.waiting import Waiting

#: Those whom a screen or a line speaks for. None is whoever runs the table, and may play any seat.
Senders = Sequence[int] | None
#: Told each batch of accepted commands. A pass, an undo or a jump is an empty batch.
Listener = Callable[[Sequence[Outcome]], None]


class Referee:
    """Takes commands from seats, plays the bots once for the table, and says who is waited for."""

    def __init__(self, match: Match, max_rounds: int | None = None) -> None:
        self.listeners: list[Listener] = []
        self._max_rounds = max_rounds
        self.take_over(match)

    def take_over(self, match: Match) -> None:
        """Go on with another match, as after a jump in a replay."""
        self.match = match
        #: What each seat may know, and what all of them do.
        self.views = [SeatView(match.world, seat) for seat in range(len(match.seats))]
        self.onlooker = OnlookerView(match.world)
        self._waiting = Waiting(match.world)
        self._unpublished: list[Outcome] = []
        self.publish([])

    # Who may act

    @property
    def passed(self) -> set[int]:
        """The seats that have passed in the step that the table is deciding."""
        return self._waiting.passed

    @property
    def enemys_turn(self) -> bool:
        progress = self.match.world.progress
        return not progress.over and progress.active >= len(self.match.setup.seats)

    def waiting(self) -> list[int]:
        """The people whose answer is needed now. Where any one's will do, the first of them."""
        return self._deciding()[: 1 if self._nobody_in_particular() else None]

    def may_answer(self, seat: int) -> bool:
        return seat in self._deciding()

    def refusal(self, command: Command, seats: Senders) -> str | None:
        if seats is None:
            return self.match.world.refusal(command)
        if not seats:
            return NOT_YOURS_TO_DECIDE
        view = self.views[self._sender(command, seats)]
        reason = view.refusal(command)
        return reason and (view.apparent_refusal(command) or reason)

    def undo_refusal(self, seats: Senders) -> str | None:
        return None if self._passes_of(seats) or self._to_take_back(seats) else NOTHING_TO_UNDO

    # People

    def send(self, command: Command | str, seats: Senders = None) -> Outcome:
        """Play a command for whichever of `seats` it belongs to, or pass for them all."""
        match = self.match
        try:
            if isinstance(command, str):
                command = match.parse(command, self._speaker(seats) if seats else None)
            if type(command) not in match.ruleset.commands:
                return match.play(command)
            if reason := self.refusal(command, seats):
                return Outcome(command, error=reason)
            sender = self._sender(command, seats)
        except InputError as error:
            return Outcome(None, error=str(error))
        except PLUGIN_FAILURES as error:
            raise match.ruleset.fault(f"checking '{command}'", error) from error
        if self._is_a_pass(command):
            return self._announced(self._pass(command, seats), command, sender)
        return self._announced(self._play(command, sender), command, sender)

    def go_on_unasked(self, command: Command, seats: Sequence[int]) -> Outcome:
        """These seats have nothing to decide. `command` is played once nobody else has either."""
        if not self.match.world.progress.shared or self.refusal(command, seats):
            return self.send(command, seats)
        return self._announced(self._pass(command, seats), command, self._speaker(seats))

    def undo(self, seats: Senders = None) -> Outcome:
        """Take back a pass, or else these seats' last command and any bots' replies to it."""
        outcome = Outcome(None)
        if passes := self._passes_of(seats):
            self.passed.difference_update(passes)
        elif count := self._to_take_back(seats):
            outcome = self.match.undo(count)
            self._forget_passes()
        else:
            outcome = Outcome(None, error=NOTHING_TO_UNDO)
        if outcome.ok:
            self.publish([])
        return outcome

    def publish(self, outcomes: Sequence[Outcome]) -> None:
        """Tell the listeners of a change, and have the bots look at the position afresh."""
        self._bots: Iterator[Outcome | None] | None = self.bot_turns()
        for listener in list(self.listeners):
            listener(outcomes)

    @contextlib.contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """If the block raises, whatever was played or passed in it never happened."""
        passed = set(self.passed)
        try:
            with self.match.all_or_nothing():
                yield
        except PLUGIN_FAILURES:
            self._waiting.passed = passed
            self._unpublished = []
            self.publish([])
            raise

    # Bots

    @property
    def bots_pending(self) -> bool:
        """Whether `run_bots` may still have something to do."""
        return self._bots is not None

    def run_bots(self, seconds: float) -> None:
        """Let them think for about that long, or play once. An enemy's moves are shown together."""
        deadline = time.perf_counter() + seconds
        while (bots := self._bots) is not None:
            enemy = self.enemys_turn
            try:
                outcome = next(bots)
            except StopIteration:
                self._bots = None
                return
            if outcome is not None:
                self._unpublished.append(outcome)
                if not (enemy and self.enemys_turn):
                    outcomes, self._unpublished = self._unpublished, []
                    self.publish(outcomes)
                    self._bots = bots
                    return
            if time.perf_counter() > deadline:
                return

    def let_bots_play(self) -> list[Outcome]:
        """`bot_turns` in one go."""
        outcomes = [outcome for outcome in self.bot_turns() if outcome is not None]
        if outcomes:
            self.publish(outcomes)
        self._bots = None
        return outcomes

    def bot_turns(self) -> Iterator[Outcome | None]:
        """Play for the bots until a person must act, yielding each outcome, or None meanwhile.

        A game of only bots stops at its result, after its last round, or if a round never ends.
        A bot that raises, or whose command is refused, ends it with a `PluginFault`.
        """
        match, planner = self.match, Planner(self.match)
        alone, progress = not match.people(), match.world.progress
        last_round = self._max_rounds or match.ruleset.table.max_rounds
        in_round = 0
        while not progress.over and in_round < MAX_COMMANDS_IN_ROUND:
            if alone and (progress.result or progress.round > last_round):
                return
            round_before = progress.round
            seat, command = self._interjection(planner) if progress.shared else (None, None)
            must_play = True
            if seat is None:
                seat, must_play = self._bot_to_play(alone)
                if seat is None:
                    return
                command = planner.next_command(self.views[seat])
            if command is None:
                yield None
                continue
            yield self._play_for_bot(planner, command, seat, must_play)
            in_round = in_round + 1 if progress.round == round_before else 0

    def _interjection(self, planner: Planner) -> tuple[int | None, Command | None]:
        for view in self.views:
            if (command := planner.interjection(view)) is not None:
                return view.seat, command
        return None, None

    def _bot_to_play(self, alone: bool) -> tuple[int | None, bool]:
        """Its seat, and whether it must play. If not, anything but a command of its own passes."""
        waiting, active = self._waiting, self.match.world.progress.active
        if waiting.only_the_active_seat():
            return active if self._is_a_bot(active) else None, True
        if step := waiting.step():
            if step.at_once and (bots := list(filter(self._is_a_bot, waiting.seats()))):
                return bots[0], True
            for seat in self._still_thinking():
                if not (alone and seat == active):
                    return seat, False
        else:
            holders, open_to_all = waiting.holders()
            for seat in filter(self._is_a_bot, holders):
                if not open_to_all:
                    return seat, True
                speaks_up = self._interjects(seat)
                if not (speaks_up or seat in self.passed or (alone and seat == active)):
                    return seat, False
        return active if alone else None, True

    def _interjects(self, seat: int) -> bool:
        bot = bot_named(self.match.ruleset, self.match.seats[seat].player)
        return bool(bot and bot.interject)

    def _still_thinking(self) -> list[int]:
        """Search takes too long to interject, so a table step waits for it as for a person."""
        ruleset, seats = self.match.ruleset, enumerate(self.match.seats)
        searching = [n for n, seat in seats if is_search(ruleset, seat.player)]
        slow = [seat for seat in searching if not (seat in self.passed or self._interjects(seat))]
        return slow and [seat for seat in self._waiting.holders()[0] if seat in slow]

    def _play_for_bot(
        self, planner: Planner, command: Command, seat: int, must_play: bool
    ) -> Outcome | None:
        match = self.match
        if not isinstance(command, Command):
            raise planner.fault(seat, TypeError(f"it gave {command!r:.60}, not a command"))
        if not must_play and command.private_to(match.world) is None:
            self.passed.add(seat)
            planner.start_afresh()
            step = self._waiting.step()
            if step is None or self.passed.isdisjoint(match.people()):
                return None
            return self._pass(match.world.legal(step.onward)[0], [seat])
        if not self.views[seat].may_send(command):
            outcome: Outcome | None = Outcome(command, error=NOT_YOURS_TO_DECIDE)
        elif self._is_a_pass(command):
            outcome = self._pass(command, [seat])
        else:
            outcome = self._play(command, seat)
        if outcome is None:
            planner.start_afresh()
        elif outcome.error:
            complaint = f"its command '{command}' was refused: {outcome.error}"
            raise planner.fault(seat, ValueError(complaint))
        elif not match.ruleset.table.take_backs:
            match.undoable = 0
        return outcome

    # Playing and passing

    def _play(self, command: Command, sender: int) -> Outcome:
        if not self.passed:
            return self.match.play(command, sender)
        step, progress = self._waiting.step(), self.match.world.progress
        round_before = progress.round
        outcome = self.match.play(command, sender)
        if outcome.ok:
            goes_on = step is self._waiting.step() and progress.round == round_before
            self.passed.discard(sender)
            if not (step and step.at_once and goes_on):
                self.passed.clear()
        return outcome

    def _is_a_pass(self, command: Command) -> bool:
        world = self.match.world
        steps = world.ruleset.table_steps if world.progress.shared else ()
        return any(type(command) is step.onward for step in steps)

    def _pass(self, onward: Command, seats: Senders) -> Outcome | None:
        """The outcome of going on, or None while somebody is still waited for."""
        people, step = self.match.people(), self._waiting.step()
        self.passed.update(people if seats is None else seats)
        # Unless they take a turn of their own, bots have spoken up by now or never will.
        heeded = range(len(self.views)) if step and step.at_once else people
        if heeded and any(seat in heeded for seat in self._waiting.seats()):
            return None
        if step and not step.at_once and people and self._still_thinking():
            return None
        outcome = self.match.play(onward)
        self.passed.clear()
        return outcome

    def _announced(self, outcome: Outcome | None, command: Command, sender: int) -> Outcome:
        if outcome is None:
            self.publish([])
            return Outcome(command, seat=sender)
        if outcome.ok:
            self.publish([outcome])
        return outcome

    def _passes_of(self, seats: Senders) -> set[int]:
        people = self.match.people()
        return self.passed.intersection(people if seats is None else seats)

    def _forget_passes(self) -> None:
        if not ((step := self._waiting.step()) and step.at_once):
            self.passed.clear()

    def _to_take_back(self, seats: Senders) -> int:
        """How many commands lead back to the last one by a person, if that was one of `seats`."""
        match = self.match
        for count in range(1, match.undoable + 1):
            sender = match.sender_of(len(match) - count)
            if seats is None and not match.ruleset.table.take_backs:
                return count
            if not self._is_a_bot(sender):
                return count if seats is None or sender in seats else 0
            if not match.ruleset.table.take_backs:
                # A person's bare line for the table, in a save that kept no senders.
                return count if set(match.people()).issubset(seats or ()) else 0
        return 0

    def _deciding(self) -> list[int]:
        people = self.match.people()
        if self._nobody_in_particular():
            return sorted(people, key=lambda seat: seat != self.match.world.progress.active)
        return [seat for seat in self._waiting.seats() if seat in people]

    def _nobody_in_particular(self) -> bool:
        """A step that waits for no person still needs one of them to say "go on"."""
        step, seats = self._waiting.step(), self._waiting.seats()
        return step is not None and (not seats if step.at_once else all(map(self._is_a_bot, seats)))

    def _sender(self, command: Command, seats: Senders) -> int:
        owner = command.private_to(self.match.world)
        if owner is not None and (seats is None or owner in seats):
            return owner
        return self._speaker(self.match.people() if seats is None else seats)

    def _speaker(self, seats: Sequence[int]) -> int:
        active = self.match.world.progress.active
        return active if active in seats or not seats else seats[0]

    def _is_a_bot(self, seat: int) -> bool:
        return self.match.seats[seat].player != HUMAN


def let_bots_play(match: Match, max_rounds: int | None = None) -> list[Outcome]:
    """Play for the bots until a person must act, or a game of only bots stops."""
    return Referee(match, max_rounds).let_bots_play()
