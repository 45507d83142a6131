"""The conformance suite catches forks and samples that have gone wrong."""

import pytest

from game.conformance.cases import Sample
from game.conformance.report import Promise
from game.conformance.suite import Suite
from game.mods.catalog import Catalog
from tests.game.ladder import install

GUESSING = """
from ecs import *

class Secret(Component):
    number: int
    guesses: list[int]

class Tried(Index):
    def __init__(self, world):
        self.numbers = set(world.one(Secret).guesses)

    def forked(self, world):
        return self.with_own_tables()

class Guess(Command, frozen=True):
    form = "guess {number}"
    number: int

    def refusal(self, world):
        fresh = 1 <= self.number <= 30 and self.number not in world.index(Tried).numbers
        return None if fresh else "Try another."

    @classmethod
    def candidates(cls, world):
        return map(cls, range(1, 31))

def guess(world, command):
    world.index(Tried).numbers.add(command.number)
    world.one(Secret).guesses.append(command.number)
    if command.number == world.one(Secret).number:
        world.progress.finish("won")

def validate(world, signal):
    if not world.one(Secret).number:
        raise InputError("secret: it is 1 to 30")

def hide(world, seat, entity, secret):
    return Secret(0, secret.guesses)

def deal(world, seat, dice):
    secret = world.one(Secret)
    secret.number = dice.roll(30)

def register(plugin):
    plugin.components(Secret)
    plugin.commands(Guess)
    plugin.conceal(Secret, hide)
    plugin.resample(deal)
    plugin.system("up", lambda w, _: w.spawn(Secret(w.stream("s").roll(30), [])), on=SetUp)
    plugin.system("validate", validate, on=Validate)
    plugin.system("guess", guess, on=Guess)
"""
DEAL = "secret.number = dice.roll(30)"


@pytest.fixture
def examine(home):
    def run(old="", new=""):
        install(home, "guessing", code=GUESSING.replace(old, new), needs=())
        catalog = Catalog()
        catalog.trust("guessing")
        return Suite(catalog, "guessing", Sample(1, 20, 20, 2)).examine()

    return run


def test_a_sound_game_passes(examine):
    report = examine()
    assert report.ok, str(report)


def test_one_that_cannot_resample_passes_with_advice(examine):
    report = examine("plugin.resample(deal)", "")
    assert report.ok
    assert any("Add plugin.resample(deal)" in note for note in report.notes)


@pytest.mark.parametrize(
    ("old", "new", "promise", "advice"),
    [
        (DEAL, "pass", Promise.SAMPLES, "fill in every secret"),
        (DEAL, f"{DEAL}; secret.guesses.append(0)", Promise.SAMPLES, "only what that seat cannot"),
        (DEAL, "secret.number = int(world._name[6:])", Promise.SAMPLES, "only its world and"),
        ("self.with_own_tables()", "self", Promise.FORKS, "In Index.forked"),
    ],
)
def test_each_slip_is_named(examine, old, new, promise, advice):
    failures = examine(old, new).failures
    assert any(one.promise == promise and advice in one.problem for one in failures), failures
