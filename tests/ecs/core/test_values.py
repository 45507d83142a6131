import pytest

from ecs import InputError
from ecs.core.values import difference, overlay
from tests.ecs.quarry.game import Values, mod, start


@pytest.fixture
def data_mod(tmp_path):
    def make(name, rules, needs=()):
        (tmp_path / name).mkdir()
        (tmp_path / name / "rules.toml").write_text(rules, encoding="utf-8")
        return mod(name, folder=tmp_path / name, needs=needs)

    return make


def values(*mods, **options):
    return start(*mods, **options).world.values(Values)


def with_settings(*settings):
    return values(values=start().ruleset.book.read_settings(settings))


def test_the_rules_file_gives_the_defaults_and_the_usual_preset():
    assert values() == Values(1000, 3, 3, {"stone": 2, "gate": 5})
    assert start().setup.preset == "usual"


@pytest.mark.parametrize("name", ["short-game", "Short Game", " SHORT_GAME "])
def test_a_preset_changes_only_what_it_names(name):
    assert values(preset=name) == Values(10, 3, 3, {"stone": 1, "gate": 5})


def test_overlays_go_mod_then_preset_then_scenario_then_settings(data_mod):
    thrifty = data_mod("thrifty", "goal = 50\nstart_gold = 0\n[prices]\nstone = 9")
    scenario = {"rules": {"goal": 20, "prices": {"stone": 7}}}
    found = values(thrifty, preset="short-game", scenario=scenario, values={"goal": 30})
    assert found == Values(30, 0, 3, {"stone": 7, "gate": 5})
    assert values(thrifty, preset="short-game") == Values(10, 0, 3, {"stone": 1, "gate": 5})


def test_one_matchs_values_never_reach_another():
    book = start().ruleset.book
    book.resolve("short-game", {"prices": {"gate": 0}})
    assert book.resolve()["prices"] == {"stone": 2, "gate": 5}


def test_settings_forgive_case_and_spaces():
    found = with_settings(" Start-Gold = 8 ", "PRICES.Stone=4", "goal=1", "goal=2_000")
    assert found == Values(2000, 8, 3, {"stone": 4, "gate": 5})


@pytest.mark.parametrize(
    ("setting", "complaint"),
    [
        ("gaol=5", "unknown key 'gaol'; did you mean 'goal'"),
        ("price.stone=5", "did you mean 'prices'"),
        ("goal", "KEY=VALUE"),
        ("goal=lots", "goal: expected int, got str"),
        ("goal=on", "goal: expected int, got bool"),
        ("goal=-1", "goal: expected int >= 0"),
        ("goal=1000000001", "goal: expected int <= 1000000000"),
        ("goal=nan", "goal: expected a finite number"),
        ("goal=\udcff", "goal: expected readable text"),
        ("prices.gate=-1", r"prices\.gate: expected int >= 0"),
    ],
)
def test_a_bad_setting_is_refused_by_its_key(setting, complaint):
    with pytest.raises(InputError, match=complaint):
        with_settings(setting)


def test_an_unknown_preset_gets_a_suggestion():
    with pytest.raises(InputError, match="did you mean 'short-game'"):
        start(preset="shortgame")


@pytest.mark.parametrize("rules", ["gaol = 1", "[presets.odd]\ngaol = 1"])
def test_a_mistake_in_a_mods_rules_names_the_file_and_the_key(data_mod, rules):
    with pytest.raises(InputError, match=r"sloppy/rules\.toml: .*unknown key 'gaol'"):
        start(data_mod("sloppy", rules))


def test_two_strangers_setting_one_value_is_noted_and_the_later_wins(data_mod):
    one, two = data_mod("one", "goal = 1"), data_mod("two", "goal = 2")
    heir = data_mod("heir", "goal = 3", needs=["one"])
    assert values(one, two).goal == 2
    assert start(one, two).ruleset.book.clashes == ["one and two both set goal; two wins"]
    assert start(one, heir).ruleset.book.clashes == []


def test_a_difference_is_the_smallest_overlay():
    base = {"a": 1, "b": {"c": 2, "d": [3]}, "e": {"f": 4}}
    changed = {"a": 1, "b": {"c": 2, "d": [5], "g": 6}, "e": {"f": 4}}
    assert difference(base, changed) == {"b": {"d": [5], "g": 6}}
    assert overlay(base, difference(base, changed)) == changed


def test_one_key_in_two_spellings_is_refused_wherever_it_is_written(data_mod):
    with pytest.raises(InputError, match="scenario: round is given twice, once as 'ROUND'"):
        start(scenario={"round": 2, "ROUND": 3})
    with pytest.raises(InputError, match=r"scenario: rules\.prices\.gate is given twice"):
        start(scenario={"rules": {"prices": {"gate": 2, " Gate": 3}}})
    with pytest.raises(InputError, match=r"twin/rules\.toml: prices\.gate is given twice"):
        start(data_mod("twin", "[prices]\ngate = 1\nGATE = 2"))
    with pytest.raises(InputError, match=r"--set: prices\.gate is given twice"):
        with_settings("prices={gate=1, GATE=2}")
