"""An index that follows some kinds hears of every entity with them, and no other index does."""

from ecs import Index, Look, Position, Stream
from ecs.core.snapshot import restore_snapshot, take_snapshot
from tests.ecs.quarry.game import start


class Labels(Index, follows=(Look, Position)):
    def __init__(self, world):
        self.found = sorted((p.at, look.label) for _, look, p in world.pairs(Look, Position))

    def spawned(self, world, entity):
        self.found = sorted([*self.found, self.entry(world, entity)])

    def despawning(self, world, entity):
        self.found.remove(self.entry(world, entity))

    def entry(self, world, entity):
        return world.get(entity, Position).at, world.get(entity, Look).label


def test_it_equals_a_new_one_whatever_is_spawned_added_removed_or_restored():
    world, dice, most = start().world, Stream(1, "test"), 0
    for step in range(300):
        parts = Position((dice.below(3), 0)), Look(label=str(step))
        mine = [entity for entity, _ in world.each(Look)]
        choice = dice.below(5) if mine else 0
        if choice < 2:
            world.spawn(*parts[choice:])
        elif choice == 2:
            world.add(dice.choice(mine), dice.choice(parts))
        elif choice == 3:
            world.despawn(dice.choice(mine))
        elif world.find(entity := dice.choice(mine), Position):
            world.remove(entity, Position)
        if step % 100 == 99:
            restore_snapshot(world, take_snapshot(world))
        assert world.index(Labels).found == Labels(world).found
        most = max(most, len(world.index(Labels).found))
    assert most > 10


def test_an_index_that_keeps_itself_current_is_told_nothing_whatever_it_calls_its_methods():
    class Count(Index):
        def __init__(self, world):
            self.looks = len(world.each(Look))

        def spawned(self):
            self.looks += 1

    world = start().world
    world.index(Count).spawned()
    world.spawn(Look())
    assert world.index(Count).looks == 1
