"""The task that works out a play's odds, with no game."""

from typing import Annotated

from cli.web.office.task import Ask, Box, Done, Rules, task
from projections.reports.odds import odds_report
from scorebook.actions.matchups import rules_and_matchup
from scorebook.actions.receipts import Receipt
from scorebook.entry import calculator
from scorebook.store.stored_book import StoredBook

WORKING_OUT = "Away from the game"
_NAMED = "For a whole at-bat from the cards. Write the team, a colon and the name: otters:Ashby."


@task(WORKING_OUT, "odds", "Work out the odds", "Show the odds")
def work_out_odds(
    book: StoredBook,
    rules: Rules = None,
    line: Annotated[str, Ask("The play", hint="With any decisions and dice, as in S8 send throw.")] = "",
    outs: Annotated[int, Ask("Outs", Box.NUMBER)] = 0,
    runners: Annotated[str, Ask("Runners", hint="The bases that are taken: 13 is first and third.")] = "",
    ratings: Annotated[
        tuple[str, ...], Ask("Ratings", Box.LINES, "One to a line, as in R2.BR=5 or CF.AR=10.")
    ] = (),
    batter: Annotated[str | None, Ask("Batter", hint=_NAMED, seldom=True)] = None,
    pitcher: Annotated[str | None, Ask("Pitcher", hint="Written in the same way.", seldom=True)] = None,
    park: Annotated[str | None, Ask("Whose ballpark", Box.TEAM, seldom=True)] = None,
    season: Annotated[str | None, Ask("Season", Box.SEASON, seldom=True)] = None,
    options: Annotated[tuple[str, ...], Ask("House rules", Box.LINES, "One to a line.", seldom=True)] = (),
) -> Done:
    """Each way that a play can come out, with its exact chance. A decision that you leave out is made as by
    a team with no manager. Nothing is written to the book.
    """
    occupied = calculator.read_runners(runners)
    system, matchup = rules_and_matchup(
        lambda: book, rules, batter=batter, pitcher=pitcher, park=park, season=season
    )
    plays = calculator.resolve(
        line, rules=system, matchup=matchup, outs=outs, runners=occupied, ratings=ratings, options=options,
        auto=True,
    )  # fmt: skip
    return Done(Receipt(f"The odds under {system.title}."), report=odds_report(plays, occupied).written())
