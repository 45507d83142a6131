"""Real processes: killed in the middle of saving, and running two at a time."""

import random
import time

from ecs.formats.saves import load_save, read_save_file
from game.storage.autosaves import Autosaver, autosaves_in
from game.storage.library import list_saves, open_entry
from game.storage.records import load_records, unlock
from game.storage.settings import change_settings, load_settings
from game.testing import play
from tests.ecs.quarry.game import start
from tests.ecs.quarry.helpers import gold
from tests.game.storage.helpers import autosaved, other_copy

PRELUDE = """
import sys
from ecs.formats.saves import load_save
from game.storage.autosaves import Autosaver
from game.storage.library import *
from game.storage.records import unlock
from game.storage.settings import change_settings
from game.testing import play
from tests.ecs.quarry.game import start
"""

# It prints each round once all of that round's files are written. The padding makes writing,
# and not play, take most of its time.
SAVES_FOR_EVER = f"""{PRELUDE}
match, saver = start(scenario={{"round": int(sys.argv[1])}}), Autosaver("a")
notes = {{"padding": "x" * 1_000_000}}
while True:
    now = match.world.progress.round
    saver.save(match, notes)
    save_slot("mine", match, "a", notes)
    change_settings(tutorials_seen=[str(now)])
    saver.flush()
    print(now, flush=True)
    play(match, "end", "end")
"""

CONTINUES_WHEN_TOLD = f"""{PRELUDE}
match = open_entry(list_saves()[0], lambda save: load_save(start().ruleset, save))[0]
saver = Autosaver("a")
print("ready", flush=True)
input()
for n in range(20):
    play(match, "take 2")
    saver.save(match)
    saver.flush()
    unlock("theirs", str(n))
    change_settings(volume=n / 100)
sys.exit(saver.problem)
"""

QUITS_AT_ONCE = f"""{PRELUDE}
print("ready", flush=True)
Autosaver("a").save(start(), {{"padding": "x" * 5_000_000}})
"""


def opener(save):
    return load_save(start().ruleset, save)


def test_killed_at_any_moment_the_previous_or_the_new_save_opens_whole(soak):
    dice, first = random.Random(7), 1
    for _ in range(soak(4, 100)):
        with other_copy(SAVES_FOR_EVER, first) as game:
            time.sleep(dice.uniform(0, 0.08))
            game.kill()
            written = max(map(int, game.stdout.read().split()), default=first)
        entries, (settings, notice) = list_saves(), load_settings()
        assert (sorted(entry.auto for entry in entries), notice) == ([False, True], None)
        assert int(settings.tutorials_seen[0]) in (written, written + 1)
        for entry in entries:
            match, _, notice = open_entry(entry, opener)
            assert notice is None
            assert match.world.progress.round in (written, written + 1)
            for older in autosaves_in(entry.path.parent):
                opener(read_save_file(older))
        first = written + 2


def test_a_save_asked_for_just_before_quitting_is_written():
    with other_copy(QUITS_AT_ONCE) as game:
        assert game.wait(60) == 0
    assert [entry.problem for entry in list_saves()] == [None]


def continue_here(match, saver):
    for n in range(20):
        play(match, "take 1")
        saver.save(match)
        saver.flush()
        unlock("mine", str(n))
        change_settings(interface_scale=1 + n / 100)
    assert saver.problem is None


def assert_both_copies_kept_everything():
    assert sorted(gold(open_entry(entry, opener)[0])[0] for entry in list_saves()) == [24, 44]
    assert [len(autosaves_in(entry.path.parent)) for entry in list_saves()] == [3, 3]
    (records, _), (settings, _) = load_records(), load_settings()
    assert (len(records.achievements), settings.volume, settings.interface_scale) == (
        40,
        0.19,
        1.19,
    )


def test_two_copies_continuing_one_match_at_once_both_keep_their_game_records_and_settings():
    match, saver = autosaved("a", rounds=2), Autosaver("a")
    with other_copy(CONTINUES_WHEN_TOLD) as game:
        print(file=game.stdin, flush=True)
        continue_here(match, saver)
        assert game.wait(60) == 0
    assert_both_copies_kept_everything()


def test_a_copy_that_sat_idle_does_not_save_over_what_the_other_played_meanwhile():
    match = autosaved("a", rounds=2)
    with other_copy(CONTINUES_WHEN_TOLD) as game:
        continue_here(match, Autosaver("a"))
        print(file=game.stdin, flush=True)
        assert game.wait(60) == 0
    assert_both_copies_kept_everything()
