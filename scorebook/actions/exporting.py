"""Exporting games, or the whole book, as one game file."""

from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from scorebook.actions.receipts import Exported
from scorebook.files.game_file import file_lines
from scorebook.files.writing import write_whole
from scorebook.league.game_index import GAME_INDEX
from scorebook.league.league import League
from scorebook.league.rulings import Status
from scorebook.league.season import system_of_season
from scorebook.league.streams import chart_stream, season_in
from scorebook.league.team_names import season_called
from scorebook.league.teams import season_teams
from scorebook.refusals import BadBook, Refusal, WrongCall
from scorebook.store.limits import StreamSize
from scorebook.store.roles import BookRole, roles_in
from scorebook.store.sealing import GAME_STREAM, Sealed, check_chain, games_among, stream_title
from scorebook.store.stored_book import StoredBook
from scorebook.support.words import counted, some_of


def export_games(
    book: StoredBook, out: Path | str | BinaryIO, *games: str, season: str | None = None
) -> Exported:
    """Writes games to a path or an open file. With none named, it writes a `season`, or the whole book.

    A damaged game is then left out, so that it cannot keep the rest from being saved.
    """
    if games and season:
        raise WrongCall("Name games or a season, and not both.")
    if not (games or book.store.last_position()):
        raise Refusal(f"{book.name} has no games to export.")
    streams, notices = [book.sealed(game)[0].stream for game in dict.fromkeys(games)], []
    league, chosen = League(book), [] if games else book.store.streams_since(0)
    if season := season and season_called(season, league.seasons()):
        own = _streams_of(league, season)
        chosen = [stream for stream in chosen if stream in own]
        damaged = (stream for stream in GAME_INDEX.left_out(book) if stream.startswith(GAME_STREAM))
        notices += [
            f"{stream_title(stream)} is damaged and is left out. It may be of this season."
            for stream in damaged
        ]
    for stream in chosen:
        try:
            check_chain(book.store.read(stream))
            streams.append(stream)
        except BadBook as refusal:
            notices.append(f"{stream_title(stream)} is left out. {refusal}")
    if not streams:
        raise Refusal(" ".join([*notices, f"{book.name} has no whole game to export."]))
    too_large: list[str] = []
    seasons = {season_in(stream) for stream in streams if not stream.startswith(GAME_STREAM)}
    managing = [
        name for name, role in roles_in(book.store).items() if role is BookRole.MANAGER and name in seasons
    ]
    lines = file_lines(_read(book, streams, too_large), season, managing)
    if not isinstance(out, Path | str):
        out.writelines(lines)
    elif notices and Path(out).is_file():
        why = f"{out} may hold the only good copy of what is left out. Export to a new file."
        raise Refusal(" ".join([*notices, why]))
    else:
        write_whole(Path(out), lines)
    count = len(games_among(streams))
    also = ", with the rosters and seasons," if count < len(streams) else ""
    also = f" of season {season}, with its settings, schedule and rosters," if season else also
    where = f" to {out}" if isinstance(out, Path | str) else ""
    summary = f"Wrote {counted(count, 'game')}{also}{where}".removesuffix(",") + "."
    return Exported(
        summary, [*notices, *too_large, *(_not_sent(league, season) if season else ())], whole=not notices
    )


def _streams_of(league: League, season: str) -> set[str]:
    """Returns a season's own streams, with those of its games and of its dice game's shared charts."""
    charts = chart_stream(system_of_season(league.settings(season)).dice_game)
    assert league.book is not None
    # A manager's rulings are not taken by the league, so a game that he has made void would count there.
    is_a_managers = roles_in(league.book.store).get(season) is BookRole.MANAGER
    void = {
        key for key, own in league.set_aside(season).items() if is_a_managers and own.status is Status.VOID
    }
    games = (
        GAME_STREAM + game.id for game in league.games_where("season IS ?", season) if game.key not in void
    )
    return {*league.streams_of(season), charts, *games}


def _not_sent(league: League, season: str) -> Iterator[str]:
    """Tells of what a manager will need, and does not get with the season."""
    if real := league.settings(season).replay_of:
        yield f"The real season {real} is not in the file, so each manager imports it himself."
    teams = (team for team in season_teams(league, season) if not league.roster_by_id(team.team, season))
    if borrowed := [team.name for team in teams if league.inherited(team.team, season)]:
        yield f"No roster is sent for {some_of(borrowed)}, since the season has none of its own for them."


def _read(book: StoredBook, streams: list[str], too_large: list[str]) -> Iterator[list[Sealed]]:
    """Yields each stream's events, and names any that an earlier release let grow past a limit."""
    for stream in streams:
        events, size = book.store.read(stream), StreamSize(stream)
        size.add(events)
        if limit := size.limit_passed():
            too_large.append(f"{stream_title(stream)} is past {limit}, so an import will skip it.")
        yield events
