"""Every installed game, and what it takes for a match of one to count as valid."""

import _thread
import contextlib
import functools
import itertools
import threading

import pytest

from ecs import InputError, Stream
from ecs.formats.codes import code_of, decode_code
from ecs.formats.saves import load_save, save_of
from ecs.opening import new_match
from ecs.turns.bots import think
from ecs.turns.referee import Referee
from game.mods.catalog import Catalog
from tests.ecs.quarry.helpers import reloaded, snapshot

# Far more than any case needs on a slow, busy machine: this catches hangs and times nothing.
HUNG_AFTER_SECONDS = 30

CATALOG = Catalog(safe=True)
GAMES = [game.id for game in CATALOG.games()]
#: Each game alone, and under each mod that ships with it.
RULESETS = GAMES + [f"{game}+{mod.id}" for game in GAMES for mod in CATALOG.mods_for(game)]
each_game = pytest.mark.parametrize("game", GAMES)
each_ruleset = pytest.mark.parametrize("name", RULESETS)


@functools.cache
def ruleset_named(name):
    game, *mods = name.split("+")
    return CATALOG.build(game, mods)


def moves(match, dice):
    """Outcomes for as long as the game lasts: its bots' own, and random ones for its people."""
    while True:
        yield from filter(None, Referee(match).bot_turns())
        if not (legal := match.legal()):
            assert match.world.progress.over, "the game is not over, but nothing can be played"
            return
        kinds = list(dict.fromkeys(map(type, legal)))
        kind = dice.choice(kinds)
        command = dice.choice([command for command in legal if type(command) is kind])
        outcome = match.play(str(command))
        assert outcome.ok, f"'{command}' is listed but refused: {outcome.error}"
        yield outcome


@functools.cache
def saves_of(name):
    """Saves from all through two games, so that they catch many phases of a turn."""
    ruleset, saves = ruleset_named(name), []
    for seed, players in enumerate((min(ruleset.table.players), max(ruleset.table.players))):
        match = new_match(ruleset, seed=seed, players=players)
        for step, _ in zip(range(150), moves(match, Stream(seed, "play")), strict=False):
            if step % 7 == 0:
                saves.append(save_of(match))
    return saves


def assert_valid(match, dice, steps=25):
    """It shows itself to every seat, gives a hint, plays on, undoes, and saves again."""
    ruleset = match.ruleset
    for seat in (None, *match.people()):
        match.state(seat)
        ruleset.text(match.view(seat))
    for chapters in ruleset.rulebook:
        chapters(match.world)
    active = match.world.progress.active
    if match.legal() and active in match.people():
        next(filter(None, think(match, match.view(active), ruleset.table.bots[0])))
    match.undo()
    for outcome in itertools.islice(moves(match, dice), steps):
        for event in outcome.events:
            event.as_json(match.world)
    match.undo()
    try:
        copies = reloaded(match), load_save(ruleset, decode_code(code_of(match)))
    except InputError as error:
        raise AssertionError(f"it played on, and then its own save was refused: {error}") from error
    assert [snapshot(copy) for copy in copies] == [snapshot(match)] * 2


def valid_or_refused(start, dice, what):
    """Whether `start()` gave a valid game. The one other thing it may do is refuse clearly."""
    with trying(what):
        try:
            match = start()
        except InputError as error:
            assert str(error).strip() and len(str(error).splitlines()) == 1
            return False
        assert_valid(match, dice)
        return True


@contextlib.contextmanager
def trying(what):
    """Fail, saying what was tried, if the block raises or hangs."""
    hung = threading.Event()
    alarm = threading.Timer(HUNG_AFTER_SECONDS, lambda: (hung.set(), _thread.interrupt_main()))
    alarm.start()
    try:
        yield
    except KeyboardInterrupt:
        if not hung.is_set():
            raise
        raise AssertionError(f"it hung on: {what}") from None
    except Exception as error:
        error.add_note(f"tried: {what}")
        raise
    finally:
        alarm.cancel()
