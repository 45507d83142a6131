"""Tumbling, recorded for game/board/recorded_physics.py, since pymunk does not run in a page."""

import random

import msgspec

from game.board import physics
from game.board.clips import Flight
from game.board.recorded_physics import Recordings

_TAKES = range(4)
_DROPS = 0.5, 1.0, 2.0, 4.0
_MOST_DICE = 8


def recorded_flights() -> bytes:
    """Each lasts as long as game/board/effects.py asks."""
    random.seed(1)
    recordings = Recordings(
        [_thinned(physics.knocked((1, 0), 0.55)) for _ in _TAKES],
        {d: [_thinned(physics.toppled((1, 0.4), d, 1.3)) for _ in _TAKES] for d in _DROPS},
        {
            count: [list(map(_thinned, physics.thrown(count, 0.8))) for _ in _TAKES]
            for count in range(1, _MOST_DICE + 1)
        },
    )
    return msgspec.json.encode(recordings)


def _thinned(flight: Flight) -> list[tuple[float, float, float]]:
    return [(round(pose.x, 2), round(pose.y, 2), round(pose.angle)) for pose in flight[::3]]
