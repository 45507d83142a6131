"""What both sides' bots need, beyond Siege's own judgement."""

from collections.abc import Sequence

from ecs import Reader, Square
from plugins.siege import api as siege
from plugins.siege_campaign.run import Kit, is_boss


def exchange(victim: float, takers: Sequence[float], defenders: Sequence[float]) -> float:
    """What is lost when a square is fought over to the end, cheapest first, by sides that stop
    as soon as going on would cost them.

    >>> exchange(3, [1], [5]), exchange(3, [5], [1]), exchange(1, [3, 3], [3])
    (2, 0, 1)
    """
    if not takers:
        return 0
    return max(0, victim - exchange(takers[0], defenders, takers[1:]))


class Tactics(siege.Judge):
    def __init__(self, view: Reader, side: siege.Side) -> None:
        super().__init__(view, side)
        self.kit = view.index(Kit)

    def contenders(self, start: Square, to: Square) -> tuple[list[Square], list[Square]]:
        """The foes that could take the piece from `start` on `to`, and the friends behind it."""
        near = siege.attackers(self.view, to, start)
        return [at for at in near if at in self.foes], [at for at in near if at in self.own]

    def loss(self, start: Square, foes: list[Square], friends: list[Square]) -> float:
        worths = (sorted(map(self.worth, side)) for side in (foes, friends))
        return exchange(self.worth(start), *worths)

    def blows_up(self, hunter: Square, prey: Square) -> bool:
        """Whether a red `hunter` would die with the white `prey` that it took."""
        pieces = self.board.pieces
        keg = self.kit.of("revenge", pieces[prey].kind)
        return keg is not None and not is_boss(self.view, pieces[hunter].kind)
