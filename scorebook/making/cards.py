"""From a sample to each man's finished cards, with the line that they should give beside his real one."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from scorebook.league.events import Member
from scorebook.league.roster import rated
from scorebook.making.fitting import LINES, WORDS, fit
from scorebook.making.ratings import Rater
from scorebook.making.sample import BATTING, PITCHING, RESULTS, Man, Sample
from scorebook.systems.cards.addresses import HANDS, Range

GAME = "percentile"
# Triples follow doubles, so that the green die does not send them all to one field.
_BATTERS_ORDER = ("K", "BB", "HBP", "HR", "2B", "3B", "1B")
_PITCHERS_ORDER = ("K", "BB", *LINES)


@dataclass(frozen=True)
class Line:
    """One man's real results in one role, and those that his card should give against the same opponents."""

    player: str
    name: str
    team: str
    role: str
    real: dict[str, int]
    expected: dict[str, float]


def made_cards(sample: Sample) -> tuple[dict[str, Member], list[Line]]:
    """Everyone gets a batter's card, since any pitcher may have to bat."""
    fitted, rater = fit(sample), Rater(sample)
    members, lines = {}, []
    rated_men = [rater.ratings(man) for man in sample.men.values()]
    slowness = _ranks(
        [
            (-int(own["BR"]), man.total(BATTING))
            for own, man in zip(rated_men, sample.men.values(), strict=True)
        ]
    )
    for at, man in enumerate(sample.men.values()):
        ratings = rated_men[at]
        cards = {"batter_card": dict[str, str](), "outs_card": _ranges("", rater.outs_card(man).items())}
        for side, hand in enumerate(HANDS):
            for line, cells in zip(LINES, fitted.batters[at, side].tolist(), strict=True):
                counts = dict.fromkeys(_BATTERS_ORDER, 0) | dict(zip(RESULTS, cells, strict=False))
                # A part of a cell goes to the slower runners.
                stretched = int(counts["1B"] * rater.stretching + slowness[at]) if counts["1B"] else 0
                counts |= {"1B": counts["1B"] - stretched, "1BX": stretched, "-": 100 - sum(cells)}
                cards["batter_card"] |= _ranges(f"{hand} {line} ", counts.items())
            if "START" in ratings:
                words = dict(zip(WORDS, fitted.pitchers[at, side].tolist(), strict=True))
                own = _ranges(f"{hand} ", ((word, words[word]) for word in _PITCHERS_ORDER))
                cards.setdefault("pitcher_card", {}).update(own)
        members[man.member.id] = replace(rated(man.member, GAME, ratings), cards={GAME: cards})
        for role in (role for role in (BATTING, PITCHING) if man.total(role)):
            lines.append(_line(man, role, fitted.expected[role][at].tolist()))
    return members, lines


def _ranks(men: list[tuple[int, int]]) -> dict[int, float]:
    """Given each man's score and weight, return by his place the share of the weight that scores lower."""
    ranks, below, total = {}, 0, sum(weight for _, weight in men) + 1
    for at in sorted(range(len(men)), key=lambda at: men[at][0]):
        ranks[at], below = below / total, below + men[at][1]
    return ranks


def _ranges(front: str, counts: Iterable[tuple[str, float]]) -> dict[str, str]:
    cells, low = {}, 0
    for says, count in counts:
        if count := round(count):
            cells[front + Range(low, low + count - 1).key] = says
            low += count
    return cells


def _line(man: Man, role: str, rates: list[float]) -> Line:
    real = {result: man.total(role, result) for result in RESULTS}
    expected = {
        own: rate * man.total(role) for own, rate in zip(RESULTS, (*rates, 1 - sum(rates)), strict=True)
    }
    return Line(man.member.id, man.member.name, man.team, role, real, expected)
