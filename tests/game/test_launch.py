"""Starting a match, and going on with one under other rules, mods or seats."""

import shutil

import pytest

from ecs import InputError, Look, let_bots_play
from ecs.formats.codes import code_of
from ecs.formats.saves import encode_save, save_of
from ecs.matches.seats import Seat
from game.launch import (
    MatchOptions,
    open_replay,
    open_save,
    reloaded,
    start_match,
    without_mod,
)
from game.lines import run_script
from game.mods.catalog import Catalog
from game.testing import play
from tests.game.ladder import RULES, install, install_ladder

BIRDS = """
from msgspec import Struct
from ecs import Component, Look, Position, SetUp

class Flock(Struct):
    birds: int

class Bird(Component):
    pass

def hatch(world, _signal):
    world.add(world.entities()[1], Bird())
    for n in range(world.values(Flock).birds):
        world.spawn(Bird(), Position((n, 0)), Look())

def register(plugin):
    plugin.values(Flock)
    plugin.components(Bird)
    plugin.system("hatch", hatch, on=SetUp)
    plugin.bot("hawk", lambda view, dice: iter(view.legal()))
"""


@pytest.fixture
def catalog(home):
    install_ladder(home)
    install(home, "birds", code=BIRDS, rules="birds = 2")
    install(home, "crows", rules="birds = 5", needs=["birds"])
    install(home, "clogs", rules="stride = 4\nboots = { clog = 1 }")
    install(home, "rebirth", code="def register(p): p.replace('set-up', lambda *_: None)")
    catalog = Catalog()
    catalog.trust("ladder", "birds", "rebirth")
    return catalog


@pytest.fixture
def start(catalog):
    return lambda ruleset=None, **options: start_match(catalog, MatchOptions(ruleset, **options))


@pytest.fixture
def saved(start, tmp_path):
    match = start("ladder", seed=3, settings=["gust=0"])
    play(match, "leap", "step")
    (tmp_path / "a.json").write_bytes(encode_save(save_of(match)))
    return tmp_path / "a.json"


def players(match):
    return [seat.player for seat in match.setup.seats]


def test_names_take_any_letter_case(start):
    match = start(" LADDER", mods=["Clogs", "clogs"], bots=["BOLD"], preset="Tall")
    assert [mod.id for mod in match.ruleset.mods] == ["clogs"]
    assert (players(match), match.setup.values["top"]) == (["bold", "human"], 40)
    assert start("borderlines", scenario="Lean Years").state()["army"] == 60


def test_one_bot_runs_both_seats_of_a_solo_game(start):
    assert players(start("ladder", players=1, bots=["bold"])) == ["bold", "bold"]


def test_seats_are_made_fit_to_save(catalog, start):
    match = start("ladder", players=3, seats=[Seat("  "), Seat("x" * 99, "Bold")])
    assert match.world.names == ["Ash", "x" * 24, "Player 3", "Wind"]
    assert players(open_save(catalog, save_of(match))) == ["human", "bold", "human"]


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"ruleset": "borderlines"}, "a save of ladder, not borderlines"),
        ({"code": "TW"}, "--load and --code"),
        ({"scenario": "x"}, "--load and --scenario"),
        ({"seed": 4}, "--seed 4"),
        ({"players": 3}, "--players 3"),
        ({"mods": ["rebirth"]}, "rebirth replaces 'set-up', so it needs a new game"),
        ({"settings": ["top=high"]}, "top"),
    ],
)
def test_options_that_do_not_fit_a_save_are_refused(start, saved, options, complaint):
    with pytest.raises(InputError, match=complaint):
        start(load=saved, **options)


def test_the_same_rules_or_other_bots_keep_the_log(start, saved):
    same = start("Ladder", load=saved, seed=3, players=2, preset="short", settings=["gust=0"])
    reseated = start(load=saved, bots=["human", "steady"])
    assert same.log.lines == reseated.log.lines == ["leap", "step"]
    assert players(reseated) == ["human", "steady"]


@pytest.mark.parametrize("source", ["load", "code"])
@pytest.mark.parametrize(
    ("options", "key", "value"),
    [
        ({"settings": ["top=9"]}, "top", 9),
        ({"preset": "tall"}, "top", 40),
        ({"mods": ["clogs"]}, "stride", 4),
    ],
)
def test_changed_rules_start_a_new_log(catalog, start, saved, source, options, key, value):
    before = start(load=saved)
    match = start(**{source: saved if source == "load" else code_of(before)}, **options)
    assert (match.state(), len(match)) == (before.state(), 0)
    assert (match.setup.values[key], match.setup.values["gust"]) == (value, 0)
    play(match, "step", "leap")
    assert open_replay(catalog, save_of(match)).problem is None


def test_a_mod_that_joins_sets_itself_up(start, saved):
    assert len(start(load=saved, mods=["crows"]).world.all(Look)) == 5


def test_a_save_says_which_mod_is_missing(start, home):
    save = save_of(start("ladder", mods=["clogs"]))
    shutil.rmtree(home / "mods" / "clogs")
    with pytest.raises(InputError, match=r"not installed: clogs 1\.2"):
        open_save(Catalog(), save)


def test_a_mod_leaves_with_all_that_was_its_own(catalog, start):
    options = {"seed": 1, "settings": ["top=30"], "mods": ["clogs"], "bots": ["steady"]}
    plain = start("ladder", **options)
    options |= {"settings": ["top=30", "birds=3"], "mods": ["crows", "clogs"], "bots": ["hawk"]}
    match = start("ladder", **options)
    assert save_of(without_mod(catalog, match, "Birds")) == save_of(plain)
    assert len(match.world.all(Look)) == 3
    with pytest.raises(InputError, match="ladder is not one of"):
        without_mod(catalog, match, "ladder")


def test_a_data_mod_takes_its_kinds_of_piece_along(catalog, start):
    match = start("ladder", mods=["clogs"], scenario={"boot": "clog", "height": 4})
    bare = without_mod(catalog, match, "clogs")
    assert (bare.state(), bare.setup.values["stride"]) == (match.state(), 1)
    assert len(bare.world.entities()) == len(match.world.entities()) - 1


def test_reloading_keeps_the_log_and_undo_when_nothing_changed(catalog, start, saved):
    match = start(load=saved)
    fresh = reloaded(catalog, match)
    assert save_of(fresh) == save_of(match)
    assert fresh.undo().ok


def test_reloading_takes_new_values_but_keeps_the_players_own(catalog, start, saved, home):
    match = start(load=saved)
    edited = RULES.replace("top = 20", "top = 21").replace("gust = 10", "gust = 11")
    (home / "mods/ladder/rules.toml").write_text(edited)
    fresh = reloaded(catalog, match)
    assert (fresh.setup.values["top"], fresh.setup.values["gust"]) == (21, 0)
    assert (fresh.state(), len(fresh)) == (match.state(), 0)


def test_reloading_takes_new_code(catalog, start, saved, home):
    match, code = start(load=saved), home / "mods/ladder/plugin.py"
    code.write_text(code.read_text().replace("Values).stride", "Values).stride * 5"))
    fresh = reloaded(catalog, match)
    assert (len(fresh), play(fresh, "step")[0].rungs) == (0, 5)


def test_a_script_is_read_as_run_reads_its_input(start, tmp_path):
    script = tmp_path / "moves.txt"
    script.write_bytes("# mine\r\nStep\r\n\r\nundo\r\ncode\r\nleap # go\r\nfly".encode("utf-16"))
    match, twin = (start("ladder", seed=1, bots=["bold", "human"]) for _ in range(2))
    with pytest.raises(InputError, match=r"moves\.txt, line 7: 'fly' was refused"):
        run_script(match, script)
    let_bots_play(twin)
    play(twin, "leap")
    let_bots_play(twin)
    assert match.log == twin.log


def test_naming_the_saves_own_game_as_a_mod_adds_nothing(start, saved):
    plain = start(load=saved)
    assert start(load=saved, mods=[plain.ruleset.id]).log.lines == plain.log.lines
