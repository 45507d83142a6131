"""A mod that spoils the position or the log never costs the player a good save."""

import pytest

from ecs import Event, InputError, Validate
from game.storage.autosaves import Autosaver
from game.storage.library import save_slot
from game.storage.reports import report_crash
from game.testing import play
from tests.ecs.quarry.game import Lay, Purse, mod, start
from tests.ecs.quarry.helpers import reloaded, snapshot
from tests.game.storage.helpers import stored_in


class Odd(Event, frozen=True):
    thing: object


def refuse_hoards(world, _signal):
    if any(purse.gold == 777 for purse in world.all(Purse)):
        raise InputError("gold: 777 is a hoard")


def clumsy_match(slip):
    def register(plugin):
        plugin.system("slip", lambda world, _command: slip(world), on=Lay)
        plugin.system("no-hoards", refuse_hoards, on=Validate)

    match = start(mod("clumsy", register))
    play(match, "take 3")
    return match


def lay_a_stone(match):
    play(match, str(match.world.legal(Lay)[0]))


@pytest.mark.parametrize(
    ("gold", "cause"),
    [
        (-1, "purse: gold: expected int >= 0"),
        (0.5, "purse: gold: expected int, got float"),
        (object(), "purse: Encoding objects of type object is unsupported"),
        (777, "gold: 777 is a hoard"),
    ],
)
def test_a_position_that_would_not_load_is_reported_and_replaces_nothing(home, gold, cause):
    match = clumsy_match(lambda world: setattr(world.all(Purse)[0], "gold", gold))
    saver = Autosaver("a")
    saver.save(match)
    saver.flush()
    save_slot("mine", match, "a")
    good = stored_in(home / "saves")
    lay_a_stone(match)
    for _ in range(4):
        saver.save(match)
        assert saver.problem == f"clumsy left a position that would not load: {cause}"
    with pytest.raises(InputError, match=cause):
        save_slot("mine", match, "a")
    assert report_crash(ValueError(), match, "a")
    saver.flush()
    assert stored_in(home / "saves") == good


def test_an_event_that_cannot_be_written_costs_neither_the_log_nor_the_game():
    match = clumsy_match(lambda world: world.emit(Odd(object())))
    lay_a_stone(match)
    loaded = reloaded(match)
    assert (snapshot(loaded), len(loaded)) == (snapshot(match), len(match))
