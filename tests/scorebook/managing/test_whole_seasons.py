"""The other manager over generated games: only legal moves, never a man who is out, and never too few."""

import datetime
import random
from pathlib import Path

import pytest

from projections import audit_report, verify_report
from scorebook import Book, File, NewGame, Side, import_roster, next_game, put_player_out, set_season
from scorebook.baseball.field import CATCHER, PITCHER
from scorebook.game.events import Substituted
from scorebook.league.league import League
from scorebook.systems import all_systems
from tests.helpers.league_files import BATTERS
from tests.helpers.real_seasons import SEASONS, needs_seasons
from tests.helpers.solitaire import play_out

RULES = ["plain", "brar-advanced", "inside-pitch", "one-table"]


def roster(rng):
    """A club of any size, with or without figures."""
    bench = ["C", "IF", "OF", "OF", "UT", "C", "1B"][: rng.randint(1, 7)]
    staff = ["SP"] * rng.randint(1, 5) + ["RP"] * rng.randint(1, 8)
    has_figures = rng.random() < 0.6
    rows = ["name,pos,bats,throws,PA,OPS,G,IP,SV"]
    for number, at in enumerate([*BATTERS.values(), *bench, *staff]):
        batting, pitching = (
            f"{rng.randint(50, 600)},{rng.uniform(0.5, 1):.3f},,,",
            f",,40,{rng.randint(30, 200)},{rng.randint(0, 20)}",
        )
        figures = ",,,," if not has_figures else pitching if at in ("SP", "RP") else batting
        rows.append(f"Home Man{number},{at},{rng.choice('LRS')},{rng.choice('LR')},{figures}")
    return "\n".join(rows)


def check_game(history):
    """Every change is checked against the rule book here, apart from the code that made it."""
    start, side = history.game.start, history.game.start.solo.other
    used = {spot.player for spot in history.game.team(side).starters}
    faced, finished_an_inning = 3, True
    for moment in history.moments:
        event, state = moment.event, moment.before.state
        if isinstance(event, Substituted) and event.side is side:
            assert event.automatic
            assert event.spot.player not in used  # OBR 5.10(d)
            assert not start.profile(side, event.spot.player).out
            used.add(event.spot.player)
            if event.spot.position == PITCHER:
                assert state.defense.pitcher is None or faced >= 3 or finished_an_inning  # OBR 5.10(g)
                faced, finished_an_inning = 0, False
        elif (play := moment.play) and state.fielding is side:
            faced += play.ends_the_turn
            finished_an_inning = moment.after.state.fielding is not side
            assert len(set(state.defense.field[1:10]) - {None}) == 9
            assert moment.before.fielder(PITCHER).position == PITCHER
            assert moment.before.fielder(CATCHER).position == CATCHER
    findings = audit_report(history).data()["findings"]
    assert [own["text"] for own in findings if own["kind"] == "unavailable" and own["play"] > "2"] == []


def a_series(book, seed, games):
    rng = random.Random(seed)
    options = [f"dh={seed % 3 == 0}", "manager=act", "dice=auto"]
    set_season(book, "s", rules=RULES[seed % len(RULES)], options=options)
    import_roster(book, File("home.csv", roster(rng).encode()), "H", season="s")
    put_player_out(book, "H", "home-man8" if seed % 3 else "home-man0", games=1, season="s")
    for number in range(games):
        day = datetime.date(1982, 4, 1 + number)
        teams, solo = (("A", "H"), Side.AWAY) if number % 2 else (("H", "A"), Side.HOME)
        game = book.new(NewGame(*teams, season="s", solo=solo, date=day)).history.id
        is_long = number == 1
        history = play_out(book, game, rng, scoreless=range(21) if is_long else range(0))
        assert history.game.state.inning >= (21 if is_long else 9)
        check_game(history)
    assert not any(own["problem"] for own in verify_report(book).data()["games"])


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_a_short_series_with_a_game_of_21_innings(book, seed):
    a_series(book, seed, 2)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4, 16))
def test_a_longer_series(book, seed):
    a_series(book, seed, 4)


def test_the_policy_names_no_dice_system():
    source = "".join(
        path.read_text("utf-8") for path in Path(__file__).parents[3].glob("scorebook/managing/*.py")
    )
    names = {name for system in all_systems() for name in (f'"{system.name}"', system.package)}
    assert source
    assert [name for name in names if name in source and name != "scorebook.systems"] == []


@pytest.mark.slow
@needs_seasons
def test_in_a_replay_each_man_stays_near_his_real_use(ok, book_path):
    ok("import", *sorted((SEASONS / "1982").glob("1982*.EVN")))
    with Book(book_path) as book:
        set_season(book, "r", replay_of="1982", team="SLN", options=["manager=act"])
        rng = random.Random(0)
        for _ in range(40):
            request = next_game(book, season="r")
            solo = Side.AWAY if request.home == "SLN" else Side.HOME
            game = book.new(NewGame(**{**vars(request), "solo": solo})).history.id
            play_out(book, game, rng)
        replayed, real = League(book).record("r"), League(book).real_record("1982")
    for figure, most in (("PA", 25), ("BF", 45)):
        for player in replayed.players["SLN"]:
            parts = (part for game, part in real.appearances[player] if game.id in replayed.replayed)
            due = sum(getattr(part.counts, figure) for part in parts)
            assert getattr(replayed.totals(player), figure) == pytest.approx(due, abs=most, rel=0.2), player
