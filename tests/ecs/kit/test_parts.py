from typing import Annotated

import pytest

from ecs import CardPile, Dice, InputError, Move, Phase, Pick, Purse, Stream, Track, tell
from ecs.opening import new_match
from game.testing import play
from tests.ecs.kit.tabletops import PACK, Bid, Earn, Grab, game, start


class Reroll(Move, frozen=True):
    die: Annotated[int, Pick("die")]

    def apply(self, world, seat):
        Dice.of(world).roll(world, keep={0, 1} - {self.die})


class Push(Move, frozen=True):
    track: Annotated[str, Pick("track")]
    rival: Annotated[int, Pick("seat", "others")]

    def apply(self, world, seat):
        Track.of(world, self.track).advance(2)
        tell(world, "{} pushes {}.", seat, self.rival)


FAIR = game(
    Phase("turn", [Earn, Grab, Reroll, Push], times=2),
    Phase("bid", [Bid], who="all"),
    extra=[Dice([1, 1], sides=20), Track("storm", 3)],
)


def cards(match, name, seat=None):
    return CardPile.of(match.world, name, seat).cards


def test_a_cost_says_what_is_lacking():
    world, purse = start(FAIR).world, Purse({"coin": 1})
    assert purse.refusal(world, {"coin": 1, "gem": 0}) is None
    assert purse.refusal(world, {"coin": 3, "gem": 2}) == (
        "You need 2 more coin and 2 more gemstones."
    )


def test_a_purse_never_holds_less_than_nothing():
    mine, yours = Purse({"coin": 1, "gem": 3}), Purse()
    mine.add({"coin": -2, "gem": -2})
    assert mine.give({"gem": -1}, yours) == {}
    assert (mine.tokens, yours.tokens) == ({"coin": 0, "gem": 1}, {})


def test_a_secret_line_does_not_say_who_else_was_told():
    class Whisper(Move, frozen=True):
        def apply(self, world, seat):
            tell(world, "You are a spy.", only=[0, 2])

    match = start(game(Phase("turn", [Whisper])))
    events = play(match, "whisper")
    seen = [[told.only for told in match.view(seat).events(events)] for seat in range(3)]
    assert seen == [[[0]], [], [[2]]]


def test_fields_list_and_refuse_themselves():
    match = start(FAIR)
    assert list(map(str, match.world.legal(Reroll, Push))) == [
        *("reroll 0", "reroll 1", "push storm 1", "push storm 2")
    ]
    errors = [match.play(line).error for line in ("grab zip", "push storm 0", "push calm 1")]
    assert errors == [
        "There is no such card in the market.",
        "Pick another player.",
        "There is no such track.",
    ]


def test_dice_keep_what_is_kept_and_markers_stop_at_the_end():
    match = start(FAIR)
    (rolled,) = play(match, "reroll 1")
    assert rolled.faces[0] == 1 != rolled.faces[1]
    assert (Dice.of(match.world).faces, match.undoable) == (rolled.faces, 0)
    play(match, "push storm 1", "bid 0", "bid 0", "bid 0", "push storm 2")
    assert Track.of(match.world, "storm").at == 3


def test_the_log_follows_a_change_of_name():
    match = start(FAIR)
    (told,) = play(match, "push storm 2")
    match.world.names[2] = "{} Jo"
    assert told.describe(match.world) == "Ada pushes {} Jo."


def test_a_market_refills_at_its_end_and_then_from_the_discards():
    piles = {"market": ["axe", "bow"], "deck": ["elm"], "tip": ["cap", "cap", "die"]}
    match = start(FAIR, scenario={"piles": [{"name": n, "cards": c} for n, c in piles.items()]})
    play(match, "grab axe")
    assert (cards(match, "market"), match.undoable) == (["bow", "elm"], 0)
    play(match, "grab bow")
    assert (len(cards(match, "market")), len(cards(match, "deck"))) == (2, 2)
    assert cards(match, "tip") == []


def test_a_scenario_names_only_what_it_changes():
    scenario = {
        "Piles": [{"name": "Hand", "seat": 1, "cards": ["Cap", "cap", "axe"]}],
        "purses": [{"seat": 2, "tokens": {"coin": 5}}],
        "tracks": [{"name": "storm", "at": 2}],
        "phase": {"name": "bid"},
    }
    match = start(FAIR, scenario=scenario)
    assert cards(match, "hand", 1) == ["cap", "cap", "axe"]
    assert sorted(card for pile in match.world.all(CardPile) for card in pile.cards) == PACK
    assert (len(cards(match, "market")), Purse.of(match.world)["coin"]) == (2, 15)
    assert match.state()["phase"]["waiting"] == [0, 1, 2]


@pytest.mark.parametrize(
    ("scenario", "complaint"),
    [
        ({"piles": [{"name": "hnad", "cards": []}]}, "did you mean 'hand'"),
        ({"piles": [{"name": "hand", "cards": []}]}, "the seat of hand is one of: 0, 1, 2"),
        ({"piles": [{"name": "tip", "cards": ["axes"]}]}, "did you mean 'axe'"),
        ({"piles": [{"name": "tip", "cards": ["axe", "axe"]}]}, "one 'axe' more than the pack"),
        ({"purses": [{"seat": 0, "tokens": {"coins": 1}}]}, "did you mean 'coin'"),
        ({"dice": [{"faces": [21]}]}, "shows 1 to 20"),
        ({"tracks": [{"name": "storm", "at": 4}]}, "ends at 3"),
        ({"active": 3}, "the seats are 0 to 2"),
        ({"phase": {"name": "bad"}}, "did you mean 'bid'"),
        ({"phase": {"name": "bid", "waiting": [7]}}, "waiting lists seats"),
        ({"phase": {"name": "bid", "chosen": ["earn 1", "", ""]}}, "unknown command 'earn'"),
    ],
)
def test_a_slip_in_a_scenario_is_named(scenario, complaint):
    with pytest.raises(InputError, match=complaint):
        start(FAIR, scenario=scenario)


@pytest.mark.parametrize("seed", range(3))
def test_every_state_is_its_own_scenario(seed):
    match, dice = start(FAIR, seed=seed), Stream(seed, "test")
    for _ in range(30):
        twin = new_match(match.ruleset, seed=99, scenario=match.state())
        assert (twin.state(), twin.legal()) == (match.state(), match.legal())
        assert match.play(dice.choice(match.legal())).ok
