"""What the rest of Babel will cost, and how near the table is to paying for it."""

from ecs import Reader
from plugins.babel.components import Babel, Leader, leader
from plugins.babel.rules.ascent import stage_height
from plugins.babel.rules.stores import cost
from plugins.babel.terms import LAST_STAGE, RESOURCES, Goods, Resource
from plugins.babel.values import Values

# Kept in hand for Muster and building, beyond a Leader's share of Babel.
_WORKING_STOCK = 1


class Budget:
    """The active Leader's, at one moment."""

    def __init__(self, view: Reader) -> None:
        babel, per_stage = view.one(Babel), stage_height(view)
        self._leaders = view.each(Leader)
        self.held = leader(view).goods
        self.pieces_left = per_stage * LAST_STAGE - len(babel.pieces)
        self.pieces_left_in_stage = per_stage * babel.stage - len(babel.pieces)
        self.piece = cost(view, "babel")
        #: One Leader's even share of every piece still to be built.
        self.share = dict.fromkeys(RESOURCES, 0.0)
        self._add_pieces(self.pieces_left_in_stage, self.piece)
        for price in view.values(Values).piece_costs[babel.stage :]:
            self._add_pieces(per_stage, price)

    def spare(self, name: Resource) -> float:
        """How much it holds beyond what it will need. Below zero, it is short."""
        return self.held[name] - self.share[name] - _WORKING_STOCK

    def strain(self, price: Goods) -> float:
        """How much of a price would come out of what Babel needs."""
        return sum(min(amount, max(0, amount - self.spare(name))) for name, amount in price.items())

    def readiness(self) -> float:
        """How much of their shares the Leaders hold, from 0 to 1."""
        shares = self.share.items()
        held = sum(min(one.goods[name], due) for _, one in self._leaders for name, due in shares)
        whole = sum(self.share.values()) * len(self._leaders)
        return held / whole if whole else 1

    def _add_pieces(self, pieces: int, price: Goods) -> None:
        each = pieces / len(self._leaders)
        for name, amount in price.items():
            self.share[name] += amount * each
