"""One HTML file, with no script: the scorecards, box score, play-by-play and each play's audit."""

from projections.audit.play import Auditor
from projections.drawing.pages import Drawing
from projections.drawing.win_chart import win_chart
from projections.game.box import box_of
from projections.game.play_by_play import play_by_play
from projections.game.season_so_far import NO_SEASON, SoFar
from projections.game.win import chances
from projections.render.audit import play_audit_document
from projections.render.box import box_document
from projections.render.document import Reference
from projections.render.links import Links
from projections.render.log import log_document
from projections.render.markup import fill_template
from projections.render.win import turning_points
from scorebook.game.history import History


def sheets(drawing: Drawing) -> str:
    """Return the drawing's pages as an HTML fragment, with each cell linked to its play."""
    return fill_template("sheets.html", sheets=drawing.each_page(links=True))


def web_card(history: History | None, drawing: Drawing, so_far: SoFar = NO_SEASON) -> str:
    """Return the whole HTML file. With no history, as for a blank card, it holds only the drawing."""
    card = {"title": drawing.title, "sheets": drawing.each_page(links=True)}
    if history is None:
        return fill_template("card.html", **card)
    auditor = Auditor(history)
    box, log = box_document(box_of(auditor.sheet, so_far))[1:], log_document(play_by_play(history))[1:]
    audits = {play.number: play_audit_document(auditor.play(play.number)) for play in history.plays}
    found = chances(history)
    chart = {"chart": win_chart(found), "turning": turning_points(found, lettered=True)}
    links = Links({Reference.PLAY: {number: f"#play-{number}" for number in audits}.get})
    return fill_template("card.html", **card, box=box, log=log, **chart, audits=audits, links=links)
