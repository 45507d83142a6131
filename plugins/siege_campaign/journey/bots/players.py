"""The journey's bots. The enemy needs none, for its turn is a rule."""

from collections.abc import Iterator

from ecs import Command, SeatView, Stream
from plugins.siege import api as siege
from plugins.siege_campaign.journey.bots import choices, orders
from plugins.siege_campaign.journey.components import Journey, Soldier
from plugins.siege_campaign.journey.rules.battle import Battle


def tactician(view: SeatView, _dice: Stream) -> Iterator[Command]:
    journey = view.one(Journey)
    if journey.offers:
        yield choices.best_pick(view)
    elif not journey.fight:
        yield choices.best_road(view)
    else:
        roles = {one.role for one in view.all(Soldier)}
        for order in orders.plan(Battle(view)) if siege.side_to_move(view) == "white" else ():
            yield siege.Move(*order)
            # A leader that changes its shape calls for a new plan.
            if not view.one(Journey).fight or any(
                one.role not in roles for one in view.all(Soldier)
            ):
                return
        yield siege.End()


def idle(view: SeatView, _dice: Stream) -> Command:
    """Never moves, and takes the first of everything. It is also the enemy's seat."""
    return siege.End() if view.one(Journey).fight else view.legal()[0]
