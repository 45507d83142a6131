"""Playing for the bots, until a person must act."""

from collections.abc import Iterator, Sequence

from ecs.basics.limits import MAX_COMMANDS_IN_ROUND
from ecs.core.commands import Command
from ecs.core.seat_view import NOT_YOURS_TO_DECIDE, SeatView
from ecs.core.turn_order import Pass, TurnOrder
from ecs.matches.match import Match, Outcome
from ecs.turns.bots import planner_of


def bot_turns(
    match: Match, order: TurnOrder, views: Sequence[SeatView], last_round: int
) -> Iterator[Outcome | None]:
    """Yields each outcome, or None while a bot thinks. Start again after anybody else plays.

    A game of only bots stops at its result, after `last_round`, or if a round never ends.
    A bot that raises, or whose command is refused, ends it with a `PluginFault`.
    """
    planner, alone = planner_of(match, order, views), not match.people()
    # With no person's game at stake, what was drawn from the legal commands is not checked again.
    trusted = planner.at_random if alone else ()
    progress, in_round = match.world.progress, 0
    while not progress.over and in_round < MAX_COMMANDS_IN_ROUND:
        if alone and (progress.result or progress.round > last_round):
            return
        if (move := planner.next_move()) is None:
            return
        (seat, command), round_before = move, progress.round
        if command is None:
            yield None
            continue
        if seat in trusted and not order.passed and not order.is_a_pass(command):
            outcome: Outcome | None = match._play_legal(command, seat)
        elif not isinstance(command, Command):
            raise planner.fault(seat, TypeError(f"it gave {command!r:.60}, not a command"))
        elif type(command) is Pass or views[seat].may_send(command):
            outcome = take_turn(match, order, command, seat, [seat])
        else:
            outcome = Outcome(command, error=NOT_YOURS_TO_DECIDE)
        if outcome is None:
            planner.start_afresh()
        elif outcome.error:
            complaint = f"its command '{command}' was refused: {outcome.error}"
            raise planner.fault(seat, ValueError(complaint))
        elif not match.ruleset.table.take_backs:
            match.undoable = 0
        yield outcome
        in_round = in_round + 1 if progress.round == round_before else 0


def take_turn(
    match: Match, order: TurnOrder, command: Command, sender: int, passing: Sequence[int]
) -> Outcome | None:
    """Play a command, or pass for those seats. None if somebody is still waited for."""
    if order.is_a_pass(command):
        onward = order.pass_for(passing, command)
        return None if onward is None else match.play(onward)
    before = order.stage() if order.passed else None
    outcome = match.play(command, sender)
    if before and outcome.ok:
        order.played(sender, before)
    return outcome
