"""Choosing the few moments of many games that are worth showing on a screen."""

from typing import NamedTuple

from ecs import Command, Match, Outcome
from ecs.core.snapshot import take_snapshot
from game.conformance.lookalikes import copy_at


class Moment(NamedTuple):
    #: The position before `command`.
    match: Match
    command: Command | None
    sender: int
    #: The game in which it came.
    where: str


class Moments:
    """Keeps each game's opening, and the first of each kind of command, event and ending."""

    def __init__(self, package: str) -> None:
        self._package = f"{package}."
        self._met: set[object] = set()
        self._ranked: list[tuple[int, Moment]] = []
        self.ended = False

    def note_opening(self, match: Match, variant: object, where: str) -> None:
        if variant not in self._met:
            self._keep(2 if self._met else 0, match, Outcome(None), where)
            self._met.add(variant)

    def note(self, before: Match, outcome: Outcome, after: Match, where: str) -> None:
        kinds = {type(one) for one in (outcome.command, *outcome.events)} - self._met
        result = after.world.progress.result
        if result and result not in self._met:
            self._keep(0, before, outcome, where)
            self.ended = True
        elif kinds:
            own = any(f"{kind.__module__}.".startswith(self._package) for kind in kinds)
            self._keep(1 if own else 3, before, outcome, where)
        self._met |= {*kinds, result}

    def best(self, count: int) -> list[Moment]:
        """The start and the endings, and then whatever the plugin itself added."""
        return [moment for _, moment in sorted(self._ranked, key=lambda pair: pair[0])[:count]]

    def _keep(self, rank: int, match: Match, outcome: Outcome, where: str) -> None:
        copy = copy_at(match, take_snapshot(match.world))
        self._ranked.append((rank, Moment(copy, outcome.command, outcome.seat, where)))
