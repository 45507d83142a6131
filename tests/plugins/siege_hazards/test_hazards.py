import pytest

from ecs import InputError, Look, let_bots_play
from ecs.turns.referee import Referee
from game.testing import assert_conforms, play, start
from plugins.siege import api
from tests.plugins.siege.positions import FAR_KING, layout_of, reloaded, siege

HAZARDS = ["siege-hazards"]


def field(layout, rocks=(), fires=(), spread=0, fog=False, **keys):
    hazards = [{"kind": "rock", "at": at} for at in rocks]
    hazards += [{"kind": "fire", "at": at} for at in fires]
    values = {"fog": fog, "hazards": {"spread": spread, "rocks": 0, "fires": 0}}
    return siege(layout, mods=HAZARDS, values=values, hazards=hazards, **keys)


def ground(match, seat=None):
    return {tuple(hazard["at"]): hazard["kind"] for hazard in match.state(seat)["hazards"]}


def test_a_rock_stops_sliders_and_purchases_but_knights_leap_it():
    layout = {(0, 0): "R", (1, 0): "N", (-1, 0): "K", (0, 5): "q"}
    match = field(layout, rocks=[(0, 2), (1, 1), (2, 2)], points=9)
    assert [y for x, y in api.moves(match.world, (0, 0)) if y > 0] == [1]
    assert match.play("move 1,0 2,2").error == "2,2 is blocked."
    assert match.play("buy pawn 1,1").error == "1,1 is not free."
    assert api.threats(match.world) == []
    assert match.play("move 1,0 3,1").ok


def test_fire_spreads_then_leaves_embers_that_cannot_catch():
    match = field(FAR_KING, rocks=[(1, 0)], fires=[(0, 0)], spread=1)
    play(match, "end", "end")
    assert api.perils(match.world) == {(0, 0), (0, 1), (-1, 0), (0, -1)}
    play(match, "end", "end")
    assert (ground(match)[0, 0], ground(match)[0, 2]) == ("embers", "fire")


def test_hazards_last_as_long_as_the_rules_say():
    match, seen = field(FAR_KING, rocks=[(1, 0)], fires=[(0, 0)]), []
    for _ in range(11):
        seen += ground(match).values()
        play(match, "end", "end")
    assert [seen.count(kind) for kind in ("rock", "fire", "embers")] == [9, 2, 4]


def test_a_piece_burns_at_the_end_of_its_own_turn_and_pays_nothing():
    match = field({(0, 0): "Q", (5, 6): "r", **FAR_KING}, fires=[(0, 0), (5, 6)])
    assert play(match, "end")[0].describe(match.world) == "Your queen on 0,0 is lost to fire."
    assert layout_of(match) == {(5, 6): "r", **FAR_KING}
    play(match, "end")
    assert (layout_of(match), match.state()["points"]) == (FAR_KING, 0)


def test_the_last_king_is_warned_and_can_burn():
    match = field({(0, 0): "K"}, fires=[(0, 0)])
    assert api.last_king_in_danger(match.world)
    play(match, "end")
    assert reloaded(match).state()["result"] == "lost"


def test_both_sides_leave_fire_and_will_not_enter_it_for_a_pawn():
    layout = {(0, 0): "K", (1, 0): "R", (1, 3): "p", (20, 20): "r", (20, 24): "P"}
    match = field(layout, fires=[(0, 0), (1, 3), (20, 20)], bots=["tactician"])
    events = [event for outcome in let_bots_play(match, 1) for event in outcome.events]
    assert not any(isinstance(event, api.Destroyed | api.EnemyDefeated) for event in events)


def test_the_enemy_finds_its_way_round_a_wall():
    match = field({(0, 0): "K", (0, 9): "r"}, rocks=[(x, 5) for x in (-1, 0, 1)], bots=["idle"])
    let_bots_play(match, 6)
    assert layout_of(match)[0, 0] == "r"


def test_hazards_under_the_fog_show_nowhere():
    layout, near = {(0, 0): "K", (1, 0): "R"}, [(1, 2)]
    twins = field(layout, near, fog=True), field(layout, [*near, (7, 0)], [(0, 9)], fog=True)
    first, second = (
        (m.state(0), m.legal(), m.ruleset.text(m.view(0)), m.view(0).all(Look),
         api.obstacles(m.view(0)), api.perils(m.view(0)), m.play("move 1,0 7,0").error)
        for m in twins
    )  # fmt: skip
    assert first == second
    assert [look.sprite for look in twins[1].view(0).all(Look)] == ["siege-hazards/rock"]


@pytest.mark.parametrize("fog", [False, True])
def test_a_whole_game_keeps_pieces_off_the_rocks(fog):
    match, kinds = start("siege", mods=HAZARDS, bots=["tactician"], values={"fog": fog}), set()
    for outcome in filter(None, Referee(match, 14).bot_turns()):
        assert api.obstacles(match.world).isdisjoint(match.world.index(api.Board).pieces)
        if outcome.command == api.End():
            kinds |= set(ground(match).values())
    assert kinds == {"rock", "fire", "embers"}
    assert start("siege", mods=HAZARDS, scenario=match.state()).state() == match.state()


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ({"rocks": [(0, 0)]}, "on a rock"),
        ({"rocks": [(1, 1)], "fires": [(1, 1)]}, "another hazard"),
    ],
)
def test_an_impossible_field_is_refused(keys, complaint):
    with pytest.raises(InputError, match=complaint):
        field({(0, 0): "K"}, **keys)


@pytest.mark.full
def test_conformance():
    assert_conforms("siege-hazards")
