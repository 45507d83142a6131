"""Replays: seeking, playing on and finding where a log diverges."""

import functools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from ecs import let_bots_play
from ecs.core.snapshot import take_snapshot
from ecs.formats.saves import log_of, save_of
from ecs.matches.replay import Replay
from ecs.opening import new_match
from game.mods.catalog import Catalog
from game.testing import play


@functools.cache
def campaign():
    match = new_match(Catalog(safe=True).build("borderlines"), bots=["steward"])
    let_bots_play(match)
    return match


def replay_of(**changes):
    match = campaign()
    return Replay(match.ruleset, match.setup, log_of(replace(save_of(match), **changes)))


def with_line(number, line):
    lines = list(campaign().log.lines)
    lines[number] = line
    return lines


def final():
    return take_snapshot(campaign().world)


@settings(derandomize=True, deadline=None, database=None, max_examples=15)
@given(st.lists(st.integers(-5, 120), min_size=2, max_size=6))
def test_any_path_of_seeks_ends_as_a_straight_run_does(positions):
    wandering, straight = replay_of(), replay_of()
    for position in positions:
        wandering.seek(position)
    straight.seek(positions[-1])
    assert wandering.position == max(0, min(positions[-1], len(campaign())))
    assert save_of(wandering.match) == save_of(straight.match)


def test_a_step_back_replays_no_more_than_a_round_or_two():
    replay = replay_of()
    replay.seek(replay.length)
    replay.seek(replay.length - 1)
    assert len(replay.match.outcomes) < replay.length / 2


def test_play_goes_on_from_any_position_with_the_log_so_far():
    replay = replay_of()
    assert replay.verify(final())
    replay.seek(40)
    match = replay.match
    play(match, "end")
    assert match.log.lines == [*campaign().log.lines[:40], "end"]
    assert Replay(match.ruleset, match.setup, match.log).verify(take_snapshot(match.world))
    replay.seek(replay.length)
    assert take_snapshot(replay.match.world) == final()


def test_a_replay_that_may_keep_few_keyframes_still_seeks_anywhere(monkeypatch):
    roomy = replay_of()
    monkeypatch.setattr("ecs.matches.replay._MOST_KEYFRAME_BYTES", 1500)
    tight = replay_of()
    assert tight.verify(final())
    assert sum(len(keyframe.packed) for keyframe in tight._keyframes) <= 1500
    for position in (tight.length, 3, 40, 39):
        tight.seek(position)
        roomy.seek(position)
        assert take_snapshot(tight.match.world) == take_snapshot(roomy.match.world)


def test_a_refused_command_ends_the_replay_there():
    replay = replay_of(log=with_line(5, "fly"))
    replay.seek(99)
    assert (replay.position, replay.length, replay.step()) == (5, 5, None)
    assert replay.problem.startswith("command 6, 'fly', diverges: unknown command")


def test_marks_find_a_divergence_that_shows_only_later():
    replay = replay_of(log=with_line(1, "end"))
    assert not replay.verify(final())
    assert replay.problem.startswith("command 2, 'end', diverges")
    assert (replay.position, replay.length) == (0, 1)


def test_other_marks_alone_are_no_divergence():
    assert replay_of(marks=["0000"] * len(campaign())).verify(final())


@pytest.mark.parametrize(("part", "field"), [("realm", "gold"), ("progress", "round")])
def test_an_altered_position_is_named(part, field):
    saved = final()
    next(entity for entity in saved.entities if part in entity)[part][field] += 1
    replay = replay_of()
    assert not replay.verify(saved)
    assert replay.problem.endswith(f"differs in {part}")


def test_a_save_from_before_a_field_was_added_still_verifies():
    saved = final()
    del saved.entities[0]["progress"]["shared"]
    assert replay_of().verify(saved)
