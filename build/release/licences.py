"""The licence of everything in the executable, found from the files that really went in."""

import importlib.metadata
import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from pathlib import Path

from environment import ROOT, TaskError

#: What is licensed, and the files that hold its terms.
Licence = tuple[str, list[Path]]

#: In the web runtime, whose other parts are in the program as well.
_PYODIDE: Licence = "Pyodide", [ROOT / "build" / "web" / "Pyodide-LICENSE.txt"]
_LICENCE_NAME = re.compile("licen[cs]e|copying|notice", re.IGNORECASE)


def write(sources: Iterable[str], folder: Path) -> None:
    """One text file for each package, font or library that owns any of the bundled `sources`."""
    bundled = {Path(source).resolve() for source in sources if source}
    found = [
        *_assets(),
        _python(),
        _PYODIDE,
        *_packages(bundled),
        *_conda(bundled),
        *_debian(bundled),
    ]
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for name, texts in found:
        if not texts:
            raise TaskError(f"found no licence for {name}")
        (folder / f"{name}.txt").write_bytes(b"\n\n".join(map(Path.read_bytes, texts)))


def _assets() -> Iterator[Licence]:
    for folder, kind in (("fonts", "-font"), ("music", "-soundfont")):
        for file in (ROOT / "assets" / folder).glob("*-LICENSE.txt"):
            yield file.name.replace("-LICENSE.txt", kind), [file]


def _python() -> Licence:
    places = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    return "Python", [file for place in places for file in place.glob("LICENSE*.txt")]


def _packages(bundled: set[Path]) -> Iterator[Licence]:
    for package in importlib.metadata.distributions():
        site = Path(str(package.locate_file(""))).resolve()
        files = [site / file for file in package.files or ()]
        if not bundled.isdisjoint(files):
            notices = [file for file in files if ".dist-info" in str(file)]
            texts = [file for file in notices if _LICENCE_NAME.search(str(file.relative_to(site)))]
            # Arcade has its terms in its metadata alone.
            metadata = [file for file in notices if file.name == "METADATA"]
            # The LGPL is a few terms added to the GPL, which must go with it.
            lesser = "LGPL" in (package.metadata["License-Expression"] or "")
            terms = [*(texts or metadata), *[Path(__file__).with_name("GPL-3.txt")] * lesser]
            yield f"{package.name}-{package.version}", terms


def _conda(bundled: set[Path]) -> Iterator[Licence]:
    """The libraries of a Python from conda-forge."""
    prefix = Path(sys.base_prefix).resolve()
    for record in prefix.glob("conda-meta/*.json"):
        package = json.loads(record.read_text("utf-8"))
        # Python has its own entry, and SQLite offers a blessing in place of any terms.
        if package["name"] == "python" or package["license"] == "blessing":
            continue
        if any(prefix / file in bundled for file in package["files"]):
            texts = Path(package["extracted_package_dir"], "info", "licenses").rglob("*")
            yield f"{package['name']}-{package['version']}", sorted(filter(Path.is_file, texts))


def _debian(bundled: set[Path]) -> Iterator[Licence]:
    """The libraries that Python borrows from the system."""
    libraries = [file for file in bundled if file.match("/usr/lib/*/lib*.so*")]
    if not (libraries and shutil.which("dpkg-query")):
        return
    # A package may know its file by the name that it had before /lib moved into /usr.
    patterns = [f"*{str(file).removeprefix('/usr')}" for file in libraries]
    owners = subprocess.check_output(["dpkg-query", "--search", *patterns], text=True)
    for package in {line.partition(":")[0] for line in owners.splitlines()}:
        notice = Path("/usr/share/doc", package, "copyright")
        cited = re.findall(r"/usr/share/common-licenses/[\w.-]*\w", notice.read_text("utf-8"))
        yield package, [notice, *filter(Path.is_file, map(Path, sorted(set(cited))))]
