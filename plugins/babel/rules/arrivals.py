"""New Hosts: how many come, of what kind, and where."""

from ecs import Event, Reader, Square, Stream, World, counted, from_values, rule
from plugins.babel.components import Babel
from plugins.babel.grid import Spot
from plugins.babel.indexes.board import Board
from plugins.babel.indexes.calendar import Calendar
from plugins.babel.indexes.routes import Routes
from plugins.babel.rules.beacons import beacons_due
from plugins.babel.rules.hosts import spot_text, summon
from plugins.babel.rules.marching import Heaven
from plugins.babel.rules.wrath import fury, heaven_stage
from plugins.babel.terms import host_name
from plugins.babel.values import SERAPH, Values, scale


class HostArrived(Event, frozen=True):
    tone = "bad"
    sound = "heaven"
    host: int
    kind: str
    at: Square
    bank: str

    def describe(self, world: Reader) -> str:
        where = spot_text((self.at, self.bank))
        return f"{host_name(self.kind, self.host)} descends at the Beacon at {where}."

    def describe_on_board(self, world: Reader) -> str:
        return f"{host_name(self.kind, self.host)} descends at a Beacon."


class HostFlung(Event, frozen=True):
    tone = "bad"
    host: int
    kind: str
    start: Spot
    to: Spot
    distance: int

    def describe(self, world: Reader) -> str:
        near = f"{counted(self.distance, 'step')} from Babel"
        return f"{host_name(self.kind, self.host)} is flung down its road, and lands {near}."

    def marked_squares(self) -> list[Square]:
        return [self.start[0], self.to[0]]


@rule
def arrivals(world: Reader, round_number: int, beacons: int) -> int:
    """How many Hosts arrive in a round, at the present Stage, with this many Beacons lit."""
    calendar = world.index(Calendar)
    omens = calendar.fury(round_number)
    if omens.lightning and calendar.in_climax:
        return 0  # God has taken matters into His own hands.
    usual = _usual_arrivals(world, round_number, beacons, max(world.one(Babel).stage, omens.stage))
    return usual + omens.arrivals if beacons else 0


def _usual_arrivals(world: Reader, round_number: int, beacons: int, stage: int) -> int:
    values, table = world.values(Values), scale(world)
    if values.arrivals == "beacon":
        return beacons
    if values.arrivals == "stage":
        return values.arrivals_by_stage[stage - 1]
    cycle, position = table.cadence[stage - 1], round_number - table.first_beacon_round
    return cycle[position % len(cycle)] if position >= 0 else 0


def forecast(world: Reader, rounds: int = 3) -> list[int]:
    """The arrivals of this round and the next, if the Stage holds and owed Beacons find sites."""
    now, lit = world.progress.round, len(world.index(Board).beacons)
    return [arrivals(world, n, max(lit, beacons_due(world, n))) for n in range(now, now + rounds)]


def arrival_odds(world: Reader) -> dict[str, float]:
    """The chance that an arrival is of each kind, for the kinds that can come."""
    seraph_percent, faces = _odds_by_stage(world)[heaven_stage(world) - 1]
    seraph = seraph_percent / 100
    odds = {kind: (1 - seraph) * count / sum(faces.values()) for kind, count in faces.items()}
    odds[SERAPH] += seraph
    for sent, percent in reversed(list(fury(world).sends.items())):
        odds = {kind: chance * (1 - percent / 100) for kind, chance in odds.items()}
        odds[sent] += percent / 100
    return {kind: chance for kind, chance in odds.items() if chance}


def send_hosts(world: World, _command: Heaven) -> None:
    if world.progress.over:
        return
    beacons, chance = list(world.index(Board).beacons.items()), world.stream("arrivals")
    one_each = world.values(Values).arrivals == "beacon"
    for n in range(arrivals(world, world.progress.round, len(beacons)) if beacons else 0):
        kind = _roll_kind(world, chance)
        spot = beacons[n % len(beacons)] if one_each else chance.choice(beacons)
        invader = summon(world, kind, spot)
        world.emit(HostArrived(invader.id, kind, *spot))
        if (to := landing(world, spot)) != spot:
            invader.position.at, invader.host.bank = to
            world.emit(HostFlung(invader.id, kind, spot, to, world.index(Routes).distance[to]))


def landing(world: Reader, beacon: Spot) -> Spot:
    """Where a Beacon's Hosts begin their march: there, unless an Omen flings them nearer."""
    routes, within, spot = world.index(Routes), fury(world).within, beacon
    while within and routes.distance.get(spot, 0) > within:
        spot = min(routes.onward(spot))
    return spot


def _roll_kind(world: Reader, chance: Stream) -> str:
    seraph_percent, faces = _odds_by_stage(world)[heaven_stage(world) - 1]
    for kind, percent in (*fury(world).sends.items(), (SERAPH, seraph_percent)):
        if chance.below(100) < percent:
            return kind
    return chance.weighted(faces)


@from_values
def _odds_by_stage(world: Reader) -> list[tuple[int, dict[str, int]]]:
    """The percentage of Seraphs, and each kind's faces of the die."""
    values = world.values(Values)
    return [
        (percent * values.seraphs, {name: kind.faces[n] for name, kind in values.hosts.items()})
        for n, percent in enumerate(values.seraph_percent)
    ]
