"""When each Omen falls, and what those that have fallen add up to."""

import bisect
from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

from ecs import Index, Reader
from plugins.babel.components import Climax, WrathOmens
from plugins.babel.terms import Goods
from plugins.babel.values import Omen, Wrath, wrath_scale

#: In the climax, the Flood follows the last Omen by so many rounds.
_LAST_ROUNDS = 2
_NOTHING: Mapping[Any, int] = {}


class Fury(NamedTuple):
    """The fields of `Omen`, over every Omen in force."""

    stage: int = 1
    within: int = 0
    speed: int = 0
    arrivals: int = 0
    topples: int = 0
    lightning: int = 0
    tithe: Goods = _NOTHING
    sends: Mapping[str, int] = _NOTHING

    def plus(self, omen: Omen) -> "Fury":
        return Fury(
            max(self.stage, omen.stage),
            min(filter(None, (self.within, omen.within)), default=0),
            self.speed + omen.speed,
            self.arrivals + omen.arrivals,
            self.topples + omen.topples,
            self.lightning + omen.lightning,
            dict(Counter(self.tithe) + Counter(omen.tithe)),
            {**self.sends, **omen.sends},
        )


class Calendar(Index):
    def __init__(self, world: Reader) -> None:
        self.draw_up(world)

    def draw_up(self, world: Reader) -> None:
        wrath, scale = world.values(Wrath), wrath_scale(world)
        dealt = [name for held in world.all(WrathOmens) for name in held.omens]
        rounds = sorted(scale.omens[wrath.level - 1])
        self.flood_round = wrath.flood_round
        self.in_climax = bool(world.each(Climax))
        #: What lightning takes off the cost of a piece.
        self.rubble: Goods = _NOTHING
        for climax in world.all(Climax):
            for n, wait in enumerate(scale.climax[wrath.level - 1][: len(rounds)]):
                rounds[n] = min(rounds[n], climax.round + wait)
            rounds, self.rubble = sorted(rounds), scale.rubble
            self.flood_round = min(
                self.flood_round, max(rounds, default=self.flood_round) + _LAST_ROUNDS
            )
        #: Each Omen of this game with its round, earliest first.
        self.omens = list(zip(rounds, dealt, strict=False))
        self._rounds = [round_number for round_number, _ in self.omens]
        self._furies = [Fury()]
        for _, name in self.omens:
            self._furies.append(self._furies[-1].plus(wrath.omens[name]))

    def fury(self, round_number: int) -> Fury:
        return self._furies[bisect.bisect(self._rounds, round_number)]
