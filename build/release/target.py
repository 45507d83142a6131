"""The platform that a release is for, and how to run its programs from here."""

import platform
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

_SYSTEMS = {"linux": "linux", "win32": "windows", "darwin": "macos"}
_MAC_PROGRAM = "Tilewright.app/Contents/MacOS/Tilewright"
#: What a player double-clicks, and what runs in a terminal. Windows tries .com before .exe,
#: so typing `tilewright` there finds the one with a console.
_PROGRAMS = {
    "linux": ("tilewright", "tilewright"),
    "windows": ("Tilewright.exe", "Tilewright.com"),
    "macos": (_MAC_PROGRAM, _MAC_PROGRAM),
}


@dataclass(frozen=True)
class Target:
    system: str
    processor: str
    python: Path
    #: Goes before every command, where the target is not this machine.
    emulator: tuple[str, ...] = ()
    #: For every command, and for those of `python` besides.
    variables: Mapping[str, str] = field(default_factory=dict)
    python_variables: Mapping[str, str] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return f"{self.system}-{self.processor}"

    @property
    def window_program(self) -> str:
        return _PROGRAMS[self.system][0]

    @property
    def console_program(self) -> str:
        return _PROGRAMS[self.system][1]


def this_machine() -> Target:
    processor = platform.machine().lower().replace("amd64", "x86_64")
    return Target(_SYSTEMS[sys.platform], processor, Path(sys.executable))
