"""Slips that would put figures in the wrong place are mended, refused or mentioned."""

import pytest

from tests.helpers.event_files import GAME, IDLE, event_file
from tests.helpers.league_files import log_line, roster_text

NEW = "new --away ANT --home BEE --season s"
TEAMS = "AAA,A,Ada,Aces\nHHH,A,Hull,Hens\n"
AWAY_WIN = ("HR", *["K"] * 6)
SCORE = "season score s --away ANT --home BEE --runs 1-2 --date"


@pytest.fixture(params=["event file", "game log"])
def real(request, ok, file):
    file(TEAMS, "TEAM2026")
    if request.param == "game log":
        ok("import", file(log_line("20260501"), "gl2026.txt"))
    else:
        ok("import", file(event_file(f"HR K K K | {IDLE}", innings=1), "2026HHH.EVN"))


@pytest.fixture
def herr(ok, file):
    file(TEAMS, "TEAM2026")
    text = event_file(f"HR K K K | {IDLE}", innings=1).replace("Away 1", "Tom Herr")
    ok("import", file(text, "2026HHH.EVN"))
    ok("season set mine --rules brar --option innings=1 --replay-of 2026")


def test_a_nickname_is_the_real_seasons_team(ok, real, file, latest):
    said = ok("season set mine --replay-of 2026 --team aces --manage hens --division East=aces,hens").err
    assert "new team" not in said
    (mine,) = (own for own in ok("season list --format json").json if own["season"] == "mine")
    assert (mine["follows"], mine["manages"], list(mine["divisions"])) == ("AAA", "HHH", ["AAA", "HHH"])
    ok("roster import --team aces --season mine", file("name\nZed Zito"))
    ok("new --next --season mine")
    assert (latest().start.away.id, "zed-zito" in latest().players.away) == ("AAA", True)
    ok("stats batting --season mine --team aces")


def test_a_roster_made_under_a_nickname_is_lent_to_a_replay(ok, real, file, latest):
    ok("roster import --team aces", file("name\nZed Zito"))
    ok("new --next")
    assert (latest().start.away.id, "zed-zito" in latest().players.away) == ("AAA", True)


def test_a_roster_made_under_a_nickname_before_the_replay_is_mentioned(ok, real):
    ok("roster add hens Al --season mine")
    assert "again for the team HHH" in ok("season set mine --replay-of 2026").err


def test_stats_know_the_real_name_before_any_game(ok, herr):
    ok("stats batting --season mine --team aces")


def test_what_the_opening_totals_count_is_not_counted_silently_again(run, ok, league, file):
    ok("season totals s teams --through 1982-05-31", file("team,W,L\nANT,3,1"))
    scores = file("date,away,home,away runs,home runs\n1982-05-01,BEE,ANT,1,2")
    for done in (run(*SCORE.split(), "1982-05-31"), run("season", "scores", "s", scores)):
        assert (done.status, "counted twice" in done.err) == (1, True)
    ok(f"{SCORE} 1982-06-01")
    ok(f"{SCORE} 1982-05-31 --postseason")
    ok("season score s --away CAT --home BEE --runs 1-2 --date 1982-05-31")
    assert "counted twice" in ok(f"{NEW} --date 1982-05-31").err
    assert "counted twice" not in ok(f"{NEW} --date 1982-06-02").err
    later = ok("season totals s teams --through 1982-06-01", file("team,W,L\nANT,3,2"))
    assert "g1 and s/1, which will be counted twice" in later.err


def test_players_totals_do_not_bar_a_score(ok, league, file):
    ok("season totals s batting --team ANT --through 1982-05-31", file("name,AB\nAnt Cole,9"))
    ok(f"{SCORE} 1982-05-01")


@pytest.mark.parametrize(
    ("words", "text"),
    [
        ("season score s --away Baers --home Cubs --runs 1-2", None),
        ("new --away Baers --home Cubs --season s", None),
        ("season set s --team Baers", None),
        ("season scores s", "date,away,home,away runs,home runs\n1982-04-05,Baers,Cubs,1,2"),
        ("season schedule s", "date,away,home\n1982-04-05,Baers,Cubs"),
        ("season totals s teams", "team,W,L\nBaers,1,2"),
        ("roster import --team Baers --season s", "name\nAl"),
    ],
)
def test_a_team_that_is_new_to_a_season_is_mentioned(ok, file, words, text):
    assert "new team" not in ok("season score s --away Bears --home Cubs --runs 1-2").err
    said = ok(words, *([file(text)] if text else [])).err
    assert "Baers is a new team in season s. Did you mean Bears?" in said
    assert said.count("new team") == 1


def test_a_seasons_own_team_comes_before_a_bundled_one(ok, file, latest):
    ok("new --away otters --home foxes --season s")
    ok("roster import --team FOX --name Foxes --season s", file(roster_text("Fox")))
    ok("season score s --away Foxes --home otters --runs 2-1")
    assert [t["team"] for t in ok("stats teams --team Foxes --format json").json] == ["FOX"]
    ok("new --away Foxes --home otters --season s")
    assert latest().start.away.id == "FOX"


def test_a_new_season_is_mentioned(ok):
    ok("season set mine --limit 120")
    assert "new season, mien. Did you mean mine?" in ok("season set mien --limit 110").err
    assert "new season" not in ok("season set mine --limit 110").err


def test_labels_are_not_players(ok, file):
    text = "name,pos\nBATTERS\nBench,C\nAl,SS\nBench\nSpare men\nPitchers,,\nBo,P\nUpdated 3 May 1982"
    said = ok("roster import --team A --season s", file(text)).err
    assert "Row 6 has only a name, Spare men" in said
    ok("season totals s batting", file("team,name,AB\nA,Al,4\nA,Totals,4\nA,Opponents,30"))
    assert [p["name"] for p in ok("roster show A --format json").json] == ["Bench", "Al", "Spare men", "Bo"]
    assert "only a name" not in ok("roster import --team B", file("name\nAl\nBo")).err


def test_another_teams_roster(run, ok, league, file):
    ants = file("zitoz001,Zito,Zed,R,R,ANT,P", "ANT1982.ROS")
    done = run("roster", "import", ants, "--team", "BEE")
    assert (done.status, "the roster of Ants" in done.err) == (1, True)
    assert "gives its team" not in ok("roster import --team ants", ants).err
    assert "gives its team as ANT" in ok("roster import --team BEE", file("name,team\nAl,ANT")).err
    aces = file("youna001,Young,Al,R,R,AAA,P", "AAA1982.ROS")
    file(TEAMS, "TEAM1982")
    assert run("roster", "import", aces, "--team", "HHH").status == 1
    assert "gives its team as AAA" in ok("roster import --team Mine", aces).err


@pytest.mark.parametrize("name", ["peña", "PENA", "pen"])
def test_a_substitute_who_is_with_the_other_team(ok, league, name):
    ok("roster release BEE pena")
    ok(NEW)
    done = ok("enter g1", f"sub p {name}")
    assert "If you meant Ant Peña of Ants, undo. Then type: sub away" in " ".join(
        (done.out + done.err).split()
    )


def test_a_real_player_under_another_first_name(ok, herr, file, latest):
    ok("roster import --team AAA --season mine", file("name,BR\nTommy Herr,15"))
    said = ok(f"new --as-played {GAME}").err
    assert "Tommy Herr of your roster is taken to be the real Tom Herr" in said
    assert "Ada Aces did not have Away 2, Away 3" in said
    assert "Hull Hens did not have" not in said
    assert latest().players.away["tommy-herr"].ratings == {"BR": 15}
    ok("enter g1", *AWAY_WIN)
    lines = ok("replay batting --format json").json["tables"]["batting"]
    assert [line["real_HR"] for line in lines if line["name"] == "Tommy Herr"] == [1]
    assert f"has {GAME} already, as g1" in ok(f"new --as-played {GAME}").err


@pytest.mark.parametrize(
    "text", ["name\nTommy Herr\nTed Herr", "name\nEd Herr", "id,name\nherrt002,Ted Herr"]
)
def test_a_surname_that_could_be_another_mans(ok, herr, file, latest, text):
    ok("roster import --team AAA --season mine", file(text))
    assert "did not have Tom Herr" in ok(f"new --as-played {GAME}").err
    assert latest().state.lineups.away.order[1] == "away0001"


def test_an_import_after_the_real_player_joined(ok, herr, file):
    ok(f"new --as-played {GAME}")
    assert "has Tom Herr too" in ok("roster import --team AAA", file("name\nTommy Herr")).err


def test_statistics_are_not_ratings(ok, file):
    path = file("Name,Pos,G,AB,HR,BB,K,SB\nAl,SS,9,30,1,2,4,3")
    said = ok("roster import --team A", path).err
    assert ("left out: K and SB" in said, "ratings are for" in said) == (True, False)
    assert "ratings are for inside-pitch" in ok("roster import --team A --rules inside-pitch", path).err


def test_a_placeholder_after_a_trade(ok, league):
    assert "placeholder" not in ok(NEW).err
    for player in ("pena", "judd"):
        ok(f"roster trade ANT {player} --to BEE")
    for _ in range(2):
        assert "A placeholder starts for Ants at C" in ok(NEW).err


def test_a_plain_game_between_rated_teams(ok, file):
    ok("roster import --team ANT --season s --rules brar", file("name,BR\nAl,5"))
    assert "set the season's rules. See: scorebook season set" in ok(NEW).err


def test_namesakes_are_told_apart_by_team(run, ok, league):
    ok(NEW)
    ok("enter g1", *AWAY_WIN)
    assert "Ant Cole (ANT, ant-cole) or Bee Cole (BEE, bee-cole)" in run("player", "cole").err


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        *(("mac_roman", name) for name in ("José Peña", "Bo Díaz", "Raúl Cano", "Al López", "Al Chávez")),
        *(("cp1252", name) for name in ("José Peña", "Al O’Neil", "Al d’Arnaud", "Al Ka’aihue", "Miloš Žak")),
        *(("cp1252", name) for name in ("Al Smith–Jones", "Al “Doc” Lebœuf", "JOSÉ PEÑA", "Al Gray†")),
    ],
)
def test_windows_is_detected_and_mac_roman_can_be_named(ok, tmp_path, encoding, name):
    (path := tmp_path / "file.csv").write_bytes(f"name\r{name}\r".encode(encoding))
    ok("roster import --team A", path, *(["--encoding", encoding] if encoding == "mac_roman" else []))
    assert [player["name"] for player in ok("roster show A --format json").json] == [name]
