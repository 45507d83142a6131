import stat
import zipfile
from pathlib import Path

import pytest

from game.mods import archives
from game.mods.catalog import Catalog

NOTHING = "def register(plugin): pass"


def installed(home):
    return sorted(path.name for path in (home / "mods").glob("*"))


@pytest.fixture
def source(write_mod, tmp_path):
    files = {"plugin.py": NOTHING, "art/a.png": b"x", ".git/HEAD": "x"}
    return write_mod("download", files, into=tmp_path, id="levy")


@pytest.mark.parametrize("top", [None, "", "levy-main/"])
def test_a_folder_or_zip_is_installed_switched_off(mods, home, source, zip_up, tmp_path, top):
    given = source if top is None else zip_up(source, tmp_path / "a.zip", top)
    status, said = mods("install", given)
    assert (status, installed(home)) == (0, ["levy"])
    assert "all your rights" in said
    files = sorted(path.name for path in (home / "mods/levy").rglob("*"))
    assert files == ["a.png", "art", "mod.toml", "plugin.py"]
    assert not Catalog().is_enabled("levy")


def test_nothing_is_overwritten_unasked_and_a_replaced_mod_is_kept(mods, home, source, write_mod):
    write_mod("levy", {"plugin.py": NOTHING, "notes.txt": "mine"})
    Catalog().set_enabled("levy", True)
    status, said = mods("install", source)
    assert status == 1 and "--replace" in said
    assert Catalog().is_enabled("levy")
    assert mods("install", source, "--replace")[0] == 0
    assert not (home / "mods/levy/notes.txt").exists()
    assert (home / "removed-mods/levy/notes.txt").read_text() == "mine"
    assert not Catalog().is_enabled("levy")


def test_a_replacement_that_fails_puts_the_old_mod_back(mods, home, source, write_mod, monkeypatch):
    write_mod("levy", {"notes.txt": "mine"})

    def refuse(path, target):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(Path, "rename", refuse)
    assert mods("install", source, "--replace")[0] == 1
    assert installed(home) == ["levy"]
    assert (home / "mods/levy/notes.txt").read_text() == "mine"


@pytest.mark.parametrize(
    "name", ["../evil.py", "a/../../evil.py", "..\\evil.py", "/evil.py", "C:evil.py", "a/.. /b"]
)
def test_a_path_that_escapes_is_refused(mods, home, source, zip_up, tmp_path, name):
    archive = zip_up(source, tmp_path / "a.zip")
    with zipfile.ZipFile(archive, "a") as zipped:
        zipped.writestr(zipfile.ZipInfo(name), "x")
    status, said = mods("install", archive)
    assert status == 1 and "escapes the mod's folder" in said
    assert installed(home) == []
    archive.rename(home / "mods/a.zip")
    assert "escapes" in Catalog().mods["a"].error
    assert not list(tmp_path.rglob("evil.py"))


def test_links_are_refused(mods, home, source, zip_up, tmp_path):
    archive = zip_up(source, tmp_path / "a.zip")
    link = zipfile.ZipInfo("link")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    with zipfile.ZipFile(archive, "a") as zipped:
        zipped.writestr(link, "..")
    assert "is a link" in mods("install", archive)[1]
    try:
        (source / "art/link").symlink_to(tmp_path)
    except OSError:
        pytest.skip("this account may not make links")
    assert "is a link" in mods("install", source)[1]
    assert installed(home) == []


def test_more_than_200_mb_is_refused_before_unpacking(mods, home, source, zip_up, tmp_path):
    archive = zip_up(source, tmp_path / "a.zip")
    with zipfile.ZipFile(archive, "a") as zipped:
        zipped.writestr("big", "x")
        zipped.getinfo("big").file_size = archives.MAX_UNPACKED_BYTES
    assert "200 MB" in mods("install", archive)[1]
    assert installed(home) == []


def test_a_zip_that_understates_its_size_is_refused(mods, home, source, zip_up, tmp_path):
    archive = zip_up(source, tmp_path / "a.zip")
    with zipfile.ZipFile(archive, "a", zipfile.ZIP_DEFLATED) as zipped:
        zipped.writestr("big", bytes(10**6))
        zipped.getinfo("big").file_size = 10
    assert "not a zip that can be read" in mods("install", archive)[1]
    assert installed(home) == []


def test_a_method_that_inflates_without_a_bound_is_refused(mods, source, zip_up, tmp_path):
    archive = zip_up(source, tmp_path / "a.zip")
    with zipfile.ZipFile(archive, "a", zipfile.ZIP_BZIP2) as zipped:
        zipped.writestr("big", "x")
    assert "Deflate" in mods("install", archive)[1]


def test_what_is_no_mod_installs_nothing(mods, home, write_mod, tmp_path):
    (tmp_path / "text.zip").write_text("not a zip")
    (tmp_path / "empty").mkdir()
    write_mod("future", into=tmp_path, api=99)
    write_mod("impostor", into=tmp_path, id="borderlines")
    for name, complaint in {
        "absent": "no such folder",
        "text.zip": "not a zip",
        "empty": "has no mod.toml",
        "future": "newer Tilewright",
        "impostor": "built in",
    }.items():
        status, said = mods("install", tmp_path / name, "--replace")
        assert (status, said.count("\n")) == (1, 1) and complaint in said
    assert installed(home) == []


def test_remove_keeps_the_files_and_names_what_it_strands(mods, home, write_mod):
    write_mod("leaning", needs=["levy"])
    for kept in ("levy", "2-levy"):
        write_mod("levy", {"plugin.py": NOTHING})
        Catalog().set_enabled("levy", True)
        status, said = mods("remove", "Levy")
        assert status == 0 and "leaning needs 'levy'" in said
        assert (home / "removed-mods" / kept / "plugin.py").exists()
    write_mod("levy", {"plugin.py": NOTHING})
    assert not Catalog().is_enabled("levy")
    assert "built in" in mods("remove", "borderlines")[1]
    assert "did you mean 'levy'" in mods("remove", "levey")[1]


def test_a_broken_mod_can_be_removed(mods, home, write_mod):
    write_mod("My Broken Mod", {"mod.toml": "["})
    assert mods("remove", "my-broken-mod")[0] == 0
    assert installed(home) == []


def test_consent_in_a_file_that_cannot_be_read_does_not_pass_to_a_new_mod(mods, home, source):
    home.mkdir(exist_ok=True)
    (home / "mods.json").write_text('{"enabled": {"any": {"code": true},}}')
    status, said = mods("install", source)
    assert status == 1 and "mods.json is not valid JSON" in said
    assert not [mod for mod in Catalog().mods.values() if mod.origin == "user"]
