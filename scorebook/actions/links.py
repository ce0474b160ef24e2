"""The links that let managers and spectators into a game on the web service."""

from scorebook.baseball.field import Side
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


def replace_link(book: StoredBook, id: str) -> tuple[Link, str]:
    """Revokes one link, and makes another for the same seat."""
    links = Links(book.store)
    old = next((link for link in links.all() if link.id == id), None)
    links.revoke(id)  # one that is not there is refused
    assert old is not None
    return links.issue(old.seat, old.game, season=old.season, team=old.team)


def title_of(book: StoredBook, link: Link) -> str:
    """Says whose a link is."""
    if link.seat is Seat.MANAGER:
        return f"The manager of {League(book).team_name(link.team or '', link.season)}"
    if link.game and link.seat in (Seat.AWAY, Seat.HOME):
        return f"The manager of {book.history(link.game).game.team(Side(link.seat)).name}"
    return "Spectators" if link.game else "The owner"
