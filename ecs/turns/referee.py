"""The referee: the one door between everybody at a table and its match."""

import contextlib
import time
from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from ecs.basics.errors import PLUGIN_FAILURES, InputError
from ecs.core.commands import Command
from ecs.core.onlooker import OnlookerView
from ecs.core.reader import Reader
from ecs.core.seat_view import NOT_YOURS_TO_DECIDE, SeatView
from ecs.core.turn_order import TurnOrder
from ecs.matches.match import NOTHING_TO_UNDO, Match, Outcome
from ecs.matches.resigning import Resign
from ecs.matches.seats import stand_in
from ecs.turns.bot_turns import bot_turns, take_turn
from ecs.turns.bots import seating_of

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
        self.views = [match.view(seat) for seat in range(len(match.seats))]
        self._order, self._seated_by = TurnOrder(match.world, seating_of(match)), match.setup
        self.onlooker = self._order.onlooker
        #: Those whose last pass was their own word, and not their screen's.
        self._spoken: set[int] = set()
        #: An enemy's moves, until its turn ends or something else is published.
        self._unpublished: list[Outcome] = []
        self.publish([])

    # Who may act

    @property
    def order(self) -> TurnOrder:
        if self._seated_by is not self.match.setup:  # Somebody has changed seats.
            self._order.seating, self._seated_by = seating_of(self.match), self.match.setup
        return self._order

    @property
    def passed(self) -> set[int]:
        """The seats that have passed in the step that the table is deciding."""
        return self._order.passed

    @property
    def enemys_turn(self) -> bool:
        progress = self.match.world.progress
        return not progress.over and progress.active >= len(self.match.setup.seats)

    def waiting(self, viewer: Reader | None = None) -> list[int]:
        """The people whose answer is needed now. Where any one's will do, the first of them.

        Whatever a seat or a watcher is told must come with their view, since who must act may be
        a secret. It then names those who seem to be needed, and is sure only of their own seat.
        """
        if isinstance(viewer, SeatView) and self.match.ruleset.concealers:
            awaited = self._awaited_as_seen(viewer)
        else:
            awaited = self.order.awaited()
        people, any_one = self._people_among(awaited, viewer or self.match.world)
        return people[:1] if any_one else people

    def may_answer(self, seat: int) -> bool:
        return seat in self._people_among(self.order.awaited(), self.match.world)[0]

    def refusal(self, command: Command, seats: Senders) -> str | None:
        if seats is None:
            return self.match.world.refusal(command)
        if not seats:
            return NOT_YOURS_TO_DECIDE
        view = self.views[self._sender(command, seats)]
        reason = view.refusal(command)
        return reason and (view.apparent_refusal(command) or reason)

    def undo_refusal(self, seats: Senders) -> str | None:
        if self._passes_of(seats) or self._to_take_back(seats):
            return None
        match, progress = self.match, self.match.world.progress
        if progress.over:
            return "The game is over."
        if seats and set(seats).issubset(progress.resigned or ()):
            return "Giving up cannot be taken back."
        senders = map(match.sender_of, range(len(match) - match.undoable, len(match)))
        if set(senders).intersection(seats or ()):
            return "Somebody else has played since your last move, so it cannot be taken back."
        own = match.people() if seats is None else seats
        if match.world.sealed and match.outcomes and match.outcomes[-1].seat in own:
            return "A move that uses chance or reveals something cannot be taken back."
        return NOTHING_TO_UNDO

    def resign_refusal(self, seats: Senders = None) -> str | None:
        if self.match.world.progress.over:
            return "The game is over."
        if self._giving_up(seats):
            return None
        if seats is None and self.match.people():
            return "Say which seat gives up."
        return "Only a person who plays can give up."

    # People

    def send(self, command: Command | str, seats: Senders = None) -> Outcome:
        """Play a command for whichever of `seats` it belongs to, or pass for them all."""
        match = self.match
        try:
            if isinstance(command, str):
                command = match.parse(command, self._speaker(seats) if seats else None)
            if type(command) not in match.ruleset.commands:
                return Outcome(command, error=f"{match.ruleset.title} has no such command.")
            if reason := self.refusal(command, seats):
                return Outcome(command, error=reason)
            sender = self._sender(command, seats)
        except InputError as error:
            return Outcome(None, error=str(error))
        except PLUGIN_FAILURES as error:
            raise match.ruleset.fault(f"checking '{command}'", error) from error
        passing = match.people() or self.order.players if seats is None else seats
        outcome = take_turn(match, self.order, command, sender, passing)
        if outcome is None:
            self._spoken.update(passing)
        return self._announced(outcome, command, sender)

    def go_on_unasked(self, command: Command, seats: Sequence[int]) -> Outcome:
        """These seats have nothing to decide. `command` is played once nobody else has either."""
        if not self.match.world.progress.shared or self.refusal(command, seats):
            return self.send(command, seats)
        onward = self.order.pass_for(seats, command)
        outcome = None if onward is None else self.match.play(onward)
        return self._announced(outcome, command, self._speaker(seats))

    def undo(self, seats: Senders = None) -> Outcome:
        """Take back a pass, or else these seats' last command and any bots' replies to it."""
        outcome = Outcome(None)
        if passes := self._passes_of(seats):
            self.passed.difference_update(passes)
        elif count := self._to_take_back(seats):
            outcome = self.match.undo(count)
            self.order.ask_again()
        else:
            outcome = Outcome(None, error=self.undo_refusal(seats))
        if outcome.ok:
            self.publish([])
        return outcome

    def resign(self, seats: Senders = None) -> Outcome:
        """Give up, as a loss. Bots take these seats if other people play on; if not, it is over."""
        if reason := self.resign_refusal(seats):
            return Outcome(None, error=reason)
        match, leaving = self.match, self._giving_up(seats)
        others_stay = leaving != match.people()
        then = "continue" if others_stay else "end"
        outcome = match.play(Resign(tuple(leaving), then), leaving[0])
        for seat in leaving if others_stay else ():
            match.reseat(seat, replace(match.seats[seat], player=stand_in(match.ruleset)))
        self.order.ask_again()
        self.publish([outcome])
        return outcome

    def publish(self, outcomes: Sequence[Outcome]) -> None:
        """Tell the listeners of a change, and have the bots look at the position afresh."""
        outcomes, self._unpublished = [*self._unpublished, *outcomes], []
        self._bots: Iterator[Outcome | None] | None = self.bot_turns()
        self._spoken &= self.passed
        for listener in list(self.listeners):
            listener(outcomes)

    @contextlib.contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """If the block raises, even by Ctrl+C, nothing that was done in it ever happened."""
        passed, spoken, unpublished = set(self.passed), set(self._spoken), list(self._unpublished)
        try:
            with self.match.all_or_nothing():
                yield
        except BaseException:
            self._order.passed, self._spoken, self._unpublished = passed, spoken, []
            self.publish([])
            self._unpublished = unpublished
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
                    self.publish([])
                    self._bots = bots
                    return
            if time.perf_counter() > deadline:
                return

    def let_bots_play(self) -> list[Outcome]:
        """`bot_turns` in one go."""
        outcomes = list(filter(None, self._bot_turns_from_here()))
        if outcomes:
            self.publish(outcomes)
        self._bots = None
        return outcomes

    def bot_turns(self) -> Iterator[Outcome | None]:
        """Play for the bots until a person must act, yielding each outcome, or None meanwhile."""
        yield from self._bot_turns_from_here()

    def _bot_turns_from_here(self) -> Iterator[Outcome | None]:
        last_round = self._max_rounds or self.match.ruleset.table.max_rounds
        return bot_turns(self.match, self.order, self.views, last_round)

    def _announced(self, outcome: Outcome | None, command: Command, sender: int) -> Outcome:
        if outcome is None:
            self.publish([])
            return Outcome(command, seat=sender)
        if outcome.ok:
            self.publish([outcome])
        return outcome

    def _giving_up(self, seats: Senders) -> list[int]:
        people = self.match.people()
        if seats is not None:
            return [seat for seat in people if seat in seats]
        # One player may run several seats.
        return people if len(people) == 1 or self.match.setup.players == 1 else self.waiting()[:1]

    def _awaited_as_seen(self, viewer: SeatView) -> list[int]:
        order = self.order
        others = set(order.named_as_seen(viewer))
        # A screen passes by itself when its seat has nothing to play, which may be a secret.
        if order.step() and order.passed.intersection(others, order.seating.people) <= self._spoken:
            others -= self._spoken & order.passed
        own = set() if isinstance(viewer, OnlookerView) else {viewer.seat}
        return sorted(others - own | own.intersection(order.awaited()))

    def _people_among(self, awaited: Sequence[int], viewer: Reader) -> tuple[list[int], bool]:
        """Those who may answer, and whether any one will do."""
        people, step = self.match.people(), self.order.step()
        asked = [seat for seat in awaited if seat in people]
        # A step that waits for no person still needs one of them to say "go on".
        if step and not (awaited if step.at_once else asked):
            return sorted(people, key=lambda seat: seat != viewer.progress.active), True
        return asked, False

    def _passes_of(self, seats: Senders) -> set[int]:
        people = self.match.people()
        return self.passed.intersection(people if seats is None else seats)

    def _to_take_back(self, seats: Senders) -> int:
        """How many commands lead back to the last one by a person, if that was one of `seats`."""
        match = self.match
        for count in range(1, match.undoable + 1):
            sender = match.sender_of(len(match) - count)
            if seats is None and not match.ruleset.table.take_backs:
                return count
            if sender in match.people():
                return count if seats is None or sender in seats else 0
            if not match.ruleset.table.take_backs:
                # A person's bare line for the table, in a save that kept no senders.
                return count if set(match.people()).issubset(seats or ()) else 0
        return 0

    def _sender(self, command: Command, seats: Senders) -> int:
        owner = command.private_to(self.match.world)
        if owner is not None and (seats is None or owner in seats):
            return owner
        return self._speaker(self.match.people() if seats is None else seats)

    def _speaker(self, seats: Sequence[int]) -> int:
        active = self.match.world.progress.active
        return active if active in seats or not seats else seats[0]


def let_bots_play(match: Match, max_rounds: int | None = None) -> list[Outcome]:
    """Play for the bots until a person must act, or a game of only bots stops."""
    return Referee(match, max_rounds).let_bots_play()
