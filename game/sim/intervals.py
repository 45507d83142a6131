"""95% confidence intervals."""

import math
import statistics
from collections.abc import Sequence

import msgspec

_Z = statistics.NormalDist().inv_cdf(0.975)
_T = (12.706, 4.303, 3.182, 2.776, 2.571)


class Estimate(msgspec.Struct, frozen=True):
    value: float
    low: float
    high: float


def proportion(hits: float, trials: int) -> Estimate:
    """Wilson's score interval."""
    if not trials:
        return Estimate(0, 0, 1)
    centre = (hits + _Z**2 / 2) / (trials + _Z**2)
    reach = _Z * math.sqrt(hits * (trials - hits) / trials + _Z**2 / 4) / (trials + _Z**2)
    low, high = centre - reach if hits else 0.0, centre + reach if hits < trials else 1.0
    return Estimate(hits / trials, low, high)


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


def _student_t(freedom: int) -> float:
    """Looked up for the smallest samples, and otherwise within 0.2% by Fisher's series."""
    if freedom <= len(_T):
        return _T[freedom - 1]
    return _Z + 2.3723 / freedom + 2.8225 / freedom**2 + 2.5558 / freedom**3
