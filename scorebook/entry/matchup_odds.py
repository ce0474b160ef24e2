"""The exact odds of a whole at-bat: every roll on the cards, and then every roll on the charts."""

from fractions import Fraction
from typing import NamedTuple

from scorebook.baseball.play import Play, Result
from scorebook.refusals import Refusal
from scorebook.support.words import capitalized, listed
from scorebook.systems.answers import AUTO, Answers
from scorebook.systems.card_turn import CardTurn
from scorebook.systems.cards.chances import Ending, card_chances
from scorebook.systems.cards.results import opening_of
from scorebook.systems.driver import Turn
from scorebook.systems.odds import odds_and_surplus
from scorebook.systems.procedure import CardResult, CellReader, Choose, Look, Rate, Roll, Says


class Unknown(NamedTuple):
    """Stands for the rolls whose play cannot be worked out."""

    why: str


Chances = dict[Play | Unknown, Fraction]


def matchup_odds(start: CardTurn, typed: Answers, cell: CellReader) -> Chances:
    """Return the chance of each play. A decision that was not typed is made as with no manager."""
    turn = _as_typed(start, typed, cell)
    chances: Chances = {}
    leftovers = []
    for ending, share in card_chances(turn.system, turn.table, cell, turn.card, given=turn.answers).items():
        plays, left = _played_out(turn, ending, typed)
        leftovers.append(left)
        for play, chance in plays:
            own = play if isinstance(play, Play) else Unknown(_why(turn, play))
            chances[own] = chances.get(own, 0) + share * chance
    min(leftovers, key=lambda answers: len(answers.tokens)).refuse_surplus()
    return chances


def _as_typed(turn: Turn, typed: Answers, cell: CellReader) -> Turn:
    """Take the cards' dice and decisions off the line, and return the turn as far as they go."""
    typed.take(AUTO)
    while typed and (question := turn.progress.question):
        if isinstance(question, Look) and (text := cell(question)) is not None:
            turn = turn.answered(Says(question.table, question.cell, text))
        elif isinstance(question, Choose):
            turn = turn.answered(typed.choice(question) if typed.matching(question) else question.automatic)
        elif isinstance(question, Roll) and typed.at_dice:
            turn = turn.answered(typed.dice(question))
        else:
            break
    return turn


def _played_out(
    turn: Turn, ending: Ending, typed: Answers
) -> tuple[list[tuple[Play | CardResult | Look | Rate, Fraction]], Answers]:
    """Carry one result of the cards through the charts. Return its plays, and what it leaves of the line."""
    if isinstance(ending, Look | Rate):
        return [(ending, Fraction(1))], Answers([])  # the rest of the line may be for what is not known
    if not isinstance(ending, CardResult):
        return [(Play(Result.NONE), Fraction(1))], typed
    if not ending.line:
        return [(ending, Fraction(1))], typed
    opening = opening_of(ending.line, turn.system, turn.table)
    if opening.built:
        return [(opening.built.play, Fraction(1))], typed
    try:
        chances, left = odds_and_surplus(
            Turn(turn.system, opening.table, opening.card or ""), typed, auto=True
        )
    except Refusal as refusal:
        if refusal.span:  # it is the line that is wrong, and not the card
            raise
        return [(CardResult("", f"The cards give {ending.line}. {refusal.message}"), Fraction(1))], typed
    plays = [
        (end if isinstance(end, Play | Rate) else Play(Result.NONE), own) for end, own in chances.items()
    ]
    return [*plays], left


def _why(turn: Turn, ending: CardResult | Look | Rate) -> str:
    if isinstance(ending, CardResult):
        return ending.fault
    if isinstance(ending, Rate):
        return f"Not known: {listed(map(str, ending.needs))}."
    assert turn.system.at_bat is not None
    place = turn.system.at_bat.tables[ending.table].place(ending.cell)
    return f"{capitalized(ending.about.removesuffix(f', {place}'))} has cells that are not known."
