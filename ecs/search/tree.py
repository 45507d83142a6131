"""What the playouts have shown so far, and which command to try next."""

import math
from collections import Counter
from collections.abc import Hashable, Sequence

from ecs.basics.streams import Stream
from ecs.core.commands import Command

#: A reward above this is a win, whatever the score.
SURE_WIN = 0.8
_CURIOSITY = 0.55
# A command's record from anywhere in the game counts as this many playouts from here.
_HEARSAY = 3


class Node:
    """A line of play as one seat sees it, and how it has gone for whoever chose its last step."""

    __slots__ = ("branches", "certain", "chances", "legal", "total", "visits")

    def __init__(self) -> None:
        self.visits = 0
        self.total = 0.0
        #: How often its command could have been chosen: in another deal, it may not be legal.
        self.chances = 1
        #: By the seat that acts next, and then by its command, or by what was seen of that.
        self.branches: dict[int, dict[Hashable, Node]] = {}
        #: Who decides here and among what. It is kept only where chance and secrets play no part.
        self.legal: tuple[int, Sequence[Command]] | None = None
        #: Each seat's reward with best play from here, once that is proved.
        self.certain: Sequence[float] | None = None

    def after(self, seat: int, step: Hashable) -> "Node":
        branch = self.branches.setdefault(seat, {})
        return branch.get(step) or branch.setdefault(step, Node())

    def prove(self) -> None:
        """It is certain once its seat has a sure win over another, or every way on is certain."""
        if self.legal is None:
            return
        seat, legal = self.legal
        known = [node.certain for node in self.branches[seat].values() if node.certain]
        if known:
            best = max(known, key=lambda rewards: rewards[seat])
            if len(known) == len(legal) or (best[seat] > SURE_WIN and min(best) < 1 - SURE_WIN):
                self.certain = best


class Experience:
    """How each of one seat's commands has gone, wherever in a playout it came."""

    def __init__(self) -> None:
        self.means: dict[Command, float] = {}
        self.usual = 0.5
        #: How often each has won the game there and then.
        self.finishes: Counter[Command] = Counter()
        self._counts: dict[Command, int] = {}
        self._playouts = 0
        self._lowest, self._highest = math.inf, -math.inf

    def learn(self, played: Sequence[Command], reward: float) -> None:
        self._playouts += 1
        self.usual += (reward - self.usual) / self._playouts
        self._lowest, self._highest = min(self._lowest, reward), max(self._highest, reward)
        means, counts, usual = self.means, self._counts, self.usual
        for command in played:
            count = counts[command] = counts.get(command, 1) + 1
            mean = means.get(command, usual)
            means[command] = mean + (reward - mean) / count

    def doubt(self, visits: int) -> float:
        """How far a mean of that many playouts may be from the truth."""
        return _CURIOSITY * max(self._highest - self._lowest, 1e-9) / math.sqrt(visits + 1)

    def choose(self, node: Node, seat: int, legal: Sequence[Command], dice: Stream) -> Command:
        """The command that could be best, given how little is known (UCB1)."""
        branch, mean, usual = node.branches.get(seat, {}), self.means.get, self.usual
        doubt = self.doubt(0)
        start = dice.below(len(legal))
        best, best_hope = legal[start], -math.inf
        for command in (*legal[start:], *legal[:start]):
            child = branch.get(command)
            if child and child.certain:
                hope = child.certain[seat]
            elif child is None or not child.visits:
                hope = mean(command, usual) + doubt * math.sqrt(math.log(node.visits + 2))
            else:
                child.chances += 1
                hope = (child.total + _HEARSAY * mean(command, usual)) / (child.visits + _HEARSAY)
                hope += doubt * math.sqrt(math.log(child.chances) / (child.visits + 1))
            if hope > best_hope:
                best, best_hope = command, hope
        return best
