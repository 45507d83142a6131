"""Ladder: a tiny game with seats, secrets, dice and an enemy, and ways to install mods of it.

`install_ladder` copies this very file into a user folder as the game's `plugin.py`.
"""

from pathlib import Path

from msgspec import Struct, field, structs

from ecs import Command, Component, Event, Figure, InputError, SetUp, Table, Validate


class Values(Struct):
    top: int
    stride: int
    gust: int
    boots: dict[str, int] = field(default_factory=dict)


class Scenario(Struct):
    height: int = 0
    boot: str = ""


class Climber(Component):
    seat: int
    height: int
    wish: int | None
    steps: int = 0


class Boot(Component):
    kind: str


class Step(Command, frozen=True):
    form = "step"

    def refusal(self, world):
        if world.progress.active >= len(world.all(Climber)):
            return "The wind blows now."
        return "Two steps a turn." if climber(world).steps == 2 else None


class Leap(Command, frozen=True):
    form = "leap"


class Pray(Command, frozen=True):
    form = "pray {seat}"
    seat: int

    @classmethod
    def candidates(cls, world):
        return [cls(each.seat) for each in world.all(Climber)]

    def private_to(self, world):
        return self.seat


class Climbed(Event, frozen=True):
    seat: int
    rungs: int
    how: str

    def describe(self, world):
        return f"{world.names[self.seat]} climbs {self.rungs} \u2191"

    def figures(self):
        return [Figure("Rungs", self.how, self.rungs, self.seat), Figure("Sweat", "litres", 0.1)]


class Prayed(Event, frozen=True):
    seat: int

    def seen_by(self, seat):
        return self if seat == self.seat else None


class Blew(Event, frozen=True):
    pass


def climber(world):
    return world.all(Climber)[world.progress.active]


def set_up(world, signal):
    scenario = signal.scenario(Scenario)
    for seat in range(len(world.names)):
        world.spawn(Climber(seat, scenario.height, wish=7 + seat))
    if scenario.boot:
        world.spawn(Boot(scenario.boot))


def validate(world, _signal):
    for boot in world.all(Boot):
        if boot.kind not in world.values(Values).boots:
            raise InputError(f"boot: there is no {boot.kind}")


def climb(world, rungs, how):
    climber(world).height += rungs
    world.emit(Climbed(world.progress.active, rungs, how))
    if climber(world).height >= world.values(Values).top:
        world.progress.finish("won")


def step(world, _command):
    climber(world).steps += 1
    climb(world, world.values(Values).stride, "step")


def leap(world, _command):
    progress, dice = world.progress, world.stream("dice")
    if progress.active < len(world.all(Climber)):
        climber(world).steps = 0
        climb(world, dice.below(4), "leap")
        progress.active += 1
        return
    world.emit(Blew())
    if dice.below(100) < world.values(Values).gust:
        progress.finish("lost")
    else:
        progress.active, progress.round = 0, progress.round + 1


def bold(_view, _dice):
    yield Leap()


def steady(view, _dice):
    while view.refusal(Step()) is None:
        yield Step()
    yield Leap()


def register(plugin):
    table = Table((2, 1, 3), ("Ash", "Elm"), 2, {"Wind": "wind"}, bots=("steady", "bold", "random"))
    plugin.table(table)
    plugin.values(Values)
    plugin.scenario(Scenario)
    plugin.components(Climber, Boot)
    plugin.commands(Step, Leap, Pray)
    plugin.system("set-up", set_up, on=SetUp)
    plugin.system("validate", validate, on=Validate)
    plugin.system("step", step, on=Step)
    plugin.system("leap", leap, on=Leap)
    plugin.system("pray", lambda world, prayer: world.emit(Prayed(prayer.seat)), on=Pray)
    plugin.conceal(
        Climber, lambda _w, seat, _e, c: c if c.seat == seat else structs.replace(c, wish=None)
    )
    plugin.state(lambda world: {"round": world.progress.round, "climbers": world.all(Climber)})
    plugin.score(lambda world: sum(each.height for each in world.all(Climber)))
    for name, bot in (("steady", steady), ("bold", bold), ("wind", bold)):
        plugin.bot(name, bot)


RULES = """
preset = "short"
top = 20
stride = 1
gust = 10
presets = { short = {}, tall = { top = 40 } }
"""


def install(home, name, *, code=None, rules=None, needs=("ladder",)):
    folder = home / "mods" / name
    folder.mkdir(parents=True, exist_ok=True)
    kind = "ruleset" if not needs else "code" if code else "data"
    manifest = f'id = "{name}"\nversion = "1.2"\napi = 1\nkind = "{kind}"\nneeds = {list(needs)}'
    for file, text in {"mod.toml": manifest, "plugin.py": code, "rules.toml": rules}.items():
        if text:
            (folder / file).write_text(text, encoding="utf-8")
    return folder


def install_ladder(home):
    code = Path(__file__).read_text(encoding="utf-8")
    return install(home, "ladder", code=code, rules=RULES, needs=())


def install_meddler(home, name, after, body):
    """A mod that runs one line of code after the system named `after`."""
    code = f"""
import os, signal
from ecs import Event, Figure

class Said(Event, frozen=True):
    words: str

    def figures(self):
        return [Figure(self.words, self.words, 1, 0)]

def meddle(world, command):
    {body}

def register(plugin):
    plugin.system("{name}", meddle, on=plugin._ruleset.schedule.named("{after}").on)
"""
    return install(home, name, code=code)
