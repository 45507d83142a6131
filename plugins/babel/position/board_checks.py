"""Refusing a board that could not exist."""

from collections.abc import Collection, Mapping
from typing import NoReturn

from ecs import Component, InputError, Position, Reader, Square, unknown
from plugins.babel.components import Beacon, Building, Host, Leader, Tile, Wall
from plugins.babel.grid import BABEL, OPPOSITE, around, banks, beyond
from plugins.babel.indexes.routes import Routes
from plugins.babel.terms import HARVESTERS, square_text
from plugins.babel.values import Values

_KEYS: Mapping[type[Component], str] = {
    Tile: "tiles",
    Building: "buildings",
    Wall: "walls",
    Beacon: "beacons",
    Host: "hosts",
}


def check_board(world: Reader) -> None:
    for kind, key in _KEYS.items():
        for entity, _ in world.each(kind):
            kinds = {type(component) for component in world.components(entity)}
            if Position not in kinds or len(kinds & _KEYS.keys()) > 1:
                raise InputError(f"{key}: each has a position of its own")
    tiles = _checked_tiles(world)
    land = {at for at, tile in tiles.items() if tile.terrain != "lake"}
    _check_buildings(world, tiles, land)
    _check_walls(world, land)
    _check_beacons(world)
    _check_hosts(world)


def _refuse(key: str, at: Square, problem: str) -> NoReturn:
    raise InputError(f"{key}: the one at {square_text(at)} {problem}")


def _checked_tiles(world: Reader) -> dict[Square, Tile]:
    tiles: dict[Square, Tile] = {}
    for _, tile, position in world.pairs(Tile, Position):
        if position.at == BABEL or position.at in tiles:
            _refuse("tiles", position.at, "is on a square that is already taken")
        tiles[position.at] = tile
    joined, waiting = {BABEL}, [BABEL]
    while waiting:
        for _, there in around(waiting.pop()):
            if there in tiles and there not in joined:
                joined.add(there)
                waiting.append(there)
    for at, tile in tiles.items():
        if at not in joined:
            _refuse("tiles", at, "is not joined to Babel by other tiles")
        for side in tile.river:
            there = beyond(at, side)
            if there in tiles and OPPOSITE[side] not in tiles[there].river:
                _refuse("tiles", at, f"has a river that meets dry land at {square_text(there)}")
    return tiles


def _check_buildings(world: Reader, tiles: Mapping[Square, Tile], land: Collection[Square]) -> None:
    seen = set()
    for _, building, position in world.pairs(Building, Position):
        at, terrain = position.at, HARVESTERS.get(building.kind)
        if at not in land:
            _refuse("buildings", at, "is not on land")
        if terrain not in (None, tiles[at].terrain):
            _refuse("buildings", at, f"is a {building.kind}, which stands on {terrain}")
        if building.owner >= len(world.each(Leader)):
            _refuse("buildings", at, f"has owner {building.owner}, who is not at the table")
        if at in seen:
            _refuse("buildings", at, "shares its tile with another")
        seen.add(at)


def _check_walls(world: Reader, land: Collection[Square]) -> None:
    seen = set()
    for _, wall, position in world.pairs(Wall, Position):
        at = position.at
        if at not in land or beyond(at, wall.edge) not in land:
            _refuse("walls", at, "is not between two land tiles")
        if (at, wall.edge) in seen:
            _refuse("walls", at, "is listed twice")
        seen.add((at, wall.edge))


def _check_beacons(world: Reader) -> None:
    seen = set()
    for _, beacon, position in world.pairs(Beacon, Position):
        if position.at == BABEL or position.at in seen:
            _refuse("beacons", position.at, "needs a tile of its own")
        _check_footing(world, "beacons", position.at, beacon.bank)
        seen.add(position.at)


def _check_hosts(world: Reader) -> None:
    kinds, older = world.values(Values).hosts, -1
    for _, host, position in world.pairs(Host, Position):
        if host.kind not in kinds:
            raise InputError(f"hosts: {unknown('kind', host.kind, kinds)}")
        if host.id <= older:
            _refuse("hosts", position.at, f"has id {host.id}, but each is above the one before")
        if host.damage >= kinds[host.kind].hits:
            _refuse("hosts", position.at, f"has damage {host.damage}, which would have killed it")
        _check_footing(world, "hosts", position.at, host.bank)
        older = host.id


def _check_footing(world: Reader, key: str, at: Square, bank: str) -> None:
    river = world.index(Routes).walkable.get(at)
    if river is None:
        _refuse(key, at, "is not on a tile that Hosts can walk")
    if bank not in banks(river):
        _refuse(key, at, f"has bank {bank}, but that tile's are {', '.join(banks(river))}")
