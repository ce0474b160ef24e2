"""A definition is data that strangers send: it runs no code, always ends, and never gives a traceback."""

import random
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from projections.reports.rules import rules_check_report, rules_report
from scorebook.files.file import File
from scorebook.refusals import Refusal
from scorebook.systems import find_system, shipped_definitions
from tests.helpers.definitions import Matchup, faults
from tests.helpers.fuzzing import ODD_TEXT
from tests.helpers.scorer import Scorer

STEP = '[steps]\nbegin = "K"\n'


def numbered(pattern, count):
    return "\n".join(pattern.format(n=n, next=n + 1) for n in range(count))


@pytest.mark.parametrize(
    "expression",
    [
        *("__import__('os')", "open('x')", "eval('1')", "batter.__class__", "(1).real", "lambda: 1"),
        *("[x for x in [1]]", "9 ** 9 ** 9", "1 << 99", "'a' * 9", "[1] * 9", "[1][0]", "f'{outs}'"),
        *("(x := 1)", "min(*[1, 2])", "max(1, 2, key=abs)", "1.5", "None", "b'x'", "{1: 2}", "1; 2"),
        *("'two words'", "''", r"'\\x1b'", "1 # + 2", "10000000000", "outs is 1", "batter + 1"),
    ],
)
def test_an_expression_has_only_what_the_manual_lists(expression):
    (fault,) = faults(f'{STEP}[values]\nv = "{expression}"')
    assert fault.startswith("Line 5, values.v: ")
    assert fault.isprintable()


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('[steps]\na = "go b"\nb = ["if first: go a", "K"]', "a leads to b leads to a, with no fresh roll"),
        ('[tables.t]\nroll = "d2"\ncells = ["K", "go t"]', "t leads to t"),
        ('[tables.t]\nblank = "go t"', "leads to"),
        ('[tables.t]\nblank = "-"', "blank leads to blank"),
        ('[tables.t.codes]\nAA = "ZZ"\nZZ = "AA"', "AA leads to ZZ leads to AA"),
        (STEP + '[codes]\nAA = "ZZ"\nZZ = "AA"', "AA leads to ZZ leads to AA"),
        (STEP + '[values]\na = "b"\nb = "a + 1"', "a needs b needs a"),
        (STEP + '[tables.n]\nholds = "numbers"\nrow = "n"', "n needs n"),
        (STEP + '[tables.n]\nholds = "numbers"\nowner = "fielder(v)"\n[values]\nv = "n"', "needs"),
        ('tires_after = "tired"\n' + STEP, "tires_after needs tires_after"),
        ('tires_after = "v"\n' + STEP + '[values]\nv = "tired"', "goes round in a circle"),
        (STEP + '[rolls]\nr = "v.DIE"\n[values]\nv = "fielder(r)"', "not a way to write dice"),
    ],
)
def test_a_circle_is_a_fault(text, said):
    (fault,) = faults(text)
    assert said in fault


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (numbered("# {n} " + "x" * 100, 1000), "the limit is 100,000"),
        ("a" + ".a" * 40_000 + " = 1", "Line 2: It is longer than the limit of 2,000"),
        ("a = " + "[\n" * 5000, "nested too deeply"),
        ("[values]\n" + numbered('v{n} = "1"', 101), "limit of 100 entries"),
        (STEP + '[values]\nv = "' + "-" * 21 + '1"', "nested at most 20 deep"),
        (STEP + '[values]\nv = "1' + " or 1" * 60 + '"', "at most 300 characters"),
        (STEP + '[values]\nv99 = "1"\n' + numbered('v{n} = "v{next} + 1"', 99), "more than 80 deep"),
        (STEP + '[rolls]\nr = "9d2"', "at most 8 dice"),
        (STEP + '[rolls]\nr = "8d100"', "at most 10,000 outcomes"),
        ('[tables.t]\nroll = "4d10 as digits"', "at most 1,000 rows"),
        ('[tables.t]\nrow = "lead"\nrows = "-9999 to 9999"', "at most 1,000 rows"),
        ('[tables.t]\nrow = "lead"\ncells = { "-9999 to 9999" = "K" }', "at most 1,000 rows"),
        ('[tables.t]\nrow = "lead"\nrows = "1-999"\ncolumn = "lead"\ncolumns = "1-99"', "20,000 cells"),
        (numbered('[tables.t{n}]\nroll = "a d100, b d100"', 100), "50,000 cells in all"),
        ('[tables.t]\ncells = "K' + " or K" * 50 + '"', "at most 200 characters"),
    ],
    ids=range(15),
)
def test_each_limit_is_held(text, said):
    assert said in faults(text)[0]


def test_only_so_many_faults_are_named():
    assert len(faults(numbered("key{n} = 1", 5000))) == 50


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ('[tables.t]\nrol = "d6"', "Line 3, tables.t.rol: There is no such key here. Did you mean roll?"),
        ("[tables.t]\nby_hand = 1", "Line 3, tables.t.by_hand: It should be true or false."),
        ('[tables.t]\nroll = "d2"\ncells = ["K", "ZZ"]', "Line 4, tables.t.cells, item 2: ZZ is neither"),
        (
            '[tables.t]\nroll = "d6"\n[tables.t.cells]\n7 = "K"',
            "Line 5, tables.t.cells.7: There is no row 7.",
        ),
        ('[tables.t]\nroll = "d6"\ncells = { 1-3 = "K", 3-6 = "BB" }', "Line 4, tables.t.cells: Two cells"),
        ('[tables.t]\nrows = "1-6"', "Line 3, tables.t.rows: The table has no `row`"),
        ('[tables.t]\nrow = "outs"\nrows = "low"', "Line 4, tables.t.rows: `low` is not a row"),
        (
            '[tables.t]\nholds = "numbers"\ndefault = ""\n' + STEP,
            "Line 4, tables.t.default: That table holds",
        ),
        ('[tables.t.codes]\nZZ = ["if first: K"]', "Line 3, tables.t.codes.ZZ: It needs a last rule"),
        (STEP + '[codes]\nzz = "K"\nZZ = "BB"', "Line 6, codes.ZZ: That code is given twice."),
        (STEP + '[checks]\nK = "BB"', "Line 5, checks.K: K has a meaning already."),
        (STEP + '[ratings]\nX = { default = "" }', "Line 5, ratings.X: X (x) is a whole number"),
        (STEP + '[options]\no = { default = "a b", choices = ["a b"] }', "Line 5, options.o: `a b` is not"),
        (STEP + "[options]\no = { default = 1.5 }", "Line 5, options.o.default: It should be true, false,"),
    ],
)
def test_a_fault_is_named_by_its_place(text, fault):
    assert [own[: len(fault)] for own in faults(text)] == [fault]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            '[steps]\ns = "C0"\n[codes]\nC999 = "K"\n' + numbered('C{n} = "C{next}"', 999),
            "more than 50 tables",
        ),
        ('[steps]\ns = "F{1 / outs}"', "divides by zero"),
        ('[steps]\ns = "F{999999 * 999999}"', "past the limit"),
        ('[steps]\ns = "{result}"', "cannot be played here"),
        ('[steps]\ns = "F{fielder(outs).BATS}"', "There is no fielder 0."),
        ('[steps]\ns = "again"', "no dice were thrown"),
        ('[tables.t]\nowner = "runner(2)"', "nobody is on that base"),
        ('[tables.t]\nrow = "result"', "`result` is nothing, and the t chart has no such row."),
        ('[tables.t]\nrow = "outs + 7"\nrows = "1-6"', "`outs + 7` is 7, and the t chart has no such row."),
        ('[tables.t]\nrow = "99999"', "no such row"),
        ('[ratings]\nOLD = {}\n[steps]\ns = "F{batter.OLD + 1}"', "is a whole number, and HIGH is not"),
        ('[tables.t]\ncells = "AA K"\n[checks]\nAA = "AA go t"', "comes back to t with no fresh roll"),
    ],
    ids=range(12),
)
def test_what_only_a_reading_can_find_is_said_in_place_of_a_result(text, said):
    assert said in Matchup(text, ratings={"B": {"OLD": "HIGH"}}).gives()


@pytest.mark.parametrize(
    ("cell", "said"),
    [
        ("HR 1-7, K 6-20", "overlap at 6-7"),
        ("HR 1-7, K 10-19", "leave out 8-9 and 20"),
        ("HR 21-25, K", "never shows 21-25"),
        ("HR, K", "`HR` needs its range"),
    ],
)
def test_a_split_cell_covers_its_roll_once(cell, said):
    (fault,) = faults(f'[rolls]\ns = "d20"\n[tables.t]\nsplit = "s"\ncells = "{cell}"')
    assert said in fault


def test_a_card_cannot_lead_back_to_itself():
    matchup = Matchup('[tables.card]\nowner = "batter"', {"card": "go card"})
    assert matchup.gives() == "The reading comes back to card with no fresh roll."


def test_checks_that_leave_each_other_pending_are_each_made_once():
    assert Matchup('[steps]\ns = "AA K"\n[checks]\nAA = "ZZ BB"\nZZ = "AA HR"').gives() == "HR"


def test_the_deepest_reading_that_is_allowed_ends():
    steps = numbered('s{n} = "go s{next}"', 49) + '\ns49 = "F{v0 + 6}"'
    values = numbered('v{n} = "1 and v{next}"', 39) + '\nv39 = "1"'
    assert Matchup(f"[steps]\n{steps}\n[values]\n{values}").gives() == "F7"


def test_a_rating_keeps_its_kind_whoever_has_it():
    text = 'charts = "inside-pitch"\n[steps]\ns = "F{pitcher.PB + 1}"'
    assert Matchup(text, ratings={"P": {"PB": 7, "PB?": "1-2"}}).gives() == "F8"


_EVERYTHING = """name = "all"
our_readings = ["ERR"]
tires_after = "pitcher.LEGS"
[ratings]
LEGS = { default = 3, from = 0, to = 9 }
KNACK = { words = ["A", "B"], many = true, default = "A" }
DIE = { die = true, default = "d4" }
[options]
era = { default = "old", choices = ["old", "new"] }
[rolls]
pitch = "red d6, white d6, test d20 if needed"
extra = "d10 from 1, pitcher.DIE"
[steps]
begin = ["if tired and 'a' in batter.KNACK and extra > 9: BB", "go chart"]
[tables.mood]
holds = "words"
row = "era"
cells = { old = "calm", new = "wild" }
[tables.chart]
column = "mood"
row = "red"
split = "test"
blank = "go glove"
cells = { calm = ["ERR F8", "-", "K 1-9, BB", "again", "SB2 or K", "NAP"] }
codes = { NAP = ["if gamble = 'yes': HR", "nothing"] }
[tables.glove]
owner = "fielder(white)"
row = "bases"
default = "P{white}"
[checks]
ERR = ["if ball = 'F' and fielder(hit_to).LEGS > white: E{hit_to}", "stands"]
[calls]
steal = { go = "glove", when = "first", by = "offense" }
[decisions]
gamble = { question = "Well?", choices = ["yes", "no"] }
"""
TEXTS = [
    _EVERYTHING,
    *("\n".join(find_system(n).own_definition) for n in (*shipped_definitions(), "inside-pitch")),
]
PIECES = [re.findall(r"\w+|\W", re.sub("#.*", "", text)) for text in TEXTS]
WORDS = sorted({piece for pieces in PIECES for piece in pieces if piece[0].isalnum()})
VALUES = (
    '""',
    "[]",
    "{}",
    "0",
    "-1",
    "true",
    "1.5",
    "1979-05-27",
    '[""]',
    "[[1]]",
    "{ a = {} }",
    '"-"',
    '"{result}"',
)


def mutated(rng):
    pieces = list(rng.choice([PIECES[0], rng.choice(PIECES)]))
    words = [at for at, piece in enumerate(pieces) if piece[0].isalnum()]
    lines = "".join(pieces).splitlines()
    at = rng.randrange(len(lines))
    match rng.randrange(6):
        case 0:
            del lines[at]
        case 1:
            lines[at] = f"{lines[at].partition('=')[0]}= {rng.choice(VALUES)}"
        case kind:
            known = (ODD_TEXT, WORDS, *[[pieces[own] for own in words]] * 2)[kind - 2]
            pieces[rng.choice(words)] = rng.choice(known)
            return "".join(pieces)
    return "\n".join(lines)


def try_out(text, rng):
    """Check a definition and, if it is sound, play by it. Return how many lines were accepted."""
    file = File("x.toml", text.encode(errors="replace"), "utf-8")
    try:
        if rules_check_report(file).data()["faults"]:
            return 0
    except Refusal:
        return 0
    rules_report(None, file).written()
    game, accepted = Scorer(file, seed=rng.randrange(999), away=rng.choice(["otters", "A"]), home="foxes"), 0
    for _ in range(12):
        asks = game.show["asks"] or {}
        typed = asks.get("choices") or ["auto", "auto", "auto", "steal", "K", "3", "L", "-", "go chart"]
        with suppress(Refusal):
            game.enter(rng.choice(typed))
            accepted += 1
    return accepted


def test_the_definition_that_is_mutated_is_sound():
    assert try_out(_EVERYTHING, random.Random(0)) > 0


@pytest.mark.parametrize("seeds", [range(100), pytest.param(range(100, 1500), marks=pytest.mark.slow)])
def test_a_mutated_definition_is_refused_or_can_be_played(seeds):
    played = [try_out(mutated(rng), rng) for rng in map(random.Random, seeds)]
    assert 0 < played.count(0) < len(played)


_ATOMS = ("outs", "red", "1", "0", "'a'", "bats", "result", "batter", "mood", "batter.KNACK", "catcher.DIE")
_FORMS = ("{} + {}", "{} / {}", "{} = {}", "{} in {}", "[{}, {}]", "{} if {} else 1", "min({}, {})")
_FORMS += ("fielder({}).LEGS - {}", "runner({}) if 1 else {}", "not {} or {}")
_EXPRESSIONS = st.recursive(
    st.sampled_from(_ATOMS), lambda inner: st.builds(str.format, st.sampled_from(_FORMS), inner, inner)
)


@settings(max_examples=30, deadline=None, derandomize=True, database=None)
@given(_EXPRESSIONS | st.text(max_size=20), st.sampled_from(['row = "bases"', 'row = "era"', 'row = "red"']))
def test_any_expression_is_refused_or_can_be_played(expression, place):
    """Anything but a refusal is raised out of `try_out`, and fails the test."""
    try_out(_EVERYTHING.replace(place, f'row = "{expression}"'), random.Random(0))
