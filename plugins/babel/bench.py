"""BABEL in `tilewright bench`."""

import functools
import time
from collections.abc import Iterator
from statistics import median

from ecs import Match, Stream, let_bots_play
from ecs.core.standings import winners
from ecs.opening import new_match
from game.bench.kit import Bench, Measurement, milliseconds, share
from plugins.babel.rules.actions import Action
from plugins.babel.rules.barter import Barter

_TERRAINS = ("farmland", "forest", "hills", "mountain", "desert")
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
    yield _bot_games(bench)
    yield _forking(bench)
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

    def catan_actions(batch: int) -> int:
        players = [catan.RandomPlayer(colour) for colour in catan.Color]
        games = [catan.Game(players, seed=1 + 4 * batch + n) for n in range(4)]
        for game in games:
            game.play()
        return sum(len(game.state.actions) for game in games)

    play = bench.simulation("babel", 25, players=3, bots=["random"])
    figure, peer = "BABEL: random actions through sim", "catanatron's random players"
    yield bench.race(
        figure, lambda batch: play(batch).commands, peer, catan_actions, repeats=25, least=1
    )


def _bot_games(bench: Bench) -> Measurement:
    play, began = bench.simulation("babel", 4, players=3), time.process_time()
    games = sum(play(batch).games for batch in range(bench.times(25)))
    rate = games / (time.process_time() - began)
    return Measurement("BABEL: three-bot games through sim", rate, "a second")


def _forking(bench: Bench) -> Measurement:
    """What a fork costs up to its first legal list, counted in random steps from there."""
    matches = [bench.played("babel", 14, seed, players=3) for seed in range(1, 6)]

    def forks(_repeat: int) -> int:
        return len([match.fork().legal() for match in matches * 40])

    def steps(repeat: int) -> int:
        dice, count = Stream(repeat, "random play"), 0
        for match in spares.pop():
            while len(match) < 60 and (legal := match.legal()):
                match.play(dice.choice(legal))
            count += len(match)
        return count

    spares = [[match.fork() for match in matches * 2] for _ in range(bench.times(40))]
    figure = "BABEL: forks at round 15, each to its first legal list"
    return bench.race(figure, forks, "random steps", steps, repeats=40, least=1 / 3)


def search_measures(bench: Bench) -> Iterator[Measurement]:
    """The expert takes each of three seats in turn, in the place of one of the characters."""
    ruleset, games = bench.catalog.build("babel"), bench.times(100)
    usual, began = ruleset.table.bots, time.process_time()
    glory = stood = stood_without = actions = 0
    for seed in range(1, games + 1):
        seat, bots = seed % 3, [usual[(seed + n) % len(usual)] for n in range(3)]
        plain = new_match(ruleset, seed=seed, players=3, bots=bots)
        bots[seat] = "search"
        match = new_match(ruleset, seed=seed, players=3, bots=bots)
        let_bots_play(plain)
        own = [outcome.command for outcome in let_bots_play(match) if outcome.seat == seat]
        actions += sum(isinstance(one, Action) and not isinstance(one, Barter) for one in own)
        glory += seat in winners(match.world)
        stood += match.world.progress.result == "won"
        stood_without += plain.world.progress.result == "won"
    seconds = (time.process_time() - began) / actions
    yield Measurement("BABEL: the expert's time for an action", seconds, "s", most=0.5)
    yield share(f"BABEL: the expert's glory in {games} games", glory, games, least=45)
    figure = "BABEL: games that its table won"
    yield Measurement(figure, stood, "games", stood_without, "without it", least=stood_without)
