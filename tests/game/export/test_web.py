"""A site's files, made with a stand-in for the runtime. tests/game/web plays real ones."""

import gzip
import html
import io
import json
import re
import tarfile
from pathlib import Path

import pytest

from game.export import web

_RUNTIME = ["pyodide/pyodide.asm.wasm", "pyodide/pyodide.asm.mjs", "pyodide/pyodide.mjs"]
_RUNTIME += ["pyodide/pyodide-lock.json", "licences/Pyodide.txt", "later/json/tool.py"]
_RUNTIME += ["later/xml/__init__.py", "later/xml/dom.py", "first/app/plugins/siege/plugin.pyc"]


@pytest.fixture
def runtime(tmp_path, monkeypatch):
    monkeypatch.setattr(web, "RUNTIME", tmp_path / "runtime.tar.xz")
    with tarfile.open(web.RUNTIME, "w:xz") as packed:
        for name in _RUNTIME:
            packed.addfile(tarfile.TarInfo(name), io.BytesIO())


def test_a_site_has_one_game_under_its_own_name_and_lists_all_for_offline_play(
    duo, runtime, unchecked, export
):
    manifest = duo / "mod.toml"
    manifest.write_text(manifest.read_text().replace('"Duo"', "'Duo </title>\"&'"))
    assert export("duo", "--web", "site")[0] == 0
    site = Path("site")
    page = (site / "index.html").read_text("utf-8")
    assert "<title>Duo &lt;/title&gt;&quot;&amp;</title>" in page
    assert json.loads((site / "manifest.json").read_bytes())["name"] == 'Duo </title>"&'
    assert (site / "licences/Pyodide.txt").exists()

    described = json.loads(html.unescape(re.search('data-site="(.*?)"', page)[1]))
    assert (described["id"], described["later"]["modules"]) == ("duo", "json.tool xml")
    packed = gzip.decompress((site / described["files"]["address"]).read_bytes())
    lengths = json.loads(packed.partition(b"\n")[0])
    assert lengths["/app/plugins/published/duo/view.py"] > 0
    assert lengths["/app/plugins/published/duo/Pictures/Badge.png"] == 0
    assert not [name for name in lengths if name.startswith("/app/plugins/siege")]

    listed = json.loads(re.search(r"FILES = (\[.*\])", (site / "offline.js").read_text())[1])
    files = [file.relative_to(site).as_posix() for file in site.glob("*/**/*") if file.is_file()]
    assert listed == sorted(name for name in files if not name.startswith("licences/"))


@pytest.mark.parametrize(("content", "words"), [(None, "tasks.py web-runtime"), (b"?", "damaged")])
def test_with_no_sound_runtime_it_says_so_and_writes_nothing(
    duo, runtime, unchecked, export, content, words
):
    web.RUNTIME.write_bytes(content) if content else web.RUNTIME.unlink()
    status, _, complaint = export("duo", "--web", "site")
    assert status == 1
    assert words in complaint.splitlines()[-1]
    assert not Path("site").exists()
