"""The bots that play white."""

import math
from collections.abc import Iterator

from ecs import Command, SeatView, Square, Stream
from plugins.siege.bots.judgement import Judge, Landmarks, best_square, span
from plugins.siege.commanders import army, kings, purse
from plugins.siege.rules.movement import attackers, attacks, moves, perils
from plugins.siege.rules.moving import Move, not_ready, unmoved
from plugins.siege.rules.promotion import Promote
from plugins.siege.rules.rally import Rally, fallen
from plugins.siege.rules.rounds import End
from plugins.siege.rules.shop import Buy, at_limit, for_sale, placements
from plugins.siege.values import KING, Values

# In points, like the worth of a piece.
_FOR_A_CAPTURE = 1.0
_FOR_THE_LAST_KING = 1000
_FOR_A_COMMANDERS_LAST_KING = 100
_FOR_SUPPORT = 0.2
_FOR_EACH_SQUARE_ASTRAY = 0.15
#: How far from a King a piece may stand before it counts as astray.
_TETHER = 2.5
#: It saves for a King once it has this many pieces for each that it has.
_RETINUE = 8
#: Enough for a turn's shopping even when everything is free.
_MOST_PURCHASES = 20


def idle(_view: SeatView, _dice: Stream) -> Iterator[Command]:
    yield End()


def tactician(view: SeatView, _dice: Stream) -> Iterator[Command | None]:
    """Looks one move ahead: captures, rescues its Kings, promotes, regroups and shops."""
    troops = _Army(view)
    for at in troops.hunters():
        yield troops.order_for(at) if at and troops.ready(at) else None
    for king in sorted(kings(view)):
        yield from troops.rescue(king)
    while promotions := view.legal(Promote):
        yield max(promotions, key=troops.rank)
    for at in sorted(unmoved(view), key=lambda at: at in troops.board.kings):
        yield troops.order_for(at)
    for _ in range(_MOST_PURCHASES):
        if (purchase := troops.purchase()) is None:
            break
        yield purchase
    yield End()


class _Army(Judge):
    def __init__(self, view: SeatView) -> None:
        super().__init__(view, "white")

    def worth(self, at: Square) -> int:
        if at not in self.board.kings or len(kings(self.view)) > 1:
            return super().worth(at)
        return _FOR_THE_LAST_KING if len(self.board.kings) == 1 else _FOR_A_COMMANDERS_LAST_KING

    def ready(self, at: Square) -> bool:
        return super().ready(at) and not not_ready(self.view, at)

    def rank(self, promotion: Command) -> int:
        assert isinstance(promotion, Promote)
        return self.view.values(Values).pieces[promotion.kind].worth

    def rescue(self, king: Square) -> Iterator[Move | None]:
        """Get a King out of attack, first asking a neighbour to make way if it is hemmed in."""
        if not self.ready(king) or self._safe(king, king):
            return
        if not any(self._safe(king, to) for to in moves(self.view, king)):
            for at in attacks(self.view, KING, king):
                if self.ready(at) and self._safe(king, at) and moves(self.view, at):
                    yield self.order_for(at, evicted=True)
                    break
        if self.ready(king):
            yield self.order_for(king)

    def _safe(self, king: Square, to: Square) -> bool:
        return not self.contest(king, to)[0] and to not in perils(self.view)

    def order_for(self, at: Square, *, evicted: bool = False) -> Move | None:
        home, deadly = Landmarks(kings(self.view)).nearest(at), perils(self.view)
        appeal = {
            to: self._loot(to) - _FOR_EACH_SQUARE_ASTRAY * max(0, span(to, home) - _TETHER)
            for to in (at, *moves(self.view, at))
        }
        if evicted:
            appeal[at] = -math.inf
        elif at != home:
            self._favour_guarding(home, at, appeal)

        def cost(to: Square) -> float:
            if to in deadly:
                return 2 * self.worth(at)
            foes, supported = self.contest(at, to)
            return self.stake(at, foes, supported) + _FOR_SUPPORT * (not supported)

        return self.permitted(at, appeal, cost)

    def _loot(self, to: Square) -> float:
        return self.worth(to) + _FOR_A_CAPTURE if to in self.foes else 0

    def _favour_guarding(self, king: Square, at: Square, appeal: dict[Square, float]) -> None:
        """Reward taking or blocking whatever would attack `king` if the piece on `at` left."""
        for foe in attackers(self.view, king, at):
            if foe in self.foes:
                for to in _line(king, foe):
                    if to in appeal:
                        appeal[to] += self.worth(king) / (2 if to == foe else 4)

    def purchase(self) -> Command | None:
        kind, squares = self._wish(), placements(self.view)
        if kind is None or not squares:
            return None
        deadly = perils(self.view)

        def cost(at: Square) -> float:
            near = attackers(self.view, at)
            foes = sum(other in self.foes for other in near)
            return 2 * (at in deadly) + bool(foes) + _FOR_SUPPORT * (foes == len(near))

        at, allies = best_square(dict.fromkeys(squares, 0.0), cost), fallen(self.view)
        buy = Rally(allies[0], at) if allies and kind == KING else Buy(kind, at)
        return buy if self.view.refusal(buy) is None else None

    def _wish(self) -> str | None:
        """A King for a fallen ally or a full army, or else the dearest piece it can buy."""
        prices, points = for_sale(self.view), purse(self.view).points
        wanted = [kind for kind in prices if kind != KING and not at_limit(self.view, kind)]
        ready = len(army(self.view)) > _RETINUE * len(kings(self.view))
        if KING in prices and (not wanted or ready or fallen(self.view)):
            wanted = [KING]
        return next((kind for kind in reversed(wanted) if prices[kind] <= points), None)


def _line(king: Square, foe: Square) -> list[Square]:
    """The squares from beside `king` up to `foe`; only the last, unless they are in line."""
    dx, dy = foe[0] - king[0], foe[1] - king[1]
    steps = math.gcd(dx, dy)
    return [(king[0] + dx // steps * n, king[1] + dy // steps * n) for n in range(1, steps + 1)]
