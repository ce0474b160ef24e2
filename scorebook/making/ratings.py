"""A man's ratings and his outs card. Each is his own rate, drawn toward the league's by so many chances."""

from collections import Counter
from collections.abc import Hashable, Sequence
from functools import cached_property
from math import ceil

from scorebook.baseball.field import CATCHER, FIELDERS, OUTFIELD, POSITION_CODES, SHORTSTOP
from scorebook.baseball.team import Rating
from scorebook.making.sample import BATTING, PITCHING, Counts, Man, Sample

# What a league is taken to be like where its figures do not say, as in totals. Each is a share of the second.
_USUAL: dict[Hashable, float] = {
    "steals": 0.65,
    "wild": 0.022,
    "grounders": 0.47,
    "flies": 0.38,
    "double plays": 0.17,
    "forces": 0.15,
    "other double plays": 0.022,
    "deep flies": 0.76,
}
_ERRORS_IN_A_GAME = {1: 0.07, 2: 0.07, 3: 0.07, 4: 0.1, 5: 0.15, 6: 0.17, 7: 0.04, 8: 0.04, 9: 0.04}
# These follow from the game's own charts.
_GREEN_DIE = {1: 0.1, 3: 0.1, 4: 0.3, 5: 0.2, 6: 0.3, 7: 0.3, 8: 0.4, 9: 0.3}
_TOUGH, _INFIELD_HITS, _NOT_PICKOFFS = 10, 0.1, 0.9
_THROWN_OUT = 0.04  # by BRAR, for each hit on which a runner may try for an extra base
_USUALLY_STRETCHED = 0.015  # of singles
_MEN_ON = 0.44  # the share of plate appearances
_RARELY_PAST, _TO_SPARE = 0.95, 2  # a pitcher tires so many batters past this share of his outings
# BRAR moves the batter up on the throw more often than happens, which takes away some forces.
_MORE_DOUBLE_PLAYS = 1.1


class Rater:
    def __init__(self, sample: Sample) -> None:
        self.league: Counts = Counter()
        for man in sample.men.values():
            self.league.update(man.counts)
        self._everyone = Man(next(iter(sample.men.values())).member, "", self.league)
        self._outs = self._everyone.total(PITCHING, "K", "out") or 1
        self._usual_start = _longest([own for man in sample.men.values() for own in man.starts], 0.5)
        self._usual_relief = _longest([own for man in sample.men.values() for own in man.reliefs], 0.75)
        self._many_sacrifices = max(2 * self.league["sacrifices"] / self._everyone.total(BATTING), 0.012)
        self._tough = {position: self._tough_chances(position) for position in FIELDERS}

    def _usual(self, what: Hashable, *chances: Hashable) -> float:
        total = sum(self.league[own] for own in chances)
        return self.league[what] / total if total >= 50 and what in self.league else _USUAL[what]

    def _rate(self, man: Man, what: Hashable, *chances: Hashable, pull: int) -> float:
        own = sum(man.counts[key] for key in chances)
        return (man.counts[what] + pull * self._usual(what, *chances)) / (own + pull)

    def ratings(self, man: Man) -> dict[str, Rating]:
        counts, member = man.counts, man.member
        sacrifices = counts["sacrifices"] / (man.total(BATTING) + 100)
        is_a_pitcher = member.positions[:1] == ("P",)
        ratings: dict[str, Rating] = {
            "BR": self._base_running(man),
            "SB": self._stealing(man),
            "BUNT": -1 if is_a_pitcher or not sacrifices else int(sacrifices >= self._many_sacrifices),
            "AR": self._arm(man),
        }
        ratings |= {key: "R" for key, hand in (("BATS", member.bats), ("THROWS", member.throws)) if not hand}
        played = (at for at in FIELDERS if POSITION_CODES[at] in member.positions or counts["fielded", at])
        errors = {f"{POSITION_CODES[at]}.E": self._errors(man, at) for at in played}
        ratings |= errors
        ratings["E"] = max(_within(2 * self._errors(self._everyone, SHORTSTOP), 1, 99), *errors.values(), 0)
        if "C.E" in ratings:
            usual = self._usual("steals", "tries")
            allowed = (counts["steals against"] + 80 * usual) / (counts["tries against"] + 80)
            ratings["ARM"] = _within(100 * (usual - allowed), -30, 30)
        if man.total(PITCHING) or is_a_pitcher:
            wild = self._rate(man, "wild", "pitches with men on", pull=300) / _NOT_PICKOFFS
            start, relief = _longest(man.starts), _longest(man.reliefs)
            ratings["WILD"] = _within(100 * wild, 0, 9)
            ratings["START"] = _within(max(start, min(2 * relief, self._usual_start)), 12, 60)
            ratings["RELIEF"] = _within(max(relief, start // 2, self._usual_relief), 3, 60)
        return ratings

    def _stealing(self, man: Man) -> int:
        """A man who seldom ran is taken to be a little worse at it than the league."""
        tries, usual = man.counts["tries"], self._usual("steals", "tries")
        return _within(
            100 * (man.counts["steals"] + 10 * (usual - 0.15 / (1 + tries / 2))) / (tries + 10), 5, 95
        )

    def _base_running(self, man: Man) -> int:
        """Return what must be added to BRAR's chances for him to take as many extra bases as he did."""

        def gained(counts: Counts) -> float:
            return counts["took"] - counts["chance"] * (
                1 - _INFIELD_HITS * counts["singles run at"] / max(counts["runs at"], 1)
            )

        if not self.league["runs at"]:  # steals and triples are all that tell of his speed
            signs = [
                (own.counts["tries"] + 2 * own.total(BATTING, "3B"), own.total(BATTING))
                for own in (man, self._everyone)
            ]
            usual = (signs[1][0] + 1) / signs[1][1]
            return _within(
                10 * (((signs[0][0] + 100 * usual) / (signs[0][1] + 100) / usual) ** 0.5 - 1), -15, 15
            )
        usual = gained(self.league) / self.league["runs at"]
        return _within(
            (gained(man.counts) + 30 * usual) / (man.counts["runs at"] + 30) / (1 - _INFIELD_HITS), -30, 30
        )

    def _arm(self, man: Man) -> int:
        league, counts = self.league, man.counts
        usual = sum(
            counts["run on", at] * league["gave", at] / max(league["run on", at], 1) for at in OUTFIELD
        )
        saved = usual - sum(counts["gave", at] for at in OUTFIELD)
        return _within(saved / (sum(counts["run on", at] for at in OUTFIELD) + 100), -30, 30)

    def _tough_chances(self, position: int) -> float:
        """Return how many rolls against a position's E the charts call for, for each out."""
        singles, in_play = (self._everyone.total(PITCHING, own) for own in ("1B", "out"))
        if position == CATCHER:
            return max(self.league["tries"] / self._outs, 0.005)
        tough = singles if position in OUTFIELD else in_play + _MEN_ON * singles
        return tough * _TOUGH / 100 * _GREEN_DIE[position] / self._outs

    def _errors(self, man: Man, position: int) -> int:
        errors, fielded = ("errors", position), ("fielded", position)
        known = self.league[fielded] > 1000
        usual = self.league[errors] / self.league[fielded] if known else _ERRORS_IN_A_GAME[position] / 27
        pull = 27 * 60  # outs
        rate = (man.counts[errors] + pull * usual) / (man.counts[fielded] + pull)
        return _within(100 * rate / max(self._tough[position], 1e-6), 1, 99)

    @cached_property
    def stretching(self) -> float:
        """The share of singles that are 1BX, to make up the outs on the bases that no chart gives."""
        league, singles = self.league, self._everyone.total(BATTING, "1B")
        if not league["runs at"]:
            return _USUALLY_STRETCHED
        by_the_charts = _THROWN_OUT * league["runs at"] + league["wild"] * (1 / _NOT_PICKOFFS - 1)
        return max(0, min((league["lost on the bases"] - by_the_charts) / max(singles, 1), 0.1))

    def outs_card(self, man: Man) -> dict[str, int]:
        """Return the cells of each kind of out, in the order that they are printed."""
        kinds = "grounders", "flies", "pops"
        grounders, flies = (100 * self._rate(man, own, *kinds, pull=100) for own in kinds[:2])
        more_than_usual = grounders / max(100 * self._usual("grounders", *kinds), 1)
        line = _within(
            100 * _MORE_DOUBLE_PLAYS * self._usual("other double plays", "outs with men on"), 0, 10
        )
        doubled = self._rate(man, "double plays", "outs with a force", pull=60)
        double = _within(100 * _MORE_DOUBLE_PLAYS * doubled, 0, 40)
        force = _within(100 * self._usual("forces", "outs with a force") * more_than_usual, 0, 35)
        slow = _within(grounders - _TOUGH - double - force, 0, 100 - _TOUGH - line - double - force)
        # The green die also picks the fielder, so a short range must not begin on the same roll for everyone.
        cells = {"E?": _TOUGH, "DP": double, "LINE": line, "FORCE": force, "SLOW": slow}
        left = 100 - sum(cells.values())
        in_the_outfield = round(left * flies / max(100 - grounders, flies, 1))
        deep = round(in_the_outfield * self._usual("deep flies", "flies with a man on third"))
        return cells | {"DEEP": deep, "FLY": in_the_outfield - deep, "POP": left - in_the_outfield}


def _longest(outings: Sequence[int], share: float = _RARELY_PAST) -> int:
    """Return the batters that a pitcher seldom reached, or 0 if he had no such outing."""
    if not outings:
        return 0
    return sorted(outings)[ceil(share * len(outings)) - 1] + _TO_SPARE


def _within(value: float, low: int, high: int) -> int:
    return max(low, min(round(value), high))
