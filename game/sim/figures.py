"""The figures of one game, gathered from its events."""

import itertools
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ecs import Match, Outcome
from ecs.core.events import figures_in
from ecs.core.snapshot import SavedFigure
from ecs.matches.replay import Replay

ACTION_SHARES = "Action shares (%)"

# Amounts are added as whole millionths, so that no total depends on the order of adding.
_PARTS = 1_000_000

#: Group, then label, then amount.
Figures = dict[str, dict[str, float]]


class Tally(NamedTuple):
    #: How often the players, and not their enemies, used each kind of command.
    actions: Counter[str]
    #: Millionths, by group, label and the player's seat, if there is one.
    amounts: Counter[tuple[str, str, int | None]]
    #: Every kind of command, and whether anybody used it, enemies included.
    used: dict[str, bool]


def tally_of(match: Match, opening: Iterable[SavedFigure]) -> Tally:
    players = range(len(match.setup.seats))
    outcomes = list(_outcomes_of(match))
    tally = Tally(Counter(), Counter(), {})
    used = {type(outcome.command) for outcome in outcomes}
    kinds = Counter([type(outcome.command) for outcome in outcomes if outcome.seat in players])
    for kind in match.ruleset.commands:
        keyword = kind.keyword()
        tally.used[keyword] = tally.used.get(keyword) or kind in used
        if kind in kinds:
            tally.actions[keyword] += kinds[kind]
    events = [event for outcome in outcomes for event in outcome.events]
    # Most figures come many times over.
    for (group, label, amount, seat), times in Counter([*opening, *figures_in(events)]).items():
        key = group, label, seat if seat in players else None
        tally.amounts[key] = tally.amounts.get(key, 0) + times * round(amount * _PARTS)
    return tally


def figures_of(match: Match) -> Figures:
    """Every figure of this game so far: the ruleset's own, each seat's totals and action shares."""
    tally, seats = tally_of(match, match.log.start.figures), match.setup.seats
    totals: Counter[tuple[str, str]] = Counter()
    for (group, label, seat), amount in tally.amounts.items():
        totals[group, label] += amount
        if seat is not None and len(seats) > 1:
            totals[f"{group} (each seat)", seats[seat].name] += amount
    figures = grouped(totals)
    if tally.actions:
        figures[ACTION_SHARES] = {name: 100 * part for name, part in shares(tally.actions).items()}
    return figures


def grouped(totals: Mapping[tuple[str, str], int], divisor: int = 1) -> Figures:
    """Sums of a tally's amounts as plain numbers, in an order that depends only on their names."""
    figures: Figures = {}
    for group, label in sorted(totals, key=lambda key: tuple(map(natural_order, key))):
        figures.setdefault(group, {})[label] = totals[group, label] / (_PARTS * divisor)
    return figures


def shares(counts: Counter[str]) -> dict[str, float]:
    """Each count as a part of 1, the largest first."""
    names = sorted(counts, key=lambda name: (-counts[name], name))
    return {name: counts[name] / counts.total() for name in names}


def natural_order(name: str) -> list[str]:
    """A sort key under which "Wave 9" comes before "Wave 10"."""
    return [re.sub("[0-9]+", lambda number: number[0].zfill(20), name.lower()), name]


def _outcomes_of(match: Match) -> Iterable[Outcome]:
    """A loaded match knows only the text of its earlier commands, so those are played again."""
    if earlier := len(match) - len(match.outcomes):
        replay = Replay(match.ruleset, match.setup, match.log)
        return [*itertools.islice(iter(replay.step, None), earlier), *match.outcomes]
    return match.outcomes
