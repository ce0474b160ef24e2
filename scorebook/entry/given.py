"""A play's throws and decisions one by one, so that a correction can name just one of them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import dropwhile

from scorebook.game.charts_in_play import open_turn
from scorebook.game.events import DecisionMade, DiceRolled, LogEntry
from scorebook.game.history import History
from scorebook.notation.tokens import Token, joined
from scorebook.refusals import Ambiguous, Refusal
from scorebook.support.words import listed
from scorebook.systems.answers import AUTO, SAME, Answers
from scorebook.systems.procedure import Roll


@dataclass(frozen=True)
class Given:
    """A decision, or dice that were thrown together. The words of `lead` keep the answers before it."""

    lead: tuple[str, ...]
    decision: DecisionMade | None = None
    rolls: tuple[Roll, ...] = ()
    faces: tuple[int, ...] = ()

    def written(self, answer: str) -> str:
        """Return the line that changes this answer and no other."""
        if not self.lead and self.rolls:
            return f"{answer} {SAME}"
        has_a_decision = set(self.lead) - {SAME}  # the dice before a decision are kept without a word
        lead = dropwhile(SAME.__eq__, self.lead) if has_a_decision or self.decision else self.lead
        return " ".join([*lead, answer])

    def completed(self, tokens: list[Token]) -> str:
        """Return the whole throw, if two or more dice could be its first ones, as a percentile roll is."""
        for read in range(2, len(self.faces)):
            rest = [Token(str(face), (0, 0)) for face in self.faces[read:]]
            if self.takes([*tokens, *rest]):
                return " ".join(token.text for token in (*tokens, *rest))
        return ""

    def takes(self, tokens: list[Token]) -> bool:
        """Whether these are dice for this throw, with none left over."""
        answers = Answers(tokens)
        if answers.take(AUTO):
            return True
        if not answers.at_dice:
            return False
        try:
            for roll in self.rolls:
                if answers.at_dice:
                    answers.dice(roll)
            answers.unread(self.rolls[-1])
        except Refusal:
            return False
        return not answers


def given_in(history: History, entries: Sequence[LogEntry]) -> list[Given]:
    """Return what the players threw and decided among a play's events."""
    found: list[Given] = []
    lead: tuple[str, ...] = ()
    for version, event, _ in entries:
        if isinstance(event, DecisionMade) and not event.automatic:
            found.append(Given(lead, event))
            lead += (event.choice,)
        elif isinstance(event, DiceRolled) and (roll := _roll_asked(history, version)):
            if roll.continues and found and (begun := found[-1]).rolls:
                found[-1] = replace(begun, rolls=(*begun.rolls, roll), faces=(*begun.faces, *event.faces))
            else:
                found.append(Given(lead, None, (roll,), event.faces))
            lead += (SAME,)
    return found


def _roll_asked(history: History, version: int) -> Roll | None:
    """Return the question that some dice answered. Dice that were only noted answered none."""
    turn = open_turn(history.as_entered[version - 2].before)
    if turn is None:
        return None
    question = turn.question if isinstance(turn.question, Roll) else turn.question_after_ratings
    return question if isinstance(question, Roll) else None


class WhichRoll(Ambiguous):
    """Dice that fit several of a play's throws. `ways` are what can go in their place, with each purpose."""

    def __init__(self, typed: Token, ways: dict[str, str]) -> None:
        self.typed, self.ways, self.question = typed, ways, f"Which roll is {typed.text}?"
        advice = listed((f"`{written}` for {purpose}" for written, purpose in ways.items()), "or")
        super().__init__(f"{self.question} In its place, write {advice}.", typed.span)


def aimed(history: History, entries: Sequence[LogEntry], tokens: list[Token]) -> list[Token]:
    """Send bare dice to the one throw of a play that they fit. Refuse if they fit several."""
    words = [token.word for token in tokens]
    if words != [AUTO] and not all(word.isdigit() for word in words):
        return tokens
    typed = joined(tokens)
    throws = [given for given in given_in(history, entries) if given.rolls]
    fitting = [given for given in throws if given.takes(tokens)]
    meant = [(own, typed.text if own in fitting else own.completed(tokens)) for own in throws]
    ways = {given.written(dice): given.rolls[0].purpose for given, dice in meant if dice}
    if fitting and len(ways) > 1:
        raise WhichRoll(typed, ways)
    return [*(Token(word, typed.span) for given in fitting for word in given.lead), *tokens]


def without_last_sames(tokens: list[Token]) -> list[Token]:
    """Every answer after the end of a line is kept anyway."""
    return list(dropwhile(lambda token: token.word == SAME, reversed(tokens)))[::-1]
