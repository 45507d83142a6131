"""Finding the field of an event that gives a secret away.

An event may rightly show what was hidden, as when a card is played. It leaks when its value is
one that stays hidden afterwards, and does so every time, so that it is no coincidence.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import Any, NamedTuple

from msgspec import json

from ecs import Event
from game.conformance.lookalikes import Entities

_TIMES_TO_BE_SURE = 3


class Contrast(NamedTuple):
    """What stands at one place in two games."""

    path: str
    one: Any
    other: Any


def contrasts(one: Any, other: Any, path: str = "") -> Iterator[Contrast]:
    """Each place, at any depth, at which two pieces of plain data differ."""
    if one == other:
        return
    yield Contrast(path, one, other)
    if isinstance(one, dict) and isinstance(other, dict):
        for key in filter(other.__contains__, one):
            yield from contrasts(one[key], other[key], f"{path}.{key}".lstrip("."))
    elif isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
        for mine, its in zip(one, other, strict=True):
            yield from contrasts(mine, its, f"{path}[]")


def changes(one: Entities, other: Entities) -> list[Contrast]:
    """The fields in which two positions differ, and the parts of those."""
    pairs = zip(one, other, strict=False)
    return [found for pair in pairs for found in contrasts(*pair) if "." in found.path]


def choices(before: Entities, one: Entities, other: Entities) -> list[Contrast]:
    """What two different commands left behind them, on the same entity or not.

    Lists that grew or shrank are left out: what a player openly takes or plays is no secret.
    """
    mine, its = changes(before, one), changes(before, other)
    hands = tuple(
        path
        for path, was, has in mine
        if isinstance(was, list) and isinstance(has, list) and len(was) != len(has)
    )
    written = [Contrast(a.path, a.other, b.other) for a in mine for b in its if a.path == b.path]
    found = [*changes(one, other), *(pair for pair in written if pair.one != pair.other)]
    # A square gives away which piece was chosen, though the piece has not moved.
    marked = [
        (change.path, here["position"]["at"])
        for here, there in zip(one, other, strict=False)
        if "position" in here and here["position"] == there.get("position")
        for change in changes([here], [there])
    ]
    found += [Contrast(a[0], a[1], b[1]) for a, b in permutations(marked, 2) if a[0] == b[0]]
    return [secret for secret in found if not secret.path.startswith(hands)]


class Telltales:
    """Gathers evidence about each field of each kind of event, over many pairs of games."""

    def __init__(self) -> None:
        self._times: Counter[tuple[str, str]] = Counter()
        self._examples: dict[tuple[str, str], str] = {}
        self._cleared: set[tuple[str, str]] = set()

    def weigh(
        self,
        seat: str,
        events: Sequence[Event],
        other_events: Sequence[Event],
        *,
        hidden: Sequence[Contrast],
        shown: Sequence[Contrast] = (),
    ) -> None:
        """Compare what `seat` is told in two games, which differ in `hidden` and `shown`."""
        for event, other in zip(events, other_events, strict=False):
            if type(event) is not type(other):
                return
            mine, its = json.decode(json.encode([event, other]))
            for field in filter(its.__contains__, mine):
                told = list(contrasts(mine[field], its[field]))
                if not told or any(_holds(s, t) for s in shown for t in told):
                    continue
                key = type(event).__name__, field
                secret = next((s for s in hidden for t in told if _gives(t, s)), None)
                if secret is not None:
                    self._times[key] += 1
                    self._examples[key] = (
                        f"The event {key[0]} tells {seat} that its {field} is {mine[field]!r:.80}, "
                        f"while {secret.path} is still hidden from that seat."
                    )
                elif not any(_holds(s, t) for s in hidden for t in told):
                    self._cleared.add(key)

    def leaks(self) -> Iterator[str]:
        for key, times in self._times.items():
            if times >= _TIMES_TO_BE_SURE and key not in self._cleared:
                advice = f"Hide it in {key[0]}.seen_by, or show it in plugin.conceal as well."
                yield f"{self._examples[key]} {advice}"


def _gives(told: Contrast, secret: Contrast) -> bool:
    if _names(told.one, secret.one) and _names(told.other, secret.other):
        return True
    if not (isinstance(secret.one, list) and isinstance(secret.other, list)):
        return False
    gained = secret.one.count(told.one) - secret.other.count(told.one)
    lost = secret.other.count(told.other) - secret.one.count(told.other)
    return gained > 0 and lost > 0


def _holds(place: Contrast, told: Contrast) -> bool:
    def within(value: Any, whole: Any) -> bool:
        return _names(value, whole) or (isinstance(whole, list) and value in whole)

    return within(told.one, place.one) and within(told.other, place.other)


def _names(value: Any, secret: Any) -> bool:
    """Whether `value` is `secret`, or is a sentence with it as a word."""
    if isinstance(value, str) and isinstance(secret, str | int) and secret != "":
        return bool(re.search(rf"(?<!\w){re.escape(str(secret))}(?!\w)", value, re.IGNORECASE))
    return type(value) is type(secret) and bool(value == secret)
