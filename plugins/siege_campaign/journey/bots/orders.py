"""The tactician in battle: it tries each piece's turn against the exact forecast."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ecs import Event, Square
from plugins.siege.api import KING, distance
from plugins.siege_campaign.journey.rules.army import Unit, hearts_of
from plugins.siege_campaign.journey.rules.battle import Battle
from plugins.siege_campaign.journey.rules.fields import steps_from
from plugins.siege_campaign.journey.rules.news import Blasted
from plugins.siege_campaign.journey.rules.onslaught import onslaught
from plugins.siege_campaign.journey.rules.verdict import verdict

Order = tuple[Square, Square]

#: What one piece does in a turn.
Turn = tuple[Order, ...]

#: For each piece: the quiet moves that are tried, and the turns that are tried again.
_QUIET, _SHORTLIST = 2, 3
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
            self._reserve[name] = sum(hearts_of(battle.rules, roles[one]) for one in later)
        foes = [(not _leads(one), at) for at, one in battle.units.items() if one.side == "red"]
        self._quarry = min(foes, default=(True, (3, 4)))[1]

    def way(self, at: Square) -> int:
        """How far a square is from where the work is."""
        return self._steps.get(at, 9) if self._steps else abs(distance(at, self._quarry) - 2)

    def __call__(self, battle: Battle) -> float:
        if (won := verdict(battle)) is None:
            battle = battle.trial(quiet=True)
            onslaught(battle)
            won = verdict(battle, time_passed=True)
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
        if won is not None or not kings:
            return ours + (_WON if won and kings else _LOST - theirs / 4)
        if quarry:
            ours -= 0.5 * sum([abs(distance(at, quarry) - 2) for at in whites])
        return ours - theirs + self._progress(battle, whites)

    def _progress(self, battle: Battle, whites: list[Square]) -> float:
        objective, steps = self.objective, self._steps
        spare = objective.turns - battle.turn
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


def _leads(unit: Unit) -> bool:
    return unit.gifts.role is not None and unit.gifts.role.leader


def _life(unit: Unit) -> float:
    if unit.kind == KING:
        return _CROWN[min(unit.hearts, 5)] + 4 * max(0, unit.hearts - 5) + 3 * unit.shield
    hearts = (3 if unit.kind == "pawn" else 4.5) * (unit.hearts + 0.6 * unit.shield)
    return _WORTH.get(unit.kind, 16) + 4 * len(unit.traits) + hearts + 0.1 * unit.captures


def plan(battle: Battle) -> list[Order]:
    """The piece whose turn gains most for its orders goes first, and so on while any gains."""
    judge, orders = Judge(battle), list[Order]()
    worth, turns = judge(battle), list(_turns(battle, judge))
    while verdict(battle) is None:
        tried = []
        for turn in turns:
            if after := _after(battle, turn):
                score = judge(after)
                gain = (score - worth) / (after.ordered - battle.ordered + 0.5)
                tried.append((gain, score, turn, after))
        tried.sort(key=lambda one: -one[0])
        if not tried or tried[0][0] <= 0:
            break
        _, worth, best, battle = tried[0]
        orders += best
        kept: dict[Square, list[Turn]] = {}
        for _, _, turn, _ in tried:
            kept.setdefault(turn[0][0], []).append(turn)
        turns = [turn for at in kept if at != best[0][0] for turn in kept[at][:_SHORTLIST]]
        turns += [turn for turn in _blows(battle) if turn not in turns]
    return orders


def _blows(battle: Battle) -> Iterator[Turn]:
    for at, unit in battle.units.items():
        if unit.side == "white" and battle.is_ready(at):
            yield from (((at, to),) for to in battle.reach(at, unit)[1])


def _turns(battle: Battle, judge: Judge) -> Iterator[Turn]:
    """Every blow, a few ways to move and strike each enemy, and the likeliest quiet moves."""
    yield from _blows(battle)
    forecast = battle.trial()
    onslaught(forecast)
    hot = {at for event in forecast.news or () for at in _struck(event)}
    hot |= {*battle.landings, *battle.burning}
    for at, unit in battle.units.items():
        if unit.side == "white" and battle.is_ready(at):
            moves = sorted(battle.reach(at, unit)[0], key=lambda to: (to in hot, judge.way(to)))
            yield from (((at, to),) for to in moves[: _QUIET + 2 * (at in hot)])
            tries: Counter[Square] = Counter()
            for to in moves:
                for victim in battle.reach(to, unit)[1]:
                    tries[victim] += 1
                    if tries[victim] <= (2 if battle.units.get(victim, unit).hearts > 1 else 1):
                        yield (at, to), (to, victim)


def _struck(event: Event) -> Sequence[Square]:
    return event.squares if isinstance(event, Blasted) else event.marked_squares()


def _after(battle: Battle, turn: Turn) -> Battle | None:
    """The position that a turn leaves, if it can still be played."""
    after = battle.trial(quiet=True)
    for start, to in turn:
        if start not in after.units or to not in after.moves(start):
            return None
        after.order(start, to)
    return after
