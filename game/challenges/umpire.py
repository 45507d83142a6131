"""The daily contest's slow work, a slice at a time: finding pars, and checking pasted results."""

import contextlib
import math
import re
import time
from collections import deque
from datetime import date
from typing import NamedTuple

from msgspec.structs import replace

from ecs import InputError, Match
from ecs.basics.errors import PLUGIN_FAILURES, summary_of
from ecs.challenges.judging import challenge_of
from game import __version__
from game.challenges import contest, daily
from game.challenges.chats import Pasted, as_name, results_in
from game.challenges.par import finding_par
from game.challenges.proofs import Work, claim_in, proving, result_line
from game.mods.catalog import Catalog
from game.storage.contest import CONTEST, Contest, Entry

_MOST_PARS_KEPT = 500


class Verdict(NamedTuple):
    name: str
    #: What its code proves, or None if it proves nothing.
    entry: Entry | None
    #: Why it is not in the tables, or "" if it now is.
    complaint: str = ""

    @property
    def words(self) -> str:
        return self.complaint or f"It is in the table, as {self.name}'s."


class Umpire:
    """Its work outlasts the screen that asked for it. Checks go before pars."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        #: Goes up as each piece of work ends.
        self.version = 0
        #: For whoever pasted them to take away.
        self.verdicts: list[Verdict] = []
        self.checks: deque[Work[None]] = deque()
        self._searches: deque[Work[None]] = deque()
        self._pars: dict[str, int | None] | None = None

    @property
    def busy(self) -> bool:
        return bool(self.checks or self._searches)

    def par(self, game: str, day: date) -> int | None:
        """None until it has been found, which asking sets going, or if the game has none."""
        if (mod := self.catalog.mods.get(game)) is None:
            return None
        if self._pars is None:
            self._pars = CONTEST.load()[0].pars
        if (key := f"{day} {game} {mod.manifest.version} {__version__}") not in self._pars:
            self._pars[key] = None
            self._searches.append(self._finding(self._pars, key, game, day))
        return self._pars[key]

    def par_of(self, match: Match) -> int | None:
        if (goal := challenge_of(match.world)) and goal.daily:
            with contextlib.suppress(InputError):  # A scenario may name a day that is none.
                return self.par(match.ruleset.mode.id, daily.read_day(goal.daily))
        return None

    def check(self, text: str, name: str = "") -> None:
        """`name` is for results that have none. Raises `InputError` if `text` holds no result."""
        self.checks += (self._checking(one, one.name or as_name(name)) for one in results_in(text))

    def work(self, seconds: float = math.inf) -> None:
        deadline = time.perf_counter() + seconds
        while (queue := self.checks or self._searches) and time.perf_counter() < deadline:
            if next(queue[0], True):
                queue.popleft()
                self.version += 1

    def _finding(self, pars: dict[str, int | None], key: str, game: str, day: date) -> Work[None]:
        def add(stored: Contest) -> Contest:
            latest = sorted((stored.pars | {key: pars[key]}).items())[-_MOST_PARS_KEPT:]
            return replace(stored, pars=dict(latest))

        # A mod's bot that fails leaves its game without a par, and a full disk only unstored.
        with contextlib.suppress(*PLUGIN_FAILURES):
            pars[key] = yield from finding_par(daily.daily_game(self.catalog, game, day))
            CONTEST.update(add)

    def _checking(self, pasted: Pasted, name: str) -> Work[None]:
        entry, complaint = None, ""
        try:
            claim = claim_in(pasted.code)
            match = yield from proving(self.catalog, claim, pasted.line)
            # Up to 1.1.0, only the line said so.
            practice = claim.manner.practice or bool(re.search(r"\|\s*practice\b", pasted.line))
            line = result_line(match, claim.manner._replace(practice=practice))
            entry = Entry(claim.day, claim.game, name, line, claim.code)
            if practice:
                complaint = "Practice goes in no table."
            elif claim.day > daily.today():
                complaint = "Its day has not begun, so it goes in no table."
            else:
                entry = contest.keep(entry)
        except InputError as error:
            complaint = str(error)
        except PLUGIN_FAILURES as error:
            complaint = f"The code cannot be checked here, since a mod failed: {summary_of(error)}"
        self.verdicts.append(Verdict(entry.name if entry else name, entry, complaint))
