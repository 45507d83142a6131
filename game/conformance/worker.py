"""The child's side of a check. It talks through files, so a mod may print what it likes."""

import os
import sys
from pathlib import Path

import msgspec

from game.conformance.cases import Sample
from game.conformance.report import Report
from game.conformance.suite import Suite, Transcripts
from game.conformance.watchdog import watch
from game.mods.catalog import Catalog

JOB, RESULT, STACK = "job.json", "result.json", "stack.txt"
#: Its size is the percentage that is done, which can be read at any moment.
PROGRESS = "progress"


class Job(msgspec.Struct, frozen=True):
    name: str
    #: The folders and zips of the outside plugins that it takes, all of them trusted.
    paths: list[bytes]
    sample: Sample
    patience: float
    #: False only plays the games, for their transcripts.
    examine: bool = True


class Result(msgspec.Struct, frozen=True):
    report: Report
    transcripts: Transcripts
    #: Shows whether this process really hashed differently from its fellows.
    hashed: int
    heeded_hash_seed: bool


def work(folder: Path) -> None:
    job = msgspec.json.decode((folder / JOB).read_bytes(), type=Job)
    # The watch stays on to the very end, in case a mod leaves a thread running.
    watch((folder / STACK).open("w", encoding="utf-8"), job.patience)
    (folder / PROGRESS).touch()
    catalog = Catalog(safe=True, extra=[Path(os.fsdecode(path)) for path in job.paths])
    suite = Suite(catalog, job.name, job.sample)
    if job.examine:
        suite.examine(lambda share: os.truncate(folder / PROGRESS, round(share * 100)))
    else:
        suite.transcribe()
    heeded = not (sys.flags.ignore_environment or getattr(sys, "frozen", False))
    result = Result(suite.report, suite.transcripts, hash("tilewright"), heeded)
    (folder / RESULT).write_bytes(msgspec.json.encode(result))
