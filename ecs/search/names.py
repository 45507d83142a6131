"""What search is called: `search`, or `search:N` for N playouts a decision."""

import re

from ecs.basics.errors import InputError
from ecs.core.ruleset import Ruleset
from ecs.core.samples import why_no_samples

SEARCH = "search"
MOST_PLAYOUTS = 100_000


def is_search(ruleset: Ruleset, player: str) -> bool:
    """As with `random`, a plugin's bot of the same name takes its place."""
    return player not in ruleset.bots and player.partition(":")[0].strip() == SEARCH


def playouts_of(ruleset: Ruleset, player: str) -> int:
    _, colon, number = player.partition(":")
    if not colon:
        return sorted(ruleset.search.strengths.values())[len(ruleset.search.strengths) // 2]
    if not re.fullmatch(" *[0-9]{1,9}", number) or not 1 <= int(number) <= MOST_PLAYOUTS:
        raise InputError(
            f"write search:N with from 1 to {MOST_PLAYOUTS} playouts, not {player[:60]!r}"
        )
    return int(number)


def search_named(ruleset: Ruleset, player: str) -> str:
    """Its one spelling, if it can play this ruleset."""
    playouts = playouts_of(ruleset, player)
    if reason := why_no_samples(ruleset):
        raise InputError(reason)
    return f"{SEARCH}:{playouts}" if ":" in player else SEARCH


def strengths(ruleset: Ruleset) -> dict[str, str]:
    """The players that a game's page offers, weakest first, with what each is called."""
    offered = {} if why_no_samples(ruleset) else ruleset.search.strengths
    return {f"{SEARCH}:{n}": label for label, n in sorted(offered.items(), key=lambda s: s[1])}
