"""What must hold of any legal game, tried on generated ones."""

import json
import random
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from projections import log_report
from projections.audit.verify import verify_games
from projections.game.box import box_score
from projections.game.matchup import matchup
from projections.game.play_by_play import play_by_play
from projections.game.scorecard import scorecard
from projections.game.situation import situation
from projections.render.box import box_document
from projections.render.card_text import card_text
from projections.render.situation import situation_lines
from projections.render.text import as_text
from scorebook.actions.new_game import NewGame
from scorebook.baseball.field import Side
from scorebook.baseball.play import Result
from scorebook.book import Book
from scorebook.systems import chart_systems, find_system
from tests.helpers.generator import ORDINARY, SYSTEM_LINES, Typist, game_lines, program_dice
from tests.helpers.scorer import NOON, Scorer


@st.composite
def games(draw):
    rules = draw(st.sampled_from([*(system.name for system in chart_systems()), "one-table"]))
    options = [f"innings={draw(st.sampled_from((9, 7, 3, 1)))}"]
    for option in find_system(rules).options:
        if option.name != "innings" and not option.binding:
            options.append(f"{option.name}={draw(st.sampled_from(option.choices or (True, False)))}")
    return draw(st.integers(0, 2**32)), rules, options, draw(st.sampled_from((None, *Side)))


def total(team, table, column):
    return sum(line[column] for line in team[table])


def check_proof(box, history):
    options, state = history.game.start.options, history.game.state
    for side, other in (("away", "home"), ("home", "away")):
        team = box[side]
        extras = [runs for runs in team["innings"][options["innings"] :] if runs is not None]
        placed = len(extras) if options["placed_runner"] else 0
        putouts = total(box[other], "fielding", "PO")
        assert total(team, "batting", "PA") + placed == team["R"] + team["LOB"] + putouts
        assert team["proof"]["holds"]
        halves_done = state.inning - 1 + (side == "away" and state.bottom)
        assert 3 * halves_done <= putouts <= 3 * halves_done + 3


def check_totals(box, history):
    for side, other in (("away", "home"), ("home", "away")):
        team, defense = box[side], box[other]
        assert team["R"] == sum(filter(None, team["innings"])) == history.game.state.score.of(Side(side))
        for column in ("R", "H"):
            assert team[column] == total(team, "batting", column)
        for column in ("R", "H", "HR", "BB", "IBB", "SO", "HBP"):
            assert total(team, "batting", column) == total(defense, "pitching", column)
        assert total(team, "batting", "PA") == total(defense, "pitching", "BF")
        assert total(team, "batting", "RBI") <= team["R"]
        assert team["E"] == total(team, "fielding", "E")
        assert total(team, "pitching", "outs") == total(team, "fielding", "PO")
        assert total(team, "fielding", "outs") == 9 * total(team, "pitching", "outs")
        assert all(line["ER"] <= line["R"] and line["IRS"] <= line["IR"] for line in team["pitching"])
        if not history.game.called:
            won = team["R"] > defense["R"]
            assert team["R"] != defense["R"]
            assert (total(team, "pitching", "W"), total(team, "pitching", "L")) == (won, not won)
            assert total(team, "pitching", "SV") <= won


def check_reports(scorer):
    history = scorer.history
    assert as_text(box_document(box_score(history))).count("Proof") == 2
    assert "A #1" in card_text(scorecard(history)) or not history.plays
    log = play_by_play(history)
    numbers = [item.number for half in log.halves for item in half.items if item.number.isdigit()]
    assert numbers == [str(number) for number in range(1, len(history.plays) + 1)]
    assert (
        log_report(history)
        .written()
        .startswith(f"A {scorer.show['score']['away']}, H {scorer.show['score']['home']}")
    )
    assert situation_lines(situation(history), matchup(history))
    assert json.loads(json.dumps(scorer.box))["final"] == scorer.show["final"]


def check_game(seed, rules, options, solo):
    scorer = Scorer(rules, *options, solo=solo)
    with TemporaryDirectory() as folder:
        path = Path(folder) / "book.db"
        with Book(path, clock=lambda: NOON, roller=program_dice()) as book:
            book.new(
                NewGame("A", "H", rules, "g", options=options, solo=solo, date=scorer.history.game.start.date)
            )
            for number, line in enumerate(Typist(random.Random(seed), scorer, auto=0.1).lines()):
                live = book.enter("g", line).history
                if number == seed % 60:
                    check_reports(scorer)
        with Book(path) as book:
            rebuilt = book.history("g")
        with Book(path) as book:
            assert [game.problem for game in verify_games(book, ["g"])] == [""]
    assert rebuilt == live
    assert rebuilt.game.state == scorer.history.game.state
    assert rebuilt.game.state.final
    check_proof(scorer.box, rebuilt)
    check_totals(scorer.box, rebuilt)
    check_reports(scorer)


@pytest.mark.slow
@settings(max_examples=20, derandomize=True, deadline=None, database=None)
@given(games())
def test_any_game_proves_adds_up_renders_and_is_rebuilt_from_its_log(game):
    check_game(*game)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_so_does_a_game_whose_cards_are_learned_as_it_goes(seed):
    check_game(seed, "inside-pitch", ["cards=book", "innings=5", "card_d20=true"][: 2 + seed % 2], None)


def test_every_system_has_its_entry_in_the_generator():
    assert set(SYSTEM_LINES) == {system.name for system in chart_systems()}


def test_every_result_in_the_generator_is_legal_wherever_it_may_be_chosen():
    ways_on = ("", "BB", "D7", "T9", "BB  BB", "T9  BB", "BB  D7", "BB  BB  BB")
    results = set()
    for outs in range(3):
        for way_on in ways_on:
            scorer = Scorer().enter("K  " * outs, way_on)
            before = scorer.history
            for line in (line for line in ORDINARY if line.fits(outs, before.game.state.occupied)):
                for text in dict.fromkeys(line.texts.split("|")):
                    scorer.history = before
                    results.add(scorer.enter(text.format(of=8, inf=6)).history.plays[-1].play.result)
    assert results == set(Result)


def test_a_seed_always_gives_the_same_game_and_its_lines_replay_with_any_dice():
    lines = list(game_lines(random.Random(5), "brar-advanced", ["dh=false"]))
    assert lines == list(game_lines(random.Random(5), "brar-advanced", ["dh=false"]))
    assert lines != list(game_lines(random.Random(6), "brar-advanced", ["dh=false"]))
    assert Scorer("brar-advanced", "dh=false", seed=99).enter(*lines).show["final"]


def test_generated_games_look_like_baseball():
    words, runs = Counter(), 0
    for seed in range(12):
        scorer = Scorer("brar")
        words.update(line.split()[0] for line in Typist(random.Random(seed), scorer).lines())
        runs += sum(scorer.show["score"].values())
    assert 5 <= runs / 12 <= 14
    assert {"sub", "undo", "fix", "hnr", "dice", "note", "S?"} <= set(words)
