"""Calls, readings of the cards, results, and the answers that carry a result through the charts."""

import re
from itertools import takewhile, zip_longest

from scorebook.baseball.play import Result
from scorebook.entry.answering import Answering
from scorebook.entry.cells import known_cell
from scorebook.entry.draft import Adding, Draft, check_fielders
from scorebook.game.cells import misreading, noted_dice, owner_of, this_pitch
from scorebook.game.charts_in_play import side_of, system_of, table_of
from scorebook.game.events import (
    CANCEL,
    CARD_DICE,
    CallMade,
    CardsBegun,
    CardsGave,
    CellRead,
    Corrected,
    DiceRolled,
    Owner,
    PlayResolved,
    ResultRead,
    RunRuled,
    is_card_dice,
)
from scorebook.notation.tokens import Token, joined, tokenize, whole_number
from scorebook.refusals import Impossible, Refusal, Unreadable
from scorebook.systems.answers import Answers, check_face
from scorebook.systems.card_turn import CardTurn
from scorebook.systems.cards.results import is_advance, opening_of
from scorebook.systems.dice import Die, Faces
from scorebook.systems.line_start import Opening, passes_over_a_chart, read_opening
from scorebook.systems.procedure import CardResult, Choose, Look, Roll, Says
from scorebook.systems.system import System
from scorebook.systems.tabletop import Tabletop

MAX_CARD_DICE = 12


def score(draft: Draft, tokens: list[Token]) -> None:
    draft.require_between_plays()
    opening = read_opening(tokens, system_of(draft.game), table_of(draft.game))
    make_calls(draft, opening)
    _begin(draft, opening)


def call_for_the_manager(draft: Draft, word: str, reason: str) -> None:
    """Make a call of the program's manager. One that the rules lack, or that follows a roll, only stands."""
    if opening := opening_for_a_call(word, system_of(draft.game), table_of(draft.game)):
        make_calls(draft, opening, automatic=True, reason=reason)
        _begin(draft, opening)
    else:
        draft.add(CallMade(side=draft.game.state.batting, call=word, automatic=True, reason=reason))


def opening_for_a_call(word: str, system: System, table: Tabletop) -> Opening | None:
    """Return how a call begins a play of its own, or None if it does not under these rules."""
    call = system.call(word)
    if call and call.is_open(table) and (call.alone or (call.on_cards and table.reads_cards)):
        return read_opening(tokenize(word), system, table)
    return None


def _begin(draft: Draft, opening: Opening) -> None:
    if opening.reading is not None:
        read_cards(draft, opening.reading, opening.rest)
    elif opening.card is not None or opening.built:
        check_fielders(draft.game)
        _check_card_dice(draft, opening)
        _play(draft, opening, Answering(draft, Answers(opening.rest), fresh=True))


def make_calls(draft: Adding, opening: Opening, *, automatic: bool = False, reason: str = "") -> None:
    for call in opening.calls:
        starts = opening.card == "" and call is opening.calls[-1]
        made = CallMade(side=side_of(draft.game, call.by), call=call.word, for_batter=call.for_batter)
        draft.add(made.changed(starts=starts, automatic=automatic, reason=reason))


def _play(draft: Draft, opening: Opening, answering: Answering) -> None:
    if opening.text:
        draft.add(ResultRead(result=opening.text, charted=opening.built is None))
    draft.notices += opening.notices
    if given := misreading(draft.game):
        draft.notices.append(f"The cards give {given} for those dice. The result is scored as you typed it.")
    if opening.built:
        answering.finish()
        play, judgements = opening.built
        by_hand = not opening.from_cards and passes_over_a_chart(play, system_of(draft.game), opening.table)
        version = draft.add(PlayResolved(play=play, by_hand=by_hand))
        for runner, rbi, earned in judgements:
            draft.add(RunRuled(play=version, runner=runner, rbi=rbi, earned=earned))
    else:
        answering.answer_questions()
        answering.finish()


def answer(draft: Draft, tokens: list[Token]) -> None:
    _carry_on(draft, Answering(draft, Answers(tokens), fresh=False))


def go_on(draft: Draft) -> None:
    """Take any open turn as far as it now goes, after a rating or a cell has been given for it."""
    if draft.turn:
        _carry_on(draft, Answering(draft, Answers([]), fresh=True))


def read_cards(draft: Draft, call: str, tokens: list[Token], *, keeping: bool = False) -> None:
    """Begin a reading of the cards. `keeping` says that struck dice come before any that are typed."""
    check_fielders(draft.game)
    draft.add(CardsBegun(call=call))
    _carry_on(draft, Answering(draft, Answers(tokens), fresh=True, keeping=keeping))


def _carry_on(draft: Draft, answering: Answering) -> None:
    """Answer the open turn's questions. What the cards give is then scored, unless a result was typed."""
    on_cards = isinstance(draft.turn, CardTurn)
    outcome = answering.answer_questions(stops_at=_is_a_result if on_cards else None)
    if isinstance(outcome, CardResult):
        draft.add(CardsGave(result=outcome.line))
        if not _takes_the_typed_result(draft, answering, outcome.line):
            _score_cards(draft, outcome, answering)
        return
    at_a_roll = on_cards and draft.turn and isinstance(draft.turn.progress.question, Roll)
    if not (at_a_roll and _takes_the_typed_result(draft, answering, "")):
        answering.finish()


def _takes_the_typed_result(draft: Draft, answering: Answering, given: str) -> bool:
    """Score what follows the card dice, if it is a result or says how far the cards' result moves runners."""
    rest = answering.answers.tokens
    if not rest or (answering.is_resumed and draft.manager):  # a manager cannot be held to the other's words
        return False
    try:
        with draft.all_or_nothing():
            if opening := _with_runners(draft, given, rest):
                _play(draft, opening, Answering(draft, Answers([]), fresh=True))
            elif _is_a_result(draft, rest):
                if draft.turn:
                    draft.add(CardsGave())
                score(draft, rest)
            else:
                return False
    except Refusal as refusal:
        if answering.stands:
            return False
        refusal.span = joined(rest).span
        raise
    return True


def _with_runners(draft: Draft, given: str, rest: list[Token]) -> Opening | None:
    """Return the cards' line with the typed advances in place of its own, if no chart moves the runners."""
    system, table = system_of(draft.game), table_of(draft.game)
    if not (
        given and all(is_advance(token, table) for token in rest) and opening_of(given, system, table).built
    ):
        return None
    stated, (head, *words) = {token.text[0] for token in rest}, given.split()
    others = (word for word in words if word[0] not in stated)
    return opening_of(" ".join([head, *others, joined(rest).text]), system, table)


def _score_cards(draft: Draft, given: CardResult, answering: Answering) -> None:
    if not given.line:
        draft.notices.append(f"{given.fault} Type the result.")
        answering.finish(quietly=True)
        return
    opening = opening_of(given.line, system_of(draft.game), table_of(draft.game))
    make_calls(draft, opening, automatic=True)
    _play(draft, opening, answering)


def _is_a_result(draft: Draft, tokens: list[Token]) -> bool:
    """Whether tokens that follow card dice are a result, and not dice, a rating or a decision."""
    if not tokens or re.fullmatch("[0-9]+|auto|[a-jl-vx-z]|.*=.*", tokens[0].word):
        return False
    try:
        opening = read_opening(tokens, system_of(draft.game), table_of(draft.game))
    except Unreadable:
        return False
    except Refusal:
        return True
    return opening.reading is None and (opening.card is not None or opening.built is not None)


def card_dice(draft: Draft, command: Token, tokens: list[Token]) -> None:
    """Record the dice thrown on the cards, from `dice 3 5 14`, and score any result that follows them."""
    draft.require_between_plays()
    numbers = list(takewhile(lambda token: whole_number(token.text) is not None, tokens))
    if not 0 < len(numbers) <= MAX_CARD_DICE:
        raise Unreadable(f"Give the faces of up to {MAX_CARD_DICE} dice, as in: dice 3 5 14.", command.span)
    faces, side = tuple(int(token.text) for token in numbers), draft.game.state.batting
    dice = _dice_that_show(draft, faces)
    for token, die in zip_longest(numbers, dice):
        if die:
            check_face(die, int(token.text), token)
        elif not 0 <= int(token.text) <= 999:
            raise Impossible(f"No die shows {token.text}.", token.span)
    labels = tuple(map(str, dice)) if len(dice) == len(faces) else ()
    draft.add(DiceRolled(side=side, rule=CARD_DICE, purpose="the cards", dice=labels, faces=faces))
    if rest := tokens[len(numbers) :]:
        score(draft, rest)


def _dice_that_show(draft: Draft, faces: Faces) -> tuple[Die, ...]:
    """Return the die of each face on a `dice` line, as far as that can be told."""
    system, table = system_of(draft.game), table_of(draft.game)
    if system.card_dice or not system.at_bat:
        # One number alone could be any of the system's dice, and four could be two throws with no d20.
        return system.card_dice[: len(faces)] if len(faces) in (2, 3, 5) else ()
    if noted_dice(draft.game):
        return ()  # these go on from an earlier line
    turn = CardTurn(system, table, "").given(faces, lambda look: known_cell(draft, *_cell_of(draft, look)))
    dice: list[Die] = []
    for roll, answer in zip(turn.progress.asked, turn.answers, strict=True):
        if isinstance(roll, Roll) and isinstance(answer, tuple):
            if answer != faces[len(dice) : len(dice) + len(answer)]:
                return tuple(dice)  # two dice were typed as one number
            dice += (*roll.dice, *filter(None, [roll.if_needed]))[: len(answer)]
    wanted = turn.progress.question
    if isinstance(wanted, Roll) and not wanted.left_out_of and len(faces) >= len(dice) + len(wanted.dice):
        dice += wanted.dice  # it could not take its faces, and the check of them will say why
    return tuple(dice)


def _check_card_dice(draft: Draft, opening: Opening) -> None:
    no_roll = (Result.NONE, Result.INTENTIONAL_WALK)
    if not (opening.built.play.result not in no_roll if opening.built else opening.card):
        return
    if any(is_card_dice(entry.event) for entry in draft.game.pending):
        _read_noted_dice(draft)
    elif opening.table.options["card_dice"] == "required":
        fixing = any(isinstance(entry.event, Corrected) for entry in draft.entries)
        how = "Undo that play and type" if fixing else "Type"
        raise Impossible(
            f"This game records the card dice. {how} them first, as in: dice 3 5 14 {opening.text}."
        )


def _read_noted_dice(draft: Draft) -> None:
    """Record what the cards give for the dice of a `dice` line, if all that they land on is known.

    Dice that stop short of a result are read too, since they may have failed a check.
    """
    was_read = any(isinstance(entry.event, CardsGave) for entry in this_pitch(draft.game.pending))
    if was_read or (noted := noted_dice(draft.game)) is None:
        return
    turn = noted[0].given(noted[1], lambda look: known_cell(draft, *_cell_of(draft, look)))
    line = outcome.line if isinstance(outcome := turn.progress.outcome, CardResult) else ""
    if line or (isinstance(turn.progress.question, Roll) and turn.results_missed()):
        for look, says in zip(turn.progress.asked, turn.answers, strict=True):
            if isinstance(look, Look) and isinstance(says, Says):
                owner, table, cell = _cell_of(draft, look)
                draft.add(CellRead(owner=owner, table=table, cell=cell, says=says.text))
        draft.add(CardsGave(result=line))


def _cell_of(draft: Draft, look: Look) -> tuple[Owner, str, str]:
    return owner_of(draft.game, look.holder), look.table, look.cell


def cancel(draft: Draft, command: Token, tokens: list[Token]) -> None:
    turn = draft.turn
    if turn and isinstance(turn.progress.question, Choose) and CANCEL in turn.progress.question.choices:
        answer(draft, [command, *tokens])
        return
    draft.require_between_plays()
    calls = draft.game.calls
    draft.add(CallMade(side=draft.game.state.batting, call=CANCEL))
    if draft.game.calls == calls:
        raise Impossible("No call is in force.", command.span)
    if tokens:
        score(draft, tokens)
