"""Checks that events from outside, such as an imported file, make a game that every report can read."""

import json
import re
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from contextlib import nullcontext

from scorebook.baseball.field import DH, PITCHER, POSITION_NAMES
from scorebook.baseball.legality import check_play
from scorebook.baseball.play import Mark
from scorebook.baseball.team import MAX_NAME, Rating, Team, check_starters, checked_name
from scorebook.game.cells import tables_of
from scorebook.game.charts_in_play import open_turn, system_of, table_of
from scorebook.game.events import (
    IMPORTER,
    BatterCameUp,
    CallMade,
    CardsBegun,
    CellGiven,
    CellRead,
    Corrected,
    DecisionRuled,
    DiceRolled,
    GameStarted,
    HalfInningBegun,
    LogEntry,
    Owner,
    PlayResolved,
    PlayStopped,
    PlayWentOn,
    RatingGiven,
    Renamed,
    ResultRead,
    RunnerCharged,
    RunnerPlaced,
    RunnerReturned,
    Substituted,
    check_game_id,
)
from scorebook.game.fold import Game
from scorebook.game.history import History, Moment
from scorebook.game.identity import own_id
from scorebook.refusals import DAMAGED_DATA_ERRORS, BadBook, Impossible, Refusal, about
from scorebook.store.sealing import GAME_STREAM, Sealed, check_chain, unseal
from scorebook.support.words import printable
from scorebook.systems import stored_system
from scorebook.systems.charts import Cell, read_house_cells
from scorebook.systems.dice import Die
from scorebook.systems.options import Setting
from scorebook.systems.system import System

_JSON_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"')
_REQUIRED = ("innings", "placed_runner")  # an option that a later release adds is not in older games


def sound_history(events: Sequence[Sealed]) -> History:
    """Check the events and return the game's history. Raise `BadBook` naming the first that is wrong."""
    check_chain(events)
    raw, stream = [unseal(event) for event in events], events[0].stream
    version = 1
    try:
        _check_start(raw[0], stream)
        for sealed, entry in zip(events, raw, strict=True):
            version = entry.version
            check_text(sealed.body)
            _check_shape(entry)
        if (history := _folded(raw, events[-1].hash)) is None:
            version = bisect_left(range(len(raw)), True, 1, key=lambda count: not _folded(raw[:count]))
            raise Impossible("It does not fit the game as that stood.")
        for moment in history.as_entered:
            version = moment.entry.version
            check_sound(moment)
            _check_as_entered(moment)
        for moment in history.moments:
            version = moment.entry.version
            check_sound(moment)
        version = history.version
        _check_open_turn(history.game)
    except Refusal as refusal:
        raise BadBook(f"Event {version} of {stream} is not sound. {refusal.message}") from None
    return history


def _folded(raw: Sequence[LogEntry], last_hash: str = "") -> History | None:
    """Fold the events, or return None if an impossible one breaks `evolve`, which checks nothing."""
    try:
        history = History.of(raw, last_hash)
        return history if len(history.as_entered) == len(raw) - 1 else None
    except DAMAGED_DATA_ERRORS:
        return None


def check_text(body: bytes) -> None:
    text = body.decode()
    if "\\" in text:
        text += "".join(map(json.loads, _JSON_STRING.findall(text)))
    if printable(text) != text:
        raise Impossible("It has a control character, which could steer a terminal.")


def _check_start(entry: LogEntry, stream: str) -> None:
    start = entry.event
    if not isinstance(start, GameStarted) or GAME_STREAM + start.game != stream:
        raise Impossible("It is not the start of that game.")
    check_game_id(own_id(start.game))
    system = checked_rules(start.rules, start.definition)
    check_settings(system, start.options, start.house_cells)
    if start.options.get("cards") == "book" and not start.definition:
        raise Impossible("The book is to read its cards, and it has no definition.")
    if start.away.id == start.home.id:
        raise Impossible("A team cannot play itself.")
    for team in (start.away, start.home):
        _check_team(team)
        for player in team.players:
            _check_ratings(system, player.ratings)
    for player in (player for dugout in start.dugouts.values() for player in dugout.elsewhere):
        checked_name(player.name[:MAX_NAME] if player.placeholder else player.name)
        _check_ratings(system, player.ratings)


def checked_rules(name: str, definition: tuple[str, ...]) -> System:
    with about("Its definition") if definition else nullcontext():
        system = stored_system(name, definition)
    if definition and system.name != name:
        raise Impossible(f"Its definition is of {system.name}, and not of {name[:60]}.")
    return system


def check_settings(system: System, options: Mapping[str, Setting], house_cells: Mapping[str, Cell]) -> None:
    for option in system.options:
        value = options.get(option.name, None if option.name in _REQUIRED else option.default)
        if option.read(str(value)) != value:
            raise Impossible(f"The option {option.name} cannot be {value}.")
    printed = system.charts.cells
    if any(type(cell) is not type(printed.get(path)) for path, cell in house_cells.items()):
        raise Impossible("Its house charts have a cell that these rules do not.")
    if cells := [f"{json.dumps(path)} = {json.dumps(cell)}" for path, cell in house_cells.items()]:
        read_house_cells(system.package, "\n".join(cells))
    system.charts_with(house_cells)


def _check_team(team: Team) -> None:
    check_starters(team)
    checked_name(team.name)
    for player in team.players:
        checked_name(player.name[:MAX_NAME] if player.placeholder else player.name)
    ids = {player.id for player in team.players}
    if "" in ids or not {spot.player for spot in team.starters} <= ids:
        raise Impossible(f"A starter of {team.name} is not one of its players.")
    if any(spot.position > DH or not (spot.slot or spot.position == PITCHER) for spot in team.starters):
        raise Impossible(f"A starter of {team.name} has a place that no starter can have.")


def _check_ratings(system: System, ratings: Mapping[str, Rating]) -> None:
    for key, value in ratings.items():
        if (found := system.rating(key)) and found[1].checked(value) != value:
            raise Impossible(f"The rating {key} cannot be {value}.")


def _check_shape(entry: LogEntry) -> None:
    event = entry.event
    if isinstance(event, GameStarted) and entry.version > 1:
        raise Impossible("The game has started already.")
    if isinstance(event, Corrected):
        earlier = range(1, entry.version)
        if any(v not in earlier[1:] for v in event.strikes) or event.after not in (None, *earlier):
            raise Impossible("It corrects an event that did not come before it.")
        if not (event.strikes or event.is_amendment):
            raise Impossible("It corrects nothing.")
    elif isinstance(event, DiceRolled) and event.dice:
        dice = list(map(Die.parse, event.dice))
        shown = zip((*event.faces, *event.unread), (*dice, *dice[-1:] * len(event.unread)), strict=False)
        if len(dice) != len(event.faces) or any(face not in die.faces for face, die in shown):
            raise Impossible("Its dice cannot show those faces.")
    elif isinstance(event, Renamed):
        checked_name(event.name)
    elif isinstance(event, Substituted) and event.newcomer:
        checked_name(event.newcomer.name)


def _check_as_entered(moment: Moment) -> None:
    """Refuse what the charts take for granted, because a typed line like it would have been refused."""
    event, game = moment.entry.event, moment.before
    system = system_of(game)
    match event:
        case ResultRead(charted=True) if not system.is_card(event.result):
            raise Impossible(f"These rules have no chart for {event.result[:60]}.")
        case CallMade(starts=True):
            call = system.call(event.call)
            if call is None or not call.starts:
                raise Impossible(f"These rules have no chart for {event.call[:60]}.")
            call.check(table_of(game))
        case CardsBegun() if not (system.at_bat and event.call in system.at_bat.starts):
            raise Impossible("These rules have no cards to read for it.")
        case CellRead() | CellGiven():
            _check_cell(game, event)
        case RatingGiven():
            _check_ratings(system, {event.name: event.value})
        case Substituted() if event.newcomer:
            _check_ratings(system, event.newcomer.ratings)


def _check_cell(game: Game, event: CellRead | CellGiven) -> None:
    owner, table = event.owner, tables_of(game).get(event.table)
    if table is None:
        raise Impossible(f"These rules have no table {event.table[:60]}.")
    is_a_players = owner.side is not None and owner.player in game.players.of(owner.side)
    if not (is_a_players if owner.kind == "player" else owner == Owner(owner.kind)):
        raise Impossible("Its card is nobody's in this game.")
    table.read_cell(event.says)


def _check_open_turn(game: Game) -> None:
    """Refuse an unfinished play that the prompt could not go on with."""
    turn = open_turn(game)
    if turn and (turn.progress.question is None or len(turn.progress.asked) < len(turn.answers)):
        raise Impossible("The dice and decisions of the unfinished play are not the ones that it asks for.")


def check_sound(moment: Moment) -> None:
    event, game = moment.entry.event, moment.before
    state = game.state
    match event:
        case PlayResolved():
            if state.final:
                raise Impossible("By then the game is over.")
            for position in state.defense.vacancies:
                raise Impossible(f"The team in the field would have no {POSITION_NAMES[position]}.")
            if Mark.AS_RECORDED in event.play.marks:
                _check_imported(moment)
            check_play(event.play, state.outs, state.occupied, state.format.sacrifice_fly)
        case HalfInningBegun():
            _check_imported(moment)
            begun = moment.after.state
            skips = begun != state and game.half_is_fresh
            if skips or game.called or (begun.inning, begun.batting) != (event.inning, event.batting):
                raise Impossible("That half-inning would not be the next.")
        case PlayWentOn():
            _check_imported(moment)
            if game.called or state.outs == 3:
                raise Impossible("By then the half-inning is over.")
        case PlayStopped():
            _check_imported(moment)
            if not state.ends_with_this_half:
                raise Impossible("By then the game is not decided.")
        case RunnerReturned():
            _check_imported(moment)
            taken = event.base in state.occupied or event.slot in state.bases
            if taken or not event.base or not event.slot or game.half_is_fresh or state.final:
                raise Impossible("That runner would have no base to return to.")
        case Substituted():
            _check_on_the_team(moment.after, event, event.spot.player)
            if not event.spot.slot and event.spot.position != PITCHER:
                raise Impossible("Only a pitcher can be outside the batting order.")
        case DecisionRuled():
            if event.decision not in ("W", "L", "SV"):
                raise Impossible("A decision is a win, a loss or a save.")
            _check_on_the_team(game, event, event.pitcher)
        case RunnerCharged() if event.pitcher not in game.players.of(state.fielding):
            raise Impossible("The pitcher whom it charges would not be in the game.")
        case RunnerPlaced() if not game.half_is_fresh:
            raise Impossible("A runner can be placed only at the start of a half-inning.")
        case BatterCameUp() if not event.slot:
            raise Impossible("A batter's slot is 1 to 9.")


def _check_imported(moment: Moment) -> None:
    if moment.entry.stamp.seat != IMPORTER:
        raise Impossible("Only what an event file records can stand against the rules.")


def _check_on_the_team(game: Game, event: Substituted | DecisionRuled, player: str | None) -> None:
    if player is not None and player not in game.players.of(event.side):
        raise Impossible(f"{game.team(event.side).name} would have no player {player}.")
