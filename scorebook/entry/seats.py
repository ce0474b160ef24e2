"""A line from one of two managers: what he may enter, and what needs the other's consent."""

from collections.abc import Iterator

from scorebook.baseball.field import Side
from scorebook.entry.deciding import decide
from scorebook.entry.draft import Draft, Drafter
from scorebook.entry.overstepping import is_the_pitchers_doing, oversteps
from scorebook.game.cells import misreading
from scorebook.game.charts_in_play import system_of
from scorebook.game.events import (
    CANCEL,
    CARD_DICE,
    BatterCameUp,
    CallMade,
    CardsBegun,
    CardsGave,
    CellGiven,
    ConsentAnswered,
    ConsentAsked,
    Corrected,
    DecisionMade,
    DecisionRuled,
    DiceRolled,
    DisputeClosed,
    Event,
    GameCalled,
    LogEntry,
    PlayResolved,
    RatingGiven,
    ResultRead,
    RunRuled,
    Stamp,
    Substituted,
)
from scorebook.game.fold import Game
from scorebook.game.history import History
from scorebook.notation.tokens import tokenize
from scorebook.refusals import Impossible, NotYours

ALLOW, REFUSE = "allow", "refuse"

_FOR_BOTH_TO_AGREE = (GameCalled, DisputeClosed, RunRuled, DecisionRuled, BatterCameUp)


def open_request(history: History) -> ConsentAsked | None:
    last = history.raw[-1].event
    return last if isinstance(last, ConsentAsked) else None


def decide_for(manager: Side, history: History, stamp: Stamp, line: str, drafted: Drafter) -> list[Draft]:
    """Decide a manager's line. `allow` gives two drafts: his consent, and then the line that it allows."""
    draft, words = drafted(history, stamp), [token.word for token in tokenize(line)]
    if words in ([ALLOW], [REFUSE]):
        return _answer(draft, manager, stamp, drafted, given=words == [ALLOW])
    draft.manager = manager
    decide(draft, line)
    if _needs_consent(draft, manager):
        draft = drafted(history, stamp)
        draft.add(ConsentAsked(side=manager, line=stamp.line))
    elif draft.manager:
        for side, what in _owners(draft):
            draft.require_own(side, what)
    return [draft]


def _answer(draft: Draft, manager: Side, stamp: Stamp, drafted: Drafter, *, given: bool) -> list[Draft]:
    """Record `allow` or `refuse`. The manager who asked may withdraw his request, but never grant it."""
    request = open_request(draft.history)
    if request is None:
        raise Impossible("Nothing is waiting for consent.")
    if given and request.side is manager:
        raise NotYours(f"That is for {draft.game.team(manager.other).name} to allow.")
    draft.add(ConsentAnswered(side=manager, given=given))
    if not given:
        return [draft]
    allowed = drafted(draft.after(), draft.history.raw[-1].stamp.changed(at=stamp.at))
    decide(allowed, request.line)
    return [draft, allowed]


def _needs_consent(draft: Draft, manager: Side) -> bool:
    """Whether a line amends, makes a ruling, rolls again, or undoes or passes over what is the other's."""
    history, events = draft.history, [entry.event for entry in draft.entries]
    for event in events:
        if isinstance(event, Corrected):
            struck = (history.raw[version - 1] for version in event.strikes)
            if (
                event.is_amendment
                or not all(_may_take_back(history, entry, manager) for entry in struck)
                or any(side is manager.other for side, _ in _owners(draft))
                or any(_is_an_answer_of(manager.other, entry) for entry in draft.entries)
            ):
                return True
        elif isinstance(event, CallMade) and event.call == CANCEL:
            game = history.game
            if any(_caller(call, game) is manager.other for call in game.calls if not call.automatic):
                return True
        elif isinstance(event, CellGiven) and event.was not in (None, event.says):
            return True
    return any(isinstance(event, _FOR_BOTH_TO_AGREE) for event in events) or oversteps(draft, manager)


def _may_take_back(history: History, entry: LogEntry, manager: Side) -> bool:
    """Whether a manager may strike this alone: it is his own, and neither agreed nor the program's roll."""
    is_drawn = isinstance(entry.event, DiceRolled) and entry.event.drawn
    before = history.raw[entry.version - entry.stamp.part - 2].event
    was_agreed = isinstance(before, ConsentAnswered) and before.given
    is_his_own = entry.stamp.seat == manager and not _is_an_answer_of(manager.other, entry)
    return is_his_own and not is_drawn and not was_agreed


def _is_an_answer_of(side: Side, entry: LogEntry) -> bool:
    return isinstance(entry.event, DiceRolled | DecisionMade | RatingGiven) and entry.event.side is side


def _owners(draft: Draft) -> Iterator[tuple[Side, str]]:
    """Yield the side that may enter each part of the line. Answers were checked as they were read."""
    either_may = any(
        isinstance(event, PlayResolved) and is_the_pitchers_doing(event.play) for _, event, _ in draft.entries
    )
    read_by_book = False  # then the result follows from a cell or a rating that either side may have given
    for (version, event, _), game, after in draft.after().moments:
        if version <= draft.history.version:
            continue
        if isinstance(event, RatingGiven) or (isinstance(event, Substituted) and not event.automatic):
            yield event.side, "That change"
        elif isinstance(event, CallMade) and not event.automatic and event.call != CANCEL:
            yield _caller(event, game), "That call"
        elif isinstance(event, CardsBegun) and not event.call:
            yield game.state.batting, "The cards' roll"
        elif isinstance(event, CardsGave):
            read_by_book = bool(event.result)
        elif isinstance(event, ResultRead) and read_by_book and not misreading(after):
            continue
        elif (isinstance(event, ResultRead) or _is_noted_dice(event)) and not either_may:
            yield game.state.batting, "The card's result"


def _is_noted_dice(event: Event) -> bool:
    return isinstance(event, DiceRolled) and event.rule == CARD_DICE


def _caller(made: CallMade, game: Game) -> Side:
    """Return the side that enters a call. Range and error checks are the batting team's, as it reads them."""
    call = system_of(game).call(made.call)
    return made.side if made.for_batter or (call and call.starts) else game.state.batting
