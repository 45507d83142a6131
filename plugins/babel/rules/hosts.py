"""A Host's numbers, and how it comes and goes."""

from ecs import Position, Reader, World, rule
from plugins.babel.components import Babel, Host
from plugins.babel.grid import BABEL, Spot
from plugins.babel.indexes.features import Features
from plugins.babel.indexes.invaders import Invader, Invaders
from plugins.babel.rules.wrath import fury, heaven_stage
from plugins.babel.terms import square_text
from plugins.babel.values import Values, scale


@rule
def defence(world: Reader, invader: Invader) -> int:
    """What a die and its bonus must reach to hit this Host."""
    total = scale(world).defence[heaven_stage(world) - 1] + invader.traits.defence
    for other in world.index(Invaders).by_id.values():
        if other.traits.aura and other is not invader and _share_feature(world, invader, other):
            total += other.traits.aura
    return total


@rule
def speed(world: Reader, invader: Invader) -> int:
    """The steps in this Host's move, before Confusion."""
    return invader.traits.moves + fury(world).speed


def pieces_felled(world: Reader, invader: Invader) -> int:
    """What its strike would cost the tower."""
    return invader.traits.topples + fury(world).topples


def on_foundation(world: Reader) -> list[Invader]:
    return [one for one in world.index(Invaders).by_id.values() if one.position.at == BABEL]


def no_such_host(world: Reader, number: int) -> str | None:
    return None if number in world.index(Invaders).by_id else f"There is no Host {number}."


def spot_text(spot: Spot) -> str:
    return "Babel" if spot[0] == BABEL else f"{square_text(spot[0])} {spot[1]}"


def summon(world: World, kind: str, spot: Spot) -> Invader:
    """Put a new Host on the board."""
    babel, by_id = world.one(Babel), world.index(Invaders).by_id
    babel.hosts_sent += 1
    host, position = Host(babel.hosts_sent, kind, spot[1]), Position(spot[0])
    traits = world.values(Values).hosts[kind]
    by_id[host.id] = Invader(world.spawn(host, position), host, position, traits)
    return by_id[host.id]


def banish(world: World, invader: Invader) -> None:
    """Take a Host off the board."""
    del world.index(Invaders).by_id[invader.id]
    world.despawn(invader.entity)


def _share_feature(world: Reader, one: Invader, other: Invader) -> bool:
    found = world.index(Features).at
    return one.at in found and found[one.at] is found.get(other.at)
