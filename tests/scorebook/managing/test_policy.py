"""The other manager's policy, one rule at a time. He manages the home team."""

import datetime
from dataclasses import replace

import pytest

from projections import audit_report, game_state, log_report, verify_report
from scorebook import File, NewGame, Refusal, Side, import_roster, put_player_out
from scorebook.game.events import Substituted
from tests.helpers.league_files import BATTERS

STAFF = """name,pos,throws,G,GS,SV,IP,ERA
Sam Ace,SP,R,30,30,0,200,3.00
Sid Two,SP,L,30,30,0,200,4.00
Cy Closer,RP,R,60,0,35,60,2.00
Gus Good,RP,R,60,0,0,60,2.50
Lon Long,RP,R,20,0,0,60,4.50
Bud Bad,RP,R,60,0,0,60,6.50
"""
BENCH = "Pat Slugger,OF,L,100,.950\nUri Utility,IF,R,100,.500\nCal Spare,C,R,100,.990"
BATS = "\n".join(
    ["name,pos,bats,PA,OPS", *(f"Hal {name},{at},R,600,.620" for name, at in BATTERS.items()), BENCH]
)


@pytest.fixture
def play(book):
    import_roster(book, File("staff.csv", f"{BATS}\n{STAFF}".encode()), "H")

    def play(script, *options, rules="plain"):
        game = book.new(
            NewGame("A", "H", rules, options=options, solo=Side.AWAY, home_starter="ace")
        ).history.id
        for line in script.split("  "):
            history = book.enter(game, line).history
        return history

    return play


def suggested(history):
    return (game_state(history)["suggestion"] or {"text": ""})["text"]


def innings(count):
    """So many innings in which nobody scores, and the visitors have a hit."""
    return "  ".join(["S8  6-4-3  K  K  K  K"] * count)


KNOCKED_OUT = "  ".join(["HR"] * 7)


def test_he_suggests_with_his_reason_and_any_other_line_plays_on(book, play):
    assert suggested(play("  ".join(["HR"] * 6))) == ""
    history = play(KNOCKED_OUT)
    assert suggested(history) == "H would bring in Lon Long to pitch: Sam Ace has allowed 7 runs."
    assert book.enter(history.id, "K").history.game.state.defense.pitcher == "sam-ace"


def test_one_key_accepts_and_the_move_is_recorded_as_automatic(book, play):
    history = play(f"{KNOCKED_OUT}  y  K")
    (change,) = (entry.event for entry in history.raw if isinstance(entry.event, Substituted))
    assert (change.kind, change.automatic, change.spot.player) == ("substituted.2", True, "lon-long")
    assert "(automatic: Sam Ace has allowed 7 runs)" in " ".join(log_report(history).written().split())
    assert [own["kind"] for own in audit_report(history).data()["findings"]] == ["automatic"]
    assert not verify_report(book).data()["games"][0]["problem"]
    with pytest.raises(Refusal, match="suggests nothing"):
        book.enter(history.id, "y")


def test_with_the_option_he_acts_and_undo_overrules_him_alone(book, play):
    history = play(KNOCKED_OUT, "manager=act")
    assert (history.game.state.defense.pitcher, history.raw[-1].stamp.seat) == ("lon-long", "automatic")
    state = book.enter(history.id, "undo").history.game.state
    assert (state.defense.pitcher, state.score.away) == ("sam-ace", 7)


def test_he_can_be_turned_off(play):
    assert suggested(play(KNOCKED_OUT, "manager=off")) == ""


def test_he_never_uses_a_man_who_is_out(book, play):
    put_player_out(book, "H", "long")
    assert "Lon Long" not in (text := suggested(play(KNOCKED_OUT)))
    assert "bring in" in text


def test_a_new_pitcher_faces_three_batters(play):
    history = play(f"{innings(7)}  sub p bad  HR  HR")
    assert suggested(history) == ""
    assert "Bud Bad has faced 3 batters" in suggested(play(f"{innings(7)}  sub p bad  HR  HR  BB"))


def test_a_no_hitter_stays_in(play):
    walks = "  ".join(["BB  BB  K  K  K  K  K  K"] * 8)
    assert suggested(play(walks)) == ""
    assert "Sam Ace has faced 40 batters" in suggested(play(walks.replace("BB", "S8", 1)))


@pytest.mark.parametrize(
    ("runs", "reliever"), [(1, "their closer, Cy Closer,"), (4, "Gus Good"), (8, "Bud Bad")]
)
def test_the_reliever_fits_the_score(play, runs, reliever):
    tired = "  ".join(["S8  BB  K  K  K  K  K  K"] * 7)
    history = play(f"{tired}  K  K  K  {'HR  ' * runs}K  K  K")
    assert f"bring in {reliever} to pitch" in suggested(history)


def test_late_and_close_he_pinch_hits_but_keeps_his_spare_catcher_and_mends_the_defense(book, play):
    assert suggested(play(f"{innings(5)}  HR  K  K  K")) == ""
    history = play(f"{innings(6)}  HR  K  K  K", "manager=act")
    assert history.game.runner(0).name == "Pat Slugger"
    for line in ("K", "K", "K"):
        history = book.enter(history.id, line).history
    field = history.game.state.defense.field
    assert field.index("pat-slugger") in (7, 8, 9, 10) if "pat-slugger" in field else "uri-utility" in field


def test_he_hits_for_a_pitcher_who_is_done_and_then_names_another(book, play):
    history = play("  ".join(["S8  BB  K  K  K  K  K  K"] * 7 + ["K  K  K  K  K  up 9"]), "dh=false")
    assert "to bat for Sam Ace: the pitcher is done for the day" in suggested(history)
    for line in ("y", "K"):
        history = book.enter(history.id, line).history
    assert "to pitch: the last pitcher has left the game" in suggested(history)


def calls(book, rules, script, *options):
    """What he suggests in this spot, over games of many ids."""
    for number in range(25):
        game = book.new(
            NewGame("otters", "foxes", rules, f"{rules}{number}", options=options, solo=Side.HOME)
        ).history.id
        for line in script.split("  "):
            history = book.enter(game, line).history
        yield history


def test_a_steal_goes_to_the_chart_where_the_rules_have_one(book):
    history = next(own for own in calls(book, "inside-pitch", "BB") if suggested(own))
    assert "Nico Ashby is safe 85% of the time" in suggested(history)
    history = book.enter(history.id, "y").history
    assert (game_state(history)["asks"]["dice"], history.raw[-1].event.automatic) == (["d20"], True)


def test_with_no_chart_his_call_stands_until_the_result_is_typed_or_it_is_cancelled(book):
    tried = [own for own in calls(book, "brar", "BB") if suggested(own)]
    assert 0 < len(tried) < 15
    history = book.enter(tried[0].id, "y").history
    assert (game_state(history)["calls"], suggested(history)) == (["steal"], "")
    history = book.enter(history.id, "cancel").history
    assert (game_state(history)["calls"], suggested(history)) == ([], "")


def test_a_slow_runner_stays_and_a_pitcher_bunts(book):
    assert not any("steal" in suggested(own) for own in calls(book, "inside-pitch", "K  K  up 4  BB"))
    bunts = [suggested(own) for own in calls(book, "plain", "up 8  BB", "dh=false")]
    assert bunts.count("Harbor Otters would bunt: the pitcher is up.") > 15


def test_in_brar_his_runners_still_always_go(play):
    decisions = [own.event for own in play("K  K  K  BB  S7", rules="brar").raw][-1]
    assert (decisions.choice, decisions.automatic) == ("send", True)


def test_a_correction_tells_of_a_change_that_he_made_on_the_old_reading(book, play):
    notices = book.enter(play(KNOCKED_OUT, "manager=act").id, "fix K").notices
    (notice,) = (own for own in notices if "Sam Ace has allowed 7 runs, and stands" in own)
    line = notice.partition("To take it back: ")[2]
    assert book.enter("g1", line).history.game.state.defense.pitcher == "sam-ace"


def test_a_correction_lets_his_call_lapse(book):
    for day in range(1, 20):
        request = NewGame("otters", "foxes", "brar", solo=Side.HOME, options=["dh=false", "manager=act"])
        game = book.new(replace(request, date=datetime.date(2024, 4, day))).history.id
        for line in [*["K"] * 13, "BB"]:
            history = book.enter(game, line).history
        if history.game.calls:
            break
    assert [call.call for call in history.game.calls] == ["bunt"]
    assert book.enter(game, "fix K").history.game.calls == ()
