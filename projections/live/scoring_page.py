"""All that the scoring page shows of a game, whatever its dice system."""

from dataclasses import dataclass

from projections.game.amendments import correction_told
from projections.game.line_score import team_scores
from projections.game.matchup import Matchup, matchup
from projections.game.names import Names
from projections.game.narration import narrate
from projections.game.situation import score_line, situation, status
from projections.live.advice import Advice, advice_now
from projections.live.form import Form, about_reserve, reserves, season_line
from projections.live.open_question import Asked, asked, at_bat
from projections.live.ratings_grid import RatingsGrid, ratings_grids
from projections.live.suggestion import Suggestion, suggestion_now
from scorebook.baseball.field import (
    BASE_NAMES,
    BATTER,
    DH,
    FIELDERS,
    PITCHER,
    POSITION_CODES,
    POSITION_NAMES,
    Side,
)
from scorebook.entry.keypad import Keypad, keypad
from scorebook.entry.seats import open_request
from scorebook.game.charts_in_play import side_of, system_of, table_of
from scorebook.game.effective import in_play, last_standing
from scorebook.game.events import (
    CallMade,
    CardsBegun,
    CardsGave,
    CellGiven,
    CellRead,
    ConsentAnswered,
    Corrected,
    DecisionMade,
    DiceRolled,
    Event,
    LineHeld,
    RatingGiven,
)
from scorebook.game.fold import Game
from scorebook.game.history import History
from scorebook.store.stored_book import StoredBook
from scorebook.systems.procedure import CARD_RULE, Role

_RECENT = 16  # events
_LEADING_UP = (CallMade, CellGiven, DecisionMade, DiceRolled, LineHeld, RatingGiven)


@dataclass(frozen=True)
class Reserve:
    name: str
    about: str


@dataclass(frozen=True)
class Change:
    """A place that a substitute can take. His name completes the `line`."""

    line: str
    label: str
    likely: list[Reserve]
    vacant: bool = False


@dataclass(frozen=True)
class TeamLine:
    name: str
    innings: list[int | None]
    totals: dict[str, int]
    players: list[str]  # who can still play
    changes: list[Change]


@dataclass(frozen=True)
class Told:
    number: str  # the play's number, or "" for any other event
    text: str


@dataclass(frozen=True)
class Request:
    side: Side
    line: str


@dataclass(frozen=True)
class ScoringPage:
    """`last_line` is what undo would take back. `latest` is the last play, and what has come of it since."""

    game: str
    version: int
    rules: str
    status: str
    score: str
    final: bool
    play: int
    inning: int
    outs: int
    batting: Side
    sides: dict[Role, Side]
    teams: dict[Side, TeamLine]
    bases: list[str | None]
    runners: str
    fielders: dict[int, str]
    batter: str
    season_line: str
    slot: int
    pitcher: str | None
    batters_faced: int
    matchup: Matchup
    ratings: list[RatingsGrid]  # only before the first play
    notes: list[str]
    latest: list[Told]
    recent: list[Told]
    last_line: str
    card_dice: list[str] | None  # the throws given for this play, if the game requires them
    vacant: list[str]
    asked: Asked | None
    at_bat: Asked | None  # between plays, where the book reads the cards
    keys: Keypad | None
    request: Request | None
    refused_by: Side | None
    corrected: str  # what the last line took back or amended, if anything
    advice: list[Advice]  # on a steal and a bunt, between plays
    suggestion: Suggestion | None


def scoring_page(history: History, form: Form, book: StoredBook | None = None) -> ScoringPage:
    now, game, names = situation(history), history.game, Names(history.game)
    state, turn, scores, table = game.state, history.open_turn, team_scores(history), table_of(game)
    request, last = open_request(history), history.raw[-1].event
    on_base = (f"{name} on {BASE_NAMES[base]}" for base, name in enumerate(now.bases, 1) if name)
    can_cancel = any(call.reason or not call.automatic for call in game.calls)
    thrown = [" ".join(map(str, faces)) for faces in table.card_dice]
    worth_telling = [m for m in history.moments[-10 * _RECENT :] if not _is_part_of_a_reading(m.event)]
    told = (Told(m.number if m.play else "", narrate(m, names)) for m in worth_telling[-_RECENT:])
    advice = advice_now(history, book, briefly=True)
    called = [f"Called: {'; '.join(now.calls)}"] if now.calls else []
    return ScoringPage(
        game=history.id,
        version=history.version,
        rules=system_of(game).title,
        status=status(game),
        score=score_line(game),
        final=state.final,
        play=now.play,
        inning=state.inning,
        outs=state.outs,
        batting=state.batting,
        sides={role: side_of(game, role) for role in Role},
        teams={
            side: TeamLine(
                own.name, own.innings, own.totals, _players(game, side), _changes(game, side, form)
            )
            for side, own in zip(Side, scores, strict=True)
        },
        bases=now.bases,
        runners=", ".join(on_base) or "bases empty",
        fielders={
            at: f"{POSITION_CODES[at]} {names(state.fielding, player.id)}"
            for at in FIELDERS
            if (player := game.fielder(at))
        },
        batter=now.batter,
        season_line=season_line(form, game.runner(BATTER)),
        slot=state.slot(BATTER),
        pitcher=now.pitcher,
        batters_faced=now.batters_faced,
        matchup=matchup(history),
        ratings=[] if history.plays or state.final else ratings_grids(game),
        notes=[*called, *now.hints, *now.disputes],
        latest=_latest(history, names),
        recent=[line for line in told if line.text],
        last_line=_last_line(history),
        card_dice=thrown if table.options["card_dice"] == "required" else None,
        vacant=[POSITION_CODES[at] for at in state.defense.vacancies],
        asked=asked(game, turn, advice) if turn and now.asks else None,
        at_bat=None if now.asks or state.final else at_bat(game),
        keys=None if now.asks or state.final else keypad(system_of(game), table, can_cancel=can_cancel),
        request=Request(request.side, request.line) if request else None,
        refused_by=last.side if isinstance(last, ConsentAnswered) and not last.given else None,
        corrected=_corrected(history),
        advice=[] if turn else advice,
        suggestion=suggestion_now(history, book),
    )


def _is_part_of_a_reading(event: Event) -> bool:
    is_a_roll = isinstance(event, DiceRolled) and event.rule.startswith(CARD_RULE)
    return is_a_roll or isinstance(event, CardsBegun | CellRead | CardsGave | LineHeld)


def _corrected(history: History) -> str:
    line = history.raw[-1 - history.raw[-1].stamp.part :]
    return next((correction_told(event, history) for _, event, _ in line if isinstance(event, Corrected)), "")


def _latest(history: History, names: Names) -> list[Told]:
    since: list[Told] = []
    for moment in reversed(history.moments):
        if moment.play:
            return [Told(moment.number, narrate(moment, names)), *since]
        if not (since or isinstance(moment.entry.event, _LEADING_UP)) and (text := narrate(moment, names)):
            since = [Told("", text)]
    return since


def _players(game: Game, side: Side) -> list[str]:
    removed = game.state.lineups.of(side).removed
    return [player.name for player in game.players.of(side).values() if player.id not in removed]


def _changes(game: Game, side: Side, form: Form) -> list[Change]:
    state, lineup = game.state, game.state.lineups.of(side)
    bench = reserves(game, side)

    def change(words: str, label: str, position: int = 0) -> Change:
        likely = [
            Reserve(p.name, about_reserve(game, form, side, p, position) or POSITION_CODES[p.position])
            for p in bench
            if not p.position or (p.position == PITCHER) == (position == PITCHER)
        ]
        vacant = side is state.fielding and position in lineup.vacancies
        return Change(f"sub {side} {words}", label, likely, vacant)

    positions = (*FIELDERS, DH) if game.start.options.get("dh", True) else FIELDERS
    in_the_field = [change(POSITION_CODES[at], POSITION_NAMES[at], at) for at in positions]
    if side is state.fielding:
        return in_the_field
    runners = (change(f"PR {at}", f"runner for {game.runner(at).name}") for at in sorted(state.occupied))
    return [change("PH", f"hitter for {game.runner(BATTER).name}"), *runners, *in_the_field]


def _last_line(history: History) -> str:
    return next((entry.stamp.line for entry in in_play(last_standing(history.raw))), "")
