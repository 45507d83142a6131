"""Every shipped challenge can be won, but not by luck, and seldom by the default bot."""

import functools

import pytest

from ecs import Challenge, Stream, let_bots_play
from ecs.challenges.section import challenge_in
from ecs.opening import new_match
from ecs.turns.referee import Referee
from ecs.turns.solutions import play_solution
from game.challenges.ladder import ladder
from tests.robustness.games import CATALOG, GAMES

LENGTHS = {"siege": 20, "borderlines": 8, "babel": 8}
RUNGS = {game: ladder(CATALOG, game) for game in LENGTHS if game in GAMES}
each_game = pytest.mark.parametrize("game", RUNGS)
ruleset_of = functools.cache(CATALOG.build)


def start(rung, **options):
    return new_match(ruleset_of(rung.plugins[0]), scenario=rung.scenario, **options)


def wins_at_random(rung, seed):
    match, dice = start(rung), Stream(seed, "random play")
    referee = Referee(match)
    for _ in range(5000):
        referee.let_bots_play()
        if match.world.progress.over:
            return match.world.progress.result == "won"
        referee.send(dice.choice(match.legal()))
    raise AssertionError(f"{rung.id} does not end")


@each_game
def test_each_solution_wins_gold_on_classic_rules(game):
    assert len({rung.title for rung in RUNGS[game]}) == LENGTHS[game]
    for rung in RUNGS[game]:
        match = start(rung)
        table = challenge_in(rung.scenario)
        assert table.hint
        assert match.world.progress.round == 1, rung.id
        # The last two bring a late round's enemy to round 1.
        assert set(rung.scenario.get("rules", ())) <= {"fog", "enemy", "tables"}
        assert play_solution(match, table.commands) == "gold", rung.id


@each_game
def test_the_default_bot_misses_gold_on_at_least_half(game):
    golds = []
    for rung in RUNGS[game]:
        match = start(rung, bots=ruleset_of(game).table.bots[:1])
        let_bots_play(match)
        golds += [rung.id] * (match.world.one(Challenge).medal == "gold")
    print(f"{game}: the bot wins gold on {len(golds)} of {LENGTHS[game]}")
    assert len(golds) <= LENGTHS[game] // 2, golds


@each_game
@pytest.mark.parametrize("tries", [3, pytest.param(100, marks=pytest.mark.full)])
def test_random_play_almost_never_wins(game, tries):
    wins = {rung.id: sum(wins_at_random(rung, n) for n in range(tries)) for rung in RUNGS[game]}
    print(f"{game}: {sum(wins.values())} wins in {tries * len(wins)}, at most {max(wins.values())}")
    assert sum(wins.values()) <= max(1, 0.02 * tries * len(wins)), wins
    assert max(wins.values()) <= max(1, 0.06 * tries), wins


@pytest.mark.parametrize("name", ["babel/01-like-beside-like", "babel/03-four-for-one"])
def test_the_square_that_shows_the_highest_number_loses(name):
    (rung,) = (rung for rung in RUNGS["babel"] if rung.id == name)

    def can_win(match):
        if match.world.progress.over:
            return match.world.progress.result == "won"
        useful = [c for c in match.legal() if c.keyword() in ("place", "barter", "babel", "pass")]
        return any(can_win(after(match, command)) for command in useful)

    def after(match, command):
        twin = match.fork()
        twin.play(command)
        return twin

    def paid(place):
        leader = after(opening, place).state()["leaders"][0]
        return leader["wood"] + leader["brick"]

    opening = start(rung)
    best = max(map(paid, opening.legal()))
    assert not any(can_win(after(opening, c)) for c in opening.legal() if paid(c) == best)
