"""The keys `journey`, `soldiers` and `terrain` of a state: set up, checked, painted and written."""

import copy
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from ecs import Brush, InputError, Position, Reader, SetUp, Square, Validate, World
from plugins.siege import api as siege
from plugins.siege_campaign.journey.components import Fight, Ground, Journey, Patch, Soldier
from plugins.siege_campaign.journey.rules import maps, offers
from plugins.siege_campaign.journey.rules.army import SQUARES, gifts_of, post, units
from plugins.siege_campaign.journey.rules.battle import Battle, body
from plugins.siege_campaign.journey.values import ANY, SIZE, Company, on_the_map, terms
from plugins.siege_campaign.position import check_known
from plugins.siege_campaign.values import Values as Campaign

#: Where a new army waits for its first battle.
_HOME = sorted(SQUARES, key=lambda at: (at[1], abs(at[0] - 3.4)))


class Posted(Soldier, kw_only=True):
    at: Square


class Scenario(Struct):
    journey: Journey | None = None
    soldiers: list[Posted] = []
    terrain: list[Patch] = []


def company(world: Reader) -> Company:
    """An army that a mod wrote only for the short run brings its pieces."""
    values = world.values(Campaign)
    kinds = [kind for row in values.armies[values.starting_army].rows for kind in row if kind]
    kinds.sort(key=lambda kind: kind != siege.KING)
    usual = Company(tuple(kinds[: terms(world).most_pieces]))
    return terms(world).armies.get(values.starting_army, usual)


def formation(_plain: object, world: Reader) -> Sequence[Sequence[str]]:
    _check_values(world)
    return [company(world).pieces]


def set_up(world: World, signal: SetUp) -> None:
    """Whatever a scenario leaves out is drawn. With enemies or terrain, it is a battle."""
    given, board = signal.scenario(Scenario), world.index(siege.Board)
    if not on_the_map(world):
        if given.journey or given.soldiers or given.terrain:
            raise InputError('journey, soldiers and terrain: they need the rule road = "map"')
        return
    _check_values(world)
    journey = copy.deepcopy(given.journey) or Journey(relics=company(world).relics)
    world.spawn(journey, Ground(tuple(given.terrain)))
    _check_journey(world)
    _enrol(world, given.soldiers)
    if not journey.fight and not journey.offers and (board.armies["red"] or given.terrain):
        journey.fight = None if world.progress.over else Fight()
    if siege.formed_up(signal):
        world.one(siege.Tally).points += company(world).gold * (not given.journey)
        army = units(world)
        post(world, dict.fromkeys(army) | dict(zip(_HOME, army.values(), strict=False)))
    if not journey.stops:
        path, menace = journey.path, journey.menace
        maps.begin_act(world, journey.act)
        journey.path, journey.menace = path, menace
    _check_map(journey)
    if not journey.fight and not journey.offers and not maps.ahead(journey):
        if journey.act == len(terms(world).acts) and not world.progress.over:
            world.progress.finish("won")
        elif not world.progress.over:
            offers.go_on(world)


def _enrol(world: World, posted: list[Posted]) -> None:
    journey, given = world.one(Journey), {one.at: one for one in posted}
    journey.mustered = max([journey.mustered, *(one.number for one in posted)])
    wards = {role for objective in terms(world).objectives.values() for role in objective.wards}
    for n, one in enumerate(posted):
        _check_soldier(world, one)
        is_alone = one.at not in world.index(siege.Board).pieces
        if (is_alone and not one.role) or given[one.at] is not one:
            raise InputError(f"soldiers[{n}]: each has a square of its own, and a piece or a role")
        if is_alone:
            piece = siege.Piece(
                "white" if one.role in wards else "red", terms(world).roles[one.role].kind
            )
            siege.add_piece(world, one.at, piece)
    post(world, {})
    for entity, piece, place in world.pairs(siege.Piece, Position):
        fields = asdict(given.get(place.at) or Soldier())
        soldier = Soldier(**{key: value for key, value in fields.items() if key != "at"})
        if not soldier.number:
            soldier.number = journey.mustered = journey.mustered + 1
        soldier.hearts = soldier.hearts or gifts_of(world, piece, soldier).most_hearts
        world.add(entity, soldier)


def validate(world: World, _signal: Validate) -> None:
    if [len(world.each(kind)) for kind in (Journey, Ground)] != [on_the_map(world)] * 2:
        raise InputError("road: a run stays on the road on which it began")
    if not on_the_map(world):
        return
    _check_values(world)
    _check_journey(world)
    journey, soldiers = world.one(Journey), world.all(Soldier)
    _check_map(journey)
    if {e for e, _ in world.each(Soldier)} != {e for e, _ in world.each(siege.Piece)}:
        raise InputError("soldiers: there is one for each piece")
    numbers = {one.number for one in soldiers}
    if len(numbers) < len(soldiers) or max(numbers, default=0) > journey.mustered:
        raise InputError("soldiers: each has a number of its own, up to journey.mustered")
    for soldier in soldiers:
        _check_soldier(world, soldier)
    _check_field(world)
    if not world.progress.over and not (journey.fight or journey.offers or maps.ahead(journey)):
        raise InputError("journey.path: no road leads on from there")


def _check_field(world: Reader) -> None:
    journey, battle = world.one(Journey), Battle(world)
    covered = [to for at, one in battle.units.items() for to in body(at, one)]
    for x, y in (*covered, *battle.ground, *battle.marks, *battle.landings):
        if (x, y) not in SQUARES:
            raise InputError(f"{x},{y} is off the field, which runs from 0 to {SIZE - 1}")
    if len(set(covered)) < len(covered) or len(battle.ground) < len(world.one(Ground).patches):
        raise InputError("pieces and terrain: a square holds at most one of each")
    for (x, y), one in battle.units.items():
        if not one.hearts or (one.aim and one.side == "white"):
            raise InputError(f"soldiers: the one on {x},{y} needs a heart, and only enemies aim")
        if one.side == "white" and (
            (x, y) in battle.limbs.values() or (one.role and one.kind == siege.KING)
        ):
            raise InputError(f"soldiers: the one on {x},{y} cannot have that role")
    if sum(one.side == "white" and not one.role for one in battle.units.values()) > 16:
        raise InputError("pieces: an army on the map has at most 16")
    enemy_is_there = siege.side_to_move(world) == "red" or world.index(siege.Board).armies["red"]
    if enemy_is_there and not journey.fight and not world.progress.over:
        raise InputError("journey.fight: the enemy is there only in a battle")
    if journey.fight and journey.offers:
        raise InputError("journey.offers: nothing is offered in a battle")


def _check_soldier(world: Reader, soldier: Soldier) -> None:
    check_known("soldiers", "role", filter(None, [soldier.role]), terms(world).roles)
    check_known("soldiers", "trait", soldier.traits, terms(world).traits)


def _check_map(journey: Journey) -> None:
    if journey.path and maps.here(journey) is None:
        raise InputError("journey.path: it ends at no stop")


def _check_journey(world: Reader) -> None:
    journey, rules = world.one(Journey), terms(world)
    if journey.act > len(rules.acts):
        raise InputError(f"journey.act: the last is {len(rules.acts)}")
    fight, kinds = journey.fight or Fight(), world.values(siege.Values).pieces
    fights = [stop for stop in journey.stops if stop.kind in ("battle", "elite", "boss")]
    deals = [deal for offer in journey.offers for deal in offer.deals]
    pieces = [kind for deal in deals for kind in (deal.recruit, deal.becomes, deal.piece)]
    roles = [*(stop.leader for stop in journey.stops), *(one.kind for one in fight.landings)]
    objectives = [fight.objective, *(stop.objective for stop in fights)]
    check_known("journey", "objective", objectives, rules.objectives)
    check_known("journey", "field", (stop.field for stop in fights), rules.fields)
    check_known("journey.fight", "field", filter(None, [fight.field]), rules.fields)
    check_known("journey", "role", filter(None, roles), rules.roles)
    check_known("journey.relics", "relic", journey.relics, rules.relics)
    check_known(
        "journey.offers", "relic", (one.relic or ANY for one in deals), [ANY, *rules.relics]
    )
    check_known(
        "journey.offers", "trait", (one.trait or ANY for one in deals), [ANY, *rules.traits]
    )
    check_known("journey.offers", "piece", filter(None, pieces), kinds)
    check_known("journey.fallen", "piece", (one.kind for one in journey.fallen), kinds)
    check_known(
        "terrain", "terrain", (one.kind for one in world.one(Ground).patches), rules.terrain
    )


def _check_values(world: Reader) -> None:
    """The kinds that the journey's values name are Siege's, which they cannot see alone."""
    rules, kinds = terms(world), world.values(siege.Values).pieces
    named = {f"roles.{key}": [role.kind] for key, role in rules.roles.items()}
    named |= {f"relics.{key}": [relic.piece] for key, relic in rules.relics.items()}
    named |= {"prices": list(rules.prices), "armies": list(company(world).pieces)}
    for key, offer in rules.offers().items():
        named[key] = [kind for one in offer.deals for kind in (one.recruit, one.becomes, one.piece)]
    for key, names in named.items():
        check_known(f"journey.{key}", "piece", filter(None, names), kinds)


def state(world: Reader) -> dict[str, Any]:
    posted = [
        Posted(**asdict(one), at=place.at) for _, one, place in world.pairs(Soldier, Position)
    ]
    terrain = list(world.one(Ground).patches)
    return {"journey": world.one(Journey), "soldiers": posted, "terrain": terrain}


def brushes(world: Reader) -> Iterator[Brush]:
    for name, terrain in terms(world).terrain.items():
        yield Brush(terrain.name, "terrain", {"kind": name}, terrain.sprite)
    for name, role in terms(world).roles.items():
        sprite = role.sprite or siege.sprite(world, "red", role.kind)
        yield Brush(role.name, "soldiers", {"role": name}, sprite, "Roles")
