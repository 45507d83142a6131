"""Counter-based random numbers, the same on every platform and Python release."""

import hashlib
from collections.abc import Mapping, MutableSequence, Sequence
from typing import TypeVar

T = TypeVar("T")

_MASK = 2**64 - 1


class Stream:
    """SplitMix64 keyed by a seed and a name. Its whole state is `drawn`.

    >>> Stream(7, "dice").roll() == Stream(7, "dice").roll()
    True
    """

    __slots__ = ("_key", "drawn")

    def __init__(self, seed: int, name: str, drawn: int = 0) -> None:
        digest = hashlib.blake2b(f"{seed}:{name}".encode(), digest_size=8).digest()
        self._key = int.from_bytes(digest, "little")
        self.drawn = drawn

    def copy(self) -> "Stream":
        """One that will give the same numbers as this."""
        twin = object.__new__(Stream)
        twin._key, twin.drawn = self._key, self.drawn
        return twin

    def below(self, limit: int) -> int:
        """A whole number from 0 up to, but not including, `limit`."""
        self.drawn += 1
        if limit == 1:
            return 0
        bits = (self._key + self.drawn * 0x9E3779B97F4A7C15) & _MASK
        bits = ((bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
        bits = ((bits ^ (bits >> 27)) * 0x94D049BB133111EB) & _MASK
        return ((bits ^ (bits >> 31)) * limit) >> 64

    def between(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        return low + self.below(high - low + 1)

    def roll(self, sides: int = 6) -> int:
        return 1 + self.below(sides)

    def fraction(self) -> float:
        return self.below(2**53) / 2**53

    def choice(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def weighted(self, weights: Mapping[T, int]) -> T:
        """One key, each as likely as its weight."""
        mark = self.below(sum(weights.values()))
        for option, weight in weights.items():
            mark -= weight
            if mark < 0:
                return option
        raise ValueError("no option has any weight")

    def shuffle(self, items: MutableSequence[T]) -> None:
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]
