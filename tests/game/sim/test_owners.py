"""Ranking what the seats had, on games that are made up."""

import random

import pytest

from game.sim.games import Game, GameResult, SeatResult
from game.sim.holdings import Holdings
from game.sim.owners import Owners
from game.sim.victories import by_bot, victories_of


def game(hands, winners, kind="card", sides=None, bots=None):
    had, nothing = [set(hand.split()) for hand in hands], [set()] * len(hands)
    row = GameResult(1, "won" if winners else "drawn", 1, 0, 0, bots or ("a",) * len(had), winners)
    seats = [SeatResult("", None, 0, side) for side in sides or range(len(had))]
    titles = {value: value.title() for own in had for value in own}
    return Game(row, seats, holdings={kind: Holdings(had, nothing, nothing, titles)})


def ranking(games, kind="card"):
    owners = Owners(kind)
    for one in games:
        owners.add(one)
    return {row.value: row for row in owners.ranking()}


def test_a_card_of_small_tables_is_not_strong_for_that():
    duels = [game(["duel", ""], (n % 2,)) for n in range(100)]
    crowds = [game(["crowd", "", "", ""], (n % 4,)) for n in range(100)]
    rows = ranking(duels + crowds)
    assert [(row.victories.value, row.fair, row.verdict) for row in rows.values()] == [
        (0.5, 0.5, ""),
        (0.25, 0.25, ""),
    ]


def test_teams_of_any_size_have_half_each_as_their_fair_share():
    cast, sides = ["wolf", "wolf", "lamb", "lamb", "lamb"], [0, 0, 2, 2, 2]
    games = [game(cast, (0, 1) if n % 5 else (2, 3, 4), "team", sides) for n in range(50)]
    wolf, lamb = ranking(games, "team").values()
    assert (wolf.value, wolf.seats, wolf.victories.value, wolf.par) == ("wolf", 100, 0.8, 0.5)
    assert (wolf.verdict, lamb.verdict, lamb.par) == ("strong", "weak", 0.5)
    assert wolf.victories.low == pytest.approx(0.6696, abs=1e-4)  # Wilson's, for 40 of 50.


def test_a_shared_victory_counts_for_each_and_a_draw_for_none():
    [row] = ranking([game(["x", "x", ""], (0, 1)), game(["x", "", ""], ())]).values()
    assert (row.seats, row.games, row.victories.value) == (3, 2, 2 / 3)
    assert row.fair == pytest.approx(2 / 6)


def test_a_rare_card_that_tops_the_list_says_so():
    games = [game(["common lucky" if n < 5 else "common", "other"], (n > 49,)) for n in range(100)]
    first = next(iter(ranking(games).values()))
    assert (first.value, first.victories.value, first.verdict) == ("lucky", 1, "too few")


def test_cards_are_not_strong_because_winners_hold_more_nor_because_there_are_many():
    dice, cards = random.Random(1), [f"c{n}" for n in range(60)]
    deals = (dice.sample(cards, 24) for _ in range(400))
    rows = ranking(game([" ".join(deal[:16]), " ".join(deal[16:])], (0,)) for deal in deals)
    assert {round(row.par, 3) for row in rows.values()} == {0.667}
    assert {""} < {row.verdict for row in rows.values()} <= {"", "perhaps strong", "perhaps weak"}


def test_a_bot_with_two_of_three_seats_has_a_larger_fair_share():
    rows = [game([""] * 3, (n % 3,), bots=("a", "a", "b")).row for n in range(6)]
    found = victories_of(rows, by_bot)
    assert (found["a"].fair, found["b"].fair) == pytest.approx((2 / 3, 1 / 3))
    assert (found["a"].won, found["b"].won) == (4, 2)
