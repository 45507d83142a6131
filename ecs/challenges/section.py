"""The `[challenge]` section of a scenario, as people write it."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar

from msgspec import Meta, Struct

from ecs.basics.errors import InputError
from ecs.basics.limits import Seed
from ecs.challenges.goal import MOST_CONDITIONS, Challenge, ConditionText, Sentence
from ecs.core.values import check_keys_differ, overlay
from ecs.reading.decoding import Name, convert, key_form

KEY = "challenge"

Round = Annotated[int, Meta(ge=1, le=10**9)]
Conditions = ConditionText | Annotated[list[ConditionText], Meta(max_length=MOST_CONDITIONS - 1)]


class Mark(Struct, frozen=True):
    when: Conditions = ""
    by_round: Round | None = None


class ChallengeSection(Struct, frozen=True):
    derived: ClassVar = ("progress", "medal")
    goal: Sentence = ""
    when: Conditions = ""
    by_round: Round | None = None
    after_round: Round | None = None
    #: What a better medal asks besides. A bare number is the round to win by.
    silver: Round | Conditions | Mark | None = None
    gold: Round | Conditions | Mark | None = None
    seed: Seed | None = None
    hint: Sentence = ""
    players: Round | None = None
    #: Who takes each seat, as `--bots` has it. The goal belongs to those marked "human".
    bots: Annotated[list[Name], Meta(max_length=64)] = []
    #: The people's commands, as a list or one a line. Bots play their own.
    solution: str | list[str] = ""
    #: Left out, these two are the scenario's.
    title: Sentence = ""
    about: Sentence = ""
    #: The date, if this is a daily game. That needs no goal beyond the game's own.
    daily: Annotated[str, Meta(pattern="^([0-9]{4}-[0-9]{2}-[0-9]{2})?$")] = ""

    @property
    def table_size(self) -> int | None:
        return self.players or len(self.bots) or None

    @property
    def commands(self) -> list[str]:
        return _lines(self.solution)

    @property
    def conditions(self) -> list[str]:
        return _lines(self.when)

    def component(self) -> Challenge:
        when = self.conditions
        return Challenge(
            goal=" ".join(self.goal.split()) or " and ".join(when)[:200],
            when=when,
            by_round=self.by_round,
            after_round=self.after_round,
            silver=self._mark("silver", self.silver),
            gold=self._mark("gold", self.gold),
            title=self.title.strip(),
            about=" ".join(self.about.split()),
            hint=" ".join(self.hint.split()),
            bots=self.bots,
            daily=self.daily,
        )

    def _mark(self, medal: str, mark: int | str | list[str] | Mark | None) -> list[str]:
        if isinstance(mark, str) and re.fullmatch(r"\s*[0-9]{1,9}\s*", mark):
            mark = int(mark)
        if not isinstance(mark, Mark):
            mark = Mark(by_round=mark) if isinstance(mark, int) else Mark(mark or "")
        if mark.by_round is None:
            return _lines(mark.when)
        if self.after_round:
            raise InputError(
                f"{KEY}: {medal}: with after_round, a mark is a condition, not a round"
            )
        if mark.by_round > (self.by_round or mark.by_round):
            raise InputError(
                f"{KEY}: {medal}: round {mark.by_round} comes after by_round; "
                f'for a score, write "score >= {mark.by_round}"'
            )
        return [f"round <= {mark.by_round}", *_lines(mark.when)]


def challenge_in(scenario: Mapping[str, Any] | None) -> ChallengeSection | None:
    written = {key_form(key): value for key, value in (scenario or {}).items()}
    if written.get(KEY) is None:
        return None
    if isinstance(section := written[KEY], Mapping):
        left_out = {"title", "about"}.difference(map(key_form, section))
        section = {**section, **{key: str(written.get(key, ""))[:400] for key in left_out}}
    read = convert(section, ChallengeSection, KEY)
    if not (_lines(read.when) or read.daily):
        raise InputError(f'{KEY}: when: give at least one condition, such as "score >= 100"')
    if isinstance(read.silver, int) and isinstance(read.gold, int) and read.gold > read.silver:
        raise InputError(
            f"{KEY}: gold: a number is a round to win by, and gold's comes after silver's; "
            f'for a score, write "score >= {read.gold}"'
        )
    if read.by_round and read.after_round:
        raise InputError(f"{KEY}: give by_round or after_round, but not both")
    return read


def unseeded(scenario: Mapping[str, Any] | None) -> Mapping[str, Any] | None:
    """The scenario without its challenge's seed, so that it can be played under another."""
    if scenario is None or challenge_in(scenario) is None:
        return scenario
    check_keys_differ(scenario, "scenario")
    return overlay(scenario, {KEY: {"seed": None}})


def _lines(written: str | list[str]) -> list[str]:
    lines = written.splitlines() if isinstance(written, str) else written
    return [" ".join(line.split()) for line in lines if line.strip()]
