"""Where a child process of the suite starts, outside the executable."""

import sys
from pathlib import Path

from game.conformance.worker import work

if __name__ == "__main__":
    work(Path(sys.argv[1]))
