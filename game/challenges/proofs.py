"""A daily game's result as a line for a chat, and the code that proves it.

TD<format>.<game>.<day>.<score>.<base64 of: CRC-32 (4 bytes), the person's choices>

Each choice is a place in the sorted list of legal commands, and together they are the digits of
one number. The seed, the twist and the bots' replies are worked out again by whoever checks it.
Format 2 is for a game that was given up: its lowest digit is how many commands came before that.
"""

import base64
import re
import zlib
from collections.abc import Callable
from datetime import date

from ecs import Challenge, Command, InputError, Match
from ecs.core.standings import best_standing
from ecs.formats.codes import run_together
from ecs.turns.referee import Referee
from game.challenges.daily import daily_game, read_day
from game.mods.catalog import Catalog

PLAYED_OUT, GIVEN_UP = 1, 2
MOST_CHOICES = 10_000
MOST_LETTERS = 20_000
_MOST_COMMANDS = 2**20

_START = re.compile(r"TD([0-9]{1,4})\.([a-z0-9-]{1,60})\.([0-9-]{10})\.(-?[0-9]{1,20})\.", re.I)
_ALTERED = "The daily code is cut short or altered. Copy all of it and try again."


def score_of(match: Match) -> int:
    """The person's own, or the table's if they run every seat."""
    people = match.people()
    if len(people) in (0, len(match.setup.seats)):
        return match.ruleset.score(match.world)
    return best_standing(match.world, people).score


def result_line(match: Match) -> str:
    challenge, progress = match.world.one(Challenge), match.world.progress
    result = best_standing(match.world, match.people() or range(len(match.seats))).result
    last_round = min(progress.round, challenge.last_round or progress.round)
    return (
        f"Tilewright daily {challenge.daily} | {match.ruleset.title}: {challenge.title} | "
        f"{result} in {match.ruleset.table.round_name} {last_round} | score {score_of(match)}"
    )


def proof_of(catalog: Catalog, match: Match) -> str:
    """The code of a finished daily game. Raises `InputError` unless it leads to this very end."""
    day, lines = read_day(match.world.one(Challenge).daily), match.log.lines
    given_up_at = len(lines) - 1 if match.world.progress.unfinished else None
    choices = [] if given_up_at is None else [(given_up_at, _MOST_COMMANDS)]

    def as_logged(again: Match, legal: list[str]) -> int:
        if len(again) >= len(lines) or lines[len(again)] not in legal:
            raise InputError("this game does not play out the same way again, so it has no code")
        choices.append((legal.index(lines[len(again)]), len(legal)))
        return choices[-1][0]

    again = _played(catalog, match.ruleset.id, day, as_logged, given_up_at)
    if again.state() != match.state():
        raise InputError("this is not the daily game as everybody has it, so it has no code")
    number = 0
    for place, among in reversed(choices):
        number = number * among + place
    version = PLAYED_OUT if given_up_at is None else GIVEN_UP
    start = f"TD{version}.{match.ruleset.id}.{day}.{score_of(match)}."
    return start + _sealed(start, number.to_bytes(-(-number.bit_length() // 8)))


def proof_if_any(catalog: Catalog, match: Match) -> str:
    try:
        return proof_of(catalog, match)
    except InputError:
        return ""


def holds_a_proof(text: str) -> bool:
    return _START.search(_unwrapped(text)) is not None


def proven_match(catalog: Catalog, text: str) -> Match:
    """Play the game of the code in `text` to its end, and refuse any claim that it belies."""
    game, day, score, number, version = _read(text)
    number, given_up_at = divmod(number, _MOST_COMMANDS) if version == GIVEN_UP else (number, None)

    def as_coded(_again: Match, legal: list[str]) -> int:
        nonlocal number
        number, place = divmod(number, len(legal))
        return place

    match = _played(catalog, game, day, as_coded, given_up_at)
    if number or score_of(match) != score:
        raise InputError(
            f"The code claims a score of {score}, but its game does not lead there. "
            "It is forged, or from a Tilewright with other rules."
        )
    claim = re.search(r"Tilewright daily .*? score -?[0-9]+", " ".join(text.split()), re.I)
    if claim and claim[0].lower() != result_line(match).lower():
        raise InputError(f"The line does not match its code, which proves: {result_line(match)}")
    return match


def _played(
    catalog: Catalog,
    game: str,
    day: date,
    choose: Callable[[Match, list[str]], int],
    given_up_at: int | None,
) -> Match:
    match = daily_game(catalog, game, day).start()
    referee = Referee(match)
    for _ in range(MOST_CHOICES):
        bots = referee.bot_turns()
        while len(match) != given_up_at and next(bots, False) is not False:
            pass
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
    raise InputError("That daily game does not come to an end.")


def _read(text: str) -> tuple[str, date, int, int, int]:
    if len(text) > MOST_LETTERS:
        raise InputError(
            f"That is too long for a daily code: the limit is {MOST_LETTERS:,} letters."
        )
    line = _unwrapped(text)
    if (start := _START.search(line)) is None:
        raise InputError("There is no daily code in that. One starts with TD1.")
    if int(start[1]) > GIVEN_UP:
        raise InputError(f"The daily code is from a newer Tilewright (format {start[1]}).")
    # A full stop closes the code, so that whatever follows it in a chat is left alone.
    letters = re.match(r"([A-Za-z0-9+/]{6,})\.", line[start.end() :] + ".")
    whole = letters[1] if letters and len(letters[1]) % 4 != 1 else ""
    choices = base64.b64decode(whole + "=" * (-len(whole) % 4))[4:]
    if _sealed(start[0], choices) != f"{whole}.":
        raise InputError(_ALTERED)
    version, game, day, score = start.groups()
    return game.lower(), read_day(day), int(score), int.from_bytes(choices), int(version)


def _unwrapped(text: str) -> str:
    return run_together(text[:MOST_LETTERS])


def _sealed(start: str, choices: bytes) -> str:
    checksum = zlib.crc32(start.lower().encode() + choices).to_bytes(4)
    return f"{base64.b64encode(checksum + choices).decode().rstrip('=')}."
