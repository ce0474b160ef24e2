"""A game's pages. Their reports are the same documents that the commands print."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated
from urllib.parse import quote, urlencode

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import HTMLResponse
from markupsafe import Markup

from cli.web.access import OWNER, Seated, TheCaller
from cli.web.choosing import NO_SEASON
from cli.web.rendering import addresses_in, render
from cli.web.site import TheSite
from projections.drawing.pages import draw
from projections.drawing.web_card import sheets
from projections.game.scorecard import scorecard
from projections.live.help import offered
from projections.render.document import Document, Reference
from projections.render.form import bullpen_document
from projections.render.links import Addresses
from projections.render.roster import roster_document
from projections.reports.audit import audit_report
from projections.reports.box import so_far_in
from projections.site.pages import GamePages, game_links, html
from scorebook.actions.links import title_of
from scorebook.entry.disputing import is_put_right
from scorebook.game.disputes import open_disputes
from scorebook.game.history import History

router = APIRouter(include_in_schema=False)


@dataclass
class _GamePage:
    """A request for one of a game's pages. FastAPI fills in the fields."""

    site: TheSite
    game: str
    seat: Seated
    caller: TheCaller
    request: Request
    at: str = ""  # a play or a version, for the game as it was then

    @cached_property
    def history(self) -> History:
        return self.site.book.history_at(self.game, self.at or None)

    @cached_property
    def plays(self) -> dict[str, str]:
        then = f"?at={self.at}" if self.at.lower().startswith("v") else ""
        return {
            play.number: f"/games/{quote(self.game)}/plays/{play.number}{then}" for play in self.history.plays
        }

    @cached_property
    def pages(self) -> GamePages:
        """Names link to the season's pages, for those who may see them."""
        season = self.history.game.start.season
        may_see = self.caller.is_owner or (season and self.caller.team_link(season))
        addresses: Addresses = {
            **(addresses_in(urlencode({"season": season or NO_SEASON})) if may_see else {}),
            Reference.PLAY: self.plays.get,
            Reference.VERSION: lambda version: f"/games/{quote(self.game)}/box?at={version}",
        }
        return GamePages(
            self.history, game_links(self.history, addresses), f"/games/{quote(self.game)}/plays/"
        )

    def html(self, document: Document) -> Markup:
        return html(document, self.pages.links)

    def kept(self, template: str, values: Callable[[], dict[str, object]]) -> Response:
        return self.site.kept(self.request, self.caller, lambda: self.render(template, **values()))

    def render(self, template: str, **values: object) -> HTMLResponse:
        about = {
            "game": self.game,
            "path": quote(self.game),
            "version": self.history.version,
            "seat": self.seat.value,
            "at": self.at.lower(),
        }
        who = {"owner": self.caller.is_owner, "manager": bool(self.caller.team_link())}
        return render(template, 200, **about, **who, **self.pages.heading(), **values)


GamePage = Annotated[_GamePage, Depends()]


@router.get("/games/{game}")
def score_game(page: GamePage) -> HTMLResponse:
    return page.render("score")


@router.get("/games/{game}/card")
def game_card(page: GamePage) -> Response:
    def values() -> dict[str, object]:
        card, pages = scorecard(page.history), page.pages
        return {"sheets": pages.linked(sheets(draw(card))), **pages.card(card), **pages.chances()}

    return page.kept("card", values)


@router.get("/games/{game}/help")
def game_help(page: GamePage) -> HTMLResponse:
    return page.render("help", offered=offered(page.history))


@router.get("/games/{game}/lineup")
def game_lineups(page: GamePage) -> HTMLResponse:
    game = page.history.game
    lineups, bullpens = roster_document(game), bullpen_document(game, page.site.form(page.game))
    return page.render("lineup", lineups=page.html(lineups), bullpens=page.html(bullpens))


@router.get("/games/{game}/box")
def game_box(page: GamePage) -> Response:
    return page.kept("box", lambda: page.pages.box(so_far_in(page.site.book, page.history)))


@router.get("/games/{game}/audit")
def game_audit(page: GamePage) -> Response:
    def values() -> dict[str, object]:
        return {
            "report": page.html(audit_report(page.history, None, page.site.book).document()),
            "plays": page.plays,
        }

    return page.kept("audit", values)


@router.get("/games/{game}/plays/{play}")
def play_audit(page: GamePage, play: str) -> HTMLResponse:
    history, number = page.history, play.lower()
    report, numbers = page.html(audit_report(history, number).document()), ["", *page.plays, ""]
    disputes = [d for d in open_disputes(history) if d.raised.play == number]
    at = numbers.index(number) if number in numbers else None  # a struck play has an audit, but no place
    before, after = (numbers[at - 1], numbers[at + 1]) if at else ("", "")
    return page.render(
        "play",
        report=report,
        play=number,
        disputes=disputes,
        mended=[own.address for own in disputes if is_put_right(history, own)],
        before=page.plays.get(before),
        after=page.plays.get(after),
        stands=bool(at),
    )


@router.get("/games/{game}/links", dependencies=[OWNER])
def share_game(page: GamePage) -> HTMLResponse:
    links = [(link, title_of(page.site.book, link)) for link in page.site.links.all(page.game)]
    return page.render("links", links=links, local=not page.site.needs_tokens)
