import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ecs import Component, SetUp, Stream, let_bots_play
from ecs.formats.codes import code_of, decode_code
from ecs.formats.saves import load_save, save_of
from game.testing import play
from tests.ecs.quarry.game import Take, gain, mod, start
from tests.ecs.quarry.helpers import gold, play_at_random, reloaded, snapshot


def test_undo_takes_back_a_turn_one_command_at_a_time():
    match = start()
    play(match, "take 1", "end")
    lines, before = ["take 2", "lay 0,0", "smash 0,0", "lay 1,1"], []
    for line in lines:
        before.append(snapshot(match))
        play(match, line)
    while lines:
        assert str(match.undo().command) == lines.pop()
        assert snapshot(match) == before.pop()
    assert match.undo().error == "There is nothing to undo in this turn."
    assert match.log.lines == ["take 1", "end"]


@pytest.mark.parametrize("barrier", ["roll", "end", "cash {card}", "take 3"])
@pytest.mark.parametrize("through", [lambda match: match, reloaded], ids=["live", "loaded"])
def test_undo_stops_at_a_roll_a_reveal_a_turn_end_and_a_result(barrier, through):
    match = start(values={"goal": 7 if barrier == "take 3" else 99})
    play(match, "take 1", barrier.format(card=match.state()["hands"][0][0]))
    match = through(match)
    before = snapshot(match)
    assert not match.undo().ok
    assert snapshot(match) == before


def test_undo_never_takes_back_a_bots_command():
    match = start(bots=["miser", "miser"], values={"goal": 99})
    let_bots_play(match, max_rounds=1)
    assert not match.undo().ok


def test_undoing_does_not_change_the_next_roll():
    straight, winding = start(seed=3), start(seed=3)
    play(straight, "roll", "roll")
    play(winding, "roll", "take 1", "lay 0,0")
    assert winding.undo().ok and winding.undo().ok
    play(winding, "roll")
    assert snapshot(winding) == snapshot(straight)


def test_a_different_command_after_undo_replaces_it_in_the_log():
    match = start()
    play(match, "take 1", "take 2")
    assert match.log.lines == ["take 1", "take 2"]
    match.undo()
    play(match, "take 3")
    assert match.log.lines == ["take 1", "take 3"]


@pytest.mark.parametrize("earlier", [0, 49, 50, 51, 230])
def test_undo_goes_back_past_a_load(earlier):
    match = play_at_random(start(), earlier)
    play(match, "end")
    before = snapshot(match)
    play(match, "take 1", "take 2")
    match = reloaded(match)
    play(match, "take 3")
    assert [match.undo().ok for _ in range(4)] == [True, True, True, False]
    assert (snapshot(match), len(match.log.lines)) == (before, earlier + 1)


def test_undo_stops_at_a_load_if_the_rules_have_since_changed():
    match = start(mod("fix"))
    play(match, "take 1")

    def register(plugin):
        plugin.replace("take", lambda world, take: gain(world, 2 * take.gold))

    match = reloaded(match, start(mod("fix", register)).ruleset)
    assert "other rules" in match.undo().error
    assert gold(match) == [4, 3]


def test_undo_stops_at_a_load_whose_start_is_damaged():
    match = start()
    play(match, "take 1")
    save = save_of(match)
    broken = msgspec.structs.replace(save.start, entities=[])
    loaded = load_save(match.ruleset, msgspec.structs.replace(save, start=broken))
    assert not loaded.undo().ok
    assert gold(loaded) == [4, 3]


def test_undo_stops_at_a_code():
    match = start()
    play(match, "take 1")
    assert not load_save(match.ruleset, decode_code(code_of(match))).undo().ok


def test_undo_restores_number_keys_and_loosely_typed_lists():
    class Ledger(Component):
        by_amount: dict[int, int]
        loose: dict

    def note(world, take):
        world.one(Ledger).by_amount[take.gold] = 1
        world.one(Ledger).loose["takes"].append(take.gold)

    def register(plugin):
        plugin.components(Ledger)
        plugin.system("open", lambda w, _: w.spawn(Ledger({0: 0}, {"takes": []})), on=SetUp)
        plugin.system("note", note, on=Take)

    match = start(mod("ledger", register))
    for _ in range(3):
        play(match, "take 2")
        match.undo()
        assert match.world.one(Ledger) == Ledger({0: 0}, {"takes": []})


@settings(derandomize=True, deadline=None, database=None, max_examples=15)
@given(st.integers(0, 10**6))
def test_any_mix_of_play_undo_and_loading_keeps_the_state_exact(seed):
    dice, match = Stream(seed, "test"), start(seed=seed)
    history = [snapshot(match)]
    for _ in range(160):
        step = dice.weighted({"play": 12, "undo": 3, "load": 1})
        if step == "play":
            play(match, str(dice.choice(match.legal())))
            history.append(snapshot(match))
        elif step == "load":
            match = reloaded(match)
        elif match.undoable:
            assert match.undo().ok
            history.pop()
        assert (snapshot(match), len(match)) == (history[-1], len(history) - 1)
