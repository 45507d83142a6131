"""Every robot steps towards you after each move. Those that collide are scrap."""

from collections.abc import Iterable
from typing import Annotated, Self

from msgspec import Meta, Struct

import ecs
from ecs import Command, Component, Event, Look, Position, Reader, SetUp, Square, World

LOOKS = {False: ("ui/robot", "Robot", "#ef476f"), True: ("ui/cross", "Scrap", "#8d99ae")}


class Values(Struct):  # the keys of rules.toml
    size: Annotated[int, Meta(ge=9, le=40)]
    robots: Annotated[int, Meta(ge=2, le=50)]
    jumps: Annotated[int, Meta(ge=0, le=99)]


class Hero(Component):
    jumps: int


class Robot(Component):
    wrecked: bool = False


class Scenario(Struct):  # the keys of `state`, which a scenario may set
    you: Square | None = None
    jumps: ecs.Amount | None = None
    robots: list[tuple[Square, Robot]] | None = None


class Step(Command, frozen=True):
    form = "step {to}"
    to: Square

    def refusal(self, world: Reader) -> str | None:
        return None if self in self.candidates(world) else "Step to a free square, or stay put."

    @classmethod
    def candidates(cls, world: Reader) -> Iterable[Self]:
        near = hero(world).at, *yard(world).neighbours(hero(world).at)
        return [cls(square) for square in free(world) if square in near]


class Jump(Command, frozen=True):
    form = "jump"

    def refusal(self, world: Reader) -> str | None:
        return None if world.one(Hero).jumps else "You have no jumps left."


class Crashed(Event, frozen=True):
    tone, sound = "good", "hit"
    at: Square

    def describe(self, world: Reader) -> str:
        return "A robot is scrap."


def hero(world: Reader) -> Position:
    return world.pairs(Hero, Position)[0][2]


def yard(world: Reader) -> ecs.SquareBoard:
    return ecs.SquareBoard(world.values(Values).size, world.values(Values).size, diagonals=True)


def free(world: Reader) -> list[Square]:
    taken = {place.at for _, _, place in world.pairs(Robot, Position)}
    return [square for square in yard(world) if square not in taken]


def set_up(world: World, signal: SetUp) -> None:
    values, start = world.values(Values), signal.scenario(Scenario)
    you = start.you or (values.size // 2, values.size // 2)
    jumps = values.jumps if start.jumps is None else start.jumps
    world.spawn(Hero(jumps), Position(you), Look("ui/person", "You", "#ffd166"))
    for at, robot in start.robots or ():
        world.spawn(robot, Position(at), Look(*LOOKS[robot.wrecked]))
    for _ in range(values.robots if start.robots is None else 0):
        far = [square for square in free(world) if yard(world).distance(square, you) > 2]
        world.spawn(Robot(), Position(world.stream("robots").choice(far)), Look(*LOOKS[False]))
    if outside := [place.at for place in world.all(Position) if place.at not in yard(world)]:
        raise ecs.InputError(f"{outside[0]} is outside the yard")
    see_if_it_is_over(world)


def move(world: World, command: Command) -> None:
    world.one(Hero).jumps -= isinstance(command, Jump)
    to = command.to if isinstance(command, Step) else world.stream("jumps").choice(free(world))
    hero(world).at = to
    world.progress.round += 1


def chase(world: World, _command: Command) -> None:
    (x, y), robots = hero(world).at, world.pairs(Robot, Position)
    for _, robot, place in robots:
        if not robot.wrecked:
            a, b = place.at
            place.at = a + (x > a) - (x < a), b + (y > b) - (y < b)
    squares = [place.at for _, _, place in robots]
    for entity, robot, place in robots:
        if not robot.wrecked and squares.count(place.at) > 1:
            robot.wrecked = True
            world.add(entity, Look(*LOOKS[True]))
            world.emit(Crashed(place.at))
    see_if_it_is_over(world)


def see_if_it_is_over(world: World) -> None:
    if hero(world).at not in free(world):
        world.progress.finish("lost")
    elif all(robot.wrecked for robot in world.all(Robot)):
        world.progress.finish("won")


def register(plugin: ecs.Plugin) -> None:
    plugin.values(Values)
    plugin.scenario(Scenario)
    plugin.board(yard)
    plugin.components(Hero, Robot)
    plugin.commands(Step, Jump)
    plugin.system("set-up", set_up, on=SetUp)
    for kind in (Step, Jump):
        plugin.system(kind.keyword(), move, on=kind)
        plugin.system(f"chase-after-{kind.keyword()}", chase, on=kind)
    plugin.state(lambda world: {"you": hero(world).at, "jumps": world.one(Hero).jumps})
    plugin.state(lambda world: {"robots": [[p.at, r] for _, r, p in world.pairs(Robot, Position)]})
    plugin.score(lambda world: sum(10 * robot.wrecked for robot in world.all(Robot)))
    stay = ecs.Lesson("Robots step towards you, and crash. Stay put to see.", Step, "step 4,4")
    pair = {"you": (4, 4), "robots": [((x, y), {}) for x, y in ((3, 7), (5, 7), (8, 0))]}
    plugin.tutorial(ecs.Tutorial([stay, ecs.Lesson("Wreck them all to win.")], scenario=pair))
    plugin.view("view:Yard")
