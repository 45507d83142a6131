"""The Hosts on the board."""

from ecs import Index, Position, Reader, Square
from plugins.babel.components import Host
from plugins.babel.grid import Spot
from plugins.babel.terms import host_name
from plugins.babel.values import HostKind, Values


class Invader:
    """One Host's entity, with its components and the numbers of its kind to hand."""

    __slots__ = ("entity", "host", "id", "kind", "position", "traits")

    def __init__(self, entity: int, host: Host, position: Position, traits: HostKind) -> None:
        self.entity = entity
        self.host = host
        self.position = position
        self.traits = traits
        self.id = host.id
        self.kind = host.kind

    @property
    def name(self) -> str:
        return host_name(self.kind, self.id)

    @property
    def at(self) -> Square:
        return self.position.at

    @property
    def spot(self) -> Spot:
        return self.position.at, self.host.bank

    @property
    def hits_left(self) -> int:
        return self.traits.hits - self.host.damage


class Invaders(Index):
    def __init__(self, world: Reader) -> None:
        kinds = world.values(Values).hosts
        #: Oldest first.
        self.by_id = {
            host.id: Invader(entity, host, position, kinds[host.kind])
            for entity, host, position in world.pairs(Host, Position)
        }


def hosts(world: Reader) -> list[Invader]:
    """Every Host, oldest first."""
    return list(world.index(Invaders).by_id.values())


def host_numbered(world: Reader, number: int) -> Invader | None:
    return world.index(Invaders).by_id.get(number)
