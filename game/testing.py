"""Starting a match in one line, for the project's tests and a modder's own."""

from typing import Any

from ecs import Event, Match
from game.launch import MatchOptions, start_match
from game.mods.catalog import Catalog


def start(ruleset: str, *, seed: int = 1, **options: Any) -> Match:
    """A new match. The keywords are those of `MatchOptions`."""
    return start_match(Catalog(), MatchOptions(ruleset, seed=seed, **options))


def play(match: Match, *lines: str) -> list[Event]:
    """Apply commands that must all be accepted, and return their events. No bot replies."""
    events: list[Event] = []
    for line in lines:
        outcome = match.play(line)
        if not outcome.ok:
            raise AssertionError(f"{line!r} was refused: {outcome.error}")
        events += outcome.events
    return events
