"""A table's cells say which player, team or game they refer to, so that any renderer can link them."""

import projections
from projections import Scope, feats_report, games_report, leaders_report, standings_report, stats_report
from projections.live.form import Form
from projections.render.document import Cell, Reference, Table
from projections.render.form import bullpen_document
from projections.render.links import Links
from projections.render.markup import html_fragment
from projections.render.roster import roster_document
from scorebook.baseball.field import Side
from tests.helpers.leagues import IDLE, league  # noqa: F401 - a fixture

# ruff: noqa: F811


def cells(document):
    """The text of each cell or heading that refers to something, and what it refers to."""
    rows = (row for block in document if isinstance(block, Table) for row in (block.headings, *block.rows))
    return [(cell, cell.refers_to) for row in rows for cell in row if isinstance(cell, Cell)]


def references(report):
    return {reference for _, reference in cells(report.document())}


def test_each_report_refers_to_what_it_names(league):
    league.game(f"{IDLE}HR", id="one")
    book, batter, team = league.book, (Reference.PLAYER, "h-1"), (Reference.TEAM, "H")
    assert references(games_report(book)) == {(Reference.GAME, "one")}
    assert references(standings_report(book)) == {(Reference.TEAM, "A"), team}
    assert references(leaders_report(book, stats=["HR"])) == {batter, team}
    assert references(stats_report(book, "batting", by="game")) >= {batter, team, (Reference.GAME, "one")}


def test_namesakes_get_links_of_their_own(league):
    lineup = "\n".join(["Al Ames", *(f"Bo {letter}son" for letter in "ABCDEFGH"), "Ace P"])
    league.game("HR  " * 19 + IDLE * 2, away_lineup=lineup, home_lineup=lineup)
    links = {Reference.PLAYER: lambda player: f"/{player}"}
    page = html_fragment(stats_report(league.book, "batting", Scope("s")).document(), links=Links(links))
    assert '<a href="/al-ames">Al Ames</a>' in page and '<a href="/al-ames-2">Al Ames</a>' in page
    assert (Reference.PLAYER, "al-ames") in references(feats_report(league.book))


def test_the_box_score_refers_to_its_teams_and_players(league):
    game = league.game(f"{IDLE}HR")
    _, *blocks = projections.box_report(league.book.history(game)).document()
    line_score, _, batting, pitching, _, fielding, _ = (b for b in blocks if isinstance(b, Table))
    away, home = (Reference.TEAM, "A"), (Reference.TEAM, "H")
    assert cells([line_score]) == [("A", away), ("H", home)]
    assert cells([batting])[:2] == [("H", home), ("H #1 cf", (Reference.PLAYER, "h-1"))]
    assert cells([pitching]) == [("A pitching", away), ("A pitcher (L)", (Reference.PLAYER, "a-pitcher"))]
    assert {("A fielding", away), ("A #1 cf", (Reference.PLAYER, "a-1"))} <= set(cells([fielding]))
    page = html_fragment([pitching], links=Links({Reference.TEAM: lambda team: f"/{team}"}))
    assert '<th><a href="/A">A pitching</a></th>' in page and "<td>A pitcher (L)</td>" in page


def test_lineups_bullpens_and_rosters_refer_to_their_players(league):
    game = league.book.history(league.game("K", "otters at foxes")).game
    teams = {(Reference.TEAM, game.team(side).id) for side in Side}
    otters, foxes = ({(Reference.PLAYER, id) for id in game.players.of(side)} for side in Side)
    assert {reference for _, reference in cells(roster_document(game))} == teams | otters | foxes
    assert (
        teams < {reference for _, reference in cells(bullpen_document(game, Form()))} < teams | otters | foxes
    )
    assert references(projections.roster_report(league.book, "otters")) == otters


def test_verify_refers_to_its_games(league):
    league.game(f"{IDLE}HR", id="one")
    assert references(projections.verify_report(league.book)) == {(Reference.GAME, "one")}


def test_a_split_by_opponent_refers_to_that_team(league):
    league.game(f"{IDLE}HR")
    splits, log = projections.player_report(league.book, "a-1").document()[-3::2]
    assert cells([splits]) == [("vs H", (Reference.TEAM, "H"))]
    assert ("at H", (Reference.TEAM, "H")) in cells([log])


def test_a_replay_heads_each_table_with_its_team(league):
    league.game(f"{IDLE}HR", season="real")
    league.game(f"{IDLE}HR")
    report = projections.replay_report(league.book, Scope("s"), table="batting", actual="real")
    assert references(report) >= {(Reference.TEAM, "H"), (Reference.PLAYER, "h-1")}
