"""Choosing the few moments of many games that are worth showing on a screen."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import msgspec

from ecs import Command, Match, Outcome
from ecs.challenges.section import challenge_in
from ecs.core.ruleset import Ruleset
from ecs.core.snapshot import take_snapshot
from ecs.matches.resuming import resume_match
from ecs.matches.seats import HUMAN
from ecs.opening import new_match
from ecs.reading.files import read_mapping
from ecs.turns.referee import Referee
from game.conformance.cases import quick_bot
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
        #: For each kind of command, each game's first position in which a player could send it.
        self.offers: dict[type[Command], list[Moment]] = {}

    def note_opening(self, match: Match, variant: object, where: str) -> None:
        if variant not in self._met:
            self._keep(2 if self._met else 0, match, Outcome(None), where)
            self._met.add(variant)

    def note(self, before: Match, outcome: Outcome, after: Match, where: str) -> None:
        if outcome.command is not None:
            self.note_offer(before, outcome.command, where)
        kinds = {type(one) for one in (outcome.command, *outcome.events)} - self._met
        result = after.world.progress.result
        if result and result not in self._met:
            self._keep(0, before, outcome, where)
            self.ended = True
        elif kinds:
            own = any(f"{kind.__module__}.".startswith(self._package) for kind in kinds)
            self._keep(1 if own else 3, before, outcome, where)
        self._met |= {*kinds, result}

    def note_offer(self, match: Match, command: Command, where: str) -> None:
        known = self.offers.get(type(command), [])
        is_enemys = match.world.progress.active >= len(match.setup.seats)
        if is_enemys or (known and known[-1].where == where):
            return
        copy = seated(match, range(len(match.setup.seats)))
        if (sender := _sender(Referee(copy), command)) is not None:
            self.offers[type(command)] = [*known, Moment(copy, command, sender, where)]

    def best(self, count: int) -> list[Moment]:
        """The start and the endings, and then whatever the plugin itself added."""
        return [moment for _, moment in sorted(self._ranked, key=lambda pair: pair[0])[:count]]

    def _keep(self, rank: int, match: Match, outcome: Outcome, where: str) -> None:
        copy = copy_at(match, take_snapshot(match.world))
        self._ranked.append((rank, Moment(copy, outcome.command, outcome.seat, where)))


def steps_of_solution(ruleset: Ruleset, file: Path) -> Iterator[Moment]:
    """Those of a winning solution that change anything: selecting twice needs no control."""
    scenario = read_mapping(file)
    challenge, match = challenge_in(scenario), new_match(ruleset, scenario=scenario)
    referee = Referee(match)
    for number, line in enumerate(challenge.commands if challenge else (), start=1):
        referee.let_bots_play()
        before = take_snapshot(match.world)
        outcome = referee.send(line)
        if outcome.ok and take_snapshot(match.world).entities != before.entities:
            where = f"In {file.name}, at command {number} of its solution"
            yield Moment(copy_at(match, before), outcome.command, outcome.seat, where)


def seated(match: Match, people: Iterable[int]) -> Match:
    """A copy in which bots have the other seats."""
    bot, people = quick_bot(match.ruleset), set(people)
    seats = [
        msgspec.structs.replace(seat, player=HUMAN if number in people else bot)
        for number, seat in enumerate(match.setup.seats)
    ]
    setup = match.setup._replace(seats=seats)
    return resume_match(match.ruleset, setup, take_snapshot(match.world))


def _sender(referee: Referee, command: Command) -> int | None:
    people = filter(referee.may_answer, referee.match.people())
    return next((seat for seat in people if not referee.refusal(command, [seat])), None)
