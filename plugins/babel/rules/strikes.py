"""What a Host does on reaching Babel."""

from collections.abc import Iterable

from ecs import Event, Figure, Reader, World
from plugins.babel.components import Babel
from plugins.babel.grid import FOUNDATION
from plugins.babel.indexes.invaders import Invaders
from plugins.babel.rules.ending import end_game
from plugins.babel.rules.hosts import banish, on_foundation
from plugins.babel.rules.marching import Heaven, HostMoved
from plugins.babel.terms import host_name, title


class BabelStruck(Event, frozen=True):
    tone = "bad"
    sound = "strike"
    host: int
    kind: str
    builder: int
    #: What is left standing.
    height: int

    def describe(self, world: Reader) -> str:
        lost = f"{world.names[self.builder]}'s piece falls, leaving {self.height}"
        return f"{host_name(self.kind, self.host)} strikes Babel and vanishes. {lost}."

    def figures(self) -> Iterable[Figure]:
        return (Figure("Pieces lost", title(self.kind)),)


class FoundationOccupied(Event, frozen=True):
    tone = "bad"
    sound = "strike"
    host: int
    kind: str

    def describe(self, world: Reader) -> str:
        name = host_name(self.kind, self.host)
        return f"{name} occupies the Foundation. If another reaches it, humanity loses."


def strike(world: World, _command: Heaven) -> None:
    arrived = [e.host for e in world.events if isinstance(e, HostMoved) and e.to == FOUNDATION]
    if not arrived:
        return
    pieces, by_id = world.one(Babel).pieces, world.index(Invaders).by_id
    held = any(invader.id not in arrived for invader in on_foundation(world))
    for invader in [by_id[number] for number in arrived if number in by_id]:
        if pieces:
            builder = pieces.pop()
            banish(world, invader)
            world.emit(BabelStruck(invader.id, invader.kind, builder, len(pieces)))
        elif held:
            end_game(world, "lost")
            return
        else:
            held = True
            world.emit(FoundationOccupied(invader.id, invader.kind))
