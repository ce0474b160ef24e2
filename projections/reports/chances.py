"""What a play is worth: the run expectancies, and a game's chance of winning."""

from projections.game.win import chances
from projections.render.document import Document, Heading, Paragraph, Table
from projections.render.figures import data_table
from projections.render.win import chances_document, chances_table
from projections.reports.report import Report
from scorebook.baseball.expectancy import SITUATIONS, USUAL
from scorebook.game.history import History
from scorebook.league.expectancy import counted_in
from scorebook.league.league import League
from scorebook.league.team_names import season_called
from scorebook.refusals import Refusal, Remedy
from scorebook.store.stored_book import StoredBook
from scorebook.support.words import counted

_FEW = 100  # times, under which a figure can be a tenth of a run out


def chances_report(history: History) -> Report:
    """The home team's chance of winning after each play, and the game's turning points."""
    found = chances(history)
    return Report(lambda: chances_document(found), lambda: found, lambda: chances_table(found))


def expectancy_report(book: StoredBook, *, season: str | None = None) -> Report:
    """The runs to be expected from each of the 24 situations: in a season of the book, or else as usual."""
    lines: list[dict[str, object]] = [
        {"runners": runners, "outs": outs, "runs": round(runs, 3)}
        for (runners, outs), runs in zip(SITUATIONS, USUAL, strict=True)
    ]
    source, notices = "These are the usual figures, from the major leagues of 1982 and 2023.", []
    if season is not None:
        season = season_called(season, (league := League(book)).seasons())
        counts = counted_in(league, season)
        if not (plays := sum(own.times for own in counts)):
            raise Refusal(
                f"Season {season} has no finished half-inning to count.", remedy=Remedy.IMPORT_GAMES
            )
        for line, own in zip(lines, counts, strict=True):
            line |= {
                "runs": round(own.runs / own.times, 3) if own.times else line["runs"],
                "times": own.times,
            }
        source = f"These are counted from {plays:,} plays of season {season}."
        if never := sum(not own.times for own in counts):
            notices.append(
                f"The usual figure stands in for {counted(never, 'situation')} that never came up."
            )
        if few := sum(0 < own.times < _FEW for own in counts):
            notices.append(
                f"The figure is rough for {counted(few, 'situation')} that came up under {_FEW} times."
            )
    return Report(lambda: _grid(lines, source), lambda: lines, lambda: data_table(lines), notices)


def _grid(lines: list[dict[str, object]], source: str) -> Document:
    rows: dict[object, list[object]] = {}
    for line in lines:
        runners = "none" if line["runners"] == "0" else " ".join(str(line["runners"]))
        rows.setdefault(runners, [runners]).append(f"{line['runs']:.3f}")
    table = Table(["Runners on", "0 out", "1 out", "2 out"], list(rows.values()))
    return [Heading("Runs to the end of the inning"), table, Paragraph([source])]
