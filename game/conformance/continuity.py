"""A position survives being saved, shared, written as a scenario, undone and replayed."""

import itertools
from typing import Any

from ecs import Command, Match, Outcome
from ecs.core.snapshot import take_snapshot
from ecs.formats.codes import code_of, decode_code
from ecs.formats.saves import decode_save, encode_save, load_save, save_of
from ecs.matches.replay import Replay
from ecs.matches.seats import HUMAN
from ecs.opening import new_match
from ecs.turns.bots import think
from game.conformance.driver import play_listed
from game.conformance.report import Promise, Violation, expect_same, upholding
from game.conformance.watchdog import still_alive

_KEEP_STATE = (
    "Keep all state in components, keep each Index current, take chance from world.stream(), "
    "and change the world only in systems."
)
_BOT_COMMANDS_WATCHED = 3


def position_of(match: Match) -> dict[str, Any]:
    """All that can be known of a position, as plain data."""
    snapshot = take_snapshot(match.world)
    return {"state": match.state(), "world": snapshot, "legal": list(map(str, match.legal()))}


@upholding(Promise.SAVES)
def reloaded(match: Match) -> Match:
    return load_save(match.ruleset, decode_save(encode_save(save_of(match)).decode()))


@upholding(Promise.SAVES)
def follow(twin: Match, outcome: Outcome) -> None:
    """Have a loaded copy play what the original just played."""
    assert outcome.command is not None
    echo = twin.play(outcome.command, outcome.seat)
    if echo.error:
        raise Violation(f"A loaded copy refused '{outcome.command}': {echo.error!r}. {_KEEP_STATE}")
    when = f"When a loaded copy played '{outcome.command}'"
    expect_same({"events": echo.events}, {"events": outcome.events}, when, _KEEP_STATE)


@upholding(Promise.SAVES)
def check_twin(twin: Match, position: dict[str, Any]) -> None:
    expect_same(position_of(twin), position, "In a loaded copy", _KEEP_STATE)


@upholding(Promise.INDEXES)
def check_indexes(match: Match, position: dict[str, Any]) -> None:
    """An index may hold anything, so it is judged by whether a new one changes what is seen."""
    world = match.world
    seen = position | {"text": match.ruleset.text(world)}
    if seen == _seen_with_new(match, list(world._indexes)):
        return
    for count, kind in enumerate(kinds := list(world._indexes), start=1):
        when = f"The index {kind.__name__} is stale: once it is built again"
        advice = "Update it wherever the world changes, or declare the kinds that it follows."
        expect_same(_seen_with_new(match, kinds[:count]), seen, when, advice)


def _seen_with_new(match: Match, kinds: list[type]) -> dict[str, Any]:
    world = match.world
    indexes, followers = world._indexes, world._followers
    world._indexes = {kind: index for kind, index in indexes.items() if kind not in kinds}
    world._followers = []
    try:
        return position_of(match) | {"text": match.ruleset.text(world)}
    finally:
        world._indexes, world._followers = indexes, followers


@upholding(Promise.UNDO)
def check_undo(spare: Match, command: Command, position: dict[str, Any]) -> bool:
    """Play, undo and redo a command. Returns whether `spare` is back at `position`."""
    first = play_listed(spare, command)
    if not spare.undoable:
        return False
    spare.undo()
    expect_same(position_of(spare), position, f"After '{command}' was undone", _KEEP_STATE)
    again = play_listed(spare, command)
    when = f"When '{command}' was undone and played again"
    expect_same({"events": again.events}, {"events": first.events}, when, _KEEP_STATE)
    return spare.undo().ok


@upholding(Promise.CODES)
def check_code(match: Match, position: dict[str, Any]) -> None:
    opened = load_save(match.ruleset, decode_code(code_of(match)))
    expect_same(position_of(opened), position, "In the game opened from a code", _KEEP_STATE)


@upholding(Promise.SCENARIO)
def check_scenario(match: Match, state: dict[str, Any]) -> None:
    if match.world.progress.over or not match.ruleset.scenario_kinds:
        return
    setup = match.setup
    opened = new_match(
        match.ruleset,
        seed=match.world.seed,
        preset=setup.preset,
        values=setup.values,
        players=setup.players,
        seats=setup.seats,
        scenario=state,
    )
    advice = "Read every key of the state back in the system that runs on SetUp."
    expect_same(opened.state(), state, "In a game started from the state", advice)


@upholding(Promise.BOTS)
def check_bot(spare: Match) -> None:
    """Watch the bot whose turn it is think about its next few commands."""
    progress = spare.world.progress
    turn = seat, _, _ = progress.active, progress.round, progress.shared
    bot, view = spare.seats[seat].player, spare.view(seat)
    if bot == HUMAN or progress.result or not view.legal() or (progress.shared and spare.people()):
        return
    before = take_snapshot(spare.world)
    plan = filter(None, think(spare, view, bot))
    for command in itertools.islice(plan, _BOT_COMMANDS_WATCHED):
        advice = "A bot may only read its view, and yield commands."
        expect_same(take_snapshot(spare.world), before, f"After the bot {bot!r} thought", advice)
        if error := spare.play(command, seat).error:
            problem = f"The bot {bot!r} gave '{command}', which was refused: {error!r}."
            with upholding(Promise.PLAYS):
                raise Violation(f"{problem} Ask view.refusal(command) first.")
        if turn != (progress.active, progress.round, progress.shared) or not view.legal():
            return
        before = take_snapshot(spare.world)


@upholding(Promise.SEEDED)
def check_replay(match: Match) -> None:
    replay = Replay(match.ruleset, match.setup, match.log)
    while replay.step():
        still_alive()
    if replay.problem:
        raise Violation(f"In a replay of the log, {replay.problem} {_KEEP_STATE}")
    expect_same(position_of(replay.match), position_of(match), "After a replay", _KEEP_STATE)
