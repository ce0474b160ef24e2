"""`scorebook demo`: a bundled game, scored line by line in a scratch book."""

from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

import projections
from cli.commands import command
from cli.prompt.asides import card_grid
from cli.prompt.desk import Desk
from scorebook.actions.new_game import NewGame
from scorebook.actions.starting import start_game
from scorebook.store.stored_book import StoredBook


def score_demo(book: StoredBook) -> Desk:
    desk = Desk(book, start_game(book, NewGame("otters", "foxes", "percentile", "demo")).history.id)
    for line in (files("cli.commands") / "demo-game.txt").read_text("utf-8").splitlines():
        desk.take(line)
    return desk


@command("demo")
def demo() -> None:
    """Score a sample game in a scratch book, and show its reports.

    Example: scorebook demo
    """
    with TemporaryDirectory() as scratch, StoredBook(Path(scratch, "demo.db")) as book:
        history = score_demo(book).history
    log, box = projections.log_report(history), projections.box_report(history)
    print(log.written(), card_grid(history), box.written(), sep="\n\n")
