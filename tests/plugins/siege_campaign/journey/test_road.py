import pytest

from ecs import InputError, let_bots_play
from game.testing import play, start
from plugins.siege import api
from plugins.siege_campaign.journey.rules import deals, maps, offers
from plugins.siege_campaign.journey.rules.army import army
from plugins.siege_campaign.journey.rules.road import Pick, Travel
from plugins.siege_campaign.journey.values import Deal, Offer, terms
from tests.plugins.siege_campaign.journey.fields import battle, journey, offered, position, progress
from tests.plugins.siege_campaign.runs import run


def test_a_run_starts_with_a_choice_of_road_and_the_short_run_stays_the_default():
    match = journey()
    assert match.legal() == [Travel(1), Travel(2), Travel(3)]
    assert match.world.refusal(Travel(4)) == "The roads ahead are 1 to 3."
    assert match.ruleset.suggestion.values["road"] == "map"
    assert "journey" not in run().state()


def test_only_the_boss_is_forced_and_every_stop_lies_on_a_way_to_the_boss():
    for seed in range(30):
        run_ = progress(journey(seed))
        reached = {one for stop in (None, *run_.stops) for one in maps.after(run_, stop)}
        assert reached == set(run_.stops)
        assert [stop.kind for stop in run_.stops if not stop.onward] == ["boss"]
        assert {len(stop.onward) for stop in run_.stops if stop.place[1] < 6} == {2}


def test_kills_earn_a_name_and_a_choice_of_traits():
    match = battle({(7, 1): "R"})
    match.world.index(api.Board).pieces[7, 1].captures = 2
    play(match, "move 7,1 7,7", "pick 1")
    choices = [deal.trait for deal in progress(match).offers[0].deals]
    play(match, "pick 2")
    rook = army(match.world)[7, 7]
    assert len(set(choices)) == 3
    assert rook.traits == (choices[1],)
    assert rook.name in terms(match.world).names


def test_a_shop_stays_open_refuses_what_is_too_dear_and_can_be_undone():
    wares = [{"label": kind, "recruit": kind, "gold": -30} for kind in ("rook", "queen")]
    match = offered({}, *wares, {"label": "Go"}, gold=40, stays=True)
    before = match.state()
    play(match, "pick 1")
    assert [one.kind for one in army(match.world).values()] == ["king", "rook"]
    assert match.world.refusal(Pick(1)) == "It is sold."
    assert match.world.refusal(Pick(2)) == "It costs 30 gold, and you have 10."
    match.undo()
    assert match.state() == before


@pytest.mark.parametrize(("traits", "offered_ram"), [([], True), (["mighty"], False)])
def test_no_relic_is_offered_that_would_do_nothing(traits, offered_ram):
    match = run(scenario=position({(0, 0): "K", (1, 0): ("R", {"traits": traits})}))
    offers.make(match.world, Offer("All", "", "ui/star", (Deal("", relic="any"),) * 16))
    relics = {deal.relic for deal in progress(match).offers[0].deals}
    assert ("ram" in relics, "pikes" in relics) == (offered_ram, False)


def test_a_full_army_hires_in_place_of_a_piece_of_its_choice():
    match = run(scenario=position({(0, 0): "K"} | {(x, 1): "P" for x in range(7)}, gold=99))
    offers.open_shop(match.world)
    hire = progress(match).offers[0].deals[0]
    play(match, "pick 1", "pick 3")
    ours = army(match.world)
    assert (len(ours), (2, 1) in ours, match.state()["points"]) == (8, False, 99 + hire.gold)
    assert (hire.recruit, (hire.trait,)) in [(one.kind, one.traits) for one in ours.values()]


def test_a_deal_for_a_chosen_piece_asks_who_and_never_kills():
    layout = {(1, 0): ("R", {"hearts": 1}), (2, 0): "N"}
    match = offered(layout, {"label": "Bleed", "who": "chosen", "hearts": -1, "gold": 5})
    play(match, "pick 1")
    assert [deal.label for deal in progress(match).offers[0].deals] == ["Your King", "Your knight"]
    play(match, "pick 2")
    assert (army(match.world)[2, 0].hearts, match.state()["points"]) == (1, 5)


def test_every_event_is_a_trade_and_each_of_its_deals_can_be_struck():
    events = terms(journey().world).events
    assert len(events) >= 15
    for event in events.values():
        for number, deal in enumerate(event.deals, start=1):
            layout = {(0, 0): "K", (1, 0): ("R", {"hearts": 2}), (2, 0): "P"}
            match = run(scenario=position(layout, gold=99))
            offers.make(match.world, event)
            goods = {
                good
                for _, good in deals.terms_of(
                    match.world, progress(match).offers[0].deals[number - 1]
                )
            }
            assert goods != {True}, f"{event.title}: {deal.label} is free"
            play(match, f"pick {number}")


def test_beating_a_boss_heals_the_army_and_opens_the_next_map():
    layout = {(2, 1): ("R", {"hearts": 1}), (2, 3): ("", {"role": "duke", "hearts": 1})}
    match = battle(layout, objective="boss", stakes="boss")
    progress(match).path = (0,) * 7
    play(match, "move 2,1 2,3", "pick 1")
    assert (progress(match).act, progress(match).path, len(progress(match).relics)) == (2, (), 1)
    assert army(match.world)[2, 3].hearts >= 3


def test_the_tactician_can_win_a_whole_run():
    match = journey(
        values={"journey": {"might": 1, "vigour": 1, "rows": [{"battle": 1}]}}, bots=["tactician"]
    )
    let_bots_play(match)
    assert (match.state()["result"], progress(match).act) == ("won", 3)


def test_fog_and_hazards_leave_the_map_alone():
    values = {"road": "map", "fog": True}
    match = start("siege", mods=["siege-campaign", "siege-hazards"], values=values)
    play(match, "travel 1", "end", "end")
    assert match.view(0).index(api.Board).pieces == match.world.index(api.Board).pieces
    assert not match.state()["hazards"]


@pytest.mark.parametrize(
    ("scenario", "complaint"),
    [
        (position({(0, 0): "K", (8, 2): "p"}), "8,2 is off the field"),
        (position({(0, 0): "K"}, {(1, 1): "wod"}), "did you mean 'wood'"),
        (position({(0, 0): ("K", {"traits": ["hardie"]})}), "did you mean 'hardy'"),
        (position({(0, 0): "K", (7, 7): ("", {"role": "wyrm"})}), "is off the field"),
        (position({(0, 0): "K"}, path=[9]), "ends at no stop"),
        (position({(0, 0): "K"}, act=4), "the last is 3"),
        ({"terrain": [{"kind": "wood", "at": (1, 1)}]}, 'need the rule road = "map"'),
    ],
)
def test_an_impossible_position_is_refused_with_its_cause(scenario, complaint):
    with pytest.raises(InputError, match=complaint):
        run(scenario=scenario)
