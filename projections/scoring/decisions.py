"""OBR 9.17 and 9.19: the winning pitcher, the losing pitcher and the save."""

from projections.scoring.relief import why_a_save
from projections.scoring.rulings import ruled_decisions
from projections.scoring.sheet import Decision, Run, Sheet, Stint
from scorebook.baseball.field import Side
from scorebook.baseball.play import AWARDS, Earned
from scorebook.baseball.regulation import (
    innings_a_starter_needs,
    is_brief_and_ineffective,
)
from scorebook.game.calendar import is_regulation
from scorebook.support.words import counted, ordinal

_ABOUT_EQUAL = 3  # relievers whose ratings are within this many outs count as equally effective


def decide_pitchers(sheet: Sheet) -> None:
    side = sheet.history.game.state.winner
    if side is None:
        return
    decisions = sheet.decisions
    if is_regulation(sheet.history):
        go_ahead = _go_ahead_run(sheet, side)
        inning = ordinal(go_ahead.scored.state.inning)
        reason = (
            f"He was charged with the run in the {inning} that put his team behind for good (OBR 9.17(d))."
        )
        decisions["L"] = Decision(side.other, go_ahead.pitcher, reason)
        if sheet.stints.of(side):
            decisions["W"] = _win(sheet, side, go_ahead)
    ruled = ruled_decisions(sheet, side)
    for column, pitcher in ruled.items():
        if pitcher and (column not in decisions or decisions[column].pitcher != pitcher):
            team, rule = side.other if column == "L" else side, "9.19" if column == "SV" else "9.17"
            decisions[column] = Decision(team, pitcher, f"By the scorer's ruling (OBR {rule}).")
    if "W" in decisions:
        finisher = sheet.stints.of(side)[-1]
        if ruled.get("SV", finisher.pitcher) == finisher.pitcher and (reason := why_a_save(finisher)):
            decisions["SV"] = Decision(side, finisher.pitcher, reason)
        if "SV" in decisions and decisions["SV"].pitcher == decisions["W"].pitcher:
            del decisions["SV"]  # OBR 9.19(b)
    sheet.decisions = {column: decisions[column] for column in ("W", "L", "SV") if column in decisions}


def _go_ahead_run(sheet: Sheet, side: Side) -> Run:
    """The run that gave the winners a lead they never gave up."""
    lead, go_ahead = 0, None
    for run in sheet.runs:
        scored_for_us = run.scored.state.batting is side
        lead += 1 if scored_for_us else -1
        if scored_for_us and lead == 1:
            go_ahead = run
    assert go_ahead is not None
    return go_ahead


def _win(sheet: Sheet, side: Side, go_ahead: Run) -> Decision:
    stints, at = sheet.stints.of(side), go_ahead.scored.moment.before.plays
    index = max(sum(stint.plays[0].moment.before.plays < at for stint in stints) - 1, 0)
    of_record, later = stints[index], stints[index + 1 :]
    needed = innings_a_starter_needs(sum(half.side is not side for half in sheet.halves))
    if later and index == 0 and of_record.outs < 3 * needed:
        innings = counted(needed, "inning")
        reason = f"The starter did not go {innings}, and he was the most effective reliever (OBR 9.17(b))."
        return Decision(side, _most_effective(sheet, later).pitcher, reason)
    if later and index and is_brief_and_ineffective(of_record.outs, _earned_during(of_record)):
        reason = "He held the lead after a brief, ineffective outing by the pitcher of record (OBR 9.17(c))."
        return Decision(side, _most_effective(sheet, later).pitcher, reason)
    inning = ordinal(go_ahead.scored.state.inning)
    reason = (
        f"He was the pitcher of record when his team took the lead for good in the {inning} (OBR 9.17(a))."
    )
    return Decision(side, of_record.pitcher, reason)


def _earned_during(stint: Stint) -> int:
    return sum(run.earned is not Earned.UNEARNED for scored in stint.plays for run in scored.runs)


def _most_effective(sheet: Sheet, relievers: list[Stint]) -> Stint:
    """OBR 9.17(b) Comment: pick the earliest reliever who was about as effective as the best."""
    worth = [_effectiveness(sheet, stint) for stint in relievers]
    enough = max(worth) - _ABOUT_EQUAL
    return next(stint for stint, own in zip(relievers, worth, strict=True) if own >= enough)


def _effectiveness(sheet: Sheet, stint: Stint) -> float:
    """Rate a stint, in outs. The rule names innings, runs, baserunners and context; the weights are ours."""
    scored = sum(len(play.runs) for play in stint.plays)
    charged = sum(run.pitcher == stint.pitcher for run in sheet.runs)
    reached = sum(bool(play.play.hit_value) or play.play.result in AWARDS for play in stint.plays)
    worth = stint.outs - scored - charged + (len(stint.inherited) - reached) / 2
    if -stint.entered.lead <= 2:  # he came into a close game
        worth += 1
    has_the_save = stint is sheet.stints.of(stint.entered.fielding)[-1] and why_a_save(stint)
    return worth - 3 if has_the_save else worth
