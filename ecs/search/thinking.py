"""Monte Carlo tree search over samples, for one decision."""

import math
from collections.abc import Generator, Iterator, Sequence

from ecs.basics.streams import Stream
from ecs.core.commands import Command
from ecs.core.events import seen_by
from ecs.core.samples import Deal, Sampler
from ecs.core.seat_view import SeatView
from ecs.core.standings import player_seats
from ecs.search.halving import best_by_halving
from ecs.search.playout import LONGEST_PLAYOUT, Playout
from ecs.search.tree import SURE_WIN, Experience, Node

# A lent bot plays far better than a young tree, so a line branches only once it is well tried.
_VISITS_BEFORE_BRANCHING = 60
_FINISHES_TRIED = 6


class Thinking:
    """Its generators yield None after each command that they try, and return what they found."""

    def __init__(
        self, view: SeatView, dice: Stream, bot: str, rounds: int | None, deal: Deal | None = None
    ) -> None:
        """`bot` plays on beyond the tree, if one is named, for `rounds` after this one."""
        ruleset, now = view.ruleset, view.progress.round
        self.playouts = 0
        self._seat, self._dice, self._bot = view.seat, dice, bot
        self._deal = deal or Sampler(view).deal
        self._secrets = bool(ruleset.concealers)
        self._players = len(player_seats(view))
        self._last_round = now + (ruleset.table.max_rounds if rounds is None else rounds)
        # A game may have a result and still go on.
        self._result = view.progress.result
        self._experience = [Experience() for _ in range(self._players)]
        # Where there are secrets each seat has its own tree, and so cannot answer what it missed.
        self._roots = [Node() for _ in range(self._players if self._secrets else 1)]
        self._root = self._roots[view.seat if self._secrets else 0]

    def best_by_tree(
        self, choices: Sequence[Command], playouts: int
    ) -> Generator[None, None, Command]:
        root, seat = self._root, self._seat
        root.legal = seat, choices
        while self.playouts < playouts and not root.certain:
            command = self._experience[seat].choose(root, seat, choices, self._dice)
            yield from self._play_out(command, self._dice)

        def merit(command: Command) -> tuple[float, ...]:
            node = root.after(seat, command)
            if root.certain:
                return (node.certain[seat] if node.certain else -math.inf,)
            mean = node.certain[seat] if node.certain else node.total / (node.visits or 1)
            # The mean, less what luck may have added to it.
            doubt = 0 if node.certain else self._experience[seat].doubt(node.visits)
            return node.visits > 0, mean - doubt

        return max(choices, key=merit)

    def best_by_halving(
        self, choices: Sequence[Command], playouts: int
    ) -> Generator[None, None, Command]:
        def play_out(first: Command, dice: Stream) -> Generator[None, None, tuple[float, float]]:
            return (yield from self._play_out(first, dice)), 1

        return best_by_halving(choices[: max(2, playouts // 4)], playouts, self._dice, play_out)

    def _play_out(self, first: Command, dice: Stream) -> Generator[None, None, float]:
        self.playouts += 1
        playout = Playout(self._deal(dice), dice)
        played: list[list[Command]] = [[] for _ in range(self._players)]
        line: list[tuple[int, Node]] = []
        if self._secrets and playout.world.refusal(first):
            return 0.0  # This deal has something in the way.
        sure = yield from self._follow_tree(playout, first, line, played)
        leaf = line[-1][1]
        if sure and self._ended(playout):
            leaf.certain = playout.rewards()
        if not leaf.certain:
            yield from self._play_on(playout, played)
        rewards = leaf.certain or playout.rewards()
        for seat, experience in enumerate(self._experience):
            experience.learn(played[seat], rewards[seat])
        if playout.last and self._ended(playout):
            seat, command = playout.last
            # An enemy may have the last word, and it has no reward to learn from.
            if seat < self._players and rewards[seat] > SURE_WIN:
                self._experience[seat].finishes[command] += 1
        for root in self._roots:
            root.visits += 1
        for seat, node in line:
            node.visits += 1
            node.total += rewards[seat]
        for node in (*(node for _, node in line[-2::-1]), self._root) if leaf.certain else ():
            node.prove()
        return rewards[self._seat]

    def _follow_tree(
        self,
        playout: Playout,
        command: Command,
        line: list[tuple[int, Node]],
        played: list[list[Command]],
    ) -> Generator[None, None, bool]:
        """Play until a line is new. Returns whether this is all that the line can lead to."""
        here, seat, sure = list(self._roots), self._seat, not self._secrets
        known_after = _VISITS_BEFORE_BRANCHING if self._bot else 1
        while True:
            tree = seat if self._secrets else 0
            node = here[tree] = here[tree].after(seat, command)
            line.append((seat, node))
            played[seat].append(command)
            events = playout.play(seat, command)
            for other in range(len(here)):
                if other != tree:
                    here[other] = here[other].after(seat, repr(seen_by(events, other)))
            yield None
            sure = sure and not playout.world.sealed
            while playout.planner and self._goes_on(playout) and playout.let_a_bot_think():
                sure = False
                yield None
            if node.visits < known_after or node.certain or not self._goes_on(playout):
                return sure
            seat, legal = (sure and node.legal) or playout.to_decide()
            if not legal:
                return False
            if sure and node.legal is None:
                node.legal = seat, legal
                yield from self._look_for_a_finish(playout, node)
                if node.certain:
                    return True
            at = here[seat if self._secrets else 0]
            command = self._experience[seat].choose(at, seat, legal, playout.dice)

    def _look_for_a_finish(self, playout: Playout, node: Node) -> Iterator[None]:
        """Try the commands that have ended other playouts, for a win in one is easily missed."""
        assert node.legal is not None
        seat, legal = node.legal
        wins = self._experience[seat].finishes
        likely = sorted(filter(wins.__contains__, legal), key=wins.__getitem__, reverse=True)
        for command in likely[:_FINISHES_TRIED]:
            trial = playout.fork()
            trial.play(seat, command)
            yield None
            if self._ended(trial) and not trial.world.sealed:
                node.after(seat, command).certain = trial.rewards()
                node.prove()
                if node.certain:
                    return

    def _play_on(self, playout: Playout, played: list[list[Command]]) -> Iterator[None]:
        """By the lent bot, or else at random."""
        if self._bot:
            playout.lend(self._bot)
        while self._goes_on(playout):
            if not (playout.planner and playout.let_a_bot_think()):
                seat, command = playout.random_move()
                if command is None:
                    return
                played[seat].append(command)
                playout.play(seat, command)
            yield None

    def _ended(self, playout: Playout) -> bool:
        return playout.progress.over or playout.progress.result != self._result

    def _goes_on(self, playout: Playout) -> bool:
        progress = playout.progress
        if progress.over or progress.result != self._result:
            return False
        return progress.round <= self._last_round and playout.length < LONGEST_PLAYOUT
