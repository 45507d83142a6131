"""The enemy's turn: those that did not charge move, and then every one of them takes aim."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from ecs import Square, Stream
from plugins.siege.api import KING, distance
from plugins.siege_campaign.journey.rules.army import SQUARES, Unit
from plugins.siege_campaign.journey.rules.battle import Battle, body, plus
from plugins.siege_campaign.journey.values import Barrage


def advance(battle: Battle, dice: Stream) -> None:
    """Each takes the best square that is left to it. Lines already aimed along are kept clear."""
    whites = {at: one for at, one in battle.units.items() if one.side == "white"}
    watched = _watched(battle, whites) if battle.rules.caution else set()
    aimed: Counter[Square] = Counter()
    lanes = set(battle.landings)
    foes = [(at, one) for at, one in battle.units.items() if one.side == "red"]
    for start, unit in sorted(foes, key=lambda foe: foe[1].number):
        barrage = unit.gifts.role.barrage if unit.gifts.role else None
        plans = []
        for at in _footholds(battle, start, unit):
            targets = [] if barrage else battle.reach(at, unit)[1]
            prize, target = max(
                ((_prize(whites[t], aimed[t]), t) for t in targets), default=(0, at)
            )
            comfort = _comfort(battle, at, unit, whites) - 8 * (at in lanes)
            comfort -= battle.rules.caution / 10 * (at in watched)
            plans.append((prize + comfort + 2 * dice.fraction(), at, target))
        _, at, target = max(plans)
        battle.carry(start, at)
        aim: tuple[Square, ...] = ()
        if barrage:
            squares = _barrage(barrage, whites, aimed, dice)
            aim = tuple((x - at[0], y - at[1]) for x, y in squares)
            lanes.update(squares)
        elif target != at:
            line = next(line for line, _, hits in unit.gifts.lines[at] if hits and target in line)
            aim = ((line[0][0] - at[0], line[0][1] - at[1]),)
            lanes.update(line[: line.index(target)])
            aimed[target] += 1
        battle.units[at] = replace(unit, aim=aim, moved=False)


def _footholds(battle: Battle, start: Square, unit: Unit) -> Iterator[Square]:
    yield start
    own = body(start, unit)
    for at in () if unit.moved else battle.reach(start, unit)[0]:
        if all(to in own or battle.has_room(to, "red") for to in body(at, unit)[1:]):
            yield at


def _prize(victim: Unit, aimed_at_already: int) -> float:
    """It would sooner threaten many pieces than one, since you have few orders."""
    if victim.role:
        return 10 - 3 * aimed_at_already
    return 7 + (victim.kind == KING) + (victim.hearts == 1) - 3 * aimed_at_already


def _comfort(battle: Battle, at: Square, unit: Unit, whites: dict[Square, Unit]) -> float:
    nearest, role = min(distance(at, other) for other in whites), unit.gifts.role
    comfort = 3 * nearest if role and role.flees else -abs(nearest - 2)
    comfort += 3 * (at in battle.marks) - 6 * (at in battle.burning)
    return comfort - 3 * ("meek" in battle.effects(at, unit) - unit.gifts.effects)


def _watched(battle: Battle, whites: dict[Square, Unit]) -> set[Square]:
    """Roughly, the squares on which one of your pieces could strike next turn."""
    watched: set[Square] = set()
    for at, unit in whites.items():
        if not unit.role:
            moves, strikes = battle.reach(at, unit)
            hops = [line[0] for line, _, hits in unit.gifts.lines[at] if hits]
            watched.update(strikes, hops, () if unit.kind == "pawn" else moves)
    return watched


def _barrage(
    barrage: Barrage, whites: dict[Square, Unit], aimed: Counter[Square], dice: Stream
) -> list[Square]:
    odds = {at: _prize(whites[at], aimed[at]) + 4 * dice.fraction() for at in sorted(whites)}
    targets = sorted(odds, key=odds.__getitem__, reverse=True)[: barrage.targets]
    aimed.update(targets)
    return sorted({plus(at, way) for at in targets for way in barrage.pattern} & SQUARES)
