"""Looking for a win in one, before any playout."""

from collections.abc import Generator, Sequence

from ecs.basics.streams import Stream
from ecs.core.commands import Command
from ecs.core.samples import Deal
from ecs.core.standings import result_of_play
from ecs.search.playout import Playout

# A win is taken for sure once it has held in so many samples, or for so many of others' replies.
_SAMPLES = 100
_REPLIES = 400
#: For all commands together.
_MOST_REPLIES = 1200
_LONGEST_TURN = 6


class WinFinder:
    """A win in one holds in every sample, whatever the others do before the seat decides again."""

    def __init__(self, seat: int, deal: Deal, dice: Stream) -> None:
        self._seat, self._deal, self._dice = seat, deal, dice
        self._replies = 0

    def among(self, legal: Sequence[Command]) -> Generator[None, None, Command | None]:
        """The quickest win, with no chance in it if there is one such, and then the best scored."""
        seat, world, hopes = self._seat, self._deal(self._dice), {}
        for command in legal:
            line = Playout(world.fork(), self._dice)
            if not line.world.refusal(command) and (yield from self._wins(line, seat, command)):
                hopes[command] = line.length, line.world.sealed, -line.rewards()[seat]
        self._replies = 0
        for command in sorted(hopes, key=hopes.__getitem__):
            if self._replies < _MOST_REPLIES and (yield from self._always_wins(command)):
                return command
        return None

    def _always_wins(self, command: Command) -> Generator[None, None, bool]:
        enough = self._replies + _REPLIES
        for _ in range(_SAMPLES):
            line = Playout(self._deal(self._dice), self._dice)
            if line.world.refusal(command):
                continue  # The command is legal, so this sample is a wrong guess.
            if not (yield from self._wins(line, self._seat, command, try_every_reply=True)):
                return False
            if self._replies >= enough:
                break
        return True

    def _wins(
        self, line: Playout, seat: int, move: Command, *, try_every_reply: bool = False
    ) -> Generator[None, None, bool]:
        """After `move` the others reply at random, and each of them may try all that it has."""
        while True:
            line.play(seat, move)
            self._replies += seat != self._seat
            yield None
            if line.progress.result or line.progress.over:
                return result_of_play(line.world, self._seat) == "won"
            if (seat := line.next_seat()) == self._seat or seat >= line.players:
                return False
            if line.length > _LONGEST_TURN * line.players:
                return False
            for reply in line.to_decide()[1] if try_every_reply else ():
                if not (yield from self._wins(line.fork(), seat, reply)):
                    return False
            if (drawn := line.random_move()[1]) is None:
                return False
            move = drawn
