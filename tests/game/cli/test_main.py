"""What every command shares: errors, --safe, light imports and the way into the window."""

import re
import signal
import sys
import types
from pathlib import Path

import pytest

from game import __version__
from game.mods.catalog import Catalog
from tests.game.ladder import install


@pytest.fixture
def opened(monkeypatch):
    """The calls that would have opened a window."""
    calls = []

    def run_window(catalog, options=None, **extras):
        calls.append(types.SimpleNamespace(catalog=catalog, options=options, **extras))

    monkeypatch.setitem(sys.modules, "game.window", types.SimpleNamespace(run_window=run_window))
    return calls


def test_version_and_help(cli):
    assert cli("--version") == (0, f"tilewright {__version__}\n", "")
    helped = cli("--help")
    assert helped.status == 0
    assert all(command in helped.out for command in ("play", "run", "sim", "replay"))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("rnu", "rnu"),
        ("run", "name a game"),
        ("run laddre", "did you mean 'ladder'"),
        ("run ladder --nope", "--nope"),
        ("run ladder --seed x", "--seed"),
        ("run ladder --seed 99999999999999999999", "seed"),
        ("run ladder --players 9", "not 9"),
        ("run ladder --bots wind", "unknown bot"),
        ("run ladder --bots bold,bold,bold,bold", "4 players"),
        ("run ladder --set tpo=3", "did you mean 'top'"),
        ("run ladder --set top", "KEY=VALUE"),
        ("run ladder --preset huge", "unknown preset"),
        ("run ladder --mod nope", "nope"),
        ("run ladder --view Oak", "unknown seat"),
        ("run ladder --scenario nope", "unknown scenario"),
        ("run ladder --scenario nope.toml", "cannot read"),
        ("run ladder --save .", "folder"),
        ("run --load nope.json", "cannot read"),
        ("run --code nonsense", "not a Tilewright code"),
        ("run --load a --code b", "--load and --code"),
        ("play ladder --size big", "WIDTHxHEIGHT"),
        ("play ladder --size 0x0", "each side"),
        ("play --seed 4", "name a game"),
        ("replay", "FILE"),
        ("replay nope.json --verify", "cannot read"),
        ("sim ladder --games 0", "--games"),
        ("sim ladder --workers 0", "--workers"),
        ("sim ladder --bots human", "only bots"),
        ("sim ladder --vs tpo=1", "--vs"),
        ("sim ladder --seed 9223372036854775807", "seed"),
        ("sim ladder --csv a --report a", "same file"),
        ("sim ladder --report home/mods/ladder/mod.toml/a.html", "not a folder"),
        ("sim ladder --workers 2 --scheduler nowhere://", "choose one"),
        ("sim ladder --scheduler nowhere://", "--scheduler"),
        ("--safe run ladder", "unknown game"),
        ("run ladder --safe", "unknown game"),
    ],
)
def test_a_mistake_gets_one_line_that_names_it(cli, line, cause):
    ran = cli(line)
    assert cause in ran.complaint
    assert ran.out == ""


def test_a_plugin_that_cannot_register_is_named(cli, home):
    install(home, "broken", code="def register(plugin):\n    raise ValueError('one\\ntwo')")
    assert "broken" in cli("run ladder --mod broken").complaint


def test_the_menu_opens_with_no_arguments_or_a_bare_play(cli, opened):
    for line in ("", "--safe", "play --screenshot menu.png --size 700X900"):
        assert cli(line).status == 0
    bare, safe, pictured = opened
    assert (bare.options, bare.catalog.safe, safe.catalog.safe) == (None, False, True)
    assert pictured.options.ruleset is None
    assert (pictured.screenshot, pictured.size) == (Path("menu.png"), (700, 900))


def test_only_play_adds_the_enabled_mods_and_only_to_a_new_game(cli, home, opened):
    install(home, "long-legs", rules="stride = 5")
    Catalog().set_enabled("long-legs", True)
    assert cli("run ladder --json --save a.json", stdin="step").replies[-1]["state"]["score"] == 1
    for line in ("play Ladder", "play ladder --load a.json", "replay a.json"):
        assert cli(line).status == 0
    assert [call.options.mods for call in opened[:2]] == [("long-legs",), ()]
    assert opened[2].replay == Path("a.json")


def test_a_save_cannot_switch_on_code(cli, home):
    install(home, "stranger", code="open('ran', 'w').close()\ndef register(plugin): pass")
    cli("run ladder --mod stranger --save a.json")
    Path("ran").unlink()
    for line in ("run ladder", "sim ladder"):
        assert "--mod stranger" in cli(f"{line} --load a.json").complaint
    assert "not enabled" in cli("replay a.json --verify").complaint
    assert not Path("ran").exists()
    assert cli("run ladder --load a.json --mod Stranger").status == 0
    assert cli("replay a.json --verify --mod ladder,stranger").status == 0


@pytest.mark.parametrize(
    "line", ["run borderlines", "sim borderlines --games 1", "replay a.json --verify", "mods list"]
)
def test_headless_commands_import_no_graphics(cli, spawn, line):
    cli("run borderlines --save a.json", stdin="end")
    process = spawn(line, python=["-X", "importtime"])
    imported = set(re.findall(r"\| +(\w+)", process.communicate()[1].decode()))
    assert process.returncode == 0
    assert "esper" in imported
    assert not imported & {"arcade", "pyglet", "pymunk", "PIL"}


def test_output_survives_an_ascii_console(spawn, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    out, err = spawn("run ladder").communicate("step\n\u265e".encode())
    assert b"Ash climbs 1 ?" in out
    assert b"unknown command '?'" in out
    assert err == b""


def test_a_closed_pipe_gets_one_line_and_the_game_is_saved(spawn):
    process = spawn("run ladder --json --save a.json")
    process.stdout.readline()
    process.stdout.close()
    process.stdin.write(b"step\n")
    process.stdin.close()
    assert process.wait() == 1
    assert len(process.stderr.readlines()) == 1
    assert b'"log":["step"]' in Path("a.json").read_bytes()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl+C to one process")
def test_each_line_is_answered_at_once_and_ctrl_c_saves(spawn):
    process = spawn("run ladder --json --save a.json")
    process.stdout.readline()
    process.stdin.write(b"step\n")
    process.stdin.flush()
    assert process.stdout.readline().startswith(b'{"ok": true')
    process.send_signal(signal.SIGINT)
    assert process.wait() == 130
    assert process.stderr.read() == b"tilewright: interrupted\n"
    assert b'"log":["step"]' in Path("a.json").read_bytes()
