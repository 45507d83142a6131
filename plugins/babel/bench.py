"""BABEL in `tilewright bench`."""

import functools
from collections.abc import Iterator
from statistics import median

from ecs import Match, Stream, let_bots_play
from ecs.opening import new_match
from game.bench.kit import Bench, Measurement, milliseconds

_TERRAINS = ("farmland", "forest", "hills", "mountain", "desert")
_RANDOM_GAMES_A_BATCH = 40
_GAMES_A_BATCH = 4
# The bots finish the usual tower in about twenty rounds.
_TALL_TOWER = ("tables.four.pieces=24",)
_ENDLESS_TOWER = ("tables.four.pieces=1000",)


def late_game(bench: Bench) -> Match:
    return bench.still_going("babel", 49, players=4, settings=_TALL_TOWER)


def long_game(bench: Bench) -> Match:
    return bench.still_going(
        "babel", 20 if bench.quick else 199, players=4, settings=_ENDLESS_TOWER
    )


def measures(bench: Bench) -> Iterator[Measurement]:
    few, many = [], []
    for seed in range(bench.times(20)):
        few += _placements(bench, 250, seed)
        many += _placements(bench, 2500, seed)
    small, large = median(few), median(many)
    yield Measurement(
        "BABEL: placement among 2,500 tiles", large, "ms", small, "250 tiles", 3 * small
    )
    yield from _against_catanatron(bench)


def _placements(bench: Bench, count: int, seed: int) -> list[float]:
    """The time that each placement takes, on a square of dry land round the starting river.

    The commands are chosen in a rehearsal, so that nothing is listed in the match that is timed.
    """
    dice = Stream(seed, "land")
    squares = sorted(
        ((x, y) for x in range(-30, 31) for y in range(-30, 31) if x or not -4 <= y <= 2),
        key=lambda square: max(map(abs, square)),
    )
    land = [{"at": at, "terrain": dice.choice(_TERRAINS)} for at in squares[:count]]
    scenario = {"tiles": bench.start("babel").state()["tiles"] + land}
    rehearsal, match = (bench.start("babel", seed, players=4, scenario=scenario) for _ in range(2))
    while rehearsal.world.progress.round <= 4:
        legal = rehearsal.legal()
        rehearsal.play(next((c for c in legal if c.form in ("pass", "heaven")), dice.choice(legal)))
    timed = [
        (line, milliseconds(functools.partial(match.play, match.parse(line))))
        for line in rehearsal.log.lines
    ]
    return [spent for line, spent in timed if line.startswith("place")]


def _against_catanatron(bench: Bench) -> Iterator[Measurement]:
    if (catan := bench.peer("catanatron")) is None:
        return
    ruleset = bench.catalog.build("babel")
    bots, catan_actions = ruleset.table.bots, []

    def catan_games(batch: int) -> int:
        for seed in _seeds(batch, _GAMES_A_BATCH):
            game = catan.Game([catan.RandomPlayer(colour) for colour in catan.Color], seed=seed)
            game.play()
            catan_actions.append(len(game.state.actions))
        return _GAMES_A_BATCH

    def bot_games(batch: int) -> int:
        for seed in _seeds(batch, _GAMES_A_BATCH):
            roster = [bots[(seed + seat) % len(bots)] for seat in range(3)]
            let_bots_play(new_match(ruleset, seed=seed, players=3, bots=roster))
        return _GAMES_A_BATCH

    def random_actions(batch: int) -> int:
        actions, dice = 0, Stream(batch, "random play")
        for seed in _seeds(batch, _RANDOM_GAMES_A_BATCH):
            match = new_match(ruleset, seed=seed, players=3)
            while match.world.progress.round <= ruleset.table.max_rounds and (
                legal := match.legal()
            ):
                match.play(dice.choice(legal))
            actions += len(match)
        return actions

    their_games, games, actions = bench.rates(25, catan_games, bot_games, random_actions)
    their_actions = their_games * sum(catan_actions) / len(catan_actions)
    peer = "catanatron's random players"
    yield Measurement(
        "BABEL: three-bot games", games, "a second", their_games, peer, least=their_games / 4
    )
    yield Measurement(
        "BABEL: random actions", actions, "a second", their_actions, peer, least=their_actions / 2
    )


def _seeds(batch: int, count: int) -> range:
    return range(1 + batch * count, 1 + (batch + 1) * count)
