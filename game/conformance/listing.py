"""The list of legal commands is the whole truth: what is on it works, and nothing else does."""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

import msgspec

from ecs import Command, InputError, Match, Stream
from game.conformance.driver import expect_accepted
from game.conformance.report import Promise, Violation, upholding

T = TypeVar("T")

_TRIED_OF_A_KIND = 6
_REMEMBERED_OF_A_KIND = 60
_MOST_CANDIDATES = 400


def some(items: Sequence[T], dice: Stream, count: int = _TRIED_OF_A_KIND) -> list[T]:
    return list(items) if len(items) <= count else [dice.choice(items) for _ in range(count)]


def candidates_of(match: Match, kind: type[Command]) -> list[Command]:
    inherited = next(c for c in kind.__mro__ if "candidates" in vars(c)) is Command
    if (inherited and kind.__struct_fields__) or match.world.progress.over:
        return []
    return list(itertools.islice(kind.candidates(match.world), _MOST_CANDIDATES))


class Listings:
    """Checks one game's lists. Commands that were legal earlier make good unlisted ones later."""

    def __init__(self, match: Match, dice: Stream) -> None:
        self._match, self._dice = match, dice
        self._seen: dict[type[Command], list[Command]] = {k: [] for k in match.ruleset.commands}

    def check(self) -> None:
        legal = self._listed_once()
        for kind, seen in self._seen.items():
            tried = some([command for command in legal if type(command) is kind], self._dice)
            for command in tried:
                self._check_listed(command)
            seen += tried
            del seen[:-_REMEMBERED_OF_A_KIND]
        self._check_unlisted(set(legal))

    @upholding(Promise.LISTED)
    def _listed_once(self) -> list[Command]:
        legal = self._match.legal()
        texts: set[str] = set()
        for command in legal:
            if type(command) not in self._seen:
                raise Violation(f"Register {type(command).__name__} with plugin.commands().")
            if str(command) in texts:
                raise Violation(f"'{command}' is listed twice. List each command once.")
            texts.add(str(command))
        return legal

    def _check_listed(self, command: Command) -> None:
        with upholding(Promise.LISTED):
            expect_accepted(command, self._match.world.refusal(command))
        with upholding(Promise.TEXT):
            for text in (str(command), f" {command} ".upper().replace(" ", "  ")):
                if (read := self._match.parse(text)) != command:
                    raise Violation(
                        f"{command!r} is written '{command}', which reads back as {read!r}. Typed "
                        "text arrives in lower case; restore other spellings in respelled()."
                    )

    @upholding(Promise.UNLISTED)
    def _check_unlisted(self, legal: set[Command]) -> None:
        for suspect in self._suspects():
            try:
                command = self._match.parse(str(suspect))
            except InputError:
                continue
            if command not in legal and self._match.play(command).ok:
                kind = type(command).__name__
                raise Violation(
                    f"'{command}' is not listed, but was accepted. Refuse it in {kind}.refusal, "
                    f"list it in {kind}.candidates, or turn it into a listed spelling in "
                    f"{kind}.respelled."
                )

    def _suspects(self) -> Iterator[Command]:
        for kind, seen in self._seen.items():
            pool = [*some(seen, self._dice), *some(candidates_of(self._match, kind), self._dice)]
            yield from pool
            for command in some(pool, self._dice, 3):
                yield from self._near_misses(command, pool)

    def _near_misses(self, command: Command, pool: Sequence[Command]) -> Iterator[Command]:
        for field, value in msgspec.structs.asdict(command).items():
            for other in (getattr(self._dice.choice(pool), field), *self._near(value)):
                yield msgspec.structs.replace(command, **{field: other})

    def _near(self, value: Any) -> Sequence[Any]:
        if isinstance(value, tuple):
            nudged = tuple(part + self._dice.between(-2, 2) for part in value)
            return nudged, (value[0] + 9973, value[1] - 7919)
        return (value - 1, value + 1, -1, 9973) if isinstance(value, int) else ("nonesuch",)
