"""`python -m release [windows]`, as build/tasks.py runs it inside the environment."""

import sys
import tempfile
from pathlib import Path

from environment import ROOT, WORK, TaskError
from release import archive, proof, wine
from release.target import Target, this_machine


def release(target: Target) -> None:
    """Only an archive that has passed the proof reaches dist/."""
    packed = archive.build(target, WORK / target.name)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as elsewhere:
        game = proof.unpack(packed, target, Path(elsewhere))
        for check in proof.CHECKS:
            check(game)
            print("Proved:", check.__name__.replace("_", " "), flush=True)
    published = archive.publish(packed, ROOT / "dist")
    print(f"Built {published} ({published.stat().st_size / 1e6:.1f} MB)")


if __name__ == "__main__":
    try:
        if sys.argv[1:] == ["windows"]:
            with wine.windows() as windows:
                release(windows)
        else:
            release(this_machine())
    except TaskError as error:
        sys.exit(str(error))
