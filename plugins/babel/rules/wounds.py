"""What it takes to hit a Host, and what a hit does."""

from collections.abc import Iterable

from ecs import Event, Figure, Reader, Square, World, counted, listed, rule
from plugins.babel.indexes.invaders import Invader
from plugins.babel.rules.hosts import banish, summon
from plugins.babel.rules.prestige import award
from plugins.babel.terms import host_name, title
from plugins.babel.values import OPHANIM, SERAPH, Values

SIDES_OF_DIE = 6


class HostHit(Event, frozen=True):
    sound = "hit"
    host: int
    kind: str
    at: Square
    bank: str
    hits_left: int

    def describe(self, world: Reader) -> str:
        what = "loses its shield" if self.kind == SERAPH else "is wounded"
        left = counted(self.hits_left, "more hit")
        return f"{host_name(self.kind, self.host)} {what}: {left} will kill it."


class HostKilled(Event, frozen=True):
    tone = "good"
    sound = "capture"
    seat: int
    host: int
    kind: str
    at: Square
    bank: str

    def describe(self, world: Reader) -> str:
        return f"{host_name(self.kind, self.host)} is destroyed."

    def figures(self) -> Iterable[Figure]:
        return (Figure("Hosts killed", title(self.kind), 1, self.seat),)


class HostSplit(Event, frozen=True):
    tone = "bad"
    sound = "heaven"
    host: int
    kind: str
    at: Square
    bank: str
    #: The ids of the Ophanim that it left.
    into: tuple[int, ...]

    def describe(self, world: Reader) -> str:
        return f"{host_name(self.kind, self.host)} leaves Ophanim {listed(map(str, self.into))}."


@rule
def face_needed(world: Reader, defence: int) -> int:
    """The lowest face that hits a Defence. A 6 always does."""
    return max(1, min(SIDES_OF_DIE, defence - world.values(Values).die_bonus))


def wound(world: World, invader: Invader) -> None:
    """Deal one hit, in the active Leader's Attack."""
    invader.host.damage += 1
    facts = invader.id, invader.kind, *invader.spot
    if invader.hits_left > 0:
        world.emit(HostHit(*facts, invader.hits_left))
        return
    attacker = world.progress.active
    banish(world, invader)
    world.emit(HostKilled(attacker, *facts))
    award(world, attacker, world.values(Values).prestige.kill + invader.traits.bounty, "kills")
    if invader.traits.leaves:
        brood = [summon(world, OPHANIM, invader.spot) for _ in range(invader.traits.leaves)]
        world.emit(HostSplit(*facts, tuple(one.id for one in brood)))
