"""Settings and records, and the kind of file that holds them."""

import errno
import json
import os
import stat
from datetime import UTC, datetime
from pathlib import Path
from unittest import mock

import pytest

from ecs import InputError
from game.mods.switches import SWITCHES
from game.storage import atomic
from game.storage.atomic import locked
from game.storage.dailies import DAILIES
from game.storage.documents import Document
from game.storage.drafts import DRAFTS
from game.storage.medals import MEDALS
from game.storage.records import RECORDS, Records, load_records, record_game, unlock
from game.storage.settings import SETTINGS, Settings, change_settings, load_settings
from game.table.storage import NotStoredError
from game.testing import play
from tests.ecs.quarry.game import mod, start
from tests.game.storage.helpers import BAD_DISKS, read_only_disk, stored_in

each_document = pytest.mark.parametrize(
    ("name", "load", "change", "default"),
    [
        ("settings.json", load_settings, lambda: change_settings(muted=True), Settings()),
        ("records.json", load_records, lambda: unlock("quarry", "rich"), Records()),
    ],
    ids=["settings", "records"],
)

DAMAGE = [b'{"format": "one"}', b'{"format": 1, "volume": 7, "games": [{}]}']
each_file = pytest.mark.parametrize(
    "document", [SETTINGS, RECORDS, DAILIES, MEDALS, SWITCHES, DRAFTS], ids=lambda one: one.name
)


def put(home, name, content):
    home.mkdir(exist_ok=True)
    (home / name).write_bytes(content)


@each_document
def test_a_first_run_has_the_defaults_and_writes_nothing(home, name, load, change, default):
    assert load() == (default, None)
    assert not home.exists()
    change()
    assert json.loads((home / name).read_bytes())["format"] == 1
    assert load()[0] != default


@each_document
def test_each_damaged_file_is_set_aside_under_a_name_of_its_own(home, name, load, change, default):
    for content in DAMAGE:
        put(home, name, content)
        value, notice = load()
        assert value == default
        assert name in notice
        assert load() == (value, notice)
        change()
        assert [kept for path, kept in stored_in(home).items() if str(path) in notice] == [content]
        assert load()[1] is None


def test_a_bad_setting_costs_only_itself_and_is_named(home):
    keys = {"undo": ["U"], "hint": 5, "pause": [], "rules": [7]}
    stored = {"format": 1, "volume": 70, "Colour Blind": True, "keys": keys}
    put(home, "settings.json", json.dumps(stored).encode())
    sound = Settings(colour_blind=True, keys={"undo": ["U"], "pause": []})
    with read_only_disk():
        assert load_settings()[0] == sound
    settings, notice = load_settings()
    assert (settings, change_settings(), load_settings()) == (sound, sound, (sound, None))
    assert all(name in notice for name in ("volume", "keys.hint", "keys.rules[0]"))
    assert json.loads((home / "settings.damaged-1.json").read_bytes()) == stored


def test_a_bad_record_costs_only_itself_and_a_date_alone_is_read(home):
    record_game("a", start(), plain=True)
    (game,) = json.loads((home / "records.json").read_bytes())["games"]
    dates = {"a": "2026-01-02", "b": "soon", "c": "2026-01-02 00:00"}
    games = [game | {"match_id": name, "finished_at": date} for name, date in dates.items()]
    put(home, "records.json", json.dumps({"games": games, "achievements": dates}).encode())
    records, notice = load_records()
    when = datetime(2026, 1, 2, tzinfo=UTC)
    assert {game.match_id: game.finished_at for game in records.games} == {"a": when, "c": when}
    assert records.achievements == {"a": when, "c": when}
    assert "games[1]: finished_at" in notice and "achievements.b" in notice


@each_file
@pytest.mark.parametrize(
    ("content", "named"),
    [
        (b'{\n"format": 1,\n"mine": [1, 2,],\n"more": 3\n}', "line 3"),
        (b'\n\n{\n"format": 1,\n}', "line 5"),
        (b'{\n"format": 1 // mine\n}', "line 2"),
        (b'{"format": 1, "vol', "truncated"),
        (b"[]", "must hold one object"),
    ],
)
def test_a_file_that_is_not_json_is_left_untouched_and_named(home, document, content, named):
    put(home, document.name, content)
    value, notice = document.load()
    with pytest.raises(InputError, match=f"{document.name} .*{named}.* mend or remove") as refusal:
        document.update(lambda stored: stored)
    assert (value, notice) == (document.kind(), str(refusal.value))
    assert stored_in(home) == {document.path: content}


@each_document
@pytest.mark.parametrize("content", [b"", b"\r\n", b"\0" * 100])
def test_a_file_with_nothing_in_it_starts_afresh(home, name, load, change, default, content):
    put(home, name, content)
    assert load() == (default, None)
    change()
    assert load()[0] != default


@pytest.mark.skipif(os.name == "nt", reason="the user folder is private there")
def test_a_private_file_is_never_open_to_other_users(home):
    secret, modes = Document("secret.json", Settings, private=True), set()
    put(home, "secret.json", b'{"volume": 7}')
    secret.path.chmod(0o644)
    secret.load()
    assert secret.path.stat().st_mode & 0o777 == 0o600
    with mock.patch("os.fsync", lambda handle: modes.add(os.fstat(handle).st_mode)):
        secret.update(lambda stored: stored)
    assert {mode & 0o777 for mode in modes if stat.S_ISREG(mode)} == {0o600}
    assert [path.stat().st_mode & 0o777 for path in stored_in(home)] == [0o600, 0o600]


@each_document
def test_a_newer_file_is_left_alone(home, name, load, change, default):
    newer = b'{"format": 2, "volume": "loud", "games": 3}'
    put(home, name, newer)
    value, notice = load()
    with pytest.raises(NotStoredError, match="from a newer Tilewright"):
        change()
    assert (value, stored_in(home)) == (default, {home / name: newer})
    assert f"{name} is from a newer Tilewright" in notice


@each_document
def test_a_file_that_cannot_be_read_just_now_is_not_taken_for_damaged(
    home, name, load, change, default
):
    change()
    before = stored_in(home)
    with mock.patch.object(Path, "open", side_effect=PermissionError(13, "Permission denied")):
        value, notice = load()
    assert (value, stored_in(home)) == (default, before)
    assert "Permission denied" in notice


@pytest.mark.parametrize(("disk", "reason"), BAD_DISKS)
def test_a_failing_disk_gives_a_message_and_harms_nothing(home, disk, reason):
    change_settings(volume=0.1)
    unlock("quarry", "rich")
    before = stored_in(home)
    for change in (lambda: change_settings(volume=0.2), lambda: record_game("a", start(), True)):
        with disk(), pytest.raises(NotStoredError, match=reason):
            change()
    assert stored_in(home) == before


def test_a_user_folder_that_is_really_a_file_gives_a_message(home):
    home.write_text("in the way")
    assert load_settings() == (Settings(), None)
    with pytest.raises(NotStoredError, match="cannot write"):
        change_settings(muted=True)


def test_a_lock_that_is_never_freed_gives_a_message_and_not_a_hang(home, monkeypatch):
    monkeypatch.setattr(atomic, "_PATIENCE_SECONDS", 0.02)
    with locked(home), pytest.raises(NotStoredError, match="another program is using it"):
        change_settings(muted=True)


def test_a_lock_need_not_be_waited_for(home):
    with locked(home), mock.patch("time.sleep", side_effect=AssertionError):  # noqa: SIM117
        with pytest.raises(NotStoredError, match="another program"), locked(home, wait=False):
            pass


def test_a_drive_that_has_no_locks_is_still_written():
    pytest.importorskip("fcntl")
    with mock.patch("fcntl.flock", side_effect=OSError(errno.ENOLCK, "No locks available")):
        change_settings(muted=True)
    assert load_settings()[0].muted


def test_changes_add_up_and_keep_keys_that_a_later_release_added(home):
    put(home, "settings.json", '{"format": 1, "rumble": true, "volume": 1}\r\n'.encode("utf-16"))
    change_settings(keys={"undo": ["Z", "BACKSPACE"]})
    expected = Settings(volume=1.0, interface_scale=2.0, keys={"undo": ["Z", "BACKSPACE"]})
    assert change_settings(interface_scale=2) == expected == load_settings()[0]
    assert json.loads((home / "settings.json").read_bytes())["rumble"] is True


@pytest.mark.parametrize(
    "change", [{"interface_scale": 0.7}, {"animation_speed": 3.1}, {"volume": float("nan")}]
)
def test_a_setting_that_would_not_load_is_never_stored(change):
    with pytest.raises(InputError, match=next(iter(change))):
        change_settings(**change)
    assert load_settings() == (Settings(), None)


def test_a_game_is_recorded_once_and_keeps_its_best_score():
    match = start(mod("quiet"), preset="short-game")
    play(match, "lay 0,0", "end", "end")
    record_game("a", match, plain=True)
    (first,) = load_records()[0].games
    assert (first.ruleset, first.preset, first.mods) == ("quarry", "short-game", ["quiet"])
    assert (first.result, first.score, first.rounds) == (None, 1, 2)
    record_game("a", match, plain=True)
    assert load_records()[0].games == [first]
    for line in ("lay 0,1", "smash 0,0"):
        play(match, line)
        record_game("a", match, plain=True)
    assert [game.score for game in load_records()[0].games] == [2]


def test_the_best_score_counts_only_plain_games_of_that_ruleset():
    for match_id, stones, plain in (("a", 2, True), ("b", 9, False), ("c", 1, True)):
        match = start(scenario={"stones": [{"at": [n, 0]} for n in range(stones)]})
        record_game(match_id, match, plain)
    records = load_records()[0]
    assert (records.best_score("quarry"), records.best_score("siege")) == (2, None)


def test_an_achievement_is_new_once_and_keeps_its_first_date():
    assert unlock("quarry", "rich")
    when = load_records()[0].achievements["quarry/rich"]
    assert (unlock("quarry", "rich"), unlock("siege", "rich")) == (False, True)
    assert load_records()[0].achievements["quarry/rich"] == when


@pytest.mark.parametrize(("volume", "music"), [(0, 0), (0.2, 0.2), (1, 0.6)])
def test_music_starts_no_louder_than_the_volume_of_an_older_file(home, volume, music):
    home.mkdir(exist_ok=True)
    (home / "settings.json").write_text(f'{{"format": 1, "volume": {volume}}}')
    assert load_settings()[0].music_volume == music
    assert change_settings(volume=0.5).music_volume == music
