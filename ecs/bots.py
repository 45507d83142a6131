"""Letting bots and enemies take their turns."""

from collections.abc import Iterator

from ecs.commands import Command
from ecs.errors import PLUGIN_FAILURES, PluginFault
from ecs.limits import MAX_COMMANDS_IN_ROUND
from ecs.match import Match, Outcome
from ecs.seat_view import SeatView
from ecs.seats import HUMAN
from ecs.streams import Stream


def bot_turns(match: Match, max_rounds: int | None = None) -> Iterator[Outcome | None]:
    """Play for the bots until a person must act, yielding each outcome, or None while one thinks.

    A game of only bots stops at its result, after `max_rounds`, or if a round never ends.
    A bot that raises, or whose command is refused, ends it with a `PluginFault`.
    """
    alone = not match.people()
    last_round = max_rounds or match.ruleset.table.max_rounds
    progress = match.world.progress
    planner = _Planner(match)
    in_round = 0
    while not progress.over and in_round < MAX_COMMANDS_IN_ROUND:
        if alone and (progress.result or progress.round > last_round):
            return
        round_before = progress.round
        try:
            command = planner.interjection() if progress.shared else None
            if command is None:
                if match.seats[progress.active].player == HUMAN or (progress.shared and not alone):
                    return
                command = planner.next_command()
        except PLUGIN_FAILURES as error:
            raise planner.fault(error) from error
        if command is None:
            yield None
            continue
        outcome = match.play(command)
        if outcome.error:
            raise planner.fault(ValueError(f"its command '{command}' was refused: {outcome.error}"))
        match.undoable = 0
        in_round = in_round + 1 if progress.round == round_before else 0
        yield outcome


def let_bots_play(match: Match, max_rounds: int | None = None) -> list[Outcome]:
    """`bot_turns` in one go."""
    return [outcome for outcome in bot_turns(match, max_rounds) if outcome is not None]


def think(match: Match, view: SeatView, bot: str) -> Iterator[Command | None]:
    """Start a bot on the present position. It has its own dice, apart from the game's."""
    dice = Stream(match.world.seed, f"bot {view.seat} at {match.world.steps}")
    return match.ruleset.bots[bot].play(view, dice)


class _Planner:
    """Keeps a bot's train of thought going for as long as its turn lasts."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._views = [SeatView(match.world, seat) for seat in range(len(match.seats))]
        self._plan: Iterator[Command | None] = iter(())
        self._turn: tuple[int, int, bool] | None = None
        self._bot = ""

    def interjection(self) -> Command | None:
        for view, seat in zip(self._views, self._match.seats, strict=True):
            bot = self._match.ruleset.bots.get(seat.player)
            if bot and bot.interject:
                self._bot = seat.player
                if (command := bot.interject(view)) is not None:
                    self._turn = None
                    return command
        return None

    def next_command(self) -> Command | None:
        progress = self._match.world.progress
        turn = progress.active, progress.round, progress.shared
        self._bot = self._match.seats[progress.active].player
        if turn == self._turn:
            for command in self._plan:
                return command
        self._plan, self._turn = think(self._match, self._views[progress.active], self._bot), turn
        for command in self._plan:
            return command
        raise ValueError("it gave no command")

    def fault(self, cause: BaseException) -> PluginFault:
        ruleset = self._match.ruleset
        author = ruleset.claims.get(("bot", self._bot))
        return ruleset.fault(f"running the bot {self._bot!r}", cause, suspect=author)
