"""Reads a play as the file records it, and says where the rules would have it otherwise."""

from functools import lru_cache
from typing import NamedTuple

from scorebook.baseball.cut_short import as_it_counts
from scorebook.baseball.legality import doubts
from scorebook.baseball.play import Earned, Mark, Play
from scorebook.baseball.sacrifice_fly import FlyRule, under_fly_rule
from scorebook.files.retrosheet.judgements import batted_in_by_default
from scorebook.files.retrosheet.stray_marks import without_stray_marks
from scorebook.game.events import PlayResolved
from scorebook.notation.build import Judgement, build
from scorebook.notation.read_play import read_event, without_locations
from scorebook.refusals import Unreadable


class Recorded(NamedTuple):
    event: PlayResolved
    judgements: tuple[Judgement, ...]
    notes: tuple[str, ...]


@lru_cache(maxsize=30_000)
def recorded_play(
    code: str, outs: int, occupied: frozenset[int], runs_to_win: int | None, rule: FlyRule, use_defaults: bool
) -> Recorded:
    """Returns the play and the file's judgements of its runs. `use_defaults` judges unmarked runs too."""
    if (shorter := without_locations(code)) != code:
        return recorded_play(shorter, outs, occupied, runs_to_win, rule, use_defaults)
    try:
        readable, written = code, read_event(code.upper())
    except Unreadable:
        readable = without_stray_marks(code)
        written = read_event(readable.upper())
    play, marked = build(written, outs, occupied, typed=False)
    judgements = []
    for run in play.runs:
        mark = next((mark for mark in marked if mark.start == run.start), Judgement(run.start, None, None))
        if use_defaults:
            rbi = batted_in_by_default(written, play, run, outs) if mark.rbi is None else mark.rbi
            judgements.append(Judgement(run.start, rbi, mark.earned or Earned.EARNED))
        elif mark.rbi is not None or mark.earned:
            judgements.append(mark)
    # The rules' first sentence says what is wrong. The rest is advice to whoever typed the play.
    against = [doubt.message.partition(". ")[0].rstrip(".") for doubt in doubts(play, outs, occupied, rule)]
    against += _cut_by_the_rules(play, outs, occupied, runs_to_win)
    if outs + len(play.outs) > 3:
        against.append("It makes a fourth out")
        play = play.marked(Mark.FOURTH_OUT)
    if rule is FlyRule.NONE and Mark.SACRIFICE_FLY in play.marks:
        against.append("There was no sacrifice fly that year")
    if against or under_fly_rule(play, outs, rule) != play:
        play = play.marked(Mark.AS_RECORDED)
    notes = [f"a play is kept as the file has it, though doubtful. {reason}." for reason in against]
    if readable != code:
        notes.append(read_as(code, readable))
    return Recorded(_event(play), tuple(judgements), tuple(notes))


@lru_cache(maxsize=30_000)
def _event(play: Play) -> PlayResolved:
    """Equal plays share one event, so that its JSON is written once and its figures are quick to look up."""
    return PlayResolved(play=play)


def going_on(event: PlayResolved) -> PlayResolved:
    """Returns a play that makes the third out, marked so that the half-inning stays open."""
    return PlayResolved(play=event.play.marked(Mark.AS_RECORDED, Mark.HALF_GOES_ON))


def read_as(written: str, read: str) -> str:
    return f"the file's {written[:80]} has a stray mark, and is read as {read[:80]}."


def _cut_by_the_rules(play: Play, outs: int, occupied: frozenset[int], runs_to_win: int | None) -> list[str]:
    """Says what the third out or the winning run would take from a play, if anything."""
    if not play.runs or any(run.late for run in play.runs):
        return []
    if len(as_it_counts(play, outs, occupied, None).runs) < len(play.runs):
        return ["The third out, as it is written, would cancel a run (OBR 5.08(a))"]
    cut = as_it_counts(play, outs, occupied, runs_to_win)
    if (cut.result, len(cut.runs), len(cut.outs)) != (play.result, len(play.runs), len(play.outs)):
        return ["Today the winning run would cut it short (OBR 7.01(e), 9.06(f))"]
    return []
