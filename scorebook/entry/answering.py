"""Answers the open turn's questions from the line, from dice that a `fix` kept, or automatically."""

from collections.abc import Callable

from scorebook.baseball.field import Side
from scorebook.baseball.legality import check_play
from scorebook.baseball.play import Play
from scorebook.baseball.team import Player, Rating
from scorebook.entry.cells import answer_look
from scorebook.entry.draft import Adding, Draft
from scorebook.entry.kept import kept_answer, left_unread
from scorebook.game.cells import held_line
from scorebook.game.charts_in_play import holder, question_text, side_of, system_of
from scorebook.game.events import (
    CallMade,
    DecisionMade,
    DiceRolled,
    LineHeld,
    NothingHappened,
    PlayResolved,
    RatingGiven,
    RollWaived,
    is_card_dice,
)
from scorebook.notation.tokens import Token, joined, tokenize
from scorebook.refusals import Ambiguous, Impossible, NotYours, Refusal, Unreadable
from scorebook.systems.answers import AUTO, SAME, Answers
from scorebook.systems.card_turn import CardTurn
from scorebook.systems.dice import Faces
from scorebook.systems.driver import Turn, is_moot, leaves_unread
from scorebook.systems.procedure import CARD_RULE, Choose, Look, NoPlay, Outcome, Question, Rate, Roll
from scorebook.systems.ratings import Scale


def close_turn(draft: Adding, outcome: Play | NoPlay) -> None:
    state, system = draft.game.state, system_of(draft.game)
    if isinstance(outcome, Play):
        check_play(outcome, state.outs, state.occupied)
        draft.add(PlayResolved(play=outcome))
        return
    draft.add(NothingHappened(says=outcome.says))
    for call in filter(None, map(system.call, outcome.calls)):
        side = side_of(draft.game, call.by)
        draft.add(CallMade(side=side, call=call.word, for_batter=call.for_batter, automatic=True))


def dice_rolled(side: Side, question: Roll, faces: Faces, *, unread: Faces = (), drawn: bool) -> DiceRolled:
    dice = tuple(map(str, (*question.dice, question.if_needed)[: len(faces)]))
    return DiceRolled(
        side=side,
        rule=question.rule,
        purpose=question.purpose,
        dice=dice,
        faces=faces,
        unread=unread,
        drawn=drawn,
    )


def decision_made(
    side: Side, question: Choose, choice: str, *, automatic: bool, kept_from: int | None = None
) -> DecisionMade:
    return DecisionMade(
        side=side,
        rule=question.rule,
        question=question.question,
        choices=tuple(question.choices),
        choice=choice,
        automatic=automatic,
        kept_from=kept_from,
    )


class Answering:
    """One line's answers, from the cards on through the charts. `fresh` says that it opened the turn."""

    def __init__(self, draft: Draft, answers: Answers, *, fresh: bool, keeping: bool = False) -> None:
        self.draft, self.answers, self.keeping = draft, answers, keeping
        turn = None if fresh else draft.turn
        # A refused line leaves nothing behind, so the question to repeat is the one that it found open.
        self.found_open = turn.question if turn else None
        self.shown = len(turn.progress.steps) if turn else 0
        self.held = held_line(draft.game.pending)
        self.has_drawn = False  # the program has rolled a die on this line
        self.drops_kept_dice = False  # `auto` has taken the place of a struck roll
        self.is_resumed = False  # the answers are now those of the line that was held
        self.side = draft.manager  # the manager whose answers they are
        self.waits = False  # what is left of them is ahead of a cell, a rating or a die that is lacking
        self.die_starts_play = False  # the next token stood for a decision to start a play, so it is a die

    @property
    def stands(self) -> bool:
        """Whether the line is entered whatever follows, since a refusal would lose a roll or an answer."""
        return self.has_drawn or self.is_resumed

    def answer_questions(
        self, stops_at: Callable[[Draft, list[Token]], bool] | None = None
    ) -> Outcome | None:
        """Record answers until the open turn ends or they run out, and return its outcome if it has one."""
        draft = self.draft
        while True:
            turn = draft.turn
            assert turn is not None
            draft.show(turn.progress.steps[self.shown :])
            self.shown, question = max(self.shown, len(turn.progress.steps)), turn.question
            is_left_out = isinstance(question, Roll) and question.left_out_of and question == self.found_open
            if not (isinstance(question, Look | Rate) or (is_left_out and self.answers)):
                self._resume()
            if question is None or (
                stops_at and isinstance(question, Roll) and stops_at(draft, self.answers.tokens)
            ):
                break
            left = self.answers.copy()
            try:
                if not self.answer(turn, question):
                    break
            except Refusal as refusal:
                if self.stands:
                    self.answers = left
                    break
                if self.found_open and draft.entries:
                    asked = question_text(draft.history.game, self.found_open)
                    refusal.message += f" None of the line was entered. {asked}"
                else:
                    refusal.message += f" {question_text(draft.game, question)}"
                raise
        self.shown = 0
        if isinstance(outcome := turn.progress.outcome, Play | NoPlay):
            close_turn(draft, outcome)
        return outcome

    def _resume(self) -> None:
        """Go on with the line that was held, now that the cells and ratings that it waited for are known."""
        if self.held is None:
            return
        if self.answers:
            left = joined(self.answers.tokens)
            message = (
                f"`{self.held.text}` is waiting from the last line. Enter this one without `{left.text}`."
            )
            raise Unreadable(message, left.span)
        self.answers, self.side = Answers(tokenize(self.held.text)), self.held.side
        self.held, self.is_resumed = None, True

    def finish(self, *, quietly: bool = False) -> None:
        """Deal with what is left of the line: hold it, note that it was not used, or refuse it."""
        draft, answers = self.draft, self.answers
        if self.held and (answers or held_line(draft.game.pending) is None):
            self._resume()
            answers, self.waits = self.answers, True
        if self.waits and (answers or self.has_drawn):
            draft.add(LineHeld(text=joined(answers.tokens).text if answers else AUTO, side=self.side))
        elif self.stands or quietly or self._is_a_spare_throw():
            # Refusing the line now would let a player roll again until he liked the dice.
            if left := [token for token in answers.tokens if token.word != AUTO]:
                start = "The program's roll stands, and " if self.has_drawn else ""
                draft.notices.append(f"{start}`{joined(left).text}` was not used.")
        else:
            answers.take(AUTO)  # `auto` is not surplus even when no dice were needed
            answers.refuse_surplus()

    def _is_a_spare_throw(self) -> bool:
        """Whether all that is left is the second card's dice, thrown with the first's and then not needed."""
        at_bat, left = system_of(self.draft.game).at_bat, "".join(token.text for token in self.answers.tokens)
        rolls = [entry.event for entry in self.draft.entries if isinstance(entry.event, DiceRolled)]
        if not (at_bat and left.isdigit() and len(rolls) == 1 and is_card_dice(rolls[0])):
            return False
        others = (throw for throw, _ in at_bat.dice.values() if CARD_RULE + throw.name != rolls[0].rule)
        return any(1 < len(left) == sum(len(group.dice) for group in throw.required) for throw in others)

    def answer(self, turn: Turn, question: Question) -> bool:
        """Record one answer, or return False if the question has to stay open."""
        if isinstance(question, Roll):
            return self._roll(turn, question)
        if isinstance(question, Choose):
            return self._decide(question)
        if isinstance(question, Rate):
            return self._rate(turn, question)
        # Only a line that was typed at this very question says what the cell is.
        is_asked = question == self.found_open and not self.is_resumed
        self.waits = not answer_look(self.draft, question, self.answers if is_asked else None)
        return not self.waits

    def _require_own(self, side: Side, what: str) -> None:
        if self.side is side.other and (self.draft.manager or self.is_resumed):
            raise NotYours(f"{what} is for {self.draft.game.team(side).name} to enter.")

    def _roll(self, turn: Turn, question: Roll) -> bool:
        answers, draft = self.answers, self.draft
        self.die_starts_play = False
        if question != self.found_open and answers.skips(question):
            self.waits = True
            return False
        self.drops_kept_dice |= draft.rolls_afresh and answers.is_at(AUTO)
        kept = None if self.drops_kept_dice else kept_answer(draft, question) or left_unread(draft, question)
        is_same = bool(kept) and answers.take(SAME)
        side = side_of(draft.game, question.by)
        goes_on = self.has_drawn and self.side is not side.other  # `auto` covers only his own dice
        by_program = goes_on or (
            draft.game.start.options.get("dice") == AUTO and not isinstance(turn, CardTurn)
        )
        if self.side and (answers.at_dice or (answers and not (by_program or is_moot(turn, question)))):
            self._require_own(side, "That roll")
        # A typed die is recorded even if it cannot matter, to keep the dice in order.
        if answers.at_dice and not (is_same or (kept and self.keeping)):
            faces = answers.dice(question)
            unread = answers.unread(question) if question.spare and leaves_unread(turn, faces) else ()
            draft.add(self._rolled(question, faces, unread=unread))
        elif is_moot(turn, question) and not is_same:
            draft.add(RollWaived(rule=question.rule))
        elif kept and isinstance(struck := kept.event, DiceRolled):
            if not (is_same or draft.rolls_afresh):
                answers.take(AUTO)
            unread = struck.unread if struck.unread and leaves_unread(turn, struck.faces) else ()
            again = self._rolled(question, struck.faces, unread=unread, drawn=struck.drawn)
            draft.add(again.changed(kept_from=kept.version))
        elif answers.take(AUTO) or by_program:
            self.has_drawn = True
            draft.add(self._rolled(question, tuple(map(draft.roller, question.dice)), drawn=True))
        elif answers:
            raise Unreadable(f"{answers.tokens[0].text} is not a roll of the dice.", answers.tokens[0].span)
        else:
            return False
        return True

    def _rolled(self, question: Roll, faces: Faces, *, unread: Faces = (), drawn: bool = False) -> DiceRolled:
        return dice_rolled(side_of(self.draft.game, question.by), question, faces, unread=unread, drawn=drawn)

    def _decide(self, question: Choose) -> bool:
        game, answers = self.draft.game, self.answers
        side, kept, typed = (
            side_of(game, question.by),
            kept_answer(self.draft, question),
            answers.matching(question),
        )
        automatic = game.start.is_unmanaged(side)
        kept_from = None
        if automatic:
            choice = question.automatic
            if typed == [choice]:
                answers.choice(question)
            elif typed and answers.tokens[0].word in question.choices:
                message = f"Nobody manages {game.team(side).name}, and their call here is {choice}."
                raise Impossible(message, answers.tokens[0].span)
        elif kept and isinstance(kept.event, DecisionMade) and not (typed or answers.implies(question)):
            answers.take(SAME)
            choice, kept_from = kept.event.choice, kept.version
        elif answers:
            self._require_own(side, "That decision")
            self.die_starts_play = question.starts_play and answers.implies(question)
            choice = answers.choice(question)
        else:
            return False
        self.draft.add(decision_made(side, question, choice, automatic=automatic, kept_from=kept_from))
        return True

    def _rate(self, turn: Turn, question: Rate) -> bool:
        answers = self.answers
        if self.die_starts_play and self._roll_ahead(turn):
            return True
        is_seen = isinstance(self.found_open, Rate) and question.needs[0] in self.found_open.needs
        if turn.table.reads_cards and (self.is_resumed or not (is_seen or answers.at_named_rating)):
            self.waits = True
            return False
        if answers.at_dice and not is_seen and turn.takes_dice_next:
            raise Ambiguous(
                f"A rating is lacking, and {answers.tokens[0].text} could be that or a die. Enter the line "
                "without it, and you will be asked.",
                answers.tokens[0].span,
            )
        if not answers or answers.tokens[0].word == AUTO:
            if answers.take(AUTO):  # only a notice, since a refusal would lose the play
                self.draft.notices.append("A rating is read from the card, and cannot be rolled.")
            return False
        for need, value in answers.ratings(question):
            found = holder(self.draft.game, need.holder)
            assert found is not None
            side, player = found
            self.draft.require_own(side, "That rating")
            record_rating(self.draft, side, player, need.key, need.scale, value)
        return True

    def _roll_ahead(self, turn: Turn) -> bool:
        """Record a play's first die before the ratings that it lacks, if no other number could be meant."""
        self.die_starts_play, answers = False, self.answers
        alone = answers.at_dice and all("=" in token.text for token in answers.tokens[1:])
        roll = turn.question_after_ratings
        if not (alone and isinstance(roll, Roll)):
            return False
        self.draft.require_own(side_of(self.draft.game, roll.by), "That roll")
        faces = answers.dice(roll)
        self.draft.add(self._rolled(roll, faces))
        if not answers:
            self.draft.notices.append(f"The {faces[0]} is kept for {roll.purpose}.")
        return True


def record_rating(draft: Draft, side: Side, player: Player, key: str, scale: Scale, value: Rating) -> None:
    draft.add(RatingGiven(side=side, player=player.id, name=key, value=value))
    if warning := scale.warning(value):
        draft.notices.append(f"{player.name}: {warning}")
