"""The audit of one play: its inputs, the chart steps, the odds and the scoring."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from projections.audit.finding import Finding, when
from projections.audit.game import audit_game
from projections.audit.readings import CardReading, card_reading, reading_endings, replay_reading
from projections.game.names import Names
from projections.game.narration import narrate
from projections.game.requests import seat_in_words
from projections.game.situation import half_inning
from projections.game.win import how_it_moved
from projections.live.chances import Odds, notation_of, odds_of, other_readings
from projections.scoring import score
from projections.scoring.figures import fielding_credits
from projections.scoring.sheet import ScoredPlay
from scorebook.baseball.field import BASE_NAMES, BATTER, POSITION_CODES, Side
from scorebook.baseball.play import Result, is_at_bat
from scorebook.game.charts_in_play import system_of, table_of
from scorebook.game.disputes import disputes, lost_its_number
from scorebook.game.events import (
    CallMade,
    CellGiven,
    DecisionMade,
    DiceRolled,
    NothingHappened,
    PlayResolved,
    RatingGiven,
    ResultRead,
    RollWaived,
)
from scorebook.game.history import History, Moment
from scorebook.game.replay import Replay, replay
from scorebook.notation.write_play import write_play
from scorebook.support.words import counted, listed
from scorebook.systems.card_turn import CardTurn
from scorebook.systems.procedure import CardResult, Step

_CREDITS = {"PO": "Putout", "A": "Assist", "E": "Error", "PB": "Passed ball"}
_TOLD_ELSEWHERE = ("two-readings", "drawn", "automatic")
_INPUTS = {
    CallMade: "call",
    DecisionMade: "decision",
    DiceRolled: "roll",
    RollWaived: "roll",
    ResultRead: "result",
    RatingGiven: "rating",
    CellGiven: "cell",
}


@dataclass(frozen=True)
class Input:
    """A call, result, roll, decision, rating or cell, as it was entered."""

    version: int
    kind: str
    text: str
    team: str
    seat: str
    at: str
    line: str
    automatic: bool  # decided or rolled by the program
    rule: str
    faces: tuple[int, ...]
    by: str = ""  # the seat, in words


@dataclass(frozen=True)
class ChartLookup:
    """One trip to the charts. A play has more than one when the first gave no play."""

    steps: tuple[Step, ...]
    readings: list[str]
    odds: list[Odds]


@dataclass(frozen=True)
class PlayAudit:
    game: str
    play: str
    rules: str
    situation: list[str]
    inputs: list[Input]
    cards: list[CardReading]
    trips: list[ChartLookup]
    outcome: str
    notation: str
    scoring: list[str]
    replay_agrees: bool | None  # None when no inputs were stored
    replay: str
    findings: list[Finding]
    earlier: list[str]  # what stood under this number, and was struck
    moved: str = ""  # what it did to the chance of winning


class Auditor:
    """Audits the plays of one game, which it scores only once."""

    def __init__(self, history: History) -> None:
        self.history, self.names, self.sheet = history, Names(history.game), score(history)

    @cached_property
    def findings(self) -> list[Finding]:
        return audit_game(self.history).findings

    @cached_property
    def readings(self) -> list[Moment]:
        return list(reading_endings(self.history))

    def play(self, number: str) -> PlayAudit:
        history = self.history
        findings = [f for f in self.findings if f.play == number and f.kind not in _TOLD_ELSEWHERE]
        earlier, rules = list(self._earlier(number)), system_of(history.game).title
        if earlier and not any(moment.number == number for moment in history.plays):
            gone = "No play stands under this number now."
            return PlayAudit(
                history.id, number, rules, [], [], [], [], gone, "", [], None, "", findings, earlier
            )
        closing = history.play(number)
        scored = next(scored for scored in self.sheet.plays if scored.moment is closing)
        led_up = self._led_up_to(closing)
        ends = [m for m in (*led_up, closing) if isinstance(m.entry.event, NothingHappened | PlayResolved)]
        turns = [again for end in ends if (again := replay(history.first_seen(end)))]
        charted = [again for again in turns if not isinstance(again.turn, CardTurn)]
        read = [history.first_seen(end) for end in self.readings if end.before.plays == closing.before.plays]
        readings = [replay_reading(end) for end in read]
        replays = [*readings, *turns]
        agrees = all(again.agrees for again in replays) if replays else None
        return PlayAudit(
            history.id,
            number,
            rules,
            self._situation(closing),
            [self._input(moment) for moment in led_up if type(moment.entry.event) in _INPUTS],
            [card_reading(*pair, self.names) for pair in zip(read, readings, strict=True)],
            [
                ChartLookup(again.turn.progress.steps, other_readings(again.turn), odds_of(again.turn))
                for again in charted
                if again.turn and again.outcome
            ],
            narrate(closing, self.names),
            write_play(scored.play, scored.state.occupied),
            list(self._scoring(scored)),
            agrees,
            _verdict(history.first_seen(closing), replays, findings),
            findings,
            earlier,
            how_it_moved(history, number),
        )

    def _led_up_to(self, closing: Moment) -> list[Moment]:
        """Return the events that led to a play, including earlier calls that were still in force."""
        before = closing.before
        return [
            moment
            for moment in self.history.moments[: self.history.index(closing)]
            if moment.before.plays == before.plays or any(moment.entry.event is call for call in before.calls)
        ]

    def _situation(self, closing: Moment) -> list[str]:
        state, names = closing.before.state, self.names
        runners = [
            f"{names.full(state.batting, state.runner(b))} on {BASE_NAMES[b]}" for b in sorted(state.occupied)
        ]
        score = ", ".join(f"{names.team(side)} {state.score.of(side)}" for side in Side)
        return [
            f"{half_inning(state)}, {counted(state.outs, 'out')}. {score}.",
            f"{names.full(state.batting, state.runner(BATTER))} batting against "
            f"{names.full(state.fielding, state.defense.pitcher or '')}, "
            f"with {listed(runners) or 'the bases empty'}.",
        ]

    def _input(self, moment: Moment) -> Input:
        version, event, stamp = moment.entry
        text, side, automatic, rule = narrate(moment, self.names), None, False, ""
        faces: tuple[int, ...] = ()
        match event:
            case ResultRead():
                text = f"The result is {event.result}{'' if event.charted else ', as a finished play'}."
            case RollWaived():
                text, rule = "A die is not rolled, since no face could change the result.", event.rule
            case CallMade():
                side, automatic = event.side, event.automatic
                text += " (automatic)" if automatic and not event.reason else ""
            case DecisionMade():
                side, automatic, rule = event.side, event.automatic, event.rule
                text = f"{event.question} ({listed(event.choices, 'or')}) {text}"
            case DiceRolled():
                side, automatic, rule, faces = event.side, event.drawn, event.rule, event.faces
                text = _roll(event, self.names.team(side))
        if isinstance(event, DecisionMade | DiceRolled) and event.kept_from:
            text += f" Kept from event {event.kept_from}."
            if (first := self.history.raw[event.kept_from - 1].stamp.seat) != stamp.seat:
                text += f" That was entered by {seat_in_words(first, self.names)}."
        team = self.names.team(side) if side else ""
        kind = _INPUTS[type(event)]
        by = seat_in_words(stamp.seat, self.names)
        return Input(
            version, kind, text, team, stamp.seat, when(stamp), stamp.line, automatic, rule, faces, by
        )

    def _scoring(self, scored: ScoredPlay) -> Iterator[str]:
        play, state, names = scored.play, scored.state, self.names
        batter = names(state.batting, scored.batter)
        if play.result is not Result.NONE:
            at_bat = "an at-bat" if is_at_bat(play) else "no at-bat"
            hit = ", and a hit (OBR 9.05)" if play.hit_value else ""
            yield f"{batter}: a plate appearance and {at_bat} (OBR 9.02(a)(1)){hit}."
        for run in scored.runs:
            earned = run.earned_reason or "Earned (OBR 9.16)."
            rbi = run.rbi_reason or f"Batted in by {batter} (OBR 9.04(a))."
            pitcher = names(state.fielding, run.pitcher)
            yield f"{names(state.batting, run.runner)}'s run is charged to {pitcher}. {earned} {rbi}"
        credits = fielding_credits(play)
        for column, credit in _CREDITS.items():
            fielders = [
                f"{names(state.fielding, state.defense.field[at] or '')} ({POSITION_CODES[at]})"
                for at, kind in credits
                if at and kind == column
            ]
            if fielders:
                yield f"{credit}: {listed(fielders)}."

    def _earlier(self, number: str) -> Iterator[str]:
        """Describe the struck plays that once had this number, each with any dispute raised on it."""
        history = self.history
        left = [d for d in disputes(history) if d.raised.play == number and lost_its_number(history, d)]
        told: dict[int, str] = {}
        for version in sorted(history.struck):
            moment = history.as_entered[version - 2]
            if moment.number == number and (play := moment.play):
                notation, stamp = write_play(play, moment.before.state.occupied), moment.entry.stamp
                told[version] = (
                    f"{notation}, entered by {seat_in_words(stamp.seat, self.names)}, "
                    f"{when(stamp)} (event {version})."
                )
        for dispute in left:
            if entered := [version for version in told if version < dispute.version]:
                told[entered[-1]] += f" {dispute}"
        yield from told.values()


def _roll(roll: DiceRolled, team: str) -> str:
    dice = [f"{die} shows {face}" for die, face in zip(roll.dice, roll.faces, strict=False)]
    shown = ", ".join(dice) or " ".join(map(str, roll.faces))
    unread = f" Not read: {' '.join(map(str, roll.unread))}." if roll.unread else ""
    who = f"The program draws for {team}" if roll.drawn else f"{team} roll"
    return f"{who}, for {roll.purpose}: {shown}.{unread}"


def _verdict(closing: Moment, replays: list[Replay], findings: list[Finding]) -> str:
    if not replays:
        return "This play was imported as it stands, so it has no inputs to run again."
    wrong = next((again for again in replays if not again.agrees), None)
    if wrong is None and any(finding.kind == "misreading" for finding in findings):
        return "Run through the rules again, the cards DO NOT give the result that was entered."
    if wrong is None:
        return "Run through the rules again, the stored inputs give the stored outcome."
    game = closing.before
    gives = "They do not finish a play."
    if isinstance(wrong.outcome, CardResult):
        gives = f"Its cells are another player's, or they give {wrong.outcome.line or 'no result'}."
    elif wrong.outcome:
        gives = f"They give {notation_of(wrong.outcome, table_of(game))}."
    then, now = game.start.chart_revision, system_of(game).charts.revision
    if then != now:
        gives += f" The game was played on revision {then} of the charts, and these are revision {now}."
    return f"Run through the rules again, the stored inputs DO NOT give the stored outcome. {gives}"
