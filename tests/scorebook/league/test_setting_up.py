"""A league's rosters from one file, its schedule, and a real season's divisions."""

from collections import Counter

import pytest

from scorebook.league.real_divisions import real_division
from tests.helpers.event_files import IDLE, event_file
from tests.helpers.league_files import log_line
from tests.helpers.mail import HOME_WIN


def test_one_file_makes_every_roster_with_its_name_and_division(office):
    table = office.json("standings --season s")
    assert [(own["division"], own["name"]) for own in table] == [
        ("East", "Ants"),
        ("East", "Bees"),
        ("West", "Cats"),
        ("West", "Dogs"),
    ]
    assert (len(office.roster("dogs")), office.roster("dogs")["Dog Cole"]) == (14, {"BR": -10})


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("name,pos  Al,C", "no `team` column"),
        ("team,name  A,Al Ames  ,Bo Burr", "row 3, column team: Bo Burr has no team"),
        ("team,division,name  A,East,Al Ames  a,West,Bo Burr", "Row 2 has East"),
        ("team,name  Ants,Al Ames  Ants.,Bo Burr", "row 3, column team: Row 2 has Ants for"),
    ],
)
def test_a_league_file_that_leaves_doubt_is_refused_whole(desk, tmp_path, text, why):
    (path := tmp_path / "all.csv").write_text(text.replace("  ", "\n"))
    done = (book := desk("b")).run("roster import --season s", path)
    assert (done.status, why in done.err, book.book.store.last_position()) == (1, True, 0)


def test_the_schedule_shows_results_and_who_owes_games(office):
    for _ in range(2):
        office.play(HOME_WIN, "--next", "--team", "ANT")
    shown = office.json("schedule")
    assert [own["status"] for own in shown["games"]] == [
        "final",
        "owed",
        "final",
        "owed",
        "to play",
        "to play",
    ]
    assert (shown["games"][0]["away_runs"], shown["games"][0]["home_runs"]) == (0, 1)
    owing = {own["team"]: (own["owes_home"], own["owes_away"]) for own in shown["teams"]}
    assert owing == {"DOG": (2, 0), "CAT": (0, 2), "ANT": (0, 0), "BEE": (0, 0)}
    assert len(office.dates("--owed", "--due", "1990-04-07")) == 4


def test_a_made_schedule_is_played_like_any_other(office):
    assert (
        "9 at home, and 6 against each other team"
        in office.run("season schedule s --games 18 --start 1991-04-01").err
    )
    office.play()
    assert Counter(own["status"] for own in office.dates()) == {"final": 1, "owed": 1, "to play": 34}


@pytest.mark.parametrize(
    ("team", "year", "league", "division"),
    [
        ("MIL", 1971, "A", "AL West"), ("MIL", 1982, "A", "AL East"), ("MIL", 1997, "", "AL Central"),
        ("MIL", 1998, "N", "NL Central"), ("ATL", 1993, "NL", "NL West"), ("ATL", 1994, "NL", "NL East"),
        ("HOU", 2012, "", "NL Central"), ("HOU", 2013, "", "AL West"), ("NYA", 1968, "A", "AL"),
        ("KCM", 1927, "NN1", "NN1"), ("XYZ", 1982, "", ""),
    ],
)  # fmt: skip
def test_a_real_team_has_the_division_of_its_year(team, year, league, division):
    assert real_division(team, year, league) == division


def test_a_replay_has_the_divisions_of_its_event_files_or_its_game_log(desk, tmp_path):
    game = event_file(
        "HR " + IDLE * 18, game="MIL198204150", visteam="TEX", hometeam="MIL", date="1982/04/15"
    )
    for name, text in (("1982MIL.EVA", game), ("gl1982.txt", log_line("19820415", "TEX", "MIL"))):
        (path := tmp_path / name).write_text(text)
        (book := desk(name)).do("import", path)
        book.do("season set s --replay-of 1982")
        assert [(own["division"], own["team"]) for own in book.json("standings --season s")] == [
            ("AL East", "MIL"),
            ("AL West", "TEX"),
        ]
