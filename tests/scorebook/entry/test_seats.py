"""Two managers: whose each line is, and what needs the other's consent."""

import random

import pytest

from projections.audit.game import audit_game
from projections.audit.verify import verify_games
from projections.game.box import box_score
from projections.game.situation import situation, situation_json
from projections.render.box import box_json
from projections.retrosheet import retrosheet_files
from scorebook import File, import_games
from scorebook.actions.entering import enter_line
from scorebook.actions.new_game import NewGame
from scorebook.baseball.field import Side
from scorebook.book import Book
from scorebook.entry.seats import open_request
from scorebook.files.game_file import file_lines
from scorebook.game.events import DecisionMade, DiceRolled, RatingGiven
from scorebook.refusals import Impossible, NotYours
from tests.helpers.generator import game_lines
from tests.helpers.scorer import NOON, Scorer

SEATS = {"A": Side.AWAY, "H": Side.HOME}
IP = "inside-pitch"
THROWN_OUT = "A BB  A S8  A send  H throw  H 773"  # doubles above the CTA of 30


class Table:
    """A game between A and H. Each line of a script begins with the manager who enters it."""

    def __init__(self, book):
        self.book = book

    def start(self, script="", rules="brar", *options):
        self.book.new(NewGame("A", "H", rules, "g", options=options))
        return self.enter(script)

    def enter(self, script, **more):
        for line in filter(None, script.split("  ")):
            enter_line(self.book, "g", line[2:], manager=SEATS[line[0]], **more)
        return self

    def refuses(self, *lines):
        for line in lines:
            with pytest.raises(NotYours):
                self.enter(line)
        return self

    @property
    def history(self):
        return self.book.history("g")

    @property
    def show(self):
        return situation_json(situation(self.history))

    @property
    def asked(self):
        asks = self.show["asks"]
        return asks and (asks["side"], asks["kind"])

    @property
    def waits(self):
        return open_request(self.history) is not None


@pytest.fixture
def table(tmp_path):
    with Book(tmp_path / "book.db", clock=lambda: NOON, roller=lambda die: die.faces[-1]) as book:
        yield Table(book)


def test_in_brar_the_offense_declares_and_then_the_defense_which_rolls(table):
    table.start("A BB").refuses("H S8", "H hnr", "A S8 send throw", "A S8 send throw 773").enter("A S8")
    assert table.refuses("H send", "H hold", "H throw").asked == ("away", "decision")
    assert table.enter("A send").refuses("A throw", "A cutoff").asked == ("home", "decision")
    assert table.enter("H throw").refuses("A 773", "A auto").asked == ("home", "roll")
    assert table.enter("H 773").show["outs"] == 1
    seats = [entry.stamp.seat for entry in table.history.raw[3:]]
    assert seats == ["away", "away", "home", "home", "home"]  # result, send, throw, roll, play


def test_in_inside_pitch_each_makes_his_own_calls_and_gives_his_own_ratings(table):
    table.start("A BB", IP)
    table.refuses("A in", "A dp G6", "A pickoff", "H steal", "H bunt", "H strategy", "H hnr", "H RP", "H G6")
    table.refuses("H rate R1 BR=1", "A rate SS RANGE=1", "H dice 3 5 14")
    assert table.enter("H in  A hnr  A rate R1 BR=5  H rate SS RANGE=4  A RP").show["calls"] == [
        "in",
        "hnr",
        "rp",
    ]


def test_each_changes_only_his_own_team(table):
    table.start("A BB").refuses("A sub p Ames", "H sub ph Ames", "H sub pr Ames", "A sub ph Bo, p Ames")
    show = table.enter("H sub p Ames  A sub ph Bo").show
    assert (show["pitcher"], show["batter"]) == ("ames", "bo")


def test_the_card_passes_to_the_other_side_with_the_bat(table):
    assert table.start("A K  A K  A K").refuses("A K").enter("H HR").show["score"] == {"away": 0, "home": 1}


def test_the_defense_may_enter_an_intentional_walk_or_a_pickoff(table):
    assert table.start("H IBB  H PO1").show["outs"] == 1


@pytest.mark.parametrize("rules", ["brar-advanced", pytest.param(IP, marks=pytest.mark.slow)])
def test_a_whole_game_has_every_answer_from_its_own_side_and_scores_as_one_scorers(table, rules):
    """Each line is offered to both managers, and whatever is asked is allowed."""
    alone, rng = Scorer(rules), random.Random(1)
    table.start("", rules)
    for line in game_lines(random.Random(8), rules):
        first, second = rng.sample("AH", 2)
        try:
            table.enter(f"{first} {line}")
        except NotYours:
            first, second = second, first
            try:
                table.enter(f"{first} {line}")
            except NotYours:  # it speaks for both
                table.book.enter("g", line)
        if table.waits:
            table.enter(f"{second} allow")
        alone.enter(line)
    answers = [
        (entry.event.side.value, entry.stamp.seat)
        for entry in table.history.raw
        if isinstance(entry.event, DiceRolled | DecisionMade | RatingGiven)
        and not entry.stamp.line.startswith("fix")
    ]
    assert set(answers) - {("away", "scorer"), ("home", "scorer")} == {("away", "away"), ("home", "home")}
    box = box_json(box_score(table.history))
    assert (box["away"], box["home"]) == (alone.box["away"], alone.box["home"])
    assert verify_games(table.book, ["g"])[0].problem == ""


@pytest.mark.parametrize(
    ("rules", "script", "line"),
    [
        ("brar", "A K", "A undo"),
        ("brar", "A K  A K  A K", "A fix BB"),
        ("brar", "A BB  A S8 send", "A fix S9"),
        ("brar", THROWN_OUT, "H undo"),
        ("brar", THROWN_OUT, "A dispute 2 by Ann because it was 37"),
        (IP, "H in", "H cancel"),
    ],
)
def test_a_slip_of_ones_own_or_a_dispute_needs_nobody(table, rules, script, line):
    assert not table.start(script, rules).enter(line).waits


@pytest.mark.parametrize(
    ("rules", "script", "line"),
    [
        ("brar", THROWN_OUT, "A undo"),
        ("brar", "A BB  A S8 send", "H undo"),
        ("brar", "A BB  A S8 send  H throw", "A fix HR"),
        ("brar", THROWN_OUT, "A fix S9"),
        ("brar", THROWN_OUT, "H fix send throw 993"),
        ("brar", "A BB  A K", "A fix S8 send cutoff"),
        ("brar", "A K", "H fix 6-3"),
        ("brar", "H IBB", "H fix K"),
        (IP, "A K", "A fix in BB"),
        (IP, "H in", "A cancel"),
        (IP, "A BB  A hnr", "H cancel"),
        ("brar", "A K", "A amend 1 HR because I misread it"),
        ("brar", "A K", "H sub p Ames since 1"),
        ("brar", "A K  A dispute 1 by Ann because so", "H deny d1 because not so"),
        ("brar", "A K", "A end rain"),
        ("brar", "A K", "A up 5"),
        ("brar", "A K  H undo  A allow  A K  A amend 1 BB because so  H allow", "A undo"),
        ("brar", "A S? auto", "A undo"),
        ("brar", "A S? auto", "A fix D? auto"),
        ("brar", "A BB  A S8 send  H throw auto", "H undo"),
    ],
)
def test_a_line_that_touches_the_other_side_or_a_drawn_roll_waits_for_consent(table, rules, script, line):
    before = table.start(script, rules).history.moments
    asker, other = line[0], "H" if line[0] == "A" else "A"
    assert table.enter(line).refuses(f"{asker} allow").waits
    assert table.history.moments == before
    assert (table.enter(f"{other} refuse").waits, table.history.moments) == (False, before)
    assert table.enter(f"{line}  {other} allow").history.moments != before
    last = table.history.raw[-1].stamp
    assert (last.seat, last.line) == (SEATS[asker].value, line[2:])


def test_one_managers_auto_does_not_roll_the_others_dice(table):
    table.start("A rate B BR=3  H rate LF ARM=0 ERROR=5  A ET? S+7", IP)
    assert table.asked == ("home", "roll")  # the error check
    assert table.enter("H auto").asked == ("away", "roll")  # the runners' dice


def test_where_the_program_throws_every_die_neither_can_have_another(table):
    table.start("A BB  A S8 send  H throw", "brar", "dice=auto")
    assert table.show["outs"] == 1  # 99 is doubles
    for line in ("H undo", "A undo", "H fix send throw", "A fix S9"):
        assert (table.enter(line).waits, table.show["outs"]) == (True, 1)


@pytest.mark.parametrize("then", ["A K", "H note hm", "A refuse", "H refuse"])
def test_a_request_lapses_with_the_next_line(table, then):
    table.start(f"{THROWN_OUT}  A undo  {then}")
    with pytest.raises(Impossible, match="Nothing is waiting"):
        table.enter("H allow")


def test_a_line_that_would_be_refused_is_not_put_to_the_other_side(table):
    with pytest.raises(Impossible):
        table.start("A K").enter("H fix SB2")
    assert not table.waits


def test_undo_passes_over_requests_and_answers(table):
    table.start("A K  A BB  H undo  A refuse  A undo")
    assert (table.show["outs"], table.show["bases"]["1"]) == (1, None)
    assert table.enter("H undo  A allow").show["outs"] == 0
    with pytest.raises(Impossible, match="nothing to undo"):
        table.enter("A undo")


def test_each_seat_has_its_own_ids_and_a_retried_request_or_answer_is_harmless(table):
    table.start("A K  A K")
    for line in ("H undo", "H undo", "A allow", "A allow", "H undo"):
        table.enter(line, command="1")
    assert (table.show["outs"], table.waits) == (1, False)


def test_the_audit_and_the_exports_see_through_consent(table, tmp_path):
    table.start(f"{THROWN_OUT}  A undo  H refuse  A undo  H allow  H 000  H undo  H 220  A end rain")
    found = [finding.kind for finding in audit_game(table.history).findings]
    assert found.count("reroll") == 2  # his own second thought is listed too
    records = "".join(retrosheet_files([table.history]).values()).splitlines()
    _, single = (record for record in records if record.startswith("play,"))
    assert single.endswith(".1-3")  # 22 is below the CTA of 30
    (tmp_path / "g.jsonl").write_bytes(b"".join(file_lines([table.book.sealed("g")])))
    with Book(tmp_path / "other.db") as other:
        import_games(other, File.at(tmp_path / "g.jsonl"))
        assert verify_games(other, ["g"])[0].problem == ""
        assert Table(other).enter("H allow").show["final"]


LOADED = "A BB  A BB  A BB"


@pytest.mark.parametrize(
    ("rules", "before", "line"),
    [
        ("plain", "A BB  A BB", "H IBB 2X3(2-5) 1X2(5-4) BX2(4-6)"),
        ("plain", "A D8", "H IBB 2X3(2-5)"),
        ("plain", "A D8", "H IBB 2-3"),
        ("plain", "A BB  A BB", "H PO1 2X3(3-5)"),
        ("plain", "A BB  H IBB", "H fix IBB 1X2(2-4)"),
        ("brar", "A D8", "A S8 2-H"),
        ("brar", "A BB", "A S9 1-3"),
        ("brar", "A BB  A S8 hold", "A fix S8 1-3"),
        (IP, "A BB", "A S8 1-H"),
    ],
)
def test_a_line_that_does_more_than_its_seat_may_waits_for_consent(table, rules, before, line):
    state = table.start(before, rules).history.game.state
    assert (table.enter(line).waits, table.history.game.state) == (True, state)
    assert table.enter(f"{'A' if line[0] == 'H' else 'H'} allow").history.game.state != state


@pytest.mark.parametrize(
    ("rules", "before", "line"),
    [
        ("plain", LOADED, "H IBB"),
        ("plain", "A BB", "H PO1"),
        ("plain", "A BB", "H POCS2(1-3-6)"),
        ("plain", "A D8", "A S8 2-H"),
        ("brar", "A D8", "A S8 2-3"),
        ("brar", "A BB", "A S9 1-2"),
    ],
)
def test_a_line_that_passes_over_nothing_of_the_others_needs_none(table, rules, before, line):
    assert not table.start(before, rules).enter(line).waits


def test_the_team_in_the_field_cannot_pick_a_side_off_alone(table):
    table.start("A BB  A BB  H PO1")
    assert (table.show["outs"], open_request(table.history)) == (1, None)
    table.enter("H PO2")
    assert (table.show["outs"], open_request(table.history).line) == (1, "PO2")
