"""Says what happened, in plain English."""

from collections import Counter
from typing import TYPE_CHECKING

from projections.game.names import Names
from scorebook.baseball.field import BASE_NAMES, BATTER, DH, HOME, PITCHER, POSITION_NAMES, Side
from scorebook.baseball.play import EARNED_WORDS, Ball, Cause, Leg, Mark, Move, Play, Result
from scorebook.baseball.state import State
from scorebook.game.cells import tables_of
from scorebook.game.charts_in_play import system_of
from scorebook.game.events import (
    CANCEL,
    CARD_DICE,
    BatterCameUp,
    CallMade,
    CellGiven,
    CellRead,
    DecisionMade,
    DecisionRuled,
    DiceRolled,
    GameCalled,
    LineHeld,
    Noted,
    NothingHappened,
    RatingGiven,
    Renamed,
    RunRuled,
    Substituted,
)
from scorebook.game.fold import Game
from scorebook.game.history import History, Moment
from scorebook.notation.write_play import is_baot, relay, runner_out_code, whole_relay
from scorebook.refusals import BadBook
from scorebook.support.words import capitalized, listed

if TYPE_CHECKING:
    from scorebook.systems.cards.at_bat import Table

_HIT_TO = ("", "the pitcher", "the catcher", "first", "second", "third", "short", "left", "center", "right")
_VERBS = {
    Result.SINGLE: "singles",
    Result.DOUBLE: "doubles",
    Result.TRIPLE: "triples",
    Result.HOME_RUN: "homers",
    Result.WALK: "walks",
    Result.INTENTIONAL_WALK: "is walked intentionally",
    Result.HIT_BY_PITCH: "is hit by the pitch",
    Result.INTERFERENCE: "reaches on interference",
    Result.FIELDERS_CHOICE: "reaches on a fielder's choice",
}
_OUT_VERBS = {Ball.GROUND: "grounds", Ball.FLY: "flies", Ball.LINE: "lines", Ball.POP: "pops"}
_DECISIONS = {"W": "win", "L": "loss", "SV": "save"}
_BATTERY = {Mark.WILD_PITCH: "a wild pitch", Mark.PASSED_BALL: "a passed ball", Mark.BALK: "a balk"}
_HOW = {
    Cause.THROW: " on the throw",
    Cause.WILD_PITCH: " on a wild pitch",
    Cause.PASSED_BALL: " on a passed ball",
    Cause.BALK: " on a balk",
    Cause.INDIFFERENCE: " on defensive indifference",
}


def narrate(moment: Moment, names: Names) -> str:
    """Describe an event in one sentence. Return "" for one that only leads up to another."""
    event, game = moment.entry.event, moment.before
    if (play := moment.play) is not None:
        return _play(play, game.state, names)
    match event:
        case Substituted(automatic=True):
            return f"{_substitution(event, moment, names).removesuffix('.')} (automatic: {event.reason})."
        case Substituted():
            return _substitution(event, moment, names)
        case CallMade() if event.reason:
            return f"{names.team(event.side)}: {event.call} (automatic: {event.reason})."
        case CallMade() if event.call == CANCEL:
            return "The call is off."
        case CallMade(automatic=True, starts=True) if any(own.call == event.call for own in game.calls):
            return ""  # the cards let a bunt go ahead, and it was told when it was called
        case CallMade():
            call = system_of(game).call(event.call)
            return f"{names.team(event.side)}: {call.meaning if call else event.call}."
        case DecisionMade():
            return f"{names.team(event.side)}: {event.choice}{' (automatic)' if event.automatic else ''}."
        case DiceRolled():
            faces = " ".join(map(str, event.faces))
            unread = f" ({' '.join(map(str, event.unread))} unread)" if event.unread else ""
            if event.rule == CARD_DICE:
                return f"Card dice {faces}."
            return f"{'The program rolls' if event.drawn else 'Rolled'} {faces} for {event.purpose}{unread}."
        case RatingGiven() if names.knows(event.side, event.player):
            return f"{names(event.side, event.player)} is rated {event.name} {event.value}."
        case CellGiven():
            instead = f", and not {cell_text(event.was)}" if event.was not in (None, event.says) else ""
            return (
                f"{capitalized(cell_name(event, game, names))} is given as {cell_text(event.says)}{instead}."
            )
        case LineHeld():
            return f"The rest of the line, “{event.text}”, waits for a cell or a rating."
        case NothingHappened():
            return event.says
        case BatterCameUp():
            batter = names.full(game.state.batting, moment.after.state.runner(BATTER))
            return f"{batter} comes up out of turn."
        case DecisionRuled() if not event.pitcher or names.knows(event.side, event.pitcher):
            who = names(event.side, event.pitcher) if event.pitcher else "nobody"
            return f"Scorer's ruling: the {_DECISIONS.get(event.decision)} goes to {who}."
        case Renamed() if not event.player or event.player in game.players.of(event.side):
            was = game.player(event.side, event.player) if event.player else game.team(event.side)
            return f"{was.name} is now written {event.name}."
        case Noted():
            return f"Note: {event.text}"
        case GameCalled():
            return f"The game is called{f': {event.reason}' if event.reason else ''}."
    return ""


def _table(cell: CellRead | CellGiven, game: Game) -> "Table":
    if (table := tables_of(game).get(cell.table)) is None:
        raise BadBook(f"Game {game.start.game} has a cell of a table that its rules do not have.")
    return table


def card_name(cell: CellRead | CellGiven, game: Game, names: Names) -> str:
    """Say whose card or which chart a cell is on."""
    owner, title = cell.owner, _table(cell, game).title
    if owner.side is None:
        return f"the {title} of {names.team(Side.HOME)}" if owner.kind == "park" else f"the {title}"
    is_known = names.knows(owner.side, owner.player)  # the change that brought him in may have been struck
    return f"{names.full(owner.side, owner.player) if is_known else owner.player}'s {title}"


def cell_name(cell: CellRead | CellGiven, game: Game, names: Names) -> str:
    place = _table(cell, game).place(cell.cell)
    return f"{card_name(cell, game, names)} at {place}" if place else card_name(cell, game, names)


def cell_text(says: str | None) -> str:
    return says if says and says != "-" else "a blank"


def is_worth_telling(read: CellRead, game: Game) -> bool:
    """Whether a cell says more than its table's default number or word, such as a park's adjustment of 0."""
    table = _table(read, game)
    return not (table.holds and read.says == table.default)


def narrate_read(read: CellRead, game: Game, names: Names) -> str:
    """Describe a cell that was read. `narrate` does not, since the prompt has it in the working."""
    if not is_worth_telling(read, game):
        return ""
    return f"{capitalized(cell_name(read, game, names))}: {cell_text(read.says)}."


def narrate_ruling(ruling: RunRuled, history: History, names: Names) -> str:
    """Describe a scorer's ruling on a run. Return "" if the run no longer counts."""
    moment = next((moment for moment in history.plays if moment.entry.version == ruling.play), None)
    if not (moment and (play := moment.play) and any(run.start == ruling.runner for run in play.runs)):
        return ""
    state = moment.before.state
    verdicts = [EARNED_WORDS[ruling.earned]] if ruling.earned else []
    if ruling.rbi is not None:
        batter = names(state.batting, state.runner(BATTER))
        verdicts.append(f"batted in by {batter}" if ruling.rbi else "not batted in")
    runner = names(state.batting, state.runner(ruling.runner))
    return f"Scorer's ruling: {runner}'s run on play {moment.number} is {listed(verdicts)}."


def _substitution(change: Substituted, moment: Moment, names: Names) -> str:
    spot = change.spot
    lineup = moment.before.state.lineups.of(change.side)
    name, role = names.full(change.side, spot.player), POSITION_NAMES[spot.position]
    batting = f", batting {spot.slot}" if spot.slot else ""
    replaced = lineup.order[spot.slot] if spot.slot else lineup.pitcher
    if spot.position == PITCHER and lineup.pitcher == spot.player:
        return f"{name} stays in to pitch{batting}."
    if replaced == spot.player or (not spot.slot and lineup.has(spot.player)):
        return f"{name} is now the {role}."
    other = names.full(change.side, replaced) if replaced else None
    if spot.position > DH:
        return f"{name} {'bats' if role == 'pinch hitter' else 'runs'} for {other}."
    how = "to pitch" if spot.position == PITCHER else f"as {role}"
    return f"{name} comes in {how}{f' for {other}' if other else ''}{batting}."


def _play(play: Play, state: State, names: Names) -> str:
    def name(start: int) -> str:
        return names(state.batting, state.runner(start))

    batter = play.move(BATTER)
    lead = f"{name(BATTER)} {_batter(play, batter, state)}" if batter else ""
    if batter and (first := batter.legs[0]).error and _how(first) not in lead:
        lead += f" and {_leg(play, batter, first, state)}"
    runners: list[tuple[list[str], str]] = []
    told = {_how(batter.legs[0])} if batter else set()
    for move in sorted(play.moves, key=lambda move: -move.start):
        legs = move.legs[1:] if move is batter else move.legs
        text = _runner(play, move, legs, state)
        for how in filter(None, told):  # one error or wild pitch is named once
            text = text if "throw" in how else text.replace(how, "")
        told |= {_how(leg) for leg in legs}
        if runners and runners[-1][1] == text == "scores":
            runners[-1][0].append(name(move.start))
        elif text:
            runners.append(([name(move.start)], text))
    clauses = [f"{listed(who)} {'score' if who[1:] else text}" for who, text in runners]
    so_far = " ".join([lead, *clauses])
    named = Counter({error.fielder: so_far.count(_error(error.fielder)) for error in play.errors})
    for error in play.errors[1:] if play.result is Result.INTERFERENCE else play.errors:
        named[error.fielder] -= 1
        if named[error.fielder] >= 0:
            continue
        fielder = f"the {POSITION_NAMES[error.fielder]}"
        foul = Mark.FOUL in play.marks and not batter
        which = "another" if f"{fielder}'s" in so_far else "an"
        clauses.append(
            f"{fielder} drops a foul fly for an error" if foul else f"{fielder} is charged with {which} error"
        )
    clauses += [
        f"there is {what}" for mark, what in _BATTERY.items() if mark in play.marks and what not in so_far
    ]
    return capitalized("; ".join(filter(None, [lead, ", ".join(clauses)])) or "nobody moves") + "."


def _batter(play: Play, batter: Move, state: State) -> str:
    leg, place = batter.legs[0], f" to {_HIT_TO[play.fielder]}" if play.fielder else ""
    if play.result is Result.STRIKEOUT:
        how = (
            " looking" if Mark.LOOKING in play.marks else " on a foul bunt" if Mark.BUNT in play.marks else ""
        )
        return f"strikes out{how}" + ("" if leg.out else f" but reaches {BASE_NAMES[leg.to]}{_how(leg)}")
    sacrifice = (
        "bunt" if Mark.SACRIFICE_BUNT in play.marks else "fly" if Mark.SACRIFICE_FLY in play.marks else ""
    )
    if play.result is Result.OUT:
        return _out(play, leg, place, sacrifice)
    if play.result is Result.ERROR:
        return f"reaches{_how(leg)}" + (sacrifice and f", on a sacrifice {sacrifice}")
    if Mark.GROUND_RULE in play.marks:
        return f"hits a ground-rule double{place}"
    if Mark.INSIDE_THE_PARK in play.marks:
        return f"hits an inside-the-park home run{place}"
    if play.result is Result.FIELDERS_CHOICE and leg.out:
        return f"is out on a fielder's choice ({relay(leg.fielders)})"
    if play.result is Result.SINGLE and (Mark.BUNT in play.marks or (play.ball is Ball.GROUND and not place)):
        return f"bunts for a single{place}" if Mark.BUNT in play.marks else "beats out an infield single"
    return _VERBS[play.result] + place + (sacrifice and f", on a sacrifice {sacrifice}")


def _out(play: Play, leg: Leg, place: str, sacrifice: str) -> str:
    verb = _OUT_VERBS.get(play.ball or Ball.GROUND) if play.ball else "hits"
    verb = "bunts" if Mark.BUNT in play.marks else verb
    thrown = f" ({relay(leg.fielders)})" if play.ball is Ball.GROUND and leg.fielders else ""
    if sacrifice:
        return f"hits a sacrifice fly{place}" if sacrifice == "fly" else f"lays down a sacrifice bunt{thrown}"
    if play.is_double_play:
        kind = "double" if len(play.outs) == 2 else "triple"
        return f"{verb} into a {kind} play" + (f" ({whole_relay(play)})" if leg.fielders else "")
    verb = "fouls" if Mark.FOUL in play.marks else "is" if verb == "hits" else verb
    return f"{verb} out{place}{thrown}"


def _error(fielder: int) -> str:
    return f" on the {POSITION_NAMES[fielder]}'s error"


def _how(leg: Leg) -> str:
    return _error(leg.error) if leg.error else _HOW.get(leg.cause, "")


def _runner(play: Play, move: Move, legs: tuple[Leg, ...], state: State) -> str:
    """Describe a runner's advance, naming only his last leg and those with a cause of their own."""
    told = [
        leg
        for leg, following in zip(legs, (*legs[1:], None), strict=False)
        if following is None
        or _how(leg) not in ("", _how(following))
        or leg.cause is Cause.STEAL
        or leg.spared
    ]
    return " and ".join(_leg(play, move, leg, state) for leg in told)


def _leg(play: Play, move: Move, leg: Leg, state: State) -> str:
    base = BASE_NAMES[leg.to]
    if leg.out:
        code = runner_out_code(play, move) or relay(leg.fielders)
        fielders = f" ({code})" if code else ""
        if leg.cause is Cause.STEAL:
            return f"is caught stealing {base}{fielders}"
        if leg.cause is Cause.PICKOFF_STEAL:
            return f"is picked off and caught stealing {base}{fielders}"
        if leg.cause is Cause.PICKOFF:
            return f"is picked off {base}{fielders}"
        if play.is_force(move, state.occupied):
            return f"is forced at {base}" + ("" if play.result is Result.OUT else fielders)
        doubled = leg.to == move.start and play.result is Result.OUT
        return f"is doubled off {base}" if doubled else f"is out at {base}{fielders}"
    if leg.spared:
        return f"is safe at {base}{_how(leg)}"
    if leg.cause is Cause.STEAL:
        return f"steals {base}"
    baot = " (BAOT)" if is_baot(play, move, leg) else ""
    return f"{'scores' if leg.to == HOME else f'takes {base}'}{_how(leg)}{baot}"
