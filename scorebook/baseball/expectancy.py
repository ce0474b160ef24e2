"""Run expectancy: what each arrangement of runners and outs is worth, to the end of the inning."""

from functools import lru_cache
from math import exp

from scorebook.baseball.state import State

# The 24 run expectancies, in the order of `SITUATIONS`.
Expectancy = tuple[float, ...]

# How often 0, 1, ... 8 and more runs followed each situation in the major leagues of 1982 and 2023, counted
# from Retrosheet's event files. docs/advice.md has the method and the credit.
_INNINGS_COUNTED = {
    ("0", 0): (58506, 12085, 5691, 2638, 1114, 515, 185, 82, 35, 33),
    ("0", 1): (49133, 5660, 2326, 943, 324, 126, 46, 15, 4, 4),
    ("0", 2): (43541, 2143, 690, 230, 68, 26, 8, 3, 0, 1),
    ("1", 0): (11507, 3690, 2617, 1310, 624, 294, 106, 52, 23, 19),
    ("1", 1): (17313, 2976, 2200, 921, 346, 130, 54, 20, 6, 5),
    ("1", 2): (20990, 1514, 1123, 371, 102, 43, 9, 4, 0, 1),
    ("2", 0): (2473, 2172, 923, 470, 240, 99, 36, 15, 7, 5),
    ("2", 1): (6349, 2659, 1069, 439, 183, 71, 23, 8, 5, 2),
    ("2", 2): (10343, 1938, 639, 193, 57, 22, 5, 3, 0, 0),
    ("3", 0): (168, 585, 165, 92, 29, 21, 6, 2, 0, 0),
    ("3", 1): (1208, 1646, 368, 169, 64, 22, 9, 6, 3, 0),
    ("3", 2): (3804, 1037, 268, 84, 20, 5, 4, 2, 0, 0),
    ("12", 0): (1791, 1045, 699, 558, 311, 156, 54, 30, 15, 10),
    ("12", 1): (4806, 1368, 948, 752, 307, 121, 48, 20, 8, 5),
    ("12", 2): (8012, 1130, 565, 479, 148, 61, 7, 7, 3, 3),
    ("13", 0): (249, 780, 352, 273, 127, 56, 29, 7, 3, 4),
    ("13", 1): (1355, 1538, 445, 365, 154, 61, 32, 10, 3, 2),
    ("13", 2): (3822, 869, 340, 238, 72, 28, 8, 3, 0, 1),
    ("23", 0): (191, 301, 354, 171, 92, 47, 15, 7, 2, 3),
    ("23", 1): (924, 823, 651, 280, 134, 72, 18, 12, 2, 0),
    ("23", 2): (2425, 171, 489, 128, 51, 12, 4, 3, 0, 0),
    ("123", 0): (190, 294, 259, 172, 149, 81, 29, 16, 8, 3),
    ("123", 1): (958, 729, 449, 300, 243, 115, 48, 17, 3, 1),
    ("123", 2): (2417, 321, 423, 186, 162, 54, 13, 5, 2, 2),
}
SITUATIONS = tuple(_INNINGS_COUNTED)  # the runners, such as "13" or "0" for none, and the outs
USUAL: Expectancy = tuple(
    sum(runs * times for runs, times in enumerate(counts)) / sum(counts)
    for counts in _INNINGS_COUNTED.values()
)
LEAST, MOST = 0.01, 8.0  # no expectancy that a game uses is outside these

_PLACES = {
    (frozenset(map(int, runners)) - {0}, outs): place for place, (runners, outs) in enumerate(SITUATIONS)
}


def situation_of(state: State) -> int:
    """Return the place of a state's runners and outs in `SITUATIONS`."""
    return _PLACES[state.occupied, state.outs]


def situation_with(occupied: frozenset[int], outs: int) -> int:
    return _PLACES[occupied, outs]


@lru_cache(500)
def run_chances(situation: int, expected: float) -> list[float]:
    """Return the chances of 0, 1, 2 and more runs, in a league where the situation is worth `expected`.

    Each further run is made more or less likely by one factor, which is found by Newton's method.
    """
    counts, tilt = _INNINGS_COUNTED[SITUATIONS[situation]], 0.0
    while True:
        weights = [(times or 0.5) * exp(tilt * runs) for runs, times in enumerate(counts)]
        total = sum(weights)
        chances = [weight / total for weight in weights]
        mean = sum(runs * chance for runs, chance in enumerate(chances))
        if abs(mean - expected) < 1e-6:
            return chances
        variance = sum((runs - mean) ** 2 * chance for runs, chance in enumerate(chances))
        tilt += max(-0.5, min(0.5, (expected - mean) / variance))
