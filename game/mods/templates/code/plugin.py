"""A lucky die: one component, one command, one event and two systems.

To reach into the game itself, import from its `api` module. `tilewright mods copy $game FOLDER`
gives you its source to read.
"""

from typing import Annotated, Any

from msgspec import Meta, Struct

from ecs import Command, Component, Count, Event, Plugin, Reader, SetUp, World


class Values(Struct):
    """The keys of rules.toml."""

    lucky_die_sides: Annotated[int, Meta(ge=1, le=100)]


class Luck(Component):
    """State lives in components, which are saved, undone and replayed for you."""

    lucky_rolls: Count = 0
    last_rolled_in: Count = 0


class RollForLuck(Command, frozen=True):
    form = "luck"

    def refusal(self, world: Reader) -> str | None:
        if world.one(Luck).last_rolled_in == world.progress.round:
            return "You have already tried your luck this round."
        return None


class LuckTried(Event, frozen=True):
    sound = "dice"
    face: int
    lucky: bool

    def describe(self, world: Reader) -> str:
        return f"The lucky die shows {self.face}{'!' if self.lucky else '.'}"


def set_up(world: World, signal: SetUp) -> None:
    world.spawn(signal.scenario(Luck))


def roll_for_luck(world: World, _command: RollForLuck) -> None:
    luck, sides = world.one(Luck), world.values(Values).lucky_die_sides
    face = world.stream("$id").roll(sides)
    luck.last_rolled_in = world.progress.round
    luck.lucky_rolls += face == sides
    world.emit(LuckTried(face, face == sides))


def state(world: Reader) -> dict[str, Any]:
    luck = world.one(Luck)
    return {"lucky_rolls": luck.lucky_rolls, "last_rolled_in": luck.last_rolled_in}


def register(plugin: Plugin) -> None:
    plugin.values(Values)
    plugin.components(Luck)
    plugin.scenario(Luck)
    plugin.commands(RollForLuck)
    plugin.system("$id-set-up", set_up, on=SetUp)
    plugin.system("$id-roll", roll_for_luck, on=RollForLuck)
    plugin.state(state)
    plugin.text(lambda world: f"Lucky rolls: {world.one(Luck).lucky_rolls}")
