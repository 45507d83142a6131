"""Rocks fall and crumble; fire breaks out, spreads, burns and dies down."""

from ecs import Event, Position, Reader, Square, Stream, World
from plugins.siege.api import (
    Board,
    End,
    RoundBegan,
    around,
    destroy,
    distance,
    side_to_move,
    wave_due,
)
from plugins.siege_hazards.ground import MOST_HAZARDS, Ground, Hazard, Kind, Values, clear, lay


class Bombarded(Event, frozen=True):
    """It names no squares, so it gives nothing away under fog."""

    tone = "hint"
    sound = "crumble"

    def describe(self, world: Reader) -> str:
        return "Catapults pound the field with rock and fire."


def bombard_with_each_wave(world: World, _event: RoundBegan) -> None:
    if wave_due(world):
        bombard(world)


def bombard(world: World) -> None:
    """A shot that would hit a piece or a hazard, or land too near any King, misses."""
    values, board, dice = world.values(Values).hazards, world.index(Board), world.stream("shots")
    kings = sorted(board.kings)
    shots: dict[Kind, int] = {"rock": values.rocks, "fire": values.fires}
    if not kings or not any(shots.values()):
        return
    for kind, number in shots.items():
        for _ in range(number):
            at = _aim(dice, dice.choice(kings), dice.between(values.nearest, values.furthest))
            if at not in board.pieces and all(distance(at, k) >= values.nearest for k in kings):
                _lay_if_bare(world, at, kind)
    world.emit(Bombarded())


def _aim(dice: Stream, king: Square, away: int) -> Square:
    return dice.choice([at for at in around(king, away) if distance(at, king) == away])


def spread(world: World, _event: RoundBegan) -> None:
    """It reaches squares with pieces on them too; they have their next turn to get out."""
    chance, dice = world.values(Values).hazards.spread, world.stream("fire")
    for x, y in sorted(world.index(Ground).squares["fire"]):
        for at in ((x, y + 1), (x + 1, y), (x, y - 1), (x - 1, y)):
            if dice.fraction() < chance:
                _lay_if_bare(world, at, "fire")


def weather(world: World, _event: RoundBegan) -> None:
    lifetimes = world.values(Values).hazards.rounds
    for entity, hazard, position in world.pairs(Hazard, Position):
        if hazard.age < getattr(lifetimes, hazard.kind):
            hazard.age += 1
            continue
        clear(world, entity)
        if hazard.kind == "fire":
            lay(world, position.at, Hazard("embers"))


def burn(world: World, _end: End) -> None:
    army = world.index(Board).armies[side_to_move(world)]
    for at in sorted(army.keys() & world.index(Ground).squares["fire"]):
        destroy(world, at, "fire")


def _lay_if_bare(world: World, at: Square, kind: Kind) -> None:
    ground = world.index(Ground)
    if at not in ground and len(ground) < MOST_HAZARDS:
        lay(world, at, Hazard(kind))
