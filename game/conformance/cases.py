"""Which games the suite plays."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from ecs import InputError, Match
from ecs.core.ruleset import Ruleset
from ecs.core.values import overlay
from ecs.matches.seats import seatable_players
from ecs.opening import new_match
from ecs.reading.files import read_mapping
from ecs.search.names import SEARCH, is_search
from game.mods.catalog import Catalog


class Sample(NamedTuple):
    #: Games from the usual start, for random play and again for each bot.
    games: int
    #: The most commands in each of those.
    commands: int
    #: The most in a game that tries a scenario, preset, option or table size.
    variant_commands: int
    #: A position is examined in depth after this many commands, on average.
    stride: int
    #: How many more processes play the same games, each under its own hash seed.
    echoes: int = 1
    #: How much of each solution is played through the controls. None is all; 0 tries no control.
    steps_by_hand: int | None = None


QUICK = Sample(games=1, commands=300, variant_commands=40, stride=12)
THOROUGH = Sample(games=2, commands=800, variant_commands=80, stride=10, echoes=2)


@dataclass(frozen=True)
class Case:
    commands: int
    seed: int = 1
    #: Who takes every seat, or None for random play.
    bot: str | None = None
    preset: str | None = None
    values: tuple[tuple[str, Any], ...] = ()
    players: int | None = None
    scenario: Path | None = None
    #: The first seat is left to random play, as a person's would be.
    with_person: bool = False
    #: Examine every position, in place of a sample.
    every_step: bool = False

    def start(self, ruleset: Ruleset) -> Match:
        values: dict[str, Any] = {}
        for path, value in self.values:
            for key in reversed(path.split(".")):
                value = {key: value}
            values = overlay(values, value)
        scenario = self.scenario and read_mapping(self.scenario)
        given: dict[str, Any] = {"seed": self.seed, "preset": self.preset, "values": values}
        given |= {"players": self.players, "scenario": scenario}
        try:
            match = new_match(ruleset, **given)
        except InputError as error:
            name = self.scenario.name if self.scenario else "scenario"
            raise InputError(str(error).replace("scenario", name, 1)) from error
        if self.bot is None:
            return match
        seats = [msgspec.structs.replace(seat, player=self.bot) for seat in match.setup.seats]
        seats[: self.with_person] = match.setup.seats[: self.with_person]
        return new_match(ruleset, seats=seats, **given)

    def __str__(self) -> str:
        """Who played, and the match options that start this game."""
        words = [f"--seed {self.seed}"]
        words += [f"--preset {self.preset}"] if self.preset else []
        words += [f"--set {key}={msgspec.json.encode(v).decode()}" for key, v in self.values]
        words += [f"--players {self.players}"] if self.players else []
        words += [f"--scenario {self.scenario.name}"] if self.scenario else []
        players = ["random play"] * (self.with_person or not self.bot)
        players += [f"the bot {self.bot!r}"] if self.bot else []
        return f"{' and '.join(players)} with {' '.join(words)}"


def cases_for(catalog: Catalog, ruleset: Ruleset, sample: Sample) -> Iterator[Case]:
    bots = [bot for bot in seatable_players(ruleset) if bot not in ("human", "random")]
    seeds = itertools.count(1)
    yield Case(sample.variant_commands, next(seeds), every_step=True)
    for bot, _ in itertools.product([None, *bots], range(sample.games)):
        yield Case(sample.commands, next(seeds), bot)
    turns = itertools.cycle(bots)
    for variant in _variants(catalog, ruleset, Case(sample.variant_commands)):
        yield replace(variant, seed=next(seeds))
        if bots:
            yield replace(variant, seed=next(seeds), bot=next(turns))
    if (most := max(ruleset.table.players)) > 1:
        full = Case(sample.variant_commands, players=most, bot=quick_bot(ruleset))
        yield replace(full, seed=next(seeds), with_person=True)
        if not bots:
            yield replace(full, seed=next(seeds))


def quick_bot(ruleset: Ruleset) -> str:
    """The game's first bot. If that is search, it is given little time."""
    first = ruleset.table.bots[0]
    return f"{SEARCH}:2" if is_search(ruleset, first) else first


def _variants(catalog: Catalog, ruleset: Ruleset, plain: Case) -> Iterator[Case]:
    for source in ruleset.sources:
        mod = catalog.mods[source.id]
        # A game's checks may need seats that a mod with a table of its own does not have.
        reseated = source.id == ruleset.id != ruleset.claims.get(("setting", "table"), ruleset.id)
        checks = {} if reseated else mod.check_scenarios()
        for file in (*mod.scenarios().values(), *checks.values()):
            yield replace(plain, scenario=file)
    usual = ruleset.book.preset_named(None)
    yield from (replace(plain, preset=name) for name in ruleset.book.presets if name != usual)
    for option in ruleset.options:
        yield from (replace(plain, values=((option.key, choice),)) for choice in option.choices)
    yield from (replace(plain, players=size) for size in ruleset.table.players[1:])
