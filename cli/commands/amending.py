"""The commands that amend a game and dispute a play. Each is one of the prompt's lines."""

from dataclasses import dataclass
from typing import Annotated

import typer

from cli.commands import command
from cli.commands.options import GameArgument
from cli.output import tell
from cli.prompt.desk import say
from projections.reports.account import account, dry_run_notice
from scorebook.actions.entering import enter_line
from scorebook.baseball.team import checked_name
from scorebook.notation.amendment import amendment_line
from scorebook.store.stored_book import SCORER, StoredBook

_LINE = "The right result, dice or decision; or: before LINE, after LINE, sub ..., strike, resume, rate ..., "
_LINE += "name A as B."


@dataclass(frozen=True)
class AmendmentOptions:
    reason: Annotated[str, typer.Option("--reason", metavar="TEXT", help="Why. It stays on the record.")]
    also: Annotated[
        list[str] | None,
        typer.Option("--and", metavar="'PLAY LINE'", help="Another change, made with it. Repeatable."),
    ] = None
    shifting: Annotated[bool, typer.Option("--shifting", help="Let later plays change half-innings.")] = False
    replaying: Annotated[
        bool, typer.Option("--replaying", help="Play later plays again from their own dice.")
    ] = False
    by: Annotated[str | None, typer.Option("--by", metavar="NAME", help="Who does this.")] = None
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Print what would change; write nothing.")] = (
        False
    )

    def enter(self, book: StoredBook, game: str, head: str, first: str) -> None:
        parts = [first, *(self.also or ())]
        line = amendment_line(head, parts, self.reason, may_move=self.shifting, replays=self.replaying)
        seat = checked_name(self.by) if self.by else SCORER
        say(account(proposal := enter_line(book, game, line, seat=seat, dry_run=self.dry_run)))
        if self.dry_run:
            tell(dry_run_notice(proposal))


@command("amend")
def amend(
    book: StoredBook,
    game: GameArgument,
    play: Annotated[
        str, typer.Argument(metavar="PLAY", help="A number such as 12 or 12a, a change such as s2, or start.")
    ],
    line: Annotated[list[str], typer.Argument(metavar="LINE", help=_LINE)],
    amending: AmendmentOptions,
) -> None:
    """Change, insert or strike a play or substitution; correct a name or rating; or resume from a play.

    Example: scorebook amend g1 12 "S9" --reason "We misread the card"
    """
    amending.enter(book, game, "amend", " ".join([play, *line]))


@command("dispute")
def dispute(
    book: StoredBook,
    game: GameArgument,
    play: Annotated[
        str, typer.Argument(metavar="PLAY", help="A play's number; to close one, its own address will do.")
    ],
    amending: AmendmentOptions,
    uphold: Annotated[
        str | None,
        typer.Option(metavar="LINE", help="Close it with this amendment; '' if that is made already."),
    ] = None,
    deny: Annotated[bool, typer.Option("--deny", help="Close it, and let the play stand.")] = False,
) -> None:
    """Raise a dispute on a play, or close it as upheld or denied.

    Example: scorebook dispute g1 12 --by Sam --reason "The roll was 37"
    """
    if deny and uphold is not None:
        raise typer.BadParameter("A dispute is upheld or denied, and not both.")
    if uphold is None and not deny and not amending.by:
        raise typer.BadParameter("Say who raises the dispute.", param_hint="--by")
    if uphold is None and (amending.also or amending.shifting or amending.replaying):
        raise typer.BadParameter("--and, --shifting and --replaying go with --uphold.")
    if uphold is not None:
        amending.enter(book, game, f"uphold {play}", uphold)
    else:
        amending.enter(book, game, f"deny {play}" if deny else f"dispute {play} by {amending.by}", "")
