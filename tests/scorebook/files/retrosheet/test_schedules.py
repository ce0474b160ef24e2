"""Retrosheet's schedules, game logs of several years, and box-score files."""

import csv
import zipfile
from collections import Counter
from datetime import date

import pytest

from scorebook import Book, File, import_games, set_schedule
from scorebook.files.retrosheet.game_logs import read_game_log
from scorebook.league.league import League
from scorebook.refusals import Refusal
from tests.helpers.league_files import log_line
from tests.helpers.real_seasons import SEASONS, needs_seasons

HEADING = "Date,Num,Day,Visitor,League,Game,Home,League,Game,Day/Night,Postponed,Makeup\n"
GAMES = """\
"20310407","0","Mon","OTT","XL",1,"FOX","XL",1,"d","Rain","20310408; 20310409"
"20310408","0","Tue","OTT","XL",2,"FOX","XL",2,"n","Rain; No makeup played",""
"20310409","0","Wed","OTT","XL",3,"FOX","XL",3,"n","",""
"20310410","0","Thu","OTT","XL",4,"FOX","XL",4,"n","Snow; Site change","20310412"
"20310411","1","Fri","FOX","XL",5,"OTT","XL",5,"d","",""
"20310411","2","Fri","FOX","XL",6,"OTT","XL",6,"n","",""
"""
IDS = ["FOX203104091", "FOX203104092", "OTT203104111", "OTT203104112", "OTT203104120"]
BOX = "id,FOX190506050\ninfo,visteam,OTT\nstat,bline,ottxa001,0,1,1,3\n"


@pytest.fixture
def book(tmp_path):
    with Book(tmp_path / "test.book") as book:
        yield book


@pytest.mark.parametrize(
    "content",
    [
        HEADING + GAMES,
        GAMES,
        "The 2031 season\n\n" + GAMES.replace('"', "").replace("; ", " ").replace(",", ";"),
        GAMES.replace('"d",', '"d","FOX01",').replace('"n",', '"n","FOX01",'),
        {"Sheet": list(csv.reader(GAMES.splitlines()))},
    ],
    ids=["headed", "bare", "semicolons", "parks", "xlsx"],
)
def test_games_are_scheduled_as_they_were_played(book, saved, content):
    notices = set_schedule(book, "s", saved(content)).notices
    assert [game.id for game in League(book).schedule("s")] == IDS
    assert notices[-2].startswith("Put 2 postponed games on the make-up date, 1 with a site change")
    assert notices[-1] == "Left out 1 postponed game with no make-up date."


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("20310412", "20311412", "row 4, column Makeup"),
        ('"20310407","0"', '"soon","x"', "row 1, column Date"),
    ],
)
def test_a_damaged_line_is_named(book, saved, old, new, why):
    with pytest.raises(Refusal, match=why):
        set_schedule(book, "s", saved(GAMES.replace(old, new)))


@pytest.mark.slow
@needs_seasons
@pytest.mark.parametrize(("year", "ties"), [(1927, 8), (1982, 1), (2023, 0)])
def test_a_real_schedule_has_the_game_logs_games_but_for_the_replays_of_ties(book, year, ties):
    set_schedule(book, "s", File.at(SEASONS / f"{year}/{year}schedule.csv"))
    planned, played = (
        Counter((game.date, game.away.id, game.home.id) for game in games)
        for games in (League(book).schedule("s"), read_game_log(File.at(SEASONS / f"{year}/gl{year}.txt")))
    )
    assert planned <= played
    assert (played - planned).total() == ties


def test_a_schedule_and_a_game_log_are_told_apart_by_the_runs(book, saved):
    assert "5 games" in set_schedule(book, "s", saved(GAMES.replace('"Mon"', '"Mon."'))).summary
    with pytest.raises(Refusal, match="It has 12 fields"):
        set_schedule(book, "s", saved(",".join(log_line("19510504").split(",")[:12])))


def test_a_schedule_is_not_imported_as_a_game_log(book, saved):
    with pytest.raises(Refusal, match="is a schedule"):
        import_games(book, saved(HEADING + GAMES))


@pytest.mark.parametrize(("serial", "day"), [("30046", date(1982, 4, 5)), ("9964.75", date(1927, 4, 12))])
def test_a_date_may_be_a_spreadsheets_serial_number(book, saved, serial, day):
    notices = set_schedule(book, "s", saved(f"date,away,home\n{serial},A,H")).notices
    assert League(book).schedule("s")[0].date == day
    assert f"{serial} is {day}" in notices[-1]


def test_a_year_is_no_serial_number(book, saved):
    with pytest.raises(Refusal, match="1982 is not a day"):
        set_schedule(book, "s", saved("date,away,home\n1982,A,H"))


def test_a_game_log_makes_a_season_of_each_year(book, saved):
    file = saved(log_line("19511004") + log_line("19771011") + log_line("19771012"))
    with pytest.raises(Refusal, match="2 years, from 1951 to 1977"):
        import_games(book, file, season="s")
    with pytest.raises(Refusal, match="2 years, from 1951 to 1977"):
        set_schedule(book, "s", file)
    assert not League(book).seasons()
    assert "seasons 1951 and 1977: 3 games" in import_games(book, file).notices[0]
    assert [len(League(book).schedule(year)) for year in ("1951", "1977")] == [1, 2]
    assert (
        "replaces the earlier schedule of season 1977"
        in import_games(book, saved(log_line("19770501"))).notices[0]
    )


def test_a_box_score_file_gets_one_message(book, save, tmp_path):
    path = save(BOX * 3, "boxes/1905.EBA")
    with zipfile.ZipFile(tmp_path / "boxes.zip", "w") as archive:
        archive.write(path, path.name)
    for given in (path, path.parent, tmp_path / "boxes.zip", save(BOX * 3, "renamed.txt")):
        (message,) = import_games(book, File.at(given)).skipped
        assert "is a box-score file. It has no plays" in message
