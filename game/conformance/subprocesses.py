"""Running the suite in child processes, which may hang or die, and which hash differently."""

import contextlib
import itertools
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

import msgspec

import game
from ecs import InputError
from game.conformance.cases import QUICK, THOROUGH, Sample
from game.conformance.report import Failure, Promise, Report
from game.conformance.worker import JOB, PROGRESS, RESULT, STACK, Job, Result
from game.mods.catalog import Catalog, Mod

#: Seconds that a plugin may take over one command before it counts as hung.
PATIENCE = 20.0
#: The hidden command by which the executable becomes a child.
WORKER_COMMAND = ("mods", "worker")

_LAST_RESORT_SECONDS = 3600


def assert_conforms(plugin: str | Path, *, thorough: bool = False) -> None:
    """Fail a test unless a game or mod, named by its id or its folder, passes the suite."""
    catalog = Catalog(extra=[plugin] if isinstance(plugin, Path) else [])
    name = catalog.id_of(plugin)
    catalog.trust(*(mod.id for mod in catalog.with_needs(name)))
    report = check_conformance(catalog, name, THOROUGH if thorough else QUICK)
    if not report.ok:
        raise AssertionError(f"{name}\n{report}")


def check_conformance(
    catalog: Catalog,
    name: str,
    sample: Sample = QUICK,
    patience: float = PATIENCE,
    progress: Callable[[float], object] | None = None,
) -> Report:
    """Examine a plugin in one child, then have others play its games under other hash seeds."""
    try:
        mods = catalog.admitted_alone(name)
    except InputError as error:
        return Report([Failure(Promise.LOADS, str(error))])
    paths = [os.fsencode(mod.path) for mod in mods if mod.origin != "built-in"]
    job = Job(mods[-1].id, paths, sample, patience)
    first = _run_child(job, 1, mods, progress)
    if isinstance(first, Failure):
        return Report([first])
    if first.report.ok:
        unchecked = msgspec.structs.replace(job, examine=False)
        for hash_seed in range(2, 2 + sample.echoes):
            _compare(first, _run_child(unchecked, hash_seed, mods))
    return first.report


def _run_child(
    job: Job, hash_seed: int, mods: Sequence[Mod], progress: Callable[[float], object] | None = None
) -> Result | Failure:
    environment = os.environ | {"PYTHONHASHSEED": str(hash_seed)}
    if getattr(sys, "frozen", False):
        command = [sys.executable, *WORKER_COMMAND]
    else:
        # -P keeps a mod's own files from hiding real modules when it is checked from its folder.
        command = [sys.executable, "-P", "-m", "game.conformance"]
        places = (str(Path(game.__file__).parents[1]), environment.get("PYTHONPATH"))
        environment["PYTHONPATH"] = os.pathsep.join(filter(None, places))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch)
        (folder / JOB).write_bytes(msgspec.json.encode(job))
        with (folder / "errors.txt").open("w+b") as errors:
            quiet = subprocess.DEVNULL
            with subprocess.Popen(
                [*command, scratch], env=environment, stdin=quiet, stdout=quiet, stderr=errors
            ) as child:
                try:
                    status = _wait_for(child, folder / PROGRESS, progress)
                finally:
                    child.kill()
            if status is None:
                return Failure(Promise.ANSWERS, "It was stopped after an hour.")
            errors.seek(max(0, errors.seek(0, os.SEEK_END) - 300))
            last_words = errors.read().decode(errors="replace").strip().rpartition("\n")[2]
        if (folder / RESULT).exists():
            return msgspec.json.decode((folder / RESULT).read_bytes(), type=Result)
        stack = (folder / STACK).read_text("utf-8") if (folder / STACK).exists() else ""
    if stack:
        problem = f"It hung: no command was finished in {job.patience:g} s"
        return Failure(Promise.ANSWERS, f"{problem}{_stuck_at(stack, mods)}.")
    return Failure(Promise.ANSWERS, f"The process ended with status {status}. {last_words}".strip())


def _wait_for(
    child: "subprocess.Popen[bytes]", gauge: Path, progress: Callable[[float], object] | None
) -> int | None:
    for _ in range(_LAST_RESORT_SECONDS):
        with contextlib.suppress(subprocess.TimeoutExpired):
            return child.wait(1)
        if progress and gauge.exists():
            progress(gauge.stat().st_size / 100)
    return None


def _stuck_at(stack: str, mods: Sequence[Mod]) -> str:
    for file, line, function in re.findall(r'File "(.*)", line (\d+) in (.*)', stack):
        for mod in reversed(mods):
            # The stack is written in ASCII, with escapes for other letters.
            folder = str(mod.folder).encode("ascii", "backslashreplace").decode() + os.sep
            if file.startswith(folder):
                return f", and it was in {function} ({mod.id}/{file.removeprefix(folder)}:{line})"
    return ""


def _compare(first: Result, other: Result | Failure) -> None:
    report = first.report
    if isinstance(other, Failure):
        report.add(other)
        return
    if (note := _hashing_note(first, other)) and note not in report.notes:
        report.notes.append(note)
    for case, lines in first.transcripts.items():
        pairs = itertools.zip_longest(lines, other.transcripts.get(case, []))
        for number, (line, echo) in enumerate(pairs, start=1):
            if line != echo:
                problem = (
                    "In a process with another PYTHONHASHSEED, the game differed at command "
                    f"{number}, '{(line or echo).rpartition(' #')[0]}'. Sort a set before looping "
                    "over it, and use world.stream() in place of random, hash(), id() or the time."
                )
                report.add(Failure(Promise.SEEDED, problem, f"In {case}"))
                return


def _hashing_note(first: Result, other: Result) -> str | None:
    if first.hashed == other.hashed:
        return "every process hashed alike, so play under other PYTHONHASHSEEDs was NOT checked."
    if not other.heeded_hash_seed:
        return "this build ignores PYTHONHASHSEED, so two random hash seeds were compared instead."
    return None
