"""The shape of `rules.toml`."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from ecs import Name, Reader, StartSquare
from plugins.babel.components import Leader
from plugins.babel.grid import Bank, River
from plugins.babel.terms import LAST_STAGE, Resource, Terrain

Few = Annotated[int, Meta(ge=0, le=100)]
Some = Annotated[int, Meta(ge=1, le=100)]
Many = Annotated[int, Meta(ge=0, le=10**6)]
ByStage = tuple[Few, Few, Few]
Cycle = Annotated[tuple[Few, ...], Meta(min_length=1)]
Cost = dict[Resource, Many]
Words = Annotated[str, Meta(max_length=200)]

#: What a Swarm leaves, and what `seraph_percent` brings.
OPHANIM, SERAPH = "ophanim", "seraph"


class TileEntry(Struct, frozen=True):
    at: StartSquare
    terrain: Terrain
    river: Literal[River, "none"] = ""


class BeaconEntry(Struct, frozen=True):
    at: StartSquare
    bank: Bank = "nw"


class Start(Struct, frozen=True):
    goods: Cost
    army: Some
    reach: Many
    tiles: tuple[TileEntry, ...]


class Lane(Struct, frozen=True):
    reach: Many
    tiles: tuple[TileEntry, ...]
    beacons: tuple[BeaconEntry, ...]


class Scale(Struct, frozen=True):
    """What changes with the number of Leaders."""

    pieces: Annotated[int, Meta(ge=1, le=10**6)]
    beacons: ByStage
    first_beacon_round: Many
    defence: ByStage
    cadence: tuple[Cycle, Cycle, Cycle]


class Tables(Struct, frozen=True):
    two: Scale
    three: Scale
    four: Scale


class TerrainOdds(Struct, frozen=True):
    weight: Many
    rivers: dict[Literal["source", "straight", "bend", "tee"], Few] = {}

    def __post_init__(self) -> None:
        if sum(self.rivers.values()) > 100:
            raise ValueError("its rivers come to more than 100 percent")


class PayoutRates(Struct, frozen=True):
    base: Many
    per_neighbour: Many
    for_sharing: Many


class BarterTerms(Struct, frozen=True):
    free: bool
    alike: bool
    give: Annotated[int, Meta(ge=1, le=12)]


class Awards(Struct, frozen=True):
    piece: tuple[Many, Many, Many]
    harvester: Many
    tower: Many
    walls: Many
    river: Many
    tower_hit: Many
    kill: Many


class HostKind(Struct, frozen=True):
    moves: Some
    hits: Some
    faces: ByStage
    defence: Few = 0
    tower_proof: bool = False
    #: Defence that it lends to each other Host in its feature.
    aura: Few = 0
    razes: bool = False
    #: How many Ophanim it leaves where it dies.
    leaves: Few = 0
    #: The pieces that its strike fells.
    topples: Some = 1
    #: Prestige for killing it, beyond that for any kill.
    bounty: Few = 0


class ConfusionCopies(Struct, frozen=True):
    copies: Few
    stage: Annotated[int, Meta(ge=1, le=LAST_STAGE)]
    text: Words = ""
    joke: Words = ""
    sprite: Words = ""
    #: The actions that it closes for the round.
    forbids: tuple[Name, ...] = ()
    #: What it adds to each action's cost for the round.
    surcharge: dict[Name, Cost] = {}


class Values(Struct, frozen=True):
    walls: bool
    seraphs: bool
    fixed_lane: bool
    dry_banks: bool
    river_any_side: bool
    arrivals: Literal["cadence", "stage", "beacon"]
    arrivals_by_stage: ByStage
    seraph_percent: ByStage
    max_army: Some
    die_bonus: Few
    march_steps: Few
    piece_costs: tuple[Cost, Cost, Cost]
    start: Start
    lane: Lane
    tables: Tables
    terrain: dict[Terrain, TerrainOdds]
    payout: PayoutRates
    costs: dict[Name, Cost]
    barter: BarterTerms
    prestige: Awards
    hosts: dict[Name, HostKind]
    confusion: dict[Name, ConfusionCopies]
    schemes: dict[Name, Few]

    def __post_init__(self) -> None:
        if not any(odds.weight for odds in self.terrain.values()):
            raise ValueError("terrain: at least one needs a weight")
        if not all(any(kind.faces[n] for kind in self.hosts.values()) for n in range(LAST_STAGE)):
            raise ValueError("hosts: in each Stage, at least one kind needs a face of the die")
        if self.start.army > self.max_army:
            raise ValueError("start.army: it is more than max_army")


class Omen(Struct, frozen=True):
    #: A game is dealt one Omen of each rank, and the lowest falls first.
    rank: Some
    #: Hosts and Beacons follow at least this Stage.
    stage: Annotated[int, Meta(ge=1, le=LAST_STAGE)] = 1
    #: New Hosts are flung along their road, until they are this many steps from Babel.
    within: Few = 0
    speed: Few = 0
    arrivals: Few = 0
    topples: Few = 0
    lightning: Few = 0
    #: Added to the cost of a piece.
    tithe: Cost = {}
    #: The percentage of arrivals that are of each kind.
    sends: dict[Name, Few] = {}
    joke: Words = ""
    sprite: Words = ""


#: At wrath 1, 2 and 3, the round of each Omen.
Calendars = tuple[tuple[Some, ...], tuple[Some, ...], tuple[Some, ...]]


class WrathScale(Struct, frozen=True):
    omens: Calendars
    #: The most rounds that each waits, once the climax has begun.
    climax: Calendars
    #: Taken off the cost of a piece in the climax, once lightning falls and Hosts stop coming.
    rubble: Cost
    more_pieces: Few = 0


class WrathTables(Struct, frozen=True):
    two: WrathScale
    three: WrathScale
    four: WrathScale


class Wrath(Struct, frozen=True, kw_only=True):
    level: Annotated[int, Meta(ge=0, le=3)] = field(default=0, name="wrath")
    flood_round: Annotated[int, Meta(ge=1, le=1000)] = field(name="wrath_flood_round")
    climax: bool = field(default=False, name="wrath_climax")
    tables: WrathTables = field(name="wrath_tables")
    omens: dict[Name, Omen] = field(name="wrath_omens")


def scale(world: Reader) -> Scale:
    """The values for this size of table."""
    tables = world.values(Values).tables
    return (tables.two, tables.three, tables.four)[len(world.each(Leader)) - 2]


def wrath_scale(world: Reader) -> WrathScale:
    tables = world.values(Wrath).tables
    return (tables.two, tables.three, tables.four)[len(world.each(Leader)) - 2]
