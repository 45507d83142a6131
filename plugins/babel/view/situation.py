"""What the rules say of the present position. Each answer is asked for once, when first needed."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from ecs import Command, Reader, Square
from game.toolkit import Area, MatchAsSeen, Point
from plugins.babel.api import (
    Action,
    Babel,
    Board,
    Continue,
    FalseProphet,
    Feature,
    Heaven,
    Invader,
    Spot,
    Turn,
    actions_of,
    face_needed,
    hand,
    hosts,
    occupied_features,
    present_defence,
    rounds_to_strike,
    route,
    unavailable,
)
from plugins.babel.rules.schemes import PlayScheme, schemes_of
from plugins.babel.rules.steering import ties_that_matter
from plugins.babel.view.places import spread

#: The steps that wait for a Scheme.
PAUSES = "confusion", "bonus", "heaven"


def has_button(kind: type[Command]) -> bool:
    """Whether this view can ask for all that a mod's action or Scheme needs."""
    if issubclass(kind, PlayScheme):
        return kind is FalseProphet or kind.__struct_fields__ in ((), ("seat",))
    return issubclass(kind, Action) and kind.__struct_fields__ in ((), ("at",))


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
    def __init__(self, match: MatchAsSeen, world: Reader, here: Sequence[int]) -> None:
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
    def stacks(self) -> dict[Square, list[Threat]]:
        """The Hosts on each square, the one most to be feared first."""
        found: dict[Square, list[Threat]] = {}
        for threat in self.threats:
            found.setdefault(threat.invader.at, []).append(threat)
        return found

    @cached_property
    def occupied(self) -> list[Feature]:
        return list(dict.fromkeys(occupied_features(self.world)))

    @cached_property
    def reasons(self) -> dict[str, str | None]:
        """Why each action is closed to the active Leader."""
        return {action: unavailable(self.world, action) for action in actions_of(self.world)}

    @cached_property
    def ties(self) -> dict[int, list[Spot]]:
        return ties_that_matter(self.world) if self.step == "heaven" else {}

    @cached_property
    def bounds(self) -> Area:
        """The tiles, and the empty squares beside them."""
        xs, ys = zip(*self.world.index(Board).frontier, strict=True)
        return Area(min(xs), min(ys), max(xs), max(ys))

    @cached_property
    def schemes(self) -> list[type[PlayScheme]]:
        return [
            kind for kind in schemes_of(self.world) if self.step in kind.steps and has_button(kind)
        ]

    @cached_property
    def holders(self) -> list[int]:
        """The people here who might play a Scheme now, going by what everyone can see."""
        invaders = hosts(self.world)
        spoken = not invaders or any(invader.host.misled for invader in invaders)
        if not self.schemes or (self.step == "heaven" and spoken):
            return []
        seats = [seat for seat in self.here if self.world.progress.shared or seat == self.active]
        return [seat for seat in seats if hand(self.world, seat)]

    @cached_property
    def plays(self) -> dict[tuple[int, str], Command]:
        """By holder and card, the Schemes that can really be played. They are secrets."""
        return {
            (seat, kind.card): commands[0]
            for seat in self.holders
            for kind in self.schemes
            if (commands := self._match.view(seat).legal(kind))
        }

    @cached_property
    def automatic(self) -> Command | None:
        """What goes on when nothing is to be decided. In company, any card is worth a pause."""
        if self.step not in PAUSES or self.ties or (self.plays if self.alone else self.holders):
            return None
        onward = Heaven() if self.step == "heaven" else Continue()
        return None if self.world.refusal(onward) else onward
