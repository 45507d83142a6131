"""The tables of daily results, one's own among friends', for a day and for its week."""

import itertools
import re
from collections import Counter
from collections.abc import Callable, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from msgspec.structs import replace

from ecs import InputError
from ecs.challenges.goal import Medal
from game.challenges.chats import as_name
from game.challenges.par import marks
from game.challenges.proofs import HELP_WORDS
from game.storage.contest import CONTEST, Contest, Entry
from game.storage.dailies import DAILIES, Dailies

# docs/challenges.md states it.
MOST_KEPT = 2000
POINTS: dict[Medal, int] = {"gold": 3, "silver": 2, "bronze": 1}
YOU = "You"

#: The par of a game on a day, if it is known.
Pars = Callable[[str, date], int | None]

_LINE = re.compile(r".*? \| (.*) \| (\w+ in .*) \| score (-?[0-9]{1,20})(.*)")


class Result(NamedTuple):
    """What a line says."""

    #: "Borderlines: Bandits"
    title: str
    #: "won in turn 10"
    ending: str
    score: int
    #: One of `HELP_WORDS`.
    hints: str

    @classmethod
    def of(cls, line: str) -> "Result | None":
        if (found := _LINE.match(line)) is None:
            return None
        hints = max((words for words in HELP_WORDS.values() if words in found[4]), key=len)
        return cls(found[1], found[2], int(found[3]), hints)

    @property
    def by_hints(self) -> bool:
        return self.hints == HELP_WORDS["most"]

    def medal(self, par: int | None) -> Medal | None:
        """A game that was lost wins bronze at best, and one of mostly hints nothing."""
        if par is None or self.by_hints:
            return None
        reached = [medal for medal, least in marks(par).items() if self.score >= least]
        return next(iter(reached[-1:] if self.ending.startswith("lost") else reached), None)


class Placing(NamedTuple):
    place: int
    entry: Entry
    result: Result
    medal: Medal | None


class Tally(NamedTuple):
    #: Empty for one's own.
    name: str
    medals: Counter[Medal]
    games: int

    @property
    def points(self) -> int:
        return sum(POINTS[medal] * count for medal, count in self.medals.items())


def entries_of(own: Dailies, contest: Contest) -> list[Entry]:
    finished = [Entry(one.day, one.game, "", one.line, one.code) for one in own.attempts]
    return [entry for entry in (*finished, *contest.friends) if Result.of(entry.line)]


def day_tables(entries: Sequence[Entry], day: date, pars: Pars) -> dict[str, list[Placing]]:
    """For each game that was played, best first. Equal scores share a place."""
    tables = {}
    for game in sorted({entry.game for entry in entries if entry.day == day}):
        played = (entry for entry in entries if (entry.game, entry.day) == (game, day))
        results = [(entry, result) for entry in played if (result := Result.of(entry.line))]
        ranks = sorted((result.by_hints, -result.score) for _, result in results)
        par = pars(game, day)
        placings = [
            Placing(ranks.index((one.by_hints, -one.score)) + 1, entry, one, one.medal(par))
            for entry, one in results
        ]
        tables[game] = sorted(placings, key=lambda placing: placing.place)
    return tables


def monday_of(day: date) -> date:
    return day - timedelta(day.weekday())


def week_table(entries: Sequence[Entry], day: date, pars: Pars) -> list[Tally]:
    """Medals are counted, since one game's scores say nothing beside another's."""
    people: dict[str, list[Placing]] = {}
    for each in sorted({e.day for e in entries if monday_of(e.day) == monday_of(day)}):
        for placing in itertools.chain(*day_tables(entries, each, pars).values()):
            people.setdefault(placing.entry.name.casefold(), []).append(placing)
    tallies = [
        Tally(own[0].entry.name, Counter(one.medal for one in own if one.medal), len(own))
        for own in people.values()
    ]
    return sorted(tallies, key=lambda one: (-one.points, -one.medals["gold"], -one.games))


def keep(entry: Entry) -> Entry:
    """Returns it with the name that it is kept under, or raises `InputError` with why it is not."""
    own = DAILIES.load()[0]

    def add(stored: Contest) -> Contest:
        nonlocal entry
        if twin := next((e for e in entries_of(own, stored) if e.code == entry.code), None):
            whose = f"{twin.name}'s" if twin.name else "yours"
            raise InputError(f"It is in the table already, as {whose}.")
        unused = (f"Friend {n}" for n in itertools.count(1))
        name = entry.name or next(n for n in unused if not _has_played(stored, n, entry))
        if _has_played(stored, name, entry):
            raise InputError(f"{name} has a result for that game already, and the first stands.")
        entry = replace(entry, name=name)
        stored.friends = sorted([*stored.friends, entry], key=lambda one: one.day)[-MOST_KEPT:]
        if entry not in stored.friends:
            raise InputError(f"The tables keep only the latest {MOST_KEPT:,} results.")
        return stored

    CONTEST.update(add)
    return entry


def rename(entry: Entry, text: str) -> None:
    def change(stored: Contest) -> Contest:
        if not (name := as_name(text)):
            raise InputError("A name needs at least one letter.")
        if name.casefold() != entry.name.casefold() and _has_played(stored, name, entry):
            raise InputError(f"{name} has a result for that game already.")
        renamed = replace(entry, name=name)
        return replace(stored, friends=[renamed if e == entry else e for e in stored.friends])

    CONTEST.update(change)


def remove(entry: Entry) -> None:
    CONTEST.update(lambda was: replace(was, friends=[e for e in was.friends if e != entry]))


def sign_as(text: str) -> None:
    CONTEST.update(lambda stored: replace(stored, name=as_name(text)))


def _has_played(stored: Contest, name: str, like: Entry) -> bool:
    wanted = name.casefold(), like.game, like.day
    return any((one.name.casefold(), one.game, one.day) == wanted for one in stored.friends)
