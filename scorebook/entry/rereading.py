"""Reading a play's cards again, for a `fix` or an amendment: with other dice, or with a cell put right."""

from scorebook.entry.cells import give_cell, take_cell
from scorebook.entry.draft import Draft
from scorebook.entry.given import without_last_sames
from scorebook.entry.plays import read_cards
from scorebook.game.cells import held_line, table_named
from scorebook.game.events import CardsBegun, CellGiven, CellRead, Corrected, LogEntry
from scorebook.notation.tokens import Token, joined, tokenize
from scorebook.refusals import Impossible, Refusal, Unreadable
from scorebook.systems.answers import AUTO, SAME, Answers
from scorebook.systems.cards.addresses import covers


def read_again(
    draft: Draft, correction: Corrected, stage: list[LogEntry], play: list[LogEntry], tokens: list[Token]
) -> bool:
    """Strike a reading and its play and make them again, or return False if the tokens are a new result.

    Dice that are not typed again are kept.
    """
    reads = [entry for entry in stage if isinstance(entry.event, CellRead)]
    is_dice = tokens[0].text.isdigit() or tokens[0].word in (AUTO, SAME)
    mended: CellRead | None
    if tokens[0].word == "cell":
        mended, tokens = _named_cell(draft, reads, tokens[0], tokens[1:])
    else:
        mended = _typed_cell(draft, reads, tokens)
    if not stage or not (mended or is_dice):
        return False
    begun, held = stage[0].event, held_line(stage)
    assert isinstance(begun, CardsBegun)
    versions = {entry.version for entry in (*stage, *play) if not isinstance(entry.event, Corrected)}
    draft.add(correction.changed(strikes=tuple(sorted(versions))))
    if mended:
        answers = Answers(tokens)
        give_cell(draft, mended.owner, mended.table, mended.cell, take_cell(draft, mended.table, answers))
        tokens = answers.tokens or [Token(own.text, (0, 0)) for own in tokenize(held.text if held else "")]
    draft.rolls_afresh = not mended
    read_cards(draft, begun.call, without_last_sames(tokens), keeping=mended is not None)
    return True


def _named_cell(
    draft: Draft, reads: list[LogEntry], word: Token, tokens: list[Token]
) -> tuple[CellRead, list[Token]]:
    """Return the cell that `cell [TABLE] TEXT` means: with no table, the last read that could say it."""
    cells = [entry.event for entry in reversed(reads) if isinstance(entry.event, CellRead)]
    if not cells:
        raise Impossible("That play read no cell.", word.span)
    if not tokens:
        raise Unreadable("Give what the cell says, as in: cell S8.", word.span)
    for cell in cells if tokens[1:] else ():
        if tokens[0].word in (cell.table, cell.table.partition("_")[0]):
            return cell, tokens[1:]
    return next((cell for cell in cells if _could_say(draft, cell, tokens)), cells[0]), tokens


def _could_say(draft: Draft, cell: CellRead, tokens: list[Token]) -> bool:
    try:
        table_named(draft.game, cell.table).read_cell(joined(tokens).text)
    except Refusal:
        return False
    return True


def _typed_cell(draft: Draft, reads: list[LogEntry], tokens: list[Token]) -> CellRead | None:
    """Return the cell that was last typed for this play, if the tokens could be what it really says."""
    raw = draft.history.raw
    for version, read, _ in reversed(reads):
        if version <= len(raw) and isinstance(read, CellRead) and _was_typed(raw[:version], read):
            return read if _could_say(draft, read, tokens) else None
    return None


def _was_typed(raw: tuple[LogEntry, ...], read: CellRead) -> bool:
    """Whether the line that read a cell, which is the last of these events, also gave it."""
    line = (entry.event for entry in raw[-1 - raw[-1].stamp.part :])
    given = (event for event in line if isinstance(event, CellGiven))
    return any(
        (own.owner, own.table) == (read.owner, read.table) and covers(own.cell, read.cell) for own in given
    )
