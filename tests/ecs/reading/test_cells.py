from typing import Literal

import pytest
from msgspec import Struct, inspect

from ecs import Amount, InputError, Stream
from ecs.reading.cells import read_cell
from ecs.reading.decoding import convert

Good = Literal["wood", "clay", "coin", "gold-bar", "wax"]
Cost = dict[Good, Amount]


class Price(Struct):
    wood: int = 0
    clay: int = 0


def read(text, kind, decimal="."):
    return read_cell(text, inspect.type_info(kind), decimal)


@pytest.mark.parametrize("kind", [Cost, dict[str, int], Price])
@pytest.mark.parametrize(
    "text",
    [
        *("2 wood, 1 clay", "wood wood clay", "2x Wood + clay", "2 WOOD; 1 clay", "2wood 1clay"),
        *("wood x2, clay", "wood 2 clay 1", "Wood: 2\nClay: 1", "2 × wood and clay"),
        *("wood, clay, wood", "2{wood} {clay}", "wood (2), clay (1)", "+2 wood +1 clay"),
    ],
)
def test_counts_are_read_as_designers_write_them(text, kind):
    assert read(text, kind) == {"wood": 2, "clay": 1}


@pytest.mark.parametrize(
    ("text", "kind", "value"),
    [
        ("3 coins, 2 gold bars, wax 4", Cost, {"coin": 3, "gold-bar": 2, "wax": 4}),
        ("Free", Cost, {}),
        ("-1 wood", dict[str, int], {"wood": -1}),
        ("1,5 wood, clay", dict[str, float], {"wood": 1.5, "clay": 1}),
        *((text, int, 3) for text in (" 3\u00a0", "3,0", "3.00", "+3", "３")),
        *((text, int, 1200) for text in ("1,200", "1 200", "1\u202f200", "1'200", "1.200,00")),
        ("−2", int, -2),
        *((text, float, 0.25) for text in ("0,25", ".25", "25 %", "0,250", "2.5E-01")),
        ("1.125", float, 1.125),
        *((text, bool, True) for text in ("Yes", "TRUE", "x", "WAHR")),
        *((text, bool, False) for text in ("no", "0", "-")),
        (" Gold Bar", Good, "gold-bar"),
        ("2", Literal[1, 2], 2),
        ("Fame", Good | Literal["fame"], "fame"),
        ("wood, Gold bar clay", list[Good], ["wood", "gold-bar", "clay"]),
        ("old mill, river", tuple[str, ...], ["old mill", "river"]),
        ("1,5; 2", list[float], [1.5, 2]),
        ("1,2,3", list[int], [1, 2, 3]),
        ("3, -1", tuple[int, int], [3, -1]),
        ("7", int | str, 7),
        ("X", int | str, "X"),
        ("-", int | None, None),
        ("Draw 2,\nthen\x1b stop.", str, "Draw 2,\nthen stop."),
    ],
)
def test_a_cell_takes_its_columns_type(text, kind, value):
    assert read(text, kind) == value


def test_a_file_with_semicolons_has_decimal_commas():
    assert (read("1,125", float, ","), read("1.200", int, ",")) == (1.125, 1200)


@pytest.mark.parametrize(
    ("text", "kind", "complaint"),
    [
        ("lots", Amount, "write a whole number from 0 up to 1,000,000,000, not 'lots'"),
        ("2,5", int, "write a whole number"),
        ("-1", Amount, "from 0"),
        ("1.200", int, "can be read in two ways; write 1200"),
        ("1.200 wood", Cost, "can be read in two ways"),
        ("1,125", float, "write 1125, or 1.125 for the fraction"),
        ("maybe", bool, "write yes or no"),
        ("2 wod", Cost, "unknown kind 'wod'; did you mean 'wood'"),
        *((text, dict[str, int], "write counts as in") for text in ("3", "wood 2 clay", "a/b")),
        ("1 wood or 1 clay", dict[str, int], "write counts as in"),
        ("#REF!", str, "its formula gives #REF!"),
        ("a" * 2001, str, "limit of 2,000"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_cell_is_told_what_to_write(text, kind, complaint):
    with pytest.raises(InputError, match=complaint):
        read(text, kind)


def test_any_text_is_read_or_refused_in_one_line():
    dice, pieces = Stream(1, "cells"), [*"0123456789 ,.;+-x%'/(\n", "wood", "e", "000", "٣"]
    for _ in range(2000):
        text = "".join(dice.choice(pieces) for _ in range(dice.between(1, 8)))
        kind = dice.choice([int, float, Cost, dict[str, float], list[int], Price, int | None])
        try:
            convert(read(text, kind), kind, "cell")
        except InputError as error:
            assert "\n" not in str(error)


def test_a_union_of_choices_takes_any_of_them():
    assert convert("Fame", Good | Literal["fame"], "here") == "fame"
    with pytest.raises(InputError, match="did you mean 'fame'"):
        convert("fme", Good | Literal["fame"], "here")
