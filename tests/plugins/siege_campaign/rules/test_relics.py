import pytest

from ecs import Stream, let_bots_play
from game.testing import play
from plugins.siege import api
from plugins.siege_campaign.values import Values
from tests.plugins.siege.positions import layout_of, melee, reloaded
from tests.plugins.siege_campaign.runs import campaign, fight, prey, run

KING = {(-20, 0): "K"}
VALUES = run().world.values(Values)


def test_there_are_many_relics_and_some_have_a_price():
    assert len(VALUES.relics) >= 24
    for relic in VALUES.relics.values():
        assert bool(relic.price) == bool(relic.surcharge or relic.foes)
    assert sum(bool(relic.price) for relic in VALUES.relics.values()) >= 4


@pytest.mark.parametrize(
    ("relic", "layout", "victim"),
    [
        ("pikes", {(0, 0): "P"}, (1, 0)),
        ("stirrups", {(0, 0): "N"}, (3, 1)),
        ("crozier", {(0, 0): "B"}, (0, 1)),
        ("turret", {(0, 0): "R"}, (1, 1)),
        ("charger", {(0, 0): "K"}, (2, 1)),
        ("arrow-slits", {(0, 0): "R", (2, 0): "P"}, (5, 0)),
    ],
)
def test_a_relic_that_adds_a_capture_adds_it_for_white_alone(relic, layout, victim):
    layout = KING | layout | {victim: "q"}
    assert prey(fight(layout), (0, 0)) == set()
    match = fight(layout, relic)
    assert prey(match, (0, 0)) == {victim}
    assert (0, 0) in api.attackers(match.world, victim)


def test_rooks_fire_through_one_friend_and_no_enemy():
    layout = {(0, 0): "R", (1, 0): "P", (2, 0): "P", (3, 0): "p", (0, 2): "p", (0, 4): "p"}
    assert prey(fight(KING | layout, "arrow-slits"), (0, 0)) == {(0, 2)}


@pytest.mark.parametrize(
    ("relic", "layout", "hunter"),
    [
        ("shield-wall", {(0, 0): "P", (-1, 0): "P", (1, 1): "p"}, (1, 1)),
        ("bulwark", {(0, 0): "R", (2, 1): "n"}, (2, 1)),
        ("mist", {(0, 0): "Q", (4, 4): "b"}, (4, 4)),
        ("net", {(0, 0): "R", (5, 4): "N", (4, 4): "b"}, (4, 4)),
    ],
)
def test_a_relic_that_protects_lifts_the_threat_and_the_enemy_obeys(relic, layout, hunter):
    assert (hunter, (0, 0)) in api.threats(fight(KING | layout).world)
    match = fight(KING | layout, relic)
    assert api.threats(match.world) == []
    assert (0, 0) not in api.attacks(
        match.world, match.world.index(api.Board).pieces[hunter].kind, hunter
    )
    play(match, "end")
    assert VALUES.relics[relic].name in match.play(api.Move(hunter, (0, 0))).error
    let_bots_play(match)
    assert layout_of(match)[0, 0] == layout[0, 0]


def test_a_pawn_that_leaves_the_wall_is_shown_to_be_in_danger():
    layout = {(0, 0): "P", (2, 0): "P", (2, 1): "p", (-2, 1): "p"}
    world = fight(KING | layout, "shield-wall").world
    assert api.attackers(world, (-1, 0), (0, 0)) == [(-2, 1)]
    assert api.attackers(world, (1, 0), (0, 0)) == []


def test_spurs_and_stirrups_chain_captures():
    match = fight(KING | {(0, 0): "N", (3, 1): "p", (5, 2): "r"}, "spurs", "stirrups")
    play(match, "move 0,0 3,1", "move 3,1 5,2", "move 5,2 7,3")
    assert not match.play("move 7,3 5,2").ok
    assert match.state()["points"] == 6


def test_pikes_a_pitchfork_and_a_commission_make_a_rook_in_one_turn():
    match = fight(KING | {(0, 0): "P", (1, 0): "p"}, "pikes", "pitchfork", "commission")
    play(match, "move 0,0 1,0", "promote 1,0 rook")
    assert layout_of(match)[1, 0] == "R"


def test_the_banner_works_only_near_a_king():
    match = fight({(0, 0): "K", (2, 5): "R", (2, 2): "p", (6, 2): "p"}, "banner")
    play(match, "move 2,5 2,2", "move 2,2 6,2")
    assert (6, 2) not in api.unmoved(match.world)


def test_a_longbow_and_a_censer_clear_a_crowd_from_afar():
    crowd = {(3, 3): "r", (4, 3): "p", (4, 4): "p", (3, 4): "q"}
    match = fight(KING | {(0, 0): "B"} | crowd, "longbow", "censer", reserve={})
    assert api.attackers(match.world, (3, 3), (0, 0)) == []
    play(match, "move 0,0 3,3")
    assert layout_of(match) == KING | {(0, 0): "B", (3, 4): "q"}
    assert match.state()["points"] == 7


def test_the_ram_kills_the_next_in_line_but_never_a_boss():
    match = fight(KING | {(0, 0): "R", (2, 0): "p", (5, 0): "q"}, "ram")
    play(match, "move 0,0 2,0")
    assert (5, 0) not in layout_of(match)
    match = fight(KING | {(0, 0): "R", (2, 0): "p", (5, 0): "lich"}, "ram", boss="lich")
    play(match, "move 0,0 2,0")
    assert layout_of(match)[5, 0] == "lich"


def test_a_keg_kills_its_taker_and_a_queen_knows_better():
    layout = KING | {(0, 0): "P", (5, 0): "q"}
    match = fight(layout, "powder-keg")
    play(match, "end", "move 5,0 0,0")
    assert (0, 0) not in layout_of(match)
    for relics, left in (((), "q"), (("powder-keg",), "P")):
        match = fight(layout, *relics)
        play(match, "end")
        let_bots_play(match)
        assert layout_of(match)[0, 0] == left


def test_the_phoenix_returns_one_piece_a_wave():
    match = fight(KING | {(0, 0): "R", (0, 2): "B", (5, 0): "r", (5, 2): "r"}, "phoenix")
    play(match, "end", "move 5,0 0,0", "move 5,2 0,2")
    assert [api.count(match.world, kind) for kind in ("rook", "bishop")] == [1, 0]


@pytest.mark.parametrize(("relics", "left", "points"), [((), "r", 0), (("stakes",), "P", 5)])
def test_a_landing_crushes_a_piece_unless_it_has_stakes(relics, left, points):
    landing = {"age": 0, "landings": [{"kind": "rook", "at": (0, 0)}]}
    match = fight(KING | {(0, 0): "P"}, *relics, campaign=landing)
    assert ((0, 0) in api.perils(match.world)) == (not relics)
    play(match, "end", "end")
    assert (layout_of(match)[0, 0], match.state()["points"]) == (left, points)


def test_a_sellsword_moves_at_once_and_blood_money_pays():
    match = fight({(0, 0): "K", (3, 3): "r"}, "mercenaries", "blood-money", points=9)
    cost = api.price(match.world, "pawn")
    assert cost > api.price(fight(KING).world, "pawn")
    play(match, "buy pawn 2,2", "move 2,2 3,3")
    assert match.state()["points"] == 9 - cost + 5 + 1


@pytest.mark.parametrize(("relic", "kind", "count"), [("heir", "king", 2), ("levy", "pawn", 1)])
def test_some_relics_bring_a_piece(relic, kind, count):
    match = fight(KING, campaign={"offer": [relic]})
    play(match, f"choose {VALUES.relics[relic].name}")
    assert api.count(match.world, kind) == count


@pytest.mark.parametrize(
    ("line", "changes"),
    [
        ("use passage 1,0", {(0, 0): "R", (1, 0): "K"}),
        ("use thunderbolt 1,2", {(1, 2): None}),
        ("use silver-tongue 1,2", {(1, 2): "N"}),
    ],
)
def test_a_power_works_once_a_wave(line, changes):
    match = fight({(0, 0): "K", (1, 0): "R", (1, 2): "n"}, line.split()[1])
    play(match, line)
    assert {at: layout_of(match).get(at) for at in changes} == changes
    assert reloaded(match).play(line).error == "It is spent until the next wave."
    assert match.undo().ok
    assert campaign(match)["spent"] == []


def test_the_hourglass_wakes_a_piece_and_its_neighbours():
    match = fight({(0, 0): "K", (1, 0): "R", (5, 5): "P"}, "hourglass")
    assert not match.play("use hourglass 1,0").ok
    play(match, "move 0,0 0,1", "move 1,0 1,1", "move 5,5 5,6", "use hourglass 1,1")
    assert api.unmoved(match.world) == [(0, 1), (1, 1)]


@pytest.mark.parametrize("seed", range(42))
def test_threats_are_exactly_the_captures_that_the_rules_allow(seed):
    dice, boss = Stream(seed, "kit"), list(VALUES.bosses)[seed % len(VALUES.bosses)]
    relics = [name for name in VALUES.relics if dice.below(2)]
    match = fight(melee(seed, 30, 5) | {(1, 2): boss}, *relics, boss=boss)
    world = match.world
    for side, other in (api.SIDES, reversed(api.SIDES)):
        armies = world.index(api.Board).armies
        allowed = {
            (move.start, move.to) for move in world.legal(api.Move) if move.to in armies[other]
        }
        shown = {(at, to) for to in armies[other] for at in api.attackers(world, to)}
        assert allowed == {(at, to) for at, to in shown if at in armies[side]}
        assert side == "white" or allowed == set(api.threats(world))
        play(match, "end")
