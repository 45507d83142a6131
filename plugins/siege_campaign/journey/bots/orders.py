"""The tactician in battle: it tries a few plans for the whole turn against the exact forecast."""

from collections.abc import Iterator

from ecs import Square
from plugins.siege.api import KING, distance
from plugins.siege_campaign.journey.rules.army import Unit
from plugins.siege_campaign.journey.rules.battle import Battle
from plugins.siege_campaign.journey.rules.fields import steps_from

Order = tuple[Square, Square]

#: The plans kept at each step, and each piece's quiet moves that stay worth trying after the first.
_PLANS, _SHORTLIST = 2, 2
#: What an order that is still unspent should bring.
_ORDER = 3
_WORTH = {"pawn": 8, "knight": 16, "bishop": 16, "rook": 20, "queen": 28}
#: What a King with so many hearts is worth.
_CROWN = 0, 500, 520, 532, 540, 546
_WON, _LOST = 150, -60


class Judge:
    """Says how good it would be to end the turn in some position of one battle."""

    def __init__(self, battle: Battle) -> None:
        self.objective, roles = battle.objective, battle.rules.roles
        self._steps = steps_from(battle, battle.marks)
        #: The hearts that each role has in the shapes that it has yet to take.
        self._reserve: dict[str, int] = {}
        for name, role in roles.items():
            later = list[str]()
            while role.becomes and role.becomes not in later:
                later.append(role.becomes)
                role = roles[role.becomes]
            self._reserve[name] = sum(roles[one].hearts for one in later)

    def __call__(self, battle: Battle) -> float:
        if (verdict := battle.verdict()) is None:
            battle = battle.trial(quiet=True)
            battle.onslaught()
            verdict = battle.verdict(time_passed=True)
        ours, theirs, kings = 0.0, 2.5 * len(battle.landings), 0
        whites, quarry = [], None
        for at, unit in battle.units.items():
            role = unit.gifts.role
            if unit.side == "red":
                if role and role.leader:
                    theirs += 8 * (unit.hearts + self._reserve[unit.role])
                    quarry = at
                else:
                    theirs += (
                        1.5 + 1.5 * (unit.hearts + unit.shield) + (role.cost if role else 2) / 2
                    )
                    quarry = quarry or (at if self.objective.goal == "clear" else None)
            elif role:
                ours += 14 + 5 * unit.hearts
            else:
                ours += _life(unit)
                kings += unit.kind == KING
                whites.append(at)
        if verdict is not None or not kings:
            return ours + (_WON if verdict and kings else _LOST - theirs / 4)
        if quarry:
            ours -= 0.5 * sum([abs(distance(at, quarry) - 2) for at in whites])
        return ours - theirs + self._progress(battle, whites)

    def _progress(self, battle: Battle, whites: list[Square]) -> float:
        objective, steps = self.objective, self._steps
        spare = objective.turns - battle.turn if objective.turns else 9
        match objective.goal:
            case "reach":
                runners = (
                    at
                    for at, one in battle.units.items()
                    if (one.role or one.kind) == objective.who
                )
                left = min((steps.get(at, 9) for at in runners), default=9)
                return -5 * left - 30 * (left > spare) - 4 * (left == spare)
            case "hold":
                near = sorted([steps.get(at, 9) for at in whites])[:3]
                return 9 * battle.held - sum(near) - 30 * (objective.count - battle.held > spare)
            case "gather":
                lines = [
                    line
                    for at in whites
                    for line, may, _ in battle.units[at].gifts.lines[at]
                    if may
                ]
                near = [min([distance(at, mark) for at in whites]) for mark in battle.marks]
                far = sum(not any(mark in line for line in lines) for mark in battle.marks)
                return -sum(near) - 4 * far - (8 + 16 / max(1, spare)) * len(near)
        return 0


def _life(unit: Unit) -> float:
    if unit.kind == KING:
        return _CROWN[min(unit.hearts, 5)] + 4 * max(0, unit.hearts - 5) + 3 * unit.shield
    hearts = (3 if unit.kind == "pawn" else 4.5) * (unit.hearts + 0.6 * unit.shield)
    return _WORTH.get(unit.kind, 16) + 4 * len(unit.traits) + hearts + 0.1 * unit.captures


def plan(battle: Battle) -> list[Order]:
    """The best few plans each grow by one piece's turn, for as long as there are orders."""
    judge = Judge(battle)
    best: tuple[float, list[Order]] = judge(battle), []
    plans: list[tuple[list[Order], Battle]] = [([], battle)]
    shortlist: set[Order] | None = None
    while plans:
        tried: dict[frozenset[Order], tuple[float, list[Order], Battle]] = {}
        for orders, position in plans:
            for more, after in _turns(position, shortlist):
                if (key := frozenset((*orders, *more))) not in tried:
                    tried[key] = judge(after) - 0.01 * len(key), [*orders, *more], after
        best = max([best, *(one[:2] for one in tried.values())])
        ranked = sorted(tried.values(), key=lambda one: _ORDER * one[2].ordered - one[0])
        if shortlist is None:
            shortlist = _best_of_each([orders for _, orders, _ in ranked])
        plans = [
            one[1:] for one in ranked[:_PLANS] if one[2].verdict() is None and len(one[1]) < 12
        ]
    return best[1]


def _turns(battle: Battle, shortlist: set[Order] | None) -> Iterator[tuple[list[Order], Battle]]:
    """Each blow, move, and move with a blow after it, and the position that it leaves."""
    for at, unit in battle.units.items():
        if unit.side == "red" or not battle.is_ready(at):
            continue
        moves, strikes = battle.reach(at, unit)
        for to in strikes + [to for to in moves if shortlist is None or (at, to) in shortlist]:
            yield [(at, to)], (after := _after(battle, at, to))
            if to not in strikes and to in after.units and after.verdict() is None:
                for victim in after.moves(to):
                    yield [(at, to), (to, victim)], _after(after, to, victim)


def _after(battle: Battle, start: Square, to: Square) -> Battle:
    after = battle.trial(quiet=True)
    after.order(start, to)
    return after


def _best_of_each(ranked: list[list[Order]]) -> set[Order]:
    """For each piece, its best moves alone and its best before a blow."""
    kept: dict[tuple[Square, int], list[Order]] = {}
    for orders in ranked:
        kept.setdefault((orders[0][0], len(orders)), []).append(orders[0])
    return {order for orders in kept.values() for order in orders[:_SHORTLIST]}
