"""Every procedure, fed every roll and every decision, ends in a legal and fully credited play."""

import random
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import islice, product

import pytest

from scorebook.baseball.field import HOME
from scorebook.baseball.legality import check_play
from scorebook.baseball.play import Cause, Play, Result
from scorebook.baseball.state import ends
from scorebook.entry.calculator import resolve
from scorebook.notation.build import build
from scorebook.notation.read_play import read_typed
from scorebook.notation.tokens import tokenize
from scorebook.notation.write_play import write_play
from scorebook.systems import find_system
from scorebook.systems.driver import WAIVED, Turn, is_moot, roll_groups
from scorebook.systems.procedure import Choose, Roll
from scorebook.systems.ratings import HOLDERS, RUNNERS
from scorebook.systems.tabletop import Tabletop
from tests.helpers.scorer import Scorer

SYSTEM = find_system("inside-pitch")
FIRST_PITCH = Scorer("inside-pitch").history.game.state
BASES = [frozenset(map(int, bases)) for bases in ("", "1", "2", "3", "12", "13", "23", "123")]
STATES = list(product(range(3), BASES))

CHECKS = ((), ("rp",), ("e?",), ("eg?",), ("et?",))
HIT_AND_RUN = ((), ("hnr",))
DEPTHS = ((), ("in",), ("back",), ("dp",), ("corners",))
INFIELD, OUTFIELD = "123456", "789"


def procedures(cards, *calls):
    """Each card, with one entry from each list of calls."""
    return [(card, sum(made, ())) for card in cards for made in product(*calls)]


def codes(kinds, fielders):
    return [kind + fielder for kind in kinds.split() for fielder in fielders]


def alone(*words):
    return [(word,) for word in words]


SECTIONS = {
    **{card: procedures([card], DEPTHS, HIT_AND_RUN, CHECKS) for card in codes("G", INFIELD)},
    **{card: procedures([card], HIT_AND_RUN, CHECKS) for card in codes("S S+ D F", OUTFIELD)},
    **{card: procedures([card], HIT_AND_RUN, CHECKS) for card in codes("S L P", INFIELD)},
    "range by depth": procedures(codes("S L P", "3456"), DEPTHS[1:], [("rp",)]),
    "two checks": procedures(("G5", "L3", "S6", "F8", "D9"), [("rp",)], CHECKS[2:]),
    "triples": procedures(codes("T", OUTFIELD), HIT_AND_RUN, CHECKS),
    "odd balls": procedures(codes("G L P", OUTFIELD) + codes("F D T", INFIELD), HIT_AND_RUN, CHECKS),
    "no ball": procedures(("K", "KL", "BB", "W", "HBP", "HP", "HR", "HR7", "WLD"), HIT_AND_RUN, CHECKS),
    **{
        call: procedures([""], DEPTHS, CHECKS, alone(call))
        + procedures([""], alone("hnr", "foul"), alone(call))
        for call in ("bunt", "bunt hit", "squeeze")
    },
    "cards on a bunt": procedures(("K", "BB", "WLD", "HR", "S8"), alone("bunt", "bunt hit", "squeeze")),
    "steals": procedures([""], alone("steal", "steal second", "steal third", "steal home", "steal both")),
    "pickoff": procedures([""], alone("pickoff")),
    "strategy": procedures([""], alone("strategy")),
}


def player(rng, holder, pick):
    spans = [rng.choice((text, text, "-")) for text in ("1", "2-4", "5-6", "1-5", "6-9")]
    own = {}
    if holder in RUNNERS:
        own = {"BR": pick(1, 5), "ATT": pick(0, 15), "SB": pick(0, 20), "K": pick(0, 20)}
        return own | {name: pick(0, 5) for name in ("BNT", "GDP", "SF")} | {"BATS": rng.choice("LRS")}
    if holder == "P":
        own = {"HLD": pick(-3, 3), "P.SB": pick(-3, 3), "P.GDP": pick(-1, 1), "THROWS": rng.choice("LR")}
        own |= dict(zip(("B", "PO", "POE", "WP", "PB?"), spans, strict=True))
    return own | {
        "ARM": pick(-2, 2),
        "RANGE": pick(1, 5),
        "ERROR": pick(1, 19),
        "PIVOT": pick(-1, 1),
        "PB": 9,
    }


@cache
def setting(seed):
    """Ratings, options and a score. One in four has ratings that are off their scales."""
    rng = random.Random(seed)
    beyond = 3 * (seed % 4 == 3)
    ratings = {
        holder: player(rng, holder, lambda low, high: rng.randint(low - beyond, high + beyond))
        for holder in HOLDERS
    }
    options = {option.name: option.default for option in SYSTEM.options}
    options |= {option.name: not option.default for option in SYSTEM.house_rules if rng.random() < 0.25}
    inning, lead = rng.choice(((1, 0), (1, 0), (4, 2), (5, -7), (9, 0), (9, -1)))
    table = Tabletop(0, frozenset(), SYSTEM.charts, options, ratings, inning=inning, lead=lead)
    return replace(table, runs_to_win=1 - lead if inning == 9 else None, pitcher_bats=seed % 5 == 0)


def turns(section, share):
    """The section in every base and out state: each procedure `share` times, or that share of them."""
    rng, listed = random.Random(section), SECTIONS[section]
    for outs, occupied in STATES:
        here = replace(setting(0), outs=outs, occupied=occupied)
        legal = [one for one in listed if all(SYSTEM.call(call).is_open(here) for call in one[1])]
        chosen = (
            legal * share if share >= 1 else rng.sample(legal, min(int(len(legal) * share) + 1, len(legal)))
        )
        for card, calls in chosen:
            table = replace(setting(rng.randrange(200)), outs=outs, occupied=occupied, calls=calls)
            yield Turn(SYSTEM, table, card)


def every_roll(question):
    groups = roll_groups(question)
    return [(group[0], Fraction(len(group), sum(map(len, groups)))) for group in groups]


def grouped(turn, question):
    return [(WAIVED, Fraction(1))] if is_moot(turn, question) else every_roll(question)


def face_by_face(_turn, question):
    rolls = list(product(*(die.faces for die in question.dice)))
    return [(faces, Fraction(1, len(rolls))) for faces in rolls]


def endings(turn, rolls=grouped, decided=()):
    """The chance of each outcome with the decisions that led to it. Each way of deciding must total 1."""
    question, chances = turn.progress.question, Counter()
    if question is None:
        return {(decided, turn.progress.outcome): Fraction(1)}
    if isinstance(question, Choose):
        assert question.automatic in question.choices
        for choice in question.choices:
            for ending, chance in endings(turn.answered(choice), rolls, (*decided, choice)).items():
                chances[ending] += chance / len(question.choices)
    else:
        assert isinstance(question, Roll)
        for faces, share in rolls(turn, question):
            for ending, chance in endings(turn.answered(faces), rolls, decided).items():
                chances[ending] += chance * share
    assert sum(chances.values()) == 1
    return chances


def ways(turn):
    """How many ways the dice and decisions can go, face by face."""
    question = turn.progress.question
    if isinstance(question, Roll):
        count = len(face_by_face(turn, question))
        return sum(count * share * ways(turn.answered(faces)) for faces, share in every_roll(question))
    return sum(ways(turn.answered(choice)) for choice in question.choices) if question else 1


def check_credits(play):
    charged = {error.fielder for error in play.errors}
    assert len(play.errors) <= 1
    assert charged <= set(range(1, 10))
    for leg in (leg for move in play.moves for leg in move.legs):
        assert bool(leg.fielders) == leg.out
        assert set(leg.fielders) <= set(range(1, 10))
        assert leg.error in (charged if leg.cause is Cause.ERROR else {0})
    assert play.errors or play.result is not Result.ERROR


def check_state(play, outs, occupied, runs_to_win):
    """Everyone who began the play is on a base of his own, out or home."""
    bases = tuple((base + 5) * (base in occupied) for base in (1, 2, 3))
    before = FIRST_PITCH._replace(outs=outs, bases=bases)
    if runs_to_win:
        score = before.score._replace(away=runs_to_win - 1)
        before = before._replace(inning=9, batting=before.fielding, score=score)
    counted = before.counted(play)
    after = before.after(counted)
    runs, standing = sum(after.score) - sum(before.score), list(filter(None, after.bases))
    assert runs == len(counted.runs) <= len(play.runs)
    if after.final:
        assert after.lead == 1 or play.result is Result.HOME_RUN or outs + len(counted.outs) == 3
    elif outs + len(play.outs) == 3:
        assert (after.batting, after.outs, standing) == (before.fielding, 0, [])
    else:
        assert after.outs == outs + len(play.outs)
        assert len(set(standing)) + runs + len(play.outs) == len(occupied) + (play.result is not Result.NONE)


def check_reads_back(play, outs, occupied):
    written, rest = read_typed(tokenize(write_play(play, occupied)))
    again = build(written, outs, occupied).play
    state = FIRST_PITCH._replace(outs=outs, bases=tuple(base * (base in occupied) for base in (1, 2, 3)))
    assert not rest
    assert (again.result, again.errors) == (play.result, play.errors)
    assert ends(state.counted(again), occupied) == ends(state.counted(play), occupied)


@cache
def check_outcome(play, outs, occupied, runs_to_win):
    check_play(play, outs, occupied)
    check_credits(play)
    check_state(play, outs, occupied, runs_to_win)
    check_reads_back(play, outs, occupied)


def described(turn):
    table = turn.table
    return f"{' '.join(table.calls)} {turn.card} with {table.outs} out and {sorted(table.occupied)} on"


def sweep(section, share):
    tried = 0
    for turn in turns(section, share):
        table, outcome = turn.table, None
        tried += 1
        try:
            for _, outcome in endings(turn):
                if isinstance(outcome, Play):
                    check_outcome(outcome, table.outs, table.occupied, table.runs_to_win)
                else:
                    assert outcome.says and all(map(SYSTEM.call, outcome.calls))
        except Exception as fault:
            fault.add_note(f"{described(turn)}: {outcome}")
            raise
    return tried


@pytest.mark.slow
@pytest.mark.parametrize("section", SECTIONS)
def test_a_sample_of_each_section_ends_in_sound_plays_in_every_state(section):
    assert sweep(section, 0.1) >= 12


@pytest.mark.slow
@pytest.mark.parametrize("section", SECTIONS)
def test_every_procedure_ends_in_sound_plays_in_every_state(section):
    assert sweep(section, 1 if len(SECTIONS[section]) > 20 else 3) >= len(SECTIONS[section])


def test_the_sweep_has_every_call_and_every_batted_ball():
    swept = [procedure for section in SECTIONS.values() for procedure in section]
    batted = {code for code in codes("G P L F S S+ D T", INFIELD + OUTFIELD) if SYSTEM.is_card(code)}
    assert {call for _, calls in swept for call in calls} == {call.word for call in SYSTEM.calls}
    assert {card for card, _ in swept} >= batted


@pytest.mark.parametrize("section", [name for name in SECTIONS if name not in ("L2", "odd balls")])
def test_faces_that_a_roll_reads_alike_give_the_same_plays(section):
    pool = list(turns(section, 0.1))
    random.Random(section).shuffle(pool)
    sample = list(islice((turn for turn in pool if 1 < ways(turn) <= 1500), 2))
    assert sample
    for turn in sample:
        assert endings(turn, face_by_face) == endings(turn), described(turn)


def chances(line, bases, ratings):
    """By where the batter and then each runner from first ended: a base, H, or X for out."""
    occupied, found = frozenset(map(int, bases)), Counter()
    plays = resolve(line, rules="inside-pitch", runners=occupied, ratings=ratings.split())
    for play, chance in plays.items():
        places = ends(play, occupied).values()
        found["".join({None: "X", HOME: "H"}.get(end, str(end)) for end in places)] += chance
    return found


TURNING_TWO = "B.GDP=1 P.GDP=0 2B.PIVOT=0 R1.BR=4"


@pytest.mark.parametrize(
    ("line", "bases", "ratings", "out_of", "expected"),
    [
        # Rate 12: faces 1-12 are safe, and a quarter of the 1s and 2s are thrown away.
        ("steal", "1", "R1.SB=13 P.SB=0 C.ARM=-1 C.ERROR=5", 40, {"2": 23, "3": 1, "X": 16}),
        # At DP depth the number is 2 and his BR is 3: 1-2 two outs, 4-5 a force, 3 and 6 the out at first.
        ("G6", "1", TURNING_TWO, 6, {"XX": 2, "1X": 2, "X2": 2}),
        # Back, the number is 1 and his BR is 4.
        ("back G6", "1", TURNING_TWO, 6, {"XX": 1, "1X": 1, "X2": 4}),
        # ABR 2. Out only on 6, 6 and 1-3.
        ("F9 send", "2", "R2.BR=3 RF.ARM=0", 216, {"X3": 72, "XX": 3, "X2": 141}),
        # ABR 2. Out on a 6 and then 1-4.
        ("S+8", "", "B.BR=3 CF.ARM=-1", 36, {"2": 12, "X": 4, "1": 20}),
        ("L4", "12", "", 6, {"XX2": 2, "X1X": 2, "X12": 2}),
        # Half are deep. Of the rest, at ABR 3: 1-3 score; a 6 and 1-3 bring the third die, out on 2-5.
        ("F8 send", "3", "B.SF=3 R3.BR=3 CF.ARM=0", 72, {"XH": 55, "XX": 2, "X3": 15}),
        # He fails on 3-6, and then a third of the hits are doubles.
        ("RP F7", "", "LF.RANGE=2", 18, {"X": 6, "1": 8, "2": 4}),
        # Dropped on 1, 3 and 5, and then 1-2 give him second.
        ("E? F9", "", "B.BR=2 RF.ERROR=5", 20, {"X": 17, "1": 2, "2": 1}),
        ("pickoff", "1", "P.B=1 P.PO=2-4 P.POE=5-6", 20, {"2": 3, "X": 3, "1": 14}),
        ("WLD", "3", "P.WP=1-4 P.PB?=5-8 C.PB=5", 20, {"H": 5, "3": 15}),
        # The pitcher fields it, so BNT 6 is column 5: 16 good, 2 lead runner, 2 safe.
        ("bunt 1", "1", "B.BNT=6", 20, {"X2": 16, "1X": 2, "12": 2}),
    ],
)
def test_odds_worked_out_from_the_sheet(line, bases, ratings, out_of, expected):
    assert chances(line, bases, ratings) == {end: Fraction(n, out_of) for end, n in expected.items()}
