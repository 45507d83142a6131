"""The conformance suite catches each way of breaking a small, sound game."""

import subprocess
import sys

import pytest

from game.conformance import check_conformance, subprocesses
from game.conformance.cases import Sample
from game.conformance.report import Promise, Report
from game.conformance.suite import Suite
from game.conformance.worker import Result
from game.mods.catalog import Catalog
from game.testing import assert_conforms

SOUND = """
import os, random, sys
from msgspec import Struct
from ecs import *

class Values(Struct):
    goal: int = 60
    wild: bool = False

class Pile(Component):
    stones: int = 0

class Total(Index):
    def __init__(self, world):
        self.stones = world.one(Pile).stones

class Add(Command, frozen=True):
    form = "add {count}"
    count: int

    def refusal(self, world):
        return None if 1 <= self.count <= 3 else "Add 1 to 3."

    @classmethod
    def candidates(cls, world):
        return map(cls, (1, 2, 3))

class Rest(Command, frozen=True):
    form = "rest"

class Added(Event, frozen=True):
    sound = "click"
    count: int

    def describe(self, world):
        return f"Added {self.count}."

def add(world, command):
    world.index(Total).stones += command.count
    world.one(Pile).stones += command.count
    world.emit(Added(command.count))
    if world.one(Pile).stones >= world.values(Values).goal:
        world.progress.finish("won")

def steady(view, dice):
    yield Add(1)

def register(plugin):
    plugin.values(Values)
    plugin.components(Pile)
    plugin.scenario(Pile)
    plugin.commands(Add, Rest)
    plugin.system("set-up", lambda world, signal: world.spawn(signal.scenario(Pile)), on=SetUp)
    plugin.system("add", add, on=Add)
    plugin.state(lambda world: {"stones": world.index(Total).stones})
    plugin.bot("steady", steady)
    plugin.options(Option("wild", "Wild"))
    plugin.rulebook(lambda world: [Chapter("Piles", [Entry("Add", "Add stones.", "ui/plus")])])
    plugin.tutorial(Tutorial([Lesson("Add two.", Add, "add 2")]))
"""
EMIT = "    world.emit(Added(command.count))"
REST = '    form = "rest"'
SMALL = Sample(games=1, commands=40, variant_commands=10, stride=4, steps_by_hand=0)


def also(line):
    """The system `add` does one more thing."""
    return EMIT, f"{EMIT}\n    {line}"


@pytest.fixture
def pile(write_mod):
    def write(*edit, files=None):
        assert not edit or edit[0] in SOUND
        code = SOUND.replace(*edit) if edit else SOUND
        write_mod("pile", {"plugin.py": code, **(files or {})}, kind="ruleset")
        catalog = Catalog()
        catalog.trust("pile")
        return catalog

    return write


def test_the_sound_game_conforms(pile):
    report = check_conformance(pile(), "pile", SMALL)
    assert (report.failures, report.notes) == ([], [])
    assert report.commands > 100


BREAKAGES = {
    "a command that is never legal": (
        (REST, f"{REST}\n    def refusal(self, world): return 'No.'"),
        Promise.REACHED,
        "'rest' was never played",
    ),
    "a list that ignores the refusal": (
        (
            "def candidates(cls, world):\n        return map(cls, (1,",
            "def legal(cls, world):\n        return map(cls, (4,",
        ),
        Promise.LISTED,
        "'add 4' is listed, but refused",
    ),
    "a command listed twice": (("(1, 2, 3)", "(1, 2, 3, 3)"), Promise.LISTED, "twice"),
    "a refusal that is too kind": (("<= 3 else", "<= 4 else"), Promise.UNLISTED, "'add 4'"),
    "a refusal that changes the world": (
        ('else "Add 1 to 3."', 'else setattr(world.progress, "round", 9) or "No."'),
        Promise.READING,
        "progress.round is 9, not 1",
    ),
    "a text that loses a field": (
        (REST, f"{REST}\n    def respelled(self, world): return Add(1)"),
        Promise.TEXT,
        "reads back as Add(count=1)",
    ),
    "a stale index": (
        ("world.index(Total).stones += command.count", "pass"),
        Promise.INDEXES,
        "The index Total is stale: once it is built again, state.stones is",
    ),
    "chance from outside": (
        ("Added(command.count))", "Added(random.getrandbits(60))); world.seal()"),
        Promise.SAVES,
        "events[0].count",
    ),
    "state that undo cannot reach": (
        (
            '{"stones": world.index(Total).stones})',
            '{"stones": world.index(Total).stones})\n'
            "    plugin.system('rest', lambda w, c: w.names.__setitem__(0, 'Rested'), on=Rest)\n"
            "    plugin.score(lambda world: len(world.names[0]) + (world.names[0] == 'Rested'))",
        ),
        Promise.UNDO,
        "After 'rest' was undone, state.score is 7, not 6",
    ),
    "a scenario key that is ignored": (
        ("signal.scenario(Pile)", "Pile()"),
        Promise.SCENARIO,
        "stones is 0",
    ),
    "a bot that cheats": (
        ("    yield Add(1)", "    view.progress.round += 1\n    yield Add(1)"),
        Promise.BOTS,
        "'steady'",
    ),
    "a bot that is refused": (("yield Add(1)", "yield Add(9)"), Promise.PLAYS, "'add 9'"),
    "a system that raises": (also("{}['x']"), Promise.PLAYS, "KeyError: 'x' (pile/plugin.py:42)"),
    "a system that exits": (also("sys.exit()"), Promise.PLAYS, "SystemExit"),
    "an option that fails": (
        also("assert not world.values(Values).wild"),
        Promise.PLAYS,
        "--set wild=true",
    ),
    "an option that is no value": (('Option("wild"', 'Option("wilt"'), Promise.STARTS, "'wild'?"),
    "an event with no text": (('return f"Added', 'f"Added'), Promise.EVENTS, "Added.describe"),
    "a score that is no number": (
        ("plugin.bot(", "plugin.score(lambda world: 0.5); plugin.bot("),
        Promise.SHOWN,
        "whole number",
    ),
    "a rulebook that raises": (('"Add stones."', "world.nope"), Promise.RULEBOOK, "nope"),
    "a face with an icon that is no token": (
        (
            "plugin.bot(",
            "import ecs; plugin.faces(lambda _: {'a': ecs.Face('A', '{wod}')})\n    plugin.bot(",
        ),
        Promise.RULEBOOK,
        "token 'wod'",
    ),
    "a tutorial that cannot be followed": (('"add 2"', '"add 7"'), Promise.TUTORIAL, "Lesson 1"),
    "a view that is not there": (
        ("plugin.bot(", "plugin.view('veiw:Table'); plugin.bot("),
        Promise.WINDOW,
        "no pile/veiw.py",
    ),
    "a sprite that is not there": (("ui/plus", "ui/pluss"), Promise.ART, "mean 'ui/plus'?"),
    "a sound that is not there": (('"click"', '"clik"'), Promise.ART, "did you mean 'click'?"),
}


@pytest.mark.parametrize(("edit", "promise", "words"), BREAKAGES.values(), ids=BREAKAGES)
def test_it_catches(pile, edit, promise, words):
    first = Suite(pile(*edit), "pile", SMALL).examine().failures[0]
    assert first.promise is promise, first
    assert words in str(first)


def test_presets_and_both_folders_of_scenarios_are_played(pile):
    files = {
        "scenarios/typo.toml": "stone = 3",
        "scenarios/checks/late.json": '{"stones": "many"}',
        "rules.toml": 'preset = "tame"\n[presets.tame]\n[presets.far]\ngoal = 99',
    }
    catalog = pile(*also("assert world.values(Values).goal < 99"), files=files)
    said = str(Suite(catalog, "pile", SMALL).examine())
    assert "typo.toml: unknown key 'stone'; did you mean 'stones'?" in said
    assert "late.json: stones: expected int" in said
    assert "--preset far" in said


def test_solutions_and_daily_twists_are_played(pile):
    goal = '[challenge]\nwhen = "stones >= {}"\n'
    files = {
        "scenarios/refused.toml": goal.format(5) + 'solution = ["fly"]',
        "scenarios/given.toml": goal.format(0),
        "scenarios/open.toml": goal.format(5),
        "scenarios/daily/typo.toml": "stone = 3",
    }
    said = str(Suite(pile(files=files), "pile", SMALL).examine())
    assert "refused.toml: solution: command 1, 'fly', was refused" in said
    assert "given.toml: it is won before anything is played" in said
    assert "Note: open.toml has no solution" in said
    assert "daily/typo.toml: scenario: unknown key 'stone'" in said


def test_it_catches_a_game_that_depends_on_the_hash_seed(pile):
    pile("Added(command.count))", "Added(int(next(iter(set(map(str, range(99))))))))")
    with pytest.raises(AssertionError, match="another PYTHONHASHSEED"):
        assert_conforms("pile")


def test_it_survives_a_hang_and_says_where(pile):
    (failure,) = check_conformance(pile(*also("while True: pass")), "pile", patience=1).failures
    assert failure.problem.endswith("in 1 s, and it was in add (pile/plugin.py:42).")


def test_it_survives_the_process_dying(pile):
    (failure,) = check_conformance(pile(*also("os._exit(7)")), "pile").failures
    assert failure.problem == "The process ended with status 7."


def test_it_says_when_hash_seeds_could_not_be_varied(pile, monkeypatch):
    monkeypatch.setattr(subprocesses, "_run_child", lambda *_: Result(Report(), {}, 5, False))
    assert "NOT checked" in str(check_conformance(pile(), "pile"))


def test_the_executable_starts_itself_as_the_child(pile, monkeypatch):
    start = subprocess.Popen

    def start_from_source(command, **options):
        assert command[1:3] == ["mods", "worker"]
        return start([sys.executable, "-m", "game", *command[1:]], **options)

    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(subprocess, "Popen", start_from_source)
    assert check_conformance(pile(), "pile", SMALL).ok
