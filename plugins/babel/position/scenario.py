"""Setting up: a new game, with whatever a scenario changes."""

from collections import Counter
from typing import Annotated, ClassVar, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from ecs import Amount, InputError, Name, Position, Result, SetUp, StartSquare, World
from plugins.babel.components import (
    Babel,
    Beacon,
    Building,
    Climax,
    ConfusionDeck,
    Draw,
    Face,
    Hand,
    Host,
    Leader,
    Round,
    SchemeDeck,
    SeatNumber,
    Stage,
    Tile,
    Turn,
    Wall,
)
from plugins.babel.grid import Bank
from plugins.babel.indexes.water import Water
from plugins.babel.position.board_checks import check_board
from plugins.babel.position.checks import check_omens, confusion_cards, scheme_cards
from plugins.babel.position.value_checks import check_card_values
from plugins.babel.rules import attack, confusion, tiles, wrath
from plugins.babel.rules.ascent import stage_at_height
from plugins.babel.rules.steps import TABLE_STEPS, enter
from plugins.babel.rules.turns import RoundBegan
from plugins.babel.terms import RESOURCES, BuildingKind, Step, card_name, square_text
from plugins.babel.values import BeaconEntry, TileEntry, Values, Wrath

Number = Annotated[int, Meta(ge=1, le=10**9)]


class LeaderEntry(Struct, frozen=True):
    food: Amount | None = None
    wood: Amount | None = None
    brick: Amount | None = None
    metal: Amount | None = None
    army: Amount | None = None
    prestige: Amount = 0
    schemes: tuple[Name, ...] = ()


class BuildingEntry(Struct, frozen=True):
    at: StartSquare
    kind: BuildingKind
    owner: SeatNumber


class WallEntry(Struct, frozen=True):
    at: StartSquare
    edge: Literal["n", "e"]


class HostEntry(Struct, frozen=True):
    at: StartSquare
    id: Amount | None = None
    kind: Name = "ophanim"
    bank: Bank = "nw"
    damage: Amount = 0


class Scenario(Struct):
    derived: ClassVar = ("winners",)
    round: Number = 1
    stage: Stage | None = None
    step: Step | None = None
    first: SeatNumber | None = None
    active: SeatNumber | None = None
    confusion: Name | UnsetType | None = UNSET
    drawn: Draw | None = None
    leaders: Annotated[tuple[LeaderEntry, ...], Meta(min_length=2, max_length=4)] | None = None
    tiles: tuple[TileEntry, ...] | None = None
    buildings: tuple[BuildingEntry, ...] = ()
    walls: tuple[WallEntry, ...] = ()
    beacons: tuple[BeaconEntry, ...] | None = None
    hosts: tuple[HostEntry, ...] = ()
    babel: tuple[SeatNumber, ...] = ()
    reach: Amount | None = None
    dice: tuple[Face, ...] = ()
    result: Result | None = None
    wrath_omens: tuple[Name, ...] | None = None
    climax_round: Number | None = None


def seat_leaders(world: World, signal: SetUp) -> None:
    values = world.values(Values)
    start = values.start
    entries = signal.scenario(Scenario).leaders or [LeaderEntry()] * len(world.names)
    world.names[:] = [*world.names, *world.ruleset.table.seats[len(world.names) :]][: len(entries)]
    for seat, entry in enumerate(entries):
        goods = {
            name: start.goods.get(name, 0) if (held := getattr(entry, name)) is None else held
            for name in RESOURCES
        }
        army = start.army if entry.army is None else entry.army
        world.spawn(
            Leader(seat, goods, army, {"earlier": entry.prestige} if entry.prestige else {})
        )
    for seat, entry in enumerate(entries):
        world.spawn(Hand(seat, [card_name(card, values.schemes) for card in entry.schemes]))


def deal_wrath(world: World, signal: SetUp) -> None:
    chosen = signal.scenario(Scenario).wrath_omens
    wrath.deal_omens(
        world, chosen and [card_name(omen, world.values(Wrath).omens) for omen in chosen]
    )
    if began := signal.scenario(Scenario).climax_round:
        world.spawn(Climax(began))
    check_omens(world)


def lay_board(world: World, signal: SetUp) -> None:
    scenario, values = signal.scenario(Scenario), world.values(Values)
    start_tiles = values.start.tiles + (values.lane.tiles if values.fixed_lane else ())
    start_beacons = values.lane.beacons if values.fixed_lane else ()
    for tile in start_tiles if scenario.tiles is None else scenario.tiles:
        river = "" if tile.river == "none" else tile.river
        world.spawn(Tile(tile.terrain, river), Position(tile.at))
    for building in scenario.buildings:
        world.spawn(Building(building.kind, building.owner), Position(building.at))
    for wall in scenario.walls:
        world.spawn(Wall(wall.edge), Position(wall.at))
    for beacon in start_beacons if scenario.beacons is None else ():
        if scenario.tiles is not None and all(tile.at != beacon.at for tile in scenario.tiles):
            where = square_text(beacon.at)
            raise InputError(
                f"beacons: a new game has one at {where}; give that tile, or list the beacons"
            )
    for beacon in start_beacons if scenario.beacons is None else scenario.beacons:
        world.spawn(Beacon(beacon.bank), Position(beacon.at))
    newest = max((host.id or 0 for host in scenario.hosts), default=0)
    unused = iter(range(newest + 1, newest + 1 + len(scenario.hosts)))
    numbered = [(next(unused) if host.id is None else host.id, host) for host in scenario.hosts]
    for number, host in sorted(numbered, key=lambda pair: pair[0]):
        world.spawn(Host(number, host.kind, host.bank, host.damage), Position(host.at))
    # The rest of setting up reads the board, which must make sense first.
    check_board(world)


def found_babel(world: World, signal: SetUp) -> None:
    scenario, values = signal.scenario(Scenario), world.values(Values)
    start_reach = (values.lane if values.fixed_lane else values.start).reach
    record = start_reach if scenario.reach is None else scenario.reach
    world.spawn(
        Babel(
            stage=scenario.stage or stage_at_height(world, len(scenario.babel)),
            pieces=list(scenario.babel),
            reach=max(record, world.index(Water).reach),
            hosts_sent=max((host.id for host in world.all(Host)), default=0),
            solo=signal.players == 1 and len(world.names) == 2,
        )
    )


def open_play(world: World, signal: SetUp) -> None:
    scenario, progress = signal.scenario(Scenario), world.progress
    step = scenario.step or ("over" if scenario.result else "place")
    first = scenario.first
    if first is None and step in TABLE_STEPS:
        first = scenario.active
    if first is None:
        first = world.stream("first").below(len(world.names))
    progress.round = scenario.round
    progress.active = first if scenario.active is None else scenario.active
    for key, seat in (("first", first), ("active", progress.active)):
        if seat >= len(world.names):
            raise InputError(f"{key}: there is no seat {seat}; seats count from 0")
    # A Beacon in the first Leader's own turn looks just like one before Heaven moves.
    under_way = step not in TABLE_STEPS or (step == "beacon" and progress.active != first)
    world.spawn(Round(first), Turn(step, under_way, dice=scenario.dice))
    enter(world, step)
    world.emit(RoundBegan(progress.round, first))
    if scenario.result:
        progress.finish(scenario.result)
    if step == "hits":
        attack.fix_targets(world)


def deal(world: World, signal: SetUp) -> None:
    check_card_values(world)
    scenario = signal.scenario(Scenario)
    held = Counter(card for one in world.all(Hand) for card in one.cards)
    world.spawn(SchemeDeck(list((scheme_cards(world) - held).elements()), []))
    cards = confusion_cards(world)
    if scenario.confusion is not UNSET:
        revealed = world.one(Round).confusion = scenario.confusion and card_name(
            scenario.confusion, world.values(Values).confusion
        )
        cards.subtract(filter(None, [revealed]))
    world.spawn(ConfusionDeck(list(cards.elements()), []))
    if scenario.confusion is UNSET:
        confusion.reveal(world, signal)
    placing = world.one(Turn).step == "place"
    if placing and not (scenario.drawn and tiles.offer_tile(world, scenario.drawn)):
        tiles.draw_tile(world, signal)
