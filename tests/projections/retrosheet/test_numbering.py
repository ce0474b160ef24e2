"""Retrosheet numbers a lone game 0, and the games of a doubleheader 1 and 2."""

import re

import pytest

import projections
import scorebook
from scorebook import Book, File
from tests.helpers.leagues import IDLE, league  # noqa: F401 - a fixture

# ruff: noqa: F811


def exported(league, folder):
    projections.export_event_files(league.book, folder)
    text = (folder / "2026HHH.EVN").read_text()
    return list(zip(re.findall("id,HHH2026(.*)", text), re.findall("info,number,(.*)", text), strict=True))


def test_a_doubleheader_is_numbered_1_and_2(league, tmp_path):
    for day in (2, 1, 2):
        league.game(f"{IDLE}HR", "AAA at HHH", f"2026-04-0{day}")
    assert exported(league, tmp_path / "out") == [("04010", "0"), ("04021", "1"), ("04022", "2")]


@pytest.mark.slow
@pytest.mark.parametrize("games", [10, 12])
def test_many_games_in_a_day_come_back_in_their_order(league, tmp_path, games):
    for runs in range(1, games + 1):
        league.game("HR  " * runs + IDLE * 2, "AAA at HHH")
    exported(league, tmp_path / "out")
    with Book(tmp_path / "back.db") as back:
        scorebook.import_games(back, File.at(tmp_path / "out"))
        assert [game["away_runs"] for game in projections.games_report(back).data()] == [*range(1, games + 1)]


def test_the_second_game_is_number_2_when_exported_alone(league, tmp_path):
    second = [league.game(f"{IDLE}HR", "AAA at HHH") for _ in range(2)][1]
    projections.export_event_files(league.book, tmp_path / "out", second)
    assert "id,HHH202604012" in (tmp_path / "out" / "2026HHH.EVN").read_text()


def test_a_game_that_has_become_the_first_of_two_is_not_imported_twice(league, tmp_path):
    with Book(tmp_path / "back.db") as back:
        for script, unchanged in ((f"{IDLE}HR", 0), (f"HR  {IDLE * 2}", 1)):
            league.game(script, "AAA at HHH")
            exported(league, tmp_path / "out")
            done = scorebook.import_games(back, File.at(tmp_path / "out"))
            assert (done.new, done.unchanged, done.skipped) == (1, unchanged, [])
