"""Codes that are pasted, and files that are dropped on the window."""

import base64
import random
import textwrap
import zlib

import pytest

from ecs import InputError
from ecs.formats.codes import code_of
from game.challenges.ladder import ladder
from game.conformance.challenges import check_challenge
from game.editor.sharing import scenario_code, scenario_in, write_mod
from game.launch import MatchOptions, start_match
from game.screens.mods import Mods
from game.storage.library import save_slot
from game.storage.scenarios import own_scenarios

TEXT = """\
title = "Café"  # a comment
hazards = []

[challenge]
when = "round >= 2"
solution = "end"
"""
PLUGINS = ["siege", "siege-hazards"]
CODE = scenario_code(PLUGINS, TEXT)


@pytest.mark.parametrize(
    "message",
    [
        CODE,
        f"Try this: {CODE} It took me ages",
        f"```\n{CODE[:-1]}\n```",
        textwrap.indent(textwrap.fill(CODE, 30), "> ").replace("\n", "\r\n"),
    ],
    ids=["bare", "in a sentence", "fenced", "quoted in a mail"],
)
def test_a_code_is_found_however_it_travelled(message):
    assert scenario_in(message) == (PLUGINS, TEXT)


def test_a_damaged_code_is_refused_and_never_misread():
    dice = random.Random(1)
    for _ in range(200):
        place = dice.randrange(len("TS1.siege."), len(CODE) - 3)
        swapped = CODE[:place] + ("A" if CODE[place] != "A" else "B") + CODE[place + 1 :]
        for damaged in (swapped, CODE[:place]):
            with pytest.raises(InputError, match="cut short or altered"):
                scenario_in(damaged)


def test_codes_have_limits_and_a_format():
    bomb = base64.b64encode(zlib.compress(b" " * 2**25)).decode()
    for code, words in [
        (f"TS1.siege.{bomb}.", "past the limit of 2 MB"),
        (CODE + " " * 2**20, "too long"),
        (CODE.replace("TS1", "TS2", 1), "newer Tilewright"),
    ]:
        with pytest.raises(InputError, match=words):
            scenario_in(code)


def test_a_pasted_challenge_is_kept_once_and_joins_its_games_ladder(desk):
    for _ in range(2):
        desk.go.main_menu()
        desk.front_end.clipboard = CODE
        desk.app.router.key_down("V", shift=False, control=True)
        desk.press("Keep and play")
    assert [own.file.read_text("utf-8") for own in own_scenarios()] == [TEXT]
    assert ladder(desk.catalog, "siege")[-1][:2] == ("own:siege+siege-hazards/cafe", "Café")


@pytest.mark.parametrize(
    ("pasted", "words"),
    [
        ("", "The clipboard is empty"),
        ("hello", "not a Tilewright code"),
        (scenario_code(["siege", "absent"], TEXT), "needs absent, which is not installed"),
        (scenario_code(["siege"], "pieces = 3"), "cannot be played as it is"),
        (scenario_code(["siege"], "= ="), "not valid TOML"),
    ],
    ids=["nothing", "words", "another mod", "impossible", "no TOML"],
)
def test_what_cannot_open_says_why(desk, pasted, words):
    desk.front_end.clipboard = pasted
    desk.press("Paste code")
    assert words in desk.text()


def test_a_positions_code_and_a_dropped_save_open(desk):
    match = start_match(desk.catalog, MatchOptions("borderlines", seed=4))
    match.play("end")
    desk.front_end.clipboard = code_of(match)
    desk.press("Paste code")
    assert desk.screen.session.match.state() == match.state()
    match.play("end")
    desk.go.open_file(save_slot("Dropped", match, "dropped"))
    assert desk.screen.session.match.state() == match.state()


@pytest.mark.parametrize("name", ["cafe.toml", "CAFE.TOML.txt"])
def test_a_dropped_scenario_finds_its_game_and_its_mod(desk, tmp_path, name):
    (file := tmp_path / name).write_text(TEXT, "utf-8-sig")
    desk.go.open_file(file)
    desk.press("Play once")
    assert [source.id for source in desk.screen.session.match.ruleset.sources] == PLUGINS
    assert not own_scenarios()


def test_a_shared_mod_installs_passes_its_check_and_changes_no_other_game(desk):
    desk.go.open_file(write_mod(PLUGINS, "Café", TEXT))
    desk.press("Install", "Play it now")
    match = desk.screen.session.match
    assert match.state()["challenge"]["title"] == "Café"
    assert ladder(desk.catalog, "siege")[-1].id == "siege-cafe/cafe"
    assert desk.catalog.enabled_for("siege") == []
    file = desk.catalog.named("siege-cafe").challenges()["cafe"]
    assert check_challenge(match.ruleset, file)[1] is None


def test_installing_a_dropped_mod_runs_none_of_its_code(desk, tmp_path):
    (folder := tmp_path / "loud").mkdir()
    ran = tmp_path / "ran"
    (folder / "mod.toml").write_text('id = "loud"\nversion = "1"\napi = 1\nneeds = ["siege"]')
    (folder / "plugin.py").write_text(f"open({str(ran)!r}, 'w').close()")
    desk.go.open_file(folder)
    assert "contains Python" in desk.text()
    desk.press("Install")
    assert isinstance(desk.screen, Mods)
    (scenario := tmp_path / "cafe.toml").write_text(TEXT, "utf-8")
    desk.go.open_file(scenario)
    desk.front_end.clipboard = scenario_code(["siege", "loud"], TEXT)
    desk.go.paste_code()
    assert "is not enabled" in desk.text()
    assert not ran.exists()


@pytest.mark.parametrize("name", ["cat.png", "notes.toml", "empty.json", "broken.zip", "missing"])
def test_any_other_file_is_explained(desk, tmp_path, name):
    if name != "missing":
        (tmp_path / name).write_text("" if "empty" in name else "cats = 3")
    desk.go.open_file(tmp_path / name)
    assert desk.app.dialogs[-1].title == f"{name} does not open"
