"""Samples: worlds that look the same from one seat, with all that it cannot see dealt afresh."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from ecs.basics.errors import InputError
from ecs.basics.limits import MAX_SEED
from ecs.basics.streams import Stream
from ecs.core.world import World

if TYPE_CHECKING:
    from ecs.core.ruleset import Ruleset
    from ecs.core.seat_view import SeatView

#: Gives a new sample for each call.
Deal = Callable[[Stream], World]


def why_no_samples(ruleset: "Ruleset") -> str | None:
    """What a plugin must add before its secrets can be dealt afresh, or None if nothing."""
    for kind in ruleset.concealers:
        keeper = ruleset.claims["secret", kind.__name__]
        if all(owner != keeper for owner, _ in ruleset.resamplers):
            return (
                f"{keeper} conceals {kind.__name__} but cannot deal it afresh, which search needs. "
                "Add plugin.resample(deal), where deal(world, seat, dice) fills in what that seat "
                "does not see"
            )
    return None


class Sampler:
    """Deals any number of samples. It keeps only what the seat sees, so none can hold a secret."""

    def __init__(self, view: "SeatView") -> None:
        if reason := why_no_samples(view.ruleset):
            raise InputError(reason)
        self.seat = view.seat
        self.known = view._world.fork(view.components if view.ruleset.concealers else None)
        self.known.seed, self.known.streams = 0, {}

    def deal(self, dice: Stream) -> World:
        world = self.known.fork()
        world.seed = dice.below(MAX_SEED)
        if resamplers := world.ruleset.resamplers:
            with world.passing_indexes():
                for _, resample in resamplers:
                    resample(world, self.seat, dice)
        return world
