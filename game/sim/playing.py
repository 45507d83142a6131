"""Playing a batch of games. This is all that a worker does."""

import contextlib
import functools
import threading
import time
import traceback
from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

import msgspec

from ecs import InputError, Match, PluginFault, let_bots_play
from ecs.basics.errors import PLUGIN_FAILURES
from ecs.core.events import figures_in
from ecs.core.ruleset import Ruleset
from ecs.core.standings import winners
from ecs.formats.saves import encode_save, save_of
from game.mods.catalog import Catalog
from game.sim.figures import Tally, tally_of
from game.sim.plan import Plan, Side

# esper's worlds are module globals, so the threads of a Dask worker must take turns.
_ONE_AT_A_TIME = threading.Lock()


class GameResult(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    """All that is kept of a game once it has been counted."""

    seed: int
    outcome: Literal["won", "lost", "drawn", "unfinished"]
    rounds: int
    score: int
    commands: int
    bots: tuple[str, ...]
    #: The seats that won.
    winners: tuple[int, ...]
    #: Why it crashed, if it did.
    error: str | None = None


class Game(NamedTuple):
    row: GameResult
    tally: Tally
    seconds: float
    #: The players' seats, from the one whose turn came first.
    turn_order: Sequence[int]
    #: The save of a game that crashed.
    crash_save: bytes | None = None


#: For each seed, its game under each side of the plan.
Batch = list[list[Game]]


def play_batch(plan: Plan, seeds: range) -> Batch:
    with _ONE_AT_A_TIME:
        sides = [(_ruleset_of(plan.ruleset, side.mods, plan.safe), side) for side in plan.sides]
        return [[_play(*side, seed, plan.max_rounds) for side in sides] for seed in seeds]


@functools.lru_cache(maxsize=2)
def _ruleset_of(game: str, mods: tuple[str, ...], safe: bool) -> Ruleset:
    catalog = Catalog(safe=safe)
    # A plan names only plugins whose code has already been allowed to run.
    catalog.trust(game, *mods)
    try:
        return catalog.build(game, mods)
    except PluginFault as fault:
        raise InputError(str(fault)) from None


def _play(ruleset: Ruleset, side: Side, seed: int, max_rounds: int) -> Game:
    began = time.perf_counter()
    match: Match | None = None
    row = GameResult(seed, "unfinished", 0, 0, 0, side.roster(ruleset, seed), ())
    order = list(range(len(row.bots)))
    try:
        match = side.start(ruleset, seed)
        first = match.world.progress.active
        order.sort(key=lambda seat: seat < first)
        let_bots_play(match, max_rounds)
        row = msgspec.structs.replace(
            _as_far_as(match, row, max_rounds),
            outcome=match.world.progress.result or "unfinished",
            score=int(ruleset.score(match.world)),
            winners=tuple(winners(match.world)),
        )
        tally = tally_of(match, figures_in(match.opening))
        return Game(row, tally, time.perf_counter() - began, order)
    except PLUGIN_FAILURES as error:
        fault = error if isinstance(error, InputError) else ruleset.fault("being counted", error)
        row = msgspec.structs.replace(row, outcome="unfinished", winners=(), error=str(fault))
        crash_save = None
        if match is not None:
            with contextlib.suppress(*PLUGIN_FAILURES):
                row = _as_far_as(match, row, max_rounds)
                trace = "".join(traceback.format_exception(error)).splitlines()
                crash_save = encode_save(save_of(match, {"crash": {"traceback": trace}}))
        return Game(
            row, Tally(Counter(), Counter(), {}), time.perf_counter() - began, order, crash_save
        )


def _as_far_as(match: Match, row: GameResult, max_rounds: int) -> GameResult:
    progress = match.world.progress
    # A game that is stopped has only just entered the round after its last.
    stopped = progress.result is None and progress.round > max_rounds
    return msgspec.structs.replace(row, rounds=progress.round - stopped, commands=len(match))
