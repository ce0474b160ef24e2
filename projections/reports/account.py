"""What a line did, told back to whoever typed it."""

from enum import StrEnum
from typing import NamedTuple

from projections.game.amendments import amendments, correction_told
from projections.game.names import Names
from projections.game.narration import narrate, narrate_ruling
from projections.game.situation import score_line
from projections.game.win import how_it_moved, how_it_was_moved
from scorebook.actions.entering import Proposal
from scorebook.game.disputes import disputes
from scorebook.game.events import (
    CARD_DICE,
    CallMade,
    ConsentAsked,
    Corrected,
    DecisionMade,
    DiceRolled,
    DisputeClosed,
    DisputeRaised,
    Event,
    PlayResolved,
    RatingGiven,
    RunRuled,
)
from scorebook.game.history import History, Moment
from scorebook.refusals import Notice
from scorebook.support.words import ordinal


class Tone(StrEnum):
    EVENT = "event"
    WORKING = "working"
    NOTICE = "notice"
    REPORT = "report"


class Said(NamedTuple):
    text: str
    tone: Tone = Tone.EVENT

    @property
    def on_a_page(self) -> str:
        return self.text.without_typing if isinstance(self.text, Notice) else self.text


def account(proposal: Proposal) -> list[Said]:
    """What a line did, with the chart's working where it came."""
    history, said = proposal.history, []
    names, moments = Names(history.game), {moment.entry.version: moment for moment in history.moments}
    notices = [Said(notice, Tone.NOTICE) for notice in proposal.notices]
    if not proposal.working and (row := _row_of_ratings(proposal, names)):
        return [Said(row), *notices]
    amends = any(isinstance(e.event, Corrected) and e.event.is_amendment for e in proposal.entries)
    for version, event, _ in proposal.entries:
        said += [Said(step.text, Tone.WORKING) for step in proposal.working.get(version, ())]
        if isinstance(event, Corrected):
            said += [] if event.is_amendment else [Said(correction_told(event, history))]
        elif isinstance(event, ConsentAsked):
            said.append(Said(f"{names.team(event.side.other)} must allow that first.", Tone.NOTICE))
        elif isinstance(event, DisputeRaised | DisputeClosed):
            raised = event.dispute if isinstance(event, DisputeClosed) else version
            said += [Said(str(dispute)) for dispute in disputes(history) if dispute.version == raised]
            if isinstance(event, DisputeRaised) and (moved := how_it_moved(history, event.play)):
                said.append(Said(moved, Tone.REPORT))
        elif (moment := moments.get(version)) is None:
            continue  # a later part of the same line has struck it
        elif moment.play:
            said.append(Said(f"{moment.number}. {narrate(moment, names)}"))
            said += [] if amends else _between_innings(moment, history)
            if isinstance(event, PlayResolved) and event.by_hand:
                said.append(Said("Scored by hand: the chart was skipped.", Tone.NOTICE))
        elif isinstance(event, RunRuled):
            said += [Said(text)] if (text := narrate_ruling(event, history, names)) else []
        elif isinstance(event, DecisionMade | DiceRolled) and event.kept_from:
            said.append(Said(f"Kept: {narrate(moment, names)}", Tone.WORKING))
        elif isinstance(event, CallMade) and len(proposal.entries) > 1 and not event.reason:
            continue  # the rest of the line speaks for it, and the prompt shows the calls in force
        elif not _was_just_typed(event) and (text := narrate(moment, names)):
            said.append(Said(text))
    said += [Said(step.text, Tone.WORKING) for step in proposal.working.get(history.version + 1, ())]
    said += _amended(history) if amends else []
    return [*said, *notices]


def _row_of_ratings(proposal: Proposal, names: Names) -> str:
    """Tell a line that only gives one man several ratings in one sentence. For any other, return nothing."""
    given = [event for _, event, _ in proposal.entries if isinstance(event, RatingGiven)]
    men = {(event.side, event.player) for event in given}
    if len(men) != 1 or not 1 < len(given) == len(proposal.entries):
        return ""
    return f"{names(*men.pop())} is rated {', '.join(f'{event.name} {event.value}' for event in given)}."


def _was_just_typed(event: Event) -> bool:
    if isinstance(event, DiceRolled):
        return event.rule != CARD_DICE and not event.drawn
    return isinstance(event, DecisionMade) and not event.automatic


def _between_innings(moment: Moment, history: History) -> list[Said]:
    before, after = moment.before.state, moment.after.state
    if after.final:
        return [Said(f"Final: {score_line(moment.after)}."), _figures(history)]
    if after.batting is not before.batting:
        return [
            Said(f"End of the {before.half} of the {ordinal(before.inning)}: {score_line(moment.after)}.")
        ]
    return []


def _amended(history: History) -> list[Said]:
    amended = amendments(history)[-1]
    moved = (how_it_was_moved(history, amended.version, amended.last_version, play) for play in amended.plays)
    figures = _figures(history, since=History.of(history.raw[: amended.version]))
    return [Said(f"Amended. {amended}"), *(Said(text, Tone.REPORT) for text in moved if text), figures]


def _figures(history: History, since: History | None = None) -> Said:
    """Return the line score, or how the figures have changed since an earlier history."""
    from projections.reports.box import changes_text, line_score_text  # few lines need the scoring

    return Said(changes_text(since, history) if since else line_score_text(history), Tone.REPORT)


def dry_run_notice(proposal: Proposal) -> str:
    rolls = (entry.event for entry in proposal.entries if isinstance(entry.event, DiceRolled))
    afresh = (
        " The program will roll afresh." if any(roll.drawn and not roll.kept_from for roll in rolls) else ""
    )
    return f"This was a dry run, and nothing was written.{afresh}"
