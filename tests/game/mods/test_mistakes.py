"""A mod's mistake gets one line, with its file and line, and blames the right plugin."""

import pytest

from ecs import InputError, PluginFault, Table
from ecs.formats.saves import decode_save, encode_save, save_of
from game.headless import Headless
from game.testing import start

SLIPS = {
    "table(Table(players=2))": "Table: players must be Sequence[int], not 2",
    "table(Table(players=[]))": "Table: players must list sizes of 1 or more, not ()",
    "table(Table(seats='Red'))": "Table: seats must be Sequence[str], not 'Red'",
    "table(Table(bots='random'))": "Table: bots must be Sequence[str], not 'random'",
    "table(Table(max_rounds=1.5))": "Table: max_rounds must be int, not 1.5",
    "table(Table(take_backs='no'))": "Table: take_backs must be bool, not 'no'",
    "table(Table(enemies={'Red': 1}))": "Table: enemies must be Mapping[str, str], not {'Red': 1}",
    "table(Table(player=[2]))": "Table: got an unexpected keyword argument 'player'",
    "table(2)": "plugin.table: table must be Table, not 2",
    "commands(int)": "plugin.commands: kinds must each be type[Command], not (<class 'int'>,)",
    "system('a', print, on='end')": "plugin.system: on must be type[M], not 'end'",
    "score(3)": "plugin.score: score must be Callable[[Reader], int], not 3",
    "tutorial(Tutorial(['Hi']))": "Tutorial: lessons must be Sequence[Lesson], not ['Hi']",
    "tutorial(Lesson('Hi', 'end'))": "Lesson: until must be type[Command] | None, not 'end'",
}


@pytest.fixture
def modded(write_mod):
    def start_with(line, **files):
        code = f"from ecs import *\ndef register(plugin):\n    plugin.{line}\n"
        write_mod("slip", {"plugin.py": code} | {f"{name}.py": v for name, v in files.items()})
        return start("borderlines", mods=["slip"])

    return start_with


@pytest.mark.parametrize(("line", "complaint"), SLIPS.items(), ids=SLIPS)
def test_a_wrong_argument_is_named_where_it_is_given(modded, line, complaint):
    with pytest.raises(PluginFault) as caught:
        modded(line)
    assert str(caught.value) == (
        f"slip failed while registering: TypeError: {complaint} (slip/plugin.py:3)"
    )


def test_an_argument_that_can_mean_only_one_thing_is_taken_so(modded):
    match = modded("table(Table(range(1, 2), ['x' * 40], max_rounds=1e3, take_backs=1))")
    assert repr(match.ruleset.table) == repr(
        Table((1,), ("x" * 40,), max_rounds=1000, take_backs=True)
    )
    assert decode_save(encode_save(save_of(match)).decode()).seats[0].name == "x" * 24


def test_a_refused_registration_has_its_line(modded):
    with pytest.raises(InputError, match=r"^slip: unknown system .* \(slip/plugin\.py:3\)$"):
        modded("replace('incomes', print)")


def test_a_fault_in_play_has_its_line(modded):
    match = modded("replace('income', lambda world, _: 1 / 0)")
    with pytest.raises(PluginFault, match=r"^slip failed .* by zero \(slip/plugin\.py:3\)$"):
        match.play("end")


def test_a_fault_that_leaves_no_trace_of_a_mod_names_the_mods_in_play(modded):
    match = modded("replace('income', lambda world, _: setattr(world.progress, 'active', 5))")
    with pytest.raises(PluginFault, match=r"5, which is no seat; the cause may lie in slip$"):
        match.play("end")


@pytest.mark.parametrize(
    ("code", "ending"), [("\nclass", "(slip/layer.py:2)"), ("", "has no attribute 'Mine'")]
)
def test_window_code_that_will_not_load_is_blamed_on_its_mod(modded, code, ending):
    with pytest.raises(PluginFault) as caught:
        Headless(modded("layer('layer:Mine')", layer=code))
    assert (caught.value.plugin, str(caught.value).endswith(ending)) == ("slip", True)
