"""Writes a season as a static site."""

from collections.abc import Iterator
from functools import partial
from importlib.resources import files
from itertools import groupby
from pathlib import Path

from projections.audit.league import LeagueFinding, audit_league
from projections.render.audit import league_audit_document
from projections.render.document import Cell, Document, Heading, Paragraph, Reference
from projections.render.links import Named, told_apart
from projections.render.playoffs import champion, playoffs_document
from projections.render.schedule import dates_table, owed_document, schedule_document
from projections.render.team import team_page_document
from projections.reports.calendar import one_season
from projections.reports.season import leaders_report, standings_report
from projections.reports.stats import stats_report
from projections.reports.tables import left_out
from projections.season.schedule import Schedule, schedule_of
from projections.season.scope import Scope
from projections.season.team import team_page
from projections.site.contents import Contents, program
from projections.site.file_names import page_for
from projections.site.folder import SiteFolder, digest_of, write_page
from projections.site.published import GAME_FOLDERS, Done, GameJob, PlayerJob, Site, write_pages
from projections.tables.season_tables import SEASON_TABLES
from scorebook.actions.receipts import Receipt
from scorebook.league.league import League
from scorebook.league.playoffs import bracket_in
from scorebook.league.real_ids import unsigned_real_players
from scorebook.league.seeding import divisions_in
from scorebook.league.streams import roster_stream, season_stream
from scorebook.league.teams import roster_for, season_teams
from scorebook.store.stored_book import StoredBook
from scorebook.support.signatures import checked
from scorebook.support.words import counted, some_of
from scorebook.support.workers import in_workers

_CHIPS = {
    "Standings": "index.html",
    **{
        label: f"{label.lower()}.html"
        for label in ("Schedule", "Playoffs", "Leaders", "Batting", "Pitching", "Audit")
    },
}
_STATIC = ("static/site.css", "static/icon.svg")
_LATEST_RESULTS = 15
_ON_ONE_PAGE = 400  # games; a longer schedule has a page for each month
_IN_A_BATCH, _WORTH_WORKERS = 25, 200  # games and players


@checked
def write_site(book: StoredBook, folder: Path | str, *, season: str | None = None) -> Receipt:
    """Writes the pages that have changed, and removes only its own files that the season no longer has."""
    season, league = one_season(book, Scope(season))[1], League(book)
    place, contents = (
        SiteFolder(Path(folder)),
        SEASON_TABLES.read(book, lambda db: Contents(db, league, season)),
    )
    schedule, found = schedule_of(league, season, None, book.today()), audit_league(league, season)
    teams = _teams(league, season, contents)
    names = told_apart((name, Reference.TEAM, team) for team, own in teams.items() for name in (team, own))
    site, common = (
        Site(place.path, season, _CHIPS, names),
        digest_of(program(), season, sorted(teams.items())),
    )
    jobs: list[GameJob | PlayerJob] = [*contents.game_jobs(found, common), *contents.player_jobs(common)]
    own_pages = dict(_season_pages(league, schedule, found))
    wanted = [
        *own_pages,
        *_STATIC,
        *(page_for("teams", team) for team in teams),
        *(name for job in jobs for name in _files(job)),
    ]
    place.claim(wanted)
    done: Done = {}
    try:
        for name in _STATIC:
            done[name] = write_page(place.path, name, (files("projections.site") / name).read_bytes(), "")
        ruled_on = " ".join(f"{finding.game} {finding.text}" for finding in found)
        games = told_apart(
            (job.game, Reference.GAME, job.game)
            for job in jobs
            if isinstance(job, GameJob) and job.game in ruled_on
        )
        players = told_apart((name, Reference.PLAYER, player) for player, name in contents.names.items())
        for name, document in own_pages.items():
            more = {**players, **games} if name in (_CHIPS["Audit"], _CHIPS["Leaders"]) else games
            done |= site.season_page(
                name, document, names=more, here="Schedule" if name.startswith("schedule") else ""
            )
        for team in teams:
            done |= _team_page(site, place, league, contents, schedule, team, common, {**players, **games})
        stale = [job for job in jobs if not all(place.is_current(name, job.source) for name in _files(job))]
        batches = [stale[at : at + _IN_A_BATCH] for at in range(0, len(stale), _IN_A_BATCH)]
        work = partial(write_pages, site, book.location, book.tables_path)
        with book.progress("Writing the site", len(batches)) as advance:
            for batch in in_workers(work, batches, parallel=len(stale) > _WORTH_WORKERS):
                done |= batch
                advance(1)
        removed, edited = place.remove_all_but(wanted)
    finally:
        place.save({name: entry for name, (entry, _) in done.items()})
    written = sum(was_written for _, was_written in done.values())
    summary = f"The site of season {season} is at {place.path / 'index.html'}. "
    summary += f"Wrote {written} of its {counted(len(wanted), 'file')}"
    notices = (
        [f"{some_of(edited, 5)} no longer belong to the site, and were kept, since they have been edited."]
        if edited
        else []
    )
    notices += SEASON_TABLES.read(book, left_out)
    return Receipt(
        summary + (f", and removed {removed} that it no longer has." if removed else "."), notices, season
    )


def _files(job: GameJob | PlayerJob) -> list[str]:
    return (
        [page_for(own, job.game) for own in GAME_FOLDERS]
        if isinstance(job, GameJob)
        else [page_for("players", job.player)]
    )


def _teams(league: League, season: str, contents: Contents) -> dict[str, str]:
    """Return each team's name by its id. Everyone whom a team's page will list is given a page of his own."""
    teams = {
        row[f"{side}_team"]: row[side] for row in contents.rows for side in ("away", "home") if row[side]
    }
    real = league.real_record(league.settings(season).replay_of)
    for team in season_teams(league, season):
        teams[team.team], roster = team.name, roster_for(league, team) or team
        for member in {**unsigned_real_players(roster, real), **roster.members}.values():
            contents.names.setdefault(member.id, member.name)
    return teams | {team: team for team in divisions_in(league, season) if team not in teams}


def _season_pages(
    league: League, schedule: Schedule, found: list[LeagueFinding]
) -> Iterator[tuple[str, Document]]:
    book, season = league.book, schedule.season
    assert book is not None
    scope, bracket, playoffs = Scope(season), bracket_in(league, season), league.season(season).playoffs
    title, *standings = standings_report(book, scope).document()
    latest = [game for game in schedule.games if game.status == "final"][: -_LATEST_RESULTS - 1 : -1]
    results: Document = [Heading("Latest results", 2), dates_table(latest)] if latest else []
    yield "index.html", [title, *champion(bracket), *standings, *results]
    yield from _schedule_pages(schedule)
    yield "playoffs.html", playoffs_document(season, playoffs.seeds if playoffs else (), bracket)
    yield "leaders.html", leaders_report(book, scope, top=10).document()
    for kind in ("batting", "pitching"):
        yield f"{kind}.html", stats_report(book, kind, scope).document()
    yield "audit.html", league_audit_document(season, found)


def _schedule_pages(schedule: Schedule) -> Iterator[tuple[str, Document]]:
    title = f"Schedule: {schedule.season}"
    if len(schedule.games) <= _ON_ONE_PAGE:
        yield "schedule.html", schedule_document(title, schedule, schedule.games)
        return
    months = {
        month: list(own) for month, own in groupby(schedule.games, lambda game: game.date.isoformat()[:7])
    }
    index = [Paragraph([Cell(month, Reference.PAGE, f"schedule-{month}.html") for month in months])]
    yield "schedule.html", [Heading(title), *index, *owed_document(schedule)]
    for month, games in months.items():
        yield f"schedule-{month}.html", [Heading(f"{title}, {month}"), dates_table(games), *index]


def _team_page(
    site: Site,
    place: SiteFolder,
    league: League,
    contents: Contents,
    schedule: Schedule,
    team: str,
    common: str,
    names: Named,
) -> Done:
    """Who can play is slow to work out, so a page is made only if something that it shows has changed."""
    book, name = league.book, page_for("teams", team)
    assert book is not None
    games = [game for game in schedule.games if team in (game.away_team, game.home_team)]
    own = [contents.games[game] for game in contents.of_team[team]]
    streams = [
        book.store.last_hash(own)
        for own in (season_stream(site.season), roster_stream(team, site.season), roster_stream(team, None))
    ]
    has_more = any(game.game is None for game in games)  # or else the page is of today
    source = digest_of(
        common, games, own, streams, contents.places.get(team), "" if has_more else book.today()
    )
    if place.is_current(name, source):
        return {}
    page = SEASON_TABLES.read(book, lambda db: team_page(db, league, schedule, team, book.today()))
    men = page.today.squad.members.values() if page.today else ()
    own_names = told_apart((man.name, Reference.PLAYER, man.id) for man in men if man.id in contents.names)
    return site.season_page(name, team_page_document(page), source, {**names, **own_names})
