import csv
import dataclasses
import hashlib
import shutil
import sys

import pytest

from environment import ROOT, TaskError
from release import archive, proof
from tests.ecs.workbooks import write_workbook

pytestmark = pytest.mark.full

IMPORTER = """
import importlib

def register(plugin):
    for name in {present}:
        importlib.import_module(name)
    for name in {absent}:
        assert importlib.util.find_spec(name) is None, name
"""


def plugins_in(folder):
    return next(folder.rglob("plugins/borderlines")).parent


@pytest.mark.parametrize("check", proof.CHECKS, ids=lambda check: check.__name__)
def test_the_proof(game, check):
    check(game)


def test_the_archive_is_published_with_its_checksum(packed, tmp_path):
    published = archive.publish(packed, tmp_path)
    checksum, name = (tmp_path / f"{packed.name}.sha256").read_text("utf-8").split()
    assert (checksum, name) == (hashlib.sha256(published.read_bytes()).hexdigest(), packed.name)


def test_it_carries_the_licences(game):
    names = {file.stem.split("-")[0] for file in (game.folder / "licences").iterdir()}
    assert names >= {"Python", "Inter", "Vollkorn", "arcade", "pyglet", "pillow", "pyinstaller"}
    assert names >= {
        "chardet",
        "filelock",
        "esper",
        "miniaudio",
        "msgspec",
        "MuseScore",
        "platformdirs",
        "pymunk",
        "rich",
        "typer",
    }
    assert (game.folder / "LICENSE.txt").read_bytes() == (ROOT / "LICENSE").read_bytes()


def test_it_carries_the_plugins_as_source(game):
    game.run("mods", "copy", "borderlines", "copy")
    source = "rules/borders.py"
    original = ROOT / "plugins/borderlines" / source
    assert (game.desk / "copy" / source).read_bytes() == original.read_bytes()
    assert not list((game.desk / "copy").rglob("*.pyc"))


def test_a_mod_can_import_the_standard_library_but_no_development_tool(game):
    present = ["asyncio", "decimal", "xml.dom.minidom", "ssl", "unittest.mock"]
    present += ["game.testing", "game.board.physics"]
    absent = ["pytest", "hypothesis", "chess", "catanatron", "dask", "distributed", "mypy"]
    game.run("mods", "new", "importer", "--kind", "code", "--for", "borderlines")
    mod = game.home / "mods/importer"
    (mod / "rules.toml").unlink()
    (mod / "plugin.py").write_text(IMPORTER.format(present=present, absent=absent), "utf-8")
    assert game.replies("borderlines", "--mod", "importer")[0]["ok"]


@pytest.mark.parametrize("kind", ["data", "code", "ruleset"])
def test_a_mod_is_created_checked_played_saved_and_reloaded(game, kind):
    base = () if kind == "ruleset" else ("--for", "borderlines")
    game.run("mods", "new", "mine", "--kind", kind, *base)
    assert (game.home / "mods/mine/mod.toml").exists()
    assert "mine passed" in game.run("mods", "check", "mine")

    opening = ("mine",) if kind == "ruleset" else ("borderlines", "--mod", "mine")
    move = {"data": "recruit", "code": "luck", "ruleset": "jump"}[kind]
    save = str(game.home / "партия 1.json")
    before, after = game.replies(*opening, "--seed", "1", "--save", save, typed=f"{move}\n")
    assert after["ok"]
    assert after["state"] != before["state"]
    if kind != "ruleset":
        assert after["state"] != game.replies("borderlines", typed="recruit\n")[-1]["state"]

    assert game.replies(*opening, "--load", save)[0]["state"] == after["state"]
    assert not proof.is_blank(game.frame(*opening, "--load", save))


@pytest.mark.parametrize("suffix", [".xlsx", ".ods"])
def test_a_games_cards_are_read_from_a_workbook(game, suffix):
    game.run("mods", "new", "mine", "--kind", "market")
    from_csv, sheet = game.replies("mine", "--seed", "1"), game.home / "mods/mine/cards.csv"
    rows = list(csv.reader(sheet.read_text("utf-8").splitlines()))
    write_workbook(sheet.with_suffix(suffix), cards=rows)
    sheet.unlink()
    assert game.replies("mine", "--seed", "1") == from_csv


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_it_says_what_to_install_and_still_plays(game, monkeypatch):
    monkeypatch.delenv("DISPLAY")
    with pytest.raises(TaskError) as failure:
        game.run()
    _status, advice = str(failure.value).splitlines()
    assert "apt install" in advice
    assert "tilewright run" in advice
    assert game.replies("borderlines", typed="end\n")[-1]["ok"]


@pytest.mark.parametrize("deleted", proof.GAMES)
def test_deleting_one_game_leaves_the_others_running(game, deleted, tmp_path):
    folder = shutil.copytree(game.folder, tmp_path / "copy", symlinks=True)
    shutil.rmtree(plugins_in(folder).resolve() / deleted)
    game = dataclasses.replace(game, folder=folder)
    for other in sorted(set(proof.GAMES) - {deleted}):
        assert game.replies(other)[0]["legal"]
    assert not proof.is_blank(game.frame())
    with pytest.raises(TaskError, match=deleted):
        game.run("run", deleted)
