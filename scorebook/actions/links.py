"""The links that let managers and spectators into a game on the web service."""

from scorebook.league.league import League
from scorebook.league.team_names import season_called
from scorebook.league.teams import season_team
from scorebook.refusals import Missing
from scorebook.store.links import GAME_SEATS, Link, Links, Seat
from scorebook.store.stored_book import StoredBook


def make_links(book: StoredBook, game: str) -> list[tuple[Link, str]]:
    """Makes an away, a home and a spectator link, each with its token, which cannot be had again."""
    book.history(game)  # a game that is not there is refused
    return [Links(book.store).issue(seat, game) for seat in GAME_SEATS]


def make_team_link(book: StoredBook, team: str, season: str) -> tuple[Link, str]:
    """Makes one link for a team's manager, which seats him in each of its games and shows him the season."""
    season = season_called(season, (league := League(book)).seasons())
    if (found := season_team(league, team, season)) is None:
        raise Missing(f"Season {season} has no team {team}.")
    return Links(book.store).issue(Seat.MANAGER, season=season, team=found.team)


def revoke_links(book: StoredBook, ids: list[str] | None, game: str | None = None) -> int:
    """Revokes links by id; or with None, every link of a game or of the book. Returns how many."""
    links = Links(book.store)
    ids = [link.id for link in links.all(game)] if ids is None else ids
    links.revoke(*ids)
    return len(ids)
