"""Playing for the bots, until a person must act."""

from collections.abc import Iterator

from ecs.basics.limits import MAX_COMMANDS_IN_ROUND
from ecs.core.commands import Command
from ecs.core.seat_view import NOT_YOURS_TO_DECIDE, SeatView
from ecs.matches.match import Match, Outcome
from ecs.turns.bots import Planner
from ecs.turns.waiting import Waiting


class BotTurns:
    """Yields each outcome, or None while a bot thinks. Make a new one after anybody else plays.

    A game of only bots stops at its result, after `last_round`, or if a round never ends.
    A bot that raises, or whose command is refused, ends it with a `PluginFault`.
    """

    def __init__(self, match: Match, waiting: Waiting, views: list[SeatView], last_round: int):
        self._match, self._waiting, self._views = match, waiting, views
        self._last_round = last_round
        self._planner = Planner(match)
        self._alone = not match.people()

    def __iter__(self) -> Iterator[Outcome | None]:
        progress, in_round = self._match.world.progress, 0
        while not progress.over and in_round < MAX_COMMANDS_IN_ROUND:
            if self._alone and (progress.result or progress.round > self._last_round):
                return
            round_before, must_play = progress.round, True
            seat, command = self._interjection() if progress.shared else (None, None)
            if seat is None:
                seat, must_play = self._next_to_play()
                if seat is None:
                    return
                command = self._planner.next_command(self._views[seat])
            if command is None:
                yield None
                continue
            yield self._play(command, seat, must_play)
            in_round = in_round + 1 if progress.round == round_before else 0

    def _interjection(self) -> tuple[int | None, Command | None]:
        for view in self._views:
            if (command := self._planner.interjection(view)) is not None:
                return view.seat, command
        return None, None

    def _next_to_play(self) -> tuple[int | None, bool]:
        """Its seat, and whether it must play. If not, anything but a command of its own passes."""
        waiting, active = self._waiting, self._match.world.progress.active
        if waiting.only_the_active_seat():
            return active if waiting.is_a_bot(active) else None, True
        if step := waiting.step():
            if step.at_once and (bots := list(filter(waiting.is_a_bot, waiting.seats()))):
                return bots[0], True
            may_speak = waiting.still_thinking()
        else:
            holders, open_to_all = waiting.holders()
            bots = list(filter(waiting.is_a_bot, holders))
            if bots and not open_to_all:
                return bots[0], True
            may_speak = [s for s in bots if not (waiting.interjects(s) or s in waiting.passed)]
        # With no people, the active seat decides for the table once the others have spoken.
        decider = active if self._alone else None
        return next(((seat, False) for seat in may_speak if seat != decider), (decider, True))

    def _play(self, command: Command, seat: int, must_play: bool) -> Outcome | None:
        match, waiting, planner = self._match, self._waiting, self._planner
        if not isinstance(command, Command):
            raise planner.fault(seat, TypeError(f"it gave {command!r:.60}, not a command"))
        if not must_play and command.private_to(match.world) is None:
            outcome = self._stay_silent(seat)
        elif not self._views[seat].may_send(command):
            outcome = Outcome(command, error=NOT_YOURS_TO_DECIDE)
        elif waiting.is_a_pass(command):
            outcome = waiting.pass_for([seat], command)
        else:
            outcome = waiting.play(command, seat)
        if outcome is None:
            planner.start_afresh()
        elif outcome.error:
            complaint = f"its command '{command}' was refused: {outcome.error}"
            raise planner.fault(seat, ValueError(complaint))
        elif not match.ruleset.table.take_backs:
            match.undoable = 0
        return outcome

    def _stay_silent(self, seat: int) -> Outcome | None:
        """If the people have passed already, the step may have waited only for this bot."""
        match, waiting = self._match, self._waiting
        waiting.passed.add(seat)
        step = waiting.step()
        if step is None or waiting.passed.isdisjoint(match.people()):
            return None
        return waiting.pass_for([seat], match.world.legal(step.onward)[0])
