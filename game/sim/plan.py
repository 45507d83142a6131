"""What a simulation plays, spelled out so that a worker needs no file but the plugins."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import msgspec

from ecs import InputError, Match
from ecs.challenges.table import unseeded
from ecs.formats.decoding import key_form
from ecs.formats.snapshot import Snapshot, take_snapshot
from ecs.limits import MAX_SEED
from ecs.match import MatchTerms
from ecs.opening import new_match, resume_match
from ecs.ruleset import Ruleset
from ecs.seats import HUMAN, player_named, seat_bots
from game.launch import MatchOptions, read_scenario, start_match
from game.mods.catalog import Catalog


@dataclass(frozen=True)
class Side:
    """One set of rules to play every seed under."""

    setup: MatchTerms
    #: The options that set it apart, as they were typed.
    changes: Sequence[str]
    scenario: Mapping[str, Any] | None = None
    #: A loaded position, which each game takes up with its own seed.
    snapshot: Snapshot | None = None

    def start(self, ruleset: Ruleset, seed: int) -> Match:
        setup, bots = self.setup, self.roster(ruleset, seed)
        if self.snapshot is not None:
            setup = setup._replace(seats=seat_bots(ruleset, setup.seats, setup.players, bots))
            return resume_match(ruleset, setup, msgspec.structs.replace(self.snapshot, seed=seed))
        return new_match(
            ruleset,
            seed=seed,
            preset=setup.preset,
            values=setup.values,
            players=setup.players,
            bots=bots,
            scenario=self.scenario,
        )

    def roster(self, ruleset: Ruleset, seed: int) -> tuple[str, ...]:
        """Open seats go to the ruleset's own bots, which move one seat along with each seed."""
        usual = ruleset.table.bots
        return tuple(
            usual[(seed + number) % len(usual)] if seat.player == HUMAN else seat.player
            for number, seat in enumerate(self.setup.seats)
        )


@dataclass(frozen=True)
class Plan:
    ruleset: str
    mods: tuple[str, ...]
    safe: bool
    seeds: range
    max_rounds: int
    #: The baseline, and then the variant if there is one.
    sides: Sequence[Side]
    title: str
    round_name: str


def make_plan(
    catalog: Catalog,
    options: MatchOptions,
    games: int,
    *,
    variant: Sequence[str] = (),
    max_rounds: int | None = None,
) -> Plan:
    """Check the options by setting up one game of each side, before any worker starts."""
    first = 1 if options.seed is None else options.seed
    if max(abs(first), abs(first + games - 1)) > MAX_SEED:
        raise InputError(f"every game's seed must be no further from 0 than {MAX_SEED}")
    if HUMAN in options.bots:
        raise InputError("--bots: only bots play in a simulation, so no seat can be human")
    loaded = options.load is not None or options.code is not None
    options = replace(options, seed=None if loaded else first)
    ruleset, baseline = _side(catalog, options, options.settings, loaded)
    sides = [baseline]
    if variant:
        try:
            sides.append(_side(catalog, _varied(options, variant), variant, loaded)[1])
        except InputError as error:
            raise InputError(f"--vs: {error}") from error
    return Plan(
        ruleset.id,
        tuple(mod.id for mod in ruleset.mods),
        catalog.safe,
        range(first, first + games),
        max_rounds or ruleset.table.max_rounds,
        sides,
        ruleset.title,
        ruleset.table.round_name,
    )


def _varied(options: MatchOptions, variant: Sequence[str]) -> MatchOptions:
    for setting in variant:
        key, equals, value = setting.partition("=")
        if equals and key_form(key) == "preset":
            options = replace(options, preset=value)
        else:
            options = replace(options, settings=(*options.settings, setting))
    return options


def _side(
    catalog: Catalog, options: MatchOptions, changes: Sequence[str], loaded: bool
) -> tuple[Ruleset, Side]:
    match = start_match(catalog, options)
    ruleset, setup = match.ruleset, match.setup
    if options.bots:
        # A short list of bots repeats until the table is full.
        bots = [player_named(ruleset, bot) for bot in options.bots] * len(setup.seats)
        seats = seat_bots(ruleset, setup.seats, setup.players, bots[: len(setup.seats)])
        setup = setup._replace(seats=seats)
    if loaded:
        return ruleset, Side(setup, changes, snapshot=take_snapshot(match.world))
    scenario = read_scenario(catalog, ruleset, options.scenario)
    return ruleset, Side(setup, changes, unseeded(ruleset, scenario))
