"""What a seat is told of who is awaited depends only on what it sees."""

import pytest

from ecs.turns.referee import Referee
from tests.ecs import duels
from tests.ecs.duels import Bite, Rest, Role, night, signs


def with_wolf(wolf, game, bots=()):
    match = duels.start(game, bots=bots)
    for role in match.world.all(Role):
        role.name = "wolf" if role.seat == wolf else "sheep"
    return Referee(match)


def told(referee, seat):
    refusals = [referee.refusal(Bite(other), [seat]) for other in range(3)]
    return referee.waiting(referee.views[seat]), referee.waiting(referee.onlooker), refusals


@pytest.mark.parametrize("bots", [(), ("human", "human", "random")])
@pytest.mark.parametrize("shared", [True, False])
def test_nobody_is_told_who_has_the_role_that_acts_or_whether_a_bot_has(shared, bots):
    one, other = (with_wolf(wolf, night(shared=shared), bots) for wolf in (1, 2))
    assert told(one, 0) == told(other, 0)
    assert one.waiting(one.views[0]) == []
    assert one.waiting() == [1]
    assert 1 in one.waiting(one.views[1])


def test_who_has_yet_to_choose_is_told_where_all_can_see_that():
    referee = Referee(duels.start(signs()))
    views = *referee.views, referee.onlooker
    assert [referee.waiting(view) for view in views] == [[0, 1]] * 3
    referee.send("throw 1 rock", [1])
    assert [referee.waiting(view) for view in views] == [[0]] * 3


def test_a_pass_is_told_unless_screens_have_passed_for_having_nothing_to_play():
    everybody = night(waits_for=lambda _world: range(3))
    for wolf, sheep in (1, 2), (2, 1):
        referee = with_wolf(wolf, everybody)
        referee.go_on_unasked(Rest(), [0])
        referee.go_on_unasked(Rest(), [sheep])
        assert referee.waiting() == [wolf]
        assert told(referee, 0)[:2] == ([1, 2], [0, 1, 2])
    referee = with_wolf(1, everybody)
    referee.send(Rest(), [2])
    assert told(referee, 0)[:2] == ([0, 1], [0, 1])
