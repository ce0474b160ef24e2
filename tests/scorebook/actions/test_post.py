"""Games and seasons that travel between a league's books."""

import json

import pytest

from scorebook.systems import find_system
from tests.helpers.leagues import IDLE
from tests.helpers.mail import HOME_WIN, ROAD_WIN, league_sheet


def namesake_in(book):
    (game,) = [own["game"] for own in book.json("games") if "~" in own["game"]]
    return game


def test_two_games_with_one_id_both_go_in_with_their_digests(office, manager, desk):
    bees, dogs = manager("bees"), manager("dogs")
    assert (
        bees.play(HOME_WIN, "--next", "--team", "BEE")
        == dogs.play(ROAD_WIN, "--next", "--team", "DOG")
        == "g1"
    )
    assert bees.send(office, "g1").status == 0
    done = dogs.send(office, "g1")
    other = namesake_in(office)
    assert (done.status, other in done.err) == (0, True)
    assert office.records() == {"BEE": (1, 0), "ANT": (0, 1), "CAT": (1, 0), "DOG": (0, 1)}
    office.do("verify", other, "--digest", dogs.json("box g1")["digest"])
    assert "1 already in the book" in dogs.send(office, "g1").err
    # Each book keeps its own g1 under that id, and the other as a namesake.
    assert "1 already in the book" in office.send(dogs).err
    assert dogs.json("box", namesake_in(dogs))["digest"] == bees.json("box g1")["digest"]
    assert dogs.records() == office.records()
    backup = office.path.with_name("backup.jsonl")
    for _ in range(2):  # the second replaces the first
        office.do("backup", backup)
    (restored := desk("restored")).do("import", backup)
    assert restored.json("games") == office.json("games")
    restored.do("verify")


def test_a_namesake_is_extended_and_a_diverged_copy_refused(office, manager):
    bees, dogs = manager("bees"), manager("dogs")
    bees.play(HOME_WIN, "--next", "--team", "BEE")
    dogs.play("K", "--next", "--team", "DOG")
    bees.send(office, "g1"), dogs.send(office, "g1")
    dogs.enter("g1", "K")
    assert "1 extended" in dogs.send(office, "g1").err
    office.enter(namesake_in(office), "BB")
    dogs.enter("g1", "K")
    done = dogs.send(office, "g1")
    assert (done.status, "the book has `BB`" in done.err) == (1, True)


@pytest.fixture
def twice(office, manager):
    """The Ants and the Bees have each scored their first game, and won it. Gives the id of the Ants' copy."""
    bees, ants = manager("bees"), manager("ants")
    bees.play(HOME_WIN), ants.play(ROAD_WIN)
    bees.send(office, "g1")
    done = ants.send(office, "g1")
    assert (done.status, "is held out of the standings" in done.err, "differs" in done.err) == (
        0,
        True,
        False,
    )
    return namesake_in(office), bees, ants


def test_a_second_game_for_a_date_is_held_until_the_commissioner_chooses(office, twice):
    second, bees, ants = twice
    assert office.records() == {"BEE": (1, 0), "ANT": (0, 1)}
    assert {("held", second), ("played-again", second)} <= set(office.findings())
    assert office.dates()[0]["held"] == [second]
    assert "does not count" in office.do("box", second)
    assert "g1 had its date, and is now void" in office.run("accept", second).err
    assert office.records() == {"BEE": (0, 1), "ANT": (1, 0)}
    assert ("played-again", "g1") in office.findings()
    for book in (office, bees, ants):
        office.send(book)
        assert book.records() == {"BEE": (0, 1), "ANT": (1, 0)}
        book.do("verify")


def test_a_manager_whose_unsent_game_the_league_has_from_another_is_told(office, manager):
    bees, ants = manager("bees"), manager("ants")
    bees.play(HOME_WIN), ants.play(ROAD_WIN)
    bees.send(office, "g1")
    assert "this book's g1 is held" in office.send(ants).err
    assert ants.records() == {"BEE": (1, 0), "ANT": (0, 1)}
    ants.send(office, "g1")
    office.do("accept", namesake_in(office))
    office.send(ants)
    assert ants.records() == {"BEE": (0, 1), "ANT": (1, 0)}


def test_a_dry_run_says_the_same_and_writes_nothing(office, manager, tmp_path):
    for name in ("bees", "ants"):
        (own := manager(name)).play(f"rate B BR=30  {HOME_WIN}")
        own.do("export g1 --out", tmp_path / f"{name}.jsonl")
    files, before = [tmp_path / "bees.jsonl", tmp_path / "ants.jsonl"], office.book.store.last_position()
    dry = office.run("import --dry-run", *files).err.splitlines()
    assert office.book.store.last_position() == before
    assert dry[-1] == "Nothing was written. It would import 2 games. 1 held out of the standings."
    assert dry[:-1] == office.run("import", *files).err.splitlines()[:-1]


ON_THE_DAY = ("--away", "ANT", "--home", "BEE", "--date", "1990-04-05")


@pytest.mark.parametrize(
    ("flags", "script", "difference"),
    [
        (("--rules", "plain"), HOME_WIN, "It is played by plain rules, and the season by brar."),
        (("--option", "innings=3"), "K", "It has innings=3, and the season has innings=1."),
        (("--option", "dh=false"), "K", "It has dh=false, and the season has dh=true."),
        ((), f"rate B BR=30  {HOME_WIN}", "Ant Cole has BR=30, and the league has -10."),
        ((), f"sub ph +Cat Diaz  {HOME_WIN}", "Cat Diaz played for Ants, and the league has him with Cats."),
        ((), f"sub ph +Babe Ruth  {HOME_WIN}", "Babe Ruth played for Ants, and is not on its roster."),
        (("--date", "1990-05-01"), "K", "The schedule does not have Ants at Bees on 1990-05-01."),
        (("--away", "Elks"), "K", "Elks is not one of the season's teams."),
    ],
)
def test_each_difference_from_the_season_is_named(office, manager, flags, script, difference):
    (ants := manager("ants")).play(script, *ON_THE_DAY, *flags)
    done = ants.send(office, "g1")
    assert (done.status, f"- {difference}" in done.err.splitlines()) == (0, True), done.err
    assert difference in [own["text"] for own in office.json("audit g1")["findings"]]
    assert office.json("games")[0]["aside"] is None


def test_a_game_that_keeps_to_the_season_comes_in_without_a_word(office, manager):
    ants = manager("ants")
    for _ in range(3):
        ants.play("rate CF AR=5  K  sub ph Peña  K  K  HR", "--next", "--team", "ANT")
    assert ants.send(office, "g1", "g2", "g3").err == "Imported 3 games.\n"


def test_charts_absences_rest_and_use_are_checked_against_the_leagues_own_record(office, manager, tmp_path):
    ants, bees = manager("ants"), manager("bees")
    office.do("roster out ANT cole --games 5 --date 1990-04-06 --season s")
    office.do("roster rate ANT diaz maxPA=1 --season s")
    bees.play(HOME_WIN), bees.send(office, "g1")
    cell, value = next(
        (k, v) for k, v in find_system("brar").charts.cells.items() if isinstance(v, int) and k != "revision"
    )
    (charts := tmp_path / "house.toml").write_text(f'"{cell}" = {value + 1}')
    ants.play(HOME_WIN, *ON_THE_DAY, "--date", "1990-04-06", "--away-starter", "Lamb", "--charts", charts)
    said = ants.send(office, "g1").err
    assert f"Its chart cell {cell} is {value + 1}, and the season's is {value}." in said
    assert "Ant Cole played for Ants, though he is out (injury) for 5 games." in said
    assert "Ant Diaz played for Ants, though he is at his limit, with 1 of 1 PA." in said
    assert "Ant Lamb played for Ants, though he has had no day of rest after a start, and needs 3." in said


def test_a_cell_that_is_not_the_leagues_is_named(desk):
    office, otters = desk("office"), desk("otters")
    office.do("season set s --rules percentile")
    office.send(otters)
    otters.play("cell Eastman pitcher_card vsR 36 K  3654", "--away", "otters", "--home", "foxes")
    assert (
        "pitcher card, row 36, against right-handers was read as K, and the league has BALLS."
        in otters.send(office, "g1").err
    )


def test_a_season_can_hold_a_game_that_differs_and_checks_a_longer_copy_again(office, manager):
    office.do("season set s --hold")
    (ants := manager("ants")).play(IDLE)
    assert "held" not in ants.send(office, "g1").err
    ants.enter("g1", "rate B BR=30  HR")
    assert "g1 is held" in ants.send(office, "g1").err
    assert office.records() == {}
    office.do("accept g1")
    ants.enter("g1", "note a fine day")
    assert "held" not in ants.send(office, "g1").err
    assert office.records() == {"BEE": (1, 0), "ANT": (0, 1)}


@pytest.mark.parametrize("what", [("--season", "s"), ("--format", "jsonl")])
def test_the_leagues_rosters_win_and_both_histories_are_kept(office, desk, what):
    office.send(ants := desk("ants"), *what)
    ants.play(f"rate B BR=30  rate CF AR=5  {HOME_WIN}")
    own_history = ants.book.store.read("team/s/ant")
    assert "and the league has -10" in ants.send(office, *what).err
    assert office.roster("ANT")["Ant Cole"] == {"BR": -10}
    office.do("roster trade ANT Peña --to BEE --season s")
    done = office.send(ants, *what)
    assert done.status == 0
    assert "Ants, s: Ant Cole has BR=-10, and not 30." in done.err
    assert "Ants, s: Ant Peña is traded to BEE." in done.err
    assert ants.roster("ANT") == office.roster("ANT")
    assert "Ant Peña" in ants.roster("BEE")
    assert ants.roster("BEE")["Bee Cole"] == {"BR": -10, "AR": 5}  # the league has no AR for him
    assert ants.book.store.read("team/s/ant")[: len(own_history)] == own_history
    position = ants.book.store.last_position()
    assert office.send(ants, *what).err == "Imported 0 games. 1 already in the book, unchanged.\n"
    assert ants.book.store.last_position() == position
    office.do("roster out ANT diaz --games 2 --season s")
    assert office.send(ants, *what).err.startswith("Ants, s: Ant Diaz is out (injury) for 2 games.")
    ants.do("verify")


def test_an_old_file_does_not_take_a_trade_back(office, manager, tmp_path):
    ants = manager("ants")
    office.do("export --season s --out", old := tmp_path / "old.jsonl")
    office.do("roster trade ANT Peña --to BEE --season s")
    office.send(ants)
    ants.do("import", old)
    assert "Ant Peña" not in ants.roster("ANT")


def test_a_manager_cannot_void_a_game_or_change_a_roster_by_mail(office, manager):
    (ants := manager("ants")).play(HOME_WIN)
    ants.send(office, "g1")
    ants.do("void g1 --reason lost")
    ants.do("roster release BEE cole --season s")
    for what in (("--season", "s"), ("--format", "jsonl")):
        assert "differs in the roster of Bees, and this book's stands" in ants.send(office, *what).err
    assert (office.records()["BEE"], "Bee Cole" in office.roster("BEE")) == ((1, 0), True)


def test_one_persons_two_books_still_extend_each_other(office, desk):
    office.send(laptop := desk("laptop"), "--format", "jsonl")
    laptop.do("roster rate ANT cole BR=5 --season s")
    laptop.send(office, "--format", "jsonl")
    assert office.roster("ANT")["Ant Cole"] == {"BR": 5}


def test_a_season_is_sent_with_nothing_else(office, tmp_path):
    office.play()
    office.game(HOME_WIN, season="other"), office.game(HOME_WIN, season=None)
    office.do("export --season S --out", path := tmp_path / "s.jsonl")
    streams = {json.loads(line).get("stream") for line in path.read_text("utf-8").splitlines()}
    assert streams == {
        None,
        "game/g1",
        "season/s",
        "schedule/s",
        *(f"team/s/{own}" for own in ("ant", "bee", "cat", "dog")),
    }


def test_a_result_that_changes_after_it_came_in_is_a_difference(office, manager):
    office.do("season set s --hold")
    bees = manager("bees")
    game = bees.play(HOME_WIN)
    bees.send(office, game)
    bees.enter(game, "undo  undo  HR  K  K  K  K")
    said = bees.send(office, game).err
    assert "It came in as a final of Ants 0, Bees 1, and is now Ants 1, Bees 0." in said
    assert (office.records(), ("held", game) in office.findings()) == ({}, True)


def test_a_game_marked_postseason_does_not_take_a_regular_date(office, manager):
    bees = manager("bees")
    game = bees.play(HOME_WIN, "--away", "ANT", "--home", "BEE", "--date", "1990-04-05", "--postseason")
    assert "does not have Ants at Bees in the postseason on 1990-04-05" in bees.send(office, game).err
    assert [own["game"] for own in office.dates() if not own["postseason"]] == [None] * 6


def test_a_game_called_too_soon_is_pointed_out(office, manager):
    bees = manager("bees")
    game = bees.play("HR  end rain")
    assert "called too soon to count" in bees.send(office, game).err
    assert (office.dates()[0]["status"], office.findings()) == ("no game", [("uncounted", game)])


def test_an_old_sheet_does_not_bring_a_traded_man_back(office):
    office.do("roster trade ANT Peña --to DOG --date 1990-04-06 --season s")
    office.sheet("roster import --season s", league_sheet())
    assert ("Ant Peña" in office.roster("ANT"), "Ant Peña" in office.roster("DOG")) == (False, True)


def test_teams_of_one_sheet_are_not_taken_for_each_others_nicknames(desk):
    own = desk("office")
    own.sheet(
        "roster import --season s", league_sheet(dict.fromkeys(("Red Sox", "White Sox", "Sox"), "East"))
    )
    assert "Sox Peña" in own.roster("Sox")


@pytest.mark.parametrize("teams", [0, 1])
def test_playoffs_need_two_teams(office, teams):
    office.play()
    assert "can have 2 to 2 teams" in office.run("season", "playoffs", "s", "--teams", teams).err
