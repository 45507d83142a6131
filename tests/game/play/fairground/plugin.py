from typing import Annotated

import ecs
from ecs import CardPile, Move, Pick


class Pitch(Move, frozen=True):
    card: Annotated[str, Pick("card", "hand")]
    at: ecs.Square

    def apply(self, world, seat):
        CardPile.of(world, "hand", seat).move(self.card, CardPile.of(world, "stall", seat))
        world.spawn(ecs.Position(self.at), ecs.Look("ui/flag"))


def register(plugin):
    plugin.board(lambda _: ecs.SquareBoard(4, 3))
    plugin.phases(ecs.Phase("act", [Pitch]))
