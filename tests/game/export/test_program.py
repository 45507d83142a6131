"""`export --exe`, on stand-ins for each platform's release. tests/release runs a real one."""

import io
import os
import plistlib
import shutil
import sys
import tarfile
from pathlib import Path

import pytest
from PIL import Image

from game.export import releases

pytestmark = pytest.mark.usefixtures("unchecked")

RED = 255, 0, 0, 255


@pytest.fixture
def unpacked(duo, export, tmp_path):
    def unpacked(*arguments):
        status, out, _ = export(*arguments, "--exe", "out")
        (packed,) = (tmp_path / "out").iterdir()
        assert (status, out) == (0, f"Wrote {Path('out', packed.name)}\n")
        shutil.unpack_archive(packed, tmp_path / "player")
        (folder,) = (tmp_path / "player").iterdir()
        return packed.name, folder

    return unpacked


def names(folder):
    return sorted(entry.name for entry in folder.iterdir())


def test_linux_has_the_game_its_licences_and_none_of_ours(duo, unpacked, release):
    (duo / "LICENSE").write_text("Duo's terms")
    name, folder = unpacked("duo", "--from", release("linux"))
    assert name == "duo-0.1.0-linux-x86_64.tar.gz"
    assert names(folder) == ["README.txt", "_internal", "duo", "licences", "release.json"]
    assert os.access(folder / "duo", os.X_OK)
    assert names(folder / "licences") == ["Python.txt", "Tilewright.txt", "duo-LICENSE"]
    assert names(folder / "_internal") == ["plugins"]
    assert names(folder / "_internal/plugins") == ["__init__.py", "published", "standalone.json"]
    assert "By the Duo team\nZoë & <b>" in (folder / "README.txt").read_text("utf-8")
    with tarfile.open(Path("out", name)) as tar:
        assert {(member.uid, member.uname) for member in tar} == {(0, "")}


def test_a_game_of_ours_that_is_needed_keeps_its_bytecode(unpacked, release):
    _, folder = unpacked("siege-fairy", "--from", release("linux"))
    bytecode = [file.parent.parent.name for file in folder.rglob("*.pyc")]
    assert bytecode == ["siege"]
    assert not (folder / "_internal/plugins/babel").exists()


def test_both_windows_programs_get_the_games_name_and_icon(unpacked, release):
    name, folder = unpacked("duo", "--from", release("windows"))
    assert name == "duo-0.1.0-windows-x86_64.zip"
    assert (folder / "duo.pkg").read_bytes() == b"modules"
    for program in ("duo.exe", "duo.com"):
        icon = Image.open(io.BytesIO((folder / program).read_bytes()[2:])).ico
        middles = [icon.getimage(size).getpixel((8, 8)) for size in icon.sizes()]
        assert middles == [RED] * 7


def test_the_mac_app_is_renamed_with_its_links(unpacked, release):
    _, folder = unpacked("duo", "--from", release("macos"))
    contents = folder / "duo.app/Contents"
    program = plistlib.loads((contents / "Info.plist").read_bytes())["CFBundleExecutable"]
    assert (program, os.access(contents / "MacOS" / program, os.X_OK)) == ("duo", True)
    assert (contents / "Frameworks/plugins/published/duo/view.py").is_file()
    assert Image.open(contents / "Resources/icon.icns").convert("RGBA").getpixel((9, 9)) == RED


def test_the_running_program_gives_only_the_files_that_were_built(unpacked, release, monkeypatch):
    program = next(release("linux").with_name("linux").glob("*/tilewright"))
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(program))
    monkeypatch.setattr(sys, "platform", "linux")
    assert names(unpacked("duo")[1] / "_internal") == ["plugins"]


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("duo", "say what to write"),
        ("duo --exe out", "name it with --from ARCHIVE"),
        ("--exe out", "name the game"),
        ("duoo --exe out", "did you mean 'duo'?"),
        ("duo --exe out --from nowhere.zip", "nowhere.zip is not a file"),
        ("duo --exe out --from cut.tar.gz", "is not a whole .zip or .tar.gz"),
        ("duo --exe out --from other.zip", "is not a release of Tilewright"),
        ("duo --exe cut.tar.gz --from linux.tar.gz", "cut.tar.gz is not a folder"),
    ],
)
def test_a_mistake_gets_one_line_and_writes_nothing(duo, export, release, line, complaint):
    Path("cut.tar.gz").write_bytes(release("linux").read_bytes()[:-300])
    shutil.make_archive("other", "zip", duo)
    status, _, err = export(*line.split())
    assert (status, len(err.splitlines()), Path("out").exists()) == (1, 1, False)
    assert complaint in err


@pytest.mark.parametrize(
    ("name", "value", "complaint"),
    [("__version__", "9.0.0", "use the same version"), ("MAX_UNPACKED_BYTES", 9, "the limit")],
)
def test_another_version_and_a_vast_archive_are_refused(
    duo, export, release, monkeypatch, name, value, complaint
):
    monkeypatch.setattr(releases, name, value)
    assert complaint in export("duo", "--exe", "out", "--from", release("linux"))[2]
