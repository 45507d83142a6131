"""A mod's mistake gets one line, with its file and line, and blames the right plugin."""

import pytest

from ecs import InputError, PluginFault
from ecs.formats.saves import decode_save, encode_save, save_of
from game.headless import Headless
from game.testing import start

SLIPS = {
    "table(Table(players=2))": "Table: players must be a list of whole numbers, not 2",
    "table(Table(players=[]))": "Table: players must list sizes of 1 or more, not []",
    "table(Table(seats=2))": "Table: seats must be a list of texts, not 2",
    "table(Table(enemies=['Red']))": "Table: enemies must be a dict, not ['Red']",
    "table(Table(player=[2]))": "Table: got an unexpected keyword argument 'player'",
    "table(2)": "plugin.table: table must be made by Table(...), not 2",
    "commands(int)": "plugin.commands: each argument must be a Command class, not <class 'int'>",
    "system('a', print, on='end')": "plugin.system: on must be a class, not 'end'",
    "score(3)": "plugin.score: score must be a function, not 3",
    "tutorial(Tutorial(['Hi']))": "Tutorial: lessons must be a list of Lessons, not ['Hi']",
    "tutorial(Tutorial([Lesson('Hi', 'end')]))": "Lesson: until must be a Command class, not 'end'",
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


def test_loose_arguments_that_always_worked_still_do(modded):
    loose = "Table(players=range(1, 2), seats=['x' * 40], max_rounds=1e3, bots='random')"
    match = modded(f"table({loose}); plugin.tutorial(Tutorial([], scenario=None, bots=None))")
    assert match.ruleset.table.bots == ("random",)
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
