"""What goes on the pages that the service and a written site share. Each gives them its own `base.html`."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from jinja2 import BaseLoader, ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from projections.drawing.small_card import small_card
from projections.drawing.win_chart import win_chart
from projections.game.amendments import amendments
from projections.game.box import box_score
from projections.game.names import Names
from projections.game.play_by_play import play_by_play
from projections.game.scorecard import BATTING, Scorecard
from projections.game.season_so_far import SoFar
from projections.game.situation import score_and_status
from projections.game.win import chances
from projections.render.box import box_document, innings_pitched
from projections.render.document import Document, Heading, Reference
from projections.render.links import Addresses, Links, told_apart
from projections.render.log import log_document
from projections.render.markup import html_fragment
from projections.render.win import turning_points
from scorebook.baseball.field import Side
from scorebook.game.history import History

Values = dict[str, Any]


def templates_over(own: BaseLoader) -> Environment:
    loader = ChoiceLoader([own, PackageLoader("projections.site")])
    return Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )


def html(document: Document, links: Links, *, below: int = 0, anchors: bool = False) -> Markup:
    return Markup(html_fragment(document, below=below, links=links, anchors=anchors))  # already escaped


def season_page(document: Document, links: Links, chips: Mapping[str, str], here: str) -> Values:
    """`chips` are the addresses of the season's pages by their labels, and `here` is this one's label."""
    title = next((block.text for block in document if isinstance(block, Heading)), here)
    return {"title": title, "report": html(document, links), "chips": chips, "here": here}


def game_links(history: History, addresses: Addresses, games: Iterable[str] = ()) -> Links:
    """Link a game's players and teams, and any other `games` that its audit may name."""

    def names() -> Iterator[tuple[str, Reference, str]]:
        short = Names(game := history.game)
        for side in Side:
            yield game.team(side).name, Reference.TEAM, game.team(side).id
            for player in game.players.of(side).values():
                yield from (
                    (name, Reference.PLAYER, player.id) for name in (player.name, short(side, player.id))
                )
        yield from ((own, Reference.GAME, own) for own in games)
        yield from ((f"v{own.version}", Reference.VERSION, f"v{own.version}") for own in amendments(history))

    return Links(addresses, told_apart(names()))


class GamePages:
    """The values for one game's pages. A drawing's links to plays go to `plays`, followed by the number."""

    def __init__(self, history: History, links: Links, plays: str) -> None:
        self.history, self.links, self._plays = history, links, plays

    def heading(self) -> Values:
        game = self.history.game
        title = score_and_status(game)
        return {"title": title, "date": game.start.date, "named": self.named}

    def named(self, text: str) -> Markup:
        return Markup(self.links.html(text))

    def linked(self, drawing: str) -> Markup:
        return Markup(drawing.replace('<a href="#play-', f'<a href="{Markup.escape(self._plays)}'))

    def box(self, so_far: SoFar) -> Values:
        heading, *box = box_document(box_score(self.history, so_far))
        assert isinstance(heading, Heading)
        log = html(log_document(play_by_play(self.history))[1:], self.links, below=1, anchors=True)
        return {"matchup": heading.text, "box": html(box, self.links, below=1), "log": log, **self.chances()}

    def card(self, card: Scorecard) -> Values:
        small = [small_card(team) for team in card.teams.values()]
        drawn = {"small": small, "linked": self.linked, "counts": BATTING, "innings_pitched": innings_pitched}
        return {"final": card.final, "digest": card.digest, **drawn}

    def chances(self) -> Values:
        found = chances(self.history)
        turning = html(turning_points(found, lettered=True), self.links, below=1)
        return {"chart": self.linked(win_chart(found)), "turning": turning}
