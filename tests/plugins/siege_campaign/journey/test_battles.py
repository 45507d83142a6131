import pytest

from ecs import Stream
from game.testing import play
from plugins.siege import api
from plugins.siege_campaign.journey import words
from plugins.siege_campaign.journey.components import Stop
from plugins.siege_campaign.journey.rules import fields, fights
from plugins.siege_campaign.journey.rules.army import SQUARES, units
from plugins.siege_campaign.journey.rules.battle import Battle
from plugins.siege_campaign.journey.rules.verdict import verdict
from plugins.siege_campaign.journey.values import terms
from tests.plugins.siege_campaign.journey.fields import battle, hearts, journey, progress

TOWER, WAGON, COTTAGE = (("", {"role": role}) for role in ("ram", "wagon", "cottage"))
COURIER = "", {"role": "courier", "hearts": 1}


def aiming(letter, dx, dy, **more):
    return letter, {"aim": [(dx, dy)], **more}


def reach(match, at):
    return set(api.legal_moves(match.world, at))


def test_a_piece_moves_and_then_strikes_and_a_turn_has_four_orders():
    match = battle({(1, 1): "R", (2, 1): "B", (5, 1): "N", (3, 4): "p", (6, 1): "P", (7, 1): "P"})
    play(match, "move 1,1 1,4")
    assert reach(match, (1, 4)) == {(3, 4)}
    play(match, "move 1,4 3,4", "move 2,1 1,2", "move 5,1 4,3", "move 6,1 6,2")
    assert match.world.refusal(api.Move((7, 1), (7, 2))) == "You have no orders left in this turn."
    assert match.legal() == [api.End()]


@pytest.mark.parametrize(
    ("terrain", "others", "after"),
    [
        ({}, {}, {(3, 4): 3, (3, 5): 1}),
        ({(3, 5): "water"}, {}, {(3, 4): 3}),
        ({(3, 5): "wall"}, {}, {(3, 1): 3, (3, 4): 1}),
        ({}, {(3, 5): "p"}, {(3, 1): 3, (3, 4): 1, (3, 5): 1}),
        ({(3, 1): "hill"}, {}, {(3, 4): 3}),
        ({(3, 1): "tower"}, {}, {(3, 1): 3, (3, 5): 1}),
    ],
)
def test_a_blow_takes_a_heart_and_knocks_a_survivor_back(terrain, others, after):
    match = battle({(3, 1): "R", (3, 4): TOWER} | others, terrain)
    play(match, "move 3,1 3,4")
    assert hearts(match) == after


@pytest.mark.parametrize(
    ("kind", "rows"),
    [("wall", [2]), ("water", [2, 4, 5, 6, 7]), ("wood", [2, 3]), ("gate", [2, 3, 4, 5, 6, 7])],
)
def test_terrain_changes_a_slide(kind, rows):
    match = battle({(3, 1): "R"}, {(3, 3): kind})
    assert sorted(y for x, y in reach(match, (3, 1)) if y > 1) == rows


def test_a_wood_gives_cover_a_marsh_disarms_and_a_gate_stops_a_charge():
    assert (3, 4) not in reach(battle({(3, 1): "R", (3, 4): "p"}, {(3, 4): "wood"}), (3, 1))
    assert (3, 4) not in reach(battle({(3, 1): "R", (3, 4): "p"}, {(3, 1): "marsh"}), (3, 1))
    match = battle({(3, 1): "R", (3, 6): aiming("r", 0, -1)}, {(3, 3): "gate"})
    play(match, "end")
    assert hearts(match) == {(3, 1): 3, (3, 4): 1}


def test_a_charge_hits_whoever_is_first_in_its_way():
    match = battle({(3, 3): "N", (3, 1): "R", (3, 6): aiming("r", 0, -1)})
    play(match, "move 3,3 5,4", "end")
    assert hearts(match) == {(5, 4): 2, (3, 0): 2, (3, 1): 1}


def test_an_enemy_that_is_knocked_back_keeps_its_aim_and_may_hit_its_own_side():
    match = battle({(1, 4): "R", (3, 4): aiming("", 0, -1, role="ram"), (4, 2): "p"})
    play(match, "move 1,4 3,4", "end")
    assert hearts(match) == {(3, 4): 3, (4, 2): 1}


def test_fire_burns_and_a_piece_stops_a_landing_for_a_heart():
    landings = [{"kind": "rider", "at": (2, 2)}]
    match = battle({(2, 2): "R", (4, 4): "N"}, {(4, 4): "fire"}, landings=landings)
    play(match, "end")
    assert hearts(match) == {(2, 2): 2, (4, 4): 1}
    assert not progress(match).fight.landings


@pytest.mark.parametrize(
    ("trait", "order", "after"),
    [
        ("mighty", "3,1 3,4", {(3, 4): 3, (4, 4): 1}),
        ("sweeping", "3,1 3,4", {(3, 4): 3, (3, 5): 1}),
        ("marksman", "3,1 3,4", {(3, 1): 3, (3, 5): 1, (4, 4): 1}),
        ("thunderous", "3,1 3,3", {(3, 3): 3, (3, 5): 2, (4, 4): 1}),
        ("mounted", "3,1 4,3", {(4, 3): 3, (3, 4): 2, (4, 4): 1}),
    ],
)
def test_traits(trait, order, after):
    match = battle({(3, 1): ("R", {"traits": [trait]}), (3, 4): TOWER, (4, 4): "p"})
    play(match, f"move {order}")
    assert hearts(match) == after


def test_relics_work_on_a_terrain_and_on_veterans():
    layout = {(3, 1): ("R", {"name": "Maud"}), (5, 1): "R"}
    match = battle(layout, {(3, 1): "wood"}, ["cloak", "medals"])
    assert hearts(match) == {(3, 1): 4, (5, 1): 3}
    play(match, "move 3,1 3,2", "move 5,1 5,2")
    assert progress(match).fight.ordered == 1


def test_a_relic_brings_its_terrain_to_a_field_that_has_none():
    match = journey()
    progress(match).relics = ("spyglass",)
    play(match, "travel 1")
    field = Battle(match.world)
    (tower,) = (at for at, kind in field.ground.items() if kind == "tower")
    assert (field.units[tower].side, field.cost(tower)) == ("white", "")


def test_a_sweep_and_a_barrage_hit_any_square_of_the_wyrm():
    wyrm, mortar = ("", {"role": "wyrm"}), ("", {"role": "mortar", "aim": [(4, -1), (4, -2)]})
    layout = {(5, 1): ("R", {"traits": ["sweeping"]}), (5, 5): "p", (3, 4): wyrm, (0, 6): mortar}
    match = battle(layout, objective="boss")
    whole = hearts(match)[3, 4]
    play(match, "move 5,1 5,5", "end")
    assert hearts(match)[3, 4] == whole - 2


def test_the_wyrm_covers_four_squares_and_changes_as_it_is_hurt():
    match = battle({(4, 1): "R", (3, 4): ("", {"role": "wyrm", "hearts": 1})}, objective="boss")
    assert reach(match, (4, 1)) & {(4, 4), (4, 5)} == {(4, 4)}
    play(match, "move 4,1 4,4")
    wyrm = units(match.world)[3, 4]
    assert (wyrm.role, wyrm.hearts) == ("wyrm-roused", wyrm.gifts.most_hearts)


@pytest.mark.parametrize(
    ("fight", "layout", "commands"),
    [
        ({"objective": "rout"}, {(2, 1): "R", (2, 5): "p"}, ["move 2,1 2,5"]),
        ({"objective": "breakout", "marks": [(1, 1)]}, {}, ["move 0,0 1,1"]),
        ({"objective": "escort", "marks": [(3, 3)]}, {(2, 2): WAGON}, ["move 2,2 3,3"]),
        ({"objective": "beacons", "marks": [(2, 5)]}, {(2, 1): "R"}, ["move 2,1 2,5"]),
        ({"objective": "hold", "marks": [(3, 3)], "held": 2}, {(3, 3): "R"}, ["end", "end"]),
        ({"objective": "hunt"}, {(2, 1): "R", (2, 5): COURIER}, ["move 2,1 2,5"]),
        ({"objective": "defend", "turn": 4}, {(n, 2): COTTAGE for n in (1, 2)}, ["end", "end"]),
    ],
)  # fmt: skip
def test_each_objective_is_won_in_its_own_way(fight, layout, commands):
    match = battle(layout, **fight)
    play(match, *commands)
    assert (progress(match).fight, progress(match).victories) == (None, 1)
    assert match.state()["points"] == terms(match.world).pay["battle"]


@pytest.mark.parametrize(("had", "result"), [(3, None), (1, "lost")])
def test_running_out_of_time_costs_the_king_a_heart(had, result):
    match = battle({(0, 0): ("K", {"hearts": had})}, turn=9)
    assert [one.cause for one in words.forecast(Battle(match.world))] == ["the retreat"]
    play(match, "end", "end")
    assert sum(one.hearts for one in units(match.world).values() if one.kind == "king") == had - 1
    assert (match.state()["result"], match.state()["points"]) == (result, 0)


def test_there_is_no_falling_back_from_a_boss():
    match = battle({(5, 5): ("", {"role": "duke"})}, objective="boss", turn=9)
    assert [one.cause for one in words.forecast(Battle(match.world))] == ["despair"]
    play(match, "end", "end")
    assert (progress(match).fight.turn, units(match.world)[0, 0].hearts) == (10, 2)


def test_the_dead_are_remembered():
    match = battle({(3, 3): ("N", {"name": "Odo", "hearts": 1}), (3, 6): aiming("r", 0, -1)})
    play(match, "end")
    assert [(one.name, one.kind) for one in progress(match).fallen] == [("Odo", "knight")]


def test_every_field_can_be_walked_however_it_is_dealt():
    world = journey().world
    for name in terms(world).fields:
        for seed in range(40):
            field = Battle(world)
            field.lay(fields.deal_ground(world, name, Stream(seed, name)))
            bare = [at for at in SQUARES if at not in field.ground]
            assert fields.steps_from(field, bare[:1]).keys() >= set(bare), (name, seed)


@pytest.mark.parametrize(
    "objective", ["rout", "hold", "escort", "breakout", "hunt", "defend", "beacons"]
)
def test_a_battle_starts_fair_and_nothing_hurts_that_was_not_shown(objective):
    for seed, (name, field) in enumerate(terms(journey().world).fields.items()):
        match, dice = journey(seed), Stream(seed, "orders")
        progress(match).act = field.act
        fights.begin(match.world, Stop((0, 1), "battle", (), objective, name))
        start = Battle(match.world)
        assert verdict(start) is None
        if start.objective.goal == "reach":
            steps, who = fields.steps_from(start, start.marks), start.objective.who
            (runner,) = (at for at, one in start.units.items() if (one.role or one.kind) == who)
            assert 2 < steps[runner] <= start.objective.turns - 2
        for _ in range(2):
            match.play(dice.choice(match.legal()[1:] or [api.End()]))
            if (
                not progress(match).fight
                or match.world.progress.over
                or match.world.progress.active
            ):
                break
            shown = words.forecast(Battle(match.world))
            events = play(match, "end")
            events += [] if match.world.progress.over else play(match, "end")
            assert words.harms(events) == shown
            if not progress(match).fight or match.world.progress.over:
                break
