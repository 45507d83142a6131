"""What a seat is told of who is awaited, which must depend only on what it sees."""

import contextlib
from collections.abc import Collection

from ecs.basics.errors import PLUGIN_FAILURES
from ecs.core.onlooker import OnlookerView
from ecs.core.seat_view import SeatView
from ecs.core.turn_order import TurnOrder


def awaited_as_seen(order: TurnOrder, viewer: SeatView, spoken: Collection[int]) -> list[int]:
    """`TurnOrder.awaited`, for all that `viewer` can tell. `spoken` sent a pass themselves."""
    others = set(_named_as_seen(order, viewer))
    # A screen passes by itself when its seat has nothing to play, which may be a secret.
    if order.step() and order.passed.intersection(others, order.seating.people) <= set(spoken):
        others -= set(spoken) & order.passed
    own = set() if isinstance(viewer, OnlookerView) else {viewer.seat}
    return sorted(others - own | own.intersection(order.awaited()))


def _named_as_seen(order: TurnOrder, viewer: SeatView) -> list[int]:
    progress = viewer.progress
    if order.step() or progress.over:
        return order.named()  # A table step is shown only public facts.
    if progress.shared or order.by_legal_lists:
        # The rules were written for the whole world, and may trip over what is hidden.
        with contextlib.suppress(*PLUGIN_FAILURES):
            if named := TurnOrder(order.world.fork(viewer.components), order.seating).named():
                return named
    return [] if progress.shared else [progress.active]
