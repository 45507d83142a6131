"""The daily game, and the code that proves its score."""

import json
from datetime import date, timedelta
from pathlib import Path

import pytest

from ecs import InputError, let_bots_play
from ecs.turns.bots import think
from ecs.turns.referee import Referee
from game.challenges import proofs
from game.challenges.daily import daily_game, today
from game.challenges.proofs import proof_of, proven_match, result_line
from game.launch import MatchOptions, start_match
from game.mods.catalog import Catalog
from game.mods.scaffold import new_mod
from game.storage.dailies import DAILIES, Attempt, Dailies, note_attempt, note_ending
from game.storage.medals import MEDALS, award
from tests.robustness.games import CATALOG, GAMES

DAY = date(2026, 12, 25)
GAME = "borderlines"
pytestmark = pytest.mark.skipif(GAME not in GAMES, reason="that game is not installed")


def play_out(match):
    """As a person who follows the default bot."""
    referee, bot = Referee(match), match.ruleset.table.bots[0]
    for _ in range(2000):
        referee.let_bots_play()
        if match.world.progress.result:
            break
        view = referee.views[referee.waiting()[0]]
        assert referee.send(next(filter(None, think(match, view, bot)))).ok
    return match


@pytest.fixture(scope="module")
def played():
    match = play_out(daily_game(CATALOG, GAME, DAY).start())
    return match, proof_of(CATALOG, match)


@pytest.mark.parametrize("game", GAMES)
def test_each_day_has_its_own_seed_and_twist_and_every_twist_starts(game):
    count = len(CATALOG.named(game).twists())
    days = [daily_game(CATALOG, game, DAY + timedelta(n)) for n in range(count)]
    assert len({day.title for day in days}) == count
    assert len({day.start().world.seed for day in days}) == count
    again = start_match(CATALOG, MatchOptions(game, daily=" 2026-12-25 "))
    assert again.log.start == days[0].start().log.start


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("commands", [0, 9])
def test_a_game_that_was_given_up_has_a_proof_whoever_was_to_play(game, commands):
    match = daily_game(CATALOG, game, DAY).start()
    referee, bot = Referee(match), match.ruleset.table.bots[0]
    while len(match) < commands:
        if referee.bots_pending:
            referee.run_bots(0)
        else:
            referee.send(next(filter(None, think(match, referee.views[referee.waiting()[0]], bot))))
    referee.resign()
    proven = proven_match(CATALOG, proof_of(CATALOG, match))
    assert proven.log == match.log
    assert "| lost in" in result_line(proven)


def test_today_needs_no_game_named():
    match = start_match(CATALOG, MatchOptions(daily="Today"))
    assert match.state()["challenge"]["daily"] == today().isoformat()


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"daily": "25/12/2026"}, "write the day as"),
        ({"daily": "today", "seed": 4}, "takes no --seed"),
        ({"daily": "today", "settings": ["start.gold=999"]}, "takes no --set"),
        ({"daily": "today", "scenario": "lean-years"}, "choose one"),
    ],
)
def test_it_cannot_be_changed(options, complaint):
    with pytest.raises(InputError, match=complaint):
        start_match(CATALOG, MatchOptions(GAME, **options))


@pytest.mark.parametrize("game", GAMES)
def test_the_code_replays_the_whole_game(game):
    match = play_out(daily_game(CATALOG, game, DAY).start())
    code = proof_of(CATALOG, match)
    assert len(code) < 300
    assert start_match(CATALOG, MatchOptions(code=code)).log == match.log


def test_the_code_is_found_in_a_chat(played):
    match, code = played
    chat = f"> {result_line(match)} | 3-day streak\r\n> `{code[:50]}\n> {code[50:]}` Beat that"
    assert proven_match(CATALOG, chat).state() == match.state()


def test_a_false_claim_is_refused(played):
    match, code = played
    score = f"{match.state()['score']}"
    start = f"TD1.{GAME}.{DAY}.9999."
    number = proofs.claim_in(code).choices
    resealed = start + proofs._sealed(start, number.to_bytes(-(-number.bit_length() // 8)))
    for text, complaint in [
        (f"{result_line(match).replace(score, '9999')} {code}", "does not match its code"),
        (code.replace(score, "9999", 1), "cut short or altered"),
        (code[:-9], "cut short or altered"),
        (resealed, "cannot be checked here.* do not lead to 9999"),
        (code.replace("TD1", "TD4"), "newer Tilewright"),
        (result_line(match), "no daily code"),
        (code * 1000, "too long"),
    ]:
        with pytest.raises(InputError, match=complaint):
            proven_match(CATALOG, text)


@pytest.mark.parametrize("version", [1, 2])
def test_a_stored_code_still_proves_its_score(version):
    sample = Path(__file__).parents[2] / f"samples/proof-{version}/borderlines.txt"
    text = sample.read_text("ascii")
    assert text.startswith(result_line(proven_match(CATALOG, text)))


def test_a_modders_game_has_one_too():
    new_mod(Catalog(), "mine", "ruleset")
    catalog = Catalog()
    catalog.trust("mine")
    match = play_out(daily_game(catalog, "mine", DAY).start())
    assert proven_match(catalog, proof_of(catalog, match)).state() == match.state()


def test_a_bots_game_ends_too():
    match = start_match(CATALOG, MatchOptions(GAME, daily="today", bots=["steward"]))
    let_bots_play(match)
    assert match.state()["result"] == "won"


@pytest.mark.parametrize(("ago", "streak"), [([], 0), ([0, 1, 2, 4], 3), ([1, 2], 2), ([2, 3], 0)])
def test_the_streak(ago, streak):
    finished = [Attempt(DAY - timedelta(days), GAME, "id", "line") for days in ago]
    assert Dailies([*finished, Attempt(DAY, "other", "unfinished")]).streak(DAY) == streak


def test_only_the_first_attempt_and_the_best_medal_are_kept():
    for match_id in ("first", "second"):
        note_attempt(Attempt(DAY, GAME, match_id))
    for match_id, line in [("second", "better"), ("first", "poor"), ("first", "x")]:
        note_ending(match_id, line, "")
    assert DAILIES.load()[0].attempts == [Attempt(DAY, GAME, "first", "poor")]
    for medal in ("bronze", "gold", "silver"):
        award("a/b", medal)
    assert MEDALS.load()[0].medals == {"a/b": "gold"}


def test_a_bad_entry_costs_only_itself(home):
    home.mkdir(exist_ok=True)
    MEDALS.path.write_text(json.dumps({"medals": {"a/b": " Gold", "a/c": "tin"}}))
    sound = {"day": "2026-12-25", "game": GAME, "match_id": "id"}
    DAILIES.path.write_text(json.dumps({"attempts": [sound | {"day": "soon"}, sound]}))
    (medals, first), (dailies, second) = MEDALS.load(), DAILIES.load()
    assert (medals.medals, dailies.attempts) == ({"a/b": "gold"}, [Attempt(DAY, GAME, "id")])
    assert "a/c" in first
    assert "attempts[0]" in second
