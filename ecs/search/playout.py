"""Playing on in a sample: who decides, what they may do, and how it turned out for each."""

import math
from collections.abc import Iterator, Sequence

from ecs.basics.streams import Stream
from ecs.core.commands import Command
from ecs.core.declarations import TableStep
from ecs.core.events import Event
from ecs.core.seat_view import SeatView
from ecs.core.standings import player_seats, result_of_play
from ecs.core.world import World

_WORTH = {"won": 1.0, "drawn": 0.5, None: 0.5, "lost": 0.0}
# These are small, and so only tell equal results apart: by the score, by winning sooner or losing
# later, and by wasting no command.
_WORTH_OF_SCORE = 0.01
_FADING_A_ROUND = 0.999
_COST_OF_A_COMMAND = 1e-8


class Pass(Command, frozen=True):
    """Leaving it to the others, where the rules have no command for that."""

    form = "(pass)"


class Playout:
    """A table at which every seat is played in turn, as the referee would ask them."""

    def __init__(self, world: World, dice: Stream) -> None:
        self.world = world
        self.progress = world.progress
        self.dice = dice
        self.length = 0
        self.last: tuple[int, Command] | None = None
        self._first_round = self.progress.round
        self.players = len(player_seats(world))
        self._passed: set[int] = set()
        self._plan: Iterator[Command | None] = iter(())
        self._planned_for: object = None

    def fork(self) -> "Playout":
        twin = Playout(self.world.fork(), self.dice)
        twin.length, twin._first_round = self.length, self._first_round
        twin._passed = set(self._passed)
        return twin

    def to_decide(self) -> tuple[int, Sequence[Command]]:
        """A seat and its commands. It has none if the game is stuck."""
        world, active = self.world, self.progress.active
        legal = world.legal()
        if not (self.progress.shared or world.ruleset.private_commands):
            return active, legal
        by_owner: dict[int | None, list[Command]] = {}
        for command in legal:
            by_owner.setdefault(command.private_to(world), []).append(command)
        open_to_all = by_owner.pop(None, [])
        if not self.progress.shared and (open_to_all or active in by_owner):
            return active, open_to_all + by_owner.get(active, [])
        step = self._step()
        # The active seat speaks last, since it is the one to say "go on".
        for seat in range(self.players):
            if seat != active and seat not in self._passed:
                if step and step.at_once:
                    return seat, open_to_all + by_owner.get(seat, [])
                if own := by_owner.get(seat):
                    return seat, [*own, Pass()] if open_to_all or active in by_owner else own
        if step and active in self._passed:
            return active, world.legal(step.onward)
        return active, open_to_all + by_owner.get(active, [])

    def play(self, seat: int, command: Command) -> list[Event]:
        self.length += 1
        self.last = seat, command
        if not self.progress.shared:
            return self._apply(command) if type(command) is not Pass else self._pass(seat)
        step, round_before = self._step(), self.progress.round
        if type(command) is Pass:
            return self._pass(seat)
        if step and type(command) is step.onward and self._waits_for_others(seat, step):
            return self._pass(seat)
        passed = self._passed
        events = self._apply(command)
        if step and step.at_once and step is self._step() and round_before == self.progress.round:
            self._passed = passed - {seat} if type(command) is not step.onward else set()
        return events

    def play_or_improvise(self, seat: int, command: Command) -> None:
        """A bot may ask for what a mod that it does not know has forbidden."""
        if self.world.refusal(command):
            self.forget_plan()
            seat, legal = self.to_decide()
            command = self.dice.choice(legal or [Pass()])
        self.play(seat, command)

    def seat_for(self, bot: str) -> tuple[int, Command | None]:
        """The seat that a lent bot plays next, and its command if that needs no thought."""
        world, progress = self.world, self.progress
        if not progress.shared and not world.ruleset.private_commands:
            return progress.active, None
        step = self._step()
        if step is None or step.at_once:
            if not progress.shared and (world.ruleset.table_steps or self.players == 1):
                return progress.active, None
            seat, legal = self.to_decide()
            # A bot is asked only when it must play.
            return seat, Pass() if Pass() in legal else legal[0] if len(legal) == 1 else None
        interject = world.ruleset.bots[bot].interject
        for seat in range(self.players):
            if (
                interject
                and seat not in self._passed
                and (said := interject(SeatView(world, seat)))
            ):
                return seat, said
        return progress.active, None

    def ask_bot(self, bot: str, seat: int) -> Iterator[Command | None]:
        """Yields None while the bot thinks, and then its command."""
        turn = bot, seat, self.progress.round, self.progress.shared
        for _ in range(2):
            if turn != self._planned_for:
                plan = self.world.ruleset.bots[bot].play(SeatView(self.world, seat), self.dice)
                self._plan = iter([plan] if isinstance(plan, Command) else plan)
                self._planned_for = turn
            for command in self._plan:
                yield command
                if command is not None:
                    return
            self._planned_for = None
        raise ValueError(f"the bot {bot!r} gave no command")

    def forget_plan(self) -> None:
        """Somebody else has played in the bot's place."""
        self._planned_for = None

    def rewards(self) -> list[float]:
        """For each player, from about 0 for a loss to about 1 for a win."""
        world, guide, seats = self.world, self.world.ruleset.search, range(self.players)
        result, effort = self.progress.result, _COST_OF_A_COMMAND * self.length
        if result is None and guide.evaluate:
            return [guide.evaluate(world, seat) - effort for seat in seats]
        worths = [_WORTH[result_of_play(world, seat)] for seat in seats]
        if result == "won" and guide.shared_win:
            worths = [max(worth, guide.shared_win) for worth in worths]
        fading = _FADING_A_ROUND ** min(100, self.progress.round - self._first_round)
        return [
            0.5 + (worth - 0.5) * fading + _WORTH_OF_SCORE * math.asinh(lead) - effort
            for worth, lead in zip(worths, self._leads(), strict=True)
        ]

    def _leads(self) -> list[float]:
        """Each player's score, less the best of the others' if they have their own."""
        ruleset, seats = self.world.ruleset, range(self.players)
        if ruleset.scores is None or self.players == 1:
            return [ruleset.score(self.world)] * self.players
        scores = ruleset.scores(self.world)
        return [scores[n] - max(scores[other] for other in seats if other != n) for n in seats]

    def _apply(self, command: Command) -> list[Event]:
        if self._passed:
            self._passed = set()
        return self.world.apply(command)

    def _pass(self, seat: int) -> list[Event]:
        self._passed.add(seat)
        self.world.sealed = False
        self.forget_plan()
        return []

    def _step(self) -> TableStep | None:
        world = self.world
        steps = world.ruleset.table_steps if self.progress.shared else ()
        return next((step for step in steps if world.legal(step.onward)), None)

    def _waits_for_others(self, seat: int, step: TableStep) -> bool:
        others = set(range(self.players)) - self._passed - {seat}
        return bool(others) if step.at_once else seat != self.progress.active
