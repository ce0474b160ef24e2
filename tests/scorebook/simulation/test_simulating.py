"""Simulated games are ordinary games, come out the same for a seed, and are never left half played."""

import datetime
from contextlib import contextmanager

import pytest

from projections import audit_report, play_audit, standings_report, verify_report
from projections.tables.season_tables import SEASON_TABLES
from scorebook import (
    Book,
    File,
    Refusal,
    add_player,
    next_game,
    put_player_out,
    set_schedule,
    set_season,
    simulate,
)
from scorebook.game.events import DiceRolled, LogEntry
from scorebook.store.sealing import GAME_STREAM, NO_HASH, seal
from tests.helpers.made_seasons import made_season


def events(book):
    return {game: [entry.event for entry in book.history(game).raw] for game in book.games()}


def test_it_plays_every_game_with_drawn_dice_and_they_verify(book):
    made_season(book)
    receipt = simulate(book, "s", seed=1, tables=[SEASON_TABLES])
    assert receipt.summary == "Simulated 6 games of season s, through 2024-04-03, with the seed 1."
    assert [team["W"] + team["L"] for team in standings_report(book).data()] == [3] * 4
    assert verify_report(book).data()["ok"]
    starters = set()
    for history in map(book.history, book.games()):
        starters.add(history.opening.state.lineups.away.pitcher)
        kinds = [finding["kind"] for finding in audit_report(history).data()["findings"]]
        assert history.game.state.final and kinds.count("drawn") == 1 and "unavailable" not in kinds
        for play in history.plays:
            rolls = [own.event for own in play.before.pending if isinstance(own.event, DiceRolled)]
            assert rolls and all(roll.drawn for roll in rolls)
    assert "pitcher card, row" in str(play_audit(history, "1"))
    assert len(starters) == 6
    assert simulate(book, "s").summary.endswith("none was left to play.")


@pytest.mark.slow
def test_a_seed_gives_the_same_games_even_when_stopped_and_resumed(tmp_path):
    @contextmanager
    def stop(title, size):
        """Stands for the progress bar, and presses Ctrl-C on the third day."""
        days = []

        def advance(games):
            days.append(games)
            if len(days) == 3:
                raise KeyboardInterrupt

        yield advance

    found = []
    for name, seed in (("whole", 1), ("broken", 1), ("other", 2)):
        with Book(tmp_path / f"{name}.db") as book:
            made_season(book, days=4)
            if name == "broken":
                book.progress, usual = stop, book.progress
                with pytest.raises(KeyboardInterrupt, match=r"stopped after 4 games.* seed was 1"):
                    simulate(book, "s", seed=seed)
                assert [book.history(game).game.state.final for game in book.games()] == [True] * 4
                book.progress = usual
                simulate(book, "s", seed=seed, through=datetime.date(2024, 4, 3))
            simulate(book, "s", seed=seed)
            found.append(events(book))
    assert found[0] == found[1] != found[2]


def test_it_leaves_the_games_of_the_team_that_you_manage_and_a_man_who_is_out(book):
    made_season(book)
    set_season(book, "s", manage="Bees")
    put_player_out(book, "Cats", "Cat Bat1", games=2, season="s")
    assert simulate(book, "s", seed=3).summary.endswith("It left 3 games of Bees.")
    played = [book.history(game) for game in book.games()]
    batters = [{play.before.runner(0).name for play in history.plays} for history in played]
    assert ["Cat Bat1" in own for own in batters] == [False, False, True]
    assert (next_game(book, season="s").home, next_game(book, season="s").fixture.date.day) == ("Bees", 1)


def test_it_names_those_who_lack_a_card_and_plays_nothing(book):
    made_season(book)
    add_player(book, "Dogs", "Newt Comer", ["pos=SS"], season="s")
    with pytest.raises(Refusal, match=r"1 man lacks one\. Dogs: Newt Comer\."):
        simulate(book, "s")
    assert book.games() == []


def test_rules_with_no_cards_are_refused(book):
    set_season(book, "s", rules="brar")
    set_schedule(book, "s", File("s.csv", b"date,away,home\n2024-04-01,otters,foxes\n"))
    with pytest.raises(Refusal, match="The rules brar have no cards"):
        simulate(book, "s")


def test_a_game_that_would_never_end_is_refused(book):
    set_season(
        book, "s", rules=File("g.toml", b'name = "g"\n[tables.result]\nroll = "d2"\ncells = ["K", "K"]')
    )
    set_schedule(book, "s", File("s.csv", b"date,away,home\n2024-04-01,otters,foxes\n"))
    with pytest.raises(Refusal, match=r"2024-04-01: It would never end.* after 0 games"):
        simulate(book, "s")


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["percentile", "grid-then-grid", "column-and-sum", "total-against-targets"])
def test_it_makes_the_events_that_typing_auto_would(rules, tmp_path):
    with Book(tmp_path / "one.db") as book:
        set_season(book, "s", rules=rules)
        set_schedule(book, "s", File("s.csv", b"date,away,home\n2024-04-01,otters,foxes\n"))
        simulate(book, "s", seed=5)
        simulated = book.history(book.latest())
    faces = iter(
        [face for _, roll, _ in simulated.raw if isinstance(roll, DiceRolled) for face in roll.faces]
    )
    with Book(tmp_path / "two.db", roller=lambda die: next(faces)) as book:
        start = simulated.raw[0].event
        start = start.changed(options={**start.options, "manager": "suggest"})
        book.store.append(
            seal(GAME_STREAM + start.game, [LogEntry(1, start, simulated.raw[0].stamp)], NO_HASH)
        )
        for _, _, stamp in simulated.raw[1:]:
            if not stamp.part:
                history = book.enter(start.game, "auto" if stamp.line == "auto" else "y").history
                history = book.enter(start.game, "auto").history if history.open_turn else history
    assert [entry.event for entry in history.raw[1:]] == [entry.event for entry in simulated.raw[1:]]
