"""Lays out a team's page."""

from typing import Any

from projections.render.document import Cell, Document, Heading, Paragraph, Reference, Table
from projections.render.figures import as_data
from projections.render.roster import availability_lines
from projections.render.schedule import dates_table
from projections.render.season import stats_document
from projections.season.scope import Scope
from projections.season.team import TeamPage
from scorebook.support.words import ordinal


def team_page_document(page: TeamPage) -> Document:
    document: Document = [Heading(f"{page.name}, {page.season}")]
    if (line := page.standing) and line["G"]:
        record = "-".join(str(line[result]) for result in "WLT" if line[result] or result != "T")
        where = f" in {line['division']}" if line["division"] else ""
        document.append(
            Paragraph(
                [f"{record}, {ordinal(line['place'])}{where}. Runs: {line['R']} for, {line['RA']} against."]
            )
        )
    if page.today and (men := availability_lines(page.today)):
        document += [Heading("Roster", 2), _roster_table([man for man in men if man["with_team"]])]
        absences = [f"{man['name']} {man['why']}." for man in men if man["why"]]
        document += [
            Heading(f"Who cannot play on {page.today.squad.day.date}", 2),
            Paragraph(absences or ["Everyone can."]),
        ]
        moves = [f"{own.date}: {own.text}" for own in reversed(page.transactions)]
        document += [Heading("Transactions", 2), Paragraph(moves or ["None."])]
    for kind, lines in (("batting", page.batting), ("pitching", page.pitching)):
        if lines:
            without_team = [{key: own for key, own in line.items() if key != "team"} for line in lines]
            document += [Heading(kind.title(), 2), *stats_document(kind, without_team, Scope())[1:]]
    return (
        [*document, Heading("Schedule and results", 2), dates_table(page.games)] if page.games else document
    )


def _roster_table(men: list[dict[str, Any]]) -> Table:
    rows = [
        [
            Cell(man["name"], Reference.PLAYER, man["id"]),
            man["job"] or man["position"],
            f"{man['used']} of {man['limit']} {man['figure']}" if man["figure"] else "no limit",
            "" if man["available"] else "out",
        ]
        for man in men
    ]
    return Table(["Name", "Pos", "Use", "Status"], rows, 4)


def team_page_json(page: TeamPage) -> dict[str, Any]:
    own = {key: value for key, value in vars(page).items() if key != "today"}
    figures = {"batting": as_data(page.batting), "pitching": as_data(page.pitching)}
    return own | figures | {"roster": availability_lines(page.today) if page.today else []}
