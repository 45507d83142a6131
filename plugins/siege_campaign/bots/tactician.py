"""The bots that play white."""

import math
from collections import defaultdict
from collections.abc import Iterator

from ecs import Command, SeatView, Square, Stream
from plugins.siege import api as siege
from plugins.siege.api import KING, Buy, Move
from plugins.siege_campaign.bots.exchange import Tactics
from plugins.siege_campaign.rules.powers import Use, powers, targets
from plugins.siege_campaign.rules.reach import Encounter, ambushes
from plugins.siege_campaign.rules.relics import Choose, partners
from plugins.siege_campaign.rules.strikes import also_slain, moves_again
from plugins.siege_campaign.run import Run, is_boss, nearest_king, worth
from plugins.siege_campaign.values import Values

# In points, like the worth of a piece.
_FOR_A_CAPTURE = 1.0
_FOR_A_WOUND = 6
_FOR_THE_LAST_KING = 1000
_FOR_SUPPORT = 0.2
_FOR_EACH_SQUARE_ASTRAY = 0.12
#: Of the worth of what a square attacks: a piece that may yet move, and one about to land.
_SHARE_OF_A_THREAT, _SHARE_OF_AN_AMBUSH = 0.1, 0.3
#: Of its own worth, which a piece risks even in a fair trade: it costs more than it pays.
_SHARE_OF_A_TRADE = 0.4
_TETHER = 2.5
#: Enough for a turn even when everything is free.
_MOST_COMMANDS = 400


def idle(view: SeatView, _dice: Stream) -> Iterator[Command]:
    yield from view.legal(Choose)[:1]
    yield siege.End()


def tactician(view: SeatView, dice: Stream) -> Iterator[Command | None]:
    """Captures, rescues its Kings, uses its relics, lies in wait for a landing, and shops."""
    army = _Army(view)
    for _ in range(_MOST_COMMANDS):
        if view.one(Run).offer:
            yield _favourite(view, dice)
            army = _Army(view)
        command = (
            army.capture() or army.power() or army.rescue() or army.promotion() or army.regroup()
        )
        if (command := command or army.purchase()) is None:
            break
        yield command
    yield from idle(view, dice)


def _favourite(view: SeatView, dice: Stream) -> Choose:
    """It leans to relics that suit its army and those that it holds."""

    def liking(name: str) -> float:
        relic = view.values(Values).relics[name]
        bearers = min(2, siege.count(view, relic.piece)) if relic.piece else 2
        return bearers / 4 + len(partners(view, relic)) / 4 + dice.fraction()

    return Choose(max(view.one(Run).offer, key=liking))


class _Army(Tactics):
    def __init__(self, view: SeatView) -> None:
        super().__init__(view, "white")
        #: The pieces that have been thought about, and are staying where they are.
        self._staying: set[Square] = set()

    def worth(self, at: Square) -> int:
        kings = self.board.kings
        return _FOR_THE_LAST_KING if at in kings and len(kings) == 1 else super().worth(at)

    def capture(self) -> Move | None:
        """The best of all captures, if any is better than staying."""
        best, most = None, 0.0
        for at in siege.unmoved(self.view):
            prey = [to for to in siege.moves(self.view, at) if to in self.foes]
            staying, duty = (self._risk(at, at), self._duty(at)) if prey else (0, {})
            for to in prey:
                if self.view.refusal(Move(at, to)) is None:
                    gain = self._loot(at, to) - self._risk(at, to) + min(staying, 9) / 2
                    stays = self.kit.of("shoot", self.own[at].kind)
                    gain += duty.get(to, 0) - (0 if stays else duty.get(at, 0))
                    if gain > most:
                        best, most = Move(at, to), gain
        return best

    def _loot(self, at: Square, to: Square) -> float:
        slain = also_slain(self.view, self.own[at].kind, at, to)
        wound = _FOR_A_WOUND * is_boss(self.view, self.foes[to].kind)
        return sum(self.worth(s) + _FOR_A_CAPTURE for s in (to, *dict(slain))) + wound

    def _risk(self, at: Square, to: Square) -> float:
        """What the piece from `at` stands to lose on `to`."""
        kind = self.own[at].kind
        if to in self.foes and moves_again(self.view, kind, to):
            return 0
        if to in siege.perils(self.view):
            return 2 * self.worth(at)
        foes, friends = self.contenders(at, to)
        if kind == KING:
            return self.worth(at) * (1 if foes else 0.5 if self._ambushed(at, to) else 0)
        if foes := [foe for foe in foes if not self.blows_up(foe, at)]:
            return max(self.loss(at, foes, friends), self.worth(at) * _SHARE_OF_A_TRADE)
        return _FOR_SUPPORT * (not friends)

    def _ambushed(self, king: Square, to: Square) -> bool:
        return bool(ambushes(self.view, to, king))

    def _duty(self, at: Square) -> dict[Square, float]:
        """The squares on which the piece from `at` would take or block an attacker of a King."""
        duty: defaultdict[Square, float] = defaultdict(float)
        for king in self.board.kings - {at}:
            hunters = [foe for foe in siege.attackers(self.view, king, at) if foe in self.foes]
            # A King that can still move may see to itself.
            urgency = 3 if self.ready(king) and self._may_flee(king, hunters) else self.worth(king)
            for foe in hunters:
                dx, dy = foe[0] - king[0], foe[1] - king[1]
                steps = math.gcd(dx, dy)
                for n in range(1, steps + 1):
                    square = king[0] + dx // steps * n, king[1] + dy // steps * n
                    duty[square] += urgency / (2 if square == foe else 4)
        return duty

    def _may_flee(self, king: Square, hunters: list[Square]) -> bool:
        return not hunters or any(not self._risk(king, to) for to in siege.moves(self.view, king))

    def _in_danger(self) -> list[Square]:
        return [king for king in sorted(self.board.kings) if self._risk(king, king)]

    def rescue(self) -> Move | None:
        """Get a King out of attack, first asking a neighbour to make way if it is hemmed in."""
        for king in filter(self.ready, self._in_danger()):
            if not self._may_flee(king, [king]):
                for at in siege.around(king, 1):
                    helps = at != king and self.ready(at) and not self._risk(king, at)
                    if helps and (move := self._order_for(at, evicted=True)):
                        return move
            elif move := self._order_for(king):
                return move
        return None

    def power(self) -> Use | None:
        for name in powers(self.view):
            if squares := targets(self.view, name):
                good = {at: self._good_of(name, at) for at in squares}
                if good[best := max(good, key=good.__getitem__)] >= 3:
                    return Use(name, best)
        return None

    def _good_of(self, name: str, at: Square) -> float:
        king, effect = nearest_king(self.view, at), self.kit.held[name].effect
        if effect in ("smite", "convert"):
            return self.worth(at) + 9 * (at in siege.attackers(self.view, king))
        trapped = self._risk(king, king) and not (self.ready(king) and self._may_flee(king, [king]))
        if effect == "swap":
            return 30 - self.worth(at) if trapped and not self._risk(king, at) else 0
        prey = [to for to in siege.moves(self.view, at) if to in self.foes]
        allowed = (to for to in prey if not Encounter(self.view, to, self.foes[to]).forbids(at))
        gains = [self._loot(at, to) - self._risk(at, to) for to in allowed]
        return max(gains, default=0) + 9 * bool(trapped and at == king)

    def promotion(self) -> Command | None:
        def rank(promotion: Command) -> int:
            assert isinstance(promotion, siege.Promote)
            return worth(self.view, promotion.kind)

        return max(self.view.legal(siege.Promote), key=rank, default=None)

    def regroup(self) -> Move | None:
        for at in sorted(siege.unmoved(self.view), key=lambda at: at in self.board.kings):
            if at not in self._staying:
                if move := self._order_for(at):
                    return move
                self._staying.add(at)
        return None

    def _order_for(self, at: Square, *, evicted: bool = False) -> Move | None:
        home, aims, duty = nearest_king(self.view, at), self._aims(at), self._duty(at)
        appeal = {
            to: (self._loot(at, to) if to in self.foes else 0)
            + aims[to]
            + duty.get(to, 0)
            - _FOR_EACH_SQUARE_ASTRAY * max(0, math.dist(to, home) - _TETHER)
            for to in (at, *siege.moves(self.view, at))
        }
        if evicted:
            appeal[at] = -2 * _FOR_THE_LAST_KING
        return self.permitted(at, appeal, lambda to: self._risk(at, to))

    def _aims(self, at: Square) -> defaultdict[Square, float]:
        """What each square would let this piece attack, now or once it has landed."""
        kind, run = self.own[at].kind, self.view.one(Run)
        aims: defaultdict[Square, float] = defaultdict(float)
        prey = [(foe, self.foes[foe].kind, _SHARE_OF_A_THREAT) for foe in sorted(self.foes)]
        prey += [(one.at, one.kind, _SHARE_OF_AN_AMBUSH) for one in run.landings]
        for (x, y), victim, share in prey if kind != KING else ():
            gain = share * (worth(self.view, victim) + 1) * (3 if is_boss(self.view, victim) else 1)
            added = [(x + dx, y + dy) for dx, dy in self.kit.reach.get(kind, ())]
            for square in siege.attacks(self.view, kind, (x, y)) + added:
                aims[square] = max(aims[square], gain)
        if self.kit.of("stakes") and kind != KING:
            for one in run.landings:
                aims[one.at] += worth(self.view, one.kind) * (not is_boss(self.view, one.kind))
        return aims

    def purchase(self) -> Buy | None:
        kind, squares = self._wish(), siege.placements(self.view)
        if kind is None or not squares:
            return None
        deadly, kings = siege.perils(self.view), self.board.kings
        blocks = self._duty(squares[0]) if self._in_danger() else {}

        def cost(at: Square) -> float:
            near = siege.attackers(self.view, at)
            foes = sum(other in self.foes for other in near)
            crowds = any(siege.distance(at, king) == 1 for king in kings)
            risk = 2 * (at in deadly) + bool(foes) + _FOR_SUPPORT * ((foes == len(near)) + crowds)
            return risk - blocks.get(at, 0)

        buy = Buy(kind, min(squares, key=cost))
        return buy if self.view.refusal(buy) is None else None

    def _wish(self) -> str | None:
        """The best value for its points. With a King in danger, it does not wait and save."""
        view = self.view
        prices, points = siege.for_sale(view), view.one(siege.Tally).points

        def bargain(kind: str) -> float:
            relics = sum(relic.piece == kind for relic in self.kit.held.values())
            return (worth(view, kind) + relics) / max(1, prices[kind])

        def in_stock(kind: str) -> bool:
            most = siege.limit(view, kind)
            return most is None or siege.count(view, kind) < most

        most_points = points if self._in_danger() else math.inf
        kinds = [kind for kind in prices if in_stock(kind) and prices[kind] <= most_points]
        return max(kinds, key=bargain, default=None)
