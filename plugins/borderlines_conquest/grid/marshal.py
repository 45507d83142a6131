"""The marshal meets the red march first and grows with the rest. The recruiter only fights."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ecs import Command, Reader, SeatView, Stream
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
    selected,
)
from plugins.borderlines_conquest.grid.battles import defence, fort_defence
from plugins.borderlines_conquest.grid.components import War, around, frontier, land
from plugins.borderlines_conquest.grid.deal import steps_from
from plugins.borderlines_conquest.grid.frontier import harvest, levies_left
from plugins.borderlines_conquest.grid.holdings import room
from plugins.borderlines_conquest.grid.red import Threat, threat
from plugins.borderlines_conquest.grid.supply import route_gold, supplied

# Enough for a turn's work even when everything is free.
_MOST_ACTIONS_A_TURN = 100
_TURNS_OF_FOOD_WANTED = 2
_FOOD_TO_SPARE = 35
_IRON_TO_SPARE = 15


class Wish(NamedTuple):
    command: Command
    why: str
    #: The land to select first, if it matters.
    place: Territory | None = None


def marshal(view: SeatView, _dice: Stream) -> Iterator[Command]:
    return follow(view, wishes)


def recruiter(view: SeatView, _dice: Stream) -> Iterator[Command]:
    return follow(view, _recruiters_wishes)


def why(view: SeatView, _command: Command) -> str:
    if wish := next(wishes(view), None):
        return wish.why
    return f"Nothing more is worth its price now, and the turn brings {income(view).gold} gold."


def follow(view: Reader, wished: Callable[[Reader], Iterator[Wish]]) -> Iterator[Command]:
    """One turn of doing the first thing wished for."""
    for _ in range(_MOST_ACTIONS_A_TURN):
        wish = next(wished(view), None)
        if wish is None:
            break
        if wish.place is not None and not _is_picked(view, wish.place):
            yield Select(wish.place.name)
        if view.refusal(wish.command) is not None:
            break
        yield wish.command
    yield End()


def wishes(view: Reader) -> Iterator[Wish]:
    """What the marshal can pay for and would like, best first."""
    border, attack, seats = _border(view), threat(view), frontier(view)
    if not border:
        return
    if seats and (citadel := land(view, seats.citadel)) in border:
        yield from _take(view, citadel, "The red citadel can be stormed, which wins the war.")
    if attack and attack.target.friendly:
        yield from _defend(view, attack)
    if attack and attack.start in border:
        yield from _take(view, attack.start, "Overrunning the camp halves the red host.")
    yield from _routes(view, only_for_supply=True)

    held, gain = holdings(view), income(view)
    if held.food + _TURNS_OF_FOOD_WANTED * gain.food < _FOOD_TO_SPARE:
        yield from _build(view, "farm", "The granary is running low.")
    if held.iron + gain.iron < _IRON_TO_SPARE:
        yield from _build(view, "mine", "Recruits and forts need more iron than comes in.")
    prize, reserve = _prize(view, border), attack.losses if attack else 0
    yield from _take(view, prize, f"{prize.name} is the best land for the army it costs.", reserve)
    if seats:
        yield from _routes(view)
    if held.army < defence(view, prize) + reserve:
        yield from _raise_army(view, f"The army is too small to take {prize.name}.")
    if held.gold >= 2 * cost(view, "expand").gold:
        yield from _routes(view)
        yield from _build(view, "farm", "Gold is lying idle, and a farm pays it back.")


def _recruiters_wishes(view: Reader) -> Iterator[Wish]:
    for target in sorted(_border(view), key=lambda target: defence(view, target)):
        yield from _take(view, target, "It can be taken.")
    if _border(view):
        yield from _raise_army(view, "A larger army can take more.")


def _defend(view: Reader, attack: Threat) -> Iterator[Wish]:
    """Recruit only if enough can be raised in time; a land half saved is lost all the same."""
    target, held, price = attack.target, holdings(view), cost(view, "recruit")
    breach = attack.host - attack.defence
    if breach <= 0:
        return
    if target not in supplied(view):
        yield from _routes(view, only_for_supply=True)
    levies = min((getattr(held, name) // amount for name, amount in price.items()), default=99)
    left = levies_left(view)
    relief = held.army + recruits(view) * (levies if left is None else min(levies, left))
    # Where recruits are unlimited they are cheaper than walls.
    worth_a_fort = breach > relief or (left is not None and breach >= fort_defence(view) / 2)
    can_build = room(view, target) and _can_pay(view, "fort")
    if can_build and worth_a_fort and breach <= relief + fort_defence(view):
        yield Wish(Build("fort"), f"A fort blunts the red march on {target.name}.", target)
    if attack.falls and held.army < breach <= relief:
        yield Wish(Recruit(), f"{target.name} will fall unless the army grows.")


def _raise_army(view: Reader, why: str) -> Iterator[Wish]:
    lands, left = view.index(Lands), levies_left(view)
    if left is None:
        wants_barracks = lands.owned("barracks") < 1 + len(lands.friendly()) // 2
    else:
        both = cost(view, "barracks").gold + cost(view, "recruit").gold
        wants_barracks = left == 0 and holdings(view).gold >= both
    if wants_barracks:
        yield from _build(view, "barracks", f"{why} Barracks raise it faster.")
    if view.refusal(Recruit()) is None:
        yield Wish(Recruit(), why)


def _routes(view: Reader, *, only_for_supply: bool = False) -> Iterator[Wish]:
    named, reached = view.index(Lands).named, supplied(view)
    if only_for_supply and len(reached) == len(view.index(Lands).friendly()):
        return
    links = [link for link in view.legal(Link) if isinstance(link, Link)]
    ends = {link: (named(link.first), named(link.second)) for link in links}
    for link in sorted(links, key=lambda link: -route_gold(view, *ends[link])):
        lost = [end for end in ends[link] if end not in reached]
        if len(lost) == 1:
            yield Wish(link, f"{lost[0].name} is cut off: it pays no tax, and gets no help.")
        elif not only_for_supply:
            yield Wish(link, f"It yields {route_gold(view, *ends[link])} gold every turn.")


def _build(view: Reader, kind: str, why: str) -> Iterator[Wish]:
    """Far from harm, with farms on the best fields and all else on the worst."""
    sites = [site for site in view.index(Lands).friendly() if room(view, site)]
    if sites and _can_pay(view, kind):

        def merit(site: Territory) -> tuple[float, int]:
            exposed = sum(not other.friendly for other in around(view, site))
            return harvest(view, site) * (1 if kind == "farm" else -1), room(view, site) - exposed

        yield Wish(Build(kind), why, max(sites, key=merit))


def _take(view: Reader, target: Territory, why: str, keeping: int = 0) -> Iterator[Wish]:
    if _can_pay(view, "expand") and holdings(view).army >= defence(view, target) + keeping:
        yield Wish(Expand(), why, target)


def _prize(view: Reader, border: list[Territory]) -> Territory:
    """Weak and well peopled, better red, and better still on the way to the citadel."""
    seats = frontier(view)
    steps = steps_from(seats.citadel) if seats else {}

    def price(target: Territory) -> float:
        gain = target.population / 2 + 6 * (target.owner == "enemy")
        return defence(view, target) - gain + steps.get(target.number, 0)

    return min(border, key=price)


def _border(view: Reader) -> list[Territory]:
    return [
        other
        for other in view.index(Lands).territories
        if not other.friendly and any(near.friendly for near in around(view, other))
    ]


def _is_picked(view: Reader, place: Territory) -> bool:
    return place is selected(view) if place.friendly else place.number == view.one(War).aim


def _can_pay(view: Reader, action: str) -> bool:
    held = holdings(view)
    prices = cost(view, action).items()
    return all(getattr(held, name) >= amount for name, amount in prices if name != "army")
