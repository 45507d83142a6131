"""Asking bots what they would do, in the order of their turns."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from ecs.basics.errors import PLUGIN_FAILURES, PluginFault
from ecs.basics.streams import Stream
from ecs.core.commands import Command
from ecs.core.declarations import Bot
from ecs.core.ruleset import play_at_random
from ecs.core.seat_view import SeatView
from ecs.core.turn_order import Pass, TurnOrder

Plan = Iterator[Command | None]


def as_plan(given: Plan | Command) -> Plan:
    """A bot may just return one command."""
    return iter([given] if isinstance(given, Command) else given)


class Planner:
    """Keeps a bot's train of thought going for as long as its turn lasts."""

    def __init__(
        self,
        order: TurnOrder,
        views: Sequence[SeatView],
        bots: Mapping[int, tuple[str, Bot]],
        dice_for: Callable[[int], Stream],
    ) -> None:
        """`bots` has each with its name, by seat. `dice_for` gives a seat's, as a plan starts."""
        self._order, self._views, self._bots, self._dice_for = order, views, bots, dice_for
        self._interjectors = [(n, bot.interject) for n, (_, bot) in bots.items() if bot.interject]
        #: The seats of the `random` bot, which needs no plan, and plays nothing but what is legal.
        self.at_random = {n for n, (_, bot) in bots.items() if bot.play is play_at_random}
        self._plan: Plan = iter(())
        self._turn: tuple[int, int, bool] | None = None

    def next_move(self) -> tuple[int, Command | None] | None:
        """A seat and its command, which is None while it thinks. None if no bot is to play."""
        order = self._order
        for seat, interject in self._interjectors if order.world.progress.shared else ():
            try:
                command = None if seat in order.passed else interject(self._views[seat])
            except PLUGIN_FAILURES as error:
                raise self.fault(seat, error) from error
            if command is not None:
                self.start_afresh()
                return seat, command
        asked, must_play = order.next_bot()
        if asked is None or asked not in self._bots:
            return None
        try:
            if asked not in self.at_random:
                command = self._next_command(asked)
            elif (command := self._views[asked].random_legal(self._dice_for(asked))) is None:
                raise ValueError("no command is legal")
            else:
                self._turn = None
            if not must_play and command is not None and command.private_to(order.world) is None:
                command = Pass()
        except PLUGIN_FAILURES as error:
            raise self.fault(asked, error) from error
        return asked, command

    def start_afresh(self) -> None:
        self._turn = None

    def fault(self, seat: int, cause: BaseException) -> PluginFault:
        ruleset, name = self._order.world.ruleset, self._bots[seat][0]
        author = ruleset.claims.get(("bot", name))
        return ruleset.fault(f"running the bot {name!r}", cause, suspect=author)

    def _next_command(self, seat: int) -> Command | None:
        progress = self._order.world.progress
        turn = seat, progress.round, progress.shared
        if turn == self._turn:
            for command in self._plan:
                return command
        _, bot = self._bots[seat]
        self._plan, self._turn = as_plan(bot.play(self._views[seat], self._dice_for(seat))), turn
        for command in self._plan:
            return command
        raise ValueError("it gave no command")
