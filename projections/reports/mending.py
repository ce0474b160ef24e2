"""Putting a play right by tapping: what can be changed in it, and what a line would do."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from projections.game.names import Names
from projections.game.narration import narrate
from projections.live.open_question import Asked, Faces, asked, dice_of
from projections.live.pad import Pad, pad_of
from projections.reports.account import Tone, account
from scorebook.actions.entering import enter_line
from scorebook.baseball.field import Side
from scorebook.entry.given import Given, WhichRoll, given_in
from scorebook.entry.seats import open_request
from scorebook.entry.tapping import tapped_line
from scorebook.entry.wanting import Wanting
from scorebook.game.cells import this_pitch
from scorebook.game.charts_in_play import open_turn
from scorebook.game.events import DiceRolled
from scorebook.game.history import History
from scorebook.game.replay import turn_endings
from scorebook.notation.amendment import amendment_line
from scorebook.refusals import Refusal
from scorebook.store.stored_book import StoredBook
from scorebook.support.words import capitalized, sentence

USUAL_REASON = "put right by the scorer"
BLANK = "_"  # where an answer goes in a line


@dataclass(frozen=True)
class Changeable:
    """One of a play's throws or decisions. The new one takes the place of the blank in `line`."""

    title: str
    was: str
    line: str
    dice: list[Faces]
    shown: list[int]  # the face that each row of `dice` had
    choices: list[str]


@dataclass(frozen=True)
class Mendable:
    play: str
    text: str
    pad: Pad
    answers: list[Changeable]


@dataclass(frozen=True)
class Trial:
    """What `line` would do. With a `problem` it is not whole: it needs an answer, a result or another way."""

    line: str
    version: int  # of the game that it was tried in
    said: list[str] = field(default_factory=list)
    consent: str = ""  # who must allow it
    problem: str = ""
    asked: Asked | None = None
    pad: Pad | None = None
    ways: dict[str, str] = field(default_factory=dict)


def mendable(history: History, play: str) -> Mendable:
    closing = history.play(play)
    answers = list(map(_changeable, given_in(history, this_pitch(closing.before.pending))))
    return Mendable(play, narrate(closing, Names(history.game)), pad_of(closing.before), answers)


def _changeable(given: Given) -> Changeable:
    if made := given.decision:
        return Changeable(made.question, made.choice, given.written(BLANK), [], [], list(made.choices))
    thrown = [die for roll in given.rolls for die in (*roll.dice, *filter(None, [roll.if_needed]))]
    dice, shown = thrown[: len(given.faces)], list[int]()
    for die, face in zip(dice, given.faces, strict=True):
        shown += divmod(face % 100, 10) if die.sides == 100 else [face]
    title, was = capitalized(given.rolls[0].purpose), " ".join(map(str, given.faces))
    return Changeable(title, was, given.written(BLANK), dice_of(dice), shown, [])


def mending_line(
    book: StoredBook,
    game: str,
    play: str,
    line: str,
    runners: Sequence[str],
    *,
    dispute: str = "",
    replays: bool = True,
) -> str:
    """Write the line that changes a play. The last result takes a `fix`, which leaves no footnote."""
    history = book.history(game)
    closing = history.play(play)
    line = tapped_line(line, runners, closing.before.state.occupied)
    is_last = closing is [*turn_endings(history)][-1] and not history.open_turn
    if is_last and not dispute and line.split()[:1] not in (["strike"], ["resume"], ["before"], ["after"]):
        with suppress(Refusal):
            if not enter_line(book, game, f"fix {line}", dry_run=True).history.open_turn:
                return f"fix {line}"
    head = f"uphold {dispute}" if dispute else f"amend {play}"
    return amendment_line(head, [line], USUAL_REASON, replays=replays)


def try_line(
    book: StoredBook,
    game: str,
    line: str,
    runners: Sequence[str] = (),
    *,
    answer: str = "",
    manager: Side | None = None,
) -> Trial:
    """Say what a line would do, and write nothing. `answer` is for what it was last found to want."""
    history = book.history(game)
    if not answer:
        line = tapped_line(line, runners, history.game.state.occupied)
    try:
        proposal = enter_line(book, game, line, dry_run=True)
    except WhichRoll as which:
        start, end = which.typed.span
        ways = {f"For {purpose}": line[:start] + own + line[end:] for own, purpose in which.ways.items()}
        return Trial(line, history.version, problem=which.question, ways=ways)
    except Wanting as wanting:
        if answer and wanting.game and wanting.amendment:
            answered = wanting.line_with(tapped_line(answer, runners, wanting.game.state.occupied))
            return try_line(book, game, answered, manager=manager)
        return _wanted(line, history.version, wanting)
    told = [own for own in account(proposal) if not own.text.startswith(("Amended.", "Dispute "))]
    said = [
        own.on_a_page for tone in (Tone.EVENT, Tone.NOTICE, Tone.REPORT) for own in told if own.tone is tone
    ]
    rolls = (entry.event for entry in proposal.entries if isinstance(entry.event, DiceRolled))
    if any(roll.drawn and not roll.kept_from for roll in rolls):
        said = ["The program will roll the dice when this is entered."]
    elif (turn := proposal.history.open_turn) and turn.question:
        said.append(f"The play goes on: {asked(proposal.history.game, turn, []).text}")
    asks = manager and open_request(enter_line(book, game, line, manager=manager, dry_run=True).history)
    return Trial(
        line, history.version, said, history.game.team(manager.other).name if manager and asks else ""
    )


def _wanted(line: str, version: int, wanting: Wanting) -> Trial:
    game = wanting.game if wanting.amendment else None
    if game and not wanting.ways and (turn := open_turn(game)):
        return Trial(
            line, version, problem=f"Play {wanting.address} now needs more.", asked=asked(game, turn, [])
        )
    # Advice on what to type is of no use beside the keys.
    sentences = wanting.problem.replace("`", "").replace(", so nothing was written", "").split(". ")
    problem = sentence(
        ". ".join(own for own in sentences if not re.search(r"\b(type|write)\b|, as in", own, re.I))
    )
    return Trial(line, version, problem=problem, pad=pad_of(game) if game else None, ways=wanting.ways)
