"""Playing a batch of games. This is all that a worker does."""

import contextlib
import functools
import threading
import time
import traceback

import msgspec

from ecs import InputError, Match, PluginFault, let_bots_play
from ecs.basics.errors import PLUGIN_FAILURES
from ecs.core.events import figures_in
from ecs.core.ruleset import Ruleset
from ecs.formats.saves import encode_save, save_of
from ecs.turns.referee import Referee
from game.mods.catalog import Catalog
from game.sim.figures import tally_of
from game.sim.games import Game, GameResult, game_of
from game.sim.holdings import Holdings, Watcher, kinds_of
from game.sim.plan import Plan, Side

# esper's worlds are module globals, so the threads of a Dask worker must take turns.
_ONE_AT_A_TIME = threading.Lock()

#: For each seed, its game under each side of the plan.
Batch = list[list[Game]]


def play_batch(plan: Plan, seeds: range) -> Batch:
    with _ONE_AT_A_TIME:
        sides = [(_ruleset_of(plan.ruleset, side.mods, plan.safe), side) for side in plan.sides]
        return [[_play(plan, *side, seed) for side in sides] for seed in seeds]


@functools.lru_cache(maxsize=2)
def _ruleset_of(game: str, mods: tuple[str, ...], safe: bool) -> Ruleset:
    catalog = Catalog(safe=safe)
    # A plan names only plugins whose code has already been allowed to run.
    catalog.trust(game, *mods)
    try:
        return catalog.build(game, mods)
    except PluginFault as fault:
        raise InputError(str(fault)) from None


def _play(plan: Plan, ruleset: Ruleset, side: Side, seed: int) -> Game:
    began, max_rounds = time.perf_counter(), plan.max_rounds
    match: Match | None = None
    row = GameResult(seed, "unfinished", 0, 0, 0, side.roster(ruleset, seed), ())
    try:
        match = side.start(ruleset, seed)
        match.start_again = functools.partial(side.start, ruleset, seed)
        row = msgspec.structs.replace(row, first=match.world.progress.active)
        holdings = _play_out(plan, match)
        game = game_of(match, _as_far_as(match, row, max_rounds))
        tally = tally_of(match, figures_in(match.opening))
        return game._replace(tally=tally, holdings=holdings, seconds=time.perf_counter() - began)
    except PLUGIN_FAILURES as error:
        fault = error if isinstance(error, InputError) else ruleset.fault("being counted", error)
        row = msgspec.structs.replace(row, error=str(fault))
        crash_save = None
        if match is not None:
            with contextlib.suppress(*PLUGIN_FAILURES):
                row = _as_far_as(match, row, max_rounds)
                trace = "".join(traceback.format_exception(error)).splitlines()
                crash_save = encode_save(save_of(match, {"crash": {"traceback": trace}}))
        return Game(row, seconds=time.perf_counter() - began, crash_save=crash_save)


def _play_out(plan: Plan, match: Match) -> dict[str, Holdings]:
    """It is watched only if somebody has asked what the seats had."""
    if not (kinds := kinds_of(match.ruleset) if plan.seat_rows else plan.by):
        let_bots_play(match, plan.max_rounds)
        return {}
    watcher = Watcher(match.world, kinds)
    for outcome in filter(None, Referee(match, plan.max_rounds).bot_turns()):
        watcher.look(outcome)
    return watcher.holdings()


def _as_far_as(match: Match, row: GameResult, max_rounds: int) -> GameResult:
    progress = match.world.progress
    # A game that is stopped has only just entered the round after its last.
    stopped = progress.result is None and progress.round > max_rounds
    return msgspec.structs.replace(row, rounds=progress.round - stopped, commands=len(match))
