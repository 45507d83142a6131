"""Borderlines in `tilewright bench`."""

from collections.abc import Iterator
from statistics import median

from ecs import Match
from game.bench.kit import Bench, Measurement


def late_game(bench: Bench) -> Match:
    """One turn from the end, with most of the routes there can be."""
    turns = bench.played("borderlines", rounds=100).world.progress.round
    return bench.played("borderlines", rounds=turns - 1)


def long_game(bench: Bench) -> Match:
    """Expansion is out of reach, so the steward builds a dear farm every few turns."""
    settings = ["costs.expand.food=1000000", "costs.farm.gold=900"]
    return bench.played("borderlines", rounds=199, settings=settings)


def measures(bench: Bench) -> Iterator[Measurement]:
    if bench.pan:
        largest = {"mods": ["borderlines-conquest"], "scenario": {"continent": 39}}
        matches = late_game(bench), bench.played("borderlines", 6, 1, **largest)
        twelve, thirty = (median(bench.pan(match)) for match in matches)
        figure = "Conquest: panning frame on a continent of 30 lands"
        yield Measurement(figure, thirty, "ms", twelve, "the twelve lands", 1000 / 60)
