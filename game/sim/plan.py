"""What a simulation plays, spelled out so that a worker needs no file but the plugins."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import msgspec

from ecs import InputError, Match
from ecs.basics.errors import within
from ecs.basics.limits import MAX_SEED
from ecs.challenges.section import unseeded
from ecs.core.ruleset import Ruleset
from ecs.core.snapshot import Snapshot, take_snapshot
from ecs.matches.match import MatchTerms
from ecs.matches.resuming import resume_match
from ecs.matches.seats import HUMAN, player_named, seat_bots
from ecs.opening import new_match
from ecs.reading.decoding import key_form
from game.launch import MatchOptions, read_scenario, start_match
from game.mods.catalog import Catalog
from game.sim.holdings import kinds_named
from game.sim.tournament import entrants_of, line_up


@dataclass(frozen=True)
class Side:
    """One set of rules to play every seed under."""

    mods: tuple[str, ...]
    setup: MatchTerms
    #: The options that set it apart, as they were typed.
    changes: Sequence[str]
    scenario: Mapping[str, Any] | None = None
    #: A loaded position, which each game takes up with its own seed.
    snapshot: Snapshot | None = None
    #: In a tournament, the bots that go round the seats, starting with this seed.
    entrants: tuple[str, ...] = ()
    first_seed: int = 1

    def start(self, ruleset: Ruleset, seed: int) -> Match:
        setup, bots = self.setup, self.roster(ruleset, seed)
        if self.snapshot is not None:
            setup = setup._replace(seats=seat_bots(ruleset, setup.seats, setup.players, bots))
            return resume_match(ruleset, setup, msgspec.structs.replace(self.snapshot, seed=seed))
        return new_match(
            ruleset,
            seed=seed,
            preset=setup.preset,
            resolved=setup.values,
            players=setup.players,
            bots=bots,
            scenario=self.scenario,
        )

    def roster(self, ruleset: Ruleset, seed: int) -> tuple[str, ...]:
        """Open seats go to the ruleset's own bots, which move one seat along with each seed."""
        if self.entrants:
            return line_up(self.entrants, len(self.setup.seats), seed - self.first_seed)
        usual = ruleset.table.bots
        return tuple(
            usual[(seed + number) % len(usual)] if seat.player == HUMAN else seat.player
            for number, seat in enumerate(self.setup.seats)
        )


@dataclass(frozen=True)
class Plan:
    ruleset: str
    safe: bool
    seeds: range
    max_rounds: int
    #: The baseline, and then the variant if there is one.
    sides: Sequence[Side]
    title: str
    round_name: str
    #: The kinds of thing, such as "card", whose owners are counted.
    by: Sequence[str] = ()
    #: Whether all that each seat had and did is kept.
    seat_rows: bool = False

    @property
    def mods(self) -> tuple[str, ...]:
        return self.sides[0].mods


def make_plan(
    catalog: Catalog,
    options: MatchOptions,
    games: int,
    *,
    variant: Sequence[str] = (),
    max_rounds: int | None = None,
    tournament: bool = False,
    by: Sequence[str] = (),
    seat_rows: bool = False,
) -> Plan:
    """Check the options by setting up one game of each side, before any worker starts."""
    first = 1 if options.seed is None else options.seed
    if max(abs(first), abs(first + games - 1)) > MAX_SEED:
        raise InputError(f"every game's seed must be no further from 0 than {MAX_SEED}")
    options = replace(options, seed=None if _is_loaded(options) else first)
    ruleset, baseline = _side(catalog, options, options.settings, tournament)
    played = [(ruleset, baseline)]
    if variant:
        with within("--vs"):
            varied = _varied(catalog, ruleset, options, variant)
            played.append(_side(catalog, varied, variant, tournament))
    return Plan(
        ruleset.id,
        catalog.safe,
        range(first, first + games),
        max_rounds or ruleset.table.max_rounds,
        [replace(side, first_seed=first) for _, side in played],
        ruleset.title,
        ruleset.table.round_name,
        kinds_named(by, [rules for rules, _ in played]),
        seat_rows,
    )


def _varied(
    catalog: Catalog, ruleset: Ruleset, options: MatchOptions, variant: Sequence[str]
) -> MatchOptions:
    # A game's own rule value keeps its meaning, even if it is called `mod` or `bots`.
    rule_values, mods = set(map(key_form, ruleset.book.defaults)), [m.id for m in ruleset.mods]
    for setting in variant:
        written, equals, value = setting.partition("=")
        key = key_form(written) if equals and key_form(written) not in rule_values else None
        names = [name.strip().lower() for name in value.split(",") if name.strip()]
        if key in ("mod", "bots") and not names:
            raise InputError(f"write it as {key}=NAME")
        if key == "preset":
            options = replace(options, preset=value)
        elif key == "bots":
            options = replace(options, bots=names)
        elif key == "mod":
            if twice := [name for name in names if key_form(name) in mods]:
                raise InputError(f"{twice[0]} is in the baseline too; name it only in --vs")
            catalog.trust(*names)
            mods += map(key_form, names)
            options = replace(options, mods=tuple(mods))
        else:
            options = replace(options, settings=(*options.settings, setting))
    return options


def _is_loaded(options: MatchOptions) -> bool:
    return any(start is not None for start in (options.load, options.code, options.daily))


def _side(
    catalog: Catalog, options: MatchOptions, changes: Sequence[str], tournament: bool
) -> tuple[Ruleset, Side]:
    if HUMAN in options.bots:
        raise InputError("--bots: only bots play in a simulation, so no seat can be human")
    match = start_match(catalog, replace(options, bots=()) if tournament else options)
    ruleset, setup = match.ruleset, match.setup
    bots, count = [player_named(ruleset, bot) for bot in options.bots], len(setup.seats)
    side = Side(tuple(mod.id for mod in ruleset.mods), setup, changes)
    if tournament:
        side = replace(side, entrants=entrants_of(ruleset, bots, count))
    elif bots:
        # A short list of bots repeats until the table is full.
        seats = seat_bots(ruleset, setup.seats, setup.players, (bots * count)[:count])
        side = replace(side, setup=setup._replace(seats=seats))
    if _is_loaded(options):
        return ruleset, replace(side, snapshot=take_snapshot(match.world))
    scenario = read_scenario(catalog, ruleset, options.scenario)
    return ruleset, replace(side, scenario=unseeded(scenario))
