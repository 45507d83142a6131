"""Finding the daily results in a pasted chat, and whose they are."""

import itertools
import re
from typing import NamedTuple

from ecs import InputError
from ecs.basics.words import one_line
from ecs.formats.codes import run_together
from ecs.matches.seats import MAX_NAME_LENGTH
from game.challenges.proofs import CODE_START, MOST_LETTERS

# docs/challenges.md states both.
MOST_PASTED = 200_000
MOST_RESULTS = 200
# How far before a code its line, and its sender's name, are looked for.
_NEAR = 1000

_LINE = re.compile(
    r"Tilewright\s+daily\s(?:(?!Tilewright).){1,500}?score\s+-?[0-9]+"
    r"(?P<extras>[\s>]*\|[^:]{1,120}?)?[\s>`]*\Z",
    re.IGNORECASE | re.DOTALL,
)
_NAME = r"[^\W_][^\s:\[\]<>|,]{0,23}(?: (?![-\u2014]|[0-9]+[:/])[^\s:\[\]<>|,]{1,24}){0,3}"
# A browser's field has no line breaks, and gives two spaces for each.
_SENDER = re.compile(
    rf"""(?x: (?:^|\s\s) [\ >]*
    (?: \[[^\]]{{1,30}}\]\ ? | [0-9/.,\ -]{{0,14}}[0-9]:[0-9:]{{2,5}}(?:\s[AP]M)?(?:\ -)?\ )? )"""
    rf"(?:<({_NAME})>"  # <Ana>
    rf"|({_NAME}):(?:\s|$)"  # [09:14] Ana:
    rf"|({_NAME})(?:(?: \u2014 |, \[)[^\n:]{{0,16}}|  [0-9]?)[0-9]:[0-9]{{2}})",  # Ana, then a time
    re.MULTILINE,
)


class Pasted(NamedTuple):
    #: Empty if neither the line nor the chat says.
    name: str
    #: The line that stands just before the code, if one does.
    line: str
    #: The text from the start of the code onwards.
    code: str


def as_name(text: str) -> str:
    return one_line(re.sub("[|:]", " ", text))[:MAX_NAME_LENGTH].strip()


def signed(line: str, name: str) -> str:
    return f"{line} | by {name}" if name else line


def results_in(text: str) -> list[Pasted]:
    if len(text) > MOST_PASTED:
        raise InputError(f"That is too long: paste at most {MOST_PASTED:,} letters at a time.")
    # Codes are found with the chat's wrapping taken out, and cut from the text as it was.
    wrapping = {letter for letter in set(text) if not run_together(letter)}
    places = [n for n, letter in enumerate(text) if letter not in wrapping]
    starts = [places[found.start()] for found in CODE_START.finditer(run_together(text))]
    if not starts:
        raise InputError("There is no daily code in that. Ask your friend for Copy with proof.")
    if len(starts) > MOST_RESULTS:
        raise InputError(f"That is too much: paste at most {MOST_RESULTS} results at a time.")
    results, sender = [], ""
    between = [text[a:b] for a, b in itertools.pairwise([0, *starts, len(text)])]
    for before, code in itertools.pairwise(between):
        near = re.sub(r"[\s>]{6,}", "\n", before[-_NEAR:])  # Long gaps would slow the searches.
        line = _LINE.search(near)
        for found in _SENDER.finditer(near[: line.start()] if line else near):
            sender = "".join(found.groups(""))  # Chats name nobody twice running.
        by = re.search(r"\|\s*by\s(.+)", line["extras"] or "", re.DOTALL) if line else None
        name = as_name(by[1] if by else sender)
        results.append(Pasted(name, line[0] if line else "", code[:MOST_LETTERS]))
    return results
