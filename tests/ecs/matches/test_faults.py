"""A plugin that raises is named, and costs the player nothing."""

import pickle
import sys

import pytest

from ecs import Command, InputError, PluginFault, SetUp, unknown
from ecs.core.ruleset import Source
from game.testing import play
from tests.ecs.quarry.game import Gained, Lay, Roll, Take, mod, price, start
from tests.ecs.quarry.helpers import gold, play_at_random, reloaded, snapshot


def fail(*_arguments):
    raise ZeroDivisionError("no\nsense")


def failing_on(message, run=fail):
    def register(plugin):
        plugin.system("trouble", run, on=message)

    return mod("clumsy", register)


@pytest.mark.parametrize("run", [fail, lambda *_: sys.exit(3)], ids=["raises", "exits"])
@pytest.mark.parametrize(("message", "line"), [(Lay, "lay 0,0"), (Gained, "roll"), (Roll, "roll")])
def test_a_half_applied_command_is_rolled_back(message, line, run):
    match = start(failing_on(message, run))
    play(match, "end")
    before = snapshot(match), match.legal()
    with pytest.raises(PluginFault, match=f"clumsy failed while applying '{line}'") as caught:
        match.play(line)
    assert caught.value.plugin == "clumsy"
    assert (snapshot(match), match.legal()) == before
    assert match.log.lines == ["end"]


def test_a_match_that_can_be_started_again_keeps_its_log_and_comes_back_from_a_fault():
    clumsy = failing_on(Roll)
    for fails in (False, True):
        usual, match = start(clumsy), start(clumsy)
        match.start_again = lambda: start(clumsy)
        for each in (usual, match):
            play(each, "take 2", "end")
        if fails:
            with pytest.raises(PluginFault):
                match.play("roll")
        assert (snapshot(match), match.log) == (snapshot(usual), usual.log)


@pytest.mark.parametrize("through", [lambda match: match, reloaded], ids=["live", "loaded"])
def test_play_and_undo_go_on_after_a_fault_late_in_a_game(through):
    clumsy = failing_on(Roll, lambda world, _: world.steps > 170 and fail())
    match = through(play_at_random(start(clumsy), 170))
    before = snapshot(match)
    play(match, "take 1")
    with pytest.raises(PluginFault):
        match.play("roll")
    assert match.undo().ok
    assert snapshot(match) == before


def test_a_system_that_keeps_failing_once_it_has_begun_does_not_spoil_the_way_back():
    calls = []
    match = start(failing_on(Take, lambda *_: calls.append(1) or (len(calls) > 2 and fail())))
    play(match, "take 1", "take 1")
    before = snapshot(match)
    with pytest.raises(PluginFault):
        match.play("take 1")
    assert snapshot(match) == before


def test_a_command_of_another_game_is_refused():
    class Stray(Command, frozen=True):
        form = "stray"

    match = start()
    assert "no such command" in match.play(Stray()).error
    assert len(match) == 0


def test_a_wrapped_rule_that_raises_blames_the_mod_and_not_the_game_that_called_it():
    match = start(mod("clumsy", lambda plugin: plugin.wrap(price, fail)))
    with pytest.raises(PluginFault, match="clumsy failed while checking 'lay 0,0'"):
        match.play("lay 0,0")


def test_a_guard_that_raises_blames_its_mod():
    match = start(mod("clumsy", lambda plugin: plugin.guard(Take, fail)))
    with pytest.raises(PluginFault, match="clumsy failed while checking"):
        match.play("take 1")
    assert gold(match) == [3, 3]


def test_the_games_own_fault_is_not_laid_on_a_mod():
    bystander = Source("bystander", register=lambda plugin: None, package="elsewhere")
    match = start(bystander)
    match.ruleset.schedule.named("take").run = fail
    with pytest.raises(PluginFault) as caught:
        match.play("take 1")
    assert caught.value.plugin == "quarry"


@pytest.mark.parametrize(
    ("source", "doing"), [(mod("clumsy", fail), "registering"), (failing_on(SetUp), "setting up")]
)
def test_a_fault_before_play_says_when_and_what_in_one_line(source, doing):
    with pytest.raises(PluginFault) as caught:
        start(source)
    assert str(caught.value) == f"clumsy failed while {doing}: ZeroDivisionError: no sense"
    assert isinstance(caught.value.__cause__, ZeroDivisionError)


def test_a_fault_gives_the_error_itself_and_not_its_source_or_notes():
    with pytest.raises(SyntaxError) as caught:
        compile("def (", "plugin.py", "exec")
    caught.value.add_note("a remark")
    assert str(PluginFault("m", "loading", caught.value)).endswith("SyntaxError: invalid syntax")


def test_a_fault_can_cross_to_another_process():
    fault = PluginFault("clumsy", "playing", ValueError(lambda: "cannot be pickled"))
    copy = pickle.loads(pickle.dumps(fault))
    assert (type(copy), copy.plugin, str(copy)) == (PluginFault, "clumsy", str(fault))


def test_an_input_error_is_one_short_printable_line_whatever_it_quotes():
    assert str(InputError("key 'a\nb\x1b[2J\udcff'")) == r"key 'a\nb\x1b[2J\udcff'"
    long = str(InputError("start " + "x" * 10**6 + " the reason"))
    assert len(long) < 1100
    assert long.startswith("start") and long.endswith("the reason")


def test_an_unknown_name_gets_the_nearest_or_else_the_list():
    assert unknown("bot", "misr", ["miser"]) == "unknown bot 'misr'; did you mean 'miser'?"
    assert unknown("bot", "zzz", ["b", "a"]) == "unknown bot 'zzz'; choose from a, b"
    assert unknown("bot", "z" * 99, []) == f"unknown bot '{'z' * 57}...'"
