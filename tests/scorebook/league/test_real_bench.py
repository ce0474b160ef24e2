"""A replay's bench, and its real trades, told from the days on which each man played."""

import datetime

import pytest

from scorebook import Book, as_played
from scorebook.baseball.field import Side
from scorebook.league.league import League
from scorebook.league.parts import Counts, Part
from scorebook.league.real_bench import with_the_team
from scorebook.league.record import Record, TeamGame
from tests.helpers.event_files import IDLE, event_file, starters
from tests.helpers.real_seasons import imported, needs_seasons

OPENING = datetime.date(1982, 4, 5)


def season(**days):
    """Team T plays for 170 days. Twenty regulars play throughout, and each other man on his own days."""
    regulars = {
        f"r{number}": (range(170), 1 if number < 8 else 2 if number < 10 else 8) for number in range(20)
    }
    men = regulars | {name: (own, 7) for name, own in days.items()}
    return Record(
        TeamGame(
            f"g{day}",
            "T",
            OPENING + datetime.timedelta(day),
            parts=[
                Part(name, name, "", "", [at], Counts(G=1)) for name, (own, at) in men.items() if day in own
            ],
        )
        for day in range(170)
    )


def there(record, day, size=25):
    found = with_the_team(record, "T", OPENING + datetime.timedelta(day), f"g{day}", size)
    return {name for name in found if not name[1:].isdigit()}


def test_a_september_call_up_is_not_there_in_april_nor_a_regular_while_he_is_hurt():
    record = season(late=range(150, 170), hurt=[*range(40), *range(90, 170)], seldom=range(3, 170, 15))
    assert (there(record, 1), there(record, 60), there(record, 160)) == (
        {"hurt", "seldom"},
        {"seldom"},
        {"late", "hurt", "seldom"},
    )


def test_the_bench_stops_at_the_rosters_size_unless_more_really_played():
    record = season(**{name: range(at, 170, 12) for at, name in enumerate("abcdefgh")})
    assert len(there(record, 21, 23)) == 3
    assert there(record, 12, 20) == {"a"}


def test_a_man_traded_in_real_life_is_on_one_roster_at_a_time(ok, file, latest):
    def game(day, traded_to):
        lineups = [
            line.replace(f"{traded_to}0006", "trade001").replace(f"{traded_to.title()} 6", "Tom Trade")
            for line in starters()
        ]
        return event_file(
            "HR " + IDLE * 18, game=f"HHH198204{day:02}0", lineups=lineups, date=f"1982/04/{day:02}"
        )

    def rosters():
        return ["trade001" in ok(f"roster show {team} --season r").out for team in ("AAA", "HHH")]

    ok("import", file(game(5, "away") + game(6, "away") + game(20, "home"), "1982HHH.EVA"))
    ok("season set r --replay-of 1982")
    for day, side in ((5, Side.AWAY), (20, Side.HOME), (6, Side.AWAY)):
        ok(f"new --season r --as-played HHH198204{day:02}0")
        assert rosters() == [side is Side.AWAY, side is Side.HOME]
        assert ["trade001" in latest().players.of(own) for own in Side] == rosters()


@pytest.mark.slow
@needs_seasons
def test_the_brewers_of_1982(tmp_path_factory):
    with Book(imported("1982", tmp_path_factory)) as book:
        plans = [as_played(book, game, season="bench") for game in ("TOR198204090", "MIL198209021")]
        record = League(book).real_record("1982")
    april, september = (with_the_team(record, "MIL", own.fixture.date, own.fixture.id, 25) for own in plans)
    assert len(april) == 25
    # Sutton came from Houston on August 30, and Ladd from the minors in July.
    assert ({"suttd001", "laddp001"} & april, {"suttd001", "laddp001"} <= september) == (set(), True)
