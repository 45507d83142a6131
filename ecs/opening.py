"""Making a match: from nothing, from a scenario, or from a snapshot."""

from collections.abc import Mapping, Sequence
from typing import Any

from ecs.components import Progress
from ecs.errors import PLUGIN_FAILURES, InputError
from ecs.formats.decoding import convert_parts
from ecs.formats.snapshot import Snapshot, check_position, restore_snapshot
from ecs.limits import MAX_SEED
from ecs.match import Log, Match, Setup
from ecs.ruleset import Ruleset
from ecs.seats import Seat, seat_table
from ecs.systems import SetUp
from ecs.values import overlay
from ecs.world import World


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
) -> Match:
    """Set up a match. `bots` fills seats in order; `seats` gives names and colours as well."""
    if abs(seed) > MAX_SEED:
        raise InputError(f"a seed is a whole number no further from 0 than {MAX_SEED}")
    table = ruleset.table
    position = overlay({}, scenario or {})
    for key in ("title", "about", "score"):
        position.pop(key, None)
    if not any("result" in kind.__struct_fields__ for kind in ruleset.scenario_kinds):
        position.pop("result", None)
    scenario_values = position.pop("rules", {})
    if not isinstance(scenario_values, dict):
        raise InputError("scenario: rules: expected a table of rule values")
    preset = ruleset.book.preset_named(preset or str(position.pop("preset", "")))
    position.pop("preset", None)
    resolved = ruleset.book.resolve(preset, scenario_values, values or {})

    players = _table_size(ruleset, players, len(seats or bots))
    count = max(players, table.least_seats)
    world = World(ruleset, ruleset.book.decode(resolved), seed)
    world.names += [seat.name for seat in seats or seat_table(ruleset, count)]
    world.spawn(Progress())
    parts = convert_parts(position, ruleset.scenario_kinds, "scenario")
    try:
        world.run(SetUp(players, parts))
        if len(world.names) != count:
            players = count = len(world.names)
        if len(seats) != count:
            solo = players < count and len(bots) == 1
            seats = seat_table(ruleset, count, [*bots] * count if solo else bots)
        world.names[:] = [*(seat.name for seat in seats), *table.enemies]
        if scenario:
            check_position(world)
    except InputError as error:
        raise InputError(f"scenario: {error}" if scenario else str(error)) from error
    except PLUGIN_FAILURES as error:
        raise ruleset.fault("setting up", error) from error
    return Match(world, Setup(preset, resolved, players, seats))


def resume_match(
    ruleset: Ruleset, setup: Setup, snapshot: Snapshot, log: Log | None = None, undoable: int = 0
) -> Match:
    """Go on from a snapshot that may have come from anywhere. With no `log`, a new one starts."""
    table = ruleset.table
    if setup.players not in table.players or len(setup.seats) != max(
        setup.players, table.least_seats
    ):
        raise InputError(f"seats: {ruleset.id} has no such table")
    world = World(ruleset, ruleset.book.decode(setup.values), snapshot.seed)
    world.names += [*(seat.name for seat in setup.seats), *table.enemies]
    restore_snapshot(world, snapshot)
    check_position(world)
    return Match(world, setup, log, undoable)


def _table_size(ruleset: Ruleset, asked: int | None, named: int) -> int:
    sizes = ruleset.table.players
    if asked is None:
        return named if named > sizes[0] and named in sizes else sizes[0]
    if asked not in sizes:
        allowed = " or ".join(map(str, sorted(sizes)))
        raise InputError(f"{ruleset.id} is played by {allowed}, not {asked}")
    return asked
