import pytest

import projections
import scorebook
from tests.helpers.made_seasons import made_season
from tests.helpers.mail import HOME_WIN, ROAD_WIN


def scores(book, text):
    """`A3B1` is a 3-1 win for A at B."""
    rows = [f"1990-04-{day:02},{a},{b},{x},{y}" for day, (a, x, b, y) in enumerate(text.split(), 1)]
    book.sheet("season scores s", "  ".join(["date,away,home,away runs,home runs", *rows]))


def seeds(book, flags):
    book.do(f"season playoffs s {flags}")
    return [(seed["team"], seed["why"]) for seed in book.json("playoffs")["seeds"]]


@pytest.mark.parametrize(
    ("played", "order", "how"),
    [
        ("B1A0 A9C0 D1B0 D1C0", "DBAC", "1-1; ahead of A on head-to-head record"),
        ("A1C0 B5C0", "BAC", "1-0; ahead of A on run differential"),
        ("A1C0 B5C4", "BAC", "1-0; ahead of A on runs scored"),
        ("B1C0 A1C0", "ABC", "1-0; ahead of B on alphabetical order"),
        # Three are level with each other. Run differential parts only C, and then B has beaten A.
        ("B2A1 A2C1 C9B8 C5D0 A3D0 B3D0", "CBAD", "2-1; ahead of A on head-to-head record"),
    ],
)
def test_ties_are_broken_in_the_stated_order(desk, played, order, how):
    scores(book := desk("b"), played)
    found = seeds(book, f"--teams {len(order)}")
    assert ("".join(team for team, _ in found), how in [why for _, why in found]) == (order, True)


def test_division_winners_are_seeded_above_a_better_wild_card(desk):
    (book := desk("b")).do("season set s --division East=A,B --division West=C,D")
    scores(book, "A1B0 A1C0 B1C0 B1D0 C1D0")
    assert seeds(book, "--teams 3") == [
        ("A", "2-0; first in East"),
        ("C", "1-2; first in West"),
        ("B", "2-1; wild card"),
    ]
    bye, final = book.json("playoffs")["series"]
    assert [[own["team"] for own in series["teams"]] for series in (bye, final)] == [["C", "B"], ["A"]]


def test_two_leagues_meet_only_in_the_final(desk):
    divisions = ("AL East=A", "AL West=B", "NL East=C", "NL West=D")
    (book := desk("b")).do("season set s", *(word for own in divisions for word in ("--division", own)))
    scores(book, "C1A0 C1B0 D1A0 C1D0 B1A0")
    book.do("season playoffs s --series 1")
    book.do("season score s --away A --home B --runs 2-1 --postseason")
    book.do("season score s --away D --home C --runs 1-2 --postseason")
    series = book.json("playoffs")["series"]
    assert [own["title"] for own in series] == ["AL final", "NL final", "Final"]
    assert (series[2]["next"]["away_team"], series[2]["next"]["home_team"]) == ("A", "C")


def test_a_series_follows_its_pattern_until_it_is_decided(office):
    office.do("season playoffs s --seeds DOG,ANT --series 2-3-2 --start 1990-10-01")
    games = [office.play(HOME_WIN) for _ in range(7)]
    played = [(game["date"][-2:], game["home_team"]) for game in office.json("games")]
    assert played == [
        *zip(("01", "02", "04", "05", "06", "08", "09"), ["DOG"] * 2 + ["ANT"] * 3 + ["DOG"] * 2, strict=True)
    ]
    assert office.json("playoffs")["champion"] == "DOG"
    assert "Dogs are the champions" in office.run("new --next").err
    table = office.json("standings --postseason")
    assert [(team["team"], team["division"], team["W"]) for team in table] == [("DOG", "", 4), ("ANT", "", 3)]
    office.do("void", games[2], "--reason", "x")
    assert office.json("playoffs")["series"][0]["teams"][0]["wins"] == 4  # the Dogs still have their four
    office.do("void", games[0], "--reason", "x")
    assert office.json("playoffs")["series"][0]["next"]["date"] == "1990-10-01"


def test_a_playoff_game_that_both_managers_send_counts_once(office, manager):
    office.do("season playoffs s --seeds DOG,ANT,BEE,CAT --series 3")
    dogs, cats = manager("dogs"), manager("cats")
    dogs.play(HOME_WIN, "--next", "--team", "DOG"), cats.play(ROAD_WIN, "--next", "--team", "CAT")
    assert dogs.send(office, "g1").err == "Imported 1 game.\n"
    assert "is held" in cats.send(office, "g1").err
    assert [own["wins"] for own in office.json("playoffs")["series"][0]["teams"]] == [1, 0]
    assert "have begun" in office.run("season playoffs s --seeds ANT,DOG").err


@pytest.mark.parametrize(
    ("flags", "why"),
    [
        ("--seeds ANT,BEE --series 4", "odd number"),
        ("--seeds ANT,BEE --series 3 --series 5", "1 round"),
        ("--seeds ANT,ANT", "only one seed"),
        ("--seeds ANT,ELK", "no team ELK"),
        ("--seeds ANT,BEE --series best", "home pattern"),
        ("--teams 2", "no standings"),
    ],
)
def test_playoffs_that_cannot_be_played_are_refused(office, flags, why):
    done = office.run(f"season playoffs s {flags}")
    assert (done.status, why in done.err) == (1, True)


@pytest.mark.slow
def test_simulating_plays_the_playoffs_to_a_champion(desk):
    made_season(book := desk("b").book, days=2)
    scorebook.simulate(book, "s", seed=1)
    scorebook.set_playoffs(book, "s", teams=4, series=[3])
    scorebook.simulate(book, "s", seed=1)
    bracket = projections.playoffs_report(book, "s").data()
    assert bracket["champion"] == bracket["series"][-1]["winner"] is not None
    assert [max(own["wins"] for own in series["teams"]) for series in bracket["series"]] == [2, 2, 2]
