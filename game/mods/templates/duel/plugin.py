from typing import Annotated, Literal, Self

from msgspec import Meta, Struct

import ecs
from ecs import Command, Component, Event, HexBoard, Look, Position, Reader, Square, World

LOOKS = ("ui/stone", "Amber", "#ffc857"), ("ui/gem", "Azure", "#6fd3ff")
RULES = """Drop a stone. The nearest stone in each of the six directions slides up to it. \
Then you take each rival that {0.grip} of yours touch. The first to take {0.goal} wins.
On a full board, whoever took more wins, or else the second player."""


class Values(Struct):  # the keys of rules.toml
    side: Annotated[int, Meta(ge=3, le=8)]
    grip: Annotated[int, Meta(ge=2, le=6)]
    goal: Annotated[int, Meta(ge=1, le=20)]


class Scenario(Struct):  # the keys of `state`, which a scenario may set
    stones: tuple[tuple[Square, Literal["O", "X"]], ...] = ()
    taken: tuple[Annotated[int, Meta(ge=0, le=99)], Annotated[int, Meta(ge=0, le=99)]] = 0, 0


class Stone(Component):
    seat: int  # a stone that is taken loses its Position


class Drop(Command, frozen=True):
    form = "drop {at}"
    at: Square

    def refusal(self, world: Reader) -> str | None:
        return None if self in self.legal(world) else "Drop it on an empty hex."

    @classmethod
    def legal(cls, world: Reader) -> list[Self]:
        full = {position.at for position in world.all(Position)}
        return [cls(at) for at in board(world) if at not in full]


class Dropped(Event, frozen=True):
    sound = "place"
    seat: int
    at: Square
    taken: list[Square]

    def describe(self, world: Reader) -> str:
        deed = f"takes {len(self.taken)}!" if self.taken else "drops a stone."
        return f"{world.names[self.seat]} {deed}"


def board(world: Reader) -> HexBoard:
    return HexBoard(world.values(Values).side)


def foresee(world: Reader, at: Square) -> tuple[dict[Square, Square], list[Square]]:
    """Where a drop slides stones to, and which it takes. The view previews it with this too."""
    hexes, me, grip = board(world), world.progress.active, world.values(Values).grip
    seats = {position.at: stone.seat for _, stone, position in world.pairs(Stone, Position)}
    rays = (hexes.ray(at, direction) for direction in hexes.directions)
    slides = {far: ray[0] for ray in rays for far in [s for s in ray if s in seats][:1]}
    seats = {slides.get(square, square): seat for square, seat in seats.items()} | {at: me}
    touching = [near for s in seats if seats[s] == me for near in hexes.neighbours(s)]
    return slides, [s for s in seats if seats[s] != me and touching.count(s) >= grip]


def scores(world: Reader) -> list[int]:
    lost = [stone.seat for entity, stone in world.each(Stone) if not world.find(entity, Position)]
    return [lost.count(1), lost.count(0)]


def set_up(world: World, signal: ecs.SetUp) -> None:
    start = signal.scenario(Scenario)
    for at, mark in dict(start.stones).items():
        if at not in board(world):
            raise ecs.InputError(f"stones: {at} is off the board")
        world.spawn(Stone(seat := "OX".index(mark)), Position(at), Look(*LOOKS[seat]))
    for seat in [1] * start.taken[0] + [0] * start.taken[1]:
        world.spawn(Stone(seat))
    take_stock(world)


def drop(world: World, command: Drop) -> None:
    me, (slides, taken) = world.progress.active, foresee(world, command.at)
    for entity, position in list(world.each(Position)):
        position.at = slides.get(position.at, position.at)
        if position.at in taken:
            world.remove(entity, Position)
    world.spawn(Stone(me), Position(command.at), Look(*LOOKS[me]))
    world.emit(Dropped(me, command.at, taken))
    take_stock(world)


def take_stock(world: World) -> None:
    progress, (first, second) = world.progress, scores(world)
    progress.round, progress.active = divmod(2 + len(world.each(Stone)), 2)  # a stone a turn
    if max(first, second) >= world.values(Values).goal or not Drop.legal(world):
        progress.finish("won", [int(second >= first)])


def marks(world: Reader) -> dict[Square, str]:
    return {position.at: "OX"[stone.seat] for _, stone, position in world.pairs(Stone, Position)}


def rulebook(world: Reader) -> list[ecs.Chapter]:
    return [ecs.Chapter("How to play", [ecs.Entry("A turn", RULES.format(world.values(Values)))])]


def register(plugin: ecs.Plugin) -> None:
    plugin.table(ecs.Table(players=(2,), seats=("Amber", "Azure"), take_backs=True))
    plugin.suggest(bots=("human", "search:300"))
    plugin.values(Values)
    plugin.scenario(Scenario)
    plugin.board(board)
    plugin.components(Stone)
    plugin.commands(Drop)
    plugin.system("set-up", set_up, on=ecs.SetUp)
    plugin.system("drop", drop, on=Drop)
    plugin.scores(scores)
    plugin.state(lambda world: {"stones": list(marks(world).items()), "taken": scores(world)})
    plugin.text(lambda world: board(world).diagram(marks(world)))
    plugin.rulebook(rulebook)
    plugin.view("view:Duel")
