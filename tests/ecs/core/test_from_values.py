from ecs import from_values
from ecs.kit.plugin import assemble
from ecs.opening import new_match
from tests.ecs.quarry.game import QUARRY, Values


def test_it_is_worked_out_once_for_each_set_of_rule_values():
    goals = []

    @from_values
    def twice_the_goal(world):
        goals.append(world.values(Values).goal)
        return 2 * goals[-1]

    ruleset = assemble(QUARRY)
    first, second, other = (new_match(ruleset, values={"goal": goal}) for goal in (7, 7, 8))
    readers = first.world, first.view(1), first.fork().world, second.world, other.world
    assert [twice_the_goal(reader) for reader in readers] == [14, 14, 14, 14, 16]
    assert goals == [7, 8]
