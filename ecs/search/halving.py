"""Telling commands apart by trying them all on the same deals and dice."""

import math
from collections.abc import Callable, Generator, Sequence

from ecs.basics.streams import Stream
from ecs.core.commands import Command

#: Plays on from a command. Returns the reward, and how many playouts that counts as.
PlayOut = Callable[[Command, Stream], Generator[None, None, tuple[float, float]]]


def best_by_halving(
    choices: Sequence[Command], playouts: int, dice: Stream, play_out: PlayOut
) -> Generator[None, None, Command]:
    """Try all, drop the worse half, and so on. Ties go to the first.

    With few playouts, this tells the commands apart far better than luck of their own would.
    """
    left = list(choices)
    totals, luck, deals, spent = dict.fromkeys(left, 0.0), dice.below(2**62), 0, 0.0
    while len(left) > 1 and (budget := playouts - spent) >= len(left):
        end_of_heat, last_deal = spent + budget / math.ceil(math.log2(len(left))), 0.0
        while spent + last_deal <= end_of_heat:
            deals, last_deal = deals + 1, 0.0
            for command in left:
                reward, cost = yield from play_out(command, Stream(luck, str(deals)))
                totals[command] += reward
                last_deal += cost
            spent += last_deal
        left.sort(key=lambda command: (-round(totals[command], 5), choices.index(command)))
        del left[(len(left) + 1) // 2 :]
    return left[0]
