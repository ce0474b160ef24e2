"""The rate of each result that a man's card should give, against each side."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scorebook.making.sample import BATTING, EITHER, RESULTS, SIDES, Man

Array = NDArray[np.float64]
Indexes = NDArray[np.int64]

FULL_SAMPLE = 200  # plate appearances; with fewer, a man is drawn toward the league's other part-timers
_PULL = 0.5  # how many of theirs are mixed in for each that he lacks
_PLATOON_PULL = 600  # his own split counts as much as the usual one after so many against a side
# Each result's rate with batter and pitcher of one side, against that with opposite sides.
_SAME_SIDE = np.array([1.15, 0.8, 1.5, 0.85, 0.85, 0.9, 0.98, 1.0])
_PITCHERS_BAT = np.array([2.0, 0.4, 0.3, 0.15, 0.3, 0.45, 0.7, 1.0])  # against other batters
_A_LITTLE = 1e-6


class Targets(NamedTuple):
    """Each is by man and by the other man's side; `rates` is then by result."""

    rates: Array
    faced: Array  # plate appearances
    own_side: Indexes  # 0 for left and 1 for right


def targets_of(men: Sequence[Man], role: str, own_side: Indexes, left_share: Array) -> Targets:
    """Work out the targets. `left_share` is how much of his totals a man had against left-handers."""
    is_same = own_side == np.arange(2)
    usual_split = np.where(is_same[..., None], _SAME_SIDE, 1.0)
    counts = np.array(
        [[[man.counts[role, side, own] for own in RESULTS] for side in SIDES] for man in men], float
    )
    totals = np.array([[man.counts[role, EITHER, own] for own in RESULTS] for man in men], float)
    shares = np.stack([left_share, 1 - left_share], axis=1)
    weights = shares[..., None] * usual_split
    counts += totals[:, None] * weights / weights.sum(axis=1, keepdims=True)
    faced = counts.sum(axis=2) + _A_LITTLE * (shares + _A_LITTLE)
    is_a_pitcher = np.array([man.member.positions[:1] == ("P",) for man in men])
    overall = _drawn_in(counts.sum(axis=1), is_a_pitcher, role)
    rates = counts + _PLATOON_PULL * overall[:, None] * usual_split
    for _ in range(4):  # until each pairing of sides, and each man, has the right total
        rates /= rates.sum(axis=2, keepdims=True)
        for side, other in np.ndindex(2, 2):
            alike = own_side[:, other] == side
            expected = (rates[alike, other] * faced[alike, other, None]).sum(axis=0)
            if faced[alike, other].sum() > 10 * _PLATOON_PULL:
                rates[alike, other] *= (counts[alike, other].sum(axis=0) + 1) / (expected + 1)
        mean = (rates * faced[..., None]).sum(axis=1) / faced.sum(axis=1, keepdims=True)
        rates *= (overall / np.maximum(mean, _A_LITTLE**2))[:, None]
    return Targets(rates, faced, own_side)


def _drawn_in(totals: Array, is_a_pitcher: NDArray[np.bool_], role: str) -> Array:
    """Return each man's rates. Those of small samples are drawn toward their kind's, whose total is kept."""
    faced = totals.sum(axis=1, keepdims=True)
    rates: Array = totals / np.maximum(faced, 1)
    league = totals.sum(axis=0) / totals.sum()
    for pitchers in (False, True):
        few = (is_a_pitcher == pitchers) & (faced[:, 0] < FULL_SAMPLE)
        usual = league * (_PITCHERS_BAT if pitchers and role == BATTING else 1)
        pooled = totals[few].sum(axis=0) + _PULL * FULL_SAMPLE * usual / usual.sum()
        pooled /= pooled.sum()
        more = _PULL * (FULL_SAMPLE - faced[few])
        own = (totals[few] + more * pooled) / (faced[few] + more)
        if faced[few].sum() > FULL_SAMPLE:
            own *= pooled / np.maximum((own * faced[few]).sum(axis=0) / faced[few].sum(), _A_LITTLE)
        rates[few] = own / own.sum(axis=1, keepdims=True)
    return rates
