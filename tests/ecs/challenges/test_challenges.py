"""A scenario with a goal: reading it, judging it, and keeping it through saves."""

import pytest
from msgspec import Struct

from ecs import Challenge, Component, InputError
from ecs.challenges.conditions import parse_condition
from ecs.core.ruleset import Source
from ecs.core.standings import standings
from ecs.formats.codes import code_of, decode_code
from ecs.formats.saves import decode_save, encode_save, load_save, save_of
from ecs.kit.plugin import assemble
from ecs.opening import new_match
from ecs.turns.solutions import play_solution
from game.launch import MatchOptions, from_the_start, open_replay, start_match
from tests.robustness.games import CATALOG, GAMES

pytestmark = pytest.mark.skipif(
    not {"siege", "borderlines", "babel"} <= set(GAMES), reason="a game is not installed"
)

STATE = {
    "gold": 125,
    "best_streak": 2,
    "over": False,
    "drawn": None,
    "income": {"food": 8.7},
    "hosts": [],
    "lands": [{"name": "Alder Reach", "farms": 1}, {"name": "Cinder Vale", "farms": 2}],
    "pieces": [
        {"side": "white", "kind": "king", "at": [3, -4]},
        {"side": "red", "kind": "pawn", "at": [0, 0]},
        {"side": "red", "kind": "rook", "at": [1, 0]},
    ],
}


def start(game="borderlines", position=None, **challenge):
    challenge = {"goal": "Hold 200 gold.", "when": ["gold >= 200"]} | challenge
    scenario = {**(position or {}), "challenge": challenge}
    return new_match(CATALOG.build(game), scenario=scenario)


def play(match, *lines):
    for line in lines:
        assert match.play(line).ok, line
    return match


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("gold >= 125", True),
        ("  GOLD> =126 ", False),
        ("gold ≥ 100", True),
        ("gold = '125'", True),
        ("gold != 125.0", False),
        ("Best Streak < 3", True),
        ("beststreak<=1", False),
        ("Income . Food > 8.5", True),
        ("over == False", True),
        ("drawn == none", True),
        ("drawn.terrain == hills", False),
        ("drawn > 1", False),
        ("hosts == 0", True),
        ("hosts[kind=swarm].count == 0", True),
        ("lands.cinder vale.farms == 2", True),
        ("lands.0.name == ALDER  reach", True),
        ("lands[1].farms == 2", True),
        ("lands.5.farms < 9", False),
        ("lands.farms == 3", True),
        ("Foes: pieces[side=red] == 2", True),
        ("pieces[ Side = Red, kind == rook ] == 1", True),
        ("pieces[kind=king, at=3,-4] == 1", True),
        ("pieces[kind=king].at == [3, -4]", True),
        ("pieces[kind=king].at.0 >= 4", False),
    ],
)
def test_a_condition_reads_the_state(text, holds):
    condition = parse_condition(text)
    condition.check(STATE)
    assert condition.holds(STATE) is holds


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"when": ["glod >= 1"]}, "unknown key 'glod'; did you mean 'gold'"),
        ({"when": ["income.fod >= 1"]}, "did you mean 'food'"),
        ({"when": ["territories[ownr=player] > 2"]}, "did you mean 'owner'"),
        ({"when": ["territories.cindr vale.farms > 2"]}, "did you mean 'cinder vale'"),
        ({"when": ["territories[owner=playr] > 2"]}, "did you mean 'player'"),
        ({"silver": 200, "gold": 300}, 'write "score >= 300"'),
        ({"by_round": 2, "after_round": 2}, "not both"),
        ({"when": ["income > 1"]}, "add a dot and one of gold"),
        ({"when": ["gold == lots"]}, "holds a number, not text"),
        ({"when": ["gold >= 1,000"]}, "needs a plain number"),
        ({"when": ["gold > 1 and food > 2"]}, "write one key"),
        ({"when": ["__import__('os').getcwd() == 1"]}, "write one key"),
        ({"when": ["gold"]}, "write one key"),
        ({"when": []}, "at least one condition"),
        ({"gold": ["fod > 1"]}, "gold: 'fod > 1'"),
        ({"by_rund": 3}, "did you mean 'by_round'"),
        ({"by_round": 4, "gold": 300}, 'write "score >= 300"'),
        ({"position": {"turn": 5}, "by_round": 4}, "play starts in round 5"),
    ],
)
def test_a_mistake_is_named(changes, complaint):
    with pytest.raises(InputError, match=complaint):
        start(**changes)


@pytest.mark.parametrize(
    ("game", "text", "complaint"),
    [
        ("siege", "pieces[side=black] == 0", "unknown side 'black'; choose from red, white"),
        ("siege", "pieces[side=red, kind=qeen] == 0", "did you mean 'queen'"),
        ("siege", "pieces[kind=dragon] == 0", "unknown kind 'dragon'; choose from .*bishop"),
        ("siege", "pieces[kind=white] == 0", "unknown kind 'white'"),
        ("siege", "pieces[kind=king].side != blue", "unknown side 'blue'"),
        ("siege", "turn != black", "unknown turn 'black'"),
        ("siege", "result == win", "did you mean 'won'"),
        ("siege", "points >= 1.000", "write 1000 or 1$"),
        ("siege", "pieces[captures=12.500] == 0", "write 12500 or 12.5$"),
        ("borderlines", "gold >= 1.125", "write 1125 or 1.1250$"),
        ("borderlines", "territories.Cinder Vale.owner == playr", "did you mean 'player'"),
        ("borderlines", "territories.3.owner != me", "choose from enemy, neutral, player"),
        ("borderlines", "selected == Cinder Vail", "did you mean 'cinder vale'"),
        ("babel", "buildings[kind=towr] == 0", "did you mean 'tower'"),
        ("babel", "buildings[knd=tower] == 0", "did you mean 'kind'"),
        ("babel", "hosts[kind=ophanm] == 0", "did you mean 'ophanim'"),
    ],
)
def test_a_word_that_the_game_lacks_or_a_number_with_two_readings_is_refused(game, text, complaint):
    with pytest.raises(InputError, match=complaint):
        start(game, when=text)


@pytest.mark.parametrize(
    ("game", "text"),
    [
        ("siege", "pieces[side=Red, kind=Queen] >= 9"),
        ("siege", "turn == red"),
        ("borderlines", "gold >= 1000.125"),
        ("borderlines", "Version 1.000: income.gold < 0.125"),
        ("borderlines", "gold == 1.1250"),
        ("borderlines", "selected == cinder vale"),
        ("babel", "buildings[kind=tower] >= 1"),
        ("babel", "confusion == lost ledgers"),
    ],
)
def test_a_word_that_only_play_will_bring_is_accepted(game, text):
    assert start(game, when=text).state()["result"] is None


def test_a_match_that_was_stored_with_such_a_goal_still_opens():
    match = start("siege", when="points > 999")
    match.world.one(Challenge).when = ["pieces[side=black] > 0", "points >= 1.000"]
    assert load_save(match.ruleset, save_of(match)).state() == match.state()


def test_the_result_and_the_standings_follow_the_goal():
    match = play(start(by_round=4), "end", "end")
    assert match.state()["challenge"]["progress"] == [
        {"when": "gold >= 200", "now": 181, "met": False}
    ]
    assert match.state()["result"] is None
    play(match, "end")
    assert (match.state()["result"], match.legal()) == ("won", [])
    assert [one.result for one in standings(match.world)] == ["won"]


def test_it_is_lost_once_its_round_has_passed():
    match = play(start(by_round=3), "end", "end", "end")
    assert (match.state()["gold"], match.state()["result"]) == (209, "lost")


@pytest.mark.parametrize(("gold", "result"), [(100, "won"), (181, "won"), (182, "lost")])
def test_after_round_judges_once_as_that_round_ends(gold, result):
    match = play(start(when=f"gold >= {gold}", after_round=2), "end")
    assert match.state()["result"] is None
    assert play(match, "end").state()["result"] == result


@pytest.mark.parametrize(
    ("marks", "medal"),
    [
        ({}, "gold"),
        ({"silver": 4, "gold": 3}, "silver"),
        ({"silver": 3, "gold": "gold > 0"}, "bronze"),
        ({"gold": ["food > 1000"]}, "bronze"),
        ({"silver": "4", "gold": {"by_round": 4, "when": "food > 100"}}, "gold"),
    ],
)
def test_the_marks_give_the_medal(marks, medal):
    assert play_solution(start(**marks), ["end"] * 3) == medal


def test_the_games_own_victory_is_not_the_challenges():
    names = [land["name"] for land in start().state()["territories"]]
    position = {"territories": [{"name": name, "owner": "player"} for name in names]}
    match = play(start(position=position), "end")
    assert (match.state()["united_on"], match.state()["result"]) == (1, None)
    assert start(position=position, when="result == won").state()["result"] == "won"


@pytest.mark.parametrize("game", ["siege", "borderlines", "babel"])
def test_saves_codes_and_replays_keep_it_to_its_end(game):
    match = start(game, when="round >= 2", gold="score >= 0")
    for _ in range(20):
        save = decode_save(encode_save(save_of(match)).decode())
        for kept in (save, decode_code(code_of(match))):
            assert load_save(match.ruleset, kept).state() == match.state()
        if not match.legal():
            break
        match.play(next((c for c in match.legal() if str(c) in ("end", "pass")), match.legal()[0]))
    assert match.state()["challenge"]["medal"] == "gold"
    assert {one.result for one in standings(match.world)} == {"won"}
    assert open_replay(CATALOG, save).problem is None
    assert (
        from_the_start(match).state() == start(game, when="round >= 2", gold="score >= 0").state()
    )


def test_undo_keeps_it_and_its_state_is_a_scenario():
    match = start(by_round=4, silver=4, hint="Wait.")
    before = match.state()
    assert play(match, "build farm").undo().ok
    assert match.state() == before == new_match(match.ruleset, scenario=before).state()


def test_uncovering_a_fogged_square_ends_undo():
    king, rook = (
        {"side": "white", "kind": k, "at": [x, 0]} for x, k in enumerate(["king", "rook"])
    )
    match = start("siege", {"pieces": [king, rook], "rules": {"fog": True}}, when="defeated > 0")
    assert not play(match, "move 1,0 4,0").undo().ok


def test_its_seed_is_used_unless_another_is_asked_for():
    scenario = {"challenge": {"when": "gold > 999", "seed": 77}}
    ruleset = CATALOG.build("borderlines")
    assert new_match(ruleset, scenario=scenario).world.seed == 77
    assert start_match(CATALOG, MatchOptions("borderlines", 5, scenario=scenario)).world.seed == 5
    assert "challenge" not in new_match(ruleset).state()


def test_the_goal_belongs_to_the_people_among_its_bots():
    match = start("babel", when="round >= 1", bots=["architect", "human", "merchant"])
    assert [one.result for one in standings(match.world)] == ["lost", "won", "lost"]


def test_the_scenario_key_is_the_engines_but_a_mod_may_name_a_component_so():
    own = type("Challenge", (Component,), {"__annotations__": {}})
    keys = type("Keys", (Struct,), {"__annotations__": {"challenge": int}, "challenge": 3})
    game = CATALOG.build("borderlines").sources[0]
    assemble(game, Source("mine", register=lambda plugin: plugin.components(own)))
    with pytest.raises(InputError, match="the engine and mine both add the scenario key"):
        assemble(game, Source("mine", register=lambda plugin: plugin.scenario(keys)))


@pytest.mark.parametrize("seat", [None, 0])
def test_the_rules_read_their_own_result_while_the_match_keeps_the_goals(seat):
    def register(plugin):
        def state(world):
            return {"theirs": world.progress.over, "meanwhile": [m.legal() for m in ended]}

        plugin.state(state)

    ended, game = [], CATALOG.build("borderlines").sources[0]
    ruleset = assemble(game, Source("spy", register=register))
    ended.append(play(new_match(ruleset, scenario={"challenge": {"when": "round > 1"}}), "end"))
    state = ended[0].state(seat)
    assert (state["result"], state["theirs"], state["meanwhile"]) == ("won", False, [[]])
