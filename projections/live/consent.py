"""Where two managers stand: whose turn it is, what one has asked, and what came of it."""

from dataclasses import dataclass

from projections.game.names import Names
from projections.game.narration import narrate, narrate_ruling
from projections.game.requests import Fate, requests_in, what_is_asked
from projections.game.situation import half_inning
from projections.live.open_question import side_asked
from scorebook.baseball.field import BATTER, POSITION_NAMES, Side
from scorebook.entry.deciding import decide
from scorebook.entry.draft import Draft
from scorebook.entry.seats import open_request
from scorebook.game.effective import last_standing
from scorebook.game.events import ConsentAsked, DiceRolled, GameCalled, LogEntry, RunRuled, Substituted
from scorebook.game.history import History
from scorebook.refusals import Refusal
from scorebook.store.stored_book import StoredBook
from scorebook.support.words import listed, sentence
from scorebook.systems.procedure import Choose, Roll


@dataclass(frozen=True)
class Request:
    side: Side
    line: str
    words: str


@dataclass(frozen=True)
class WhoseTurn:
    side: Side
    to: str  # such as "bat" or "roll"


def whose_turn(history: History) -> WhoseTurn | None:
    state, turn = history.game.state, history.open_turn
    if request := open_request(history):
        return WhoseTurn(request.side.other, "allow or refuse")
    if state.final:
        return None
    if turn and turn.question:
        question = turn.question
        to = (
            "roll"
            if isinstance(question, Roll)
            else "decide"
            if isinstance(question, Choose)
            else "read a card"
        )
        return WhoseTurn(side_asked(history.game, turn.question), to)
    if vacancies := state.defense.vacancies:
        return WhoseTurn(state.fielding, f"name a {listed(POSITION_NAMES[at] for at in vacancies)}")
    return WhoseTurn(state.batting, "bat")


def request_now(history: History, book: StoredBook | None) -> Request | None:
    if (request := open_request(history)) is None:
        return None
    asks = f"{history.game.team(request.side).name} ask {what_is_asked(request.line)}"
    if request.line.lower() == "undo":
        told = in_words(history, last_standing(history.raw))
    else:
        told = _if_allowed(history, request, book)
    reason = request.line.partition(" because ")[2]
    words = f"{asks}: {told}" if told else f"{asks}."
    return Request(
        request.side, request.line, f"{words} Their reason: {sentence(reason)}" if reason else words
    )


def in_words(history: History, line: list[LogEntry]) -> str:
    """Tell what a line did: its plays, or if it made none, its other events."""
    names, versions = Names(history.game), {entry.version for entry in line}
    moments = [moment for moment in history.moments if moment.entry.version in versions]
    plays = [moment for moment in moments if moment.play]
    told = [narrate(moment, names) for moment in plays or moments if not isinstance(moment.event, GameCalled)]
    told += (narrate_ruling(m.event, history, names) for m in moments if isinstance(m.event, RunRuled))
    return " ".join(filter(None, told))


def _if_allowed(history: History, request: ConsentAsked, book: StoredBook | None) -> str:
    draft = Draft(history, history.raw[-1].stamp, lambda die: die.faces[0], book)
    try:
        decide(draft, request.line)
    except Refusal:
        return ""
    events, after = [entry.event for entry in draft.entries], draft.after()
    rolls = [event for event in events if isinstance(event, DiceRolled) and not event.kept_from]
    if any(roll.drawn for roll in rolls):
        return "the program rolls the dice afresh."
    dice = (f"The dice for {roll.purpose} would be {' '.join(map(str, roll.faces))}." for roll in rolls)
    return " ".join(filter(None, (in_words(after, draft.entries), *dice, _since_when(history, after))))


def _since_when(before: History, after: History) -> str:
    """Say from which batter a change would count, if it goes in before plays that have been made."""
    for change in (own for own in after.asides if own.entry.version > before.version):
        if isinstance(change.event, Substituted) and change.before.plays < after.game.plays:
            batter, half = change.before.runner(BATTER).name, half_inning(change.before.state).lower()
            return f"It would count from {batter}'s time up, in the {half}."
    return ""


def last_answer(history: History) -> str:
    """Say what came of a request, if it was the last line that settled it."""
    first = history.version - history.raw[-1].stamp.part
    settled = requests_in(history.raw[max(first - 3, 0) : first])
    for request in (own for own in settled if own.fate is not Fate.OPEN):
        if request.entry.version == first - (2 if request.fate is Fate.ALLOWED else 1):
            return request.outcome(Names(history.game))
    return ""
