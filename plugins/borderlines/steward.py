"""The steward: a bot that keeps the granary full and the border moving."""

from collections.abc import Iterator

from ecs import Command, SeatView, Stream
from plugins.borderlines.atlas import NAMES
from plugins.borderlines.components import Lands, selected
from plugins.borderlines.rules.borders import Expand, Recruit, expansion_target, recruits
from plugins.borderlines.rules.building import Build
from plugins.borderlines.rules.economy import End, income
from plugins.borderlines.rules.land import Select
from plugins.borderlines.rules.offers import gives
from plugins.borderlines.rules.trade import Link
from plugins.borderlines.rules.treasury import cost, holdings

# Enough for a turn's work even when everything is free.
_MOST_ACTIONS_A_TURN = 200


def steward(view: SeatView, _dice: Stream) -> Iterator[Command]:
    for _ in range(_MOST_ACTIONS_A_TURN):
        command = next((wish for wish, _ in _wishes(view) if view.refusal(wish) is None), None)
        if command is None:
            break
        yield command
    yield End()


def why(view: SeatView, command: Command) -> str | None:
    if isinstance(command, End):
        return f"Nothing more is needed now, and the turn brings {income(view).gold} gold."
    return next((reason for wish, reason in _wishes(view) if wish == command), None)


def _wishes(view: SeatView) -> Iterator[tuple[Command, str]]:
    """What it would like to do, best first, and why."""
    lands = view.index(Lands).friendly()
    frontier = [land for land in lands if expansion_target(view, land)]
    if not frontier:
        return
    route = f"It costs {cost(view, 'link')}, and brings {gives(view, 'link')}."
    yield from ((link, route) for link in view.legal(Link))
    if selected(view) not in frontier:
        yield Select(frontier[0].name), "It borders land that you can still claim."

    held, gain = holdings(view), income(view)
    expand, recruit = cost(view, "expand"), cost(view, "recruit")
    unclaimed = len(NAMES) - len(lands)
    army_needed = unclaimed * expand.army - held.army
    levies = max(0, -(-army_needed // max(1, recruits(view))))
    if gain.iron == 0 and held.iron < levies * recruit.iron + cost(view, "mine").iron and levies:
        yield Build("mine"), "Without one, the iron for recruits will run out."
        return
    food_needed = unclaimed * expand.food + levies * recruit.food - held.food
    if gain.food <= 0 or gain.food * 3 < food_needed:
        yield Build("farm"), "Feeding the army and claiming the rest takes more food than this."
    if gain.food > 0:
        yield Expand(), "You can pay for it, and each new land opens new routes."
        if held.army < expand.army:
            yield Recruit(), f"The next land takes {expand.army} army, and you have {held.army}."
