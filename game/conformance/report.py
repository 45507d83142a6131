"""The promises that a plugin must keep, and the report of those it broke."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum
from typing import Any

from msgspec import Struct, to_builtins

from ecs.basics.errors import PLUGIN_FAILURES


class Promise(Enum):
    LOADS = "The plugin loads"
    STARTS = "Every preset, option, table size and scenario starts"
    PLAYS = "Play goes on without an error"
    ANSWERS = "Nothing hangs or ends the process"
    REACHED = "Every kind of command is reached"
    LISTED = "Every listed command is accepted"
    UNLISTED = "Unlisted commands are refused"
    READING = "Refusing, listing and showing change nothing"
    TEXT = "A command's text reads back as that command"
    SEEDED = "One seed gives one game"
    INDEXES = "Every index is current"
    SAVES = "A loaded game continues identically"
    UNDO = "Undo restores the state exactly"
    CODES = "A share code restores the position"
    SCENARIO = "A state is its own scenario"
    BOTS = "Bots change nothing"
    SECRETS = "Secrets stay secret"
    FORKS = "A fork is the same game, and stands apart"
    SAMPLES = "A sample looks the same, and owes nothing to the true secrets"
    EVENTS = "Events have text and JSON"
    SHOWN = "Every seat's state and board can be shown"
    RULEBOOK = "The rulebook can be shown"
    TUTORIAL = "The tutorial can be followed"
    SOLVED = "Every challenge starts, and its solution wins"
    WINDOW = "The view and layers can be shown and used"
    CONTROLS = "Every kind of command, and every solution, can be played by touch and by mouse"
    PARTS = "Every part that is named is on the table"
    ART = "Every sprite and sound exists"


class Failure(Struct, frozen=True):
    promise: Promise
    problem: str
    #: The game in which it happened, and how far in.
    where: str = ""

    def __str__(self) -> str:
        lines = (f"Broken: {self.promise.value}.", self.problem, self.where)
        return "\n  ".join(filter(None, lines))


class Report(Struct):
    failures: list[Failure] = []
    #: What could not be checked.
    notes: list[str] = []
    games: int = 0
    commands: int = 0

    @property
    def ok(self) -> bool:
        return not self.failures

    def add(self, failure: Failure) -> None:
        """Keep the first breach of a promise, as later ones mostly repeat it."""
        each_counts = failure.promise in (
            Promise.STARTS,
            Promise.SOLVED,
            Promise.REACHED,
            Promise.PARTS,
            Promise.ART,
        )
        if not any(
            known.promise is failure.promise
            and (known.problem == failure.problem or not each_counts)
            for known in self.failures
        ):
            self.failures.append(failure)

    def __str__(self) -> str:
        verdict = "conforms" if self.ok else "does not conform"
        work = f": {self.commands:,} commands checked in {self.games} games" if self.games else ""
        summary = f"It {verdict}{work}."
        notes = (f"Note: {note}" for note in self.notes)
        return "\n".join((*map(str, self.failures), *notes, summary))


class Violation(Exception):  # noqa: N818 - a finding, not an error of the suite's
    """What a check found, in words for the modder."""


class Breach(Exception):  # noqa: N818
    """A promise, and the violation or exception that broke it."""

    def __init__(self, promise: Promise, cause: BaseException) -> None:
        self.promise, self.cause = promise, cause


@contextmanager
def upholding(promise: Promise) -> Iterator[None]:
    """Whatever goes wrong in this block, or decorated function, breaks `promise`."""
    try:
        yield
    except Breach:
        raise
    except PLUGIN_FAILURES as error:
        raise Breach(promise, error) from error


def expect_same(found: Any, expected: Any, when: str, advice: str = "") -> None:
    if found != expected:
        raise Violation(f"{when}, {first_difference(found, expected)}. {advice}".strip())


def first_difference(found: Any, expected: Any) -> str:
    return _first_difference(to_builtins(found), to_builtins(expected), "")


def _first_difference(found: Any, expected: Any, path: str) -> str:
    if isinstance(found, dict) and isinstance(expected, dict):
        for key in {**expected, **found}:
            if found.get(key) != expected.get(key):
                return _first_difference(found.get(key), expected.get(key), f"{path}.{key}")
    if isinstance(found, list | tuple) and isinstance(expected, list | tuple):
        for n, (one, other) in enumerate(zip(found, expected, strict=False)):
            if one != other:
                return _first_difference(one, other, f"{path}[{n}]")
        if len(found) != len(expected):
            return f"{path.lstrip('.') or 'it'} has {len(found)} items, not {len(expected)}"
    return f"{path.lstrip('.') or 'it'} is {found!r:.120}, not {expected!r:.120}"
