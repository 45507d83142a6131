"""Import all that a page can, and write the bytecode of whatever that took. See compile.mjs."""

import contextlib
import importlib
import sys
from pathlib import Path

APP, LIBRARY = Path("/app"), Path("/library")
# These are imported from inside functions, in any game.
ALSO = "_strptime", "encodings.cp437", "encodings.utf_8_sig"

sys.path += [str(APP), str(LIBRARY)]
for name in ("game.web.page", *ALSO):
    importlib.import_module(name)
for file in sorted(APP.rglob("*.py")):
    with contextlib.suppress(ImportError):  # It is the desktop's, or a host's.
        importlib.import_module(".".join(file.relative_to(APP).with_suffix("").parts))
modules = list(sys.modules.values())

import py_compile  # noqa: E402 - a page has no need of it

for source in sorted({getattr(module, "__file__", None) or "" for module in modules}):
    if source.startswith(f"{APP}/"):
        # Checked against its source, which an export from a checkout may have changed.
        checked = py_compile.PycInvalidationMode.CHECKED_HASH
        py_compile.compile(source, doraise=True, invalidation_mode=checked)
    elif source.endswith(".py"):
        inner = source.removeprefix(f"{LIBRARY}/").rpartition(".zip/")[2]
        if (file := LIBRARY / inner).exists():
            unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
            py_compile.compile(str(file), f"{file}c", inner, True, invalidation_mode=unchecked)
            file.unlink()
