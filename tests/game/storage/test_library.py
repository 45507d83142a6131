import json
import os
import re
import threading

import pytest

from ecs import InputError
from ecs.formats.saves import NewerFormatError, encode_save, load_save, read_save_file, save_of
from game.storage import autosaves
from game.storage.autosaves import Autosaver, new_match_id
from game.storage.library import (
    delete_save,
    list_saves,
    open_entry,
    read_save,
    save_slot,
    save_to_continue,
    slot_exists,
)  # fmt: skip
from game.table.storage import NotStoredError
from game.testing import play
from tests.ecs.quarry.game import start
from tests.ecs.quarry.helpers import snapshot
from tests.game.storage.helpers import BAD_DISKS, autosaved, read_only_disk, stored_in


def opener(save):
    return load_save(start().ruleset, save)


def rounds_kept(home):
    return [opener(read_save_file(path)).state()["round"] for path in sorted(stored_in(home))]


def edit(path, **changes):
    path.write_text(json.dumps(json.loads(path.read_bytes()) | changes))


def test_a_first_run_lists_nothing_and_writes_nothing(home):
    assert (list_saves(), slot_exists("any"), home.exists()) == ([], False, False)


def test_a_match_keeps_its_last_three_autosaves_under_one_entry(home):
    match_id = new_match_id()
    match = autosaved(match_id, rounds=12, notes={"plain": True})
    (entry,) = list_saves()
    assert rounds_kept(home) == [10, 11, 12]
    assert (entry.auto, entry.match_id, entry.problem) == (True, match_id, None)
    assert (entry.ruleset, entry.title, entry.round) == ("quarry", "Quarry", 12)
    loaded, save, notice = open_entry(entry, opener)
    assert (snapshot(loaded), save.notes["plain"], notice) == (snapshot(match), True, None)


def test_a_new_game_never_overwrites_another_and_the_newest_is_listed_first():
    autosaved("first", rounds=3)
    won = start(values={"goal": 4})
    play(won, "take 1")
    save_slot("Victory", won, "second")
    autosaved("third", rounds=2)
    assert [(e.match_id, e.name, e.auto, e.result, e.over) for e in list_saves()] == [
        ("third", "Autosave", True, None, False),
        ("second", "Victory", False, "won", True),
        ("first", "Autosave", True, None, False),
    ]


def redate(match_id, date):
    (entry,) = (entry for entry in list_saves() if entry.match_id == match_id)
    notes = json.loads(entry.path.read_bytes())["notes"]
    edit(entry.path, notes={"summary": notes["summary"] | {"saved_at": date}})


@pytest.mark.parametrize("date", ["2999-01-01T00:00:00Z", "9999-12-31T23:59:59-23:00"])
def test_continue_follows_the_order_of_play_whatever_the_dates_say(home, date):
    for match_id in ("a", "b", "c", "b"):
        autosaved(match_id, rounds=2)
    redate("a", date)
    redate("b", "0001-01-01T00:00:00Z")
    assert [entry.match_id for entry in list_saves()] == ["b", "c", "a"]
    assert all(entry.saved_at.astimezone().year < 2999 for entry in list_saves())
    assert save_to_continue({"quarry"}).match_id == "b"
    (home / "saves/.order").unlink()  # As the first release left its saves.
    assert save_to_continue({"quarry"}).match_id == "c"


def test_continue_passes_over_strays_copies_and_games_that_are_gone(home):
    match = autosaved("mine", rounds=2)
    (home / "saves/notes.json").write_text('{"gold": 5}')
    (home / "saves/copied.json").write_bytes(encode_save(save_of(match)))
    assert (save_to_continue({"quarry"}).match_id, len(list_saves())) == ("mine", 3)
    assert save_to_continue({"siege"}) is None


def test_continue_opens_a_match_itself_and_not_a_slot_that_was_copied_from_it():
    match = autosaved("mine", rounds=2)
    autosaved("other", rounds=3)
    save_slot("Before the battle", match, "mine")
    entry = save_to_continue({"quarry"})
    assert (entry.match_id, entry.auto) == ("mine", True)
    delete_save(entry)
    assert save_to_continue({"quarry"}).name == "Before the battle"


def test_saving_does_not_wait_for_the_disk_and_holds_the_moment_it_was_asked(home, monkeypatch):
    disk_is_ready, write = threading.Event(), autosaves.write_atomically

    def slowly(path, content):
        assert disk_is_ready.wait(30)
        write(path, content)

    monkeypatch.setattr(autosaves, "write_atomically", slowly)
    match, saver = start(), Autosaver("a")
    for _ in range(9):
        saver.save(match)
        play(match, "end", "end")
    assert stored_in(home) == {}
    disk_is_ready.set()
    saver.flush()
    assert (saver.problem, rounds_kept(home)) == (None, [7, 8, 9])


@pytest.mark.parametrize("damage", [b"", b'{"format": 1, "ruleset": "qua', b"\0" * 500])
def test_continue_falls_back_past_a_damaged_autosave_and_says_so(damage):
    autosaved("a", rounds=5)
    list_saves()[0].path.write_bytes(damage)
    (entry,) = list_saves()
    save, notice = read_save(entry)
    assert (entry.round, entry.problem, opener(save).state()["round"]) == (4, None, 4)
    assert "latest autosave is damaged" in notice


def test_it_falls_back_past_an_impossible_position_too(home):
    autosaved("a", rounds=5)
    oldest, older, newest = sorted(stored_in(home))
    edit(newest, players=7)
    older.write_bytes(b"{")
    match, _, notice = open_entry(list_saves()[0], opener)
    assert match.state()["round"] == 3
    assert "no such table" in notice
    edit(oldest, seats=[])
    with pytest.raises(InputError, match="no such table"):
        open_entry(list_saves()[0], opener)


def test_saves_that_are_all_damaged_are_listed_with_the_problem_and_kept(home):
    save_slot("mine", autosaved("a", rounds=3), "a")
    for path in stored_in(home):
        path.write_bytes(b"{oops")
    entries = list_saves()
    assert ["not valid JSON" in entry.problem for entry in entries] == [True, True]
    with pytest.raises(InputError, match="not valid JSON"):
        read_save(entries[0])
    assert len(stored_in(home)) == 3


def test_a_newer_autosave_is_refused_by_name_and_not_passed_over():
    autosaved("a", rounds=5)
    edit(list_saves()[0].path, format=2)
    (entry,) = list_saves()
    assert "from a newer Tilewright" in entry.problem
    with pytest.raises(NewerFormatError):
        open_entry(entry, opener)


@pytest.mark.parametrize(("disk", "reason"), BAD_DISKS)
def test_a_failing_disk_gives_a_message_and_play_goes_on(home, disk, reason):
    match, saver = autosaved("a", rounds=5), Autosaver("a")
    save_slot("mine", match, "a")
    before = stored_in(home)
    play(match, "end", "end")
    with disk():
        saver.save(match)
        saver.flush()
        with pytest.raises(NotStoredError, match=reason):
            save_slot("mine", match, "a")
    assert reason in saver.problem
    assert stored_in(home) == before
    saver.save(match)
    assert (list_saves()[0].round, saver.problem) == (6, None)


NAMES = [
    "My game", "my-game", "my game!", "CON", "nul.txt", "../../escape", "C:\\temp\\x", "a/b", "a:b",
    ".", "..", ".hidden", "dot.", '<>"|?*', "戦い", "戦", "🏰", "👩‍👩‍👧",
    "x" * 400, "x" * 401, "Untitled",
]  # fmt: skip


def test_any_name_is_a_slot_of_its_own_in_a_file_that_every_system_allows(home):
    match = start()
    for name in NAMES:
        assert not slot_exists(name)
        path = save_slot(name, match, "a")
        assert slot_exists(name)
        assert path.parent == home / "saves"
        assert re.fullmatch(r"[a-z0-9-]{1,41}-[0-9a-f]{12}\.json", path.name)
    assert sorted(entry.name for entry in list_saves()) == sorted(NAMES)


@pytest.mark.parametrize(
    ("name", "same"),
    [("Late Game", " late\tGAME\n"), ("Zo\u00eb", "Zoe\u0308"), ("", " \0\udcff")],
    ids=["case", "accent", "blank"],
)
def test_saving_under_the_same_name_replaces_the_slot(name, same):
    match = start()
    save_slot(name, match, "a")
    assert list_saves()[0].round == 1
    play(match, "end", "end")
    assert slot_exists(same)
    save_slot(same, match, "a")
    assert [entry.round for entry in list_saves()] == [2]


@pytest.mark.parametrize("match_id", ["../../escape", "", "A/B", "x" * 500], ids=range(4))
def test_a_match_id_from_a_strangers_save_stays_in_the_saves_folder(home, match_id):
    autosaved(match_id, rounds=2)
    (entry,) = list_saves()
    assert entry.path.parent.parent == home / "saves"
    autosaved(entry.match_id, rounds=3)
    assert [entry.round for entry in list_saves()] == [3]


def test_a_save_copied_into_the_folder_is_listed_and_other_files_are_not(home):
    match = autosaved("a", rounds=4)
    (home / "saves" / "From Home.JSON").write_bytes(b"\xef\xbb\xbf" + encode_save(save_of(match)))
    (home / "saves" / "notes.txt").write_text("shopping")
    (home / "saves" / "empty").mkdir()
    (entry,) = (entry for entry in list_saves() if not entry.auto)
    assert (entry.name, entry.round, entry.problem) == ("From Home", 4, None)
    assert (snapshot(open_entry(entry, opener)[0]), len(list_saves())) == (snapshot(match), 2)


def test_deleting_removes_one_entry_whole(home):
    save_slot("mine", autosaved("a", rounds=5), "a")
    slot, auto = list_saves()
    with read_only_disk(), pytest.raises(NotStoredError, match="cannot delete"):
        delete_save(auto)
    delete_save(auto)
    delete_save(auto)
    assert list(stored_in(home)) == [slot.path]
    delete_save(slot)
    assert list_saves() == []
    with pytest.raises(InputError, match="cannot read"):
        read_save(slot)


def test_an_old_half_written_file_is_swept_but_one_in_progress_is_not(home):
    save_slot("mine", start(), "a")
    old, fresh = home / "saves" / ".old.tmp", home / "saves" / ".fresh.tmp"
    old.touch()
    fresh.touch()
    os.utime(old, (10**9, 10**9))
    save_slot("mine", start(), "a")
    assert (old.exists(), fresh.exists(), len(list_saves())) == (False, True, 1)
