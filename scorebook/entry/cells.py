"""Typing what a cell says: as the answer to the open question, or with `cell` at any time."""

from scorebook.entry.draft import Draft
from scorebook.game.cells import owner_of, table_named
from scorebook.game.charts_in_play import system_of
from scorebook.game.effective import struck
from scorebook.game.events import CellGiven, CellRead, Owner
from scorebook.game.fold import Game
from scorebook.game.history import History
from scorebook.game.replay import card_endings
from scorebook.notation.tokens import Token, joined
from scorebook.refusals import Impossible, Refusal
from scorebook.store.stored_book import StoredBook
from scorebook.support.words import listed
from scorebook.systems.answers import Answers
from scorebook.systems.cards.addresses import covers, read_ranges
from scorebook.systems.procedure import CellReader, Look


def known_cell(draft: Draft, owner: Owner, table: str, cell: str) -> str | None:
    return _known(draft.book, draft.history, draft.game, owner, table, cell)


def cell_reader(book: StoredBook | None, history: History) -> CellReader:
    """Return a function that says what is known of a cell, in the game as it stands."""
    game = history.game
    return lambda look: _known(book, history, game, owner_of(game, look.holder), look.table, look.cell)


def _known(
    book: StoredBook | None, history: History, game: Game, owner: Owner, table: str, cell: str
) -> str | None:
    from scorebook.entry import known_cells  # a game with no cards need not load the league

    return known_cells.known_cell(book, history, game, owner, table_named(game, table), cell)


def take_cell(draft: Draft, table: str, answers: Answers) -> str:
    """Take the most tokens that can be a cell of the table, and return the cell as it is kept."""
    read, tokens = table_named(draft.game, table).read_cell, answers.tokens
    # A word after a comma or a slash belongs to the cell, so the cell cannot end before it.
    ends = [count for count in range(1, len(tokens) + 1) if count == len(tokens) or _may_end(tokens, count)]
    for count in reversed(ends):
        try:
            says = read(joined(tokens[:count]).text).text
        except Refusal as refusal:
            if count == ends[0]:
                refusal.span = joined(tokens[:count]).span
                raise
        else:
            break
    del tokens[:count]
    return says


def _may_end(tokens: list[Token], count: int) -> bool:
    """Whether a cell may end after so many tokens: before dice, `auto` or a named rating, but no split."""
    following = tokens[count]
    is_answer = following.text.isdigit() or following.word == "auto" or "=" in following.text
    return is_answer and not any(mark in token.text for token in tokens[count:] for mark in ",;/")


def give_cell(draft: Draft, owner: Owner, table: str, cell: str, says: str) -> None:
    """Record what a cell says, and name the plays that have read it otherwise."""
    was = None
    if ".." in cell:
        _check_unsaid(draft, owner, table, cell, says)
    else:
        was = known_cell(draft, owner, table, cell)
    draft.add(CellGiven(owner=owner, table=table, cell=cell, says=says, was=was))
    if was is None or was == says:
        return
    gone, plays = struck(draft.after().raw), dict[str, list[str]]()
    for closing in (own for own in card_endings(draft.history) if own.entry.version not in gone):
        for _, read, _ in closing.before.pending:
            if isinstance(read, CellRead) and (read.owner, read.table, read.cell) == (owner, table, cell):
                plays.setdefault(read.says, []).append(closing.number)
    plays.pop(says, None)
    for text, numbers in plays.items():
        which = f"Plays {listed(numbers)} read" if numbers[1:] else f"Play {numbers[0]} read"
        how = f"amend {numbers[0]} cell {table} {says} because REASON"
        draft.notices.append(f"{which} that cell as {text}, and will stand. To read it again: {how}.")
    if draft.book:
        from scorebook.entry.known_cells import other_games_that_read

        before = CellRead(owner=owner, table=table, cell=cell, says=was)
        draft.notices += other_games_that_read(draft.book, draft.game, before)


def _check_unsaid(draft: Draft, owner: Owner, name: str, cells: str, says: str) -> None:
    """Refuse a range that would change a known cell. That is done one cell at a time, naming its plays."""
    table = table_named(draft.game, name)
    *front, last = cells.split()
    for row in (row for row in table.rows or () if covers(last, str(row))):
        cell = " ".join([*front, str(row)])
        if (known := known_cell(draft, owner, name, cell)) not in (None, says, table.default):
            raise Impossible(f"That range takes in {table.place(cell)}, which is known to say {known}.")


def _take_range(draft: Draft, question: Look, answers: Answers) -> str:
    """Take a range such as `00-30` from before what it says, and return its address, or else the cell's."""
    table, (first, *rest) = table_named(draft.game, question.table), answers.tokens
    ranges = read_ranges(first.text) or ()
    if not (rest and table.rows and len(ranges) == 1) or _can_say(draft, question.table, answers):
        return question.cell
    *front, row = question.cell.split()
    if not covers(ranges[0].key, row):
        raise Impossible(f"The range {first.text} does not take in row {row}.", first.span)
    del answers.tokens[0]
    return " ".join([*front, ranges[0].key])


def _can_say(draft: Draft, table: str, answers: Answers) -> bool:
    try:
        take_cell(draft, table, answers.copy())
    except Refusal:
        return False
    return True


def _check_no_call(draft: Draft, question: Look, token: Token) -> None:
    """Refuse `steal` from a player who thought of it after his roll, which would spoil the card for good."""
    system = system_of(draft.game)
    assert system.at_bat is not None
    call, codes = system.call(token.word), (*system.at_bat.tables[question.table].codes, *system.at_bat.codes)
    if call and not call.checks_a_card and token.code not in codes:
        advice = "Undo them first. If the card really says so, give it with the word cell."
        raise Impossible(f"{token.text} is a call, and the dice have been thrown. {advice}", token.span)


def answer_look(draft: Draft, question: Look, answers: Answers | None) -> bool:
    """Read a cell that is known, or else take it from the line. Return False if it has to be asked for."""
    owner, table = owner_of(draft.game, question.holder), question.table
    says = known_cell(draft, owner, table, question.cell)
    if says is None:
        if not answers:
            return False
        if side := draft.game.side_with(owner):
            draft.require_own(side, "That cell")
        _check_no_call(draft, question, answers.tokens[0])
        cells = _take_range(draft, question, answers)
        says = take_cell(draft, table, answers)
        give_cell(draft, owner, table, cells, says)
    draft.add(CellRead(owner=owner, table=table, cell=question.cell, says=says))
    return True
