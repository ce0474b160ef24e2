"""Fits pitchers' and batters' cards in turn, until each man's line against his real opponents is his own.

A pitcher's card is an array of cells by man, side and word. A batter's is by man, side, word and result.
"""

from functools import partial
from typing import NamedTuple

import numpy as np

from scorebook.making.from_plays import side_against
from scorebook.making.sample import BATTING, PITCHING, RESULTS, SIDES, Sample
from scorebook.making.targets import FULL_SAMPLE, Array, Indexes, Targets, targets_of

LINES = ("WHIFF", "BALLS", "POWER", "HIT", "OUT")  # of a batter's card
WORDS = (*LINES, "K", "BB")  # of a pitcher's
_WHIFF, _BALLS, _POWER, _HIT, _OUT, _SURE_K, _SURE_BB = range(len(WORDS))
_HOME_LINE = [_WHIFF, _BALLS, _BALLS, _POWER, _HIT, _HIT, _HIT]  # of each result but an out
# This sums results by their lines. Hit batters only follow walks, which a pitcher's BALLS is fitted to.
_ON_LINE = np.eye(4)[_HOME_LINE] * [[result != "HBP"] for result in RESULTS[:-1]]
_SPILLS_INTO = (_OUT, _BALLS, _POWER, _HIT, _WHIFF)
_SINGLE, _HOME_RUN = RESULTS.index("1B"), RESULTS.index("HR")

# An average batter fills this much of a line, or more where an average pitcher's card would be too full.
_FILLED, _MOST_CELLS, _POWER_CELLS = 0.55, 75, 8
_ROUNDS = 8
_FEW = 30  # plate appearances against one side
_A_LITTLE, _NEVER = 1e-6, 0.001


class Fitted(NamedTuple):
    """The cards, and by role the rate of each result that they give against a man's real opponents."""

    pitchers: Array
    batters: Array
    expected: dict[str, Array]


def fit(sample: Sample) -> Fitted:
    batting, pitching = _targets(sample)
    batters_met, pitchers_met = _matchups(sample, batting, pitching)
    facing_pitchers = partial(_opponents, own=batting, other=pitching, met=batters_met)
    facing_batters = partial(_opponents, own=pitching, other=batting, met=pitchers_met)
    overall, league = (
        _mean(batting.rates, batting.faced),
        _league(batting.rates, batting.faced)[:-1] @ _ON_LINE,
    )
    usual = 100 * league / max(_FILLED, 100 * (league.sum() - league[_POWER]) / _MOST_CELLS)
    usual[_POWER] = max(usual[_POWER], _POWER_CELLS)
    needed = np.tile(usual, (*pitching.faced.shape, 1))
    # The batters start with half of the platoon edge, which leaves the other half for the pitchers.
    halfway = np.sqrt(batting.rates * overall[:, None])
    batters = _batters(halfway, _packed(needed, np.full_like(needed, _FILLED)) / 100)
    for last in (*[False] * _ROUNDS, True):
        answers = facing_batters(_with_sure_things(batters))
        pitchers, needed = _pitchers(pitching, answers, needed)
        if last:
            pitchers = _whole_pitchers(pitchers, pitching.faced)
        else:
            needed = _held_to(usual, needed, pitching)
            pitchers = _packed(needed, _strength(answers))
        words = facing_pitchers(pitchers / 100)
        batters = _whole_batters(batting, words) if last else _batters(batting.rates, words)
    answers = _with_sure_things(batters)
    by_batter = np.einsum("msw,mswr->msr", facing_pitchers(pitchers / 100, steadied=False), answers)
    by_pitcher = np.einsum("msw,mswr->msr", pitchers / 100, facing_batters(answers, steadied=False))
    expected = {BATTING: _mean(by_batter, batting.faced), PITCHING: _mean(by_pitcher, pitching.faced)}
    return Fitted(pitchers, batters, expected)


def _targets(sample: Sample) -> tuple[Targets, Targets]:
    men = list(sample.men.values())
    bats = np.array([[SIDES.index(side_against(man.member.bats, hand)) for hand in SIDES] for man in men])
    throws = np.array([[SIDES.index(man.member.throws or "R")] * 2 for man in men])
    batted, pitched = (np.array([man.total(role) for man in men]) for role in (BATTING, PITCHING))
    left_handers = np.full(len(men), np.average(throws[:, 0] == 0, weights=pitched))
    left_batters = np.average(bats == 0, weights=batted, axis=0)[throws[:, 0]]
    return targets_of(men, BATTING, bats, left_handers), targets_of(men, PITCHING, throws, left_batters)


def _mean(values: Array, faced: Array) -> Array:
    """Return each man's mean over his two sides."""
    mean: Array = (values * faced[..., None]).sum(axis=1) / faced.sum(axis=1, keepdims=True)
    return mean


def _league(values: Array, faced: Array) -> Array:
    mean: Array = np.tensordot(faced, values, 2) / faced.sum()
    return mean


def _opponents(cards: Array, own: Targets, other: Targets, met: Indexes, *, steadied: bool = True) -> Array:
    """Average the other role's cards over the men whom each man faced, on each of his sides.

    `met` has a row for each matchup: the man, his opponent, his side of his card, and how often. Where he met
    few, the league's average is mixed in if it is to be `steadied`, or one odd opponent would shape his card.
    """
    lacking = np.maximum(FULL_SAMPLE - own.faced.sum(axis=1, keepdims=True), 0) / 4
    counts = np.maximum(_FEW - own.faced, lacking) * steadied + _A_LITTLE
    sums = np.zeros(cards.shape)
    for side, his in np.ndindex(2, 2):
        weights = other.faced[:, his] * (other.own_side[:, his] == side) + 1e-12 * other.faced[:, his]
        alike = own.own_side[:, side] == his
        sums[alike, side] = np.multiply.outer(
            counts[alike, side], np.average(cards[:, his], axis=0, weights=weights)
        )
    man, opponent, side, often = met.T
    faced = cards[opponent, own.own_side[man, side]]
    np.add.at(sums, (man, side), (faced.T * often).T)
    np.add.at(counts, (man, side), often)
    mean: Array = (sums.T / counts.T).T
    return mean


def _matchups(sample: Sample, batting: Targets, pitching: Targets) -> tuple[Indexes, Indexes]:
    """Return the matchups as `_opponents` takes them: for batters, and for pitchers."""
    place = {key: at for at, key in enumerate(sample.men)}
    rows = [(place[batter], place[pitcher], often) for (batter, pitcher), often in sample.matchups.items()]
    batter, pitcher, often = np.array(rows, int).reshape(-1, 3).T
    throws = pitching.own_side[pitcher, 0]
    bats = batting.own_side[batter, throws]
    return np.stack([batter, pitcher, throws, often], axis=1), np.stack(
        [pitcher, batter, bats, often], axis=1
    )


def _held_to(usual: Array, needed: Array, pitching: Targets) -> Array:
    """Keep the average pitcher's card where it began, with half of the platoon edge.

    Where batters' and pitchers' totals disagree, each set of cards would otherwise push the other for ever.
    """
    held, league = needed.copy(), _league(pitching.rates, pitching.faced)[:-1] @ _ON_LINE + _A_LITTLE
    for throws, side in np.ndindex(2, 2):
        if (alike := pitching.own_side[:, side] == throws).any():
            faced = pitching.faced[alike, side]
            edge = np.average(pitching.rates[alike, side, :-1] @ _ON_LINE, axis=0, weights=faced) / league
            mean = np.average(needed[alike, side], axis=0, weights=faced)
            held[alike, side] *= usual * np.sqrt(edge) / np.maximum(mean, _A_LITTLE)
    return held


def _with_sure_things(batters: Array) -> Array:
    """Return the chance of each result after each of a pitcher's words."""
    sure = np.broadcast_to(np.eye(2, len(_HOME_LINE)), (*batters.shape[:2], 2, len(_HOME_LINE)))
    return np.concatenate([batters / 100, sure], axis=2)


def _strength(answers: Array) -> Array:
    """Return how often each of the first four words gives its own kind of result."""
    strength: Array = np.maximum(np.einsum("msww->msw", answers[:, :, :4] @ _ON_LINE), 0.02)
    return strength


def _pitchers(targets: Targets, answers: Array, needed: Array) -> tuple[Array, Array]:
    """Return the cards, and the cells that the first four words would need if a card had no end."""
    strength, wanted = _strength(answers), 100 * targets.rates[..., :-1] @ _ON_LINE
    for _ in range(6):
        given = np.einsum("msw,mswr->msr", _packed(needed, strength), answers) @ _ON_LINE
        needed = np.clip(needed + (wanted - given) / strength, 0, 150)
    return _packed(needed, strength), needed


def _packed(needed: Array, strength: Array) -> Array:
    """Fit the words into 100 cells. Where they are too many, a K does the work of more than one WHIFF."""
    cards: Array = np.concatenate([needed, np.zeros((*needed.shape[:2], 3))], axis=2)
    for word, sure in ((_WHIFF, _SURE_K), (_BALLS, _SURE_BB)):
        own, over = np.minimum(strength[..., word], 0.9), np.maximum(cards.sum(axis=2) - 100, 0)
        cards[..., sure] = np.minimum(over / (1 / own - 1), cards[..., word] * own)
        cards[..., word] -= cards[..., sure] / own
    cards *= 100 / np.maximum(cards.sum(axis=2, keepdims=True), 100)
    cards[..., _OUT] = np.maximum(100 - cards.sum(axis=2), 0)
    return cards.clip(0)


def _batters(rates: Array, words: Array, *, whole: bool = False) -> Array:
    """Give each result its cells on its own line. What does not fit there spills into the others."""
    cards = np.zeros((*rates.shape[:-1], len(LINES), len(_HOME_LINE)))
    lacking = 100 * rates[..., :-1]
    lacking[..., :2] -= 100 * words[..., _SURE_K:]

    def give(result: int, line: int, where: Array | bool = True) -> None:
        wanted = lacking[..., result] / np.maximum(words[..., line], _A_LITTLE)
        wanted = np.round(wanted) if whole else wanted
        cells = (
            np.clip(wanted, 0, 100 - cards[..., line, :].sum(axis=-1)) * (words[..., line] > _NEVER) * where
        )
        cards[..., line, result] += cells
        lacking[..., result] -= cells * words[..., line]

    for result, line in enumerate(_HOME_LINE):
        if result == _SINGLE:  # it makes up for the rounding of the other hits
            lacking[..., result] += lacking[..., _HOME_RUN + 1 : _SINGLE].sum(axis=-1)
            lacking[..., _HOME_RUN + 1 : _SINGLE] = 0
        give(result, line)
    for result, home in enumerate(_HOME_LINE):
        spills = cards[..., home, :].sum(axis=-1) > 99.999
        for line in _SPILLS_INTO:
            give(result, line, spills)
            spills = spills & ((cards[..., line, :].sum(axis=-1) > 99.999) | (words[..., line] <= _NEVER))
    return cards


def _by_sides(faced: Array) -> tuple[tuple[Indexes, Indexes], tuple[Indexes, Indexes], Array]:
    """Return each man's commoner side and his rarer one, as indexes, and how many times commoner it is."""
    men, commoner = np.arange(len(faced)), faced.argmax(axis=1)
    first, second = (men, commoner), (men, 1 - commoner)
    return first, second, (faced[first] / faced[second])[:, None]


def _whole_pitchers(cards: Array, faced: Array) -> Array:
    """Round to whole cells. The rarer side makes up for the other's rounding, by a cell at most."""
    first, second, times = _by_sides(faced)
    whole = np.round(cards)
    whole[second] = np.round(
        cards[second] + np.clip((cards - whole)[first] * times, -0.99, 0.99) * (cards[second] > 0)
    )
    whole = np.maximum(whole, 0)
    whole[..., _OUT] = 0
    over = np.maximum(whole.sum(axis=2), 100) - 100
    largest = whole.argmax(axis=2)[..., None]
    np.put_along_axis(whole, largest, np.take_along_axis(whole, largest, 2) - over[..., None], 2)
    whole[..., _OUT] = 100 - whole.sum(axis=2)
    return whole


def _whole_batters(targets: Targets, words: Array) -> Array:
    """Make cards of whole cells, in the same way."""
    first, second, times = _by_sides(targets.faced)
    cards, rates = _batters(targets.rates, words, whole=True), targets.rates.copy()
    missed = rates[..., :-1] - np.einsum("msw,mswr->msr", words, _with_sure_things(cards))
    a_cell = words[second][:, _HOME_LINE] / 100
    rates[(*second, slice(-1))] += np.clip(missed[first] * times, -a_cell, a_cell)
    return _batters(rates, words, whole=True)
