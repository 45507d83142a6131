"""From the match options of the command line or the new-game screen to a match."""

import re
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Any

import msgspec

from ecs import Challenge, InputError, Match, unknown
from ecs.challenges.section import unseeded
from ecs.core.ruleset import Ruleset
from ecs.core.snapshot import take_snapshot
from ecs.core.values import Values, overlay
from ecs.formats.codes import decode_code
from ecs.formats.saves import Save, load_save, log_of, read_save_file, setup_of, with_its_own_cards
from ecs.matches.handover import hand_over
from ecs.matches.replay import Replay
from ecs.matches.resuming import resume_match
from ecs.matches.seats import HUMAN, Seat, seat_bots, seat_table
from ecs.opening import new_match
from ecs.reading.decoding import key_form
from ecs.reading.files import read_mapping, read_text
from game.challenges.daily import daily_game, game_of_the_day, read_day
from game.challenges.proofs import holds_a_proof, proven_match
from game.mods.catalog import Catalog


@dataclass(frozen=True)
class MatchOptions:
    ruleset: str | None = None
    #: None takes a challenge's own, or else draws a fresh one.
    seed: int | None = None
    preset: str | None = None
    #: `KEY=VALUE` texts, laid over `values`.
    settings: Sequence[str] = ()
    values: Mapping[str, Any] = field(default_factory=dict)
    players: int | None = None
    bots: Sequence[str] = ()
    seats: Sequence[Seat] = ()
    mods: Sequence[str] = ()
    #: A file, the name of one that a plugin ships, or the state object itself.
    scenario: Path | str | Mapping[str, Any] | None = None
    load: Path | None = None
    code: str | None = None
    #: A date, or "today".
    daily: str | None = None

    @property
    def plain(self) -> bool:
        """Whether it is a usual new game, which counts for best scores and achievements."""
        return not (self.load or self.code or self.scenario or self.settings or self.daily)


def start_match(catalog: Catalog, options: MatchOptions) -> Match:
    """A new match, or one that goes on from a save or a code under the options given with it."""
    starts = {"--load": options.load, "--code": options.code, "--scenario": options.scenario}
    starts["--daily"] = options.daily
    if len(given := [name for name, start in starts.items() if start is not None]) > 1:
        raise InputError(f"{' and '.join(given)} each give a starting position; choose one")
    game = key_form(options.ruleset or "") or None
    if options.load is not None:
        save = read_save_file(options.load)
        if game not in (None, save.ruleset):
            raise InputError(f"{options.load.name} is a save of {save.ruleset}, not {game}")
        return _go_on(catalog, open_save(catalog, save), options)
    if options.daily is not None:
        return _daily_match(catalog, options, game, read_day(options.daily))
    if options.code is not None and holds_a_proof(options.code):
        return _go_on(catalog, proven_match(catalog, options.code), options)
    if options.code is not None:
        return _go_on(catalog, open_save(catalog, decode_code(options.code, game)), options)
    if game is None:
        raise no_game_named(catalog)
    ruleset = catalog.build(game, options.mods)
    scenario = read_scenario(catalog, ruleset, options.scenario)
    return new_match(
        ruleset,
        seed=secrets.randbits(63) if options.seed is None else options.seed,
        preset=options.preset,
        values=_changed_values(ruleset, options),
        players=options.players,
        bots=options.bots,
        seats=options.seats,
        scenario=scenario if options.seed is None else unseeded(scenario),
    )


def has_own_tutorial(ruleset: Ruleset) -> bool:
    """A mode that brings none would be taught its game's lessons under other rules."""
    mode = ruleset.mode.id
    taught = mode in (ruleset.id, ruleset.claims.get(("setting", "tutorial")))
    return taught and ruleset.tutorial is not None


def tutorial_match(catalog: Catalog, mode: str) -> Match:
    game, *mods = (mod.id for mod in catalog.with_needs(mode))
    tutorial = catalog.build(game, mods).tutorial
    assert tutorial is not None
    options = MatchOptions(
        game, tutorial.seed, scenario=tutorial.scenario or None, bots=tutorial.bots, mods=mods
    )
    return start_match(catalog, options)


def no_game_named(catalog: Catalog) -> InputError:
    return InputError(f"name a game: {', '.join(game.id for game in catalog.games())}")


def open_save(catalog: Catalog, save: Save) -> Match:
    """Go on from a save or a decoded code."""
    return load_save(*_fit(catalog, save))


def open_replay(catalog: Catalog, save: Save) -> Replay:
    """A save's replay, at its start. Its `length` and `problem` are already known."""
    ruleset, save = _fit(catalog, save)
    replay = Replay(ruleset, setup_of(ruleset, save), log_of(save))
    replay.verify(save.snapshot)
    return replay


def without_mod(catalog: Catalog, match: Match, mod_id: str) -> Match:
    """Go on without a mod and those that need it, or raise `InputError` if the position cannot."""
    mods, unwanted = match.ruleset.mods, key_form(mod_id)
    if unwanted not in (in_use := [mod.id for mod in mods]):
        raise InputError(f"{unwanted} is not one of this match's mods")
    dropped = {unwanted}
    while needy := {mod.id for mod in mods if dropped.intersection(mod.needs)} - dropped:
        dropped |= needy
    ruleset = catalog.build(match.ruleset.id, [mod for mod in in_use if mod not in dropped])
    try:
        return hand_over(match, ruleset)
    except InputError as error:
        raise InputError(f"this match cannot go on without {unwanted}: {error}") from error


def reloaded(catalog: Catalog, match: Match) -> Match:
    """The same position under the plugins as they are now. It keeps its log if that still holds."""
    catalog.reload()
    ruleset = catalog.build(match.ruleset.id, [mod.id for mod in match.ruleset.mods])
    fresh = hand_over(match, ruleset, reread=True)
    snapshot = take_snapshot(fresh.world)
    try:
        replay = Replay(ruleset, fresh.setup, match.log)
    except InputError:
        return fresh
    if fresh.setup.values != match.setup.values or not replay.verify(snapshot):
        return fresh
    return resume_match(ruleset, fresh.setup, snapshot, replay.log, match.undoable)


def from_the_start(match: Match) -> Match:
    """The same seed, rules and seats, and the same scenario if there was one."""
    start = match.log.start
    gave_up = match.world.progress.resigned or ()
    players = [HUMAN if n in gave_up else seat.player for n, seat in enumerate(match.setup.seats)]
    terms = reseated(match, players).setup if gave_up else match.setup
    if match.world.each(Challenge):
        return Replay(match.ruleset, terms, match.log).match
    fresh = new_match(
        match.ruleset,
        seed=start.seed,
        preset=terms.preset,
        values=terms.values,
        players=terms.players,
        seats=terms.seats,
    )
    # A log that began in mid-game, as a code's does, no longer knows how the game was set up.
    if start.steps or fresh.log.start == start:
        return fresh
    return Replay(match.ruleset, terms, match.log).match


def reseated(match: Match, bots: Sequence[str], seats: Sequence[Seat] = ()) -> Match:
    """The same match, log and all, with other players in its seats."""
    ruleset, setup = match.ruleset, match.setup
    named = seat_table(ruleset, len(setup.seats), seats) if seats else setup.seats
    setup = setup._replace(seats=seat_bots(ruleset, named, setup.players, bots))
    if setup.seats == match.setup.seats:
        return match
    return resume_match(ruleset, setup, take_snapshot(match.world), match.log, match.undoable)


def read_scenario(
    catalog: Catalog, ruleset: Ruleset, scenario: Path | str | Mapping[str, Any] | None
) -> Mapping[str, Any] | None:
    if scenario is None or isinstance(scenario, Mapping):
        return scenario
    file = scenario_file(catalog, ruleset, scenario)
    if not read_text(file).strip():
        raise InputError(f"{file.name} is empty")
    return read_mapping(file)


def scenario_file(catalog: Catalog, ruleset: Ruleset, scenario: Path | str) -> Path:
    """A bare name that is no file's is one that a plugin ships."""
    file = Path(scenario)
    if file.is_file() or not re.fullmatch(r"[\w -]{1,60}", str(scenario)):
        return file
    shipped = {
        key_form(name): path
        for source in ruleset.sources
        for name, path in catalog.mods[source.id].positions().items()
    }
    if key_form(file.name) not in shipped:
        raise InputError(unknown("scenario", file.name, shipped))
    return shipped[key_form(file.name)]


def _daily_match(catalog: Catalog, options: MatchOptions, game: str | None, day: date) -> Match:
    mods = [catalog.named(name) for name in options.mods]
    modes = (
        m.id for m in mods if m.is_mode and m.twists() and game in (None, catalog.game_of(m.id))
    )
    match = daily_game(catalog, next(modes, game or game_of_the_day(catalog, day)), day).start()
    changes = {
        "--seed": options.seed not in (None, match.world.seed),
        "--players": options.players not in (None, match.setup.players),
        "--preset": options.preset,
        "--set": options.settings or options.values,
        "--mod": set(map(key_form, options.mods)) - {one.id for one in match.ruleset.sources},
    }
    if flags := [flag for flag, given in changes.items() if given]:
        raise InputError(f"the daily game is the same for everyone, so it takes no {flags[0]}")
    seated = reseated(match, options.bots, options.seats)
    seated.opening = match.opening
    return seated


def _go_on(catalog: Catalog, match: Match, options: MatchOptions) -> Match:
    """A loaded match under whatever rules, mods and seats the options ask for."""
    for flag, asked, saved in (
        ("--seed", options.seed, match.world.seed),
        ("--players", options.players, match.setup.players),
    ):
        if asked not in (None, saved):
            raise InputError(f"{flag} {asked} contradicts the loaded game, which has {saved}")
    return reseated(_under_changed_rules(catalog, match, options), options.bots, options.seats)


def _under_changed_rules(catalog: Catalog, match: Match, options: MatchOptions) -> Match:
    ruleset = match.ruleset
    in_use = [mod.id for mod in ruleset.mods]
    added = [mod for mod in map(key_form, options.mods) if mod not in (ruleset.id, *in_use)]
    if added:
        ruleset = catalog.build(ruleset.id, [*in_use, *added])
    values = _changed_values(ruleset, options)
    if not (added or values or options.preset):
        return match
    try:
        changed = hand_over(match, ruleset, options.preset, values)
    except InputError as error:
        change = f"with {' and '.join(added)}" if added else "under those rules"
        raise InputError(f"the loaded game cannot go on {change}: {error}") from error
    return changed if added or changed.setup != match.setup else match


def _fit(catalog: Catalog, save: Save) -> tuple[Ruleset, Save]:
    """The ruleset that a save needs, and the save with a preset that still exists."""
    absent = "left out by --safe" if catalog.safe else "not installed"
    if save.ruleset not in catalog.mods:
        raise InputError(f"this needs the game {save.ruleset[:60]!r}, which is {absent}")
    if missing := [f"{mod.id} {mod.version}" for mod in save.mods if mod.id not in catalog.mods]:
        raise InputError(f"this game needs a mod that is {absent}: {', '.join(missing)}")
    ruleset = catalog.build(save.ruleset, [mod.id for mod in save.mods])
    if save.preset not in ruleset.book.presets:
        save = msgspec.structs.replace(save, preset=ruleset.book.preset_named(None))
    return ruleset, with_its_own_cards(ruleset, save)


def _changed_values(ruleset: Ruleset, options: MatchOptions) -> Values:
    return overlay(options.values, ruleset.book.read_settings(options.settings))
