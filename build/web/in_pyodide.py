"""Import all that a page shows, and write the bytecode of whatever that took. See compile.mjs."""

import importlib
import sys
from pathlib import Path

APP, LIBRARY = Path("/app"), Path("/library")
SHOWN = "ecs", "game/editor", "game/play", "game/screens", "game/web", "plugins"
# These are imported from inside functions, in any game.
ALSO = "_strptime", "encodings.utf_8_sig"

sys.path += [str(APP), str(LIBRARY)]
files = [file for folder in SHOWN for file in sorted((APP / folder).rglob("[a-z]*.py"))]
names = [".".join(file.relative_to(APP).with_suffix("").parts) for file in files]
for name in (*ALSO, *names):
    if not name.endswith((".bench", ".workbooks")):
        importlib.import_module(name)
sources = {getattr(module, "__file__", None) or "" for module in list(sys.modules.values())}

import py_compile  # noqa: E402 - a page has no need of it

UNCHECKED = py_compile.PycInvalidationMode.UNCHECKED_HASH
for source in sorted(sources):
    inner = source.removeprefix(f"{LIBRARY}/").rpartition(".zip/")[2]
    if source.startswith(f"{APP}/plugins/"):
        # Checked against its source, which whoever exports it may have changed.
        checked = py_compile.PycInvalidationMode.CHECKED_HASH
        py_compile.compile(source, doraise=True, invalidation_mode=checked)
    elif source.startswith(f"{APP}/"):
        py_compile.compile(source, f"{source}c", None, True, invalidation_mode=UNCHECKED)
    elif source.endswith(".py") and (file := LIBRARY / inner).exists():
        # Docstrings are left out, but for Pyodide's, which it reads.
        level = 0 if "pyodide" in inner else 2
        py_compile.compile(str(file), f"{file}c", inner, True, level, UNCHECKED)
        file.unlink()
