"""The mod in docs/babel.md, and what else a mod may do with cards, costs and actions."""

import re
from pathlib import Path

import pytest

from ecs import InputError, Square, let_bots_play
from ecs.core.faces import faces_of
from ecs.core.ruleset import Source
from ecs.formats.saves import load_save, save_of
from ecs.kit.plugin import assemble
from ecs.opening import new_match
from game.headless import Headless
from game.testing import assert_conforms, play, start
from plugins.babel import api
from tests.plugins.babel.positions import RICH, held, host, new, refusal, roster, ruleset

PAGE = (Path(__file__).parents[3] / "docs/babel.md").read_text("utf-8")
MY_ACTION = {"step": "action", "first": 0, "confusion": None, "leaders": [RICH, RICH]}


@pytest.fixture
def feasts(home):
    for name, text in re.findall(r'^```\w+ title="(.+?)"\n(.*?)^```', PAGE, re.M | re.S):
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(text, "utf-8")
    return lambda **options: start("babel", mods=["feasts"], **options)


def test_a_mods_action_sits_among_the_others_and_has_its_cost(feasts):
    match = feasts(scenario=MY_ACTION)
    screen = Headless(match)
    assert "Scheme 1 1 Feast 3" in screen.text()
    assert "From mods" not in screen.text()
    screen.press("Feast")
    assert (held(match, "food"), held(match, "prestige")) == ([17, 20], [2, 0])


def test_a_mods_confusion_forbids_and_surcharges(feasts):
    match = feasts(scenario=MY_ACTION | {"confusion": " Famine"})
    assert refusal(match, "feast").startswith("Famine: Nobody may Feast")
    assert api.cost(match.world, "babel") == {"brick": 1, "wood": 1, "food": 2}
    assert "Forbidden now: Feast" in Headless(match).text()
    assert load_save(match.ruleset, save_of(match)).state() == match.state()


def test_a_mods_scheme_is_secret_and_is_played_from_the_panel(feasts):
    leaders = [RICH | {"schemes": ["windfall"]}, RICH]
    match = feasts(scenario=MY_ACTION | {"leaders": leaders}, bots=["human", "merchant"])
    assert match.state(1)["leaders"][0]["schemes"] == ["hidden"]
    screen = Headless(match)
    assert "Play Windfall Before your action, take 3 wood." in screen.text()
    screen.press("Schemes 0")
    assert (held(match, "wood"), held(match, "schemes")) == ([23, 20], [[], []])


def test_bots_meet_the_new_cards_and_the_rules_screen_lists_them(feasts):
    match = feasts(bots=roster(3, 3), values={"schemes": {"windfall": 30}})
    events = [event for outcome in let_bots_play(match, 15) for event in outcome.events]
    assert any(isinstance(e, api.SchemePlayed) and e.card == "windfall" for e in events)
    assert api.ConfusionRevealed("famine") in events
    chapters = match.ruleset.rulebook[0](match.world)
    assert "Feast" in {e.title for one in chapters for e in one.entries}
    assert [faces_of(match.world)[card].deck for card in ("famine", "windfall")] == [
        "confusion",
        "schemes",
    ]


@pytest.mark.full
def test_the_mod_conforms(feasts, home):
    assert_conforms(home / "mods/feasts")


class Survey(api.Action, frozen=True):
    form = "survey {at}"
    at: Square

    @classmethod
    def candidates(cls, world):
        return map(cls, world.index(api.Board).tiles)


class Psalm(api.TableScheme, frozen=True):
    form = "play psalm {seat}"
    steps = ("confusion",)
    card = "psalm"


def register(plugin):
    plugin.commands(Survey, Psalm)
    plugin.system("end-survey", api.end_action, on=Survey)
    plugin.system("psalm", lambda world, psalm: api.spend_scheme(world, psalm, "ah"), on=Psalm)
    plugin.system("end-psalm", api.carry_on, on=Psalm)


def test_an_action_aimed_at_a_square_and_a_scheme_for_the_table():
    modded = assemble(*ruleset().sources, Source("more", register=register))
    scenario = MY_ACTION | {"leaders": [RICH, RICH | {"schemes": ["psalm"]}]}
    options = {"values": {"schemes": {"psalm": 1}}}
    match = new_match(modded, scenario=scenario | {"hosts": [host("0,-3")]}, **options)
    screen = Headless(match)
    screen.press("Survey")
    screen.choose((0, -2))
    assert match.log.lines == ["survey 0,-2"]
    match = new_match(modded, scenario=scenario | {"step": "confusion"}, **options)
    play(match, "play psalm 1")
    assert match.state()["step"] == "place"


@pytest.mark.parametrize(
    ("values", "complaint"),
    [
        ({"costs": {"towr": {"wood": 1}}}, "costs: unknown action 'towr'.*tower"),
        ({"costs": {"babel": {"wood": 1}}}, "costs: unknown action 'babel'"),
        ({"schemes": {"false-profit": 1}}, "schemes: unknown Scheme 'false-profit'"),
        ({"confusion": {"fog": {"copies": 1, "stage": 1}}}, "confusion.fog: a new card needs a"),
        ({"confusion": {"lost-ledgers": {"forbids": ["pass"]}}}, "forbids: unknown action 'pass'"),
    ],
)
def test_a_name_that_means_nothing_is_refused(values, complaint):
    with pytest.raises(InputError, match=complaint):
        new(values=values)


@pytest.mark.parametrize("name", ["tithe", "bad harvest"])
def test_a_new_card_may_have_an_omens_name_or_a_space(name):
    card = {"copies": 1, "stage": 1, "text": "Woe."}
    match = new(values={"wrath": 1, "confusion": {name: card}}, scenario={"confusion": name})
    assert api.card_face(match.world, match.state()["confusion"]) == ("Woe.", "", "babel/card-back")


def test_a_scenario_may_spell_a_card_as_it_is_printed():
    state = new(
        scenario={"confusion": "Lost Ledgers", "leaders": [{"schemes": ["False_Prophet"]}, {}]}
    ).state()
    assert (state["confusion"], state["leaders"][0]["schemes"]) == (
        "lost-ledgers",
        ["false-prophet"],
    )


def test_a_mod_cannot_take_the_name_of_one_of_the_games_values(home):
    folder = home / "mods/temper"
    folder.mkdir(parents=True)
    manifest = 'id = "temper"\nname = "Temper"\nversion = "1.0.0"\nkind = "code"\nneeds = ["babel"]'
    (folder / "mod.toml").write_text(f"{manifest}\napi = 1")
    (folder / "plugin.py").write_text(
        "import msgspec\n"
        "class Values(msgspec.Struct):\n    wrath: int = 7\n"
        "def register(plugin):\n"
        "    plugin.values(Values)\n"
        "    plugin.state(lambda world: {'temper': world.values(Values).wrath})\n"
    )
    with pytest.raises(InputError, match="both add the rule value 'wrath'"):
        start("babel", mods=["temper"])
