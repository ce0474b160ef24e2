"""The reports of the league: a team's roster, and the seasons with their settings."""

import datetime

from projections.render.document import Table
from projections.render.figures import data_table
from projections.render.roster import (
    availability_document,
    availability_lines,
    roster_lines,
    roster_table,
    team_document,
)
from projections.reports.report import Report
from scorebook.actions.rules import Rules, rated_system
from scorebook.league.bundled import with_sample_ratings
from scorebook.league.league import League
from scorebook.league.next_day import next_availability
from scorebook.league.season import described, house_options
from scorebook.league.transactions import known_roster, roster_in_play
from scorebook.refusals import Notice, Remedy
from scorebook.store.roles import BookRole, roles_in
from scorebook.store.stored_book import StoredBook


def roster_report(
    book: StoredBook, team: str, *, season: str | None = None, rules: Rules | None = None
) -> Report:
    """A team's players and their ratings: for one dice system, or for all if its season has none."""
    roster = known_roster(league := League(book), team, season)
    system = rated_system(league, rules, roster.season)
    dice_game = system.dice_game if system else None
    roster = with_sample_ratings(roster, system) if system else roster
    lines = roster_lines(roster, dice_game)
    report = Report(lambda: team_document(roster, dice_game), lambda: lines, lambda: roster_table(lines))
    given = ({pair for own in m.ratings.values() for pair in own.items()} for m in roster.members.values())
    if system is None and any(len(dict(pairs)) < len(pairs) for pairs in given):
        text = "A rating differs between dice games. To see one game's alone, name the rules."
        report.notices.append(Notice(text, Remedy.NAME_RULES))
    return report


def availability_report(
    book: StoredBook, team: str, *, season: str | None = None, date: datetime.date | None = None
) -> Report:
    """Who can play for a team on a day; by default, in its next game."""
    roster = roster_in_play(league := League(book), team, season)
    today = next_availability(league, roster, date, book.today())
    lines = availability_lines(today)
    title = f"{roster.title}, on {today.squad.day.date}"
    return Report(lambda: availability_document(title, lines), lambda: lines, lambda: data_table(lines))


def seasons_report(book: StoredBook) -> Report:
    """Each season, with its settings and how many games it has."""
    league, lines, rows = League(book), [], []
    for name in sorted(league.seasons()):
        season = league.season(name)
        games, settings = len(league.games(name)) + len(league.scores(name)), season.settings
        role = roles_in(book.store).get(name, BookRole.COMMISSIONER)
        own = settings.model_dump(exclude={"kind"}) | {"options": house_options(settings)}
        lines.append({"season": name, **own, "games": games, "role": role})
        book_is = "this book is a manager's" if role is BookRole.MANAGER else ""
        rows.append([name, games, "; ".join(filter(None, (described(settings), book_is)))])
    return Report(lambda: [Table(["Season", "Games", "Settings"], rows, 3)], lambda: lines)
