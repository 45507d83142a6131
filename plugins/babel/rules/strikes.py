"""What Heaven does to Babel: the strike of a Host, lightning, and the Flood."""

from collections.abc import Iterable

from ecs import Event, Figure, Reader, Square, World
from plugins.babel.components import Babel, Hand, Leader
from plugins.babel.grid import BABEL, FOUNDATION
from plugins.babel.indexes.board import Board
from plugins.babel.indexes.calendar import Calendar
from plugins.babel.indexes.invaders import Invaders
from plugins.babel.rules.ascent import full_height
from plugins.babel.rules.ending import Flooded, end_game
from plugins.babel.rules.hosts import banish, on_foundation, pieces_felled
from plugins.babel.rules.marching import Heaven, HostMoved
from plugins.babel.rules.wrath import flood_round, fury
from plugins.babel.terms import host_name, title
from plugins.babel.values import Wrath

LIGHTNING = "lightning"


class BabelStruck(Event, frozen=True):
    tone = "bad"
    sound = "strike"
    story_weight = 3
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

    def marked_squares(self) -> list[Square]:
        return [BABEL]


class PieceFell(Event, frozen=True):
    """Lost to lightning, or after the first that a Host's strike took."""

    tone = "bad"
    sound = "crumble"
    story_weight = 3
    #: `LIGHTNING`, or the kind of Host.
    cause: str
    builder: int
    height: int

    def describe(self, world: Reader) -> str:
        lost = f"{world.names[self.builder]}'s piece"
        falls = f"Lightning fells {lost}" if self.cause == LIGHTNING else f"{lost} falls with it"
        return f"{falls}, leaving {self.height}."

    def figures(self) -> Iterable[Figure]:
        return (Figure("Pieces lost", title(self.cause)),)

    def marked_squares(self) -> list[Square]:
        return [BABEL]


class FoundationOccupied(Event, frozen=True):
    tone = "bad"
    sound = "strike"
    story_weight = 8
    host: int
    kind: str

    def describe(self, world: Reader) -> str:
        name = host_name(self.kind, self.host)
        return f"{name} occupies the Foundation. If another reaches it, humanity loses."

    def marked_squares(self) -> list[Square]:
        return [BABEL]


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
            _fell(world, pieces_felled(world, invader) - 1, invader.kind)
        elif held:
            end_game(world, "lost")
            return
        else:
            held = True
            world.emit(FoundationOccupied(invader.id, invader.kind))


def smite(world: World, _command: Heaven) -> None:
    if world.progress.over or not world.values(Wrath).level:
        return
    omens, shut_out = fury(world), not world.index(Board).beacons
    # The older presets let a table leave Beacons no site. Then God sends lightning instead.
    _fell(world, omens.lightning + (shut_out and omens.stage > 1), LIGHTNING)
    if out_of_time(world):
        end_game(world, "lost", Flooded)


def out_of_time(world: Reader) -> bool:
    """Whether Babel could not be finished after this round, were every action to add a piece."""
    last = flood_round(world)
    if last is None:
        return False
    calendar, leaders = world.index(Calendar), len(world.each(Leader))
    # Any Scheme in hand may be one more action.
    needed = full_height(world) - sum(len(held.cards) for held in world.all(Hand))
    height = len(world.one(Babel).pieces)
    for round_number in range(world.progress.round + 1, last + 1):
        if height + leaders >= needed:
            return False
        height = max(0, height + leaders - calendar.fury(round_number).lightning)
    return True


def _fell(world: World, count: int, cause: str) -> None:
    pieces = world.one(Babel).pieces
    for _ in range(min(count, len(pieces))):
        world.emit(PieceFell(cause, pieces.pop(), len(pieces)))
