"""Making a match: from nothing, or from a scenario."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from ecs.basics.errors import PLUGIN_FAILURES, InputError, within
from ecs.basics.limits import MAX_SEED
from ecs.challenges.checking import check_conditions
from ecs.challenges.judging import judge
from ecs.challenges.section import ChallengeSection, challenge_in
from ecs.core.components import Progress
from ecs.core.events import figures_in
from ecs.core.ruleset import Ruleset
from ecs.core.snapshot import SavedFigure, check_position, take_snapshot
from ecs.core.systems import Settle, SetUp
from ecs.core.values import Values, check_keys_differ, overlay
from ecs.core.world import World
from ecs.matches.match import Log, Match, MatchTerms
from ecs.matches.seats import Seat, seat_bots, seat_table
from ecs.reading.decoding import convert_exactly, convert_parts


def new_match(
    ruleset: Ruleset,
    *,
    seed: int = 1,
    preset: str | None = None,
    values: Mapping[str, Any] | None = None,
    players: int | None = None,
    bots: Sequence[str] = (),
    seats: Sequence[Seat] = (),
    scenario: Mapping[str, Any] | None = None,
    resolved: Values | None = None,
) -> Match:
    """Set up a match. `bots` fills seats in order; `seats` gives names and colours as well.

    A challenge seats the table if these do not, and its own seed comes before `seed`.
    `resolved` is the whole of an earlier match's rule values, which spares working them out.
    """
    with within("scenario"):
        challenge = challenge_in(scenario)
    if challenge is not None:
        seed = seed if challenge.seed is None else challenge.seed
        if not (bots or seats) and players in (None, challenge.players, len(challenge.bots)):
            bots = challenge.bots
        players = players or challenge.table_size
    if abs(seed) > MAX_SEED:
        raise InputError(f"a seed is a whole number no further from 0 than {MAX_SEED}")
    table = ruleset.table
    position, scenario_preset, scenario_values = _split_scenario(ruleset, scenario or {})
    if challenge is not None:
        del position["challenge"]
    preset = ruleset.book.preset_named(preset or scenario_preset)
    resolved = resolved or ruleset.book.resolve(preset, scenario_values, values or {})

    players = _table_size(ruleset, players, len(seats or bots))
    count = max(players, table.least_seats)
    world = World(ruleset, ruleset.book.decode(resolved), seed)
    world.names += [seat.name for seat in seat_table(ruleset, count, seats)]
    world.spawn(Progress())
    parts = convert_parts(position, ruleset.scenario_kinds, "scenario")
    try:
        world.run(signal := SetUp(players, parts))
        if len(world.names) != count:
            players = count = len(world.names)
        seats = seat_table(ruleset, count, seats)
        world.names[:] = [*(seat.name for seat in seats), *table.enemies]
        world.run(Settle(signal))
        if scenario:
            check_position(world)
        if challenge is not None:
            _set_goal(world, challenge, resolved)
        log = _empty_log(world)
    except InputError as error:
        raise InputError(f"scenario: {error}" if scenario else str(error)) from error
    except PLUGIN_FAILURES as error:
        raise ruleset.fault("setting up", error) from error
    setup = MatchTerms(preset, resolved, players, seat_bots(ruleset, seats, players, bots))
    return Match(world, setup, log)


def _set_goal(world: World, section: ChallengeSection, values: Values) -> None:
    challenge = section.component()
    check_conditions(challenge, world, values)
    if (last := challenge.last_round) and last < world.progress.round:
        raise InputError(f"challenge: play starts in round {world.progress.round}, after its last")
    world.spawn(challenge)
    judge(world)


def _empty_log(world: World) -> Log | None:
    """One that keeps the figures of setting up, if there are any: no replay can find them again."""
    figures = figures_in(world.events)
    if not figures:
        return None
    start = replace(take_snapshot(world), figures=convert_exactly(figures, list[SavedFigure]))
    return Log(start, [], [])


def _split_scenario(ruleset: Ruleset, scenario: Mapping[str, Any]) -> tuple[Values, str, Values]:
    """A scenario's position, its preset and its rule values."""
    check_keys_differ(scenario, "scenario")
    position = overlay({}, scenario)
    for key in ("title", "about", "score"):
        position.pop(key, None)
    if not any("result" in kind.__struct_fields__ for kind in ruleset.scenario_kinds):
        position.pop("result", None)
    preset, values = position.pop("preset", None) or "", position.pop("rules", {})
    if not isinstance(values, dict):
        raise InputError("scenario: rules: expected a section of rule values")
    return position, str(preset), values


def _table_size(ruleset: Ruleset, asked: int | None, named: int) -> int:
    sizes = ruleset.table.players
    if asked is None:
        return named if named > sizes[0] and named in sizes else sizes[0]
    if asked not in sizes:
        allowed = " or ".join(map(str, sorted(sizes)))
        raise InputError(f"{ruleset.id} is played by {allowed}, not {asked}")
    return asked
