"""A game as its events leave it. `evolve` only applies: it never judges a play again."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from scorebook.baseball.field import Pair, Side
from scorebook.baseball.lineup import Lineup
from scorebook.baseball.play import Play, Result
from scorebook.baseball.sacrifice_fly import FlyRule
from scorebook.baseball.state import GameFormat, State
from scorebook.baseball.team import Player, Team
from scorebook.baseball.win_chance import win_chance
from scorebook.game.events import (
    BETWEEN_MANAGERS,
    CANCEL,
    BatterCameUp,
    CallMade,
    CardsBegun,
    CardsGave,
    CellGiven,
    CellRead,
    Corrected,
    Correction,
    DecisionMade,
    DecisionRuled,
    DiceRolled,
    DisputeClosed,
    DisputeRaised,
    GameCalled,
    GameStarted,
    HalfInningBegun,
    LineHeld,
    LogEntry,
    Noted,
    NothingHappened,
    Owner,
    PlayResolved,
    PlayStopped,
    PlayWentOn,
    RatingGiven,
    Renamed,
    ResultRead,
    RollWaived,
    RunnerCharged,
    RunnerPlaced,
    RunnerReturned,
    RunRuled,
    Substituted,
)
from scorebook.refusals import BadBook
from scorebook.systems.tabletop import Work

PLAY_NUMBER = re.compile("([0-9]{1,6})([a-z]?)")
_NO_EFFECT = {RunRuled, Noted, DecisionRuled, RunnerCharged, DisputeRaised, DisputeClosed, *BETWEEN_MANAGERS}
_ONLY_PENDING = {ResultRead, DiceRolled, RollWaived, DecisionMade, CardsBegun, CellRead, CardsGave, LineHeld}


class TypedCell(NamedTuple):
    version: int
    given: CellGiven


class Game(NamedTuple):
    start: GameStarted
    players: Pair[Mapping[str, Player]]
    state: State
    plays: int = 0
    pending: tuple[LogEntry, ...] = ()  # the calls, results, dice and decisions since the last play
    calls: tuple[CallMade, ...] = ()  # those in force
    called: GameCalled | None = None
    half_is_fresh: bool = True  # no play has been made in this half-inning
    next_number: int = 1
    inserted: str = ""  # the next play's number, such as `12a`, when an amendment is inserting it
    cells: Mapping[tuple[Owner, str, str], TypedCell] = {}  # by owner, table and cell
    work: Mapping[tuple[Side, str], Work] = {}  # by pitcher; only dice rules and the manager need it

    @property
    def number(self) -> str:
        """The number of the next play."""
        return self.inserted or str(self.next_number)

    def team(self, side: Side) -> Team:
        return self.start.away if side is Side.AWAY else self.start.home

    def player(self, side: Side, player_id: str) -> Player:
        return self.players.of(side)[player_id]

    def side_with(self, owner: Owner) -> Side | None:
        """Return the side that has a card: a player's own, or for the park the home team."""
        return Side.HOME if owner.kind == "park" else owner.side

    def win_chance(self, side: Side) -> float:
        return win_chance(self.state, side, self.start.expectancy)

    def runner(self, start: int) -> Player:
        """Return the batter, or the runner on a base."""
        return self.player(self.state.batting, self.state.runner(start))

    def fielder(self, position: int) -> Player | None:
        player_id = self.state.defense.field[position]
        return None if player_id is None else self.player(self.state.fielding, player_id)


def begin(start: GameStarted) -> Game:
    teams = Pair(start.away, start.home)
    options = start.options
    fly_rule = FlyRule(str(options.get("sacrifice_fly", FlyRule.SCORES)))
    format = GameFormat(int(options["innings"]), bool(options["placed_runner"]), start.bats_first, fly_rule)
    players: Pair[Mapping[str, Player]] = Pair(*({p.id: p for p in team.players} for team in teams))
    lineups = Pair(Lineup.of(start.away.starters), Lineup.of(start.home.starters))
    return Game(start, players, State(format, lineups, start.bats_first))


def evolve(game: Game, entry: LogEntry) -> Game:
    event = entry.event
    if type(event) is PlayResolved:  # most events are plays, and `match` on a class is slow
        return _played(game, event)
    if type(event) in _NO_EFFECT:
        return game
    if type(event) in _ONLY_PENDING:
        return Game(game.start, game.players, game.state, game.plays, (*game.pending, entry), *game[5:])
    match event:
        case Substituted():
            return _substituted(game, event)
        case CallMade():
            return game._replace(pending=(*game.pending, entry), calls=_with_call(game.calls, event))
        case NothingHappened():
            return game._replace(pending=(*game.pending, entry), calls=_calls_for_batter(game.calls))
        case CellGiven():
            key = event.owner, event.table, event.cell
            if key in game.cells and game.cells[key].version > entry.version:
                return game  # an amendment to an earlier play has put it right since
            return game._replace(cells={**game.cells, key: TypedCell(entry.version, event)})
        case Corrected():
            return _numbered(game._replace(pending=(*game.pending, entry)), event)
        case RatingGiven() | Renamed() if event.player and event.player not in game.players.of(event.side):
            return game  # the change that brought him in has been struck
        case Renamed():
            return _renamed(game, event)
        case RatingGiven():
            player = game.player(event.side, event.player)
            ratings = {**player.ratings, event.name: event.value}
            return _with_player(game, event.side, replace(player, ratings=ratings))
        case GameCalled():
            return game._replace(state=game.state._replace(final=True), called=event, calls=())
        case RunnerPlaced():
            return game._replace(state=game.state._replace(bases=event.bases))
        case HalfInningBegun() if (event.inning, event.batting) == (game.state.inning, game.state.batting):
            return game  # an amendment has supplied the missing out
        case HalfInningBegun():
            return game._replace(state=game.state.next_half(), calls=(), half_is_fresh=True)
        case PlayWentOn():
            return game._replace(state=game.state._replace(final=False))
        case PlayStopped():
            return game._replace(state=game.state._replace(final=True))
        case RunnerReturned():
            bases = [
                event.slot if base == event.base else own for base, own in enumerate(game.state.bases, 1)
            ]
            return game._replace(state=game.state._replace(bases=(bases[0], bases[1], bases[2])))
        case BatterCameUp():
            state = game.state
            return game._replace(
                state=state._replace(due_up=state.due_up.replacing(state.batting, event.slot))
            )
    raise BadBook(f"Event {entry.version} ({event.kind}) does not belong in the middle of a game.")


def _played(game: Game, event: PlayResolved) -> Game:
    before = game.state
    play = before.counted(event.play)
    after = before.after(play)
    same_half = after.batting is before.batting
    keeps_calls = game.calls and same_half and event.play.result is Result.NONE
    calls = _calls_for_batter(game.calls) if keeps_calls else ()
    number = game.next_number if game.inserted else game.next_number + 1
    work = (
        game.work
        if game.start.rules == "plain" and not game.start.has_an_unmanaged_side
        else _worked(game, play)
    )
    fresh, plays = not same_half, game.plays + 1
    return Game(game.start, game.players, after, plays, (), calls, None, fresh, number, "", game.cells, work)


def work_of(game: Game, side: Side) -> Work:
    """Return what a side's pitcher has done so far. He is relieving if another has pitched before him."""
    pitcher = game.state.lineups.of(side).pitcher or ""
    return game.work.get((side, pitcher)) or Work(relieving=any(own is side for own, _ in game.work))


def _worked(game: Game, play: Play) -> Mapping[tuple[Side, str], Work]:
    was, state = work_of(game, game.state.fielding), game.state
    now = Work(
        was.faced + (play.result is not Result.NONE),
        was.outs + len(play.outs),
        was.runs + len(play.runs),
        was.hits + bool(play.hit_value),
        was.walks + (play.result in (Result.WALK, Result.INTENTIONAL_WALK)),
        was.relieving,
    )
    return {**game.work, (state.fielding, state.defense.pitcher or ""): now}


def _numbered(game: Game, correction: Corrected) -> Game:
    """Renumber after a correction: an inserted play takes a letter, and a struck one leaves a gap."""
    play = PLAY_NUMBER.fullmatch(correction.address)
    if play is None:
        return game
    number, lettered = int(play[1]), bool(play[2])
    match correction.how:
        case Correction.INSERT if lettered:
            return game._replace(inserted=correction.address)
        case Correction.STRIKE:
            return game._replace(inserted="", next_number=max(game.next_number, number + 1))
        case Correction.RESUME:
            return game._replace(inserted="", next_number=number + 1 if lettered else number)
    return game


def _renamed(game: Game, event: Renamed) -> Game:
    if event.player:
        player = replace(game.player(event.side, event.player), name=event.name, placeholder=False)
        return _with_player(game, event.side, player)
    team = replace(game.team(event.side), name=event.name)
    return game._replace(start=game.start.changed(**{event.side.value: team}))


def _calls_for_batter(calls: tuple[CallMade, ...]) -> tuple[CallMade, ...]:
    return tuple(call for call in calls if call.for_batter)


def _with_call(calls: tuple[CallMade, ...], call: CallMade) -> tuple[CallMade, ...]:
    if call.call == CANCEL:  # a manager cannot cancel what a chart has recorded, such as a foul bunt
        return tuple(other for other in calls if other.automatic and other.for_batter)
    return (*(other for other in calls if other.call != call.call), call)


def _substituted(game: Game, event: Substituted) -> Game:
    if event.newcomer:
        game = _with_player(game, event.side, event.newcomer)
    lineups = game.state.lineups
    lineup = lineups.of(event.side).after(event.spot)
    if not game.plays:  # a player replaced before the first play may still come in later
        lineup = lineup._replace(removed=frozenset())
    state = State(game.state.format, lineups.replacing(event.side, lineup), *game.state[2:])
    return Game(game.start, game.players, state, *game[3:])


def _with_player(game: Game, side: Side, player: Player) -> Game:
    return game._replace(players=game.players.replacing(side, {**game.players.of(side), player.id: player}))
