"""What a goal can be about, found in a game's `state`, and goals put into words."""

import contextlib
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ecs import InputError
from ecs.challenges.conditions import Value, parse_condition, spelled
from ecs.challenges.judging import measured_state
from game.editor.draft import Draft
from game.editor.painting import brushes_of
from game.editor.problems import in_words
from game.editor.toml_text import Route

WIN = "result == won"
COMPARISONS = {
    ">=": "at least",
    "<=": "at most",
    "==": "exactly",
    "!=": "not",
    ">": "over",
    "<": "under",
}
# A longer list is of things on the board, whose order means nothing.
_MOST_SEATS = 6


class Measure(NamedTuple):
    label: str
    key: str
    now: Value

    def first_condition(self) -> str:
        """One that does not hold yet."""
        key = self.key
        if parse_condition(f"{key} == 0").label != self.label:
            key = f"{self.label}: {key}"
        if isinstance(self.now, bool):
            return f"{key} == {spelled(not self.now)}"
        if isinstance(self.now, int | float):
            return f"{key} >= {int(self.now) + 1}"
        return f"{key} != {spelled(self.now) or repr('')}"


def measures(draft: Draft) -> dict[str, list[Measure]]:
    """In groups, by heading."""
    state, brushes = measured_state(draft.preview.world), brushes_of(draft)
    painted = {brush.key for brush in brushes}
    groups: dict[str, list[Measure]] = {"The game": []}
    for key, value in state.items():
        for route in _routes((key,), value, entries=key not in painted):
            heading = in_words(route[:-1]) or "The game"
            groups.setdefault(heading, []).extend(
                _measured(in_words(route), ".".join(map(str, route)), state)
            )
    counted = {
        (brush.key, field, value): None
        for brush in brushes
        for field, value in brush.entry.items()
        if isinstance(value, str) and len(value) > 2 and brush.how != "add"
    }
    for key, field, value in counted:
        found = _measured(in_words((value, key)), f"{key}[{field}={value}]", state)
        groups.setdefault(f"How many {key}", []).extend(found)
    return {heading: group for heading, group in groups.items() if group}


def with_parts(text: str, comparison: str, value: Value) -> str:
    """The same label and key, compared with something else."""
    key = re.sub(r"[<>=!≥≤≠][<>=\s]*+[^<>=≥≤≠]++$", "", text.strip()).strip()
    return f"{key} {comparison} {spelled(value)}"


def worded(conditions: Sequence[str]) -> str:
    """
    >>> worded(["gold >= 200", "result == won"])
    'Gold at least 200, and win the game.'
    """
    parts = []
    for text in conditions:
        with contextlib.suppress(InputError):
            one = parse_condition(text)
            asked = f"{one.label.lower()} {COMPARISONS[one.comparison]} {spelled(one.value)}"
            parts.append("win the game" if text == WIN else asked)
    return f"{', and '.join(parts).capitalize()[:199]}." if parts else ""


def _routes(route: Route, value: Any, *, entries: bool) -> Iterator[Route]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _routes((*route, key), inner, entries=False)
        return
    if value is not None and route not in (("result",), ("seed",)):
        yield route
    if entries and isinstance(value, list) and len(value) <= _MOST_SEATS:
        for number, entry in enumerate(value):
            if isinstance(entry, dict | int):
                yield from _routes((*route, number), entry, entries=False)


def _measured(label: str, key: str, state: dict[str, Any]) -> list[Measure]:
    """Nothing, if a condition cannot name that key."""
    with contextlib.suppress(InputError):
        now = parse_condition(f"{label}: {key} == 0").reading(state)
        return [] if now is None else [Measure(label, key, now)]
    return []
