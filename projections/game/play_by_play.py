"""The play-by-play, as a plain model."""

from dataclasses import dataclass, field

from projections.game.amendments import footnotes
from projections.game.names import Names
from projections.game.narration import narrate, narrate_read
from projections.game.reasons import reasons
from projections.game.situation import half_inning, score_and_status, score_line
from projections.game.win import how_it_moved
from projections.scoring import score
from scorebook.game.cells import held_line
from scorebook.game.disputes import disputes
from scorebook.game.events import (
    CallMade,
    CellGiven,
    CellRead,
    DecisionMade,
    DecisionRuled,
    DiceRolled,
    LineHeld,
    NothingHappened,
    PlayResolved,
    RatingGiven,
    Renamed,
)
from scorebook.game.history import History, Moment

_LEADING_UP = (
    CallMade,
    CellGiven,
    CellRead,
    DecisionMade,
    DiceRolled,
    LineHeld,
    NothingHappened,
    RatingGiven,
)


@dataclass(frozen=True)
class LogItem:
    """A play, with its number; or a change or note between plays, with its address."""

    text: str
    number: str = ""
    details: list[str] = field(default_factory=list)  # the calls, dice, cells and decisions behind it
    result: str = ""  # the outs and the score, where they changed
    scoring: list[str] = field(default_factory=list)  # the scorer's reasons, amendments and disputes


@dataclass(frozen=True)
class HalfInning:
    title: str
    items: list[LogItem] = field(default_factory=list)


@dataclass(frozen=True)
class PlayByPlay:
    game: str
    title: str
    halves: list[HalfInning]
    decisions: list[str]
    disputes: list[str]  # only disputes on struck plays, which have no item of their own


def _told(moment: Moment, history: History, names: Names) -> str:
    event = moment.event
    if isinstance(event, LineHeld) and event is not held_line(history.game.pending):
        return ""  # its dice and decisions are told where they were used
    if isinstance(event, CellRead):
        typed = moment.before.cells.get((event.owner, event.table, event.cell))
        is_told = typed is not None and typed.version == moment.entry.version - 1
        return "" if is_told else narrate_read(event, moment.before, names)
    return narrate(moment, names)


def play_by_play(history: History) -> PlayByPlay:
    names, why = Names(history.game), reasons(score(history))
    marks = footnotes(history)
    halves: list[HalfInning] = []
    details: list[str] = []
    for moment in history.moments:
        event, state = moment.entry.event, moment.before.state
        title = f"{half_inning(state)}: {names.team(state.batting)}"
        text = _told(moment, history, names)
        if not text or isinstance(event, DecisionRuled | Renamed):
            continue
        if not halves or halves[-1].title != title:
            halves.append(HalfInning(title))
        if isinstance(event, _LEADING_UP):
            details.append(text)
        elif isinstance(event, PlayResolved) and (play := moment.play):
            if event.by_hand:
                details.append("Scored by hand.")
            result = [f"{state.outs + len(play.outs)} out."] if play.outs else []
            if play.runs:
                result.append(f"{score_line(moment.after._replace(start=history.game.start))}.")
            scoring = [*(r.text for r in why if r.play == moment.number), *marks.get(moment.number, ())]
            scoring += [how_it_moved(history, moment.number)] if marks.get(moment.number) else []
            halves[-1].items.append(LogItem(text, moment.number, details, " ".join(result), scoring))
            details = []
        else:
            halves[-1].items.append(LogItem(text, history.addresses.get(moment.entry.version, "")))
    if details:
        halves[-1].items.append(LogItem("The next play is not finished.", details=details))
    decisions = [reason.text for reason in why if reason.play is None]
    struck = [str(dispute) for dispute in disputes(history) if dispute.struck]
    return PlayByPlay(history.id, score_and_status(history.game), halves, decisions, struck)
