"""The tasks that bring games in, and turn a real season into one that can be played."""

from dataclasses import replace
from typing import Annotated

import scorebook
from cli.web.office.task import Ask, Box, Done, Sheet, page, task
from projections.reports.made_cards import made_cards_report
from projections.tables.season_tables import SEASON_TABLES
from scorebook.actions.receipts import Receipt
from scorebook.actions.seasons import set_season
from scorebook.files.file import File
from scorebook.league.league import League
from scorebook.league.next_game import is_real_season, played_in
from scorebook.league.team_names import season_called
from scorebook.league.teams import season_team
from scorebook.refusals import ManyFaults, Refusal, Remedy
from scorebook.store.stored_book import StoredBook

REAL = "Real seasons, and games by mail"
_OUR_OWN = "percentile"


@task(REAL, "import", "Upload games", "Import", previews=True)
def import_games(
    book: StoredBook,
    files: Annotated[
        tuple[File, ...],
        Ask("Files", Box.FILES, "A Retrosheet zip such as 1982eve.zip, or games that were mailed."),
    ],
    season: Annotated[
        str | None, Ask("Season", hint="For Retrosheet's files. With none, each game's year.", seldom=True)
    ] = None,
    rescore: Annotated[bool, Ask("Ignore the official scorers' judgements", Box.CHECK, seldom=True)] = False,
) -> Done:
    """A real season's event files, which are free at retrosheet.org; or a game or a season from another
    scorebook.
    """
    before = set(League(book).seasons())
    done = scorebook.import_games(
        book, *files, rescore=rescore, season=season, dry_run=book.is_a_rehearsal, tables=[SEASON_TABLES]
    )
    if done.skipped and not (done.new or done.extended or done.unchanged):
        raise ManyFaults("\n".join(["No game can be imported.", *done.skipped[:20]]))
    league = League(book)
    real = sorted(name for name in league.seasons() if is_real_season(league, name))
    links = {
        f"Replay {name}": page("/office/seasons/replay", real=name) for name in real if name not in before
    }
    links |= {"The held games": "/held"} if done.held else {"The games": "/"}
    return Done(Receipt(done.summary, [*done.notices, *done.skipped]), links, ok=not done.skipped)


@task(REAL, "seasons/replay", "Replay a real season", "Set up the replay")
def set_up_replay(
    book: StoredBook,
    real: Annotated[str, Ask("The real season", Box.SEASON)],
    team: Annotated[str | None, Ask("Your team", Box.TEAM, "With none, you play every game.")] = None,
    solitaire: Annotated[bool, Ask("The program manages the other teams", Box.CHECK)] = True,
    rules: Annotated[
        str, Ask("Dice system", Box.RULES, "For Percentile, everyone's cards are made for you.")
    ] = _OUR_OWN,
    season: Annotated[
        str | None, Ask("The replay's name", hint="With none, such as 1982-replay.", seldom=True)
    ] = None,
) -> Done:
    """Each game has its real date and lineups, and your season can be set beside the real one."""
    league = League(book)
    if not is_real_season(league, real := season_called(real, league.seasons())):
        raise Refusal(
            f"Season {real} is not a real one. Upload a real season first.", remedy=Remedy.IMPORT_GAMES
        )
    if team and season_team(league, team, real) is None:
        raise Refusal(f"Season {real} has no team {team}.")
    season = season or played_in(league, real)
    made = scorebook.make_cards(book, season, replay_of=real) if rules == _OUR_OWN else None
    has_rules = League(book).settings(season).rules == rules  # with the options that the cards were made for
    receipt = set_season(
        book,
        season,
        rules=None if has_rules else rules,
        replay_of=real,
        team=team,
        manage=team if solitaire else None,
    )
    notices = [*made.notices, made.summary] if made else []
    links = {
        "Play the first game": page("/", season=season),
        "The teams, and their cards": page("/teams", season=season),
    }
    return Done(replace(receipt, notices=notices + receipt.notices), links)


@task(REAL, "cards/make", "Make cards", "Make the cards")
def make_cards(
    book: StoredBook,
    season: Annotated[
        str, Ask("Season", Box.SEASON, "The one that gets the cards, or a real one for its replay.")
    ],
    totals: Annotated[
        tuple[File, ...],
        Ask("Batting and pitching totals", Box.FILES, "Only for a season with no play-by-play."),
    ] = (),
    replay_of: Annotated[str | None, Ask("The real season", Box.SEASON, seldom=True)] = None,
    year: Annotated[int | None, Ask("Which year of the totals", Box.NUMBER, seldom=True)] = None,
    team: Annotated[str | None, Ask("Team", Box.TEAM, "For totals that name none.", seldom=True)] = None,
    sheet: Sheet = None,
) -> Done:
    """Everyone's cards for Percentile, the scorebook's own game, from a real season or from totals."""
    made = scorebook.make_cards(
        book, season, replay_of=replay_of, totals=totals, year=year, team=team, sheet=sheet
    )
    return Done(
        made,
        {"The teams, and their cards": page("/teams", season=made.id)},
        made_cards_report(made).written(),
    )
