"""Reads the tokens of a line as answers to a procedure's questions."""

import re
from itertools import takewhile

from scorebook.baseball.team import Rating
from scorebook.notation.commands import rating_value, read_rating
from scorebook.notation.tokens import Token, joined
from scorebook.refusals import Ambiguous, Impossible, Unreadable, did_you_mean, pointing_at
from scorebook.support.words import listed, plain_dashes
from scorebook.systems.dice import Die, Faces
from scorebook.systems.procedure import Choose, Rate, Roll
from scorebook.systems.ratings import Need, Scale

AUTO = "auto"
SAME = "same"  # in a correction, keeps one roll or decision as it was
_SIDES = {4: "four", 6: "six", 8: "eight", 10: "ten", 12: "twelve", 20: "twenty"}


def _is_number(token: Token) -> bool:
    return re.fullmatch("[0-9]+", token.text) is not None


def check_face(die: Die, face: int, token: Token) -> None:
    if face not in die.faces:
        sides = _SIDES.get(die.sides, die.sides)
        raise Impossible(f"A {sides}-sided die cannot show {token.text}.", token.span)


class Answers:
    """The unread tokens of a line. Each method takes its answer off the front, or refuses."""

    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = list(tokens)
        self._unread_dice: Token | None = None  # what a roll left of a token such as `357`

    def __bool__(self) -> bool:
        return bool(self.tokens)

    def copy(self) -> "Answers":
        answers = Answers(self.tokens)
        answers._unread_dice = self._unread_dice
        return answers

    @property
    def at_dice(self) -> bool:
        return bool(self.tokens) and _is_number(self.tokens[0])

    def is_at(self, word: str) -> bool:
        return bool(self.tokens) and self.tokens[0].word == word

    def take(self, word: str) -> bool:
        if found := self.is_at(word):
            del self.tokens[0]
        return found

    def matching(self, question: Choose) -> list[str]:
        """Return the choices that the next token could mean."""
        word = self.tokens[0].word if self.tokens else ""
        if word in question.choices:
            return [word]
        return [choice for choice in question.choices if word and choice.startswith(word)]

    def implies(self, question: Choose) -> bool:
        return question.implied is not None and (self.at_dice or self.is_at(AUTO))

    def choice(self, question: Choose) -> str:
        if question.implied and self.implies(question):
            return question.implied
        matches, token = self.matching(question), self.tokens[0]
        if len(matches) > 1:
            raise Ambiguous(f"{token.text} could be {listed(matches, 'or')}.", token.span)
        if not matches:
            hint = did_you_mean(token.word, question.choices)
            raise Unreadable(f"{token.text} is not one of the choices.{hint}", token.span)
        del self.tokens[0]
        return matches[0]

    def dice(self, question: Roll) -> Faces:
        numbers = list(takewhile(_is_number, self.tokens))
        # `10 7 3` is three faces, while `10 3` is the roll 10 and a third die.
        apart = 1 < len(numbers) == len(question.dice) and (
            len(numbers) > 2 or all(len(token.text) == 1 or token.text == "10" for token in numbers)
        )
        faces = []
        for die in question.dice:
            if not self.at_dice:
                count, span = len(question.dice), joined(numbers).span
                example = (
                    "42513642"[:count]
                    if all(own.sides <= 10 for own in question.dice)
                    else "4 2 5 1"[: 2 * count - 1]
                )
                raise Unreadable(f"That roll takes {count} dice, as in {example}.", span)
            faces.append(self._face(die, whole=apart or die.sides > 10))
        if question.if_needed and self.shows(question.if_needed, question.dice):
            faces.append(self._face(question.if_needed, whole=True))
        return tuple(faces)

    def shows(self, die: Die, pair: tuple[Die, ...]) -> bool:
        """Whether the next number is a die that may be left out, and not the start of a like throw."""
        numbers = [int(token.text[:6]) for token in takewhile(_is_number, self.tokens)]
        if not numbers or self.tokens[0] is self._unread_dice or numbers[0] not in die.faces:
            return False
        fit = (number in own.faces for number, own in zip(numbers, pair, strict=False))
        return not (1 < len(pair) == len(numbers) and all(fit))

    def skips(self, question: Roll) -> bool:
        """Whether a die was left out, and the next dice are those of the throw after it."""
        left_out_of = question.left_out_of
        if not (left_out_of and self.at_dice) or self.shows(question.dice[0], left_out_of):
            return False
        return all(int(digit) in left_out_of[0].faces for digit in self.tokens[0].text)

    def unread(self, question: Roll) -> Faces:
        """Take the other dice of a throw, which were typed though the chart has no use for them."""
        faces: list[int] = []
        while self.at_dice and len(faces) < question.spare:
            faces.append(self._face(question.dice[-1], whole=question.dice[-1].sides > 10))
        return tuple(faces)

    def _face(self, die: Die, *, whole: bool) -> int:
        token = self.tokens.pop(0)
        if die.sides > 10 and token is self._unread_dice:
            raise Unreadable(f"A {die} stands apart from the other dice.", token.span)
        if not whole and len(token.text) > 1:
            start, end = token.span
            self._unread_dice = Token(token.text[1:], (start + 1, end))
            self.tokens.insert(0, self._unread_dice)
            token = Token(token.text[0], (start, start + 1))
        face = int(token.text[:6])
        if face == die.sides and 0 in die.faces:
            face = 0  # a face marked 10 or 100 counts as zero
        check_face(die, face, token)
        return face

    @property
    def at_named_rating(self) -> bool:
        return bool(self.tokens) and "=" in self.tokens[0].text

    def ratings(self, question: Rate) -> list[tuple[Need, Rating]]:
        """Take as many ratings as the line has. After one such as `BR=5`, bare numbers are left as dice."""
        lacking, named = list(question.needs), False
        given: list[tuple[Need, Rating]] = []
        while lacking and self.tokens and (self.at_named_rating or not named):
            at_a_word = not self.at_named_rating and self.tokens[0].word.isalpha()
            if given and at_a_word and type(lacking[0].scale) is Scale:
                break  # the word is a decision: the player skipped ratings that may not be needed
            named = self.at_named_rating
            given.append(self._rating(lacking))
            lacking.remove(given[-1][0])
        return given

    def _rating(self, needs: list[Need]) -> tuple[Need, Rating]:
        """Take one rating: the one that `BR=5` or `R2.BR=5` names, or else the first that is lacking."""
        token = self.tokens.pop(0)
        if token is self._unread_dice:
            raise Unreadable("That is more dice than the roll takes. A rating stands apart.", token.span)
        need, value = needs[0], rating_value(plain_dashes(token.text))
        if named := read_rating(plain_dashes(token.text)):
            name, value = named
            matches = [need for need in needs if name in (str(need), need.scale.name, *need.scale.aliases)]
            if not matches:
                raise Unreadable(f"{name} is not a rating that is being asked for.", token.span)
            need = matches[0]
        while self.tokens and need.scale.goes_on(str(value), self.tokens[0].text):
            value = f"{value},{self.tokens.pop(0).text}"
        with pointing_at(token.span):
            return need, need.scale.checked(value)

    def refuse_surplus(self) -> None:
        if self.tokens:
            left = joined(self.tokens)
            raise Unreadable(
                f"The play is complete without `{left.text}`, so the line was not entered.", left.span
            )
