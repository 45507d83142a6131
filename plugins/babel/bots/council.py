"""What the table decides, and the Schemes that are played while it does."""

from collections.abc import Iterator

from ecs import Command, Reader, SeatView
from plugins.babel.bots.danger import threats
from plugins.babel.components import Babel, Round, Turn, hand
from plugins.babel.grid import Spot, edge_between
from plugins.babel.indexes.board import Board
from plugins.babel.indexes.features import Features
from plugins.babel.indexes.invaders import Invader, Invaders
from plugins.babel.indexes.routes import Routes
from plugins.babel.rules.beacons import SiteBeacon, beacon_sites
from plugins.babel.rules.schemes import (
    CommonTongue,
    FalseProphet,
    FrenziedWorks,
    false_steps,
    schemes_of,
)
from plugins.babel.rules.steering import Steer, steering_choices

_KNOWN_SCHEMES = {kind.card for kind in (CommonTongue, FrenziedWorks, FalseProphet)}


def best_beacon(view: Reader) -> SiteBeacon:
    """Far along the ground, and far as the crow flies, which no new tile can shorten."""
    distance = view.index(Routes).distance

    def remoteness(spot: Spot) -> int:
        (x, y), _ = spot
        return distance[spot] + abs(x) + abs(y)

    return SiteBeacon(*max(beacon_sites(view), key=remoteness))


def steers(view: Reader) -> Iterator[Steer]:
    """The ties on which one way is better for the table than another."""
    for number, ways in steering_choices(view).items():
        invader = view.index(Invaders).by_id[number]
        merits = [_merit(view, invader, way) for way in ways]
        if max(merits) > min(merits):
            yield Steer(number, *ways[merits.index(max(merits))])


def _merit(view: Reader, invader: Invader, way: Spot) -> int:
    """Into Walls and under Towers, but away from harvesters and whatever it would raze."""
    at, board = way[0], view.index(Board)
    feature = view.index(Features).at[at]
    return (
        4 * (edge_between(invader.at, at) in board.walls)
        + 2 * bool(feature.towers and not invader.traits.tower_proof)
        - bool(feature.harvesters)
        - (invader.traits.razes and at in board.buildings)
    )


def why_steer(view: Reader, steer: Steer) -> str:
    invader = view.index(Invaders).by_id[steer.host]
    if edge_between(invader.at, steer.at) in view.index(Board).walls:
        return "It must stop to break a Wall there."
    if view.index(Features).at[steer.at].towers and not invader.traits.tower_proof:
        return "A Tower can fire at it there."
    return "It keeps the Host away from what the table has built."


def scheme_to_play(view: SeatView) -> Command | None:
    """This seat's Common Tongue or False Prophet, if now is the time for it, or a mod's card."""
    cards, step = hand(view, view.seat), view.one(Turn).step
    command: Command | None = None
    if step == "confusion" and "common-tongue" in cards and _confusion_hurts(view):
        command = CommonTongue(view.seat)
    elif step == "heaven" and "false-prophet" in cards:
        command = _false_prophet(view)
    return command if command and view.refusal(command) is None else modded_scheme(view)


def modded_scheme(view: SeatView) -> Command | None:
    """Knowing nothing of a mod's card, a character plays it at the first chance."""
    cards = set(hand(view, view.seat)) - _KNOWN_SCHEMES
    kinds = [kind for kind in schemes_of(view) if kind.card in cards] if cards else []
    return next(iter(view.legal(*kinds)), None) if kinds else None


def _confusion_hurts(view: Reader) -> bool:
    near = sum(rounds <= 2 for rounds, _ in threats(view))
    racing = view.one(Babel).stage > 1
    match view.one(Round).confusion:
        case "broken-swords" | "march-of-heaven":
            return near > 0
        case "fractured-command":
            return racing or near > 1
        case card:
            return card == "stalled-works" or (card == "lost-ledgers" and racing)


def _false_prophet(view: SeatView) -> FalseProphet | None:
    """Turn back a Host that is about to strike, the hardest to kill first."""
    distance = view.index(Routes).distance
    at_gate = [invader for rounds, invader in threats(view) if rounds == 1]
    for invader in sorted(at_gate, key=lambda one: -one.hits_left):
        if ways := false_steps(view, invader):
            return FalseProphet(view.seat, invader.id, *max(ways, key=distance.__getitem__))
    return None
