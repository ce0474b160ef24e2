"""The events that one part of an amendment makes: a change, an insertion, a strike or a resumption."""

from collections.abc import Sequence

from scorebook.baseball.field import DH, Side
from scorebook.baseball.team import checked_name
from scorebook.entry.amendment_places import gap_for, lettered_number, start_of, version_before
from scorebook.entry.changes import named_on_either_team, rate, substitute
from scorebook.entry.corrections import entries_of_play, require_finished, score_again
from scorebook.entry.draft import Draft
from scorebook.entry.plays import card_dice, score
from scorebook.entry.rulings import rule
from scorebook.game.events import (
    CellGiven,
    Corrected,
    Correction,
    DisputeClosed,
    DisputeRaised,
    LogEntry,
    Noted,
    RatingGiven,
    Renamed,
    RunRuled,
    Substituted,
)
from scorebook.game.fold import PLAY_NUMBER
from scorebook.notation.amendment import START, Part
from scorebook.notation.tokens import Token, joined
from scorebook.refusals import Impossible, Unreadable
from scorebook.support.words import folded

_WHOLE = "An amendment is made whole"
_KEPT_BY_RESUME = (Corrected, DisputeRaised, DisputeClosed, Noted, RatingGiven, CellGiven, Renamed)


class Amending:
    """Adds the events of one part of an amendment to a draft."""

    def __init__(self, draft: Draft, reason: str) -> None:
        self.draft, self.reason, self.history = draft, reason, draft.after()

    def make(self, part: Part) -> None:
        history, address, (head, *rest) = self.history, part.address.word, part.line
        if head.word == "name":
            self._correct(Correction.RECORD, START)
            self._rename(head, rest)
        elif head.word == "rule":
            self._rule(part.address, head, rest)
        elif part.is_at_start:
            self._insert_or_rate(0, rest if head.word in ("before", "after") else part.line, head)
        elif not PLAY_NUMBER.fullmatch(address):
            self._replace_line(address, part.line)
        elif not address.isdigit() and address not in (moment.number for moment in history.plays):
            self._insert_as(address, part.line)
        else:
            self._amend_play(address, part.line)

    def _amend_play(self, number: str, line: list[Token]) -> None:
        history, (head, *rest) = self.history, line
        closing = history.play(number)
        start, end = start_of(history, history.index(closing)), history.end_of(closing)
        after = version_before(history, end)
        led_up = [entry for entry in closing.before.pending if not isinstance(entry.event, Corrected)]
        if head.word in ("strike", "resume") and rest:
            raise Unreadable(f"{head.word} takes nothing after it.", joined(rest).span)
        if head.word == "strike":
            self._correct(Correction.STRIKE, number, [*led_up, *entries_of_play(history, closing)], after)
        elif head.word == "resume":
            self._correct(Correction.RESUME, number, [*led_up, *self._played_from(start)])
        elif head.word in ("before", "after"):
            self._insert_or_rate(start if head.word == "before" else end, rest, head)
        elif head.word in ("sub", "rate"):
            self._insert_or_rate(start, line, head)
        else:
            self._check_not_just_made([closing.entry])
            correction = Corrected(
                how=Correction.CHANGE, strikes=(), after=after, address=number, reason=self.reason
            )
            score_again(self.draft, correction, entries_of_play(history, closing), line)
            require_finished(self.draft, _WHOLE, number, line)
            if self.draft.game.number == number:  # the charts now give no play, and it leaves a gap
                self._correct(Correction.STRIKE, number, after=self.draft.entries[-1].version)

    def _played_from(self, index: int) -> list[LogEntry]:
        """Return the events that a `resume` strikes. Any ruling on an earlier run is kept."""
        moments = self.history.moments
        earlier = {moment.entry.version for moment in moments[:index]}
        return [
            entry
            for entry, _, _ in moments[index:]
            if not isinstance(entry.event, _KEPT_BY_RESUME)
            and not (isinstance(entry.event, RunRuled) and entry.event.play in earlier)
        ]

    def _insert_as(self, number: str, line: list[Token]) -> None:
        index = gap_for(self.history, number)
        if (given := lettered_number(self.history, index)) != number:
            raise Impossible(f"There is no play {number}. To insert one there, call it {given}.")
        self.insert(index, line)

    def _insert_or_rate(self, index: int, line: list[Token], head: Token) -> None:
        if not line:
            raise Unreadable(f"Give the line that was missed, as in: {head.word} SB2.", head.span)
        if line[0].word == "rate":
            self._rate(index, line)
        else:
            self.insert(index, line)

    def insert(self, index: int, line: list[Token]) -> None:
        draft, history, (head, *rest) = self.draft, self.history, line
        if head.word == "sub":
            self._correct(Correction.INSERT, "", after=version_before(history, index))
            self._substitute(head, rest, index)
            return
        number = lettered_number(history, index)
        self._correct(Correction.INSERT, number, after=version_before(history, index))
        if head.word == "dice":
            card_dice(draft, head, rest)
        else:
            score(draft, line)
        require_finished(draft, _WHOLE)
        if draft.game.number == number:
            raise Impossible("That line makes no play, so there is nothing to insert.", joined(line).span)

    def _substitute(self, head: Token, rest: list[Token], index: int) -> None:
        """Insert a substitution, and strike the same change if it was also entered later."""
        made = len(self.draft.entries)
        substitute(self.draft, head, rest)
        changes = [entry.event for entry in self.draft.entries[made:] if isinstance(entry.event, Substituted)]
        if late := [entry for change in changes if (entry := self._entered_late(change, index))]:
            self._correct(Correction.STRIKE, self.history.addresses[late[0].version], late, late[0].version)

    def _entered_late(self, change: Substituted, index: int) -> LogEntry | None:
        """Return the next change of this player or position, if it is the same as the one inserted."""
        spot = change.spot
        for entry, _, _ in self.history.moments[index:]:
            if not isinstance(other := entry.event, Substituted) or other.side is not change.side:
                continue
            displaces = other.spot.position == spot.position and spot.position <= DH
            if displaces or other.spot.player == spot.player:
                return entry if other.spot == spot else None
        return None

    def _replace_line(self, address: str, line: list[Token]) -> None:
        history, (head, *rest) = self.history, line
        own = [m.entry for m in history.moments if history.addresses.get(m.entry.version) == address]
        if not own:
            raise Impossible(f"Game {history.id} has no {address}. `log` shows each address.")
        if head.word == "strike" and not rest:
            self._correct(Correction.STRIKE, address, own, own[-1].version)
        elif head.word == "sub" and isinstance(own[0].event, Substituted):
            self._correct(Correction.CHANGE, address, own, own[-1].version)
            substitute(self.draft, head, rest)
        else:
            message = f"{address} can be struck, and a change can be replaced by another sub."
            raise Unreadable(message, head.span)

    def _rate(self, index: int, line: list[Token]) -> None:
        """Give a rating from this point on, and strike the values that were given for it later."""
        draft = self.draft
        self._correct(Correction.RECORD, "", after=version_before(self.history, index))
        made = len(draft.entries)
        rate(draft, line[0], line[1:])
        given = {_rating_key(entry) for entry in draft.entries[made:]}
        if wrong := [m.entry for m in self.history.moments[index:] if _rating_key(m.entry) in given]:
            self._correct(Correction.RECORD, "", wrong)

    def _rule(self, address: Token, head: Token, tokens: list[Token]) -> None:
        """Add a scorer's ruling, checked against the game as the amendment's earlier parts leave it."""
        on_a_run = bool(tokens) and tokens[0].word not in ("win", "loss", "save")
        self._correct(Correction.RECORD, address.word if on_a_run else "")
        ruling = Draft(self.history, self.draft.entries[-1].stamp, self.draft.roller)
        rule(ruling, head, [address, *tokens] if on_a_run and tokens[0].word != address.word else tokens)
        for entry in ruling.entries:
            self.draft.add(entry.event)

    def _rename(self, head: Token, tokens: list[Token]) -> None:
        words, game = [token.word for token in tokens], self.history.game
        if "as" not in words[1:-1]:
            raise Unreadable("Write it as in: name Ashbee as Kit Ashby.", head.span)
        at = words.index("as", 1)
        old, name = joined(tokens[:at]), checked_name(joined(tokens[at + 1 :]).text)
        for side in Side:
            if folded(old.text) in map(folded, (side, game.team(side).id, game.team(side).name)):
                self.draft.add(Renamed(side=side, name=name))
                return
        side, player = named_on_either_team(game, old)
        self.draft.add(Renamed(side=side, player=player.id, name=name))

    def _correct(
        self, how: Correction, address: str, strikes: Sequence[LogEntry] = (), after: int | None = None
    ) -> None:
        self._check_not_just_made(strikes)
        versions = tuple(sorted({entry.version for entry in strikes}))
        self.draft.add(Corrected(how=how, strikes=versions, after=after, address=address, reason=self.reason))

    def _check_not_just_made(self, strikes: Sequence[LogEntry]) -> None:
        if any(entry.version > self.draft.history.version for entry in strikes):
            raise Impossible("Two parts of this amendment change the same thing. Leave one out.")


def _rating_key(entry: LogEntry) -> tuple[Side, str, str] | None:
    event = entry.event
    return (event.side, event.player, event.name) if isinstance(event, RatingGiven) else None
