"""Whether the events after a correction still fit the game that it leaves."""

from collections.abc import Iterator
from typing import NamedTuple

from scorebook.baseball.field import BASE_NAMES, BATTER, PINCH_HITTER, PINCH_RUNNER
from scorebook.baseball.legality import check_on_base
from scorebook.entry.draft import check_fielders
from scorebook.game.charts_in_play import open_turn, side_of, system_of, table_of, turn_entries
from scorebook.game.events import (
    BatterCameUp,
    CallMade,
    DecisionRuled,
    GameCalled,
    PlayResolved,
    ResultRead,
    RunnerCharged,
    RunRuled,
    Substituted,
)
from scorebook.game.fold import Game
from scorebook.game.history import History, Moment
from scorebook.game.replay import changed_since_read, changed_while_open, turn_endings
from scorebook.refusals import Impossible, Notice, Refusal
from scorebook.store.soundness import check_sound
from scorebook.support.words import ordinal


class Misfit(NamedTuple):
    """An event that a correction would make impossible, as it stood before, and why."""

    was: Moment
    why: str
    moved: bool = False  # it is possible, but in another half-inning
    too_late: bool = False  # the game would be over
    half_read: bool = False  # an unfinished play, which could stand if it were finished first


def first_misfit(before: History, after: History, *, may_move: bool = False) -> Misfit | None:
    """Find the first event that a correction spoils. One that was already odd before it is let pass."""
    earlier = {moment.entry.version: moment for moment in before.moments}
    for now in after.moments:
        was = earlier.get(now.entry.version)
        if was and was.before == now.before:
            continue
        stays_put = not may_move and isinstance(now.entry.event, PlayResolved)
        if was and stays_put and (moved := moved_to_another_half(was, now.before)):
            return moved
        if why := _why_impossible(now):
            was = was or after.first_seen(now)  # it is new, and a later part has spoiled it
            if not _why_impossible(was):
                return Misfit(was, why, too_late=now.before.state.final)
    return _open_play_misfit(before, after, may_move=may_move)


def _half(game: Game) -> str:
    return f"the {game.state.half} of the {ordinal(game.state.inning)}"


def moved_to_another_half(was: Moment, game: Game) -> Misfit | None:
    if game.state.final or _half(was.before) == _half(game):
        return None
    return Misfit(was, f"It would move from {_half(was.before)} to {_half(game)}.", moved=True)


def _open_play_misfit(before: History, after: History, *, may_move: bool) -> Misfit | None:
    turn, entries = open_turn(after.game), turn_entries(after.game.pending)
    if turn is None or entries[0].version > before.version:
        return None
    opened = next(moment for moment in before.moments if moment.entry is entries[0])
    if not may_move and (moved := moved_to_another_half(opened, after.game)):
        return moved
    try:
        check_fielders(after.game)
        if turn.progress.question is None or len(turn.progress.asked) != len(turn.answers):
            raise Impossible("Its open question would not be asked.")
    except Refusal as refusal:
        return Misfit(opened, refusal.message)
    was = open_turn(before.game)
    if was and turn.answers and was.progress.steps != turn.progress.steps:
        why = "Its dice and decisions so far were given for a chart's working that would change."
        return Misfit(opened, why, half_read=True)
    return None


def _why_impossible(moment: Moment) -> str:
    event, game = moment.entry.event, moment.before
    try:
        if game.state.final and isinstance(event, Substituted | CallMade | ResultRead | GameCalled):
            raise Impossible("By then the game is over.")
        if not isinstance(event, DecisionRuled):  # a pitching decision that no longer fits just lapses
            check_sound(moment)
        if isinstance(event, Substituted):
            _check_change(moment, event)
        elif isinstance(event, BatterCameUp) and event.slot in game.state.bases:
            raise Impossible("The man who bats out of turn would be on base.")
        elif isinstance(event, RunnerCharged):
            check_on_base(event.base, game.state.occupied)
        elif isinstance(event, CallMade) and (call := system_of(game).call(event.call)):
            if side_of(game, call.by) is not event.side:
                raise Impossible("The teams would have changed sides.")
            call.check(table_of(game))
    except Refusal as refusal:
        return refusal.message
    return ""


def _check_change(moment: Moment, change: Substituted) -> None:
    state, spot = moment.before.state, change.spot
    batting, lineup = change.side is state.batting, state.lineups.of(change.side)
    name = moment.after.player(change.side, spot.player).name
    if spot.position == PINCH_RUNNER and not (batting and spot.slot in state.bases):
        raise Impossible("The man he runs for would not be on base.")
    if spot.position == PINCH_HITTER and not (batting and spot.slot == state.slot(BATTER)):
        raise Impossible("The man he bats for would not be up.")
    if spot.player in lineup.removed:
        raise Impossible(f"{name} would have been taken out of the game, and may not return.")
    if spot.slot and lineup.slot_of(spot.player) not in (0, spot.slot):
        raise Impossible(f"{name} would have two places in the batting order.")


def warnings_after(before: History, after: History) -> Iterator[str]:
    """Yield a warning for each later play that still stands after a correction, but deserves a look."""
    earlier = {moment.entry.version: moment for moment in turn_endings(before)}
    for now in turn_endings(after):
        was = earlier.get(now.entry.version)
        if was is None or was.before == now.before:
            continue
        changed = changed_since_read(after, now)
        if changed and changed != changed_since_read(before, was):
            yield f"Play {now.number} stands, but its dice were read under another situation: {changed}."
        if (play := now.play) and play.hit_value:
            for base in sorted(now.before.state.occupied - was.before.state.occupied):
                yield f"Play {now.number} is a hit that does not move the new runner on {BASE_NAMES[base]}."
    if (changed := changed_while_open(after)) and changed != changed_while_open(before):
        number = after.game.number
        yield f"Play {number} is not finished, and its dice were read under another situation: {changed}."
    yield from _rulings_to_review(before, after)


def _rulings_to_review(before: History, after: History) -> Iterator[str]:
    """Warn of each ruling on a run in a half-inning whose plays have changed, since it is not made again."""
    was, now = ({moment.entry.version: moment for moment in h.plays} for h in (before, after))
    changed = {_half((was | now)[version].before) for version in was.keys() ^ now.keys()}
    ruled = {event.play for (_, event, _), _, _ in before.moments if isinstance(event, RunRuled)}
    for number in (m.number for version, m in now.items() if version in ruled and _half(m.before) in changed):
        yield Notice(
            f"The scorer's ruling on play {number} stands.", typing=f"To change it: amend {number} rule ..."
        )
