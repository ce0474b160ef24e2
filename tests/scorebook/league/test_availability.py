"""Who can play: absences, the active roster, dated trades, rest and limits on use."""

import pytest

from scorebook.baseball.field import Side
from tests.helpers.league_files import ORDER

# The Ants win in one inning, and each starter goes the distance.
WHOLE_GAME = ("HR", *["K"] * 6)


@pytest.fixture
def new(ok, league):
    def new(day, more="", *lines):
        done = ok(f"new --away ANT --home BEE --season s --date 1982-04-{day:02} {more}")
        if lines:
            ok(f"enter {done.out.strip()}", *lines)
        return done.err

    return new


@pytest.fixture
def why(ok):
    def why(player, day, team="ANT"):
        lines = ok(f"roster status {team} --season s --date 1982-04-{day:02} --format json").json
        return next(line["why"] for line in lines if line["name"].endswith(player))

    return why


def lineup(game, side=Side.AWAY):
    return [game.player(side, key).name.split()[-1] for key in game.state.lineups.of(side).order[1:]]


def names(game, side):
    return {player.name for player in game.players.of(side).values()}


def findings(ok, game):
    found = ok(f"audit {game} --format json").json["findings"]
    return [(own["play"], own["text"]) for own in found if own["kind"] == "unavailable"]


def test_a_man_out_for_two_games_misses_two_and_gets_his_place_back(ok, new, latest):
    new(1)
    ok("roster out ANT cole --games 2")
    for day, left in ((2, "2 games"), (3, "1 more game")):
        assert f"Ant Cole is out (injury) for {left}, so Ant Peña starts." in new(day)
        assert lineup(latest()) == ["Peña", *ORDER[1:]]
    new(4)
    assert lineup(latest()) == ORDER


def test_an_absence_with_dates_is_judged_by_each_games_date(ok, league, why):
    ok("roster out ANT cole --date 1982-04-05 --through 1982-04-07 --reason suspended")
    assert [bool(why("Cole", day)) for day in range(4, 9)] == [False, True, True, True, False]
    assert why("Cole", 5) == "is out (suspended) through 1982-04-07"
    ok("roster back ANT cole --date 1982-04-07")
    assert [bool(why("Cole", day)) for day in (6, 7)] == [True, False]


def test_a_score_counts_as_a_game_missed_and_an_open_absence_lasts_until_he_is_back(ok, league, why):
    ok("roster out ANT cole --games 1")
    ok("roster out ANT diaz")
    ok("season score s --away ANT --home BEE --runs 1-0 --date 1982-04-01")
    assert (why("Cole", 2), why("Diaz", 2)) == ("", "is out (injury)")
    ok("roster back ANT diaz")
    assert why("Diaz", 2) == ""


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("out ANT cole --games 0", "1 to 999 games"),
        ("out ANT cole --games 2 --through 1982-04-05", "not both"),
        ("out ANT cole --date 1982-04-06 --through 1982-04-05", "would miss nothing"),
        ("out ANT zed", "not on the roster"),
        ("back ANT cole", "has not been put out"),
    ],
)
def test_an_absence_that_makes_no_sense_is_refused(run, league, command, cause):
    done = run("roster", *command.split())
    assert (done.status, cause in done.err) == (1, True)


def test_naming_a_man_who_is_out_is_warned_of_and_audited(ok, new):
    ok("roster out ANT peña")
    ok("roster out BEE lamb")
    assert "Bee Lamb is not available: he is out (injury)." in new(1, "--home-starter lamb")
    assert "Ant Peña is not available" in ok("enter g1 K", "sub ph peña", "K").err
    assert findings(ok, "g1") == [
        ("2", "Ant Peña played for Ants, though he is out (injury)."),
        ("1", "Bee Lamb played for Bees, though he is out (injury)."),
    ]


def test_a_starter_who_is_replaced_before_the_first_play_is_not_audited(ok, new):
    ok("roster out BEE lamb")
    new(1, "--home-starter lamb", "sub p moss", "K")
    assert findings(ok, "g1") == []


def test_a_season_can_refuse_him_and_no_game_can_overrule_that(ok, run, new):
    ok("season set s --option unavailable=refuse")
    ok("roster out BEE orr")
    for more in ("--home-starter orr", "--option unavailable=warn"):
        assert run(*f"new --away ANT --home BEE --season s {more}".split()).status == 1
    new(1)
    refused = run("enter", "g1", "sub p orr")
    assert (refused.status, "is out (injury)" in refused.err) == (1, True)
    assert ok("show g1 --format json").json["version"] == 1


def test_a_man_off_the_active_roster_is_not_on_the_bench_but_is_known_by_name(ok, new, latest):
    ok("roster deactivate BEE orr --date 1982-04-02")
    new(1)
    assert "Bee Orr" in names(latest(), Side.HOME)
    new(2)
    assert "Bee Orr" not in names(latest(), Side.HOME)
    assert "he is not on the active roster" in ok("enter g2", "sub p orr").err
    assert latest().state.defense.pitcher == "bee-orr"


def test_the_active_roster_is_named_whole_and_has_a_size(ok, new, why):
    ok("season set s --option roster_size=11")
    ok("roster active ANT", *ORDER, "lamb", "orr")
    said = new(1)
    assert "Bees have 14 players active, and the limit is 11." in said
    assert "Ants have" not in said
    assert why("Moss", 1) == "is not on the active roster"
    ok("roster activate ANT moss")
    assert why("Moss", 1) == ""


def test_a_man_traded_with_a_date_plays_for_each_team_in_its_time(ok, new, latest):
    ok("roster trade ANT cole --to BEE --date 1982-04-10")
    for day, side in ((12, Side.HOME), (5, Side.AWAY), (10, Side.HOME)):
        new(day)
        assert ["Ant Cole" in names(latest(), own) for own in (side, side.other)] == [True, False]
    rosters = [
        [line["name"] for line in ok(f"roster show {team} --format json").json] for team in ("ANT", "BEE")
    ]
    assert ["Ant Cole" in roster for roster in rosters] == [False, True]


def test_an_injury_goes_with_a_trade(ok, league, why):
    ok("roster out ANT cole --through 1982-04-09")
    ok("roster trade ANT cole --to BEE")
    assert [bool(why("Ant Cole", day, "BEE")) for day in (9, 10)] == [True, False]


def test_a_starter_needs_his_rest(ok, new, why):
    new(1, "", *WHOLE_GAME)
    assert [bool(why("Lamb", day)) for day in range(2, 6)] == [True, True, True, False]
    said = new(2, "--away-starter lamb")
    assert "Ant Lamb is not available: he has had no day of rest after a start, and needs 3." in said
    ok("season set s --option starter_rest=0")
    assert why("Lamb", 2) == ""


def test_a_tired_pitcher_may_still_bat(ok, new):
    new(1, "", *WHOLE_GAME)
    new(2)
    assert "not available" not in ok("enter g2", "sub ph lamb").err


def test_games_with_one_date_count_as_a_day_apart(ok, new, latest):
    for starter in ("lamb", "moss", "nash", "orr"):
        new(1, f"--away-starter {starter} --home-starter {starter}", *WHOLE_GAME)
    assert "not available" not in new(1)
    assert latest().state.defense.pitcher == "bee-lamb"


@pytest.mark.parametrize(("outs", "days"), [(6, 0), (7, 1), (12, 1), (13, 2), (26, 3)])
def test_a_reliever_rests_by_the_outs_that_he_got(new, why, outs, days):

    later = outs + 3 * (
        outs // 3
    )  # his own outs after the first of the game, and the other side's between them
    new(1, "--option innings=9", "K", "sub p orr", *["K"] * later)
    assert [bool(why("Orr", day, "BEE")) for day in (days + 1, days + 2)] == [bool(days), False]


def test_a_reliever_needs_a_day_off_after_two_days_running(new, why):
    for day in (1, 2):
        assert why("Orr", day, "BEE") == ""
        new(day, "", "K", "sub p orr", "K")
    assert (why("Orr", 3, "BEE"), why("Orr", 4, "BEE")) == ("has pitched 2 days running", "")


def test_rest_does_not_hold_outside_a_season(ok):
    for game in ("g1", "g2"):
        assert "not available" not in ok("new --away otters --home foxes --option innings=1").err
        ok(f"enter {game}", *WHOLE_GAME)


def test_a_rosters_columns_limit_use(ok, new, file, why):
    sheet = "name,PA,IP,Max G\nAnt Cole,1,,\nAnt Diaz,2,,\nAnt Egan,900,,1\nAnt Lamb,1,0.2,"
    assert "left out" not in ok("roster import --team ANT --season s", file(sheet)).err
    ok("season set s --limit 100")
    new(1, "", *WHOLE_GAME)
    assert [why(name, 9) for name in ("Cole", "Diaz", "Egan", "Lamb")] == [
        "is at his limit, with 1 of 1 PA",
        "",
        "is at his limit, with 1 of 1 G",
        "is at his limit, with 1 of 0.2 IP",
    ]
    assert "Ant Cole is not available" in new(9)
    assert "Ant Cole is not" not in new(10, "--postseason")
    ok("roster rate ANT egan maxG=")
    assert why("Egan", 9) == ""


def test_figures_and_limits_are_read_back_from_roster_show_and_go_with_a_trade(ok, league, file):
    sheet = "name,pos,G,GS,IP,ERA,IP limit,OBP,SLG\nAnt Lamb,SP,30,29,200 1/3,3.5,180,.2,.25"
    ok("roster import --team ANT --season s", file(sheet))
    ok("roster trade ANT lamb --to BEE")
    use = {"G": "30", "GS": "29", "IP": "200.1", "ERA": "3.50", "OPS": "0.450", "Max IP": "180"}
    ok("roster import --team CAT --season t", file(ok("roster show BEE --format csv").out))
    assert ok("roster show CAT --format json").json[-1]["use"] == use


def test_a_real_figure_that_cannot_be_read_is_left_out_but_a_limit_is_refused(run, file):
    lenient = run("roster", "import", file("name,ERA,G,G\nJo Park,inf,3,4"), "--team", "A")
    assert (lenient.status, "column ERA" in lenient.err, "left out: G." in lenient.err) == (0, True, True)
    strict = run("roster", "import", file("name,Max PA\nJo Park,lots"), "--team", "B")
    assert (strict.status, "row 2, column Max PA" in strict.err) == (1, True)


def test_opening_totals_count_toward_a_limit(ok, league, file, why):
    ok("roster rate ANT cole maxPA=100")
    ok("season totals s batting", file("name,team,AB,BB\nAnt Cole,ANT,90,10"))
    assert why("Cole", 1) == "is at his limit, with 100 of 100 PA"


def test_the_bullpen_parts_starters_from_relievers_with_rest_use_and_real_figures(ok, new, file):
    ok("roster import --team BEE --season s", file("name,G,GS,SV,IP,ERA\nBee Orr,50,0,20,10,2.5"))
    ok("season set s --limit 100")
    new(1, "", "HR", "K", "sub p orr", *["K"] * 5)
    new(3)
    relievers, starters = ok("enter g2 bullpen").out.split("Ants relievers")[0].split("Bees starters")
    assert " ".join(relievers.splitlines()[1].split()) == "Bee Orr R 1 1 0.2 0.00 7% 50 0 20 10.0 2.50"
    assert ["Lamb" in starters, "Nash" in starters, "Bee Orr: the closer" in starters] == [True] * 3


def test_it_all_comes_in_the_mail(ok, run, new, tmp_path):
    ok("roster out ANT cole --games 3")
    ok("roster deactivate ANT nash")
    ok("roster trade ANT moss --to BEE --date 1982-05-01")
    new(1, "--solo home", "sub ph cole", "K")
    ok("export --format jsonl --out", tmp_path / "all.jsonl")
    other = ("--book", tmp_path / "other.db")
    assert run(*other, "import", tmp_path / "all.jsonl").status == run(*other, "verify").status == 0
    assert run(*other, "audit", "g1").out == ok("audit g1").out
    assert run(*other, "roster", "status", "ANT").out == ok("roster status ANT").out


def test_until_a_dated_trade_a_man_is_managed_on_his_old_team(ok, run, new, why):
    ok("season set s --option unavailable=refuse")
    ok("roster trade ANT cole --to BEE --date 1982-04-20 --season s")
    ok("roster out ANT cole --date 1982-04-01 --through 1982-04-02 --season s")
    ok("roster out BEE --date 1982-04-05 --through 1982-04-06 --season s", "Ant Cole")
    ok("roster deactivate ANT cole --date 1982-04-10 --season s")
    assert [why("Ant Cole", day) for day in (2, 3, 5, 10)] == [
        "is out (injury) through 1982-04-02",
        "",
        "is out (injury) through 1982-04-06",
        "is not on the active roster",
    ]
    assert "is kept on the roster of BEE" in run("roster", "rate", "ANT", "cole", "pos=C").err
    new(3)
    assert "does not join the team until 1982-04-20" in run("enter", "g1", "sub 1b Ant Cole").err


def test_a_pitcher_keeps_his_turn_until_he_is_traded(ok, new, latest):
    new(1)
    starter = latest().state.lineups.away.pitcher
    ok(f"roster rotation ANT {starter} --season s")
    ok(f"roster trade ANT {starter} --to BEE --date 1982-04-20 --season s")
    ok("roster show ANT --season s")
    new(10)
    assert latest().state.lineups.away.pitcher == starter


def test_a_mistyped_season_is_told_of(ok, league):
    assert "This makes a new season, ss." in ok("roster out ANT cole --games 2 --season ss").err


def test_a_start_is_judged_by_a_later_game_too(ok, new, why, latest):
    new(10, "--option innings=1", *WHOLE_GAME)
    game = latest()
    name = game.player(Side.AWAY, game.state.lineups.away.pitcher).name
    assert [why(name, day) for day in (6, 7)] == [
        "",
        "pitches on 1982-04-10, and needs 3 days of rest after a start",
    ]
    assert "on 1982-04-11" in ok("roster status ANT --season s").out


def test_a_table_of_statistics_gives_figures_and_no_ratings_under_a_seasons_rules(ok, file):
    ok("season set ip --rules inside-pitch")
    batting = "Pos,Name,PA,R,H,SB,CS,GDP,SH\n3B,Paul Quick,751,136,201,41,9,9,10\n"
    pitching = "Pos,Name,ERA,G,IP,H,R,WP\n,Pete Blank,4.00,16,18.0,16,8,0\n"
    ok("roster import --team MIL --season ip", file(f"{batting}\n{pitching}"))
    shown = ok("roster show MIL --season ip --format csv").out
    assert "SBA" in shown and ",50" in shown and "GDP" not in shown and "WP" not in shown
    lines = ok("roster status MIL --season ip --format json").json
    assert [(line["position"], line["figure"]) for line in lines] == [("3B", "PA"), ("P", "IP")]
