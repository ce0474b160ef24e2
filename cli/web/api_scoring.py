"""The API that starts games, writes to them and follows them."""

import asyncio
from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Query, Request
from starlette.concurrency import run_in_threadpool

from cli.web import bodies
from cli.web.access import OWNER_OR_MANAGER, Bearer, Seated, TheCaller, caller_of, seat_at
from cli.web.bodies import problems
from cli.web.site import Site, TheSite
from projections.reports.account import Said, Tone, account
from projections.reports.situation import game_state
from scorebook.actions import entering, starting
from scorebook.actions.new_game import NewGame
from scorebook.actions.starting import as_played, next_game
from scorebook.baseball.field import Side
from scorebook.files.file import File
from scorebook.game.history import History
from scorebook.refusals import Missing, Refusal, Stale, WrongCall
from scorebook.store.links import Seat
from scorebook.store.stored_book import StoredBook

LONGEST_WAIT = 25  # seconds, which is less than proxies allow

router = APIRouter(prefix="/api/games", tags=["scoring"])

After = Annotated[
    int | None, Query(description=f"Wait up to {LONGEST_WAIT} s while the game is at this version.")
]


def _entered(book: StoredBook, history: History, said: list[Said]) -> bodies.Entered:
    told = [{"text": text, "tone": tone.value} for text, tone in said]
    return bodies.Entered.model_validate(game_state(history, book) | {"said": told})


@router.post("", status_code=201, dependencies=[OWNER_OR_MANAGER], responses=problems(409))
def start_game(site: TheSite, caller: TheCaller, body: bodies.Start) -> bodies.Entered:
    """For the owner. A team's manager may ask only for its `next` game."""
    seat = Seat.OWNER
    if not caller.is_owner:
        link, asked = caller.team_link(body.season), body.model_dump(exclude_defaults=True)
        if not (
            link and body.next and asked.keys() <= {"next", "season", "team", "stands_for", "asks_by_card"}
        ):
            raise caller.refused("That is for the book's owner.")
        seat, body = (
            Seat.MANAGER,
            bodies.Start.model_validate(asked | {"season": link.season, "team": link.team}),
        )
    with site.starting:  # two managers may both ask for their next game
        return _start(site, body, seat)


def _start(site: Site, body: bodies.Start, seat: Seat) -> bodies.Entered:
    request = NewGame(body.away, body.home, season=body.season)
    if body.as_played:
        request = as_played(site.book, body.as_played, season=body.season)
    elif body.next:
        request = next_game(site.book, season=body.season, team=body.team)
        if request.fixture and body.stands_for not in (None, request.fixture.id):
            raise Stale("That game has been started since this page was made. Look, and try again.")
    details = body.model_dump(
        exclude={"away", "home", "season", "as_played", "next", "team", "stands_for", "definition"}
    )
    if body.definition is not None:
        if body.rules:
            raise WrongCall("Choose a dice system or give a definition, and not both.")
        details["rules"] = File("The definition", body.definition.encode(errors="replace"), "utf_8")
    proposal = starting.start_game(site.book, replace(request, **details), seat=seat.value)
    return _entered(site.book, proposal.history, [Said(notice, Tone.NOTICE) for notice in proposal.notices])


async def _followed(
    site: TheSite, game: str, request: Request, bearer: Bearer, after: After = None
) -> tuple[Seat, History]:
    """Wait for the game to move past `after`. The link is rechecked each time, as it may be revoked."""
    deadline = asyncio.get_running_loop().time() + LONGEST_WAIT
    is_waiting = True
    while True:
        signal = site.watcher.signal(game)
        seat, history = await run_in_threadpool(
            lambda: (seat_at(game, site, caller_of(request, site, bearer)), site.book.history(game))
        )
        if history.version != after or site.watcher.stopped or not is_waiting:
            return seat, history
        try:
            async with asyncio.timeout_at(deadline):
                await signal.wait()
        except TimeoutError:
            is_waiting = False


Followed = Annotated[tuple[Seat, History], Depends(_followed)]


@router.get("/{game}")
def show_game(site: TheSite, followed: Followed) -> bodies.GameState:
    """The situation, and the open question."""
    _, history = followed
    return bodies.GameState.model_validate(game_state(history, site.book))


@router.get("/{game}/page")
async def scoring_page(site: TheSite, followed: Followed) -> bodies.Page:
    """All that the scoring page shows: the line score, the keys that can be pressed, each choice's odds."""
    seat, history = followed
    return bodies.Page(seat=seat, page=await site.page(history.id, history.version))


@router.post("/{game}/entries", responses=problems(409))
async def enter_line(site: TheSite, game: str, seat: Seated, entry: bodies.TypedLine) -> bodies.Entered:
    """Any line of the prompt's: a result, an answer, a substitution, `undo`, a dispute, an amendment.

    A manager's line that needs the other's consent is kept as a request, for `allow` or `refuse`.
    """
    if seat is Seat.SPECTATOR:
        raise HTTPException(403, "A spectator's link is for watching.")
    entered = await run_in_threadpool(_enter, site.book, game, seat, entry)
    site.watcher.wake(game)
    return entered


def _enter(book: StoredBook, game: str, seat: Seat, entry: bodies.TypedLine) -> bodies.Entered:
    manager = None if seat is Seat.OWNER else Side(seat)
    try:
        proposal = entering.enter_line(
            book, game, entry.line, seat=seat.value, version=entry.version, command=entry.id, manager=manager,
            dry_run=entry.dry_run,
        )  # fmt: skip
    except Missing as missing:
        if not book.has(game):
            raise
        refusal = Refusal(missing.message, missing.span)  # a line that names no play is refused, and no 404
        refusal.line = missing.line
        raise refusal from None
    return _entered(book, proposal.history, account(proposal) if proposal.entries else [])
