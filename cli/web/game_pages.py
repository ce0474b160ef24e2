"""A game's pages. Their reports are the same documents that the commands print."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated
from urllib.parse import quote, urlencode

from fastapi import APIRouter, Depends
from fastapi.responses import HTMLResponse
from markupsafe import Markup

from cli.web.access import OWNER, Seated, TheCaller
from cli.web.pages import addresses_in, render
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

    @cached_property
    def history(self) -> History:
        return self.site.book.history(self.game)

    @cached_property
    def plays(self) -> dict[str, str]:
        return {play.number: f"/games/{quote(self.game)}/plays/{play.number}" for play in self.history.plays}

    @cached_property
    def pages(self) -> GamePages:
        """Names link to the season's pages, for those who may see them."""
        season = self.history.game.start.season
        may_see = season and (self.caller.is_owner or self.caller.team_link(season))
        addresses: Addresses = {
            **(addresses_in(urlencode({"season": season})) if may_see else {}),
            Reference.PLAY: self.plays.get,
        }
        return GamePages(
            self.history, game_links(self.history, addresses), f"/games/{quote(self.game)}/plays/"
        )

    def html(self, document: Document) -> Markup:
        return html(document, self.pages.links)

    def render(self, template: str, **values: object) -> HTMLResponse:
        about = {
            "game": self.game,
            "path": quote(self.game),
            "version": self.history.version,
            "seat": self.seat.value,
        }
        who = {"owner": self.caller.is_owner, "manager": bool(self.caller.team_link())}
        return render(template, 200, **about, **who, **self.pages.heading(), **values)


GamePage = Annotated[_GamePage, Depends()]


@router.get("/games/{game}")
def score_game(page: GamePage) -> HTMLResponse:
    return page.render("score")


@router.get("/games/{game}/card")
def game_card(page: GamePage) -> HTMLResponse:
    card, pages = scorecard(page.history), page.pages
    return page.render("card", sheets=pages.linked(sheets(draw(card))), **pages.card(card), **pages.chances())


@router.get("/games/{game}/help")
def game_help(page: GamePage) -> HTMLResponse:
    return page.render("help", offered=offered(page.history))


@router.get("/games/{game}/lineup")
def game_lineups(page: GamePage) -> HTMLResponse:
    game = page.history.game
    lineups, bullpens = roster_document(game), bullpen_document(game, page.site.form(page.game))
    return page.render("lineup", lineups=page.html(lineups), bullpens=page.html(bullpens))


@router.get("/games/{game}/box")
def game_box(page: GamePage, at: str = "") -> HTMLResponse:
    page.history = page.site.book.history_at(page.game, at or None)
    return page.render("box", **page.pages.box(so_far_in(page.site.book, page.history)))


@router.get("/games/{game}/audit")
def game_audit(page: GamePage) -> HTMLResponse:
    report = audit_report(page.history, None, page.site.book).document()
    return page.render("audit", report=page.html(report), plays=page.plays)


@router.get("/games/{game}/plays/{play}")
def play_audit(page: GamePage, play: str) -> HTMLResponse:
    history, number = page.history, play.lower()
    report, numbers = page.html(audit_report(history, number).document()), ["", *page.plays, ""]
    disputes = [d for d in open_disputes(history) if d.raised.play == number]
    at = numbers.index(number) if number in numbers else None  # a struck play has an audit, but no place
    before, after = (numbers[at - 1], numbers[at + 1]) if at else ("", "")
    return page.render("play", report=report, play=number, disputes=disputes, before=before, after=after)


@router.get("/games/{game}/links", dependencies=[OWNER])
def share_game(page: GamePage) -> HTMLResponse:
    return page.render("links", links=page.site.links.all(page.game), local=not page.site.needs_tokens)
