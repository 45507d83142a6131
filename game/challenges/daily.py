"""The daily game: one seed and one twist for each game on each UTC day, with no server."""

import hashlib
from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from ecs import InputError, Match
from ecs.core.ruleset import Ruleset
from ecs.core.values import Values, overlay
from ecs.matches.seats import HUMAN
from ecs.opening import new_match
from ecs.reading.files import read_mapping
from game.mods.catalog import Catalog

_FIELDS: Values = {"title": "", "about": "", "challenge": {"goal": ""}}


class Daily(NamedTuple):
    day: date
    ruleset: Ruleset
    #: The twist, as a scenario whose challenge has the day's seed.
    scenario: Values

    @property
    def title(self) -> str:
        return str(self.scenario["title"])

    @property
    def about(self) -> str:
        return f"{self.scenario['about']} {self.scenario['challenge']['goal']}".strip()

    def start(self) -> Match:
        return new_match(self.ruleset, scenario=self.scenario)


def today() -> date:
    return datetime.now(UTC).date()


def read_day(text: str) -> date:
    written = text.strip().lower()
    try:
        return today() if written == "today" else date.fromisoformat(written)
    except ValueError:
        raise InputError(f"write the day as 2026-01-31 or today, not {text[:40]!r}") from None


def game_of_the_day(catalog: Catalog, day: date) -> str:
    """The built-in games take turns, since everybody has those."""
    games = [game for game in catalog.games() if game.origin == "built-in"] or catalog.games()
    if not games:
        raise InputError("no game is installed")
    return games[day.toordinal() % len(games)].id


def daily_game(catalog: Catalog, game: str, day: date) -> Daily:
    ruleset = catalog.build(game)
    files = catalog.named(ruleset.id).twists()
    twists: Sequence[Path | Values] = list(files.values()) or list(_twists_of_its_rules(ruleset))
    # They take turns, so that no two days running are alike.
    chosen = twists[day.toordinal() % len(twists)]
    twist = overlay(_FIELDS, read_mapping(chosen) if isinstance(chosen, Path) else chosen)
    if not isinstance(twist["challenge"], dict):
        raise InputError("challenge: write it as a section, under [challenge]")
    digest = hashlib.sha256(f"{ruleset.id} {day}".encode()).digest()
    terms = twist["challenge"]
    if "bots" not in terms and "players" not in terms:
        terms |= _usual_table(ruleset)
    if terms.keys().isdisjoint(("when", "after_round")):
        terms.setdefault("by_round", ruleset.table.max_rounds)
    terms |= {"daily": day.isoformat(), "seed": int.from_bytes(digest[:8]) >> 1}
    terms["goal"] = terms["goal"] or "Score all that you can."
    return Daily(day, ruleset, twist | {"challenge": terms})


def _usual_table(ruleset: Ruleset) -> Values:
    """One person, against the game's first bot if it cannot be played alone."""
    table = ruleset.table
    others = 0 if 1 in table.players else table.players[0] - 1
    seats = [HUMAN, *[table.bots[0]] * others] if others else []
    return {"players": others + 1, "bots": seats}


def _twists_of_its_rules(ruleset: Ruleset) -> Iterator[Values]:
    """A game that ships no twists has one for each preset and each choice of an option."""
    for preset in ruleset.book.presets or [""]:
        about = ruleset.book.about(preset) if preset else ""
        yield {"title": preset.capitalize() or "The usual rules", "about": about, "preset": preset}
    for option in ruleset.options:
        for choice in option.choices:
            title = f"{option.label}: {_spelled(choice)}"
            setting = f"{option.key}={msgspec.json.encode(choice).decode()}"
            rules = ruleset.book.read_settings([setting])
            yield {"title": title, "about": option.about, "rules": rules}


def _spelled(choice: Any) -> str:
    return ("on" if choice else "off") if isinstance(choice, bool) else str(choice)
