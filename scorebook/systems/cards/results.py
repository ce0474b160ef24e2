"""From a result as a card writes it to the line that is scored in the situation at hand."""

import re
from collections.abc import Hashable
from dataclasses import replace

from scorebook.baseball.field import BASE_CODES, HOME
from scorebook.baseball.legality import check_play
from scorebook.baseball.play import Play, Result
from scorebook.notation.read_play import read_typed
from scorebook.notation.spellings import usual_result
from scorebook.notation.tokens import Token, joined, tokenize
from scorebook.notation.unread import unread_part
from scorebook.refusals import Refusal, Unreadable
from scorebook.systems.line_start import Opening, read_opening
from scorebook.systems.plain import PLAIN
from scorebook.systems.system import System
from scorebook.systems.tabletop import Tabletop

_EVERY_RUNNER = re.compile(r"(?i) runners \+ ?([1-3])$")
_ADVANCE = re.compile(r"([123])[-X][1-4H]")
_SAME_CARD = {"W": "BB", "HP": "HBP", "KL": "K", "HR7": "HR", "HR8": "HR", "HR9": "HR"}
_OUTS = (Result.OUT, Result.FIELDERS_CHOICE)


def check_result(text: str, system: System) -> None:
    """Refuse text that is no result in any situation."""
    if (call := system.call(text.lower())) and call.starts:
        return
    if not (tokens := tokenize(_EVERY_RUNNER.sub("", text))):
        raise Unreadable("A result is missing.")
    tokens = usual_result(tokens, system.is_card)
    if len(tokens) == 1 and system.is_card(tokens[0].code):
        system.check_card(tokens[0].code)
        return
    if tokens[0].text.isdigit():
        raise Unreadable(f"{tokens[0].text} is only a number. An out is written as in 6-3 or F8.")
    written, rest = read_typed(tokens)
    if rest:
        raise Unreadable(f"`{joined(rest).text}` means nothing in {text}.")
    if unread := unread_part(tokens, written):
        raise Unreadable(f"{unread.text} means nothing in {text}.")


def is_for_the_charts(text: str, system: System) -> bool:
    tokens = usual_result(tokenize(text), system.is_card)
    return len(tokens) == 1 and system.is_card(tokens[0].code)


def line_for(result: str, system: System, table: Tabletop) -> str:
    """Return a result as a line for these bases, or refuse it if it cannot be played here.

    A card speaks of runners who may not be there, and its `runners +1` moves every one who is.
    """
    if (known := system.remembered.get(key := (line_for, result, *_situation(table)))) is not None:
        return str(known)
    every = _EVERY_RUNNER.search(result)
    head, *rest = _EVERY_RUNNER.sub("", result).upper().split() or [""]
    bases = {word: int(match[1]) for word in rest if (match := _ADVANCE.match(word))}
    alone = " ".join([head, *(word for word in rest if word not in bases)])
    moves = [word for word, base in bases.items() if base in table.occupied]
    if every:
        others = (base for base in table.runners if base not in bases.values())
        moves += (f"{base}-{BASE_CODES[min(base + int(every[1]), HOME)]}" for base in others)
    if moves and table.outs == 2 and (play := play_of(alone, table)) and play.outs:
        moves = []
    line = " ".join([alone, *moves])
    if _is_the_same_for_all(opening_of(line, system, table)):
        system.remembered[key] = line
    return line


def _situation(table: Tabletop) -> tuple[Hashable, ...]:
    return (
        table.outs,
        table.occupied,
        table.calls,
        table.options.get("sacrifice_fly"),
        table.options.get("paper"),
    )


def _is_the_same_for_all(opening: Opening) -> bool:
    """Whether the outs, bases and calls alone decide how a line is read, so that it can be remembered."""
    play = opening.built.play if opening.built else None
    return not opening.calls and not (play and 0 < play.hit_value < HOME and not play.fielder)


def opening_of(line: str, system: System, table: Tabletop) -> Opening:
    """Read a line that the cards gave, as if it had been typed by a player who read them himself."""
    if known := system.remembered.get(key := (opening_of, line, *_situation(table))):
        return Opening(table, [], known.card, known.built, None, True, known.text, [], [*known.notices])
    as_if_typed = replace(table, options={**table.options, "cards": "table"})
    opening = read_opening(tokenize(line), system, as_if_typed)
    if opening.rest or (opening.card is None and opening.built is None):
        raise Unreadable(f"`{line}` is not a result.")
    if opening.built:
        check_play(opening.built.play, table.outs, table.occupied, table.fly_rule)
    if _is_the_same_for_all(opening):
        system.remembered[key] = opening
    return replace(opening, table=replace(table, calls=opening.table.calls), from_cards=True)


def is_advance(token: Token, table: Tabletop) -> bool:
    """Whether a token moves a runner who is on base, as `1-3` does."""
    match = _ADVANCE.match(token.code)
    return match is not None and int(match[1]) in table.occupied


def play_of(line: str, table: Tabletop) -> Play | None:
    """Return the play that a result is with no chart to carry it further, or None if it is not one."""
    try:
        built = read_opening(tokenize(line.replace("S+", "S")), PLAIN, table).built
    except Refusal:
        return None
    return built.play if built else None


def are_alike(card: str, typed: str, system: System, table: Tabletop) -> bool:
    """Whether a typed result is the card's. It may say more, as `6-4-3` does for `G6`."""
    if system.is_card(card) and system.is_card(typed):
        return _SAME_CARD.get(card, card) == _SAME_CARD.get(typed, typed)
    given, scored = play_of(card, table), play_of(typed, table)
    if given is None or scored is None:
        return card == typed or bool(scored and system.card_for(scored) == card)
    # Only a chart can make an error of a card's out.
    outs = (*_OUTS, Result.ERROR) if system.is_card(card) else _OUTS
    if given.result is not scored.result and not (given.result in outs and scored.result in outs):
        return False
    pairs = ((given.fielder, scored.fielder), (given.ball, scored.ball))
    return all(first == second for first, second in pairs if first and second)
