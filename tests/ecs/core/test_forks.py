"""A fork shares nothing with its match, and a sample nothing with its secrets."""

import copy

import msgspec
import pytest

from ecs import Component, InputError, Look, Position, Stream
from ecs.basics.copying import Copiers
from ecs.core.snapshot import take_snapshot
from ecs.matches.replay import Replay
from ecs.opening import new_match
from game.mods.catalog import Catalog
from tests.ecs.duels import Fists, Heap, nim, signs, start

CATALOG = Catalog(safe=True)
GAMES = [name for name, mod in CATALOG.mods.items() if CATALOG.game_of(name) == name]


def wander(match, steps, seed=1):
    dice = Stream(seed, "wander")
    for _ in range(steps):
        if not match.world.progress.over:
            assert match.play(dice.choice(match.legal())).ok
    return match


@pytest.mark.parametrize("fork", [lambda match: match.fork(), copy.deepcopy])
def test_a_fork_starts_a_log_of_its_own(fork):
    match = start(nim(take_backs=True))
    match.play("take 2")
    twin = fork(match)
    assert (len(twin), twin.undoable, twin.state()) == (0, 0, match.state())
    twin.play("take 3")
    assert match.world.one(Heap) == Heap(7, [2, 0])
    assert twin.world.one(Heap) == Heap(4, [2, 3])
    assert twin.log.lines == ["take 3"]
    assert Replay(twin.ruleset, twin.setup, twin.log).verify(take_snapshot(twin.world))
    assert twin.undo().ok
    assert twin.state() == match.state()


@pytest.mark.parametrize("game", GAMES)
def test_a_fork_plays_as_its_match_would_and_leaves_it_alone(game):
    match = wander(new_match(CATALOG.build(game, []), seed=3), 50)
    before, legal = take_snapshot(match.world), match.legal()
    twin = wander(match.fork(), 60, seed=2)
    assert (take_snapshot(match.world), match.legal()) == (before, legal)
    wander(match, 60, seed=2)
    assert take_snapshot(twin.world) == take_snapshot(match.world)
    assert twin.log.marks == match.log.marks[50:]


def test_each_fork_has_whatever_changed_since_the_last():
    world = start(nim()).world
    entity = world.spawn(Position((0, 0)))
    for change in (
        lambda: world.add(entity, Look()),
        lambda: world.add(entity, Position((1, 1))),
        lambda: setattr(world.get(entity, Position), "at", (2, 2)),
        lambda: world.remove(entity, Look),
        lambda: world.spawn(Look()),
        lambda: world.despawn(entity),
    ):
        before = world.fork()
        change()
        assert take_snapshot(world.fork()) == take_snapshot(world) != take_snapshot(before)


class Link(msgspec.Struct, frozen=True):
    marks: list[int]
    onward: "Link | None" = None


class Odd(Component):
    rows: list[list[int]]
    bags: dict[str, set[int]]
    pair: tuple[int, list[int]]
    link: Link


def test_nothing_that_can_change_is_shared_however_deep():
    odd = Odd([[1]], {"a": {1}}, (1, [1]), Link([1], Link([1])))
    twin, written = Copiers()[Odd](odd), repr(odd)
    assert twin == odd
    twin.bags["a"].add(2)
    for inner in (twin.rows[0], twin.pair[1], twin.link.marks, twin.link.onward.marks):
        inner.append(2)
    assert repr(odd) == written


def test_a_sample_looks_the_same_and_owes_nothing_to_the_truth():
    def guesses(sign, seed):
        match = start(signs(), seed=seed)
        match.play(f"throw 0 {sign}")
        samples = [match.view(1).sample(Stream(n, "guess")) for n in range(12)]
        assert all(sample.state(1) == match.state(1) for sample in samples)
        assert match.world.one(Fists).signs == [sign, ""]
        return [take_snapshot(sample.world) for sample in samples]

    dealt = guesses("rock", seed=1)
    assert dealt == guesses("paper", seed=2)
    assert len({one.entities[1]["fists"]["signs"][0] for one in dealt}) == 3
    assert len({one.seed for one in dealt}) == 12


def test_a_game_that_cannot_resample_is_told_what_to_add():
    advice = r"signs conceals Fists .* plugin\.resample\(deal\)"
    with pytest.raises(InputError, match=advice):
        start(signs(resamples=False)).view(0).sample(Stream(1, "guess"))
    with pytest.raises(InputError, match=advice):
        start(signs(resamples=False), bots=["search"])
