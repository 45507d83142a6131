"""From the checkout to one archive and its checksum."""

import hashlib
import os
import shutil
import subprocess
from pathlib import Path

import msgspec

from environment import ROOT, TaskError
from game import __version__
from game.export.releases import Release
from game.mods.archives import RELEASE_LIST
from release.target import Target

MOST_BYTES = 70_000_000
#: The one folder in the archive.
FOLDER = f"Tilewright-{__version__}"

_SPEC = Path(__file__).with_name("tilewright.spec")
_READ_ME = """\
Tilewright {version}

To play, double-click {program}. Keep the files in this folder together.
It needs OpenGL 3.3, and no Python.

In a terminal, `{console} --help` lists the commands, and
`{console} mods new my-mod` starts a mod of your own.
The manual is in the docs folder: docs/modding.md teaches modding, and
docs/reference.md lists every name that a mod can use. docs/publishing.md tells how to
export a game as a program of its own, as a web page, or on paper.

Tilewright is under the MIT licence, in LICENSE.txt.
The licences of the fonts and libraries that it carries are in the licences folder.
"""


def build(target: Target, work: Path) -> Path:
    """Returns the archive, which is somewhere under `work`."""
    frozen, stage = freeze(target, work), work / "stage"
    shutil.rmtree(stage, ignore_errors=True)
    stage.mkdir()
    _lay_out(target, frozen, stage / FOLDER)
    list_contents(target, stage / FOLDER)
    # A zip would lose the links and the permission to run.
    kind = "zip" if target.system == "windows" else "gztar"
    name = stage / f"tilewright-{__version__}-{target.name}"
    packed = Path(shutil.make_archive(str(name), kind, stage, FOLDER))
    if (size := packed.stat().st_size) > MOST_BYTES:
        raise TaskError(f"{packed} has {size:,} bytes, and the limit is {MOST_BYTES:,}")
    return packed


def freeze(target: Target, work: Path, script: Path | None = None) -> Path:
    """Run PyInstaller, and return the folder of what it made."""
    print(f"Freezing for {target.name}", flush=True)
    work.mkdir(parents=True, exist_ok=True)
    command = [*target.emulator, str(target.python), "-m", "PyInstaller", "--noconfirm", "--clean"]
    command += ["--distpath", "frozen", "--workpath", "pyinstaller", str(_SPEC)]
    variables = {**target.variables, **target.python_variables, "PYINSTALLER_CONFIG_DIR": "cache"}
    # Python under Wine starts only with no input, and with a pipe for its output.
    done = subprocess.run(
        [*command, "--", str(script)] if script else command,
        cwd=work,
        env=os.environ | variables,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    log = work / "pyinstaller.log"
    log.write_bytes(done.stdout)
    if done.returncode:
        ending = done.stdout[-2000:].decode(errors="replace")
        raise TaskError(f"{ending}\nPyInstaller failed. All that it said is in {log}")
    return work / "frozen"


def publish(packed: Path, folder: Path) -> Path:
    """Put the archive in `folder`, beside a checksum that `sha256sum --check` reads."""
    folder.mkdir(exist_ok=True)
    checksum = hashlib.sha256(packed.read_bytes()).hexdigest()
    (folder / f"{packed.name}.sha256").write_bytes(f"{checksum}  {packed.name}\n".encode())
    return Path(shutil.copy(packed, folder))


def list_contents(target: Target, folder: Path) -> None:
    """For `tilewright export --exe`, which copies these files and no others."""
    found = (path for path in folder.rglob("*") if path.is_symlink() or path.is_file())
    files = sorted(path.relative_to(folder).as_posix() for path in found)
    program = Path(target.window_program).stem
    facts = {"system": target.system, "processor": target.processor, "program": program}
    release = msgspec.convert({"version": __version__, "files": files, **facts}, Release)
    (folder / RELEASE_LIST).write_bytes(msgspec.json.encode(release))


def _lay_out(target: Target, frozen: Path, folder: Path) -> None:
    program = Path(target.window_program).parts[0]
    if target.system == "macos":
        folder.mkdir()
        shutil.move(frozen / program, folder)
    else:
        shutil.move(frozen / "Tilewright", folder)
    if target.system == "linux":
        shutil.copy(ROOT / "assets" / "icon.png", folder / "icon.png")
    shutil.move(frozen / "licences", folder)
    shutil.copytree(ROOT / "docs", folder / "docs")
    for page in ("README.md", "CHANGELOG.md", "CONTRIBUTING.md"):  # The manual links to them.
        shutil.copy(ROOT / page, folder)
    shutil.copy(ROOT / "LICENSE", folder / "LICENSE.txt")
    console = ".\\tilewright" if target.system == "windows" else f"./{target.console_program}"
    read_me = _READ_ME.format(version=__version__, program=program, console=console)
    (folder / "README.txt").write_text(read_me, "utf-8")
