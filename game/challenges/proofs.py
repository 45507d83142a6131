"""A daily game's result as a line for a chat, and the code that proves it.

TD<format>.<game or mode>.<day>.<score>.<base64 of: CRC-32 (4 bytes), the person's choices>

Each choice is a place in the sorted list of legal commands, and together they are the digits of
one number. The seed, the twist and the bots' replies are worked out again by whoever checks it.
Format 2 is for a game that was given up: its lowest digit is how many commands came before that.
Format 3 is for one with hints, or for practice: its lowest digits are its `Manner`, and whether
the rest is of format 1 or 2.
"""

import base64
import re
import zlib
from collections.abc import Callable, Generator, Sequence
from datetime import date
from typing import NamedTuple, TypeVar

from ecs import Challenge, Command, InputError, Match
from ecs.core.standings import best_standing
from ecs.formats.codes import run_together
from ecs.turns.referee import Referee
from game.challenges.daily import daily_game, read_day, title_of
from game.mods.catalog import Catalog
from game.table.hints import Help

T = TypeVar("T")
#: Work that can be put down at each `yield`, so that no screen waits for it.
Work = Generator[None, None, T]

PLAYED_OUT, GIVEN_UP, WITH_MANNER = 1, 2, 3
MOST_CHOICES = 10_000
MOST_LETTERS = 20_000
_MOST_COMMANDS = 2**20

CODE_START = re.compile(
    r"TD([0-9]{1,4})\.([a-z0-9-]{1,60})\.([0-9-]{10})\.(-?[0-9]{1,20})\.", re.IGNORECASE
)
HELP_WORDS: dict[Help, str] = {"none": "", "some": "with hints", "most": "with hints on most moves"}
_ALTERED = "The daily code is cut short or altered. Copy all of it and try again."


class Manner(NamedTuple):
    """What a code says of how it was played, which no replay can show."""

    help: Help = "none"
    practice: bool = False


# A code holds a place in this list, so its order is part of format 3.
_MANNERS = [Manner(helped, practice) for helped in HELP_WORDS for practice in (False, True)]


class Claim(NamedTuple):
    #: Bare, however it was wrapped.
    code: str
    game: str
    day: date
    score: int
    manner: Manner
    given_up_at: int | None
    choices: int


def at_once(work: Work[T]) -> T:
    try:
        while True:
            next(work)
    except StopIteration as done:
        result: T = done.value
        return result


def score_of(match: Match, people: Sequence[int]) -> int:
    """Their own, or the table's if they run every seat."""
    if len(people) in (0, len(match.setup.seats)):
        return match.ruleset.score(match.world)
    return best_standing(match.world, people).score


def result_line(match: Match, manner: Manner = _MANNERS[0]) -> str:
    challenge, progress = match.world.one(Challenge), match.world.progress
    result = best_standing(match.world, match.people() or range(len(match.seats))).result
    last_round = min(progress.round, challenge.last_round or progress.round)
    parts = [
        f"Tilewright daily {challenge.daily}",
        f"{title_of(match.ruleset)}: {challenge.title}",
        f"{result} in {match.ruleset.table.round_name} {last_round}",
        f"score {score_of(match, match.people())}",
        HELP_WORDS[manner.help],
        "practice" * manner.practice,
    ]
    return " | ".join(filter(None, parts))


def proof_of(catalog: Catalog, match: Match, manner: Manner = _MANNERS[0]) -> str:
    """The code of a finished daily game. Raises `InputError` unless it leads to this very end."""
    day, lines = read_day(match.world.one(Challenge).daily), match.log.lines
    given_up_at = len(lines) - 1 if match.world.progress.unfinished else None
    version = PLAYED_OUT if given_up_at is None else GIVEN_UP
    choices = [] if given_up_at is None else [(given_up_at, _MOST_COMMANDS)]
    if manner != Manner():
        choices[:0] = (_MANNERS.index(manner), len(_MANNERS)), (version - PLAYED_OUT, 2)
        version = WITH_MANNER

    def as_logged(again: Match, legal: list[str]) -> int:
        if len(again) >= len(lines) or lines[len(again)] not in legal:
            raise InputError("this game does not play out the same way again, so it has no code")
        choices.append((legal.index(lines[len(again)]), len(legal)))
        return choices[-1][0]

    game = match.ruleset.mode.id
    again = at_once(_playing(catalog, game, day, as_logged, given_up_at))
    if again.state() != match.state():
        raise InputError("this is not the daily game as everybody has it, so it has no code")
    number = 0
    for place, among in reversed(choices):
        number = number * among + place
    start = f"TD{version}.{game}.{day}.{score_of(match, match.people())}."
    return start + _sealed(start, number.to_bytes(-(-number.bit_length() // 8)))


def proof_if_any(catalog: Catalog, match: Match, manner: Manner) -> str:
    try:
        return proof_of(catalog, match, manner)
    except InputError:
        return ""


def holds_a_proof(text: str) -> bool:
    return CODE_START.search(run_together(text[:MOST_LETTERS])) is not None


def proven_match(catalog: Catalog, text: str) -> Match:
    """Play the game of the code in `text` to its end, and refuse any claim that it belies."""
    return at_once(proving(catalog, claim_in(text), text))


def proving(catalog: Catalog, claim: Claim, said: str) -> Work[Match]:
    """`said` may hold the line that came with the code."""
    number = claim.choices

    def as_coded(_again: Match, legal: list[str]) -> int:
        nonlocal number
        number, place = divmod(number, len(legal))
        return place

    try:
        match = yield from _playing(catalog, claim.game, claim.day, as_coded, claim.given_up_at)
        if number or score_of(match, match.people()) != claim.score:
            raise InputError(f"under these rules its moves do not lead to {claim.score}")
    except InputError as error:
        raise InputError(
            f"The code cannot be checked here: {str(error).rstrip('.')}. "
            "It may be from another release of Tilewright, or of a mod."
        ) from error
    line = re.search(r"Tilewright daily .*? score -?[0-9]+", " ".join(said.split()), re.I)
    if line and run_together(line[0]).lower() != run_together(result_line(match)).lower():
        proven = result_line(match, claim.manner)
        raise InputError(f"The line does not match its code, which proves: {proven}")
    return match


def claim_in(text: str) -> Claim:
    if len(text) > MOST_LETTERS:
        raise InputError(
            f"That is too long for a daily code: the limit is {MOST_LETTERS:,} letters."
        )
    line = run_together(text)
    if (start := CODE_START.search(line)) is None:
        raise InputError("There is no daily code in that. One starts with TD.")
    if (version := int(start[1])) > WITH_MANNER:
        raise InputError(f"The daily code is from a newer Tilewright (format {version}).")
    # A full stop closes the code, so that whatever follows it in a chat is left alone.
    letters = re.match(r"([A-Za-z0-9+/]{6,})\.", line[start.end() :] + ".")
    whole = letters[1] if letters and len(letters[1]) % 4 != 1 else ""
    choices = base64.b64decode(whole + "=" * (-len(whole) % 4))[4:]
    if _sealed(start[0], choices) != f"{whole}.":
        raise InputError(_ALTERED)
    number, manner, given_up, given_up_at = int.from_bytes(choices), 0, version - PLAYED_OUT, None
    if version == WITH_MANNER:
        number, manner = divmod(number, len(_MANNERS))
        number, given_up = divmod(number, 2)
    if given_up:
        number, given_up_at = divmod(number, _MOST_COMMANDS)
    code, game, day = f"TD{start[0][2:].lower()}{whole}.", start[2].lower(), read_day(start[3])
    return Claim(code, game, day, int(start[4]), _MANNERS[manner], given_up_at, number)


def _playing(
    catalog: Catalog,
    game: str,
    day: date,
    choose: Callable[[Match, list[str]], int],
    given_up_at: int | None,
) -> Work[Match]:
    match = daily_game(catalog, game, day).start()
    referee = Referee(match)
    for _ in range(MOST_CHOICES):
        yield
        bots = referee.bot_turns()
        while len(match) != given_up_at and next(bots, False) is not False:
            yield
        if len(match) == given_up_at:
            referee.resign(match.people())
        if match.world.progress.result:
            return match
        legal: dict[str, Command] = {
            str(command): command for seat in match.people() for command in match.legal(seat)
        }
        texts = sorted(legal)
        if not texts or not referee.send(legal[texts[choose(match, texts)]]).ok:
            break
    raise InputError("its game does not come to an end")


def _sealed(start: str, choices: bytes) -> str:
    checksum = zlib.crc32(start.lower().encode() + choices).to_bytes(4)
    return f"{base64.b64encode(checksum + choices).decode().rstrip('=')}."
