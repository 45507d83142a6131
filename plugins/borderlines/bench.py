"""Borderlines in `tilewright bench`."""

from ecs import Match
from game.bench.kit import Bench


def late_game(bench: Bench) -> Match:
    """One turn from the end, with most of the routes there can be."""
    turns = bench.played("borderlines", rounds=100).world.progress.round
    return bench.played("borderlines", rounds=turns - 1)


def long_game(bench: Bench) -> Match:
    """Expansion is out of reach, so the steward builds a dear farm every few turns."""
    settings = ["costs.expand.food=1000000", "costs.farm.gold=900"]
    return bench.played("borderlines", rounds=199, settings=settings)
