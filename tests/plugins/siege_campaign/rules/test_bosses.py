import pytest

from game.testing import play
from plugins.siege import api
from plugins.siege_campaign.rules.bosses import lives_of
from tests.plugins.siege.positions import layout_of, reloaded
from tests.plugins.siege_campaign.runs import campaign, fight, prey, run

KING = {(-9, 0): "K"}


def test_three_different_bosses_are_drawn_from_at_least_six():
    drawn = [campaign(run(seed=seed))["bosses"] for seed in range(20)]
    assert {len(set(bosses)) for bosses in drawn} == {3}
    assert len({boss for bosses in drawn for boss in bosses}) >= 6


def test_a_wounded_boss_falls_back_out_of_reach_and_undo_takes_it_back():
    match = fight(KING | {(0, 0): "R", (4, 0): "lich"}, boss="lich")
    before, lives = match.state(), lives_of(match.world, 3)
    play(match, "move 0,0 4,0")
    (refuge,) = (at for at, name in layout_of(match).items() if name == "lich")
    assert campaign(match)["lives"] == lives - 1
    assert api.attackers(match.world, refuge) == api.threats(match.world) == []
    match.undo()
    assert match.state() == before


def test_a_boss_loses_only_one_life_in_a_turn():
    match = fight(KING | {(0, 0): "R", (4, 0): "lich"}, boss="lich", campaign={"reeling": True})
    assert match.play("move 0,0 4,0").error == "The Lich loses only one life in a turn."
    play(match, "end", "end", "move 0,0 4,0")
    assert campaign(match)["reeling"]


def test_when_a_boss_dies_the_rest_flee_and_the_wave_is_over():
    match = fight(KING | {(0, 0): "R", (4, 0): "lich"}, boss="lich", campaign={"lives": 1})
    play(match, "move 0,0 4,0")
    assert layout_of(match) == KING | {(4, 0): "R"}
    assert (campaign(match)["wave"], len(campaign(match)["offer"])) == (4, 3)


def test_beating_the_last_boss_wins_and_the_win_can_be_saved():
    last = {"wave": 9, "lives": 1, "bosses": ["duke", "gorgon", "lich"]}
    match = fight(KING | {(0, 0): "R", (4, 0): "lich"}, campaign=last)
    play(match, "move 0,0 4,0")
    assert (match.state()["result"], match.legal()) == ("won", [])
    assert reloaded(match).state() == run(scenario=match.state()).state() == match.state()


@pytest.mark.parametrize(
    ("boss", "others", "able", "refusal"),
    [
        ("duke", {}, {(2, 1)}, "only from within 2 squares"),
        ("gorgon", {}, {(4, 0)}, "turned it to stone"),
        ("regent", {(-1, -1): "p"}, set(), "while a guard stands beside him"),
    ],
)
def test_a_boss_that_is_hard_to_strike_says_why(boss, others, able, refusal):
    match = fight(KING | {(0, 0): boss, (2, 1): "N", (4, 0): "R"} | others, boss=boss)
    for at in ((2, 1), (4, 0)):
        assert bool(prey(match, at)) == (at in able)
        assert at in able or refusal in match.play(api.Move(at, (0, 0))).error


def test_the_regent_is_open_once_his_guard_is_taken():
    match = fight(
        KING | {(0, 0): "regent", (-1, -1): "p", (-2, -2): "P", (4, 0): "R"}, boss="regent"
    )
    play(match, "move -2,-2 -1,-1")
    assert prey(match, (4, 0)) == {(0, 0)}


def test_the_brood_mother_hatches_each_round():
    match = fight(KING | {(0, 0): "spider"}, boss="spider", reserve={})
    play(match, "end", "end")
    assert sorted(layout_of(match).values()) == ["K", "p", "p", "spider"]


def test_the_bombard_destroys_what_stays_on_its_marks():
    army = {(-5, 3): "Q", (-5, 5): "R", (-5, 7): "P"}
    match = fight(KING | army | {(3, 0): "bombard"}, boss="bombard", reserve={})
    play(match, "end", "end")
    assert api.perils(match.world) >= {(-9, 0), (-5, 3), (-5, 5)}
    assert len(campaign(match)["shelled"]) == 3
    assert api.last_king_in_danger(match.world)
    play(match, "move -9,0 -9,1", "move -5,3 -5,2", "end")
    assert sorted(layout_of(match).values()) == ["K", "P", "Q", "bombard"]


def test_the_lich_raises_what_is_taken_from_you():
    match = fight(KING | {(0, 0): "Q", (1, 1): "p", (6, 5): "lich"}, boss="lich")
    play(match, "end", "move 1,1 0,0")
    (risen,) = (at for at, name in layout_of(match).items() if name == "q")
    assert api.distance(risen, (6, 5)) == 1
    assert risen not in api.unmoved(match.world)


def test_the_inquisitor_bans_the_kind_that_threatens_most():
    layout = {(0, 0): "inquisitor", (3, 3): "B", (2, 1): "N", (6, 6): "r"}
    match = fight(KING | layout, boss="inquisitor")
    play(match, "end", "end")
    assert campaign(match)["banned"] == "bishop"
    assert (prey(match, (3, 3)), prey(match, (2, 1))) == (set(), {(0, 0)})


def test_reinforcements_are_marked_a_round_ahead_while_a_boss_stands():
    match = fight(KING | {(3, 0): "duke"}, boss="duke", reserve={})
    play(match, "end", "end")
    marked = {tuple(one["at"]) for one in campaign(match)["landings"]}
    play(match, "end", "end")
    assert marked == layout_of(match).keys() - {(-9, 0), (3, 0)} != set()
