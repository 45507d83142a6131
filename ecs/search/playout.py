"""Playing on in a sample: who decides, what they may do, and how it turned out for each."""

import math
from collections.abc import Sequence

from ecs.basics.streams import Stream
from ecs.challenges.goal import Challenge
from ecs.core.commands import Command
from ecs.core.events import Event
from ecs.core.planner import Planner
from ecs.core.seat_view import SeatView
from ecs.core.standings import player_seats, result_of_play
from ecs.core.turn_order import Pass, Seating, TurnOrder
from ecs.core.world import World

#: A playout that has not ended by then is judged as it stands.
LONGEST_PLAYOUT = 400

_WORTH = {"won": 1.0, "drawn": 0.5, None: 0.5, "lost": 0.0}
# These are small, and so only tell equal results apart: by the score, by winning sooner or losing
# later, and by wasting no command.
_WORTH_OF_SCORE = 0.01
_FADING_A_ROUND = 0.999
_COST_OF_A_COMMAND = 1e-8


class Playout:
    """A game with no people. Search chooses for the players until it lends their seats a bot."""

    def __init__(self, world: World, dice: Stream) -> None:
        self.world = world
        self.progress = world.progress
        self.dice = dice
        self.length = 0
        self.last: tuple[int, Command] | None = None
        self._first_round = self.progress.round
        self.players = len(seats := player_seats(world))
        self.order = TurnOrder(world, Seating((), (), seats))
        # A challenge's stored solution depends on each draw from the legal list.
        self._draws_from_the_list = bool(world.each(Challenge))
        #: None while no seat has a bot.
        self.planner: Planner | None = None
        if world.ruleset.table.enemies:
            self.lend("")

    def lend(self, bot: str) -> None:
        """Seat the enemies' bots, and this one for every player if it is named."""
        world, ruleset, dice = self.world, self.world.ruleset, self.dice
        names = [*[bot] * self.players, *ruleset.table.enemies.values()]
        bots = {seat: (name, ruleset.bots[name]) for seat, name in enumerate(names) if name}
        interjecting = [seat for seat, (_, seated) in bots.items() if seated.interject]
        self.order.seating = Seating((), interjecting, () if bot else range(self.players))
        views = [SeatView(world, seat) for seat in range(len(names))]
        self.planner = Planner(self.order, views, bots, lambda _seat: dice)

    def fork(self) -> "Playout":
        twin = Playout(self.world.fork(), self.dice)
        twin.length, twin._first_round = self.length, self._first_round
        twin.order.passed = set(self.order.passed)
        return twin

    def next_seat(self) -> int:
        seat, _ = self.order.next_bot()
        assert seat is not None
        return seat

    def to_decide(self) -> tuple[int, Sequence[Command]]:
        """A seat and its commands. It has none if the game is stuck."""
        seat, must_play = self.order.next_bot()
        assert seat is not None
        if not self.world.ruleset.private_commands:
            return seat, self.world.legal()
        commands = self.order.commands()
        own = commands.get(seat, [])
        return seat, [*commands.get(None, ()), *own] if must_play else [*own, Pass()]

    def random_move(self) -> tuple[int, Command | None]:
        """The seat of `to_decide` and any one of its commands, for much less work."""
        seat, must_play = self.order.next_bot()
        assert seat is not None
        private = self.world.ruleset.private_commands
        if self._draws_from_the_list or (private and not must_play):
            legal = self.to_decide()[1]
            return seat, self.dice.choice(legal) if legal else None
        return seat, self.world.random_legal(self.dice, (None, seat) if private else None)

    def play(self, seat: int, command: Command) -> list[Event]:
        order = self.order
        self.length += 1
        self.last = seat, command
        if type(command) is Pass or (self.progress.shared and order.is_a_pass(command)):
            if (onward := order.pass_for([seat], command)) is not None:
                return self.world.apply(onward)
            self.world.sealed = False
            if self.planner:
                self.planner.start_afresh()
            return []
        before = order.stage() if order.passed else None
        events = self.world.apply(command)
        if before:
            order.played(seat, before)
        return events

    def let_a_bot_think(self) -> bool:
        """It plays one command at most. False if no bot is to play."""
        if self.planner is None or (move := self.planner.next_move()) is None:
            return False
        seat, command = move
        if command is not None:
            # A bot may ask for what a mod that it does not know has forbidden.
            if self.world.refusal(command):
                self.planner.start_afresh()
                seat, command = self.random_move()
            self.play(seat, command or Pass())
        return True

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
