"""The journey's bots. The enemy needs none, for its turn is a rule."""

from collections.abc import Iterator

from ecs import Command, SeatView, Stream
from plugins.siege import api as siege
from plugins.siege_campaign.journey.bots import choices, orders
from plugins.siege_campaign.journey.components import Journey
from plugins.siege_campaign.journey.rules.battle import Battle


def tactician(view: SeatView, _dice: Stream) -> Iterator[Command]:
    journey = view.one(Journey)
    if journey.offers:
        yield choices.best_pick(view)
    elif not journey.fight:
        yield choices.best_road(view)
    elif siege.side_to_move(view) == "white" and (plan := orders.plan(Battle(view))):
        for order in plan:
            # A leader that changes its shape spoils the rest of a plan.
            if view.refusal(siege.Move(*order)):
                return
            yield siege.Move(*order)
        if view.one(Journey).fight:
            yield siege.End()
    else:
        yield siege.End()


def idle(view: SeatView, _dice: Stream) -> Command:
    """Never moves, and takes the first of everything. It is also the enemy's seat."""
    return siege.End() if view.one(Journey).fight else view.legal()[0]
