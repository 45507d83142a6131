"""95% confidence intervals."""

import math
import statistics
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import msgspec

_Z = statistics.NormalDist().inv_cdf(0.975)
_T = (12.706, 4.303, 3.182, 2.776, 2.571)


class Estimate(msgspec.Struct, frozen=True):
    value: float
    low: float
    high: float


class Share(NamedTuple):
    """So many of one game's seats, and of how many of those something held."""

    seats: int = 0
    hits: int = 0


def proportion(hits: float, trials: float, looks: int = 1) -> Estimate:
    """Wilson's score interval. With several `looks`, it is so wide that all hold at once."""
    if not trials:
        return Estimate(0, 0, 1)
    z = _z_for(looks)
    centre = (hits + z**2 / 2) / (trials + z**2)
    reach = z * math.sqrt(hits * (trials - hits) / trials + z**2 / 4) / (trials + z**2)
    low, high = centre - reach if hits else 0.0, centre + reach if hits < trials else 1.0
    return Estimate(hits / trials, low, high)


def proportion_of_seats(games: Counter[Share], looks: int = 1) -> Estimate:
    """Wilson's interval on as many independent seats as these are worth, and never on more.

    Seats of one game win and lose together or at each other's cost, so only games are independent.
    """
    seats, hits = total(games)
    if not seats:
        return Estimate(0, 0, 1)
    rate = hits / seats
    if 0 < hits < seats:
        spread = math.fsum(n * (one.hits - rate * one.seats) ** 2 for one, n in games.items())
        worth = seats * min(1, seats * rate * (1 - rate) / spread) if spread else seats
    else:  # Nothing shows how far they go together, so suppose that they always do.
        worth = seats**2 / sum(n * one.seats**2 for one, n in games.items())
    return msgspec.structs.replace(proportion(rate * worth, worth, looks), value=rate)


def paired_seats(pairs: Counter[tuple[Share, Share]], looks: int = 1) -> Estimate | None:
    """The change in a `proportion_of_seats` between games of the same seeds, if both have one.

    Like `paired_proportions`, it adds a hit and a miss to each side, for the sake of small samples.
    """
    sides = Counter[Share](), Counter[Share]()
    for pair, count in pairs.items():
        for side, share in zip(sides, pair, strict=True):
            side[share] += count
    before, after = map(total, sides)
    if not (before.seats and after.seats):
        return None

    def pull(share: Share, whole: Share) -> float:
        return (share.hits - share.seats * whole.hits / whole.seats) / (whole.seats + 2)

    spread = math.fsum(n * (pull(b, after) - pull(a, before)) ** 2 for (a, b), n in pairs.items())
    reach = _z_for(looks) * math.sqrt(spread + (before.seats + 2) ** -2 + (after.seats + 2) ** -2)
    centre = (after.hits + 1) / (after.seats + 2) - (before.hits + 1) / (before.seats + 2)
    value = after.hits / after.seats - before.hits / before.seats
    return Estimate(value, max(-1.0, centre - reach), min(1.0, centre + reach))


def total(games: Counter[Share]) -> Share:
    counts = games.items()
    return Share(sum(n * one.seats for one, n in counts), sum(n * one.hits for one, n in counts))


def paired_proportions(gained: int, lost: int, pairs: int) -> Estimate:
    """The change in a rate, from the pairs that disagree, with Bonett and Price's interval.

    Unlike the plain normal interval, it does not shrink to nothing when no pair disagrees.
    """
    up, down = (gained + 1) / (pairs + 2), (lost + 1) / (pairs + 2)
    reach = _Z * math.sqrt((up + down - (up - down) ** 2) / (pairs + 2))
    value = (gained - lost) / pairs if pairs else 0.0
    return Estimate(value, max(-1.0, up - down - reach), min(1.0, up - down + reach))


def mean(samples: Sequence[float]) -> Estimate | None:
    """Student's interval, which needs two samples."""
    freedom = len(samples) - 1
    if freedom < 1:
        return None
    value = statistics.fmean(samples)
    reach = _student_t(freedom) * statistics.stdev(samples) / math.sqrt(len(samples))
    return Estimate(value, value - reach, value + reach)


def _z_for(looks: int) -> float:
    """Bonferroni's bound: the looks share the 5% of error."""
    return _Z if looks <= 1 else statistics.NormalDist().inv_cdf(1 - 0.025 / looks)


def _student_t(freedom: int) -> float:
    """Looked up for the smallest samples, and otherwise within 0.2% by Fisher's series."""
    if freedom <= len(_T):
        return _T[freedom - 1]
    return _Z + 2.3723 / freedom + 2.8225 / freedom**2 + 2.5558 / freedom**3
