"""Making a match from a snapshot."""

from collections.abc import Collection

from msgspec.structs import replace

from ecs.basics.errors import PLUGIN_FAILURES, InputError
from ecs.core.ruleset import Ruleset
from ecs.core.snapshot import Snapshot, check_position, restore_snapshot, take_snapshot
from ecs.core.systems import Refit, SetUp
from ecs.core.world import World
from ecs.matches.match import Log, Match, MatchTerms
from ecs.reading.decoding import convert_parts


def resume_match(
    ruleset: Ruleset,
    setup: MatchTerms,
    snapshot: Snapshot,
    log: Log | None = None,
    undoable: int = 0,
    *,
    newcomers: Collection[str] = (),
    other_rules: bool = False,
) -> Match:
    """Go on from a snapshot that may have come from anywhere. With no `log`, a new one starts.

    `newcomers` are mods that the snapshot was made without. Their set-up systems run first.
    Under `other_rules`, its piles take up any change to the packs.
    """
    world = _restored(ruleset, setup, snapshot)
    if newcomers:
        del world.names[len(setup.seats) :]  # As in a new match, enemies sit down afterwards.
        _set_up_late(world, setup.players, newcomers)
        world.names += ruleset.table.enemies
    if other_rules:
        _refit(world, anew=True)
    check_position(world)
    return Match(world, setup, log, undoable)


def refitted(ruleset: Ruleset, setup: MatchTerms, snapshot: Snapshot) -> Snapshot:
    """The snapshot, with a note of how its cards differ from today's packs, if they do."""
    world = _restored(ruleset, setup, snapshot)
    _refit(world, anew=False)
    return replace(take_snapshot(world), figures=snapshot.figures)


def _restored(ruleset: Ruleset, setup: MatchTerms, snapshot: Snapshot) -> World:
    table = ruleset.table
    count = max(setup.players, table.least_seats)
    if setup.players not in table.players or len(setup.seats) != count:
        raise InputError(f"seats: {ruleset.id} has no such table")
    world = World(ruleset, ruleset.book.decode(setup.values), snapshot.seed)
    world.names += [*(seat.name for seat in setup.seats), *table.enemies]
    restore_snapshot(world, snapshot)
    return world


def _refit(world: World, *, anew: bool) -> None:
    try:
        world.run(Refit(anew))
    except InputError:
        raise
    except PLUGIN_FAILURES as error:
        fault = world.ruleset.fault("reading the position", error)
        raise InputError(f"the position is impossible ({fault})") from error


def _set_up_late(world: World, players: int, mods: Collection[str]) -> None:
    ruleset = world.ruleset
    signal = SetUp(players, convert_parts({}, ruleset.scenario_kinds, "scenario"))
    for system in ruleset.schedule.by_message.get(SetUp, ()):
        if system.owner in mods:
            try:
                system.process(world, signal)
            except InputError:
                raise
            except PLUGIN_FAILURES as error:
                raise ruleset.fault("setting up", error, suspect=system.owner) from error
