"""Turning a refusal of the rules into words for a person, and the place that they are about."""

import re
from typing import NamedTuple

from ecs import Square
from game.editor.draft import Draft
from game.editor.painting import brushes_of, things
from game.editor.toml_text import Route


class Problem(NamedTuple):
    words: str
    route: Route
    squares: list[Square]


def problem_in(draft: Draft) -> Problem | None:
    if draft.complaint is None:
        return None
    words = re.sub("^(scenario: )+", "", draft.complaint).replace("rule values: ", "rules: ", 1)
    route: Route = ()
    while found := re.match(r"([a-z_][\w.\[\]-]*): ", words):
        steps = re.findall(r"[\w-]+", found[1])
        route += tuple(int(step) if step.isdecimal() else step for step in steps)
        words = words[found.end() :]
    squares = [thing.square for thing in things(draft) if thing.route == route[:2]]
    if route[:1] == ("challenge",):
        return Problem(f"Goal: {words}.", route, [])
    squares += [(int(x), int(y)) for x, y in re.findall(r"(-?\d{1,15}),(-?\d{1,15})\b", words)]
    names = {at: name for brush in brushes_of(draft) for at, name in (brush.names or {}).items()}
    squares += [at for at, name in names.items() if name in words]
    subject = in_words(route[:1] if squares else route)
    words = f"{subject}: {words}" if subject else words[:1].upper() + words[1:]
    return Problem(words if words[-1:] in ".?" else f"{words}.", route, [*dict.fromkeys(squares)])


def in_words(route: Route) -> str:
    """
    >>> in_words(("leaders", 0, "best_streak"))
    'Leaders 1 best streak'
    """
    words = " ".join(str(step + 1) if isinstance(step, int) else step for step in route)
    return re.sub("[_-]", " ", words).capitalize()
