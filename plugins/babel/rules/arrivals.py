"""New Hosts: how many come, of what kind, and where."""

from ecs import Event, Reader, Square, World, rule
from plugins.babel.components import Babel
from plugins.babel.indexes.board import Board
from plugins.babel.rules.beacons import beacons_due
from plugins.babel.rules.hosts import spot_text, summon
from plugins.babel.rules.marching import Heaven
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


@rule
def arrivals(world: Reader, round_number: int, beacons: int) -> int:
    """How many Hosts arrive in a round, at the present Stage, with this many Beacons lit."""
    values, table, stage = world.values(Values), scale(world), world.one(Babel).stage
    if not beacons or values.arrivals == "beacon":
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
    faces, seraph = _faces(world), _seraph_percent(world) / 100
    odds = {kind: (1 - seraph) * count / sum(faces.values()) for kind, count in faces.items()}
    odds[SERAPH] += seraph
    return {kind: chance for kind, chance in odds.items() if chance}


def send_hosts(world: World, _command: Heaven) -> None:
    if world.progress.over:
        return
    beacons, chance = list(world.index(Board).beacons.items()), world.stream("arrivals")
    one_each = world.values(Values).arrivals == "beacon"
    for n in range(arrivals(world, world.progress.round, len(beacons)) if beacons else 0):
        seraph = chance.below(100) < _seraph_percent(world)
        kind = SERAPH if seraph else chance.weighted(_faces(world))
        spot = beacons[n % len(beacons)] if one_each else chance.choice(beacons)
        world.emit(HostArrived(summon(world, kind, spot).id, kind, *spot))


def _faces(world: Reader) -> dict[str, int]:
    stage = world.one(Babel).stage
    return {name: kind.faces[stage - 1] for name, kind in world.values(Values).hosts.items()}


def _seraph_percent(world: Reader) -> int:
    values = world.values(Values)
    return values.seraph_percent[world.one(Babel).stage - 1] if values.seraphs else 0
