"""How long the Linux executable takes to show its menu, beside a bare window frozen the same way.

After `tasks.py exe`, from build/:
    xvfb-run -a -s "-screen 0 1280x720x24 -noreset" ../.venv/bin/python -m release.launch_time
"""

import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from PIL import ImageGrab

from environment import WORK, TaskError
from release import archive
from release.target import this_machine

_LAUNCHES = 11
_POLL_SECONDS = 0.02
_BARE_WINDOW = """\
import arcade

window = arcade.Window(1280, 720, antialiasing=False)
window.on_draw = lambda: window.clear(color=(40, 40, 40))
arcade.run()
"""


def seconds_to_first_frame(program: Path, home: Path) -> tuple[float, float]:
    """By the clock, and of the program's own processor time."""
    while _shows_anything():
        time.sleep(_POLL_SECONDS)
    began, before = time.perf_counter(), os.times()
    with subprocess.Popen([program], env=os.environ | {"TILEWRIGHT_HOME": str(home)}) as running:
        while not _shows_anything():
            if running.poll() is not None:
                raise TaskError(f"{program} ended before it drew anything")
            time.sleep(_POLL_SECONDS)
        running.kill()
        elapsed = time.perf_counter() - began
    after = os.times()
    spent = after.children_user + after.children_system
    return elapsed, spent - before.children_user - before.children_system


def _shows_anything() -> bool:
    return ImageGrab.grab().getbbox() is not None


def main() -> None:
    target = this_machine()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "bare.py").write_text(_BARE_WINDOW, "utf-8")
        folders = {
            "bare window": archive.freeze(target, folder, folder / "bare.py") / "Tilewright",
            "main menu": WORK / target.name / "stage" / archive.FOLDER,
        }
        times: dict[str, list[tuple[float, float]]] = {name: [] for name in folders}
        # In turn, so that a busy spell on the machine slows both.
        for _ in range(_LAUNCHES):
            for name, place in folders.items():
                times[name].append(seconds_to_first_frame(place / target.window_program, folder))
    for name, launches in times.items():
        clock, processor = map(statistics.median, zip(*launches, strict=True))
        print(f"{name}: {clock:.2f} s, with {processor:.2f} s of processor time (medians)")


if __name__ == "__main__":
    main()
