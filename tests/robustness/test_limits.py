"""Past a limit, input is refused by the limit's name and with little memory."""

import json
import tracemalloc
from pathlib import Path

import pytest

from ecs import InputError
from ecs.basics import limits
from ecs.core.values import leaves
from ecs.formats import codes
from ecs.formats.saves import encode_save, read_save_file, save_of
from ecs.opening import new_match
from ecs.reading.files import parse_mapping, read_mapping
from game.testing import play
from tests.ecs.quarry.game import start
from tests.ecs.quarry.helpers import reloaded, snapshot
from tests.robustness.games import each_ruleset, ruleset_named

LITTLE_MEMORY = 64 * 2**20


def nested(depth):
    """A table that is `depth` levels deep, itself included."""
    return f'{{"a": {"[" * (depth - 1)}{"]" * (depth - 1)}}}'


def save_with(stones):
    stone = ',{"stone":{"rock":"granite"},"position":{"at":[0,0]}}'
    return (
        encode_save(save_of(start())).decode().replace(']},"start"', stone * stones + ']},"start"')
    )


def code_with(runs):
    return codes._sealed("quarry", json.dumps([[], "", {}, 2, [], 1, 0, {}, runs]).encode())


def as_scenario(path):
    return start(scenario=read_mapping(path))


def as_code(path):
    return codes.decode_code(path.read_text())


#: How to make each input, who reads it, and what they should say.
PAST_A_LIMIT = {
    "file size": (lambda: " " * (limits.MAX_FILE_BYTES + 1), read_save_file, "limit of 16 MB"),
    "TOML size": (lambda: "#" * (limits.MAX_TOML_BYTES + 1), as_scenario, "limit of 1 MB"),
    "values": (lambda: '{"a": [' + "[]," * 10**6 + "0]}", as_scenario, "2,000,000 values"),
    "JSON nesting": (lambda: nested(limits.MAX_NESTING + 1), as_scenario, "more than 32 deep"),
    "TOML nesting": (lambda: "a." * limits.MAX_NESTING + "a = 1", as_scenario, "more than 32 deep"),
    "nesting at the end of a large file": (
        lambda: '{"b": [' + '{"c": []},' * 600_000 + nested(limits.MAX_NESTING) + "]}",
        as_scenario,
        "more than 32 deep",
    ),
    "endless JSON nesting": (lambda: nested(10**6), read_save_file, "more than 32 deep"),
    "endless TOML nesting": (lambda: "a = " + "[" * 10**6, as_scenario, "more than 32 deep"),
    "endless TOML key": (lambda: "a." * 400_000 + "a = 1", as_scenario, "more than 32 deep"),
    "list length": (
        lambda: json.dumps({"stones": [{"at": [0, 0]}] * (limits.MAX_LIST_LENGTH + 1)}),
        as_scenario,
        "stones: more than the limit of 50,000 entries",
    ),
    "entities in a save": (lambda: save_with(limits.MAX_ENTITIES), read_save_file, "100,000 ent"),
    "entities in a code": (lambda: code_with([[10**15, {}]]), as_code, "100,000 entities"),
    "code length": (lambda: "A" * (limits.MAX_CODE_LENGTH + 1), as_code, "too long for a code"),
    "inflated size": (
        lambda: codes._sealed("quarry", b" " * 4 * limits.MAX_INFLATED_BYTES),
        as_code,
        "unpacks past the limit of 8 MB",
    ),
    "coordinates": (
        lambda: f"stones = [{{at = [0, {10**15 + 1}]}}]",
        as_scenario,
        f"<= {10**15}",
    ),
    "tunable value": (lambda: f"rules.goal = {10**9 + 1}", as_scenario, f"goal: .* <= {10**9}"),
}


@pytest.mark.parametrize("limit", PAST_A_LIMIT)
def test_past_a_limit_the_refusal_names_it_and_takes_little_memory(limit, tmp_path):
    make, read, complaint = PAST_A_LIMIT[limit]
    (path := tmp_path / "input").write_text(make())
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=complaint):
            read(path)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < LITTLE_MEMORY


def test_nesting_at_the_limit_is_read():
    assert list(parse_mapping(nested(limits.MAX_NESTING), "a.json")) == ["a"]


@pytest.mark.parametrize("text", ["", "[" * 40 + "]" * 40, '"[{' * 40 + "}]" * 40, "]\\", '\\"]]'])
def test_brackets_inside_a_text_are_not_nesting(text):
    def beside_text(depth):
        return json.dumps({"b": [text, text]} | json.loads(nested(depth)) | {"c": text})

    assert parse_mapping(beside_text(limits.MAX_NESTING), "a.json")["c"] == text
    with pytest.raises(InputError, match="more than 32 deep"):
        parse_mapping(beside_text(limits.MAX_NESTING + 1), "a.json")


def test_play_that_starts_at_the_limits_still_saves(soak):
    stones = [{"at": [10**15 - n, -(10**15)]} for n in range(soak(500, limits.MAX_LIST_LENGTH))]
    match = start(scenario={"round": 10**9, "gold": [10**9, 0], "stones": stones})
    play(match, "lay 0,0", "end", "end", "take 3")
    assert snapshot(reloaded(match)) == codes.decode_code(codes.code_of(match)).snapshot


@each_ruleset
def test_every_tunable_number_has_a_limit(name):
    book = ruleset_named(name).book
    numbers = [key for key, value in leaves(book.resolve()) if type(value) in (int, float)]
    assert numbers
    for key in numbers:
        for beyond in (10**9 + 1, -(10**9) - 1):
            with pytest.raises(InputError, match=key.rpartition(".")[2]):
                new_match(ruleset_named(name), values=book.read_settings([f"{key}={beyond}"]))


def test_the_manual_states_the_limits_in_force():
    page = (Path(__file__).parents[2] / "docs" / "formats.md").read_text(encoding="utf-8")
    for name, limit in vars(limits).items():
        if name.startswith("MAX_"):
            assert (f"{limit // 2**20} MB" if name.endswith("BYTES") else f"{limit:,}") in page, (
                name
            )
