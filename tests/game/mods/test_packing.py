"""Mods as people zip, unzip, update and switch them."""

import shutil
import zipfile

import pytest

from ecs.formats.saves import encode_save, save_of
from game.cli import run_command
from game.launch import MatchOptions, start_match
from game.mods.catalog import Catalog

NOTHING = "def register(plugin): pass"


@pytest.mark.parametrize("top", ["", "a/", "Downloads/repo-main/mods/a/", "repo\\a\\"])
def test_a_mod_is_found_wherever_its_zip_put_it(home, tmp_path, write_mod, zip_up, mods, top):
    archive = zip_up(write_mod("deep", into=tmp_path), tmp_path / "deep.zip", top)
    with zipfile.ZipFile(archive, "a") as zipped:
        for name in ("README.md", "docs/a.png", "__MACOSX/a/mod.toml", "1/2/3/4/5/mod.toml"):
            zipped.writestr(name, "")
    assert mods("install", archive)[0] == 0
    assert (home / "mods/deep/mod.toml").exists()
    assert mods("remove", "deep")[0] == 0
    shutil.copy(archive, home / "mods")
    assert Catalog().named("deep").error is None


def test_a_zip_of_several_mods_gives_them_all(home, tmp_path, write_mod, zip_up, mods):
    for name in ("one", "two"):
        write_mod(name, into=tmp_path / "set")
    archive = zip_up(tmp_path / "set", home / "mods/set.zip")
    assert [Catalog().named(name).error for name in ("one", "two")] == [None, None]
    assert "holds several mods (one, two)" in mods("install", archive)[1]
    assert "by hand" in mods("remove", "one")[1]


def test_a_mod_unzipped_straight_into_the_mods_folder_works(home, tmp_path, write_mod, mods):
    loose = write_mod("loose", {"scenarios/rich.toml": "gold = 9"}, into=tmp_path)
    shutil.copytree(loose, home / "mods")
    write_mod("tidy")
    outside = {mod.id: mod.error for mod in Catalog().mods.values() if mod.origin == "user"}
    assert outside == {"loose": None, "tidy": None}
    assert "by hand" in mods("remove", "loose")[1]


def test_a_zip_in_a_zip_is_named(home, tmp_path, write_mod, zip_up):
    zip_up(write_mod("inner", into=tmp_path), tmp_path / "outer/inner.zip")
    zip_up(tmp_path / "outer", home / "mods/outer.zip")
    assert "take inner.zip out of it" in Catalog().named("outer").error


def test_the_highest_version_is_used(home, tmp_path, write_mod, zip_up):
    for name, version in zip("abcd", ("1.9.0", "1.10.0-beta", "1.10.0", "1.0.0"), strict=True):
        folder = write_mod(name, into=tmp_path, id="mine", version=version)
        zip_up(folder, home / f"mods/{name}.zip")
    write_mod("0-for-a-later-game", id="mine", version="2.0.0", api=99)
    catalog = Catalog()
    assert (catalog.named("mine").path.name, catalog.named("mine").error) == ("c.zip", None)
    assert "c.zip is the later 1.10.0" in catalog.mods["mine#2"].error


def test_a_packed_mod_installs_and_packs_the_same_again(tmp_path, write_mod, mods, monkeypatch):
    files = {"plugin.py": "raise SystemExit", ".git/config": "", "__pycache__/a.pyc": ""}
    exports = "site/.tilewright-export", "site/index.html", "dist/mine-1.1-linux.tar.gz", "mine.pdf"
    files |= dict.fromkeys(exports, "")
    monkeypatch.chdir(folder := write_mod("mine", files, into=tmp_path, version="1.2"))
    assert mods("pack", ".") == (0, "Packed mine 1.2 as mine-1.2.zip\n")
    first = (folder / "mine-1.2.zip").read_bytes()
    assert zipfile.ZipFile("mine-1.2.zip").namelist() == ["mine/mod.toml", "mine/plugin.py"]
    assert mods("install", "mine-1.2.zip")[0] == mods("pack", ".")[0] == 0
    assert mods("pack", "mine", "--out", tmp_path / "out")[0] == 0
    assert (
        first
        == (folder / "mine-1.2.zip").read_bytes()
        == (tmp_path / "out/mine-1.2.zip").read_bytes()
    )


def test_mods_are_switched_from_the_command_line(write_mod, mods):
    write_mod("base", {"plugin.py": NOTHING})
    write_mod("extra", needs=["base"])
    write_mod("broken", {"plugin.py": "1 / 0"})
    assert "tilewright mods enable base" in mods("enable", "extra")[1]
    assert "broken stays off" in mods("enable", "base", "broken")[1]
    assert Catalog().enabled_for("borderlines") == []
    assert mods("enable", "Extra", "base") == (0, "extra is on.\nbase is on.\n")
    assert Catalog().enabled_for("borderlines") == ["base", "extra"]
    assert mods("disable", "extra") == (0, "extra is off.\n")
    assert Catalog().enabled_for("borderlines") == ["base"]
    assert "always on" in mods("disable", "borderlines")[1]


def test_the_words_offered_for_an_outside_games_replay_work(tmp_path, mods, capsys):
    mods("new", "mine", "--kind", "ruleset")
    catalog, file = Catalog(), tmp_path / "mine.json"
    catalog.trust("mine")
    file.write_bytes(encode_save(save_of(start_match(catalog, MatchOptions("mine")))))
    verify = ["replay", str(file), "--verify"]
    assert run_command(verify) == 1
    advice = capsys.readouterr().err
    assert "add --mod mine" in advice and "`tilewright mods enable mine`" in advice
    assert run_command([*verify, "--mod", "mine"]) == 0
    assert mods("enable", "mine")[0] == run_command(verify) == 0
