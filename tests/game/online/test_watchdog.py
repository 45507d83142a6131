"""No table holds up another: a plugin that loops is stopped, and a slow one is left alone."""

import pytest

from game.launch import MatchOptions, start_match
from game.mods.catalog import Catalog
from game.online import limits
from game.online.server import FAILED
from game.storage.tables import read_table
from game.table.talk import Voice
from game.testing import start
from tests.ecs import duels

PRELUDE = """
import time
from plugins.siege import api

def spin(*_):
    while True:
        try:
            sum(range(1000))
        except Exception:
            pass

def spoil_and_spin(world, _event):
    world.progress.round += 10
    spin()

def doze(*_):
    while True:
        time.sleep(0.01)

def work(seconds):
    until = time.thread_time() + seconds
    while time.thread_time() < until:
        pass

def ponder(view, dice):
    for _ in range(30):
        work(0.02)
        yield None
    yield api.End()

def register(plugin):
"""
LAYER = """
from game.toolkit import Layer
from plugins.loopy.plugin import spin

class Spinning(Layer):
    def board(self, scene):
        if self.world.progress.round > 1:
            spin()
"""


@pytest.fixture(autouse=True)
def short_patience(monkeypatch):
    monkeypatch.setattr(limits, "SECONDS_TO_WORK", 0.3)


def write_mod(home, line):
    (mod := home / "mods" / "loopy").mkdir(parents=True)
    manifest = 'id = "loopy"\nversion = "1.0.0"\napi = 1\nkind = "code"\nneeds = ["siege"]\n'
    (mod / "mod.toml").write_text(manifest)
    (mod / "plugin.py").write_text(f"{PRELUDE}    {line}\n")
    (mod / "layer.py").write_text(LAYER)


@pytest.fixture
def modded(hosted, home):
    def table(line, **options):
        write_mod(home, line)
        (catalog := Catalog()).trust("loopy")
        match = start_match(catalog, MatchOptions("siege", seed=1, mods=["loopy"], **options))
        return hosted.host.start(match)

    return table


def test_a_system_that_loops_is_named_and_its_table_goes_back(hosted, modded, caplog):
    table = modded("plugin.system('loop', spoil_and_spin, on=api.End)")
    ann, other = hosted.program(table, 0), hosted.program(hosted.host.start(start("siege")), 0)
    played = ann.say(move := next(line for line in ann.first["legal"] if line != "end"))
    for _ in range(2):
        told = ann.say("end")
        assert told["error"].startswith("The plugin loopy failed")
        assert told["state"] == played["state"] and read_table(table.id)[0].log == [move]
    assert "after 0.3 seconds of work, and may loop for ever (loopy/plugin.py:" in caplog.text
    assert "as a moment before" in caplog.text
    assert other.say("end")["ok"] and ann.say("undo")["ok"]


def test_a_rule_that_loops_is_named(hosted, modded, caplog):
    rule = "lambda plain, world, kind: spin() if world.steps else plain(world, kind)"
    table = modded(f"plugin.wrap(api.price, {rule})")
    (ann := hosted.program(table, 0)).socket.send('{"line": "end"}')
    assert ann.close_code() == FAILED
    assert "loopy failed" in caplog.text and "may loop for ever" in caplog.text


def test_a_bot_that_loops_is_named(hosted, modded):
    table = modded("plugin.bot('spinner', spin, 'Spins.')", bots=["spinner"])
    assert hosted.until(lambda: table.fault).plugin == "loopy"


def test_a_view_that_loops_costs_its_other_screens_no_second_wait(hosted, modded, caplog):
    table = modded("plugin.layer('layer:Spinning')")
    tabs = [hosted.browser(table, 0) for _ in range(3)]
    assert hosted.program(table, 0).say("end")["ok"]
    assert [tab.close_code() for tab in tabs] == [FAILED] * 3
    assert "loopy failed while being shown" in caplog.text and "as a moment before" in caplog.text


def test_a_loop_that_sleeps_is_stopped_later(hosted, modded, monkeypatch):
    monkeypatch.setattr(limits, "SECONDS_TO_WAIT", 0.4)
    table = modded("plugin.system('loop', doze, on=api.End)")
    assert "loopy failed" in hosted.program(table, 0).say("end")["error"]


def test_waiting_for_the_processor_is_not_looping(hosted, modded):
    table = modded("plugin.system('loop', lambda *_: time.sleep(0.6), on=api.End)")
    assert hosted.program(table, 0).say("end")["ok"]


def test_a_bot_may_think_for_long_in_slices(hosted, modded):
    table = modded("plugin.bot('slow', ponder, 'Ponders.')", bots=["slow"])
    hosted.until(lambda: len(table.match) or table.fault)
    assert table.fault is None


def test_chat_and_other_tables_do_not_wait_for_a_search(hosted):
    thinking = hosted.host.start(start("siege", players=2, bots=["search:600", "human"]))
    other = hosted.program(hosted.host.start(duels.start(duels.nim())), 0)
    tab = hosted.browser(thinking, 1)
    thought = thinking.referee._bots
    Voice(thinking, thinking.visitors[0]).say("please wait")
    assert other.say("take 1")["ok"] and "please wait" in tab.text()
    assert thinking.referee._bots is thought and not len(thinking.match)
