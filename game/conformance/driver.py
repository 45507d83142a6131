"""Playing a case, the same way in every process."""

import itertools
import zlib
from collections import Counter
from collections.abc import Iterator

import msgspec

from ecs import Command, Match, Outcome, Stream
from ecs.core.snapshot import take_snapshot
from ecs.turns.referee import Referee
from game.conformance.cases import Case
from game.conformance.report import Promise, Violation, upholding
from game.conformance.watchdog import still_alive

_COMMANDS_BETWEEN_FINGERPRINTS = 20


def moves(match: Match, case: Case) -> Iterator[Outcome]:
    """Each command of the game, once it has been applied."""
    return itertools.islice(_endless_moves(match, Stream(case.seed, "conformance")), case.commands)


def transcript_line(match: Match, outcome: Outcome) -> str:
    """A command and a fingerprint of what came of it, for comparing two processes."""
    line = f"{outcome.command} #{outcome.mark()}"
    if len(match) % _COMMANDS_BETWEEN_FINGERPRINTS == 1:
        position = take_snapshot(match.world), match.state(), list(map(str, match.legal()))
        line += f"{zlib.crc32(msgspec.json.encode(position)):08x}"
    return line


def _endless_moves(match: Match, dice: Stream) -> Iterator[Outcome]:
    referee = Referee(match)
    played: Counter[type] = Counter()
    while True:
        for outcome in referee.bot_turns():
            if outcome is not None:
                still_alive()
                yield outcome
        if match.world.progress.over or not match.people():
            return
        length = len(match)
        outcome = _send_at_random(referee, dice, played)
        # A pass that leaves somebody still waited for is no part of the match.
        if len(match) > length:
            still_alive()
            yield outcome


def _send_at_random(referee: Referee, dice: Stream, played: Counter[type]) -> Outcome:
    """Choose the kind first, and a new one if possible, so that rare commands are not swamped."""
    match = referee.match
    waiting, people = referee.waiting(), match.people()
    by_kind: dict[type, list[Command]] = {}
    for command in match.legal() if waiting else ():
        if command.private_to(match.world) in (None, *people):
            by_kind.setdefault(type(command), []).append(command)
    if not by_kind:
        raise Violation("Nobody can play, but the game is not over. Call progress.finish().")
    kind = dice.choice([kind for kind in by_kind if not played[kind]] or list(by_kind))
    played[kind] += 1
    command = dice.choice(by_kind[kind])
    owner = command.private_to(match.world)
    with upholding(Promise.PLAYS):
        outcome = referee.send(command, [dice.choice(waiting) if owner is None else owner])
    expect_accepted(command, outcome.error)
    return outcome


def play_listed(match: Match, command: Command) -> Outcome:
    with upholding(Promise.PLAYS):
        outcome = match.play(command)
    expect_accepted(command, outcome.error)
    return outcome


@upholding(Promise.LISTED)
def expect_accepted(command: Command, refusal: str | None) -> None:
    if refusal is not None:
        kind = type(command).__name__
        raise Violation(
            f"'{command}' is listed, but refused: {refusal!r}. "
            f"Make {kind}.legal agree with {kind}.refusal."
        )
