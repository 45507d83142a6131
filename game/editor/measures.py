"""What a goal can be about, found in a game's `state`, and goals put into words."""

import contextlib
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ecs import CardPile, Goal, InputError, Purse, Track
from ecs.challenges.conditions import Condition, Value, parse_condition, spelled
from ecs.challenges.judging import measured_state
from ecs.core.faces import name_for, token_name
from ecs.matches.seats import HUMAN
from game.editor.draft import Draft
from game.editor.painting import brushes_of
from game.editor.problems import in_words
from game.editor.table_moves import has_table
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


def goals_of(draft: Draft) -> list[Goal]:
    """Only a game knows whether it can be won. One that names no goal is taken to be."""
    own = [goal for goals in draft.ruleset.goals for goal in goals(draft.preview.world)]
    of_parts = _goals_of_parts(draft) if has_table(draft) else ()
    return own or [Goal("Win the game", WIN, "ui/trophy"), *of_parts]


def _goals_of_parts(draft: Draft) -> Iterator[Goal]:
    """For the first seat that a person has. Each asks a little more than there is now."""
    world, bots = draft.preview.world, list(draft.terms.bots)
    seat = bots.index(HUMAN) if HUMAN in bots else 0
    if scores := world.ruleset.scores:
        yield Goal(
            "Score {} points", f"Score: scores.{seat} >= {scores(world)[seat] + 5}", "ui/star"
        )
    for pile in (pile for pile in world.all(CardPile) if pile.seat == seat):
        name, key = name_for(pile.name), f"piles[name={pile.name},seat={seat}].cards"
        words = f"Have {{}} cards in your {name.lower()}"
        yield Goal(words, f"{name}: {key} >= {len(pile.cards) + 2}", "ui/card")
    for number, purse in enumerate(world.all(Purse)):
        for token in world.ruleset.tokens if purse.seat == seat and not purse.name else ():
            name, key = token_name(world, token), f"purses.{number}.tokens.{token}"
            yield Goal(
                f"Hold {{}} {name}", f"{name_for(name)}: {key} >= {purse[token] + 3}", "ui/gem"
            )
    for number, track in enumerate(world.all(Track)):
        if track.seat in (None, seat):
            name, key = name_for(track.name), f"tracks.{number}.at"
            yield Goal(
                f"Bring {name} to {{}}", f"{name}: {key} >= {min(track.at + 3, track.length)}"
            )


def worded(conditions: Sequence[str], goals: Sequence[Goal] = ()) -> str:
    """
    >>> worded(["gold >= 200", "result == won"])
    'Gold at least 200, and win the game.'
    >>> worded(["gold >= 200"], [Goal("Hold {} gold", "gold >= 50")])
    'Hold 200 gold.'
    """
    parts = []
    for text in conditions:
        with contextlib.suppress(InputError, LookupError):  # A typed square may be off the board.
            parts.append("Win the game" if text == WIN else _asked(parse_condition(text), goals))
    parts[1:] = [part[:1].lower() + part[1:] for part in parts[1:]]
    return f"{', and '.join(parts)[:199]}." if parts else ""


def _asked(one: Condition, goals: Sequence[Goal]) -> str:
    for goal in goals:
        texts = map(goal.on_square, one.squares) if goal.on_square else [goal.when]
        for offered in map(parse_condition, texts):
            any_value = "{}" in goal.words
            if (offered._replace(value=one.value) if any_value else offered) == one:
                return goal.words.replace("{}", spelled(one.value))
    if one.has_own_label and one.comparison == "==" and isinstance(one.value, str):
        return one.label
    return f"{one.label} {COMPARISONS[one.comparison]} {spelled(one.value)}"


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
