"""`tilewright serve` as a process: its flags, its line and its manual's bot."""

import json
import random
import re
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from game.cli import run_command
from game.launch import MatchOptions
from game.mods.catalog import Catalog
from game.online.serving import hosting
from game.storage.tables import read_table, table_file
from game.testing import start
from tests.game.online.visitors import PATIENCE, serving

MANUAL = Path(__file__).parents[3] / "docs" / "online.md"


def test_the_manuals_bot_plays_a_whole_game_from_the_json_line(tmp_path, soak):
    (bot,) = re.findall(r"```python\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
    assert len(bot.splitlines()) <= 20
    (file := tmp_path / "bot.py").write_text(bot, "utf-8")
    options = f"{soak('siege', 'babel')} --players 3 --bots human,random,human --seed 1 --port 0"
    with serving(*options.split()) as (process, line):
        assert list(line) == ["table", "owner", "watch", "seats"]
        assert list(line["watch"]) == ["link", "socket"]
        assert [list(seat) for seat in line["seats"]] == [["seat", "name", "link", "socket"]] * 2
        assert [seat["seat"] for seat in line["seats"]] == [0, 2]
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+/#[0-9a-f]{32}", line["owner"])
        bots = [
            subprocess.Popen([sys.executable, file, seat["socket"]], stdout=subprocess.PIPE)
            for seat in line["seats"]
        ]
        results = {each.communicate(timeout=10 * PATIENCE)[0].strip() for each in bots}
        assert results in ({b"won"}, {b"lost"})
        process.terminate()
        assert process.stdout.read() == b""


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("siege --port {port}", "is in use by another program; choose another with --port"),
        ("--table nothing", "there is no table nothing"),
        ("--table ../saves", "letters, digits and dashes"),
        ("--seed 1", "name a game"),
        ("siege --bind somewhere", "one of this machine's addresses"),
        ("siege --public-url example", "https://HOST"),
    ],
)
def test_a_mistake_is_named_and_leaves_no_table(arguments, words, capsys, home):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert run_command(["serve", *arguments.format(port=taken.getsockname()[1]).split()]) == 1
    assert words in capsys.readouterr().err and not (home / "tables").exists()


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda save: save["notes"]["table"].update(format=99), "newer Tilewright"),
        (lambda save: save["notes"]["table"].update(watch=""), "damaged"),
        (lambda save: save["notes"]["table"].update(places=[]), "damaged"),
        (lambda save: save["notes"].pop("table"), "damaged"),
    ],
)
def test_a_table_that_cannot_be_read_is_left_as_it_is(hosted, spoil, words, capsys):
    hosted.host.hall.close(hosted.host.start(start("siege"), "old"))
    spoil(save := json.loads(table_file("old").read_bytes()))
    table_file("old").write_text(text := json.dumps(save))
    assert run_command(["serve", "--table", "old", "--port", "0"]) == 1
    assert words in capsys.readouterr().err and table_file("old").read_text() == text


def test_one_table_is_never_hosted_twice(hosted, capsys, monkeypatch):
    monkeypatch.setattr("game.storage.atomic._PATIENCE_SECONDS", 0)
    hosted.host.start(start("siege"), "ours")
    assert run_command(["serve", "--table", "ours", "--port", "0"]) == 1
    assert "being hosted already" in capsys.readouterr().err


def test_a_table_resumes_by_its_id_alone_with_the_mod_that_it_was_started_with(home):
    (mod := home / "mods" / "quiet").mkdir(parents=True)
    manifest = 'id = "quiet"\nversion = "1.0.0"\napi = 1\nkind = "code"\nneeds = ["siege"]\n'
    (mod / "mod.toml").write_text(manifest)
    (mod / "plugin.py").write_text("def register(plugin):\n    print('not among the links')\n")
    with serving("siege", "--mod", "quiet", "--port", "0") as (_, first):
        pass
    with serving("--table", first["table"]) as (_, again):
        assert again == first


def ask(socket, line, **more):
    socket.send(json.dumps({"line": line, **more}))
    return next(told for told in map(json.loads, socket) if told["reply"])


def test_connections_dropped_at_random_play_nothing_twice_and_lose_nothing(hosted, soak):
    dice, table, meant = random.Random(2), hosted.host.start(start("babel", players=3)), []
    sockets = [hosted.program(table, seat) for seat in range(3)]
    for _ in range(soak(15, 400)):
        if not table.referee.waiting():
            break
        seat, steps = table.referee.waiting()[0], table.match.world.steps
        line = dice.choice(sockets[seat].catch_up()["legal"])
        sockets[seat].socket.send(json.dumps({"line": line, "steps": steps}))
        for _ in range(dice.randrange(4)):
            hosted.host.tick()
        sockets[seat].socket.socket.shutdown(socket.SHUT_RDWR)
        sockets[seat] = hosted.program(table, seat)
        # Not knowing whether it arrived, it sends the line again.
        sockets[seat].say(line, steps=steps)
        meant += [] if seat in table.referee.passed else [line]
        assert table.match.log.lines == meant
    hosted.until(lambda: len(table.visitors) == 3)


@pytest.mark.parametrize(("settings", "plain"), [((), True), (("income.gold=30",), False)])
def test_a_usual_game_counts_for_an_owner_who_takes_a_seat(settings, plain):
    options = MatchOptions("borderlines", settings=settings)
    with hosting(Catalog(safe=True), options, "127.0.0.1", 0, None, None, print) as served:
        assert read_table(served.table.id)[1].plain is plain
