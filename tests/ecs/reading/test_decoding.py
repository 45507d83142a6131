from typing import Literal

import pytest
from msgspec import Struct

from ecs import Amount, InputError, Name
from ecs.reading.decoding import convert, key_form


class Piece(Struct):
    cost: dict[Name, Amount] = {}
    side: Literal["white", "dark-red"] | None = None


class Army(Struct):
    title: str = ""
    share: float = 0
    loose: int = 0
    pieces: dict[Name, Piece] = {}
    waves: list[dict[int, Piece]] = []


def test_one_key_has_many_spellings():
    assert {key_form(key) for key in ("Best Streak", "best_streak", " BEST--streak ")} == {
        "best-streak"
    }


def test_keys_names_and_choices_are_tidied_but_free_text_is_kept():
    table = {"TITLE": " My  Army", "Pieces": {" War  Camel": {"Side": "Dark Red"}, "x": {}}}
    pieces = {"war camel": Piece(side="dark-red"), "x": Piece()}
    assert convert(table, Army, "army") == Army(" My  Army", pieces=pieces)


def test_a_table_may_have_numbers_for_keys():
    assert convert({"waves": [{"3": {}}]}, Army, "army").waves == [{3: Piece()}]


@pytest.mark.parametrize(
    ("table", "complaint"),
    [
        (
            {"pieces": {"a": {}, "b.c": {"cost": {"x": 1, "y": -1, "z": -1}}, "d": {}}},
            "pieces.b.c.cost.y: expected int >= 0",
        ),
        ({"waves": [{}, {"1": {}, "2": {"cost": 3}}]}, "waves[1].2.cost: expected object, got int"),
        ({"waves": [{"first": {}}]}, "waves[0]: expected int, got str"),
        ({"share": float("inf")}, "share: expected a finite number"),
        ({"loose": 16**5000}, "loose: that number is far too large"),
        ([], "expected object, got array"),
    ],
    ids=["keys", "keys in a list", "key's type", "infinite", "huge", "whole"],
)
def test_a_refusal_names_the_key_at_fault(table, complaint):
    with pytest.raises(InputError) as caught:
        convert(table, Army, "army")
    assert str(caught.value) == f"army: {complaint}"


@pytest.mark.parametrize(
    ("table", "advice"),
    [
        ({"pieces": {"a": {"cost": {"gold": "40"}}}}, "write 40 without quotes"),
        ({"loose": "many"}, 'write a whole number in place of "many"'),
        ({"loose": 1.5}, "write a whole number in place of 1.5"),
        ({"title": 1.0}, 'write it in quotes, as "1.0"'),
        ({"waves": "one"}, 'write a list in square brackets, not just "one"'),
    ],
)
def test_a_value_of_the_wrong_type_is_told_what_to_change(table, advice):
    with pytest.raises(InputError) as caught:
        convert(table, Army, "army")
    assert str(caught.value).partition("; ")[2] == advice


def test_a_whole_number_may_have_a_point():
    assert repr(convert([3.0, None], list[int | None], "it")) == "[3, None]"
    for number in (3.5, 1e300):
        with pytest.raises(InputError, match=r"it: \[0\]"):
            convert([number], list[int], "it")


def test_one_name_in_two_spellings_is_refused():
    with pytest.raises(InputError, match=r"\[0\]\.wood is given twice"):
        convert([{"wood": 1, "Wood": 2}], list[dict[Name, int]], "it")
