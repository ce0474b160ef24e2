"""The tasks that set a season up and play it out."""

import datetime
from typing import Annotated

from cli.web.office.task import Ask, Box, Done, Rules, Season, Sheet, Spreadsheet, page, task
from projections.tables.season_tables import SEASON_TABLES
from scorebook.actions import paper_games, playoffs, rulings, schedules, seasons
from scorebook.actions.receipts import Receipt
from scorebook.actions.simulating import simulate
from scorebook.baseball.field import Side
from scorebook.files.file import File
from scorebook.refusals import Refusal, one_of
from scorebook.store.stored_book import StoredBook

SETTING_UP, PLAYING, ON_PAPER = "Setting a season up", "Running a season", "Games played on paper"
Game = Annotated[str, Ask("Game", hint="Its id, as the list of games has it.")]


def _to_the_schedule(receipt: Receipt, season: str) -> Done:
    return Done(
        receipt,
        {"The schedule": page("/schedule", season=season), "Play the next game": page("/", season=season)},
    )


@task(SETTING_UP, "seasons/settings", "A season's settings", "Save the settings")
def set_season(
    book: StoredBook,
    season: Annotated[str, Ask("Season", Box.SEASON, "A new name begins a new season.")],
    rules: Rules = None,
    options: Annotated[tuple[str, ...], Ask("Options", Box.WORDS, "Such as innings=7 dh=false.")] = (),
    manage: Annotated[str | None, Ask("The team that you manage, for solitaire", Box.TEAM)] = None,
    divisions: Annotated[
        tuple[str, ...], Ask("Divisions", Box.LINES, "One to a line, as in East=ANT,BEE.")
    ] = (),
    hold: Annotated[
        bool | None, Ask("Hold a mailed game that differs from the season", Box.YES_OR_NO)
    ] = None,
    replay_of: Annotated[str | None, Ask("The real season that it replays", Box.SEASON, seldom=True)] = None,
    team: Annotated[str | None, Ask("Play only this team's games", Box.TEAM, seldom=True)] = None,
    limit: Annotated[int | None, Ask("Limit on use, in percent of real use", Box.NUMBER, seldom=True)] = None,
    expectancy_of: Annotated[
        str | None, Ask("Whose run expectancies it uses", Box.SEASON, seldom=True)
    ] = None,
    role: Annotated[
        str | None, Ask("Whose book this is", Box.CHOICE, choices=("commissioner", "manager"), seldom=True)
    ] = None,
    definition: Annotated[
        File | None, Ask("A dice game of your own", Box.FILE, "Its TOML file.", seldom=True)
    ] = None,
    charts: Annotated[File | None, Ask("House charts", Box.FILE, "A TOML file.", seldom=True)] = None,
    every_team: Annotated[bool, Ask("Play every team's games again", Box.CHECK, seldom=True)] = False,
    both_managed: Annotated[
        bool, Ask("End solitaire, and manage both teams", Box.CHECK, seldom=True)
    ] = False,
) -> Done:
    """Begin a season, or change one. Whatever is left blank stays as it is."""
    receipt = seasons.set_season(
        book,
        season,
        rules=definition or rules,
        options=options,
        charts=charts.text() if charts else None,
        replay_of=replay_of,
        team="" if every_team else team,
        manage="" if both_managed else manage,
        limit=limit,
        divisions=divisions,
        expectancy_of=expectancy_of,
        hold=hold,
        role=role,
    )
    onward = {"Upload its rosters": "/office/rosters/upload", "Make its schedule": "/office/seasons/schedule"}
    return Done(receipt, {label: page(address, season=season) for label, address in onward.items()})


@task(SETTING_UP, "seasons/schedule", "Make a schedule", "Make the schedule", previews=True)
def make_schedule(
    book: StoredBook,
    season: Season,
    games: Annotated[int, Ask("Games for each team", Box.NUMBER)],
    series: Annotated[tuple[str, ...], Ask("Lengths of series", Box.WORDS, "Such as 3, or 2, 3, 4.")] = (
        "3",
    ),
    start: Annotated[datetime.date | None, Ask("Opening day", Box.DAY, "With no day, today.")] = None,
    days_off: Annotated[int, Ask("Days off after each series", Box.NUMBER, seldom=True)] = 1,
    division_games: Annotated[
        int | None, Ask("Games against each team of its division", Box.NUMBER, seldom=True)
    ] = None,
    teams: Annotated[
        tuple[str, ...], Ask("Teams", Box.NAMES, "With none, all of the season's.", seldom=True)
    ] = (),
) -> Done:
    """A balanced schedule for the season's teams. It takes the place of any that the season has."""
    if not all(length.isascii() and length.isdigit() and len(length) < 4 for length in series):
        raise Refusal("Give the length of a series as a number such as 3, or several such as 3, 4.")
    receipt = schedules.make_schedule(
        book,
        season,
        games,
        series=list(map(int, series)),
        division_games=division_games,
        teams=teams,
        start=start,
        days_off=days_off,
    )
    return _to_the_schedule(receipt, season)


@task(SETTING_UP, "seasons/schedule-file", "Upload a schedule", "Take the schedule", previews=True)
def upload_schedule(book: StoredBook, file: Spreadsheet, season: Season, sheet: Sheet = None) -> Done:
    """A sheet with the columns date, away and home; or a Retrosheet game log."""
    return _to_the_schedule(schedules.set_schedule(book, season, file, sheet=sheet), season)


@task(PLAYING, "simulate", "Simulate games", "Play the games", previews=True)
def simulate_games(
    book: StoredBook,
    season: Season,
    through: Annotated[
        datetime.date | None, Ask("Through", Box.DAY, "With no day, to the end of the season.")
    ] = None,
    seed: Annotated[
        int | None, Ask("Seed", Box.NUMBER, "The same seed gives the same games.", seldom=True)
    ] = None,
) -> Done:
    """The program plays the unplayed games with its own dice and managers, except your own team's.

    They stay in the book.
    """
    receipt = simulate(book, season, through=through, seed=seed, tables=[SEASON_TABLES])
    return Done(receipt, {"The standings": page("/standings", season=receipt.id or season)})


@task(PLAYING, "seasons/playoffs", "Set the playoffs", "Set the playoffs", previews=True)
def set_playoffs(
    book: StoredBook,
    season: Season,
    teams: Annotated[
        int | None, Ask("How many teams", Box.NUMBER, "With no number, the division winners.")
    ] = None,
    series: Annotated[
        tuple[str, ...], Ask("Series", Box.WORDS, "Such as 7, or 2-3-2: one for all rounds, or one for each.")
    ] = (),
    seeds: Annotated[tuple[str, ...], Ask("Seeds, in place of the standings'", Box.NAMES, seldom=True)] = (),
    start: Annotated[datetime.date | None, Ask("First game", Box.DAY, seldom=True)] = None,
) -> Done:
    """The seeds come from the standings. Each series' next game is then offered until it is decided."""
    receipt = playoffs.set_playoffs(book, season, teams=teams, series=series, seeds=seeds, start=start)
    return Done(
        receipt,
        {"The bracket": page("/playoffs", season=season), "Play the next game": page("/", season=season)},
    )


@task(PLAYING, "rulings/accept", "Accept a game", "Count this game", previews=True)
def accept_game(book: StoredBook, game: Game, reason: Annotated[str, Ask("Reason")] = "") -> Done:
    """Count a game that is held or void. Any other game that has its date becomes void."""
    return Done(rulings.accept_game(book, game, reason), {"The held games": "/held"})


@task(PLAYING, "rulings/void", "Void a game", "Make it void", previews=True)
def void_game(book: StoredBook, game: Game, reason: Annotated[str, Ask("Reason")]) -> Done:
    """Take a game out of every count, and open its date again. It can be accepted later."""
    return Done(rulings.void_game(book, game, reason), {"The held games": "/held"})


@task(ON_PAPER, "seasons/score", "Enter a score or a forfeit", "Enter it", previews=True)
def enter_score(
    book: StoredBook,
    season: Season,
    away: Annotated[str, Ask("Away team", Box.TEAM)],
    home: Annotated[str, Ask("Home team", Box.TEAM)],
    away_runs: Annotated[int | None, Ask("Away runs", Box.NUMBER)] = None,
    home_runs: Annotated[int | None, Ask("Home runs", Box.NUMBER)] = None,
    forfeit: Annotated[str | None, Ask("The team that forfeits", Box.CHOICE, choices=tuple(Side))] = None,
    date: Annotated[datetime.date | None, Ask("Date", Box.DAY, "With no day, today.")] = None,
    postseason: Annotated[bool, Ask("Postseason", Box.CHECK)] = False,
) -> Done:
    """A game of which only the score is known counts in the standings."""
    if (away_runs is None) != (home_runs is None):
        raise Refusal("Give both teams' runs.")
    runs = None if away_runs is None or home_runs is None else (away_runs, home_runs)
    side = one_of(Side, forfeit) if forfeit else None
    receipt = paper_games.enter_score(
        book, season, away, home, runs, forfeit=side, date=date, postseason=postseason
    )
    return Done(receipt, {"The standings": page("/standings", season=season)})


@task(ON_PAPER, "seasons/strike", "Strike a score", "Strike it", previews=True)
def strike_score(
    book: StoredBook,
    season: Season,
    number: Annotated[int, Ask("Its number", Box.NUMBER, "After the slash, in the list of games.")],
) -> Done:
    """Take back a score or a forfeit that was entered by mistake."""
    return Done(paper_games.strike_score(book, season, number), {"The games": page("/", season=season)})


@task(ON_PAPER, "seasons/scores", "Upload scores", "Take the scores", previews=True)
def upload_scores(book: StoredBook, file: Spreadsheet, season: Season, sheet: Sheet = None) -> Done:
    """A sheet of scores and forfeits. Those that the season has already are passed over."""
    return Done(
        paper_games.import_scores(book, season, file, sheet=sheet),
        {"The standings": page("/standings", season=season)},
    )


@task(ON_PAPER, "seasons/totals", "Upload opening totals", "Take the totals", previews=True)
def upload_totals(
    book: StoredBook,
    file: Spreadsheet,
    season: Season,
    table: Annotated[
        str, Ask("What it has", Box.CHOICE, choices=("batting", "pitching", "fielding", "teams"))
    ],
    team: Annotated[str | None, Ask("Team", Box.TEAM, "For a file with no team column.")] = None,
    through: Annotated[datetime.date | None, Ask("The last day that they count", Box.DAY)] = None,
    sheet: Sheet = None,
) -> Done:
    """The figures of a season that was begun on paper. They replace those teams' earlier ones."""
    receipt = paper_games.import_totals(book, season, table, file, team=team, through=through, sheet=sheet)
    return Done(receipt, {"The standings": page("/standings", season=season)})
