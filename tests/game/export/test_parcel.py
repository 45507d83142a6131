"""What goes with a game, and what stays with its maker."""

import csv

import pytest

from ecs import InputError
from ecs.formats.saves import encode_save, save_of
from game.export import parcel
from game.mods import archives
from game.mods.catalog import Catalog
from game.mods.lint import lint
from game.mods.scaffold import new_mod
from game.testing import start
from tests.ecs.workbooks import write_workbook


@pytest.mark.parametrize(
    ("named", "taken"),
    [
        ("Borderlines", ["borderlines", "borderlines-conquest"]),
        ("siege-campaign", ["siege", "siege-campaign"]),
        ("siege_fairy", ["siege", "siege-fairy"]),
    ],
)
def test_a_game_takes_its_modes_and_a_mod_takes_its_game(named, taken):
    assert [mod.id for mod in parcel.find(named).mods] == taken


def test_an_id_a_folder_and_a_zip_give_the_same_files(duo, tmp_path):
    (zipped := tmp_path / "duo.zip").write_bytes(archives.pack(duo, "duo"))
    by_id, by_folder, by_zip = (parcel.find(str(way)).files() for way in ("duo", duo, zipped))
    assert by_id == by_folder == by_zip
    assert {name.split("/")[0] for name in by_id} == {"__init__.py", "standalone.json", "published"}


def test_nothing_of_the_makers_is_taken(duo, monkeypatch):
    clean = parcel.find("duo").files()
    monkeypatch.setenv("TILEWRIGHT_HOME", str(duo / "scratch"))
    theirs = [".env", ".git/config", "Pictures/Thumbs.db", "~$cards.xlsx", "plugin.py~", "x.pem"]
    theirs += ["scratch/settings.json", "dist/duo-0.1.0-linux-x86_64.tar.gz", "venv/pyvenv.cfg"]
    theirs += ["site/.tilewright-export", "site/index.html", "old/release.json", "old/duo"]
    theirs += ["license.key", "plugin.pyc", "notes.docx", "trial/tables/owner.json", "trial/x"]
    for name in theirs:
        (duo / name).parent.mkdir(parents=True, exist_ok=True)
        (duo / name).write_text("secret")
    (duo / "last night").write_bytes(encode_save(save_of(start("borderlines"))))
    assert parcel.find(str(duo)).files() == clean


@pytest.mark.parametrize("name", ["cards.xlsx", "Cards.ods", "cards.csv"])
def test_of_a_workbook_only_the_sheets_cells_are_taken(home, name):
    folder = new_mod(Catalog(), "bazaar", "market").folder
    with (sheet := folder / "cards.csv").open(encoding="utf-8-sig") as text:
        rows = list(csv.reader(text))
    sheet.unlink()
    write_workbook(folder / name, costs=[["secret"]], cards=rows)
    write_workbook(folder / "ideas.xlsx", ideas=[["name"], ["secret"]])
    taken = {name.lower(): file for name, file in parcel.find("bazaar").taken["bazaar"].items()}
    assert [name for name in taken if name.startswith(("cards", "ideas"))] == ["cards.csv"]
    assert list(csv.reader(taken["cards.csv"].decode().splitlines())) == rows


def test_a_link_is_refused_by_name(duo, tmp_path):
    (tmp_path / "token").write_text("secret")
    (duo / "notes.txt").symlink_to(tmp_path / "token")
    with pytest.raises(InputError, match=r"notes\.txt is refused: it is a link"):
        parcel.find("duo")


def test_a_game_that_reads_a_file_that_is_left_out_fails_its_check(duo, export, release, tmp_path):
    (duo / ".words").write_text("hidden")
    with (duo / "plugin.py").open("a") as code:
        code.write("open(__file__.replace('plugin.py', '.words')).close()\n")
    status, out, err = export("duo", "--exe", "out", "--from", release("linux"))
    assert (status, ".words" in out, (tmp_path / "out").exists()) == (1, True, False)
    assert err.splitlines()[0] == "Checking Duo: 0%"
    assert err.splitlines()[-1].endswith("duo did not pass `mods check`, so nothing was written")


def test_an_icon_that_is_not_there_is_named(duo):
    (duo / "Pictures/Badge.png").unlink()
    catalog = Catalog()
    assert lint(catalog, catalog.mods["duo"]) == [
        "duo/mod.toml: icon: its folder has no file 'pictures/badge.png'"
    ]
