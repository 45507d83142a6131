"""Starting a match in one line, for the project's tests and a modder's own."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ecs import Event, Match
from game.conformance import assert_conforms
from game.launch import MatchOptions, start_match
from game.mods.catalog import Catalog

__all__ = ["assert_conforms", "play", "start"]


def start(
    ruleset: str | Path, *, seed: int = 1, mods: Sequence[str | Path] = (), **options: Any
) -> Match:
    """A new match of a game under some mods, each named by its id or its folder.

    The other keywords are `preset`, `settings`, `values`, `players`, `bots` and `scenario`.
    """
    catalog = Catalog(extra=[plugin for plugin in (ruleset, *mods) if isinstance(plugin, Path)])
    game, *names = (catalog.id_of(p) if isinstance(p, Path) else p for p in (ruleset, *mods))
    catalog.trust(game, *names)
    return start_match(catalog, MatchOptions(game, seed=seed, mods=names, **options))


def play(match: Match, *lines: str) -> list[Event]:
    """Apply commands that must all be accepted, and return their events. No bot replies."""
    events: list[Event] = []
    for line in lines:
        outcome = match.play(line)
        if not outcome.ok:
            raise AssertionError(f"{line!r} was refused: {outcome.error}")
        events += outcome.events
    return events
