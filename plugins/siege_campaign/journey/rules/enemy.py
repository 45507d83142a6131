"""The enemy's turn: those that did not charge move, and then every one of them takes aim."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from ecs import Square, Stream
from plugins.siege.api import KING, distance
from plugins.siege_campaign.journey.rules.army import SQUARES, Unit
from plugins.siege_campaign.journey.rules.battle import BESIDE, Battle, body, plus
from plugins.siege_campaign.journey.values import Barrage


class Advance:
    """Each takes the best square that is left to it. Lines already aimed along are kept clear."""

    def __init__(self, battle: Battle, dice: Stream) -> None:
        self.battle, self.dice = battle, dice
        self.whites = {at: one for at, one in battle.units.items() if one.side == "white"}
        self.watched = _watched(battle, self.whites)
        self.aimed: Counter[Square] = Counter()
        self.lanes = set(battle.landings)

    def carry_out(self) -> None:
        foes = [(at, one) for at, one in self.battle.units.items() if one.side == "red"]
        for start, unit in sorted(foes, key=lambda foe: foe[1].number):
            at, target = self._march(start, unit)
            role = unit.gifts.role
            # One with nobody in reach hurries, so that no enemy idles at the back.
            if target == at and not (role and role.leader):
                at, target = self._march(at, unit)
            if role and role.barrage:
                aim = self._aim_barrage(at, role.barrage)
            else:
                aim = self._aim_charge(at, unit, target)
            self.battle.units[at] = replace(unit, aim=aim, moved=False)

    def _march(self, start: Square, unit: Unit) -> tuple[Square, Square]:
        """Where it goes, and whom it would charge from there; for nobody, its own square."""
        battle, caution, plans = self.battle, self.battle.rules.caution, []
        for at in _footholds(battle, start, unit):
            # Two that charge one piece hit each other if it dodges, and a wary enemy knows that.
            prizes = [
                (_prize(self.whites[to]) - (3 + caution / 5) * self.aimed[to], to)
                for to in battle.reach(at, unit)[1]
            ]
            prize, target = max([(0, at), *prizes])
            comfort = _comfort(battle, at, unit, self.whites) + 2 * self.dice.fraction()
            comfort -= 8 * (at in self.lanes) + caution / 10 * (at in self.watched)
            plans.append((prize + comfort, at, target))
        _, at, target = max(plans)
        battle.carry(start, at)
        return at, target

    def _aim_charge(self, at: Square, unit: Unit, target: Square) -> tuple[Square, ...]:
        for line, _, may_strike in unit.gifts.lines[at]:
            if may_strike and target in line:
                self.lanes.update(line[: line.index(target)])
                self.aimed[target] += 1
                return ((line[0][0] - at[0], line[0][1] - at[1]),)
        return ()

    def _aim_barrage(self, at: Square, barrage: Barrage) -> tuple[Square, ...]:
        odds = {
            to: _prize(one) - 3 * self.aimed[to] + 4 * self.dice.fraction()
            for to, one in sorted(self.whites.items())
        }
        targets = sorted(odds, key=odds.__getitem__, reverse=True)[: barrage.targets]
        squares = sorted({plus(to, way) for to in targets for way in barrage.pattern} & SQUARES)
        self.aimed.update(targets)
        self.lanes.update(squares)
        return tuple((x - at[0], y - at[1]) for x, y in squares)


def _footholds(battle: Battle, start: Square, unit: Unit) -> Iterator[Square]:
    yield start
    own = body(start, unit)
    for at in () if unit.moved else battle.reach(start, unit)[0]:
        if all(to in own or battle.has_room(to, "red") for to in body(at, unit)[1:]):
            yield at


def _prize(victim: Unit) -> float:
    return 9 if victim.role else 7 + (victim.kind == KING) + (victim.hearts == 1)


def _comfort(battle: Battle, at: Square, unit: Unit, whites: dict[Square, Unit]) -> float:
    nearest, role = min(distance(at, other) for other in whites), unit.gifts.role
    comfort = 3 * nearest if role and role.flees else -abs(nearest - 2)
    comfort += 3 * (at in battle.marks) - 6 * (at in battle.burning)
    if role and role.leader and not {"steady", "wade"} & unit.gifts.effects:
        comfort -= 8 * any(plus(at, way) in battle.deep for way in BESIDE)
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
