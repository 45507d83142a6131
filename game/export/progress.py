"""How an export tells of its progress: as a bar on a terminal, and to anything else in lines."""

import contextlib
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TextIO

#: Is told what is being done, and how much of that step is done, from 0 to 1.
Progress = Callable[[str, float], None]
#: An export that has found nothing wrong with its options. It writes, and returns what it wrote.
Job = Callable[[Progress], Path]

_LINE = re.compile(r"(.*): ([0-9]+)%")


@contextlib.contextmanager
def shown_on(stream: TextIO) -> Iterator[Progress]:
    if not stream.isatty():
        yield _in_lines(stream)
        return
    from rich import console, progress  # noqa: PLC0415 - only a terminal needs it

    words = progress.TextColumn("{task.description}", markup=False)
    columns = words, progress.BarColumn(), progress.TimeElapsedColumn()
    with progress.Progress(*columns, console=console.Console(file=stream), transient=True) as bar:
        task = bar.add_task("", total=1)
        yield lambda step, share: bar.update(task, description=step, completed=min(share, 0.999))


def read_line(line: str) -> tuple[str, float] | None:
    """The step and its share, if this is a line of progress."""
    found = _LINE.fullmatch(line.strip())
    return (found[1], int(found[2]) / 100) if found else None


def _in_lines(stream: TextIO) -> Progress:
    last = ""

    def tell(step: str, share: float) -> None:
        nonlocal last
        if (line := f"{step}: {int(share * 10) * 10}%") != last:
            print(last := line, file=stream, flush=True)

    return tell
