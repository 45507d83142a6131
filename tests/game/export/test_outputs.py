"""An output is whole or absent, and never takes the place of somebody's files."""

from pathlib import Path

import pytest

from ecs import InputError
from game.export.outputs import whole_file, whole_folder
from game.mods.archives import RECEIPT


def write(folder, files, owner="duo"):
    with whole_folder(folder, owner) as draft:
        for name, text in files.items():
            (draft / name).parent.mkdir(exist_ok=True)
            (draft / name).write_text(text)


def held(folder):
    files = [file for file in folder.rglob("*") if file.is_file() and file.name != RECEIPT]
    return {file.relative_to(folder).as_posix(): file.read_text() for file in files}


@pytest.mark.parametrize("writing", [whole_file, lambda path: whole_folder(path, "duo")])
def test_an_interrupted_export_leaves_nothing(tmp_path, writing):
    with pytest.raises(KeyboardInterrupt), writing(tmp_path / "new/out") as draft:
        (draft / "half" if draft.is_dir() else draft).write_text("half")
        raise KeyboardInterrupt
    assert list(tmp_path.iterdir()) == []


def test_an_export_replaces_its_last_and_leaves_what_was_added(tmp_path):
    (tmp_path / ".git").write_text("a checkout")
    write(tmp_path, {"index.html": "1", "old/a": "1"})
    (tmp_path / "CNAME").write_text("mine")
    write(tmp_path, {"index.html": "2"})
    assert held(tmp_path) == {".git": "a checkout", "CNAME": "mine", "index.html": "2"}


@pytest.mark.parametrize(
    ("theirs", "complaint"),
    [("index.html", "not as the last"), ("art/b", "not as the last"), ("new", "in the way")],
)
def test_what_somebody_changed_or_added_is_never_lost(tmp_path, theirs, complaint):
    write(tmp_path, {"index.html": "1", "art/a": "1"})
    (tmp_path / theirs).write_text("mine")
    before = held(tmp_path)
    with pytest.raises(InputError, match=complaint):
        write(tmp_path, {"index.html": "2", "new": "2"})
    assert held(tmp_path) == before


def test_another_games_folder_and_anybody_elses_are_refused(tmp_path):
    write(tmp_path / "site", {"index.html": "1"}, "trio")
    with pytest.raises(InputError, match="holds the export of trio"):
        write(tmp_path / "site", {"index.html": "2"})
    with pytest.raises(InputError, match="holds other files"):
        write(tmp_path, {"index.html": "2"})
    assert held(tmp_path) == {"site/index.html": "1"}
    (tmp_path / "site/index.html").unlink()
    write(tmp_path / "site", {"index.html": "2"})
    assert held(tmp_path) == {"site/index.html": "2"}


def test_a_move_that_fails_puts_the_last_export_back(tmp_path, monkeypatch):
    write(tmp_path, {"a": "1", "b": "1"})
    rename = Path.rename

    def in_use(source, target):
        if source.match("new/b"):
            raise PermissionError(13, "It is in use")
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", in_use)
    with pytest.raises(InputError, match="It is in use"):
        write(tmp_path, {"a": "2", "b": "2"})
    assert held(tmp_path) == {"a": "1", "b": "1"}
