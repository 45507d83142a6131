"""A day's game never changes once it has begun.

If one of these fails, a change has altered days that people have played. Never rewrite a sample:
put a new rule behind a value that the old twists do not set, and name a new twist `from-DATE-...`.
"""

import shutil
import zlib
from datetime import date, timedelta

import pytest

from ecs import InputError
from game.challenges.chats import results_in
from game.challenges.daily import daily_game, game_of_the_day, line_up
from game.challenges.par import finding_par
from game.challenges.proofs import at_once, claim_in, proving, result_line
from game.launch import MatchOptions, start_match
from game.mods.catalog import Catalog
from game.mods.scaffold import new_mod
from tests.robustness.games import CATALOG, GAMES
from tests.samples.write_samples import SAMPLES

pytestmark = pytest.mark.skipif(len(GAMES) < 3, reason="a game is not installed")
CLASSIC, MODES = ["borderlines", "siege", "babel"], ["borderlines-conquest", "siege-campaign"]
MODES_BEGIN = date(2027, 1, 1)
# 1.1.0 wrote the first, with every twist that it had. The second has every twist of the modes.
STORED = [
    result
    for name in ("proof-1/many-days.txt", "proof-3/many-days.txt")
    for result in results_in((SAMPLES / name).read_text("ascii"))
]


@pytest.mark.parametrize("stored", STORED, ids=lambda one: "-".join(one.code.split(".")[1:3]))
def test_a_past_code_still_proves_its_line(stored):
    claim = claim_in(stored.code)
    match = at_once(proving(CATALOG, claim, stored.line))
    assert result_line(match, claim.manner) == stored.line.strip()


def test_the_twists_keep_their_days():
    """Their names set their order. One that is added from a later date is let through."""
    twists = {name: list(CATALOG.named(name).twists()) for name in CLASSIC + MODES}
    for names in twists.values():
        names[:] = [name for name in names if not "from-2027-01-02" <= name < "from-a"]
    assert zlib.crc32(repr(twists).encode()) == 1037859032
    days = [MODES_BEGIN + timedelta(n) for n in range(-2, 4)]
    assert [[mod.id for mod in line_up(CATALOG, day)] for day in days] == [
        *[CLASSIC] * 2,
        *([*CLASSIC, mode] for mode in MODES * 2),
    ]
    assert [game_of_the_day(CATALOG, day) for day in days] == ["borderlines", "siege", "babel"] * 2


@pytest.mark.parametrize(
    ("game", "day", "par"),
    [
        ("borderlines", 1, 3080),
        ("siege", 1, 275),
        ("babel", 1, 44),
        ("borderlines-conquest", 1, 2820),
        ("siege-campaign", 2, 805),
    ],
)
def test_everybody_finds_the_same_par(game, day, par):
    assert at_once(finding_par(daily_game(CATALOG, game, date(2027, 1, day)))) == par


def test_a_mode_is_dealt_only_on_its_own_days():
    match = start_match(CATALOG, MatchOptions("siege", mods=[MODES[1]], daily="2027-01-02"))
    assert match.state()["challenge"]["title"] == "The Riders"
    for day in ("2026-12-31", "2027-01-01"):
        with pytest.raises(InputError, match=f"The Campaign has no daily game on {day}"):
            start_match(CATALOG, MatchOptions("siege", mods=[MODES[1]], daily=day))


def test_a_twist_from_a_date_alters_no_day_before_it():
    def titles():
        catalog = Catalog()
        catalog.trust("mine")
        return [daily_game(catalog, "mine", date(2027, 3, day)).title for day in range(1, 9)]

    new_mod(Catalog(), "mine", "ruleset")
    folder = Catalog().named("mine").folder / "scenarios/daily"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for name in "ab":
        (folder / f"{name}.toml").write_text(f'title = "{name}"')
    before = titles()
    (folder / "From-2027-03-05-c.toml").write_text('title = "c"')
    assert titles()[:4] == before[:4]
    assert set(titles()[4:]) == {"a", "b", "c"}
    # Its twists have no [challenge], and what they were given must not reach another game's.
    assert "by_round" not in daily_game(CATALOG, "siege", MODES_BEGIN).scenario["challenge"]
