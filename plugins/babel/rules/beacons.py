"""Beacons: how many are owed, and where the table may site them."""

from collections.abc import Iterable, Iterator
from typing import Self

from ecs import Event, Position, Reader, Square, World, counted
from plugins.babel.components import Beacon, Turn
from plugins.babel.grid import BABEL, Spot, around, banks
from plugins.babel.indexes.board import Board
from plugins.babel.indexes.routes import Routes
from plugins.babel.rules.hosts import spot_text
from plugins.babel.rules.steps import ActionEnds, StepCommand, enter
from plugins.babel.rules.wrath import heaven_stage
from plugins.babel.values import scale


class SiteBeacon(StepCommand, frozen=True):
    form = "beacon {at} {bank}"
    steps = ("beacon",)
    at: Square
    bank: str

    def objection(self, world: Reader) -> str | None:
        return _unfit(world.index(Board), world.index(Routes), (self.at, self.bank))

    @classmethod
    def options(cls, world: Reader) -> Iterable[Self]:
        return [cls(at, bank) for at, bank in beacon_sites(world)]


class BeaconSited(Event, frozen=True):
    tone = "bad"
    sound = "heaven"
    at: Square
    bank: str
    distance: int

    def describe(self, world: Reader) -> str:
        where = spot_text((self.at, self.bank))
        return f"A Beacon is lit at {where}, {counted(self.distance, 'step')} from Babel."

    def describe_on_board(self, world: Reader) -> str:
        return f"A Beacon is lit {counted(self.distance, 'step')} from Babel."


class BeaconWaits(Event, frozen=True):
    tone = "hint"

    def describe(self, world: Reader) -> str:
        return "A Beacon is owed, but no site has a route to Babel, so it waits."


def beacons_due(world: Reader, round_number: int) -> int:
    """How many Beacons should stand in a round, at the present Stage."""
    table = scale(world)
    early = round_number < table.first_beacon_round
    return 0 if early else table.beacons[heaven_stage(world) - 1]


def beacons_owed(world: Reader) -> int:
    return max(0, beacons_due(world, world.progress.round) - len(world.index(Board).beacons))


def beacon_sites(world: Reader) -> Iterator[Spot]:
    board, routes = world.index(Board), world.index(Routes)
    rim = dict.fromkeys(there for at in board.frontier for _, there in around(at))
    spots = ((at, bank) for at in rim if at in board.tiles for bank in banks(board.tiles[at].river))
    return (spot for spot in spots if _unfit(board, routes, spot) is None)


def _unfit(board: Board, routes: Routes, spot: Spot) -> str | None:
    at = spot[0]
    if at == BABEL or spot not in routes.steps:
        return "A Beacon stands on a bank that Hosts can walk."
    if spot not in routes.distance:
        return "That bank has no route to Babel."
    if at in board.beacons:
        return "That tile has a Beacon already."
    if not any(there in board.frontier for _, there in around(at)):
        return "A Beacon needs an empty square beside its tile."
    return None


def call_for_beacons(world: World, _message: object = None) -> None:
    """Stop for the table while a Beacon is owed and has a site, and then go on."""
    if beacons_owed(world):
        if any(beacon_sites(world)):
            enter(world, "beacon")
            return
        world.emit(BeaconWaits())
    if world.one(Turn).under_way:
        world.run(ActionEnds())
    else:
        enter(world, "heaven")


def site_beacon(world: World, command: SiteBeacon) -> None:
    at, bank = command.at, command.bank
    world.index(Board).beacons[at] = bank
    world.spawn(Beacon(bank), Position(at))
    world.emit(BeaconSited(at, bank, world.index(Routes).distance[at, bank]))
