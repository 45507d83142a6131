"""The daily game: one seed and one twist for each game on each UTC day, with no server."""

import hashlib
import re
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
from game.mods.catalog import Catalog, Mod

_FIELDS: Values = {"title": "", "about": "", "challenge": {"goal": ""}}


class Daily(NamedTuple):
    day: date
    ruleset: Ruleset
    #: The twist, as a scenario whose challenge has the day's seed.
    scenario: Values

    @property
    def id(self) -> str:
        """The game's, or the mode's."""
        return self.ruleset.mode.id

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


def line_up(catalog: Catalog, day: date) -> list[Mod]:
    """Every game, then the modes that have twists. Of the bundled modes, one has the day."""
    games = catalog.games()
    modes = [m for game in games for m in catalog.modes_of(game.id)[1:] if _twists_on(m, day)]
    bundled = [mode for mode in modes if mode.origin == "built-in"]
    resting = [mode for n, mode in enumerate(bundled) if n != day.toordinal() % len(bundled)]
    return [*games, *(mode for mode in modes if mode not in resting)]


def daily_game(catalog: Catalog, name: str, day: date) -> Daily:
    """Of a game or a mode. Nothing that decides it may change for a day that has begun."""
    mode = catalog.mods.get(name)
    if mode and not mode.is_game and not mode.error:
        if mode not in line_up(catalog, day):
            raise InputError(f"{mode.title} has no daily game on {day}")
        ruleset = catalog.build(catalog.game_of(name), [name])
    else:
        ruleset = catalog.build(name)
    files = _twists_on(catalog.named(ruleset.mode.id), day)
    twists: Sequence[Path | Values] = files or list(_twists_of_its_rules(ruleset))
    # They take turns, so that no two days running are alike.
    return dealt(ruleset, twists[day.toordinal() % len(twists)], day)


def dealt(ruleset: Ruleset, chosen: Path | Values, day: date) -> Daily:
    twist = overlay(_FIELDS, read_mapping(chosen) if isinstance(chosen, Path) else chosen)
    if not isinstance(twist["challenge"], dict):
        raise InputError("challenge: write it as a section, under [challenge]")
    digest = hashlib.sha256(f"{ruleset.mode.id} {day}".encode()).digest()
    terms = dict(twist["challenge"])  # It may be that of `_FIELDS`, which every game shares.
    if "bots" not in terms and "players" not in terms:
        terms |= _usual_table(ruleset)
    if terms.keys().isdisjoint(("when", "after_round")):
        terms.setdefault("by_round", ruleset.table.max_rounds)
    terms |= {"daily": day.isoformat(), "seed": int.from_bytes(digest[:8]) >> 1}
    terms["goal"] = terms["goal"] or "Score all that you can."
    return Daily(day, ruleset, twist | {"challenge": terms})


def title_of(ruleset: Ruleset) -> str:
    return ruleset.mode.title if ruleset.mode.is_mode else ruleset.title


def _twists_on(mod: Mod, day: date) -> list[Path]:
    """A file named `from-DATE-...` takes no turn before that date, and so alters no earlier day."""
    return [
        file
        for name, file in mod.twists().items()
        if not (first := re.match(r"from-([0-9]{4}-[0-9]{2}-[0-9]{2})", name))
        or first[1] <= day.isoformat()
    ]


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
