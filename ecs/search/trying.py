"""A bot knows nothing of the commands that later mods add, so search tries those for it."""

from collections.abc import Iterator, Sequence

from ecs.basics.errors import PLUGIN_FAILURES
from ecs.basics.streams import Stream
from ecs.core.commands import Command
from ecs.core.planner import as_plan
from ecs.core.seat_view import SeatView
from ecs.search.bot import in_slices, one_of_each_kind_first
from ecs.search.thinking import Thinking

_PLAYOUTS = 12


def open_minded(
    bot: str, new_kinds: Sequence[type[Command]], view: SeatView, dice: Stream
) -> Iterator[Command | None]:
    """Play as `bot` does, unless a new command turns out as well as the one that it chose.

    In one turn, each new kind is weighed only once against each kind that the bot chooses. That
    keeps it quick, and keeps a command that costs nothing from being played for ever.
    """
    weighed: set[tuple[type, type]] = set()
    while True:
        usual = None
        for usual in as_plan(view.ruleset.bots[bot].play(view, dice)):
            if not isinstance(usual, Command) or type(usual) in new_kinds:
                yield usual
                continue
            refused = view.refusal(usual)
            kinds = [kind for kind in new_kinds if refused or (kind, type(usual)) not in weighed]
            chosen: Command | None = usual
            if new := kinds and one_of_each_kind_first(view.legal(*kinds), dice):
                weighed.update((type(command), type(usual)) for command in new)
                for chosen in _weigh(bot, new if refused else [*new[:2], usual], view, dice):
                    if chosen is None:
                        yield None
            yield chosen
            if chosen != usual:
                break
        if usual is None:
            return


def _weigh(
    bot: str, choices: Sequence[Command], view: SeatView, dice: Stream
) -> Iterator[Command | None]:
    try:
        thinking = Thinking(view, dice, bot, view.ruleset.search.rounds)
        yield from in_slices(thinking.best_by_halving(choices, _PLAYOUTS))
    except PLUGIN_FAILURES:
        # Nobody asked for search, and a mod need not have been written to be sampled.
        yield choices[-1]
