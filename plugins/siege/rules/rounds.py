"""A round is white's turn and then red's."""

from ecs import Command, Event, Reader, World
from plugins.siege.board import Board
from plugins.siege.components import Tally, Trails, allied, red_seat, side_to_move
from plugins.siege.values import Values


class End(Command, frozen=True):
    form = "end"


class TurnEnded(Event, frozen=True):
    """White has finished, and the enemy moves."""


class RoundBegan(Event, frozen=True):
    sound = "turn"
    round: int

    def describe(self, world: Reader) -> str:
        return f"Round {self.round}."


class MilestoneReached(Event, frozen=True):
    tone = "good"
    sound = "fanfare"
    story_weight = 2
    round: int

    def describe(self, world: Reader) -> str:
        return f"Milestone: you have held out until round {self.round}."


def rest(world: World, _end: End) -> None:
    for piece in world.index(Board).pieces.values():
        piece.moved = False


def pass_turn(world: World, _end: End) -> None:
    progress = world.progress
    if progress.over:
        return
    if side_to_move(world) == "white":
        progress.active, progress.shared = red_seat(world), False
        world.one(Trails).moves = []
        world.emit(TurnEnded())
    else:
        progress.active, progress.shared = 0, allied(world)
        progress.round += 1
        world.one(Tally).lull += 1
        world.emit(RoundBegan(progress.round))


def mark_milestone(world: World, event: RoundBegan) -> None:
    if event.round in world.values(Values).milestones:
        world.emit(MilestoneReached(event.round))
