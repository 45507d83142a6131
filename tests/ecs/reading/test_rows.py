from typing import Literal

import pytest

from ecs import Amount, InputError, SheetRow
from ecs.reading.grids import find_sheet, workbook_as_csv
from ecs.reading.rows import Sheet
from tests.ecs.workbooks import write_workbook


class Card(SheetRow, frozen=True):
    cost: dict[Literal["wood", "clay"], Amount]
    points: Amount = 0
    chance: float = 1
    rare: bool = False


CLEAN = 'id,name,copies,cost,points,chance,rare\nmill,Mühle,2,"2 wood, 1 clay",3,0.5,yes\n'
CLEAN += ",Carver's Loft,,clay,,,\n"
HEAD, MILL, LOFT = CLEAN.splitlines()
CELLS = [
    HEAD.split(","),
    ["mill", "Mühle", 2, "2 wood, 1 clay", 0.1 * 30, 0.5, True],
    ["", "Carver's Loft", "", "clay"],
]
ROWS = {
    "mill": {"id": "mill", "name": "Mühle", "copies": 2, "cost": {"wood": 2, "clay": 1}}
    | {"points": 3, "chance": 0.5, "rare": True},
    "carvers-loft": {"id": "carvers-loft", "name": "Carver's Loft", "copies": 1}
    | {"cost": {"clay": 1}, "points": 0, "chance": 1, "rare": False},
}


def rows_in(file):
    return Sheet("cards", Card).read(file, file.name)


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (file := tmp_path / "cards.csv").write_bytes(text.encode(encoding))
        return rows_in(file)

    return read


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "sep=;\nID;Name;Qty;COST;Points (VP);Chance;Rare?\nMill;Mühle;2;2 wood, 1 clay;3,0;0,5;x\n"
        ";Carver's Loft;;clay",
        f"My game, v3\n\n{HEAD}\n,,,,\nTier 1\n{MILL}\n{HEAD}\n# cut,Cut,1,wood\n{LOFT}\n"
        "Total,,3,,3\n,,3,,3\nSource: my notes\n",
        f",{HEAD},Notes,# pts\n,{MILL},too good?,4\n,{LOFT},,\n,,,,,,,,ask Bo,\n",
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(read, text):
    assert list(read(text).items()) == list(ROWS.items())


def test_a_name_alone_is_a_row_if_it_needs_no_more(tmp_path):
    (file := tmp_path / "cards.csv").write_text("id,name\nTier 1\nmill,Mill\n,Peasant\n")
    assert list(Sheet("cards", SheetRow).read(file, file.name)) == ["mill", "peasant"]


def test_excels_unicode_text_is_read(read):
    tabbed = "\r\n".join("\t".join(map(str, row)) for row in CELLS).replace(
        "3.0000000000000004", "3"
    )
    assert read(tabbed, "utf-16") == ROWS


@pytest.mark.parametrize("suffix", [".xlsx", ".ods"])
def test_a_workbook_reads_the_same_and_so_does_its_csv(tmp_path, suffix):
    file, old = tmp_path / f"cards{suffix}", [["id", "cost"], ["old", "wood"]]
    assert rows_in(write_workbook(file, about=[["Read me"]], draft=CELLS)) == ROWS
    assert rows_in(write_workbook(file, 4, draft=old, Cards=[["My game"], *CELLS])) == ROWS
    (tmp_path / "twin.csv").write_bytes(workbook_as_csv(file))
    assert rows_in(tmp_path / "twin.csv") == ROWS
    with pytest.raises(InputError, match=r"row 5, column C \(points\): its formula gives #DIV/0!"):
        rows_in(write_workbook(file, 4, a=[["id", "cost", "points"], ["a", "wood", "#DIV/0!"]]))


@pytest.mark.parametrize("suffix", [".xlsx", ".ods"])
def test_a_workbook_past_a_limit_or_damaged_is_refused(tmp_path, suffix):
    file = tmp_path / f"cards{suffix}"
    with pytest.raises(InputError, match="limit of 1,000,000 cells"):
        rows_in(write_workbook(file, 900_000, cards=CELLS))
    with pytest.raises(InputError, match="unpacks past the limit of 16 MB"):
        rows_in(write_workbook(file, cards=[["a" * 2**24]]))
    file.write_bytes(file.read_bytes()[:200])
    with pytest.raises(InputError, match="not a workbook that can be read"):
        rows_in(file)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (
            f"Title\n\n{HEAD}\n{MILL}\nx,X,1,wood,lots",
            r"^cards.csv, row 5, column E \(points\): write",
        ),
        (f"{HEAD}\nx,X,1,,2", r"row 2, column D \(cost\): it is empty"),
        (f"{HEAD}\n,Half Done\n{MILL}", r"row 2, column D \(cost\): it is empty"),
        (f"{HEAD}\n,,1,wood,2\n{MILL}", r"row 2, column B \(name\): write a name or an id"),
        (f"{HEAD}\n{MILL}\n,Mill,1,wood", "row 3, .*row 2 is 'mill' too"),
        *(
            (
                CLEAN.replace("points", slip),
                f"column E: unknown column '{slip}'; did you mean 'points'",
            )
            for slip in ("pionts", "Point", "Pts", "Victory points")
        ),
        (CLEAN.replace("rare", "Points"), "column G: points is a column twice"),
        ("id,name\na,A", "no column 'cost'"),
        ("id,cost\na,2 wood, 1 clay", "row 2 has more cells than there are headings"),
        ('id,cost,name\na,wood,"Big\nb,wood,B\nc,wood,"C"', "row 2 opens a quote"),
        (HEAD, "no rows below its headings"),
        ("", "no row of headings"),
        (
            "id,cost,copies\na,wood,6000\nb,wood,6000",
            "copies add up to more than the limit of 10,000",
        ),
        ("id,cost\n" + "a,wood\n" * 2001, "limit of 2,000 rows"),
        ("id\n" * 2**20, "limit of 2 MB"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_mistake_is_named_by_its_place(read, text, complaint):
    with pytest.raises(InputError, match=complaint):
        read(text)


def test_lock_files_are_not_sheets_and_two_sheets_of_one_name_are_refused(tmp_path):
    for name in ("Cards.CSV", "~$cards.xlsx", ".~lock.cards.csv#"):
        (tmp_path / name).touch()
    assert find_sheet(tmp_path, "cards").name == "Cards.CSV"
    (tmp_path / "cards.xlsx").touch()
    with pytest.raises(InputError, match=r"Cards\.CSV and cards\.xlsx are the same sheet"):
        find_sheet(tmp_path, "cards")
