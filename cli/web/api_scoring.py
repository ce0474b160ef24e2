"""The API that starts games, writes to them and follows them."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from fastapi import APIRouter, HTTPException, Request, Response
from starlette.concurrency import run_in_threadpool

from cli.web import bodies
from cli.web.access import AT_THE_GAME, OWNER_OR_MANAGER, Bearer, Seated, TheCaller, seat_of
from cli.web.bodies import problems
from cli.web.following import HAS_A_SEAT, Following
from cli.web.site import Site, TheSite
from projections.live.counsel import Counsel, counsel_on
from projections.reports.account import Said, Tone, account
from projections.reports.mending import Mendable, Trial, mendable, mending_line, try_line
from projections.reports.situation import game_state, state_json
from scorebook.actions import entering, starting
from scorebook.actions.new_game import NewGame
from scorebook.actions.starting import as_played, next_game
from scorebook.baseball.field import Side
from scorebook.entry.seats import open_request
from scorebook.files.file import File
from scorebook.game.history import History
from scorebook.refusals import Missing, Refusal, Stale, WrongCall
from scorebook.store.links import Seat
from scorebook.store.stored_book import StoredBook

router = APIRouter(prefix="/api/games", tags=["scoring"])


def _entered(counsel: Counsel, said: list[Said]) -> bodies.Entered:
    told = [{"text": own.on_a_page, "tone": own.tone.value} for own in said]
    return bodies.Entered.model_validate_json(state_json(counsel, said=told))


@router.post("", status_code=201, dependencies=[OWNER_OR_MANAGER], responses=problems(409))
def start_game(site: TheSite, caller: TheCaller, body: bodies.Start) -> bodies.Entered:
    """For the owner. A team's manager may ask only for its `next` game."""
    seat = Seat.OWNER
    if not caller.is_owner:
        body = _as_the_next(site, body) if body.after else body
        link, asked = caller.team_link(body.season), body.model_dump(exclude_defaults=True)
        if not (
            link
            and body.next
            and asked.keys() <= {"next", "season", "team", "stands_for", "asks_by_card", "once"}
        ):
            raise caller.refused("That is for the book's owner.")
        seat, body = (
            Seat.MANAGER,
            bodies.Start.model_validate(asked | {"season": link.season, "team": link.team}),
        )
    with site.starting:  # two managers may both ask for their next game
        return _start(site, body, seat)


def _as_the_next(site: Site, body: bodies.Start) -> bodies.Start:
    """A manager's game after another is simply his team's next, by the season's rules."""
    season = (
        site.book.history(body.after).game.start.season if body.after and site.book.has(body.after) else None
    )
    kept = {"stands_for": body.stands_for, "once": body.once}
    return bodies.Start.model_validate({"next": True, "season": season, "asks_by_card": True, **kept})


def _start(site: Site, body: bodies.Start, seat: Seat) -> bodies.Entered:
    if body.once and (started := starting.started_by(site.book, body.once)):
        return _entered(counsel_on(started, site.book), [])
    request = NewGame(body.away, body.home, season=body.season)
    if body.as_played:
        request = as_played(site.book, body.as_played, season=body.season)
    elif body.after:
        request = starting.game_after(site.book, body.after)
    elif body.next:
        request = next_game(site.book, season=body.season, team=body.team)
    if body.stands_for and not body.as_played and request.fixture and body.stands_for != request.fixture.id:
        raise Stale("That game has been started since this page was made. Look, and try again.")
    chosen_by = {
        "away",
        "home",
        "season",
        "as_played",
        "next",
        "after",
        "team",
        "stands_for",
        "definition",
        "once",
    }
    details = body.model_dump(exclude=chosen_by, exclude_defaults=True)
    if body.definition is not None:
        if body.rules:
            raise WrongCall("Choose a dice system or give a definition, and not both.")
        details["rules"] = File("The definition", body.definition.encode(errors="replace"), "utf_8")
    proposal = starting.start_game(site.book, replace(request, **details), seat=seat.value, command=body.once)
    notices = [Said(notice, Tone.NOTICE) for notice in proposal.notices]
    return _entered(counsel_on(proposal.history, site.book), notices)


@router.get("/{game}")
def show_game(site: TheSite, game: str, followed: Following) -> bodies.GameState:
    """The situation, and the open question."""
    return bodies.GameState.model_validate(game_state(site.book.history(game), site.book))


@router.get("/{game}/page", response_model=bodies.Page)
async def scoring_page(site: TheSite, game: str, followed: Following) -> Response:
    """All that the scoring page shows: the line score, the keys that can be pressed, each choice's odds."""
    seat, version = followed
    page = await site.page(game, version)  # it is written out once, for all who follow the game
    return Response(b'{"seat":"%b","page":%b}' % (seat.encode(), page.json), media_type="application/json")


@router.get("/{game}/next")
def game_to_follow(site: TheSite, game: str, seat: Seated, caller: TheCaller) -> bodies.Following:
    """The game that `after` would start. It has no title if there is none, or if you may not start it."""
    link = caller.team_link(site.book.history(game).game.start.season or " ")
    offer = bodies.Following(title="")
    if not (caller.is_owner or (link and seat is not Seat.SPECTATOR)):
        return offer
    team = link.team if link and not caller.is_owner else None
    with suppress(Refusal):
        if unfinished := starting.left_unfinished(site.book, game, team=team):
            start = unfinished.game.start
            offer.unfinished = unfinished.id
            offer.unfinished_title = f"Go on with {start.away.name} at {start.home.name}, {start.date}"
    with suppress(Refusal):
        if fixture := starting.game_after(site.book, game, team=team).fixture:
            offer.title = f"Next: {fixture.away.name} at {fixture.home.name}, {fixture.date}"
            offer.stands_for = fixture.id
        elif caller.is_owner:
            offer.title = "Play again"
    return offer


@router.get("/{game}/plays/{play}", dependencies=[AT_THE_GAME])
def what_can_be_mended(site: TheSite, game: str, play: str) -> Mendable:
    """The keys for a play's situation, and each of its throws and decisions."""
    return mendable(site.book.history(game), play.lower())


@router.post("/{game}/trials")
def try_a_line(site: TheSite, game: str, seat: Seated, tried: bodies.TriedLine) -> Trial:
    """What a line would do, in words. Nothing is written: to go ahead, enter the `line` of the answer."""
    manager, line, runners = _manager_in(seat), tried.line, tried.runners
    with _as_a_refused_line(site.book, game):
        if tried.play:
            line = mending_line(
                site.book, game, tried.play, line, runners, dispute=tried.dispute, replays=tried.replays
            )
            runners = []
        return try_line(site.book, game, line, runners, answer=tried.answer, manager=manager)


@router.post("/{game}/entries", responses=problems(409), dependencies=[HAS_A_SEAT])
async def enter_line(
    site: TheSite, game: str, request: Request, bearer: Bearer, entry: bodies.TypedLine
) -> bodies.Entered:
    """Any line of the prompt's: a result, an answer, a substitution, `undo`, a dispute, an amendment.

    A manager's line that needs the other's consent is kept as a request, for `allow` or `refuse`.
    """

    def enter() -> bodies.Entered:
        seat = seat_of(game, request, site, bearer)
        history, said = _enter(site.book, game, seat, _manager_in(seat), entry)
        counsel = counsel_on(history, site.book)
        is_followed = site.watcher.is_watched(game) and site.page_in_hand(game, 1)
        if is_followed and not entry.dry_run and not site.page_in_hand(game, history.version):
            site.make_page(game, counsel)  # now, or those who watch would wait behind every other game's line
        return _entered(counsel, said)

    async with site.scoring:
        entered = await run_in_threadpool(enter)
    if not entry.dry_run:
        site.watcher.moved(game, entered.version)
    return entered


def _manager_in(seat: Seat) -> Side | None:
    if seat is Seat.SPECTATOR:
        raise HTTPException(403, "A spectator's link is for watching.")
    return None if seat is Seat.OWNER else Side(seat)


@contextmanager
def _as_a_refused_line(book: StoredBook, game: str) -> Iterator[None]:
    """A line that names no play is refused, and is no 404."""
    try:
        yield
    except Missing as missing:
        if not book.has(game):
            raise
        refusal = Refusal(missing.message, missing.span)
        refusal.line = missing.line
        raise refusal from None


def _enter(
    book: StoredBook, game: str, seat: Seat, manager: Side | None, entry: bodies.TypedLine
) -> tuple[History, list[Said]]:
    with _as_a_refused_line(book, game):
        proposal = entering.enter_line(
            book, game, entry.line, seat=seat.value, version=entry.version, command=entry.id, manager=manager,
            dry_run=entry.dry_run,
        )  # fmt: skip
        said = account(proposal) if proposal.entries else []
        if entry.dry_run and proposal.entries and open_request(proposal.history):
            said += [Said(text, Tone.REPORT) for text in try_line(book, game, entry.line).said]
    return proposal.history, said
