"""Makes the pages of a written site. Worker processes run these for its many games and players."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, PackageLoader

from projections.audit.game import audit_game
from projections.audit.play import Auditor
from projections.game.scorecard import scorecard
from projections.game.season_so_far import SoFar
from projections.render.audit import game_audit_document, play_audit_document
from projections.render.document import Document, Heading, Reference
from projections.render.links import Addresses, Links, Named
from projections.render.season import player_document
from projections.season.player import page_of
from projections.season.scope import Scope
from projections.site.file_names import page_for
from projections.site.folder import Written, write_page
from projections.site.pages import GamePages, game_links, html, season_page, templates_over
from projections.tables.season_tables import SEASON_TABLES
from scorebook.store.derived import Database
from scorebook.store.stored_book import StoredBook

GAME_FOLDERS = ("box", "card", "audit")
_ARGUED_OVER = (
    "dispute",
    "amendment",
    "reroll",
    "mismatch",
    "misreading",
)  # such a play has its own audit too

Done = dict[str, tuple[Written, bool]]  # by file: its entry, and whether it was written


class GameJob(NamedTuple):
    game: str
    source: str
    so_far: SoFar
    ruled: list[str]  # what the league has found and ruled
    rivals: list[str]  # the games which that may name
    players: frozenset[str]  # those who have pages


class PlayerJob(NamedTuple):
    player: str
    source: str
    name: str
    in_october: bool


@cache
def _templates() -> Environment:
    return templates_over(PackageLoader("projections.site", "templates/published"))


@dataclass(frozen=True)
class Site:
    """What every page needs.

    `chips` are the season's own pages by their labels, and `teams` has their names.
    """

    folder: Path
    season: str
    chips: Mapping[str, str]
    teams: Named

    def addresses(self, root: str) -> Addresses:
        folders = {Reference.TEAM: "teams", Reference.PLAYER: "players", Reference.GAME: "box"}
        return {
            Reference.PAGE: lambda page: root + page,
            **{kind: partial(_address, root, own) for kind, own in folders.items()},
        }

    def season_page(
        self, name: str, document: Document, source: str = "", names: Named | None = None, here: str = ""
    ) -> Done:
        root = "../" * name.count("/")
        links = Links(self.addresses(root), {**self.teams, **(names or {})})
        here = here or next((label for label, own in self.chips.items() if own == name), "")
        values = season_page(document, links, {label: root + own for label, own in self.chips.items()}, here)
        return self._written(name, "season", source, tabs={}, **values)

    def _written(self, name: str, template: str, source: str, **values: object) -> Done:
        about = {"root": "../" * name.count("/"), "season": self.season}
        page = _templates().get_template(f"{template}.html").render(about | values)
        return {name: write_page(self.folder, name, page.encode(), source)}

    def game_pages(self, book: StoredBook, job: GameJob) -> Done:
        history, names = book.history(job.game), {own: page_for(own, job.game) for own in GAME_FOLDERS}
        plays = f"../{names['box']}#play-"
        numbers = {play.number for play in history.plays}
        addresses = {
            **self.addresses("../"),
            Reference.PLAYER: lambda player: (
                _address("../", "players", player) if player in job.players else None
            ),
            Reference.PLAY: lambda play: plays + play if play in numbers else None,
        }
        pages = GamePages(history, game_links(history, addresses, [job.game, *job.rivals]), plays)
        audit = audit_game(history, job.ruled)
        document, auditor = game_audit_document(audit), None
        for play in dict.fromkeys(
            own.play for own in audit.findings if own.kind in _ARGUED_OVER and own.play in numbers
        ):
            auditor = auditor or Auditor(history)
            document += _lowered(play_audit_document(auditor.play(play)))
        tabs = {folder.title(): f"../{name}" for folder, name in names.items()}
        common = pages.heading() | {"tabs": tabs, "path": "", "version": history.version}
        own = {
            "box": pages.box(job.so_far),
            "card": pages.card(scorecard(history)) | {"sheets": "", "chart": ""},
            "audit": {"report": html(document, pages.links), "plays": None},
        }
        return {
            k: v
            for folder, name in names.items()
            for k, v in self._written(name, folder, job.source, **common, **own[folder]).items()
        }

    def player_page(self, db: Database, job: PlayerJob) -> Done:
        document = player_document(page_of(db, Scope(self.season), job.player, job.name))
        if job.in_october:
            page = page_of(db, Scope(self.season, postseason=True), job.player, job.name)
            document += [Heading("Postseason", 2), *_lowered(player_document(replace(page, rosters=[]))[1:])]
        return self.season_page(page_for("players", job.player), document, job.source)


def _address(root: str, folder: str, id: str) -> str:
    return root + page_for(folder, id)


def _lowered(document: Document) -> Document:
    return [Heading(own.text, own.level + 1) if isinstance(own, Heading) else own for own in document]


def write_pages(site: Site, location: Path | str, tables: Path, jobs: Sequence[GameJob | PlayerJob]) -> Done:
    done: Done = {}
    with StoredBook(location, tables=tables) as book:
        for job in (job for job in jobs if isinstance(job, GameJob)):
            done |= site.game_pages(book, job)
        if players := [job for job in jobs if isinstance(job, PlayerJob)]:
            for page in SEASON_TABLES.read(book, lambda db: [site.player_page(db, job) for job in players]):
                done |= page
    return done
