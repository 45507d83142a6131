"""Pieces as the rules read them: each with all that its role, traits and relics give it."""

import functools
import itertools
from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from ecs import Index, Position, Reader, Square, World
from plugins.siege import api as siege
from plugins.siege_campaign.journey.components import Ground, Journey, Soldier
from plugins.siege_campaign.journey.values import SIZE, Effect, Perk, Role, Terms, terms
from plugins.siege_campaign.run import every_way
from plugins.siege_campaign.values import Offsets

SQUARES = dict.fromkeys(itertools.product(range(SIZE), range(SIZE))).keys()
#: Squares in one direction, nearest first; whether a piece may move there; and may strike.
Line = tuple[tuple[Square, ...], bool, bool]


class Gifts(Struct, frozen=True):
    effects: frozenset[Effect]
    lines: Mapping[Square, list[Line]]
    most_hearts: int
    mends: int
    role: Role | None


class Unit(Struct, frozen=True, gc=False):
    """A `Piece`, its `Soldier` and its gifts in one value, which a forecast can share."""

    side: siege.Side
    kind: str
    moved: bool
    captures: int
    number: int
    hearts: int
    role: str
    name: str
    traits: tuple[str, ...]
    honours: int
    shield: bool
    stepped: bool
    aim: tuple[Square, ...]
    gifts: Gifts


class _Remembered(Index):
    def __init__(self, world: Reader) -> None:
        self.gifts: dict[object, Gifts] = {}


def gifts_of(world: Reader, piece: siege.Piece, soldier: Soldier) -> Gifts:
    known, relics = world.index(_Remembered).gifts, world.one(Journey).relics
    key = piece.side, piece.kind, soldier.role, soldier.traits, bool(soldier.name), relics
    if key not in known:
        known[key] = _gifts(world, piece, soldier)
    return known[key]


def hearts_of(rules: Terms, role: Role) -> int:
    return max(1, round(role.hearts * rules.vigour / 100)) if role.leader else role.hearts


def _gifts(world: Reader, piece: siege.Piece, soldier: Soldier) -> Gifts:
    rules, kind = terms(world), world.values(siege.Values).pieces[piece.kind]
    role, ours = rules.roles.get(soldier.role), piece.side == "white" and not soldier.role
    perks: list[Perk] = [rules.traits[name] for name in soldier.traits]
    for relic in (rules.relics[name] for name in world.one(Journey).relics if ours):
        if (
            not relic.on
            and relic.piece in ("", piece.kind)
            and (soldier.name or not relic.veterans)
        ):
            perks.append(relic)
    leaps = sum((perk.leaps for perk in perks), kind.leaps + (role.leaps if role else ()))
    strikes = sum((perk.strikes for perk in perks), kind.strikes)
    hearts = hearts_of(rules, role) if role else rules.hearts.get(piece.kind, 2) if ours else 1
    return Gifts(
        frozenset((*(perk.effect for perk in perks), *(role.effects if role else ()))),
        _lines(kind.slides, leaps, kind.steps, strikes),
        max(1, hearts + sum(perk.amount for perk in perks if perk.effect == "hearts")),
        sum(perk.amount for perk in perks if perk.effect == "mend"),
        role,
    )


@functools.lru_cache(maxsize=256)
def _lines(
    slides: Offsets, leaps: Offsets, steps: Offsets, strikes: Offsets
) -> dict[Square, list[Line]]:
    ways: dict[Square, tuple[int, bool, bool]] = {}
    for way in every_way(steps + strikes):
        ways[way] = 1, way in every_way(steps), way in every_way(strikes)
    ways |= dict.fromkeys(every_way(leaps), (1, True, True))
    ways |= dict.fromkeys(every_way(slides), (SIZE, True, True))
    lines: dict[Square, list[Line]] = {at: [] for at in SQUARES}
    for (x, y), ((dx, dy), (length, moves, hits)) in itertools.product(SQUARES, ways.items()):
        along = ((x + dx * n, y + dy * n) for n in range(1, length + 1))
        if line := tuple(at for at in along if at in SQUARES):
            lines[x, y].append((line, moves, hits))
    return lines


def _unit(world: Reader, piece: siege.Piece, soldier: Soldier) -> Unit:
    gifts = gifts_of(world, piece, soldier)
    return Unit(piece.side, piece.kind, piece.moved, piece.captures, *astuple(soldier), gifts)  # type: ignore[call-arg]


def units(world: Reader) -> dict[Square, Unit]:
    """Everybody on the field, in the order of their numbers."""
    places, pieces = dict(world.each(Position)), world.index(siege.Board).pieces
    rows = sorted((one.number, places[entity].at, one) for entity, one in world.each(Soldier))
    return {at: _unit(world, pieces[at], soldier) for _, at, soldier in rows}


def army(world: Reader) -> dict[Square, Unit]:
    """Your own pieces, without any wards."""
    return {at: one for at, one in units(world).items() if one.side == "white" and not one.role}


def muster(world: World, side: siege.Side, kind: str = "", **more: Any) -> Unit:
    """A new unit at full strength, of a `kind` or else of a `role`. It stands nowhere yet."""
    journey, soldier = world.one(Journey), Soldier(**more)
    piece = siege.Piece(side, kind or terms(world).roles[soldier.role].kind)
    journey.mustered += 1
    gifts = gifts_of(world, piece, soldier)
    soldier.number, soldier.hearts = journey.mustered, gifts.most_hearts
    soldier.shield = "shield" in gifts.effects
    return _unit(world, piece, soldier)


def post(world: World, changes: Mapping[Square, Unit | None]) -> None:
    """Put each unit on its square, in place of whoever is there."""
    pieces, tally = world.index(siege.Board).pieces, world.one(siege.Tally)
    for at, unit in sorted(changes.items()):
        if at in pieces:
            siege.remove_piece(world, at)
        if unit:
            fields = astuple(unit)
            world.spawn(siege.Piece(*fields[:4]), Position(at), Soldier(*fields[4:-1]))
    tally.largest_army = max(tally.largest_army, len(world.index(siege.Board).armies["white"]))


def spare_square(world: Reader) -> Square:
    taken = {patch.at for patch in world.one(Ground).patches} | world.index(
        siege.Board
    ).pieces.keys()
    return min(SQUARES, key=lambda at: (at in taken, at[1], at[0]))


def bonus(world: Reader, effect: Effect) -> int:
    """What the relics held add to a number of the whole army."""
    held = (terms(world).relics[name] for name in world.one(Journey).relics)
    return sum(relic.amount for relic in held if relic.effect == effect)


def called(unit: Unit) -> str:
    """Such as "Aldith the knight", "your pawn" or "the Archer"."""
    if role := unit.gifts.role:
        return f"the {role.name.removeprefix('The ')}"
    if unit.name:
        return f"King {unit.name}" if unit.kind == siege.KING else f"{unit.name} the {unit.kind}"
    kind = "King" if unit.kind == siege.KING else unit.kind
    return f"your {kind}" if unit.side == "white" else f"an enemy {kind}"


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def sprite_of(world: Reader, unit: Unit) -> str:
    role = unit.gifts.role
    return (role and role.sprite) or siege.sprite(world, unit.side, unit.kind)
