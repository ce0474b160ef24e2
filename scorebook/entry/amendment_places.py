"""Where in the order of play an amendment goes, and what an inserted play is called."""

from string import ascii_lowercase
from typing import NamedTuple

from scorebook.baseball.field import BATTER, FIELDERS, Side
from scorebook.baseball.play import Result
from scorebook.entry.changes import named
from scorebook.game.events import (
    BatterCameUp,
    Corrected,
    Correction,
    DecisionMade,
    DiceRolled,
    DisputeClosed,
    DisputeRaised,
    Noted,
    PlayResolved,
    RunnerPlaced,
    RunRuled,
    Substituted,
)
from scorebook.game.fold import PLAY_NUMBER
from scorebook.game.history import History, Moment
from scorebook.notation.amendment import Part
from scorebook.notation.tokens import Token
from scorebook.refusals import Impossible


class PlayOrder(NamedTuple):
    """The key that sorts an amendment's parts into the order of play."""

    at: int  # an index among the moments
    rank: int = 0  # at one index: 0 after a play, 1 an inserted play, 2 before the next play, 3 that play


def place_of(history: History, part: Part) -> PlayOrder:
    """Return where a part sorts. Renamings and rulings come last, as does a part with an unknown address."""
    address, word, last = part.address.word, part.line[0].word, PlayOrder(len(history.moments), 4)
    if word in ("name", "rule"):
        return last
    if part.is_at_start:
        return PlayOrder(0)
    for index, moment in enumerate(history.moments):
        if history.addresses.get(moment.entry.version) == address:
            return PlayOrder(index, 3)
        if isinstance(moment.entry.event, PlayResolved) and moment.number == address:
            if word == "after":
                return PlayOrder(history.end_of(moment))
            return PlayOrder(start_of(history, index), 2 if word in ("before", "sub", "rate") else 3)
    is_inserted = PLAY_NUMBER.fullmatch(address) and not address.isdigit()
    return PlayOrder(gap_for(history, address), 1) if is_inserted else last


def start_of(history: History, end: int) -> int:
    """Return the index of the first call, die or result that leads up to the moment at `end`."""
    for index in reversed(range(end)):
        moment = history.moments[index]
        if isinstance(moment.event, PlayResolved):
            return history.end_of(moment)
        if _leaves_a_gap(moment) or isinstance(moment.event, Substituted | RunnerPlaced | BatterCameUp):
            return index + 1
    return 0


def record_of(history: History, number: str) -> tuple[object, ...]:
    """Return all that stands on one play, so that it can be told whether an amendment has touched it."""
    closing = next((moment for moment in history.plays if moment.number == number), None)
    if closing is None:
        return ()
    end, game, version = history.index(closing), closing.before, closing.entry.version
    events = (moment.event for moment in history.moments[start_of(history, end) : end + 1])
    inputs = [
        event.changed(kept_from=None) if isinstance(event, DiceRolled | DecisionMade) else event
        for event in events
        if not isinstance(event, Corrected | DisputeRaised | DisputeClosed | Noted)
    ]
    rulings = (moment.event for moment in history.asides if isinstance(moment.event, RunRuled))
    ruled = [ruling.changed(play=0) for ruling in rulings if ruling.play == version]
    state = game.state
    men = [game.runner(base) for base in (BATTER, *sorted(state.occupied))]
    fielders = [game.fielder(position) for position in FIELDERS]
    return inputs, ruled, state.inning, state.outs, state.occupied, men, fielders


def _leaves_a_gap(moment: Moment) -> bool:
    if not isinstance(mark := moment.event, Corrected):
        return False
    return mark.how in (Correction.STRIKE, Correction.RESUME) and bool(PLAY_NUMBER.fullmatch(mark.address))


def gap_for(history: History, number: str) -> int:
    """Return the index at which a play numbered `12a` is inserted: just before the first that follows it."""
    moments, wanted = history.moments, int(_without_letter(number))
    earlier = [moment for moment in history.plays if int(_without_letter(moment.number)) <= wanted]
    index = history.end_of(earlier[-1]) if earlier else 0
    for at, moment in enumerate(moments[index:], index):
        if isinstance(event := moment.entry.event, PlayResolved):
            break
        if isinstance(event, Corrected) and event.how is Correction.RESUME:
            index = at + 1  # the gaps before it are among plays that are gone
    while index < len(moments) and moments[index].before.next_number <= wanted:
        index += 1
    return index


def version_before(history: History, index: int) -> int:
    """Return the version of the event that something inserted at this index comes just after."""
    return history.moments[index - 1].entry.version if index else 1


def _without_letter(number: str) -> str:
    return number.rstrip(ascii_lowercase)


def lettered_number(history: History, index: int) -> str:
    """Return a number such as `12a` for a play inserted at an index. A struck one is never used again."""
    before = history.moments[index - 1].after if index else history.opening
    taken = {moment.event.address for moment in history.moments if isinstance(moment.event, Corrected)}
    for letter in ascii_lowercase:
        if (number := f"{before.next_number - 1}{letter}") not in taken:
            return number
    raise Impossible("No more than 26 plays can be inserted in one place.")


def index_of_turn(history: History, who: Token) -> int:
    """Return the index where a numbered play began, or where a named batter's latest time up began."""
    if PLAY_NUMBER.fullmatch(who.word):
        return start_of(history, history.index(history.play(who.word)))
    game = history.game
    ups = [(moment.before.state.batting, moment.before.state.runner(BATTER)) for moment in history.plays]
    now = None if game.state.final else (game.state.batting, game.state.runner(BATTER))
    batted = {*ups, now}
    batters = [(side, p) for side in Side for p in game.players.of(side).values() if (side, p.id) in batted]
    batter = named(who, [player for _, player in batters])
    up = next((side, player.id) for side, player in batters if player is batter)
    first = len(ups) if up == now else len(ups) - 1 - ups[::-1].index(up)
    while first and ups[first - 1] == up and _is_in_mid_count(history.plays[first - 1]):
        first -= 1
    end = history.index(history.plays[first]) if first < len(ups) else len(history.moments)
    return start_of(history, end)


def _is_in_mid_count(moment: Moment) -> bool:
    play = moment.play
    return play is not None and play.result is Result.NONE and not moment.after.half_is_fresh
