from datetime import date

import pytest

from cli.prompt import new_game_questions
from cli.prompt.desk import Desk
from cli.prompt.terminal import panel
from scorebook.actions.new_game import NewGame
from scorebook.baseball.field import Side
from scorebook.book import Book
from tests.helpers.event_files import IDLE, event_file, sub
from tests.helpers.league_files import ORDER, log_line

NEW = "new --away ANT --home BEE --season s"
AWAY_WIN = ("HR", *["K"] * 6)
SCHEDULE = (
    "date,away,home\n1982-04-05,Ants,Bees\n1982-04-06,Cats,Bees\n1982-04-07,Bees,Ants\n1982-04-07,Bees,Ants"
)


def batters(game, side=Side.AWAY):
    return [game.players.of(side)[key].name.split()[-1] for key in game.state.lineups.of(side).order[1:]]


def pitchers(game):
    return tuple(lineup.pitcher for lineup in game.state.lineups)


@pytest.fixture
def game_log(ok, file):
    lines = [
        log_line("19820405"),
        log_line("19820406", "BBB", "CCC"),
        log_line("19820407", pitcher=2, dh=True, saver="Rollie Fingers"),
    ]
    ok("import", path := file("".join(lines), "gl1982.txt"))
    return path


@pytest.fixture
def real_game(ok, file):
    ok("import", file(event_file("K", sub("home0010", 1, 1), f"HR K K | {IDLE}", innings=1), "2026HHH.EVN"))


def test_the_first_game_fixes_the_rules_of_its_season(ok, latest):
    assert "brar rules, with innings=7" in ok(f"{NEW} --rules brar --option innings=7").err
    for flags, expected in (("--rules plain --option innings=5", ("plain", 5)), ("", ("brar", 7))):
        ok(f"{NEW} {flags}")
        assert (latest().start.rules, latest().start.options["innings"]) == expected


def test_a_season_knows_which_team_is_yours(ok, league, latest):
    ok("season set s --manage bees")
    ok(NEW)
    assert latest().start.solo is Side.HOME


def test_starters_take_their_turns(ok, league, latest):
    ok("roster rotation BEE nash lamb")
    started = []
    for number in range(1, 5):
        ok(NEW)
        ok(f"enter g{number} K")
        started.append(pitchers(latest()))
    assert [away for away, _ in started] == ["ant-lamb", "ant-moss", "ant-nash", "ant-lamb"]
    assert [home for _, home in started] == ["bee-nash", "bee-lamb"] * 2


def test_the_last_lineup_against_that_hand_is_offered(ok, league, latest):
    ok(f"{NEW} --home-starter lamb")
    ok("enter g1", "K", "sub ph pena", "K")
    ok(f"{NEW} --home-starter moss --away-order", "PEN, kerr, judd, ive, hal, gra, for, ega, dia")
    platoon = ["Peña", *ORDER[:0:-1]]
    assert (batters(latest()), latest().state.lineups.away.field[8]) == (platoon, "ant-pena")
    for starter, order, hand in (("nash", ORDER, "right"), ("moss", platoon, "left")):
        assert (
            f"Ants, with its last lineup against a {hand}-hander" in ok(f"{NEW} --home-starter {starter}").err
        )
        assert batters(latest()) == order


def test_a_slip_in_a_name_starts_no_game_and_a_plus_makes_a_newcomer(run, ok, league, latest):
    others = ",".join(ORDER[1:])
    for flag, names, message in (
        ("--away-order", f"cloe,{others}", "Did you mean Cole? For a new player, write +cloe"),
        ("--away-order", f"diaz,{others}", "Diaz is in the lineup twice"),
        ("--away-starter", "lmab", "Did you mean Lamb?"),
    ):
        done = run(*NEW.split(), flag, names)
        assert (done.status, message in done.err) == (1, True)
    assert ok(f"{NEW} --away-order +Cole,{others} --away-starter +Zito").out == "g1\n"
    assert (latest().state.lineups.away.order[1], pitchers(latest())[0]) == ("cole", "zito")


def test_a_schedule_is_played_in_order_to_its_end(run, ok, league, file, latest):
    ok("season schedule s", file(SCHEDULE))
    played = []
    for _ in range(4):
        ok("new --next")
        played.append((latest().start.away.id, latest().start.date.day, latest().start.info.get("number")))
    assert played == [("ANT", 5, None), ("Cats", 6, None), ("BEE", 7, "1"), ("BEE", 7, "2")]
    assert "Every game on the schedule of s has been played" in run("new", "--next").err


@pytest.mark.parametrize(
    "done",
    [f"{NEW} --date 1982-04-05", "season score s --away ANT --home BEE --forfeit home --date 1982-04-05", ""],
)
def test_a_game_by_hand_a_score_or_opening_totals_count_as_played(ok, league, file, latest, done):
    ok("season schedule s", file(SCHEDULE))
    records = file("team,W,L\nANT,1,0")
    ok(done or f"season totals s teams {records} --through 1982-04-05")
    ok("new --next --team ants")
    assert latest().start.stands_for == "ANT198204071"


def test_play_next_resumes_its_own_season_first_even_at_the_end_of_the_schedule(ok, league, file):
    ok("season schedule s", file("date,away,home\n1982-04-05,ANT,BEE\n1982-04-06,ANT,BEE"))
    assert "Started game g1" in ok("play --next", stdin="\n".join(AWAY_WIN)).err
    assert "Started game g2" in ok("play --next", stdin="K").err
    ok("new --away otters --home foxes")
    assert "Resuming game g2" in ok("play --next").err


def test_a_team_with_no_roster_keeps_one_spelling_and_scores_go_in_once(ok, file, latest):
    ok("season score s --away Ants --home Bees --runs 3-5 --date 1982-04-05")
    scores = file("date,away,home,away runs,home runs\n" + "1982-04-05,ANTS,bees,3,5\n" * 2)
    assert "Entered 1 score." in ok("season scores s", scores).err
    assert {(t["team"], t["W"]) for t in ok("stats teams --format json").json} == {("Ants", 0), ("Bees", 2)}
    ok("new --away ants --home BEES --season s")
    assert (latest().start.away.id, latest().start.home.id) == ("Ants", "Bees")


def test_as_played_from_an_event_file(run, ok, real_game, latest):
    ok("new --as-played hhh202605010")
    game = latest()
    assert (game.start.season, game.start.date, game.start.options["dh"]) == (
        "2026-replay",
        date(2026, 5, 1),
        False,
    )
    assert game.state.lineups.away.order[1:] == tuple(f"away{n:04}" for n in range(1, 10))
    ok("enter g1", "K", "sub p Home 10")
    assert "home0010" in [player["id"] for player in ok("roster show HHH --format json").json]
    assert "holds the real games" in run("new", "--as-played", "HHH202605010", "--season", "2026").err
    assert "There is no real game X" in run("new", "--as-played", "X").err


def test_the_bench_has_those_who_played_on_other_days_with_their_hands(ok, file, latest, tmp_path):
    file("home0010,Ten,Home,L,L,HHH,P\n", "HHH2026.ROS")
    later = event_file("K", sub("home0010", 1, 1), "K", game="HHH202605020", date="2026/05/02")
    file(event_file("K") + later, "2026HHH.EVN")
    ok("import", tmp_path)
    ok("new --as-played HHH202605010")
    assert latest().players.home["home0010"].hand == "L"


def test_an_imported_season_is_played_in_its_replay(ok, real_game, latest):
    ok("new --next")
    assert (latest().start.season, latest().start.stands_for) == ("2026-replay", "HHH202605010")


def test_a_real_game_names_a_team_that_had_only_its_code(ok, game_log, file, latest):
    file("AAA,A,Ada,Aces\nHHH,A,Hull,Hens\n", "TEAM1982")
    ok("import", game_log)
    assert "Ada Aces at Hull Hens" in ok("new --next --team hens").err
    ok("roster add AAA Al --season mine")
    ok("season set mine --replay-of 1982 --manage hens")
    ok("new --next --season mine")
    assert (latest().start.solo, "Ada Aces" in ok("roster show aces").out) == (Side.HOME, True)


def test_a_real_game_on_a_schedule_of_your_own_is_only_a_date(ok, real_game, file, latest):
    ok("season schedule s", file("date,away,home\n2026-05-01,AAA,HHH"))
    ok("new --next")
    assert (latest().start.season, latest().start.stands_for) == ("s", "HHH202605010")


def test_as_played_from_a_game_log_with_changes(ok, game_log, latest):
    order = [ORDER[1], ORDER[0], *ORDER[2:]]
    ok("new --as-played HHH198204070 --home-starter lamb --date 1982-04-08 --away-order", ",".join(order))
    game = latest()
    assert (game.start.date, pitchers(game)) == (date(1982, 4, 8), ("aaap2", "hhhp1"))
    assert (batters(game), batters(game, Side.HOME)) == (order, ORDER)
    assert game.state.lineups.away.field[2:] == (*(f"aaa{n}" for n in range(2, 10)), "aaa1")
    assert "rolliefingers" in game.players.away


def test_a_real_lineup_takes_its_ratings_from_your_roster(ok, game_log, file, latest):
    ok("season set mine --rules brar --replay-of 1982")
    ok("roster import --team AAA --season mine", file('name,BR\n"Díaz, Aaa",15'))
    ok("new --as-played HHH198204050")
    game = latest()
    assert (game.start.season, game.players.away[game.state.lineups.away.order[2]].ratings) == (
        "mine",
        {"BR": 15},
    )


def test_a_replay_asks_for_its_next_game(run, ok, game_log, latest):
    ok("new --next")
    assert (latest().start.season, latest().start.stands_for) == ("1982-replay", "HHH198204050")
    ok("season set 1982-replay --team aaa")
    ok("new --next")
    assert latest().start.stands_for == "HHH198204070"
    assert "Every game of AAA" in run("new", "--next").err
    assert "which has AAA, BBB, CCC and HHH" in run("new", "--next", "--team", "ZZZ").err


def test_the_first_questions_offer_the_next_game_and_ask_for_its_rules(game_log, book_path, monkeypatch):

    answers = iter(["", "inside"])
    monkeypatch.setattr(new_game_questions, "prompt", lambda *question, **how: next(answers))
    with Book(book_path) as book:
        start = book.history(
            new_game_questions.choose_game(book, NewGame("otters", "foxes"), None)
        ).game.start
    assert (start.stands_for, start.rules) == ("HHH198204050", "inside-pitch")


def test_the_prompt_shows_the_season_line_and_the_bullpen(ok, league, book_path):
    ok(f"{NEW} --date 1982-04-05")
    ok("enter g1", "HR", "K", "sub p orr", *["K"] * 5)
    ok(f"{NEW} --date 1982-04-06")
    ok("enter g2", "K", "sub p orr", "K", "K", "HR")
    ok(f"{NEW} --date 1982-04-08")
    with Book(book_path) as book:
        shown = "".join(text for _, text in panel(Desk(book, "g3")))
    assert ".500/.500/2.000, 1 HR, 1 RBI, 0 SB in 2 PA" in shown
    assert "Orr (rest 1: 0.2 IP 2 days ago, 0.2 IP 3 days ago)" in shown
    row, remark = (line for line in ok("enter g3 bullpen").out.splitlines() if "Bee Orr" in line)
    assert remark == "Bee Orr: 0.2 IP 2 days ago, 0.2 IP 3 days ago."
    assert row.split()[-4:] == ["1", "2", "1.1", "0.00"]
