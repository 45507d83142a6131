"""Samples, weighed by what their seat has seen happen."""

import zlib
from collections.abc import Generator, Iterator, Sequence

from ecs.basics.limits import MAX_SEED
from ecs.basics.streams import Stream
from ecs.core.samples import Sampler
from ecs.core.seat_view import SeatView
from ecs.core.world import World
from ecs.search.clues import Clue, Sight
from ecs.search.secrets import Field, Guess, lasting_secrets, passing_secrets

_MOST_SAMPLES = 400
_MOST_GUESSES = 150
_LONGEST_CLUE = 30
#: What no guess makes even this likely was luck, or came about in some way that search misses.
_TOO_RARE_TO_TELL = 0.05


class Belief:
    """It is given only what the seat saw, and has no dice but its own."""

    def __init__(self, view: SeatView) -> None:
        self.has_lasting_secrets = False
        self._now = Sampler(view)
        #: Empty while all are equally likely.
        self._weights: dict[World, int] = {}

    def deal(self, dice: Stream) -> World:
        if not self._weights:
            return self._now.deal(dice)
        world = dice.weighted(self._weights).fork()
        world.seed = dice.below(MAX_SEED)
        return world

    def weigh(self, history: Iterator[Sight]) -> Iterator[None]:
        if not self._now.known.ruleset.concealers or (start := next(history, None)) is None:
            return
        if start.lasting is None:
            start.lasting = yield from lasting_secrets(start.position)
        if not start.lasting:
            return
        self.has_lasting_secrets = True
        samples = yield from self._samples(start.lasting)
        # Any order that stays the same will do, so that clues need not be asked again.
        keyed = {guess.key: guess for guess in samples.values()}
        guesses = [keyed[key] for key in sorted(keyed, key=zlib.crc32)]
        if len(guesses) == 1:
            return
        odds = unweighed = dict.fromkeys(keyed, 1.0)
        for clue in _clues(start, history, start.lasting):
            yield None
            if clue and (yield from clue.is_telling(guesses)):
                odds = yield from _after(clue, odds, keyed)
        if odds is not unweighed:
            weights = {world: round(1e6 * odds.get(one.key, 0)) for world, one in samples.items()}
            self._weights = {world: weight for world, weight in weights.items() if weight}

    def _samples(self, lasting: Sequence[Field]) -> Generator[None, None, dict[World, Guess]]:
        samples: dict[World, Guess] = {}
        keys: set[bytes] = set()
        while len(samples) < _MOST_SAMPLES and len(keys) < _MOST_GUESSES:
            world = self._now.deal(Stream(len(samples), "guess"))
            samples[world] = Guess(lasting, world)
            keys.add(samples[world].key)
            yield None
        return samples


def _after(
    clue: Clue, odds: dict[bytes, float], guesses: dict[bytes, Guess]
) -> Generator[None, None, dict[bytes, float]]:
    """The odds of the guesses that are left, with 1 for the best."""
    likelihoods = {}
    for key in odds:
        likelihoods[key] = yield from clue.likelihood(guesses[key])
    if max(one.possible for one in likelihoods.values()) < _TOO_RARE_TO_TELL:
        return odds
    left = {key: odds[key] * one.chance for key, one in likelihoods.items() if one.chance}
    best = max(left.values())
    return {key: chance / best for key, chance in left.items()}


def _clues(start: Sight, later: Iterator[Sight], lasting: Sequence[Field]) -> Iterator[Clue | None]:
    """A clue runs on while choices made unseen are yet to be shown. None is a pause."""

    def passing(sight: Sight) -> int:
        if sight.passing is None:
            sight.passing = passing_secrets(sight.position, lasting)
        return sight.passing

    def clue() -> Clue:
        steps[-1].clue = steps[-1].clue or Clue(start, steps)
        return steps[-1].clue

    steps: list[Sight] = []
    for sight in later:
        steps.append(sight)
        same_round = sight.position.known.progress.round == start.position.known.progress.round
        if passing(sight) > passing(start) and same_round and len(steps) < _LONGEST_CLUE:
            yield None
        else:
            yield clue()
            start, steps = sight, []
    if steps:
        yield clue()
