"""How Hosts move on Babel."""

import math
from collections.abc import Callable
from operator import itemgetter

from ecs import Event, Reader, Square, World, counted
from plugins.babel.components import Round
from plugins.babel.grid import BABEL, Edge, Spot, edge_between
from plugins.babel.indexes.board import Board
from plugins.babel.indexes.invaders import Invader, hosts
from plugins.babel.indexes.routes import Routes
from plugins.babel.rules.building import raze
from plugins.babel.rules.hosts import speed, spot_text
from plugins.babel.rules.steps import StepCommand
from plugins.babel.rules.walls import break_wall
from plugins.babel.terms import host_name
from plugins.babel.values import Values

#: Settles a tie between steps, or gives None to stop short of it.
Chooser = Callable[[list[Spot]], Spot | None]
#: The Walls and buildings that a move being worked out has already destroyed.
Rubble = set[Edge | Square]
#: One step of a move: on to a bank, or else spent breaking the Wall before it.
Stride = tuple[Spot, Edge | None]


class Heaven(StepCommand, frozen=True):
    form = "heaven"
    steps = ("heaven",)


class HostMoved(Event, frozen=True):
    sound = "move"
    host: int
    kind: str
    start: Spot
    to: Spot
    #: Steps still to go, or None if it has no route.
    distance: int | None

    def describe(self, world: Reader) -> str:
        left = f", {counted(self.distance, 'step')} from Babel" if self.distance else ""
        return f"{host_name(self.kind, self.host)} moves to {spot_text(self.to)}{left}."

    def describe_on_board(self, world: Reader) -> str:
        """The board shows the march, so the log keeps to those that are nearly there."""
        near = self.distance in (1, 2) and counted(self.distance or 0, "step")
        return f"{host_name(self.kind, self.host)} is {near} from Babel." if near else ""

    def marked_squares(self) -> list[Square]:
        return [self.to[0]]


def steps_this_round(world: Reader, invader: Invader) -> int:
    if invader.host.misled:
        return 0
    marching = world.one(Round).confusion == "march-of-heaven"
    return speed(world, invader) + (world.values(Values).march_steps if marching else 0)


def next_step(routes: Routes, invader: Invader, here: Spot, choose: Chooser) -> Spot | None:
    """The way on along a shortest route. A tie goes as the table steered, or else to `choose`."""
    ways = routes.onward(here)
    if len(ways) < 2:
        return ways[0] if ways else None
    for steered in invader.host.steered:
        if steered in ways:
            return steered
    return choose(ways)


def strides(
    world: Reader, invader: Invader, here: Spot, steps: int, choose: Chooser, rubble: Rubble
) -> list[Stride]:
    """Work out one move, changing nothing but `rubble`."""
    board, routes = world.index(Board), world.index(Routes)
    move: list[Stride] = []
    there = None
    for _ in range(steps):
        there = there or next_step(routes, invader, here, choose)
        if there is None:
            break
        at, edge = there[0], edge_between(here[0], there[0])
        if edge in board.walls and edge not in rubble:
            rubble.add(edge)
            move.append((there, edge))
            continue
        move.append((there, None))
        if invader.traits.razes and at in board.buildings and at not in rubble:
            rubble.add(at)
            break
        here, there = there, None
    return move


def step_to(world: World, invader: Invader, to: Spot) -> None:
    start = invader.spot
    invader.position.at, invader.host.bank = to
    world.emit(HostMoved(invader.id, invader.kind, start, to, world.index(Routes).distance.get(to)))
    if invader.traits.razes and to[0] in world.index(Board).buildings:
        raze(world, invader)


def move_hosts(world: World, _command: Heaven) -> None:
    choose = world.stream("routes").choice
    for invader in hosts(world):
        steps = steps_this_round(world, invader)
        for to, wall in strides(world, invader, invader.spot, steps, choose, set()):
            if wall:
                break_wall(world, invader, wall)
            else:
                step_to(world, invader, to)
        invader.host.steered, invader.host.misled = (), False


def route(world: Reader, invader: Invader) -> list[Spot]:
    """The banks ahead of a Host, ending in Babel. Of an open tie it shows the first way."""
    routes, way = world.index(Routes), [invader.spot]
    while there := next_step(routes, invader, way[-1], itemgetter(0)):
        way.append(there)
    return way[1:]


def rounds_to_strike(world: Reader, invader: Invader) -> int | None:
    """Heaven phases until it reaches Babel along `route`: 1 is this round's, and 0 is there.

    None if it has no route.
    """
    here, rounds, steps = invader.spot, 0, steps_this_round(world, invader)
    pace = speed(world, invader)
    distance = world.index(Routes).distance.get(here)
    if distance is None or pace < 1:
        return None
    if distance and not world.index(Board).walls and not invader.traits.razes:
        return 1 + math.ceil(max(0, distance - steps) / pace)
    rubble: Rubble = set()
    while here[0] != BABEL:
        for to, wall in strides(world, invader, here, steps, itemgetter(0), rubble):
            here = here if wall else to
        rounds, steps = rounds + 1, pace
    return rounds
