"""What the rules say of the present position. Each answer is asked for once, when first needed."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from ecs import Command, Match, Reader
from game.toolkit import Area, Point
from plugins.babel.api import (
    ACTIONS,
    Babel,
    Board,
    CommonTongue,
    Continue,
    FalseProphet,
    Feature,
    FrenziedWorks,
    Heaven,
    Invader,
    Spot,
    Turn,
    face_needed,
    hand,
    hosts,
    occupied_features,
    present_defence,
    rounds_to_strike,
    route,
    steering_choices,
    unavailable,
)
from plugins.babel.rules.schemes import PlayScheme
from plugins.babel.view.places import spread

#: The Scheme that each step pauses for.
SCHEMES: dict[str, type[PlayScheme]] = {
    "confusion": CommonTongue,
    "bonus": FrenziedWorks,
    "heaven": FalseProphet,
}


class Threat(NamedTuple):
    invader: Invader
    offset: Point
    size: float
    defence: int
    #: The lowest face that hits it.
    needed: int
    #: Heaven phases until it strikes; None if it has no route.
    due: int | None
    route: list[Spot]


class Situation:
    def __init__(self, match: Match, world: Reader, here: Sequence[int]) -> None:
        self._match = match
        self.world = world
        self.step = world.one(Turn).step
        self.active = world.progress.active
        self.people = match.people()
        #: Those of them who are at this screen.
        self.here = here
        #: No other person is at the table, so there is nobody to keep a secret from.
        self.alone = len(self.people) <= 1 or world.one(Babel).solo

    @cached_property
    def threats(self) -> list[Threat]:
        """Every Host, the soonest to strike first."""
        world, found = self.world, []
        invaders = hosts(world)
        places = spread(world, [invader.spot for invader in invaders])
        for invader, (offset, size) in zip(invaders, places, strict=True):
            guard, due = present_defence(world, invader), rounds_to_strike(world, invader)
            needed, way = face_needed(world, guard), route(world, invader)
            found.append(Threat(invader, offset, size, guard, needed, due, way))
        return sorted(found, key=lambda threat: (threat.due is None, threat.due or 0))

    @cached_property
    def occupied(self) -> list[Feature]:
        return list(dict.fromkeys(occupied_features(self.world)))

    @cached_property
    def reasons(self) -> dict[str, str | None]:
        """Why each action is closed to the active Leader."""
        return {action: unavailable(self.world, action) for action in ACTIONS}

    @cached_property
    def ties(self) -> dict[int, list[Spot]]:
        return steering_choices(self.world) if self.step == "heaven" else {}

    @cached_property
    def bounds(self) -> Area:
        """The tiles, and the empty squares beside them."""
        xs, ys = zip(*self.world.index(Board).frontier, strict=True)
        return Area(min(xs), min(ys), max(xs), max(ys))

    @cached_property
    def holders(self) -> list[int]:
        """The people here who might play a Scheme now, going by what everyone can see."""
        invaders = hosts(self.world)
        spoken = not invaders or any(invader.host.misled for invader in invaders)
        if self.step not in SCHEMES or (self.step == "heaven" and spoken):
            return []
        seats = [seat for seat in self.here if self.step != "bonus" or seat == self.active]
        return [seat for seat in seats if hand(self.world, seat)]

    @cached_property
    def plays(self) -> dict[int, Command]:
        """A Scheme that each holder can really play. It is their secret."""
        legal = {s: self._match.view(s).legal(SCHEMES[self.step]) for s in self.holders}
        return {seat: commands[0] for seat, commands in legal.items() if commands}

    @cached_property
    def automatic(self) -> Command | None:
        """What goes on when nothing is to be decided. In company, any card is worth a pause."""
        if self.step not in SCHEMES or self.ties or (self.plays if self.alone else self.holders):
            return None
        onward = Heaven() if self.step == "heaven" else Continue()
        return None if self.world.refusal(onward) else onward
