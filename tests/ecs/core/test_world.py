import gc

import esper
import pytest

from ecs import Component, Look, Position
from game.testing import play
from tests.ecs.quarry.game import Purse, Stone, Stones, start
from tests.ecs.quarry.helpers import gold, play_at_random, snapshot


def test_matches_side_by_side_do_not_touch():
    first, second = start(), start()
    for _ in range(2):
        play(first, "take 1")
        play(second, "take 3")
    play(second, "lay 0,0")
    assert (gold(first), gold(second)) == ([5, 3], [7, 3])
    assert (len(first.world.each(Stone)), len(second.world.each(Stone))) == (0, 1)


def test_interleaved_matches_play_as_they_would_alone():
    alone = [play_at_random(start(seed=seed), 60, seed) for seed in range(3)]
    together = [start(seed=seed) for seed in range(3)]
    for step in range(60):
        for match, model in zip(together, alone, strict=True):
            play(match, model.log.lines[step])
    assert list(map(snapshot, together)) == list(map(snapshot, alone))


def test_a_dropped_match_frees_its_esper_world():
    gc.collect()
    before = set(esper.list_worlds())
    for _ in range(5):
        play(start(), "take 1")
    gc.collect()
    start()  # Dead worlds are deleted when the next is made.
    assert len(set(esper.list_worlds()) - before) == 1


def test_entities_come_oldest_first_whatever_their_history():
    world = start().world
    entities = [world.spawn(Position((n, 0))) for n in range(40)]
    for entity in reversed(entities):
        world.add(entity, Stone())
    world.despawn(entities.pop(7))
    assert [entity for entity, _ in world.each(Stone)] == entities


def test_queries_follow_every_change():
    world = start().world
    assert world.all(Look) == []
    entity = world.spawn(Look(label="old"))
    assert world.one(Look).label == "old"
    world.add(entity, Look(label="new"))
    assert world.one(Look).label == "new"
    assert world.pairs(Look, Position) == []
    world.add(entity, Position((1, 2)))
    assert world.pairs(Look, Position) == [(entity, Look(label="new"), Position((1, 2)))]
    world.remove(entity, Look)
    assert (world.all(Look), world.find(entity, Look)) == ([], None)
    world.despawn(entity)
    assert world.all(Position) == []


def test_getting_a_missing_component_names_it():
    world = start().world
    with pytest.raises(KeyError, match="has no Stone"):
        world.get(world.each(Purse)[0][0], Stone)


def test_an_unregistered_component_is_refused_since_it_would_not_save():
    class Stray(Component):
        pass

    with pytest.raises(TypeError, match="register Stray"):
        start().world.spawn(Stray())


def test_an_index_is_kept_between_commands_and_rebuilt_after_undo():
    match = start()
    index = match.world.index(Stones)
    play(match, "lay 1,0")
    assert match.world.index(Stones) is index
    assert list(index.at) == [(1, 0)]
    match.undo()
    assert match.world.index(Stones).at == {}


def test_revision_moves_with_every_change_and_not_with_a_refusal():
    match = start()
    seen = [match.world.revision]
    for act in (lambda: match.play("take 1"), match.undo, lambda: match.play("take 9")):
        act()
        seen.append(match.world.revision)
    assert seen[0] < seen[1] < seen[2] == seen[3]
