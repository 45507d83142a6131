"""Whose answer the game needs, and who has passed."""

from collections.abc import Sequence

from ecs.basics.errors import PLUGIN_FAILURES
from ecs.core.commands import Command
from ecs.core.declarations import TableStep
from ecs.core.onlooker import OnlookerView
from ecs.core.seat_view import SeatView
from ecs.core.standings import player_seats
from ecs.matches.match import Match, Outcome
from ecs.matches.seats import HUMAN
from ecs.search.names import is_search
from ecs.turns.bots import bot_named


class Waiting:
    """Works out who is waited for, and remembers who has passed. Passes are no part of a match."""

    def __init__(self, match: Match) -> None:
        self._match = match
        world = self._world = match.world
        self.passed: set[int] = set()
        self._onlooker = OnlookerView(world)
        self._known: tuple[int, list[int]] | None = None
        ruleset = world.ruleset
        # Listing commands is dear, so it is done only where the turn may not tell who decides.
        self._by_legal_lists = (
            bool(ruleset.private_commands)
            and not ruleset.table_steps
            and len(player_seats(world)) > 1
        )

    def step(self) -> TableStep | None:
        """The step that the whole table is deciding, if passing can end it."""
        world = self._world
        if not world.progress.shared:
            return None
        return next((step for step in world.ruleset.table_steps if world.legal(step.onward)), None)

    def seats(self) -> list[int]:
        """The seats, of people or bots, that have yet to answer."""
        world = self._world
        if self._known is None or self._known[0] != world.revision:
            try:
                self._known = world.revision, self._waited_for()
            except PLUGIN_FAILURES as error:
                raise world.ruleset.fault("saying who is waited for", error) from error
        return [seat for seat in self._known[1] if seat not in self.passed]

    def people(self) -> list[int]:
        """Those who may answer now, the first to be asked first."""
        people = self._match.people()
        if self.for_nobody_in_particular():
            return sorted(people, key=lambda seat: seat != self._world.progress.active)
        return [seat for seat in self.seats() if seat in people]

    def for_nobody_in_particular(self) -> bool:
        """A step that waits for no person still needs one of them to say "go on"."""
        step, seats = self.step(), self.seats()
        return step is not None and (not seats if step.at_once else all(map(self.is_a_bot, seats)))

    def still_thinking(self) -> list[int]:
        """Search takes too long to interject, so a table step waits for it as for a person."""
        ruleset, seats = self._match.ruleset, enumerate(self._match.seats)
        searching = [n for n, seat in seats if is_search(ruleset, seat.player)]
        slow = [seat for seat in searching if not (seat in self.passed or self.interjects(seat))]
        return slow and [seat for seat in self.holders()[0] if seat in slow]

    def is_a_bot(self, seat: int) -> bool:
        return self._match.seats[seat].player != HUMAN

    def interjects(self, seat: int) -> bool:
        bot = bot_named(self._match.ruleset, self._match.seats[seat].player)
        return bool(bot and bot.interject)

    def only_the_active_seat(self) -> bool:
        world, progress = self._world, self._world.progress
        if progress.shared:
            return False
        return not self._by_legal_lists or bool(SeatView(world, progress.active).legal())

    def holders(self) -> tuple[list[int], bool]:
        """The seats with a legal command of their own, and whether any is open to all."""
        world = self._world
        owners = {command.private_to(world) for command in world.legal()}
        return sorted(seat for seat in owners if seat is not None), None in owners

    # Passing

    def is_a_pass(self, command: Command) -> bool:
        world = self._world
        steps = world.ruleset.table_steps if world.progress.shared else ()
        return any(type(command) is step.onward for step in steps)

    def pass_for(self, seats: Sequence[int] | None, onward: Command) -> Outcome | None:
        """The outcome of going on, or None while somebody is still waited for."""
        people, step = self._match.people(), self.step()
        self.passed.update(people if seats is None else seats)
        # Unless they take a turn of their own, bots have spoken up by now or never will.
        heeded = range(len(self._match.seats)) if step and step.at_once else people
        if heeded and any(seat in heeded for seat in self.seats()):
            return None
        if step and not step.at_once and people and self.still_thinking():
            return None
        outcome = self._match.play(onward)
        self.passed.clear()
        return outcome

    def play(self, command: Command, sender: int) -> Outcome:
        """A command asks everybody again, or only its sender where all play at once."""
        if not self.passed:
            return self._match.play(command, sender)
        step, progress = self.step(), self._world.progress
        round_before = progress.round
        outcome = self._match.play(command, sender)
        if outcome.ok:
            goes_on = step is self.step() and progress.round == round_before
            self.passed.discard(sender)
            if not (step and step.at_once and goes_on):
                self.passed.clear()
        return outcome

    def ask_again(self) -> None:
        """After a change, passes stand only where all play at once."""
        if not ((step := self.step()) and step.at_once):
            self.passed.clear()

    def _waited_for(self) -> list[int]:
        world = self._world
        if world.progress.over:
            return []
        if self.only_the_active_seat():
            return [world.progress.active]
        if step := self.step():
            return sorted(set(step.waits_for(self._onlooker)))
        holders, open_to_all = self.holders()
        return list(player_seats(world)) if open_to_all else holders
