"""What in a game deserves a look."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from projections.audit.availability import automatic_findings, availability_findings
from projections.audit.card_changes import change_findings
from projections.audit.finding import KINDS, Finding, quoted, when
from projections.audit.held_dice import held_dice_findings
from projections.audit.misreadings import card_findings
from projections.audit.readings import check_readable
from projections.audit.rerolls import rerolls
from projections.game.amendments import amendments
from projections.game.names import Names
from projections.game.requests import A_PLAY, requests_in, seat_in_words, what_is_asked
from projections.game.situation import score_and_status
from projections.game.win import how_it_moved, how_it_was_moved
from projections.live.chances import other_readings
from scorebook.game.disputes import disputes, lost_its_number, struck_since
from scorebook.game.events import DiceRolled, DisputeRaised, PlayResolved
from scorebook.game.fold import PLAY_NUMBER
from scorebook.game.history import History
from scorebook.game.replay import changed_since_read, replay, turn_endings
from scorebook.store.sealing import digest
from scorebook.support.words import sentence
from scorebook.systems.card_turn import CardTurn


@dataclass(frozen=True)
class GameAudit:
    game: str
    title: str
    digest: str
    findings: list[Finding]  # in the order of KINDS, the most serious first


def audit_game(history: History, of_the_league: Sequence[str] = ()) -> GameAudit:
    check_readable(history)
    finders = (
        _correction_findings,
        _consent_findings,
        held_dice_findings,
        _play_findings,
        card_findings,
        change_findings,
    )
    found = [
        finding for find in (*finders, availability_findings, automatic_findings) for finding in find(history)
    ]
    found += (Finding("league", "", text) for text in of_the_league)
    found.sort(key=lambda finding: list(KINDS).index(finding.kind))
    return GameAudit(history.id, score_and_status(history.game), digest(history.last_hash), found)


def _correction_findings(history: History) -> Iterator[Finding]:
    for reroll in rerolls(history):
        yield Finding("reroll" if reroll.again else "roll-dropped", reroll.throw.play, str(reroll))
    for dispute in disputes(history):
        play = "" if lost_its_number(history, dispute) else dispute.raised.play
        yield Finding("dispute", play, f"{dispute} {how_it_moved(history, play)}".rstrip())
    for version in sorted(history.struck):
        if isinstance(raised := history.raw[version - 1].event, DisputeRaised):
            yield Finding("dispute", raised.play, f"A dispute by {raised.by} was undone: {raised.reason}")
    for amended in amendments(history):
        line = quoted(amended.stamp.line.partition(" because ")[0])
        typed = (
            f"Typed {line} by {seat_in_words(amended.stamp.seat, Names(history.game))}, "
            f"{when(amended.stamp)}."
        )
        after = f"The game before it is v{amended.version}." if amended.stands else "It was undone."
        for play in amended.plays or [""]:
            gone = amended.stands and play and struck_since(history, play, amended.last_version)
            since = f" That play {play} has since been struck." if gone else ""
            moved = (
                how_it_was_moved(history, amended.version, amended.last_version, play)
                if amended.stands
                else ""
            )
            yield Finding(
                "amendment", play, " ".join(filter(None, (f"{amended}{since}", moved, typed, after)))
            )


def _consent_findings(history: History) -> Iterator[Finding]:
    names = Names(history.game)
    for request in requests_in(history.raw):
        words = request.line.lower().split()
        reason = request.line.partition(" because ")[2]
        asked = f" The play was {quoted(request.line)}." if what_is_asked(request.line) == A_PLAY else ""
        asked += f" Their reason: {sentence(reason)}" if reason else ""
        answered = f"; settled {when(request.answer.stamp)}" if request.answer else ""
        text = f"{request.outcome(names)}{asked} Asked {when(request.entry.stamp)}{answered}."
        game = history.as_entered[request.entry.version - 2].before
        play = game.number
        if words[0] == "amend" and PLAY_NUMBER.fullmatch(words[1]):
            play = words[1]
        elif words[0] in ("undo", "fix") and not game.pending and game.plays:
            play = str(game.next_number - 1)
        yield Finding("consent", play, text)


def _play_findings(history: History) -> Iterator[Finding]:
    for closing in turn_endings(history):
        event, number, first = closing.entry.event, closing.number, history.first_seen(closing)
        again = replay(first)
        if again and isinstance(again.turn, CardTurn):
            again = None  # a reading of the cards has findings of its own
        if again and not again.agrees:
            yield Finding("mismatch", number, "Its stored inputs do not give its stored outcome.")
        if changed := changed_since_read(history, closing):
            yield Finding("situation-changed", number, f"Since its dice were read, {changed}.")
        if again and again.agrees and again.turn:
            for reading in other_readings(again.turn):
                yield Finding("two-readings", number, reading)
        if isinstance(event, PlayResolved) and event.by_hand:
            yield Finding("by-hand", number, f"{quoted(closing.entry.stamp.line)} passed over a chart.")
    if is_simulated := history.game.start.simulated:
        yield Finding("drawn", "1", "The game was simulated, so the program threw its dice throughout.")
    for moment in history.moments:
        if is_simulated and moment.entry.stamp.command == history.raw[0].stamp.command:
            continue
        if isinstance(roll := moment.entry.event, DiceRolled) and roll.drawn:
            yield Finding("drawn", moment.number, f"{' '.join(map(str, roll.faces))} for {roll.purpose}.")
