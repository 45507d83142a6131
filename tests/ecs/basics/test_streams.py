"""Saves hold only how many numbers a stream has given, so these values can never change."""

from collections import Counter

import pytest

from ecs import Stream
from game.testing import play
from tests.ecs.quarry.game import start
from tests.ecs.quarry.helpers import snapshot


def test_pinned_numbers():
    dice = Stream(7, "dice")
    assert [dice.roll() for _ in range(10)] == [4, 3, 4, 3, 1, 5, 5, 1, 3, 2]
    assert Stream(-1, "é").below(2**64) == 15659773819549749425
    assert Stream(0, "x").fraction() == 0.5631957172164077


def test_pinned_shuffle_and_weighted_draws():
    deck, bag = list(range(8)), Stream(2, "bag")
    Stream(1, "deck").shuffle(deck)
    assert deck == [5, 1, 2, 6, 3, 7, 4, 0]
    assert "".join(bag.weighted({"a": 1, "b": 0, "c": 3}) for _ in range(12)) == "cccccccacccc"


def test_the_generator_is_splitmix64():
    stream = Stream(0, "")
    stream._key = 1234567
    assert [stream.below(2**64) for _ in range(2)] == [6457827717110365317, 3203168211198807973]


def test_a_stream_resumes_from_its_count_alone():
    whole = Stream(3, "dice")
    numbers = [whole.below(10**9) for _ in range(5)]
    assert [Stream(3, "dice", drawn).below(10**9) for drawn in range(5)] == numbers


def test_seeds_and_names_give_unlike_streams():
    firsts = {Stream(seed, name).below(2**64) for seed in (0, 1, -1) for name in ("a", "b")}
    assert len(firsts) == 6


def test_a_range_includes_both_ends_evenly():
    dice = Stream(1, "dice")
    counts = Counter(dice.between(-1, 1) for _ in range(6000))
    assert sorted(counts) == [-1, 0, 1]
    assert all(1850 < count < 2150 for count in counts.values())


def test_a_draw_with_no_weight_is_an_error():
    with pytest.raises(ValueError, match="no option has any weight"):
        Stream(1, "bag").weighted({"a": 0})


def test_a_snapshot_counts_each_streams_draws():
    match = start()
    play(match, "roll", "roll")
    assert snapshot(match).streams == {"deck": 3, "dice": 2}
