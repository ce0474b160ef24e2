"""The tasks that keep a team's players, ratings and cards."""

import datetime
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import quote

import projections
from cli.web.office.task import (
    AnySeason,
    Ask,
    Box,
    Done,
    Player,
    Rules,
    Sheet,
    Since,
    Spreadsheet,
    Team,
    page,
    task,
)
from projections.drawing.paper import Paper
from scorebook.actions import absences, cardsets, rosters
from scorebook.actions.receipts import Receipt
from scorebook.refusals import WrongCall
from scorebook.store.stored_book import StoredBook
from scorebook.support.words import slug

TEAMS, ONE_TEAM = "Rosters and cards", "One team's players"
Facts = Annotated[
    tuple[str, ...], Ask("Positions, hands and ratings", Box.WORDS, "Such as pos=SS bats=L BR=5.")
]
Players = Annotated[tuple[str, ...], Ask("Players", Box.NAMES, "With commas between.")]


def _to_the_roster(receipt: Receipt, team: str, season: str | None) -> Done:
    return Done(receipt, {"The roster": page(f"/rosters/{quote(team, safe='')}", season=season)})


@task(TEAMS, "rosters/upload", "Upload rosters", "Take the players", previews=True)
def upload_rosters(
    book: StoredBook,
    file: Spreadsheet,
    team: Annotated[
        str | None, Ask("Team", Box.TEAM, "With none, every team in the file's team column.")
    ] = None,
    season: Annotated[str | None, Ask("Season", Box.SEASON)] = None,
    rules: Rules = None,
    name: Annotated[str | None, Ask("The team's full name", seldom=True)] = None,
    replace: Annotated[bool, Ask("Release those whom the file lacks", Box.CHECK, seldom=True)] = False,
    sheet: Sheet = None,
) -> Done:
    """A row for each player, with columns such as name, pos, bats and throws, and one for each rating."""
    how: dict[str, Any] = {"season": season, "rules": rules, "sheet": sheet, "replace": replace}
    if team:
        return _to_the_roster(rosters.import_roster(book, file, team, name=name, **how), team, season)
    if name:
        raise WrongCall("A full name is for one team, so name the team too.")
    return Done(rosters.import_rosters(book, file, **how), {"The teams": page("/teams", season=season)})


@task(TEAMS, "cards/upload", "Upload cards", "Take the cards", previews=True)
def upload_cards(
    book: StoredBook,
    file: Spreadsheet,
    team: Annotated[str | None, Ask("Team", Box.TEAM, "A game's shared charts need none.")] = None,
    season: AnySeason = None,
    rules: Rules = None,
    empty: Annotated[str | None, Ask("An empty cell is", Box.CHOICE, choices=("blank", "unknown"))] = None,
    table: Annotated[str | None, Ask("Table", hint="For rows that name none.", seldom=True)] = None,
    layout: Annotated[
        str | None, Ask("Layout", Box.CHOICE, choices=("rolls", "ranges", "counts"), seldom=True)
    ] = None,
    replace: Annotated[bool, Ask("Forget cells that the file marks ?", Box.CHECK, seldom=True)] = False,
    sheet: Sheet = None,
) -> Done:
    """The cards of a team's players and its ballpark, so that you need type only the dice."""
    how: dict[str, Any] = {
        "table": table,
        "layout": layout,
        "empty": empty,
        "sheet": sheet,
        "replace": replace,
    }
    receipt = cardsets.import_cards(book, file, team, season=season, rules=rules, **how)
    return _to_the_roster(receipt, team, season) if team else Done(receipt)


@task(TEAMS, "cards/print", "Print cards", "Make the PDF")
def print_cards(
    book: StoredBook,
    folder: Path,
    team: Team,
    season: AnySeason = None,
    rules: Rules = None,
    paper: Annotated[str, Ask("Paper", Box.CHOICE, choices=tuple(Paper))] = Paper.LETTER.value,
    with_rules: Annotated[bool, Ask("With the rules and charts", Box.CHECK)] = True,
) -> Done:
    """A team's cards, nine to a page. Print them at actual size."""
    made = projections.printed_cards(
        book, team, season=season, rules=rules, paper=paper, with_rules=with_rules
    )
    (file := folder / f"{slug(team)}-cards.pdf").write_bytes(made.data)
    return Done(Receipt("The cards are ready to print.", made.notices), file=file)


@task(ONE_TEAM, "rosters/add", "Add a player", "Add him")
def add_player(
    book: StoredBook,
    team: Team,
    name: Annotated[str, Ask("Name")],
    facts: Facts = (),
    season: AnySeason = None,
    rules: Rules = None,
) -> Done:
    """He is on the roster for the games to come."""
    return _to_the_roster(
        rosters.add_player(book, team, name, facts, season=season, rules=rules), team, season
    )


@task(ONE_TEAM, "rosters/rate", "Change ratings", "Change them")
def rate_player(
    book: StoredBook, team: Team, player: Player, facts: Facts, season: AnySeason = None, rules: Rules = None
) -> Done:
    """For the games to come. A rating with no value, as in BR=, is removed."""
    return _to_the_roster(
        rosters.rate_player(book, team, player, facts, season=season, rules=rules), team, season
    )


@task(ONE_TEAM, "cards/cell", "Change a cell of a card", "Change it")
def set_cell(
    book: StoredBook,
    team: Team,
    table: Annotated[str, Ask("Table")],
    says: Annotated[str, Ask("What it says")],
    cell: Annotated[str, Ask("Cell", hint="Its column and row, such as 3 5.")] = "",
    player: Annotated[str, Ask("Player", Box.PLAYER, "A ballpark's or a chart's cell has none.")] = "",
    season: AnySeason = None,
    rules: Rules = None,
) -> Done:
    """For the games to come. A play that has read the cell stays as it was."""
    return _to_the_roster(
        cardsets.set_cell(book, team, player, table, cell, says, season=season, rules=rules), team, season
    )


@task(ONE_TEAM, "rosters/rename", "Rename a player", "Rename him")
def rename_player(
    book: StoredBook,
    team: Team,
    player: Player,
    name: Annotated[str, Ask("New name")],
    season: AnySeason = None,
) -> Done:
    """He keeps his figures, and games already played stay as they were."""
    return _to_the_roster(rosters.rename_player(book, team, player, name, season=season), team, season)


@task(ONE_TEAM, "rosters/trade", "Trade a player", "Trade him")
def trade_player(
    book: StoredBook,
    team: Team,
    player: Player,
    to: Annotated[str, Ask("To", Box.TEAM)],
    since: Since = None,
    season: AnySeason = None,
) -> Done:
    """He takes his ratings, his cards and his figures with him."""
    return _to_the_roster(
        rosters.trade_player(book, team, player, to, season=season, since=since), team, season
    )


@task(ONE_TEAM, "rosters/release", "Release a player", "Release him")
def release_player(book: StoredBook, team: Team, player: Player, season: AnySeason = None) -> Done:
    """He leaves the roster. His games stay as they were."""
    return _to_the_roster(rosters.release_player(book, team, player, season=season), team, season)


@task(ONE_TEAM, "rosters/rotation", "Set the rotation", "Set it")
def set_rotation(
    book: StoredBook,
    team: Team,
    pitchers: Annotated[tuple[str, ...], Ask("Starters", Box.NAMES, "In their order, with commas between.")],
    season: AnySeason = None,
) -> Done:
    """Each new game has the next of them who is rested."""
    return _to_the_roster(rosters.set_rotation(book, team, pitchers, season=season), team, season)


@task(ONE_TEAM, "rosters/out", "Put a player out", "Put him out")
def put_player_out(
    book: StoredBook,
    team: Team,
    player: Player,
    games: Annotated[int | None, Ask("For so many games", Box.NUMBER)] = None,
    through: Annotated[datetime.date | None, Ask("Or through", Box.DAY)] = None,
    since: Since = None,
    reason: Annotated[str, Ask("Reason")] = "injury",
    season: AnySeason = None,
) -> Done:
    """With no length, he is out until you bring him back."""
    length: dict[str, Any] = {"games": games, "through": through, "since": since}
    return _to_the_roster(
        absences.put_player_out(book, team, player, **length, reason=reason, season=season), team, season
    )


@task(ONE_TEAM, "rosters/back", "Bring a player back", "Bring him back")
def bring_player_back(
    book: StoredBook, team: Team, player: Player, since: Since = None, season: AnySeason = None
) -> Done:
    """His absence ends."""
    return _to_the_roster(
        absences.bring_player_back(book, team, player, since=since, season=season), team, season
    )


@task(ONE_TEAM, "rosters/active", "Change the active roster", "Change it")
def set_players_active(
    book: StoredBook,
    team: Team,
    players: Players,
    active: Annotated[bool, Ask("They go on it, and not off", Box.CHECK)] = True,
    since: Since = None,
    season: AnySeason = None,
) -> Done:
    """Those who are off it are not with the team for its games."""
    return _to_the_roster(
        absences.set_players_active(book, team, players, active=active, since=since, season=season),
        team,
        season,
    )
