"""How an export tells of its progress: as a bar on a terminal, and to anything else in lines."""

import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TextIO

#: Is told what is being done, and how much of that step is done, from 0 to 1.
Progress = Callable[[str, float], None]
#: An export that has found nothing wrong with its options. It writes, and returns what it wrote.
Job = Callable[[Progress], Path]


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


def _in_lines(stream: TextIO) -> Progress:
    """The Export screen reads these."""
    last = ""

    def tell(step: str, share: float) -> None:
        nonlocal last
        if (line := f"{step}: {int(share * 10) * 10}%") != last:
            print(last := line, file=stream, flush=True)

    return tell
