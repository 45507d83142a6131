"""The search bot against OpenSpiel's Monte Carlo tree search, and against a game's own bot."""

import importlib
import time
from collections.abc import Iterator
from typing import Any

from ecs import Stream
from ecs.core.ruleset import Ruleset
from ecs.core.standings import result_for
from ecs.opening import new_match
from ecs.search.bot import in_slices
from ecs.search.thinking import Thinking
from ecs.turns.bots import think
from ecs.turns.referee import Referee
from game.bench import small_games
from game.bench.kit import Bench, Measurement, share
from game.mods.catalog import Catalog
from game.mods.scaffold import new_mod

_PLAYOUTS = 200
_GAMES = 200
#: By the number of players: the games, and the share to win. Four share 25% among equals.
_MARKET_GAMES = {2: (40, 65), 4: (20, 25)}
# As in OpenSpiel's own example: one random rollout, this much exploration, and its solver on.
_EXPLORATION = 2
_POINTS = {"won": 1.0, "drawn": 0.5, "lost": 0.0, None: 0.0}


def against_openspiel(bench: Bench) -> Iterator[Measurement]:
    if (spiel := bench.peer("pyspiel")) is None:
        return
    yield _speed(bench, spiel)
    for title, ours, theirs in (
        ("Connect Four", small_games.connect_four(), "connect_four"),
        ("Hex, 6 by 6", small_games.hex_game(6), "hex(board_size=6)"),
    ):
        game, count = spiel.load_game(theirs), bench.times(_GAMES)
        points = sum(_duel(spiel, ours, game, seed) for seed in range(count))
        figure = f"Search: score against OpenSpiel at {title}, {count} games"
        yield share(figure, points, count, least=50)


def in_the_market(bench: Bench) -> Iterator[Measurement]:
    """Plain `search` takes each seat in turn, and the template's own bot has the others."""
    game = new_mod(catalog := Catalog(), "market", "market").id
    catalog.trust(game)
    ruleset = catalog.build(game)
    for players, (games, least) in _MARKET_GAMES.items():
        points, slowest, count = 0.0, 0.0, bench.times(games)
        for seed in range(count):
            seat, bots = seed % players, [ruleset.table.bots[0]] * players
            bots[seat] = "search"
            match = new_match(ruleset, seed=seed, players=players, bots=bots)
            began = time.process_time()
            for _ in filter(None, Referee(match).bot_turns()):
                slowest, began = max(slowest, time.process_time() - began), time.process_time()
            points += _POINTS[result_for(match.world, seat)]
        yield share(f"Search: the market for {players}, {count} games", points, count, least=least)
        yield Measurement(f"Search: its slowest decision for {players}", slowest, "s", most=1)


def _duel(spiel: Any, ruleset: Ruleset, game: Any, seed: int) -> float:
    """Both engines keep the game, and must agree on it. We move first on even seeds."""
    match, state, seat = new_match(ruleset, seed=seed), game.new_initial_state(), seed % 2
    rollouts = spiel.RandomRolloutEvaluator(1, seed)
    rival = spiel.MCTSBot(game, rollouts, _EXPLORATION, _PLAYOUTS, 1000, True, seed, False)
    while not state.is_terminal():
        if state.current_player() == seat:
            thought = think(match, match.view(seat), f"search:{_PLAYOUTS}")
            command: Any = next(filter(None, thought))
        else:
            command = small_games.Put(rival.step(state))
        state.apply_action(command.number)
        match.play(command)
    points = _POINTS[result_for(match.world, seat)]
    if len(match) != len(state.history()) or points != (state.returns()[seat] + 1) / 2:
        raise ValueError(f"the engines disagree on the game {state.history()}")
    return points


def _speed(bench: Bench, spiel: Any) -> Measurement:
    """Each thinks about the first move, with a thousand playouts."""
    importlib.import_module("open_spiel.python.games.tic_tac_toe")
    mcts = importlib.import_module("open_spiel.python.algorithms.mcts")
    game, match = spiel.load_game("python_tic_tac_toe"), new_match(small_games.tic_tac_toe())
    rival = mcts.MCTSBot(game, _EXPLORATION, 1000, mcts.RandomRolloutEvaluator(1))

    def ours(seed: int) -> int:
        thinking = Thinking(match.view(0), Stream(seed, "bench"), "", None)
        list(in_slices(thinking.best_by_tree(match.legal(), 1000)))
        return thinking.playouts

    def theirs(_seed: int) -> int:
        return int(rival.mcts_search(game.new_initial_state()).explore_count)

    figure, peer = "Search: playouts of tic-tac-toe", "OpenSpiel's Python MCTS"
    return bench.race(figure, ours, peer, theirs, repeats=20, least=1)
