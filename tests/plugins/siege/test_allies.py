"""Siege for two to four commanders."""

import statistics

import pytest

from ecs import InputError, let_bots_play
from ecs.turns.referee import Referee
from game.headless import Headless
from game.table.session import Session
from game.table.table import Table
from game.testing import start
from plugins.siege import api
from tests.plugins.siege.positions import pieces, reloaded


def allies(*armies, red=None, points=(0, 0), bots=(), **keys):
    listed = [
        piece | {"commander": seat} for seat, army in enumerate(armies) for piece in pieces(army)
    ]
    scenario = {
        "pieces": listed + pieces(red or {}),
        "commanders": [{"points": held} for held in points],
        **keys,
    }
    return Referee(start("siege", scenario=scenario, bots=bots))


def send(referee, seat, *lines):
    for line in lines:
        outcome = referee.send(line, [seat])
        assert outcome.ok, outcome.error
        referee.let_bots_play()


def purses(referee):
    return [one["points"] for one in referee.match.state()["commanders"]]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_each_commander_has_a_king_and_an_army_and_waves_grow_with_the_table(players):
    match, solo = start("siege", players=players), start("siege")
    white = [piece for piece in match.state()["pieces"] if piece["side"] == "white"]
    assert [p["commander"] for p in white if p["kind"] == "king"] == list(range(players))
    assert len(white) == 9 * players
    assert api.wave_size(match.world, 5) > api.wave_size(solo.world, 5) * (players - 1)
    assert Referee(match).waiting() == list(range(players))
    assert reloaded(match).state() == start("siege", scenario=match.state()).state()


def test_a_lone_commanders_state_events_and_pieces_name_no_commander():
    match = start("siege")
    (moved,) = match.play("move 1,0 2,0").events
    assert "commander" not in f"{match.state()} {moved.as_json(match.world)} {match.log.start}"


def test_commanders_move_only_their_own_and_the_enemy_waits_for_them_all():
    referee = allies({(0, 0): "K"}, {(9, 0): "K"}, red={(30, 30): "p"})
    assert not referee.send("move 9,0 9,1", [0]).ok
    assert {command.start for command in referee.match.view(1).legal(api.Move)} == {(9, 0)}
    send(referee, 1, "move 9,0 9,1", "end")
    send(referee, 0, "move 0,0 0,1")
    assert (referee.waiting(), referee.match.state()["round"]) == ([0], 1)
    send(referee, 0, "end")
    assert (referee.waiting(), referee.match.state()["round"]) == ([0, 1], 2)


def test_points_and_limits_are_each_commanders_own():
    first, second = {(0, 0): "K", (0, 5): "Q"}, {(9, 0): "K", (9, 5): "R"}
    referee = allies(first, second, red={(9, 8): "q"}, points=(18, 9))
    send(referee, 1, "move 9,5 9,8")
    assert purses(referee) == [18, 18]
    assert "queen limit is 1" in referee.send("buy queen 1,0", [0]).error
    assert not referee.send("buy pawn 8,0", [0]).ok
    send(referee, 1, "buy queen 8,0")
    assert purses(referee) == [18, 0]
    assert referee.match.state()["pieces"][-1]["commander"] == 1


def test_a_fallen_commander_waits_for_an_ally_and_the_last_king_ends_the_game():
    referee = allies(
        {(0, 0): "K"}, {(40, 0): "K", (45, 9): "R"}, red={(41, 1): "p"}, points=(30, 0)
    )
    send(referee, 0, "end")
    send(referee, 1, "end")
    assert (referee.waiting(), referee.match.view(1).legal(api.Move)) == ([0], [])
    assert referee.match.state()["result"] is None
    send(referee, 0, "rally 1 1,1")
    assert (purses(referee), referee.waiting()) == ([6, 0], [0, 1])
    send(referee, 1, "move 45,9 45,8")
    idle = start("siege", players=2, bots=["idle", "idle"])
    let_bots_play(idle)
    assert idle.state()["result"] == "lost"
    assert not idle.world.index(api.Board).kings


def test_allies_share_sight_and_uncovering_a_square_ends_undo():
    red = {(21, 1): "p", (28, 1): "q"}
    referee = allies({(0, 0): "K"}, {(20, 0): "K", (21, 0): "N"}, red=red, rules={"fog": True})
    assert referee.match.state(0) == referee.match.state(1)
    assert [p["kind"] for p in referee.match.state(0)["pieces"] if p["side"] == "red"] == ["pawn"]
    send(referee, 1, "move 21,0 23,1")
    assert not referee.undo([1]).ok
    assert "queen" in [piece["kind"] for piece in referee.match.state(0)["pieces"]]


def test_a_position_for_one_commander_is_refused_at_a_larger_table():
    with pytest.raises(InputError, match="for 1 player, not 2"):
        start("siege", players=2, scenario="night-watch")


def test_a_selection_survives_an_allys_move_and_an_ally_is_rallied_from_the_panel():
    referee = allies({(0, 0): "K"}, {(9, 0): "K"}, {(4, 9): "R"}, points=(30, 0, 0))
    table = Table(referee.match)
    white, amber = (Headless(Session(table, seats=[seat])) for seat in (0, 1))
    white.choose((0, 0))
    amber.choose((9, 0))
    amber.choose((9, 1))
    assert (white.screen.view.selected, amber.screen.view.selected) == ((0, 0), None)
    white.press("Rally 2")
    white.choose((1, 1))
    assert referee.match.log.lines == ["move 9,0 9,1", "rally 2 1,1"]


def test_people_at_one_screen_take_the_army_in_turn():
    shown = Headless(start("siege", players=2))
    shown.press("End turn")
    assert "Your turn, amber" in shown.text()
    shown.press("End turn")
    shown.settle()
    assert "Your turn, white" in shown.text()


@pytest.mark.full
def test_allies_last_about_as_long_as_one_commander():
    def median(players):
        rounds = []
        for seed in range(1000, 1040):
            match = start("siege", seed=seed, bots=["tactician"] * players)
            let_bots_play(match)
            rounds.append(match.state()["round"])
        print(players, statistics.median(rounds), min(rounds), max(rounds))
        return statistics.median(rounds)

    solo = median(1)
    assert all(abs(median(players) - solo) <= solo / 4 for players in (2, 3, 4))
