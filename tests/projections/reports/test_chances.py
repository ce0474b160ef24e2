"""Run expectancy in a season, and the chance of winning in a game's reports."""

import re

import pytest

from projections import audit_report, card_file, chances_report, expectancy_report, log_report
from scorebook import Book
from tests.helpers.leagues import league  # noqa: F401 - a fixture
from tests.helpers.real_seasons import imported, needs_seasons
from tests.helpers.scorer import Scorer

# ruff: noqa: F811

# As Greg Stoll counted them, with none, one and two out.
COUNTED = {
    "1982": {
        "0": (0.478, 0.250, 0.094),
        "1": (0.867, 0.508, 0.215),
        "2": (1.081, 0.656, 0.316),
        "12": (1.442, 0.896, 0.424),
    },
    "2023": {
        "0": (0.527, 0.279, 0.106),
        "1": (0.923, 0.550, 0.246),
        "2": (1.196, 0.739, 0.322),
        "12": (1.504, 0.966, 0.483),
    },
}
WALK_OFF = "K  K  K  BB  K  K  HR"


def by_situation(lines, key="runs"):
    return {(line["runners"], line["outs"]): line[key] for line in lines}


def test_the_usual_figures_lie_between_those_of_two_real_seasons_and_need_no_book(league):
    usual = by_situation(league.json("expectancy"))
    assert len(usual) == 24
    for runners in COUNTED["1982"]:
        for outs, both in enumerate(zip(COUNTED["1982"][runners], COUNTED["2023"][runners], strict=True)):
            assert min(both) - 0.01 < usual[runners, outs] < max(both) + 0.01
    assert not league.path.exists()


def test_a_season_is_counted_play_by_play_without_the_half_inning_that_a_run_could_end(league):
    league.game("BB  HR  K  K  K  D7  K  K  K")
    done = league.run("expectancy --season s --format json")
    runs, times = by_situation(done.json), by_situation(done.json, "times")
    assert (runs["0", 0], times["0", 0]) == (1, 2)  # two runs followed the first, and none the second
    assert (runs["1", 0], runs["0", 1], times["2", 0]) == (2, 0, 0)
    assert "20 situations that never came up" in done.err


def test_a_season_with_nothing_to_count_is_refused(league):
    league.game("BB")
    assert "no finished half-inning" in league.run("expectancy --season s").err
    assert "no season t" in league.run("expectancy --season t").err


def test_a_game_uses_the_expectancies_that_its_season_names_and_keeps_them(league):
    league.game("HR  " * 60 + "K  K  K  K  K  K", season="wild")
    league.do("season set s --expectancy wild")
    usual, wild = league.game("HR", innings=9, season="t"), league.game("HR", innings=9)
    league.do("season set s --expectancy", "")
    assert league.json(f"show {usual}")["win"] < league.json(f"show {wild}")["win"] < 0.5


@pytest.mark.slow
@needs_seasons
@pytest.mark.parametrize("year", COUNTED)
def test_a_real_season_agrees_with_an_independent_count(year, tmp_path_factory):
    with Book(imported(year, tmp_path_factory)) as book:
        runs = by_situation(expectancy_report(book, season=year).data())
    for runners, figures in COUNTED[year].items():
        assert [runs[runners, outs] for outs in range(3)] == pytest.approx(figures, abs=0.05)


def test_each_play_starts_where_the_last_ended_and_the_walk_off_is_a_turning_point():
    chances = chances_report(Scorer("plain", "innings=1").enter(WALK_OFF).history).data()
    plays = chances["plays"]
    assert [play["before"] for play in plays] == [0.5, *(play["after"] for play in plays[:-1])]
    assert plays[-1]["after"] == 1
    assert "7" in chances["turning_points"]
    assert len(chances["turning_points"]) <= 5


def test_the_html_card_draws_the_chance_with_a_mark_for_each_turning_point_and_names_as_text():
    history = Scorer("plain", "innings=1", home='<i>"H"').enter(WALK_OFF).history
    (chart,) = re.findall('<svg class="win-chart".*?</svg>', card_file(history, "html").data.decode())
    assert re.findall('href="#play-(.*?)"', chart) == chances_report(history).data()["turning_points"]
    assert len(re.search('<polyline points="(.*?)"', chart)[1].split()) == 8
    assert "<i>" not in chart


def test_a_disputed_play_says_how_much_it_moved_the_game():
    history = Scorer("plain", "innings=1").enter(WALK_OFF, "dispute 7 by Sam because it was foul").history
    for report in (audit_report(history), audit_report(history, 7), log_report(history)):
        assert re.search(
            r"Play 7 moved the chance of winning for H from \d\d% to 100%", " ".join(report.written().split())
        )
    assert log_report(history).written().count("moved the chance") == 1


def test_an_amended_play_says_how_much_it_moves_the_game_now_and_did_before(league):
    game = league.game("K", innings=9)
    said = league.do(f"amend {game} 1 HR --reason misread")
    pattern = r"for A from 50% to \d\d% \(\+.*?\)\. Before, it moved it from 50% to 4\d% \(-"
    assert re.search(pattern, said)
    assert re.search(pattern, league.json(f"audit {game}")["findings"][0]["text"])
