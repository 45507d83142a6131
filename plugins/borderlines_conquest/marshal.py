"""The marshal: a bot that meets the red march first, and spends what is left on growing."""

from collections.abc import Iterator

from ecs import Command, SeatView, Stream
from plugins.borderlines.api import (
    Build,
    End,
    Expand,
    Lands,
    Link,
    Recruit,
    Select,
    Territory,
    cost,
    holdings,
    income,
    recruits,
)
from plugins.borderlines_conquest.battles import defence
from plugins.borderlines_conquest.components import around
from plugins.borderlines_conquest.holdings import room
from plugins.borderlines_conquest.red import Threat, threat

# Enough for a turn's work even when everything is free.
_MOST_ACTIONS_A_TURN = 100
_FOOD_INCOME_WANTED = 12
_IRON_INCOME_WANTED = 6

#: A land to select, if it matters, and what to do there.
Wish = tuple[Territory | None, Command]


def marshal(view: SeatView, _dice: Stream) -> Iterator[Command]:
    for _ in range(_MOST_ACTIONS_A_TURN):
        wish = next(_wishes(view), None)
        if wish is None:
            break
        place, command = wish
        if place is not None:
            yield Select(place.name)
        if view.refusal(command) is not None:
            break
        yield command
    yield End()


def _wishes(view: SeatView) -> Iterator[Wish]:
    """What it can pay for and would like, best first."""
    lands, attack = view.index(Lands), threat(view)
    border = [
        land
        for land in lands.territories
        if not land.friendly and any(other.friendly for other in around(view, land))
    ]
    if not border:
        return
    if attack and attack.start in border and _can_take(view, attack.start, keeping=0):
        yield attack.start, Expand()
    if attack and attack.target.friendly and attack.falls:
        yield from _rescue(view, attack)

    gain = income(view)
    if gain.food < _FOOD_INCOME_WANTED and holdings(view).food < 60:
        yield from _build(view, "farm")
    if gain.iron < _IRON_INCOME_WANTED and holdings(view).iron < 20:
        yield from _build(view, "mine")
    prize = min(border, key=lambda land: defence(view, land) - 6 * (land.owner == "enemy"))
    reserve = attack.losses if attack else 0
    if _can_take(view, prize, keeping=reserve):
        yield prize, Expand()
    if holdings(view).army < defence(view, prize) + reserve:
        if lands.owned("barracks") < 1 + len(lands.friendly()) // 2:
            yield from _build(view, "barracks")
        if view.refusal(Recruit()) is None:
            yield None, Recruit()
    elif holdings(view).gold >= cost(view, "expand").gold:
        yield from _build(view, "farm")
    if holdings(view).gold >= 2 * cost(view, "expand").gold:
        yield from ((None, link) for link in view.legal(Link))


def _rescue(view: SeatView, attack: Threat) -> Iterator[Wish]:
    """Recruit only if enough can be raised in time; a land half saved is lost all the same."""
    held, price = holdings(view), cost(view, "recruit")
    levies = -(-(attack.host - attack.defence - held.army) // max(1, recruits(view)))
    if all(getattr(held, name) >= amount * levies for name, amount in price.items()):
        yield None, Recruit()
    if room(view, attack.target) and _can_pay(view, "fort"):
        yield attack.target, Build("fort")


def _build(view: SeatView, kind: str) -> Iterator[Wish]:
    """On the land furthest from harm that has room."""
    sites = [land for land in view.index(Lands).friendly() if room(view, land)]
    if sites and _can_pay(view, kind):
        yield sites[0], Build(kind)


def _can_pay(view: SeatView, action: str) -> bool:
    held = holdings(view)
    prices = cost(view, action).items()
    return all(getattr(held, name) >= amount for name, amount in prices if name != "army")


def _can_take(view: SeatView, target: Territory, keeping: int) -> bool:
    return _can_pay(view, "expand") and holdings(view).army >= defence(view, target) + keeping
