"""The actions, called as a program would call them: with plain values, and no command."""

import io
import zipfile
from dataclasses import replace
from datetime import date

import pytest

import projections
import scorebook
from projections import Scope, game_state
from scorebook import Book, File, NewGame, Refusal, Side
from scorebook.league.league import League
from tests.helpers.event_files import GAME, IDLE, event_file
from tests.helpers.league_files import roster_text


def file(text, name="file.csv"):
    return File(name, text.encode())


@pytest.fixture
def book(book):
    scorebook.set_season(book, "s", rules="plain", options=["innings=1"])
    for first in ("Ant", "Bee"):
        scorebook.import_roster(book, file(roster_text(first)), first.upper(), name=f"{first}s", season="s")
    return book


def home_starter(book, day):
    started = book.new(NewGame("ANT", "BEE", season="s", date=date(2026, 4, day)))
    return game_state(started.history)["pitcher"]


def test_games_started_from_python_follow_the_rotation(book):
    assert [home_starter(book, day) for day in (1, 2, 3, 4)] == [
        "bee-lamb",
        "bee-moss",
        "bee-nash",
        "bee-lamb",
    ]


def test_starting_a_game_needs_no_season_tables(book):
    book.tables_path.write_bytes(book.location.read_bytes())  # a file that the tables would refuse to replace
    assert [home_starter(book, day) for day in (1, 2)] == ["bee-lamb", "bee-moss"]


@pytest.mark.parametrize("damage", [None, b"", b"milk, eggs\n" * 500])
def test_a_lost_or_damaged_index_of_games_is_made_again(book, damage):
    home_starter(book, 1), home_starter(book, 2)
    index = book.location.with_name("book.db.index")
    index.unlink() if damage is None else index.write_bytes(damage)
    assert home_starter(book, 3) == "bee-nash"


def test_the_next_game_of_a_schedule(book):
    scorebook.set_schedule(book, "s", file("date,away,home\n2026-04-01,Ants,Bees\n2026-04-02,Bees,Ants"))
    scorebook.enter_score(book, "s", "ANT", "BEE", (1, 0), date=date(2026, 4, 1))
    request = replace(scorebook.next_game(book), home_starter="nash")
    state = game_state(book.new(request).history)
    assert (state["teams"], state["pitcher"]) == ({"away": "Bees", "home": "Ants"}, "ant-nash")


def test_a_roster_is_kept(book):
    added = scorebook.add_player(book, "Ants", "Zed New", ["pos=SS", "BR=5"], rules="brar")
    assert (added.id, added.notices) == ("zed-new", [])
    scorebook.rate_player(book, "ANT", "new", ["BR=10"], rules="brar")
    scorebook.rename_player(book, "ANT", "new", "Zed Old")
    scorebook.trade_player(book, "ANT", "zed", "BEE")
    scorebook.release_player(book, "BEE", "lamb")
    scorebook.set_rotation(book, "BEE", ["nash", "moss"])
    bees = {player["id"]: player for player in projections.roster_report(book, "BEE").data()}
    assert (bees["zed-new"]["name"], bees["zed-new"]["ratings"]) == ("Zed Old", {"BR": 10})
    assert ("bee-lamb" in bees, bees["bee-nash"]["rotation"]) == (False, 1)


def test_a_score_is_struck_by_the_id_that_it_was_given(book):
    scorebook.strike_score(book, "s", scorebook.enter_score(book, "s", "ANT", "BEE", (1, 0)).id)
    assert projections.games_report(book).data() == []


def test_a_slip_in_a_season_or_team_is_a_notice(book):
    notices = scorebook.enter_score(book, "s", "Antz", "BEE", forfeit=Side.AWAY).notices
    assert notices == ["Antz is a new team in season s. Did you mean ANT?"]
    assert scorebook.set_season(book, "t", rules="brar").notices == ["This makes a new season, t."]


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (lambda book: scorebook.enter_score(book, "s", "ANT", "BEE", (-1, 0)), "runs.0 cannot be -1"),
        (lambda book: scorebook.enter_score(book, "s", "ANT", "BEE"), "runs, or the side that forfeits"),
        (lambda book: scorebook.enter_score(book, "s", "ANT", "BEE", "105"), "runs cannot be '105'"),
        (lambda book: scorebook.set_rotation(book, "ANT", "moss"), "pitchers cannot be 'moss'"),
        (lambda book: scorebook.rate_player(book, "ANT", "moss", []), "at least 1"),
        (lambda book: scorebook.import_games(book, "2023.zip"), "files cannot be"),
        (lambda book: projections.leaders_report(book, stats="HR"), "stats cannot be 'HR'"),
        (lambda book: projections.stats_report(book, "batting", top=-1), "top cannot be -1"),
        (lambda book: projections.games_report(book, Scope(since="1982-5-1")), "scope.since cannot be"),
        (lambda book: scorebook.set_season(book, "s", limit=0), "1 to 9999"),
        (lambda book: scorebook.import_totals(book, "s", "hitting", file("")), "not one of: batting"),
        (
            lambda book: scorebook.import_roster(book, File.at("no such.csv"), "X"),
            "no such.csv cannot be read",
        ),
        (lambda book: projections.stats_report(book, "hitting"), "not one of: batting"),
        (lambda book: projections.standings_report(book).written("pdf"), "not one of: text"),
    ],
)
def test_a_bad_value_is_refused_and_nothing_is_written(book, action, cause):
    before = book.store.last_position()
    with pytest.raises(Refusal, match=cause):
        action(book)
    assert book.store.last_position() == before


def test_games_go_in_from_bytes_and_out_again(book, tmp_path):
    with zipfile.ZipFile(zipped := io.BytesIO(), "w") as archive:
        archive.writestr("2026HHH.EVN", event_file(f"{IDLE}HR", innings=1))
        archive.writestr("TEAM2026", "HHH,N,Hull,Hens")
    imported = scorebook.import_games(book, File("upload", zipped.getvalue()), file("id,x", "bad.EVN"))
    assert (imported.new, len(imported.skipped)) == (1, 1)
    replayed = book.new(scorebook.as_played(book, GAME)).history
    assert game_state(replayed)["teams"]["home"] == "Hull Hens"

    assert scorebook.export_games(book, out := io.BytesIO(), GAME).whole
    assert projections.export_event_files(book, tmp_path / "out", GAME).summary.startswith("Wrote 4 files")
    with Book(tmp_path / "other.db") as other:
        assert scorebook.import_games(other, File("mail", out.getvalue())).new == 1
        (line,) = projections.leaders_report(other, Scope("2026"), stats=["HR"]).data()
        assert (line["player_id"], line["value"]) == ("home0001", 1)
        assert projections.verify_report(other).data()["ok"]


def test_a_schedules_own_yes_or_no_columns_lose_no_game(book):
    rows = "date,away,home,postponed,makeup\n2026-04-01,ANT,BEE,no,no\n2026-04-02,ANT,BEE,,yes"
    assert "has 2 games" in scorebook.set_schedule(book, "s", file(rows)).summary


def test_a_substitute_joins_a_roster_that_another_writer_has_just_changed(book, monkeypatch):
    game, other = (book.new(NewGame("otters", "foxes", "plain")).history.id for _ in range(2))
    append, tries = book.store.append, []

    def append_second(events):
        tries.append(events)
        assert len(tries) <= 2, "It must read the roster again, or it would try for ever."
        if len(tries) == 1:
            with Book(book.location) as elsewhere:
                elsewhere.enter(other, "sub p Al First")
        append(events)

    monkeypatch.setattr(book.store, "append", append_second)
    book.enter(game, "sub p Bo Second")
    assert len(tries) == 2
    assert {"al-first", "bo-second"} <= League(book).roster("foxes", None).members.keys()
