"""The platform that a release is for, and how to run its programs from here."""

import platform
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

_SYSTEMS = {"linux": "linux", "win32": "windows", "darwin": "macos"}
_MAC_PROGRAM = "{name}.app/Contents/MacOS/{name}"
#: What a player double-clicks, and what runs in a terminal. Windows tries .com before .exe,
#: so typing `tilewright` there finds the one with a console.
_PROGRAMS = {
    "linux": ("{lower}", "{lower}"),
    "windows": ("{name}.exe", "{name}.com"),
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
    #: An exported game's programs are named by its id.
    program: str = "Tilewright"

    @property
    def name(self) -> str:
        return f"{self.system}-{self.processor}"

    @property
    def window_program(self) -> str:
        return _PROGRAMS[self.system][0].format(name=self.program, lower=self.program.lower())

    @property
    def console_program(self) -> str:
        return _PROGRAMS[self.system][1].format(name=self.program, lower=self.program.lower())


def this_machine() -> Target:
    processor = platform.machine().lower().replace("amd64", "x86_64")
    return Target(_SYSTEMS[sys.platform], processor, Path(sys.executable))
