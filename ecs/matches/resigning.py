"""Giving up: a command of the engine's, which is in a match's log but in no legal list."""

import re

from ecs.challenges.goal import Challenge
from ecs.core.commands import Command
from ecs.core.components import OwnResult
from ecs.core.events import Event
from ecs.core.reader import Reader
from ecs.core.standings import player_seats
from ecs.core.world import World


class Resign(Command, frozen=True):
    """Its line is in brackets, so that a game may have a `resign` of its own."""

    form = "(resign {seats} {then})"
    seats: tuple[int, ...]
    #: "end" if no person plays on, or else "continue". A replay does not know who sat where.
    then: str

    @classmethod
    def logged(cls, line: str) -> "Resign | None":
        found = re.fullmatch(r"\(resign ([0-9]{1,2}(?:,[0-9]{1,2}){0,63}) (end|continue)\)", line)
        return cls(tuple(map(int, found[1].split(","))), found[2]) if found else None

    def refusal(self, world: Reader) -> str | None:
        return None if set(self.seats) <= set(player_seats(world)) else "No player has that seat."


class Resigned(Event, frozen=True):
    tone = "bad"
    story_weight = 9
    seat: int

    def describe(self, world: Reader) -> str:
        name = world.names[self.seat]
        return f"{name[:1].upper()}{name[1:]} gives up."


def resign(world: World, command: Resign) -> list[Event]:
    """In place of `World.apply`. No rule of the game runs, and no goal is judged."""
    progress = world.progress
    if progress.result is None:
        progress.resigned = tuple(sorted({*(progress.resigned or ()), *command.seats}))
    if command.then == "end":
        progress.unfinished = OwnResult.of(progress)
        progress.over = True
        if progress.result is None:
            _award(world)
    world.events, world.sealed = [Resigned(seat) for seat in command.seats], True
    world.steps += 1
    world.revision += 1
    return world.events


def _award(world: World) -> None:
    """The others win, unless the seats share one goal, one enemy or one score."""
    ruleset, progress = world.ruleset, world.progress
    allies = not ruleset.scores and (ruleset.table.enemies or ruleset.keeps_score)
    rivals = [seat for seat in player_seats(world) if seat not in (progress.resigned or ())]
    if allies or not rivals or world.each(Challenge):
        progress.finish("lost")
    else:
        # Where a game picks its winners apart from its result, "won" is a feat that nobody did.
        progress.finish("lost" if ruleset.picks_winners else "won", rivals)
