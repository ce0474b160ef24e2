"""Import gives back the box score of an exported game, and Chadwick reads the same figures from it."""

from datetime import date, timedelta

import pytest

from projections.retrosheet import retrosheet_files
from tests.helpers.exported_games import AWKWARD_LINEUP, games
from tests.helpers.leagues import IDLE, League, league  # noqa: F401 - a fixture
from tests.helpers.retrosheet_readers import box_without_ids, check_export, export, imported, rows
from tests.helpers.scorer import Scorer

SCRIPTS = (
    # Lineups and changes
    "sub p Early  sub lf Late  S8  K  K  K  K",
    "sub ph Leadoff  S8  sub pr Quick  SB2  S8 2-H  K  K  K  6-3  F8  K",
    "sub lf h-9  F7  K  K  K  K  K  K",
    "sub p Ames at 3-1  BB  HR  sub ph Bell at 1-2  K",
    "up a-3  S8  HR  K",
    # The scorer's judgement
    "T9  S8 3-H(NR)(UR)  T9 1-H(TUR)  E6 3-H(RBI)(ER)",
    "HR  K  K  K  K  sub p Ames  K  K  K  K  K  sub p Bell  K  K  K  rule win Ames  rule save none",
    # A note is not taken for the comment that marks an unfinished game
    f"HR  note Game not finished.  note {'雨, ' * 300}so  end fog",
    # Each error is written once, where it keeps its assists and cancels no RBI
    "S8 BX3(2E4)",
    "BB  6-4-E3 BX3(6-5)",
    "T9  BB  S9 1X3(9-5)(E9) 3-H(RBI)",
    "K  K  BB  BB  K 2X3(4-2-5) B-1(E2)",
    "HBP B-2(E2)",
    # Steals and pickoffs together, or after another base
    "T9  BB  PO1;SBH",
    "T9  BB  POCS2;SBH",
    "D7  PB 2-H(SB)",
    "BB  BB  DI 2XH(8-2) 1X3(2-5)",
    # The third out leaves the batter short of the base that his hit was worth
    "K  K  BB  BB  T8 2XH(8-2)",
    # A tag in place of a force, and runners who are called out
    "BB  BB  BB  6-4-3 1X2(TAG)  K  K  K  K  BB  BB  5U-4-3 2X3(TAG)",
    "K  K  BB  BB  BB  6-4 1X2(TAG)",
    "T9  BB  sub p Ames  5-2-3 3XH(TAG)  HR",
    "BB  S4/BR 1X2(4)  6-4-3/RINT  T8  BB  S8 1X3(5/RINT)",
)


def scored(script, day=0, **more):
    return Scorer("plain", "innings=2", date=date(2026, 5, 1) + timedelta(day), **more).enter(script).history


@pytest.mark.slow
def test_generated_games_keep_their_figures(tmp_path):
    check_export(games(range(12)), tmp_path / "out")


@pytest.mark.slow
def test_many_generated_games_keep_their_figures(tmp_path):
    check_export(games(range(300, 420)), tmp_path / "out")


def test_rare_plays_changes_and_rulings_keep_their_figures(tmp_path):
    check_export([scored(script, day) for day, script in enumerate(SCRIPTS)], tmp_path / "out")


@pytest.mark.parametrize(
    ("script", "code"),
    [
        ("BB  6-4-3 1X2(TAG)", "64(1)3/G/DP"),
        ("T9  BB  5-2-3 3XH(TAG)", "52(3)3/G/DP.1-2"),
        ("BB  6-4-3/RINT", "64(1)3/G/DP/RINT"),
        ("BB  s4/br 1x2(4)", "S4/BR.1X2(4)"),
        ("BB  S8 1X3(5/RINT)", "S8/RINT.1X3(5)"),
        ("BB  6-4-3/RINT  amend 2 6-4-3 because no call", "64(1)3/G/GDP"),
        ("K  BB  6-4-3  amend 3 6-4-3/RINT because he slid wide", "64(1)3/G/DP/RINT"),
    ],
)
def test_the_order_of_outs_and_why_a_runner_was_called_out_are_written(script, code, tmp_path):
    history = scored(script)
    (again,) = imported(export([history], tmp_path / "out"))
    for copy in (history, again):
        assert f",,{code}\r\n" in retrosheet_files([copy])["2026HXX.EVN"]
        assert copy.plays[-1].play.outs[0].start != 0


def test_a_pitcher_who_was_his_own_dh_can_take_the_field_after_he_is_relieved(tmp_path):
    script = "K  sub p Ames  K  sub 1b 大谷 翔平  3U  K  K  HR  K  6-3"
    check_export([scored(script, home_lineup=AWKWARD_LINEUP)], tmp_path / "out")


@pytest.mark.parametrize(("change", "positions"), [("dh", "dh"), ("pr 1", "pr")])
def test_a_man_who_replaces_the_dh_on_base_comes_back_as_he_went(change, positions, tmp_path):
    (again,) = check_export([scored("BB  " * 9 + f"sub {change} Ames  HR")], tmp_path / "out")
    assert box_without_ids(again)["away"]["batting"][-1]["positions"] == positions


def test_a_dozen_games_in_one_day_each_have_an_id_and_a_number(tmp_path):
    check_export([scored("HR  " * runs) for runs in range(1, 13)], tmp_path / "out")
    assert [row["GAME_CT"] for row in rows("cwgame", tmp_path / "out")] == list(map(str, range(1, 13)))


def test_an_imported_game_is_exported_as_it_came(tmp_path):
    originals = games(range(3))
    first, second = map(retrosheet_files, (originals, imported(export(originals, tmp_path / "out"))))
    assert first.keys() == second.keys()
    for name in (name for name in first if not name.endswith(".ROS")):  # import reads no rosters
        assert second[name] == first[name]


def test_a_newcomer_to_an_imported_game_does_not_take_another_mans_id(tmp_path):
    scorer = Scorer()
    (scorer.history,) = imported(export([scored("K  sub p Al Smith  K")], tmp_path / "first"))
    check_export([scorer.enter("sub p Abe Smith  K").history], tmp_path / "second")


def test_names_keep_their_accents_commas_and_what_quotes_the_format_can_hold():
    files = retrosheet_files([scored("K", home="Águilas, S.A.", home_lineup=AWKWARD_LINEUP)])
    assert {
        'start,nunej501,"José Ñúñez",1,1,8',
        'start,x---x501,"鈴木 一朗",1,2,9',
        'start,kenjg501,"Griffey, Ken Jr.",1,4,7',
        'start,babeg501,George "Babe" Ruth,1,5,3',
        "start,oneic501,\"'Catfish', O'Neil\",1,6,2",
    } <= set(files["2026AGU.EVN"].splitlines())
    assert files["TEAM2026"].splitlines() == ['AGU,N,"Águilas,",S.A.', "AXX,N,,A"]


def test_no_line_is_too_long_for_a_reader():
    files = retrosheet_files([scored(f"K  note {'雨' * 900}")])
    assert max(map(len, files["2026HXX.EVN"].encode().splitlines())) < 1024
    assert files["2026HXX.EVN"].count("雨") == 900


def test_a_postseason_game_stays_one_and_a_traded_player_stays_one_man(league, tmp_path):  # noqa: F811
    league.game(f"HR  {IDLE}{IDLE}", "otters at foxes", "2026-04-01")
    league.do("roster trade otters Ashby --to foxes --season s")
    league.game(f"{IDLE}sub ph Ashby  HR", "otters at foxes", "2026-10-01", postseason=True)
    league.do("export --format retrosheet --out", tmp_path / "out")
    again = League(tmp_path / "again.db")
    again.do("import", tmp_path / "out")
    assert again.figures("standings", "name W") == [("Harbor Otters", 1), ("Mesa Foxes", 0)]
    homers = [again.json(f"stats batting --sort HR {flag}")[0] for flag in ("", "--postseason")]
    assert [(line["player_id"], line["HR"]) for line in homers] == [("ashbn501", 1)] * 2
