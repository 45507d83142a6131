import pytest

from ecs import InputError, let_bots_play
from ecs.formats.codes import code_of
from game.testing import play, start
from plugins.borderlines_conquest.continent.battles import Fought, Repulsed, defence, forecast
from plugins.borderlines_conquest.continent.components import Map, March
from tests.plugins.borderlines_conquest.small_war import CONQUEST, HER_ROAD, YOURS, dealt, land, war

FRONT = HER_ROAD | {"Falham": YOURS}
MARCH = [("Gorham", "Falham", 12)]
KORR = {"Yarton": {"owner": "besieger", "site": "capital"}}


def told(match, *lines):
    return " ".join(event.describe(match.world) for event in play(match, *lines))


def test_an_attack_sends_the_defence_and_the_survivors_come_home_when_the_turn_ends():
    match = war(army=9)
    play(match, "attack halmere")
    assert (match.state()["army"], land(match, "Halmere").guards) == (6, 1)
    assert match.play("attack gorham").error == "No attack starts from a land taken this turn."
    play(match, "end")
    assert match.state()["army"] == 6 + 1 + 2
    assert match.play("attack linton").error == "You need 7 more soldiers."


def test_a_defence_counts_the_crossing_the_forts_and_a_supplied_rivals_army():
    match = war(HER_ROAD | {"Elmton": {"owner": "builder", "building": "fort"}})

    def against(target, start):
        return defence(match.world, land(match, target), land(match, start))

    assert against("Gorham", "Falham") == 5 + 2 + 12 // 3
    assert against("Elmton", "Eldstow") == 5 + 6 + 12 // 3 + 5
    assert against("Dunmark", "Morfield") == 2 + 10 + 12 + 3
    land(match, "Eldstow").owner = "free"
    assert against("Gorham", "Falham") == 5 + 2


@pytest.mark.parametrize(("army", "owner", "left"), [(10, "player", 5 + 2), (9, "builder", 9 + 2)])
def test_the_army_at_home_holds_a_land_only_if_it_can(army, owner, left):
    match = war(FRONT, marches=MARCH, army=army)
    play(match, "end")
    assert (land(match, "Falham").owner, match.state()["army"]) == (owner, left)


def test_a_fort_holds_and_ransoms_the_fallen():
    match = war(FRONT, marches=MARCH, army=4)
    assert "won 6 gold in ransom, 12 against 13. Ysolde lost 6, and you 2." in told(
        match, "fort falham", "end"
    )


def test_taking_a_camp_calls_off_its_march_and_brings_plunder():
    match = war(FRONT, marches=MARCH, army=17, gold=0)
    play(match, "attack gorham")
    state = match.state()
    assert (state["marches"], state["gold"], state["rivals"][0]["army"]) == ([], 18, 3)


def test_a_land_that_is_cut_off_yields_nothing_and_gets_no_relief():
    match = war(HER_ROAD | {"Linton": YOURS}, marches=[("Gorham", "Linton", 12)], army=50)
    assert match.state()["income"] == war().state()["income"]
    assert forecast(match.world)[0].falls
    play(match, "attack halmere")
    assert not forecast(match.world)[0].falls


def test_a_caravan_needs_a_market_and_an_open_road_and_replaces_the_poorest():
    match = war(gold=99)
    assert match.play("trade redlow").error == "A caravan needs a market. Build one."
    play(match, "market greymere", "trade redlow")
    assert match.state()["income"]["gold"] == 5 + 1 + 3
    play(match, "trade crowham")
    assert (match.state()["income"]["gold"], land(match, "Redlow").caravan) == (5 + 1 + 6, False)
    land(match, "Elmton").owner = "builder"
    assert match.state()["income"]["gold"] == 5 + 1


def test_a_truce_stops_both_sides_opens_trade_and_runs_out():
    match = war(FRONT | {"Halmere": YOURS, "Linton": YOURS}, marches=MARCH, gold=99, army=40)
    play(match, "market greymere")
    assert match.play("trade dunmark").error == "Ysolde trades only under a truce."
    play(match, "truce builder", "trade dunmark")
    assert (match.state()["marches"], match.state()["rivals"][0]["gold"]) == ([], 2 * (4 + 6 + 6))
    assert match.play("attack gorham").error == "You have a truce with Ysolde."
    for _ in range(3):
        play(match, "end")
        assert all(battle.target.owner != "player" for battle in forecast(match.world))
    assert "is over. The caravan to Dunmark is halted" in told(match, "end")


def test_tribute_turns_a_rival_on_the_other():
    assert war(gold=99).play("tribute ysolde").error == "Ysolde has nobody else to fight."
    match = war(FRONT | KORR, her={"army": 40}, gold=99, army=0)
    play(match, "tribute ysolde", "end")
    targets = [b.target.owner for b in forecast(match.world) if b.attacker == "builder"]
    assert "besieger" in targets
    assert "player" not in targets


def test_crowns_must_be_held_for_three_turns_and_nobody_treats_meanwhile():
    mine = dict.fromkeys(("Halmere", "Linton", "Gorham", "Elmton", "Eldstow", "Crowham"), YOURS)
    match = war(mine, her={"army": 60}, army=90, gold=99)
    assert "You claim the continent" in told(match, "end")
    assert "no treating" in match.play("truce ysolde").error
    play(match, "end")
    assert match.state()["result"] is None
    play(match, "end")
    assert match.state()["result"] == "won"


def test_a_rival_wins_by_crowns_unless_one_is_taken_back():
    hers = HER_ROAD | {name: {"owner": "builder"} for name in ("Crowham", "Linton")}
    last_chance = {"lands": hers | {"Halmere": YOURS}, "claimant": "builder", "held": 2, "army": 20}
    lost, saved = war(**last_chance), war(**last_chance)
    play(lost, "end")
    play(saved, "attack linton", "end")
    assert (lost.state()["result"], saved.state()["claimant"]) == ("lost", None)


def test_a_realm_falls_with_its_capital():
    mine = dict.fromkeys(("Halmere", "Gorham", "Elmton", "Eldstow", "Morfield"), YOURS)
    match = war(mine | KORR | {"Irecombe": {"owner": "builder"}}, army=60)
    play(match, "attack dunmark")
    assert (land(match, "Irecombe").owner, match.state()["result"]) == ("player", None)
    play(match, "attack yarton")
    assert match.state()["result"] == "won"

    siege = HER_ROAD | {"Falham": {"owner": "builder"}}
    match = war(siege, marches=[("Falham", "Greymere", 12)], army=0)
    play(match, "end")
    assert match.state()["result"] == "lost"


def test_of_two_rivals_who_take_each_others_capitals_one_is_left():
    marches = [("Dunmark", "Irecombe", 60), ("Irecombe", "Dunmark", 60)]
    korr = {"Irecombe": {"owner": "besieger", "site": "capital"}}
    match = war(korr, {"army": 60}, marches, [{"plan": "besieger", "army": 60}])
    for _, march in match.world.each(March):
        march.strength = 99
    play(match, "end")
    state = match.state()
    assert len(state["rivals"]) == 1
    assert start("borderlines", mods=CONQUEST, scenario=state).state() == state


def test_a_land_that_held_is_left_alone_for_a_turn():
    match = war(FRONT, her={"army": 90}, marches=MARCH, army=10)
    play(match, "end")
    assert "Falham" not in [march["target"] for march in match.state()["marches"]]


def test_a_rival_that_cannot_win_surrenders():
    match = war(dict.fromkeys(("Halmere", "Linton", "Gorham", "Elmton"), YOURS), army=60)
    assert "surrenders to you. The continent is yours" in told(match, "end")


def test_a_rival_holds_out_longer_while_a_third_realm_stands():
    mine = dict.fromkeys(("Halmere", "Linton", "Gorham", "Elmton"), YOURS)
    assert "surrenders" in told(war(mine, army=60), "end")
    third = [{"plan": "besieger", "army": 12}]
    assert "surrenders" not in told(war(mine | KORR, others=third, army=60), "end")


def test_a_rival_walls_its_capital_and_strikes_back_when_you_come_near():
    near = dict.fromkeys(("Halmere", "Gorham", "Elmton", "Eldstow", "Morfield"), YOURS)
    match = war(near, her={"army": 40, "gold": 20}, army=0)
    assert "Ysolde built a fort in Dunmark" in told(match, "end")
    assert "Morfield" in [march["target"] for march in match.state()["marches"]]


@pytest.mark.parametrize(
    "seed", [1, 2, 4, *(pytest.param(n, marks=pytest.mark.full) for n in range(5, 9))]
)
def test_every_march_ends_as_foretold_and_every_position_can_be_stored(seed):
    match = dealt(seed)
    dice = match.world.stream("test").copy()
    while not match.world.progress.over:
        command = dice.choice(match.legal())
        foretold = {b.target.number: b.falls for b in forecast(match.world)}
        events = play(match, str(command))
        if str(command) == "end":
            cells = match.world.index(Map).atlas.cells
            fought = [event for event in events if isinstance(event, Fought)]
            assert {cells[e.at]: not isinstance(e, Repulsed) for e in fought} == foretold
            state = match.state()
            assert start("borderlines", mods=CONQUEST, scenario=state).state() == state
    assert start("borderlines", seed=seed, code=code_of(match)).state() == match.state()


def test_all_within_a_turn_can_be_undone():
    match = war(FRONT, marches=MARCH, gold=200, army=17)
    before = match.state()
    play(match, "attack gorham", "market falham", "trade redlow", "recruit", "truce ysolde")
    assert match.undo(5).ok
    assert match.state() == before


def test_each_map_refuses_the_others_orders():
    assert "twelve lands" in war().play("expand").error
    assert "map=continent" in start("borderlines", mods=CONQUEST).play("attack halmere").error
    assert "red_host" in dealt(1, scenario="last-stand").state()


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"lands": {"Halmer": YOURS}}, "Halmere"),
        ({"lands": {"Yarton": {"owner": "raider"}}}, "the raider needs one capital"),
        ({"lands": {"Yarton": {"site": "capital"}}}, "Yarton is a capital"),
        ({"marches": [("Dunmark", "Greymere", 1)]}, "to its neighbour"),
        ({"marches": [("Greymere", "Halmere", 1)]}, "remove the one from Greymere"),
        ({"marches": [("Dunmark", "Morfield", 13)]}, "only 12 soldiers"),
        ({"territories": [{"name": "Larkspur"}]}, "a continent has lands"),
    ],
)
def test_an_impossible_position_is_refused(changes, complaint):
    with pytest.raises(InputError, match=complaint):
        war(**changes)


@pytest.mark.parametrize(
    ("bot", "favourite"), [("warden", "fort"), ("merchant", "trade"), ("warlord", "attack")]
)
def test_each_bot_follows_its_plan_to_a_result(bot, favourite):
    match = dealt(2, bots=[bot])
    let_bots_play(match, 60)
    assert match.world.progress.over
    assert sum(outcome.command.keyword() == favourite for outcome in match.outcomes) >= 3
