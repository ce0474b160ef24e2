"""The commands that serve the book, and keep its links."""

from typing import Annotated

import typer

from cli.commands import command
from cli.commands.options import Output
from cli.output import tell
from cli.web.addresses import join_address, public_address
from projections.render.document import Table
from projections.reports.report import Report
from scorebook.actions.links import make_links, make_team_link, revoke_links
from scorebook.store.links import Links
from scorebook.store.stored_book import StoredBook
from scorebook.support.words import counted


@command("serve")
def serve(
    book: StoredBook,
    host: Annotated[str, typer.Option(help="0.0.0.0 lets a phone on your network in.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any that is free.")] = 8000,
    url: Annotated[
        str | None, typer.Option(help="Its public address, behind a proxy. Tokens are then always needed.")
    ] = None,
) -> None:
    """Serve the book as a web page and an HTTP API.

    Example: scorebook serve --host 0.0.0.0
    """
    from cli.web.running import run

    run(book, host, port, url)


@command("links")
def links(
    book: StoredBook,
    game: Annotated[str | None, typer.Argument(metavar="[GAME]", help="Default: every link.")] = None,
    new: Annotated[bool, typer.Option("--new", help="Make its away, home and spectator links.")] = False,
    url: Annotated[str, typer.Option(help="Where the service is, for new links.")] = "http://127.0.0.1:8000",
    revoke: Annotated[list[str] | None, typer.Option(metavar="ID", help="Or `all`. Repeatable.")] = None,
    team: Annotated[
        str | None, typer.Option(help="With --new and --season: one link for its manager.")
    ] = None,
    season: Annotated[str | None, typer.Option(help="With --team: the season that it is good for.")] = None,
    *,
    output: Output,
) -> None:
    """List the service's links, make a game's, or revoke them. A link is shown only when it is made.

    Example: scorebook links g1 --new --url https://league.example.org
    """
    if (team or season) and (game or not (new and team and season)):
        raise typer.BadParameter("A team's link takes --new, --team and --season, and no game.")
    if new and game is None and not team:
        raise typer.BadParameter("Name the game, or a team and its season.", param_hint="--new")
    url = public_address(url)
    if game:
        book.history(game)  # a game that is not there is refused
    if revoke:
        count = revoke_links(book, None if revoke == ["all"] else revoke, game)
        tell(f"Revoked {counted(count, 'link')}.")
    if new:
        headings = ["id", "seat", "url"]
        made = make_links(book, game) if game else [make_team_link(book, team or "", season or "")]
        found = [{"id": link.id, "seat": link.seat, "url": join_address(url, token)} for link, token in made]
    else:
        found = [{key: own or "" for key, own in vars(link).items()} for link in Links(book.store).all(game)]
        headings = [
            "id",
            "seat",
            "game",
            "made",
            *(["season", "team"] if any(own["team"] for own in found) else []),
        ]
    if new or not revoke:
        table = Table(headings, [[link[key] for key in headings] for link in found], len(headings))
        output.show(Report(lambda: [table], lambda: found))
