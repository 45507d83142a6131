"""A seat is shown the same in two games that differ only in what is hidden from it.

Each lookalike plays along with the real game until the seat can rightly tell them apart: by its
view of the components, or by an event.
"""

import contextlib
import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import msgspec

from ecs import Command, Event, Match, Outcome, PluginFault, Stream
from ecs.basics.errors import PLUGIN_FAILURES
from ecs.core.events import seen_by
from ecs.core.ruleset import Ruleset
from ecs.core.snapshot import Snapshot, take_snapshot
from ecs.matches.seats import HUMAN
from ecs.turns.referee import Referee
from game.conformance import lookalikes
from game.conformance.cases import Case
from game.conformance.driver import moves
from game.conformance.listing import candidates_of, some
from game.conformance.lookalikes import known_to
from game.conformance.report import Promise, Violation, first_difference, upholding
from game.conformance.telltales import Telltales, changes, choices

#: All that a seat's screen shows, with the pointer on each of some squares, as plain data.
Picture = Callable[[Match, int, Sequence[Any]], dict[str, Any]]

_MOST_LOOKALIKES = 4
_COMMANDS_TRIED = 60
_ADVICE = {
    "state": "Give each Index that holds a secret a seen_by.",
    "legal list": "Let what a seat may play depend only on what it sees, or use private_to.",
    "refusals": "Refuse a seat only for what it can see, or use private_to.",
    "list of who is awaited": "Let a table step wait for every seat that might have a say.",
    "scene": "Draw from self.world alone.",
    "panel": "Draw from self.world alone.",
}


@dataclass(frozen=True)
class _Lookalike:
    match: Match
    #: The seat that cannot tell it from the real game.
    seat: int


class Secrets:
    def __init__(self, ruleset: Ruleset, picture: Picture, most_pictures: int) -> None:
        self._ruleset, self._picture, self._most_pictures = ruleset, picture, most_pictures
        self._pictured: set[object] = set()
        self._telltales = Telltales()

    @upholding(Promise.SECRETS)
    def play(self, case: Case, played: list[str]) -> None:
        """Play a case beside its lookalikes, adding each command to `played`."""
        match, dice = case.start(self._ruleset), Stream(case.seed, "secrets")
        if len(match.seats) < 2:
            return
        seats = range(len(match.setup.seats))
        other_deal = replace(case, seed=case.seed + 500).start(self._ruleset)
        alike: list[_Lookalike] = []
        for seat in seats:
            self._weigh_openings(match, other_deal, seat)
            found = lookalikes.with_other_secrets(match, seat, other_deal, dice)
            alike += [_Lookalike(one, seat) for one in found]
        for one in alike:
            self._compare(match, one, None, dice)
        before = take_snapshot(match.world)
        for outcome in moves(match, case):
            played.append(f"'{outcome.command}'")
            now = take_snapshot(match.world)
            alike = [one for one in alike if self._follows(match, one, outcome, before, now)]
            alike += self._branches(match, outcome, before, now, dice)
            alike = alike[-_MOST_LOOKALIKES * len(seats) :]
            for one in some(alike, dice, _MOST_LOOKALIKES):
                self._compare(match, one, type(outcome.command), dice)
            before = now

    @upholding(Promise.SECRETS)
    def check_events(self) -> None:
        for leak in self._telltales.leaks():
            raise Violation(leak)

    def _weigh_openings(self, match: Match, other: Match, seat: int) -> None:
        self._telltales.weigh(
            match.seats[seat].name,
            seen_by(match.opening, seat),
            seen_by(other.opening, seat),
            hidden=changes(_entities(match), _entities(other)),
            shown=changes(known_to(match, seat), known_to(other, seat)),
        )

    def _branches(
        self, match: Match, outcome: Outcome, before: Snapshot, now: Snapshot, dice: Stream
    ) -> Iterator[_Lookalike]:
        """Lookalikes in which the sender drew or chose something else."""
        kinds = {self._ruleset.component_names.get(kind) for kind in self._ruleset.concealers}
        was, has = ([e for e in then.entities if kinds & e.keys()] for then in (before, now))
        if was == has:
            return
        others = [seat for seat in range(len(match.setup.seats)) if seat != outcome.seat]
        known = {seat: known_to(match, seat) for seat in others}
        if match.world.progress.over or all(seen == now.entities for seen in known.values()):
            return
        for copy in lookalikes.after_other_play(match, before, outcome, dice):
            for seat in others if _entities(copy) != now.entities else ():
                one = _Lookalike(copy, seat)
                if known_to(copy, seat) == known[seat] and self._told_alike(match, one, before):
                    yield _Lookalike(lookalikes.copy_at(copy, take_snapshot(copy.world)), seat)

    def _follows(
        self, match: Match, one: _Lookalike, outcome: Outcome, before: Snapshot, now: Snapshot
    ) -> bool:
        """Play the same command in a lookalike, and say whether it still is one."""
        assert outcome.command is not None
        was = _entities(one.match)
        try:
            if not one.match.play(outcome.command, outcome.seat).ok:
                return False
        except PluginFault:
            return False  # Changed secrets may make a position that play never would.
        if match.world.progress.over or _entities(one.match) == now.entities:
            return False
        if known_to(one.match, one.seat) != known_to(match, one.seat):
            return False
        if outcome.seat == one.seat:
            # A seat may learn by its own command, as when it guesses or peeks.
            return _last_events(one.match, one.seat) == _last_events(match, one.seat)
        if self._told_alike(match, one, before):
            return True
        secrets = changes(now.entities, _entities(one.match))
        senders = changes(known_to(match, outcome.seat), known_to(one.match, outcome.seat))
        if secrets == senders == changes(before.entities, was):
            self._check_untouched_secret(match, one, secrets[0].path)
        return False

    def _told_alike(self, match: Match, one: _Lookalike, before: Snapshot) -> bool:
        told, told_there = _last_events(match, one.seat), _last_events(one.match, one.seat)
        if told == told_there:
            return True
        both = _entities(match), _entities(one.match)
        same_command = match.outcomes[-1].command == one.match.outcomes[-1].command
        hidden = changes(*both) if same_command else choices(before.entities, *both)
        self._telltales.weigh(match.seats[one.seat].name, told, told_there, hidden=hidden)
        return False

    def _check_untouched_secret(self, match: Match, one: _Lookalike, secret: str) -> None:
        """Events that gave no thought to secrets differ by one that the sender still keeps."""
        told, told_there = _last_events(match, one.seat), _last_events(one.match, one.seat)
        pair = next(pair for pair in itertools.zip_longest(told, told_there) if pair[0] != pair[1])
        kinds = [type(event) for event in pair if event is not None]
        if all(kind.seen_by is Event.seen_by for kind in kinds):
            name = kinds[0].__name__
            raise Violation(
                f"{_when(match, one, secret)}, the event {name} tells it so: {pair[1]!r:.120}, not "
                f"{pair[0]!r:.120}. Say what each seat may know of it in {name}.seen_by."
            )

    def _compare(self, match: Match, one: _Lookalike, moment: object, dice: Stream) -> None:
        real, other = _entities(match), _entities(one.match)
        tried = list(_suspects(match, dice))
        # Changed secrets may make a position that play never would, so its faults do not count.
        with contextlib.suppress(*PLUGIN_FAILURES):
            tried += _suspects(one.match, dice)
        here = there = _told(match, one.seat, tried)
        with contextlib.suppress(*PLUGIN_FAILURES):
            there = _told(one.match, one.seat, tried)
        moment = moment, one.seat == match.world.progress.active
        if here == there and len(self._pictured) < self._most_pictures:
            if moment in self._pictured:
                return
            self._pictured.add(moment)
            pairs = zip(real, other, strict=False)
            moved = [e for pair in pairs if pair[0] != pair[1] for e in pair if "position" in e]
            squares = [tuple(entity["position"]["at"]) for entity in moved[:2]]
            here = there = self._picture(match, one.seat, squares)
            with contextlib.suppress(*PLUGIN_FAILURES):
                there = self._picture(one.match, one.seat, squares)
        for part in here:
            if here[part] != there[part]:
                secret = next((found.path for found in changes(real, other)), "an entity")
                difference = first_difference(there[part], here[part])
                advice = _ADVICE.get(part, _ADVICE["state"])
                raise Violation(
                    f"{_when(match, one, secret)}, that shows in its {part}: {difference}. {advice}"
                )


def _when(match: Match, one: _Lookalike, secret: str) -> str:
    return f"When {secret} changes, which is hidden from {match.seats[one.seat].name}"


def _told(match: Match, seat: int, tried: Sequence[Command]) -> dict[str, Any]:
    # Only people are ever said to be awaited.
    seats = [msgspec.structs.replace(one, player=HUMAN) for one in match.setup.seats]
    referee = Referee(Match(match.world, match.setup._replace(seats=seats)))
    view = referee.views[seat]
    return {
        "state": match.state(seat),
        "text board": match.ruleset.text(view).splitlines(),
        "legal list": list(map(str, view.legal())),
        "list of who is awaited": {
            "as a player": referee.waiting(view),
            "as a watcher": referee.waiting(referee.onlooker),
        },
        # A sender is given the referee's reason, and a button or a bot the view's.
        "refusals": {f"'{c}'": [view.refusal(c), referee.refusal(c, [seat])] for c in tried},
    }


def _suspects(match: Match, dice: Stream) -> Iterator[Command]:
    for kind in match.ruleset.commands:
        pool = [*match.world.legal(kind), *candidates_of(match, kind)]
        yield from some(pool, dice, max(6, _COMMANDS_TRIED // len(match.ruleset.commands)))


def _last_events(match: Match, seat: int) -> list[Event]:
    return seen_by(match.outcomes[-1].events, seat)


def _entities(match: Match) -> lookalikes.Entities:
    return take_snapshot(match.world).entities
