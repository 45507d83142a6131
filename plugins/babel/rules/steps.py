"""The steps of a round, and the signals that lead from one to the next."""

from collections.abc import Iterable, Sequence
from typing import ClassVar, Self

from ecs import Command, Reader, Signal, World
from plugins.babel.components import Turn
from plugins.babel.terms import Step

#: The steps that the whole table decides.
TABLE_STEPS = ("confusion", "beacon", "heaven")
PROMPTS: dict[Step, str] = {
    "confusion": "Play a Common Tongue, or continue.",
    "place": "Place the drawn tile.",
    "action": "Take an action, or pass.",
    "wall": "Place the second Wall segment.",
    "hits": "Give each die to a Host, or be done.",
    "bonus": "Play Frenzied Works, or continue.",
    "beacon": "Site a Beacon.",
    "heaven": "Steer the Hosts, or let Heaven move.",
    "over": "The game is over.",
}


class RoundBegins(Signal, frozen=True):
    pass


class TurnBegins(Signal, frozen=True):
    """The active Leader's turn."""


class ActionEnds(Signal, frozen=True):
    """The active Leader's action is complete, with any Beacon that it called for."""


class HeavenNears(Signal, frozen=True):
    """Every Leader has had a turn."""


class StepCommand(Command, frozen=True, gc=False):
    """A command that belongs to certain steps."""

    steps: ClassVar[Sequence[Step]]

    def objection(self, world: Reader) -> str | None:
        """Why this cannot be done, although the step is right."""
        return None

    @classmethod
    def options(cls, world: Reader) -> Iterable[Self]:
        """The legal ones, given that the step is right."""
        if not cls.__struct_fields__:
            return (only,) if (only := cls()).objection(world) is None else ()
        return [command for command in cls.candidates(world) if command.objection(world) is None]

    def refusal(self, world: Reader) -> str | None:
        step = world.one(Turn).step
        return self.objection(world) if step in self.steps else not_now(step)

    @classmethod
    def legal(cls, world: Reader) -> Iterable[Self]:
        return cls.options(world) if world.one(Turn).step in cls.steps else ()


def step_of(world: Reader) -> str:
    return world.one(Turn).step


def belongs(kind: type[Command], step: str) -> bool:
    """A mod's plain `Command` says for itself when it may be played."""
    return not issubclass(kind, StepCommand) or step in kind.steps


def not_now(step: Step) -> str:
    return f"Not now. {PROMPTS[step]}"


def enter(world: World, step: Step) -> None:
    world.one(Turn).step = step
    world.progress.shared = step in TABLE_STEPS
