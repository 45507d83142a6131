"""What a seat saw happen, and how likely that was if some guess at the secrets is right."""

import itertools
from collections.abc import Callable, Generator, Iterator, Sequence
from typing import NamedTuple

from ecs.basics.errors import PLUGIN_FAILURES
from ecs.basics.streams import Stream
from ecs.core.commands import Command
from ecs.core.events import Event, seen_by
from ecs.core.samples import Sampler
from ecs.core.seat_view import SeatView
from ecs.core.world import World
from ecs.search.secrets import Field, Guess, as_bytes

# A guess is tried until it has led to what was seen so often, or one of these limits is met.
_ENOUGH_FITS = 8
_MOST_TRIES = 32
_MOST_COMMANDS = 200
_GUESSES_COMPARED = 13


class Sight:
    """A position as one seat saw it, and what it saw of the command that led there."""

    def __init__(self, view: SeatView, own: Command | None, events: Sequence[Event]) -> None:
        self.position = Sampler(view)
        #: Another seat's command may name a secret, so it is known only by what came of it.
        self.own = own
        self.look = _look(view, events)
        # What search has worked out from this sight and those before it, and so need not again.
        self.lasting: list[Field] | None = None
        self.passing: int | None = None
        self.clue: Clue | None = None


#: A seat's sights, from the start of the log.
History = Callable[[int], Iterator[Sight]]


class _Try(NamedTuple):
    """What came of each command that could have been played at one step of a clue."""

    looks: list[str]
    #: How many of them are what was seen. Only the last step has any.
    matches: int
    by_chance: bool


class Likelihood(NamedTuple):
    #: The share of tries in which some commands led to what was seen.
    possible: float
    #: The chance that it would be seen, if the last command was chosen at random.
    chance: float


class Clue:
    """Some commands in a row. Its dice are its own, so it says the same whenever it is asked."""

    def __init__(self, start: Sight, steps: Sequence[Sight]) -> None:
        self._start, self._steps = start.position, [(step.own, step.look) for step in steps]
        self._all_else_is_known = len(steps) == 1 and not start.passing
        self._last_match: Command | None = None
        self._telling: dict[tuple[bytes, ...], bool] = {}
        self._likelihoods: dict[bytes, Likelihood] = {}

    def is_telling(self, guesses: Sequence[Guess]) -> Generator[None, None, bool]:
        """Whether two guesses ever lead to different ends on the same dice. Most clues' do not."""
        some, tried, differ = guesses[:_GUESSES_COMPARED], 0, False
        if (keys := tuple(guess.key for guess in some)) not in self._telling:
            pairs = itertools.islice(itertools.pairwise(itertools.cycle(some)), _GUESSES_COMPARED)
            for number, pair in enumerate(pairs):
                ends = []
                for guess in pair:
                    attempt = yield from self._try(guess, number, one_will_do=True)
                    ends.append(None if attempt.matches else set(attempt.looks))
                    tried += 0 if attempt.matches else len(attempt.looks)
                if (differ := ends[0] != ends[1]) or tried > _MOST_COMMANDS:
                    break
            self._telling[keys] = differ
        return self._telling[keys]

    def likelihood(self, guess: Guess) -> Generator[None, None, Likelihood]:
        if guess.key not in self._likelihoods:
            tries, fits, chances, tried = 0, 0, 0.0, 0
            while fits < _ENOUGH_FITS and tries < _MOST_TRIES and tried <= _MOST_COMMANDS:
                looks, matches, by_chance = yield from self._try(guess, tries, one_will_do=False)
                tries, fits, tried = tries + 1, fits + bool(matches), tried + len(looks)
                chances += matches and matches / len(looks)
                if self._all_else_is_known and not by_chance:
                    break
            self._likelihoods[guess.key] = Likelihood(fits / tries, chances / tries)
        return self._likelihoods[guess.key]

    def _try(self, guess: Guess, number: int, *, one_will_do: bool) -> Generator[None, None, _Try]:
        """Play it again in a sample, with any commands of the others that look as theirs did."""
        dice, seat = Stream(number, "clue"), self._start.seat
        world = self._start.deal(dice)
        guess.put_in(world)
        try:
            for step, (own, seen) in enumerate(self._steps, start=1):
                before, looks, by_chance, is_last = world, [], False, step == len(self._steps)
                # Nothing follows the last step, so there the order only saves time.
                likely = self._last_match if is_last else None
                for command in _commands(before, seat, own, likely, dice):
                    world = before.fork()
                    events = world.apply(command)
                    looks.append(_look(SeatView(world, seat), events))
                    by_chance |= world.sealed
                    yield None
                    if looks[-1] == seen and is_last:
                        self._last_match = command
                    if looks[-1] == seen and (one_will_do or not is_last):
                        break
                if seen not in looks:
                    break
        except PLUGIN_FAILURES:  # No rule was written for a guess that does not fit its position.
            return _Try([], 0, by_chance=True)
        return _Try(looks, looks.count(seen), by_chance)


def _commands(
    world: World, seat: int, own: Command | None, likely: Command | None, dice: Stream
) -> Iterator[Command]:
    first = likely if own is None else own
    if first is not None and not world.refusal(first):
        yield first
    if own is None:
        theirs = [one for one in world.legal() if one != first and one.private_to(world) != seat]
        dice.shuffle(theirs)
        yield from theirs


def _look(view: SeatView, events: Sequence[Event]) -> str:
    """In no order, since a sample spawns hidden entities last."""
    shown = filter(None, map(view.components, view._world.entities()))
    return repr((seen_by(events, view.seat), sorted(map(as_bytes, shown))))
