"""Why a hinted command is a good one."""

from ecs import Command, Reader, Square
from plugins.siege.board import Board
from plugins.siege.bots.judgement import Judge
from plugins.siege.rules.movement import attackers, attacks, moves, perils
from plugins.siege.rules.moving import Move, unmoved
from plugins.siege.rules.promotion import Promote
from plugins.siege.rules.rally import Rally
from plugins.siege.rules.rounds import End
from plugins.siege.rules.shop import Buy
from plugins.siege.rules.threats import last_king_in_danger
from plugins.siege.squares import distance
from plugins.siege.values import KING


def why(view: Reader, command: Command) -> str | None:
    match command:
        case Move(start, to) if to in view.index(Board).pieces:
            return _for_a_capture(Judge(view, "white"), start, to)
        case Move(start, to):
            return _for_a_march(Judge(view, "white"), start, to)
        case Buy(kind) if kind == KING:
            return "Another King is a spare life, and raises every limit."
        case Buy():
            return "Points do nothing unspent, and every piece gives you another move each turn."
        case Rally():
            return "A whole army stands idle until its commander has a King."
        case Promote(_, kind):
            return f"It has earned it, and the {kind} is the strongest piece open to it."
        case End() if last_king_in_danger(view):
            return "No single move that it can find saves your King."
        case End() if unmoved(view):
            return "The pieces that have not moved are well placed."
        case End():
            return "Every piece has moved, and nothing is worth buying yet."
    return None


def _for_a_capture(judge: Judge, start: Square, to: Square) -> str:
    foes, supported = judge.contest(start, to)
    if any(to in attackers(judge.view, king) for king in judge.board.kings):
        return "It is attacking your King."
    if not foes:
        return "Nothing in sight can take back."
    if judge.worth(to) > judge.worth(start):
        return "They can take back, but it is worth more than your piece."
    if supported:
        return "They can take back, and then so can you."
    return "They can take back, but the trade is better than what else this piece can do."


def _for_a_march(judge: Judge, start: Square, to: Square) -> str:
    view, kings, kind = judge.view, judge.board.kings, judge.own[start].kind
    for king in sorted(kings - {start}):
        hunters = [at for at in attackers(view, king, start) if at in judge.foes]
        if any(_between(king, to, hunter) for hunter in hunters):
            return "It blocks an attack on your King."
        if hunters and distance(start, king) == 1 and len(moves(view, king)) < 3:
            return "Your King is attacked, and needs the room."
    if start in perils(view):
        return "It would be lost where it stands."
    if foes := judge.contest(start, start)[0]:
        return f"The enemy {judge.foes[foes[0]].kind} attacks it where it stands."
    if prey := [at for at in attacks(view, kind, to) if at in judge.foes]:
        return f"From there it attacks the enemy {judge.foes[max(prey, key=judge.worth)].kind}."
    if min(distance(to, king) for king in kings) < min(distance(start, king) for king in kings):
        return "It is more use near your King."
    if judge.contest(start, to)[1]:
        return "Another of your pieces defends it there."
    return "It is the safest square within its reach."


def _between(first: Square, middle: Square, last: Square) -> bool:
    (x, y), (dx, dy) = middle, (last[0] - first[0], last[1] - first[1])
    in_line = (x - first[0]) * dy == (y - first[1]) * dx
    return in_line and distance(first, middle) + distance(middle, last) == distance(first, last)
