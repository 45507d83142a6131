"""Seating a tournament, and scoring it."""

from collections import Counter

import pytest

from game.sim.tournament import advantage_of, line_up, tournament_of


@pytest.mark.parametrize(("bots", "seats", "games"), [(2, 2, 2), (5, 3, 30), (2, 3, 6), (4, 2, 24)])
def test_every_bot_takes_every_seat_equally_often(bots, seats, games):
    tables = [line_up("abcde"[:bots], seats, game) for game in range(games)]
    taken = Counter(pair for table in tables for pair in enumerate(table))
    assert len(taken) == bots * seats
    assert len(set(taken.values())) == 1


def test_a_worked_cross_table():
    games = [("ab", [0]), ("ba", [1]), ("ab", []), ("bc", [0, 1]), ("ca", [0])]
    advantages = Counter(advantage_of([0, 1], winners) for _, winners in games)
    tournament = tournament_of(games, advantages)
    scores = {
        bot: {rival: (met.games, round(met.score.value, 2)) for rival, met in row.items()}
        for bot, row in tournament.cross_table.items()
    }
    assert list(scores.items()) == [
        ("c", {"a": (1, 1), "b": (1, 0.5)}),
        ("a", {"c": (1, 0), "b": (3, 0.83)}),
        ("b", {"c": (1, 0.5), "a": (3, 0.17)}),
    ]
    assert tournament.first_player_advantage.value == pytest.approx(0.2)
