"""`python -m web`, as build/tasks.py runs it: Pyodide, the libraries and the game, in one file.

The game goes in as bytecode too, which only Pyodide's own Python can write. Without that, a page
would spend most of its start-up compiling.
"""

import hashlib
import json
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import zipfile
from pathlib import Path

from environment import ROOT, WORK, TaskError, pins, run
from game.export.web import RUNTIME, own_python
from web.flights import recorded_flights

_PYODIDE = "314.0.8"
_PYTHON, _PLATFORM = "3.14", "pyemscripten_2026_0_wasm32"
_LIBRARIES = "chardet", "esper", "msgspec", "platformdirs", "tomlkit"

_HERE = Path(__file__).parent
#: `bench --only web` finds its bare Pyodide in here.
_DOWNLOADS = WORK / "web-downloads"
_STAGE, _STAMP = WORK / "web-runtime", WORK / "web-runtime.txt"
_LIBRARY = "first/library"


def main() -> None:
    wheels = [f"{name}=={pins()[name]}" for name in _LIBRARIES]
    plugins = {file.relative_to(ROOT).as_posix(): file for file in ROOT.glob("plugins/**/*.py")}
    sources = own_python() | {name: file.read_bytes() for name, file in plugins.items()}
    recipe = [file.read_bytes() for file in sorted(_HERE.glob("*.*"))]
    stamp = hashlib.sha256(repr((wheels, sorted(sources.items()), recipe)).encode()).hexdigest()
    if RUNTIME.exists() and _STAMP.exists() and _STAMP.read_text("utf-8") == stamp:
        return
    print("Building the web runtime", flush=True)
    _download(wheels)
    shutil.rmtree(_STAGE, ignore_errors=True)
    _lay_out(sources)
    run(_program("node"), _HERE / "compile.mjs", _DOWNLOADS / "package", _STAGE)
    _set_aside_the_unused()
    for name in plugins:  # An export brings its own. Their bytecode serves for any that are ours.
        (_STAGE / "first/app" / name).unlink()
    with tarfile.open(draft := WORK / RUNTIME.name, "w:xz", format=tarfile.GNU_FORMAT) as packed:
        for file in sorted(filter(Path.is_file, _STAGE.rglob("*"))):
            packed.add(file, file.relative_to(_STAGE).as_posix(), filter=_nobodys)
    shutil.move(draft, RUNTIME)
    _STAMP.write_text(stamp, "utf-8")
    print(f"Built {RUNTIME} ({RUNTIME.stat().st_size / 1e6:.1f} MB)")


def _download(wheels: list[str]) -> None:
    stamp, wanted = _DOWNLOADS / "fetched.txt", " ".join([_PYODIDE, *wheels])
    if stamp.exists() and stamp.read_text("utf-8") == wanted:
        return
    shutil.rmtree(_DOWNLOADS, ignore_errors=True)
    _DOWNLOADS.mkdir(parents=True)
    npm = [_program("npm"), "pack", "--silent", f"pyodide@{_PYODIDE}"]
    if subprocess.run(npm, cwd=_DOWNLOADS, stdout=subprocess.DEVNULL).returncode:
        raise TaskError(f"npm could not fetch pyodide@{_PYODIDE}")
    with tarfile.open(_DOWNLOADS / f"pyodide-{_PYODIDE}.tgz") as packed:
        packed.extraction_filter = getattr(tarfile, "data_filter", None)
        packed.extractall(_DOWNLOADS)
    pip = sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"
    target = f"--python-version={_PYTHON}", f"--platform={_PLATFORM}", "--only-binary=:all:"
    run(*pip, *target, "--no-deps", "--dest", _DOWNLOADS, *wheels)
    stamp.write_text(wanted, "utf-8")


def _lay_out(sources: dict[str, bytes]) -> None:
    package = _DOWNLOADS / "package"
    lock = json.loads((package / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    places = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    files = {
        **{f"first/app/{name}": content for name, content in sources.items()},
        **{f"pyodide/{file.name}": file.read_bytes() for file in package.glob("pyodide*.mjs")},
        "pyodide/pyodide.asm.wasm": (package / "pyodide.asm.wasm").read_bytes(),
        "pyodide/pyodide-lock.json": json.dumps(lock).encode(),
        "first/app/game/board/recorded_physics.json": recorded_flights(),
        "licences/Tilewright.txt": (ROOT / "LICENSE").read_bytes(),
        "licences/Pyodide.txt": (_HERE / "Pyodide-LICENSE.txt").read_bytes(),
        "licences/Python.txt": next(f for p in places for f in p.glob("LICENSE*.txt")).read_bytes(),
    }
    for archive in (package / "python_stdlib.zip", *_DOWNLOADS.glob("*.whl")):
        with zipfile.ZipFile(archive) as zipped:
            for name in (name for name in zipped.namelist() if not name.endswith(("/", ".pyi"))):
                if ".dist-info/" not in name:
                    files[f"{_LIBRARY}/{name}"] = zipped.read(name)
                elif "licen" in name.lower():
                    files[f"licences/{archive.name.partition('-')[0]}.txt"] = zipped.read(name)
    for name, content in files.items():
        (_STAGE / name).parent.mkdir(parents=True, exist_ok=True)
        (_STAGE / name).write_bytes(content)


def _set_aside_the_unused() -> None:
    """Whatever was not compiled. A page fetches it if it has need."""
    for file in list(filter(Path.is_file, (_STAGE / _LIBRARY).rglob("*"))):
        if file.suffix not in (".pyc", ".so"):
            place = _STAGE / "later" / file.relative_to(_STAGE / _LIBRARY)
            place.parent.mkdir(parents=True, exist_ok=True)
            file.rename(place)


def _nobodys(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    entry.uid = entry.gid = entry.mtime = 0
    entry.uname = entry.gname = ""
    return entry


def _program(name: str) -> str:
    if (found := shutil.which(name)) is None:
        raise TaskError("the web runtime is built with Node.js and npm; install those")
    return found


if __name__ == "__main__":
    try:
        main()
    except TaskError as error:
        sys.exit(str(error))
