"""How an action that changes the league is stored."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Concatenate, ParamSpec, TypeVar

from scorebook.actions.receipts import Receipt
from scorebook.league.league import League
from scorebook.refusals import Stale
from scorebook.store.stored_book import SCORER, StoredBook
from scorebook.support.signatures import taking_a_book

P = ParamSpec("P")
R = TypeVar("R", bound=Receipt)


def league_action(
    change: Callable[Concatenate[League, P], R],
) -> Callable[Concatenate[StoredBook, P], R]:
    """Makes a function of the league into one of a book, which stores its changes whole or not at all."""

    def action(book: StoredBook, /, *arguments: P.args, **keywords: P.kwargs) -> R:
        while True:
            receipt = change(league := League(book), *arguments, **keywords)
            with suppress(Stale):  # another writer changed the league first, so do it again
                sealed = league.sealed(book.stamp(SCORER, change.__name__.replace("_", " ")))
                if sealed and not book.is_a_rehearsal:
                    book.store.append(sealed)
                return replace(receipt, notices=receipt.notices + league.notices)

    return taking_a_book(action, change)
