"""All that the scoring page shows of a game, whatever its dice system."""

from dataclasses import dataclass
from itertools import groupby

from projections.game.amendments import correction_told
from projections.game.line_score import team_score
from projections.game.matchup import Matchup, matchup
from projections.game.names import Names
from projections.game.requests import Fate, requests_in
from projections.game.situation import half_inning, score_line, status
from projections.live.advice import Advice
from projections.live.consent import Request, WhoseTurn, last_answer, request_now, whose_turn
from projections.live.counsel import Counsel, counsel_on
from projections.live.form import Form, about_reserve, reserves, season_line
from projections.live.open_question import Asked, asked, at_bat
from projections.live.pad import fielders_of, keys_of
from projections.live.ratings_grid import RatingsGrid, ratings_grids
from projections.live.recent import Told, latest, recent
from projections.live.suggestion import Suggestion
from projections.scoring import score
from projections.scoring.figures import count_figures
from scorebook.baseball.field import (
    BASE_NAMES,
    BATTER,
    DH,
    FIELDERS,
    PINCH_HITTER,
    PITCHER,
    POSITION_CODES,
    POSITION_NAMES,
    Side,
)
from scorebook.entry.keypad import Keypad
from scorebook.game.charts_in_play import side_of, system_of, table_of
from scorebook.game.effective import in_play, last_standing
from scorebook.game.events import (
    Corrected,
)
from scorebook.game.fold import Game
from scorebook.game.history import History
from scorebook.store.stored_book import StoredBook
from scorebook.systems.procedure import Role

_BATTERS_OFFERED = 9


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
    position: str = ""  # its code, if it is a place in the field


@dataclass(frozen=True)
class InTheGame:
    name: str
    position: str
    slot: int  # 0 for a pitcher who does not bat


@dataclass(frozen=True)
class Batted:
    play: str  # the first of his time up
    name: str
    inning: str


@dataclass(frozen=True)
class TeamLine:
    name: str
    innings: list[int | None]
    totals: dict[str, int]
    players: list[str]  # who can still play
    changes: list[Change]
    lineup: list[InTheGame]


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
    turn: WhoseTurn | None
    answered: str  # what came of a manager's request, if the last line settled it
    batters: list[Batted]  # the latest first, for a change that is entered late
    imported: bool  # it is a real game


def scoring_page(history: History, form: Form, book: StoredBook | None = None) -> ScoringPage:
    return scoring_page_from(counsel_on(history, book), form, book)


def scoring_page_from(counsel: Counsel, form: Form, book: StoredBook | None) -> ScoringPage:
    history, now, advice, suggestion = counsel
    game, names = history.game, Names(history.game)
    state, turn, table = game.state, history.open_turn, table_of(game)
    figures = count_figures(sheet := score(history))
    scores = [team_score(sheet, side, figures.of(side)) for side in Side]
    refused = [own for own in requests_in(history.raw[-2:]) if own.fate is Fate.REFUSED]
    on_base = (f"{name} on {BASE_NAMES[base]}" for base, name in enumerate(now.bases, 1) if name)
    thrown = [" ".join(map(str, faces)) for faces in table.card_dice]
    called = [f"Called: {'; '.join(now.calls)}"] if now.calls else []
    question = asked(game, turn, advice) if turn and now.asks else None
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
                own.name,
                own.innings,
                own.totals,
                _players(game, side),
                _changes(game, side, form),
                _lineup(game, side),
            )
            for side, own in zip(Side, scores, strict=True)
        },
        bases=now.bases,
        runners=", ".join(on_base) or "bases empty",
        fielders=fielders_of(game, names),
        batter=now.batter,
        season_line=season_line(form, game.runner(BATTER)),
        slot=state.slot(BATTER),
        pitcher=now.pitcher,
        batters_faced=now.batters_faced,
        matchup=matchup(history, figures),
        ratings=[] if history.plays or state.final else ratings_grids(game),
        notes=[*called, *now.hints, *now.disputes],
        latest=latest(history, names),
        recent=recent(history, names),
        last_line=_last_line(history),
        card_dice=thrown if table.options["card_dice"] == "required" else None,
        vacant=[POSITION_CODES[at] for at in state.defense.vacancies],
        asked=question,
        at_bat=None if now.asks or state.final else at_bat(game),
        keys=None if now.asks or state.final else keys_of(game),
        request=request_now(history, book),
        refused_by=refused[0].side.other if refused else None,
        corrected=_corrected(history),
        advice=[] if turn else advice,
        suggestion=suggestion,
        turn=whose_turn(history),
        answered=last_answer(history),
        batters=_recent_batters(history, names),
        imported=history.is_imported,
    )


def _corrected(history: History) -> str:
    line = history.raw[-1 - history.raw[-1].stamp.part :]
    return next((correction_told(event, history) for _, event, _ in line if isinstance(event, Corrected)), "")


def _recent_batters(history: History, names: Names) -> list[Batted]:
    plays = history.plays[-2 * _BATTERS_OFFERED :]
    turns = groupby(plays, key=lambda play: (play.before.state.batting, play.before.state.runner(BATTER)))
    firsts = [(who, next(own)) for who, own in turns][-_BATTERS_OFFERED:]
    return [Batted(first.number, names(*who), half_inning(first.before.state)) for who, first in firsts[::-1]]


def _lineup(game: Game, side: Side) -> list[InTheGame]:
    lineup = game.state.lineups.of(side)
    return [
        InTheGame(
            game.player(side, key).name, POSITION_CODES[lineup.position_of(key) or 0], lineup.slot_of(key)
        )
        for key in dict.fromkeys(filter(None, [*lineup.order, lineup.pitcher]))
    ]


def _players(game: Game, side: Side) -> list[str]:
    removed = game.state.lineups.of(side).removed
    return [player.name for player in game.players.of(side).values() if player.id not in removed]


def _reserves_for(game: Game, side: Side, form: Form, position: int) -> list[Reserve]:
    """Return the bench's pitchers for the mound, and its other players for any other position."""
    return [
        Reserve(own.name, about_reserve(game, form, side, own, position) or POSITION_CODES[own.position])
        for own in reserves(game, side)
        if not own.position or (own.position == PITCHER) == (position == PITCHER)
    ]


def _changes(game: Game, side: Side, form: Form) -> list[Change]:
    state, lineup = game.state, game.state.lineups.of(side)
    to_pitch = _reserves_for(game, side, form, PITCHER)
    to_play = _reserves_for(game, side, form, PINCH_HITTER)

    def change(words: str, label: str, position: int = 0) -> Change:
        likely = to_pitch if position == PITCHER else to_play
        vacant = side is state.fielding and position in lineup.vacancies
        return Change(
            f"sub {side} {words}", label, likely, vacant, POSITION_CODES[position] if position else ""
        )

    positions = (*FIELDERS, DH) if game.start.options.get("dh", True) else FIELDERS
    in_the_field = [change(POSITION_CODES[at], POSITION_NAMES[at], at) for at in positions]
    if side is state.fielding:
        return in_the_field
    runners = (change(f"PR {at}", f"runner for {game.runner(at).name}") for at in sorted(state.occupied))
    return [change("PH", f"hitter for {game.runner(BATTER).name}"), *runners, *in_the_field]


def _last_line(history: History) -> str:
    return next((entry.stamp.line for entry in in_play(last_standing(history.raw))), "")
