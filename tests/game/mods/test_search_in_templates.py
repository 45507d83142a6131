"""What the search bot promises of games that lend it nothing."""

import pytest
from msgspec.structs import replace

from ecs import CardPile, Cast, Purse, Stream, let_bots_play
from ecs.core.standings import winners
from ecs.search.belief import Belief
from ecs.turns.witness import history_of
from game.testing import play, start
from tests.ecs.search.test_search import choice


@pytest.fixture(autouse=True)
def games(mods):
    for kind in ("duel", "cards", "market", "roles"):
        mods("new", kind, "--kind", kind)


@pytest.mark.parametrize("player", ["search:1", "search:20", "search"])
def test_it_takes_the_only_win_among_more_drops_than_it_has_playouts(player):
    match, dice = start("duel"), Stream(0, "duel")
    for _ in range(14):
        match.play(dice.choice(match.legal()))
    assert len(match.legal()) == 25
    play(match, choice(match, player))
    assert (match.log.lines[-1], winners(match.world)) == ("drop -3,0", [0])


@pytest.mark.parametrize("players", [2, 4])
def test_it_takes_a_win_that_stands_once_the_round_is_played_out(players):
    """The rival will have 22 points, so only the dearer of two cards is enough."""
    for seed in range(3):
        match = start("market", players=players, seed=seed)
        lay_last_round(match)
        assert choice(match, "search:1") == "build guildhall"


def lay_last_round(match):
    world, piles = match.world, match.world.all(CardPile)
    for card in "guildhall", "maypole":
        source = next(pile for pile in piles if card in pile.cards)
        source.move(card, CardPile.of(world, "plans", 0))
    Purse.of(world, 0).add({"wood": 4, "clay": 4, "iron": 4, "fame": 17})
    Purse.of(world, 1).add({"fame": 22})


def test_it_votes_for_those_whom_the_evidence_leaves():
    match = start("roles", players=5)
    wreckers, (me, *innocent) = map(match.world.one(Cast).seats, ("wreckers", "keepers"))
    for prisoner in innocent:
        others = [me if seat == prisoner else prisoner for seat in range(5)]
        play(match, *(f"lock-up {other} as {seat}" for seat, other in enumerate(others)))
        play(match, *(f"{'douse' if s in wreckers else 'done'} as {s}" for s in range(5)))
    belief, dice = Belief(match.view(me)), Stream(1, "samples")
    list(belief.weigh(history_of(match, me)))
    assert all(belief.deal(dice).one(Cast).seats("wreckers") == wreckers for _ in range(20))
    assert choice(match, "search", me) in [f"lock-up {seat} as {me}" for seat in wreckers]


def test_it_beats_the_markets_own_bot(soak):
    """The quick run has one game, of which the builder plays the first half for it."""
    won, games = 0, soak(1, 4)
    for seed in range(games):
        match = start("market", seed=seed, bots=["builder"] * 2)
        let_bots_play(match, soak(12, 1))
        match.reseat(seed % 2, replace(match.seats[seed % 2], player="search"))
        let_bots_play(match)
        won += winners(match.world) == [seed % 2]
    assert won > games / 2


@pytest.mark.parametrize(
    ("kind", "rival", "replies"),
    [
        ("duel", "search:12", ["drop -1,2", "drop -3,2", "drop 2,-3", "drop -3,0"]),
        ("cards", "search:30", ["play 7s", "play 5s", "play 3d", "play 6s"]),
    ],
)
def test_a_challenges_rival_replies_as_it_did_in_1_1_0(tmp_path, kind, rival, replies):
    terms = f'goal = "Win."\nwhen = ["score >= 999"]\nby_round = 30\nbots = ["human", "{rival}"]'
    (file := tmp_path / "challenge.toml").write_text(f"[challenge]\n{terms}", "utf-8")
    match = start(kind, seed=3, scenario=str(file))
    for _ in replies:
        play(match, min(map(str, match.legal(0))))
        let_bots_play(match)
    assert match.log.lines[1::2] == replies
