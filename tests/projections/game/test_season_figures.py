"""A box score has the season's figures through its own day."""

from tests.helpers.leagues import IDLE


def test_a_box_score_reads_like_a_newspapers(desk):
    league = desk("book")
    league.game(f"HR  {IDLE}{IDLE}", day="2026-04-01")
    league.game(f"{IDLE}HR", day="2026-04-02")
    game = league.game(f"HR  D7  {IDLE}{IDLE}", day="2026-04-03")
    league.game(f"HR  {IDLE}{IDLE}", day="2026-04-04")
    text, box = league.do("box", game), league.json("box", game)
    assert text.startswith("A (2-1) at H (1-2), 2026-04-03")
    assert "2B: A #2 (1). HR: A #1 (2)." in text
    lines = {" ".join(line.split()) for line in text.splitlines()}
    assert "A #1 cf 1 1 1 1 0 0 .667" in lines  # two for three
    assert "A pitcher W (2-1) 1.0 0 0 0 0 3 0 3 4.50" in lines  # a run in two innings
    assert "H pitcher L (1-2) 1.0 2 1 1 0 3 1 5 6.00" in lines  # two in three
    assert (box["away"]["notes"]["HR"], box["away"]["batting"][0]["HR"]) == ("A #1", 1)
    assert (box["season"]["away"]["W"], box["season"]["away"]["batting"]["a-1"]["HR"]) == (2, 2)


def test_opening_totals_count_and_a_postseason_starts_afresh(desk):
    league = desk("book")
    league.sheet("season totals s teams", "team,W,L  A,10,5")
    regular = league.game(f"HR  {IDLE}{IDLE}")
    october = league.game(f"HR  {IDLE}{IDLE}", day="2026-10-01", postseason=True)
    assert [league.do("box", own).partition(" at")[0] for own in (regular, october)] == [
        "A (11-5)",
        "A (1-0)",
    ]


def test_a_game_under_way_counts_in_averages_and_not_in_records(desk):
    league = desk("book")
    league.game(f"HR  {IDLE}{IDLE}")
    box = league.json("box", league.game("K", day="2026-04-02"))
    assert (box["season"]["away"]["batting"]["a-1"]["AVG"], box["season"]["away"]["W"]) == (0.5, 1)


def test_a_game_in_no_season_has_none(desk):
    league = desk("book")
    text = league.do("box", league.game(f"HR  {IDLE}{IDLE}", season=None))
    assert ("HR: A #1." in text, "AVG" in text, "A pitcher (W)" in text) == (True, False, True)
