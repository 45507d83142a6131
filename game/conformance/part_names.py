"""The piles, purses, dice and tracks that moves and markets name are on the table."""

from collections.abc import Iterator

from ecs import CardPile, Dice, Market, Move, Purse, Track, World, unknown
from ecs.core.ruleset import Ruleset
from ecs.kit.parts import place_of
from ecs.kit.picks import picked_fields


class PartNames:
    """A slip in such a name raises nothing in play: the move is only never offered."""

    def __init__(self) -> None:
        #: By the thing that a `Pick` takes from them, the names that any position had.
        self._seen = {thing: set[str]() for thing in ("card", "token", "die", "track")}
        self._discards: set[str] = set()

    def note(self, world: World) -> None:
        self._seen["card"].update(map(place_of, world.all(CardPile)))
        self._seen["token"].update(map(place_of, world.all(Purse)))
        self._seen["die"].update(map(place_of, world.all(Dice)))
        self._seen["track"].update(map(place_of, world.all(Track)))
        self._discards.update(market.discards for market in world.all(Market) if market.discards)

    def slips(self, ruleset: Ruleset) -> Iterator[str]:
        every = set[str]().union(*self._seen.values())
        for kind in (kind for kind in ruleset.commands if issubclass(kind, Move)):
            if kind.touch and kind.touch not in every:
                yield f"{kind.__name__}.touch: {unknown('part', kind.touch, every)}"
            for field, pick in picked_fields(kind):
                if isinstance(pick.thing, str) and pick.thing in self._seen:
                    known = self._seen[pick.thing]
                    for place in (place for place in pick.places if place not in known):
                        yield f"{kind.__name__}.{field}: {unknown('place', place, known)}"
        for pile in sorted(self._discards - self._seen["card"]):
            yield f"A market's discards: {unknown('pile', pile, self._seen['card'])}"
