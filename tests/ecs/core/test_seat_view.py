import pytest

from game.testing import play
from tests.ecs.quarry.game import Cash, Hand, Position, Stone, mod, start


def test_a_seat_sees_its_own_hand_and_the_size_of_the_others():
    match = start()
    north, south = match.state()["hands"]
    assert match.state(0)["hands"] == [north, ["?"]]
    assert match.state(1)["hands"] == [["?"], south]


def test_every_way_of_reading_is_filtered():
    match = start()
    view, entity = match.view(1), match.world.each(Hand)[0][0]
    hidden = Hand(0, ["?"])
    assert view.all(Hand)[0] == view.get(entity, Hand) == view.one(Hand) == hidden
    assert hidden in view.components(entity)


def test_a_view_is_live_through_play_and_undo():
    match = start()
    view = match.view(1)
    assert view.all(Stone) == []
    play(match, "lay 0,0")
    assert view.all(Stone) == [Stone()]
    match.undo()
    assert view.all(Stone) == []


def test_concealing_a_component_as_none_hides_its_whole_entity():
    def register(plugin):
        plugin.conceal(Stone, lambda _world, seat, _entity, stone: None if seat else stone)

    match = start(mod("fog", register))
    play(match, "lay 0,0")
    entity = match.world.each(Stone)[0][0]
    assert match.view(0).all(Position) == [Position((0, 0))]
    assert (match.view(1).all(Position), match.view(1).find(entity, Position)) == ([], None)


def test_a_private_command_is_neither_listed_nor_confirmed_to_another_seat():
    match = start()
    held = Cash(match.state()["hands"][0][0])
    assert match.legal(1) == []
    match.world.progress.shared = True
    assert set(match.legal(0)) - set(match.legal(1)) == {held}
    assert match.view(0).refusal(held) is None
    assert match.view(1).refusal(held) == match.view(1).refusal(Cash("Flint")) is not None


@pytest.mark.parametrize("name", ["seed", "streams", "stream", "spawn", "emit", "run"])
def test_a_view_has_no_dice_and_no_way_to_write(name):
    match = start()
    assert hasattr(match.world, name)
    assert not hasattr(match.view(0), name)
