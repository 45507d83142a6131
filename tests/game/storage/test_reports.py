import tempfile

import pytest

from ecs import PluginFault
from ecs.formats.saves import read_save_file
from game import __version__
from game.launch import MatchOptions, open_replay, start_match
from game.mods.catalog import Catalog
from game.storage.autosaves import Autosaver
from game.storage.library import list_saves, read_save
from game.storage.reports import report_crash
from game.testing import play
from game.testing import start as start_installed
from tests.ecs.quarry.game import Lay, Purse, mod, start
from tests.ecs.quarry.helpers import play_at_random, snapshot
from tests.game.storage.helpers import BAD_DISKS, autosaved


def raised(error):
    try:
        raise error
    except BaseException as caught:
        return caught


def test_an_unexpected_error_saves_the_match_and_writes_a_report_that_replays_it(home):
    catalog = Catalog()
    match = play_at_random(start_installed(catalog.games()[0].id), 25)
    path = report_crash(raised(KeyError("no sprite")), match, "a")
    report = read_save_file(path)
    crash = report.notes["crash"]
    assert list((home / "reports").iterdir()) == [path]
    assert (crash["version"], crash["traceback"][-1]) == (__version__, "KeyError: 'no sprite'")
    assert "Python" in crash["platform"]
    assert snapshot(start_match(catalog, MatchOptions(load=path))) == snapshot(match)
    replay = open_replay(catalog, report)
    assert (replay.problem, replay.length) == (None, len(match))
    assert read_save(list_saves()[0])[0].snapshot == snapshot(match)


def test_the_autosave_keeps_its_notes_and_the_match_can_go_on_saving():
    match, saver = autosaved("a", rounds=3, notes={"plain": False}), Autosaver("a")
    play(match, "end", "end")
    report_crash(raised(ValueError()), match, "a", {"plain": False})
    (entry,) = list_saves()
    assert (entry.round, read_save(entry)[0].notes["plain"]) == (4, False)
    saver.save(match)
    assert [entry.match_id for entry in list_saves()] == ["a"]


@pytest.mark.parametrize(
    ("error", "seen"), [(ValueError, PluginFault), (KeyboardInterrupt, KeyboardInterrupt)]
)
def test_a_command_that_broke_off_halfway_is_not_in_the_save(error, seen):
    def fail(_world, _command):
        raise error

    match = start(mod("clumsy", lambda plugin: plugin.system("x", fail, on=Lay, after="pay")))
    play(match, "take 1")
    whole = snapshot(match)
    with pytest.raises(seen) as caught:
        match.play("lay 0,0")
    report = read_save_file(report_crash(caught.value, match, "a"))
    assert (report.snapshot, report.log) == (whole, ["take 1"])
    assert read_save(list_saves()[0])[0].snapshot == whole


def test_a_world_that_the_error_left_impossible_is_rebuilt_from_its_log():
    match = play_at_random(start(), 30)
    whole = snapshot(match)
    match.world.one(Purse).gold = object()
    assert read_save_file(report_crash(raised(ValueError()), match, None)).snapshot == whole
    assert list_saves() == []


@pytest.mark.parametrize("match", [None, object()], ids=["none", "broken"])
def test_with_no_match_to_save_the_report_is_plain_text(match):
    text = report_crash(raised(ValueError("caf\udce9")), match, "a").read_text(encoding="utf-8")
    assert text.startswith(f"Tilewright {__version__} on ")
    assert text.endswith("ValueError: caf\\udce9\n")


def test_the_report_goes_to_the_temporary_folder_if_the_user_folder_fails(
    home, tmp_path, monkeypatch
):
    home.write_text("in the way")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    path = report_crash(raised(ValueError()), start(), "a")
    assert (path.parent, read_save_file(path).ruleset) == (tmp_path, "quarry")


@pytest.mark.parametrize("disk", dict(BAD_DISKS))
def test_with_nowhere_to_write_it_still_never_raises(disk):
    with disk():
        assert report_crash(raised(ValueError()), start(), "a") is None
