"""A team's cards, and the rules and charts of their game, as a PDF to print."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from projections.drawing.paper import Paper
from projections.drawing.printing import Printer
from projections.live.cardset import PITCHING, Man
from projections.live.printed_cards import PrintedCard, blocks_of, printed_card
from projections.render.data import as_json
from projections.render.document import Heading, Paragraph, Table
from projections.reports.card import CardFile, lacking_fonts
from projections.reports.cardset import cardset_of
from projections.reports.rules import rules_document
from projections.scoring.printed import printed
from projections.season.scope import Line, Scope
from projections.season.totals import totals
from projections.tables.season_tables import SEASON_TABLES
from scorebook.actions.rules import Rules
from scorebook.files.use_columns import use_cells
from scorebook.league.league import League
from scorebook.league.real_ids import real_ids, unsigned_real_players
from scorebook.league.roster import Roster
from scorebook.refusals import Refusal, Remedy, one_of
from scorebook.store.stored_book import StoredBook
from scorebook.support.signatures import checked
from scorebook.support.words import some_of
from scorebook.systems.cards.at_bat import GAME, PARK
from scorebook.systems.cards.layout import read_layout
from scorebook.systems.charts import Cell, chart_cells
from scorebook.systems.system import System

_MOST_COLUMNS = 7
_FIGURES = {
    "batting": ("PA", "AVG", "OBP", "SLG", "HR", "RBI", "SB"),
    "pitching": ("W", "L", "SV", "ERA", "IP", "SO"),
}


@checked
def printed_cards(
    book: StoredBook,
    team: str,
    *,
    season: str | None = None,
    rules: Rules | None = None,
    paper: str = Paper.LETTER,
    with_rules: bool = True,
    fonts: Sequence[Path] = (),
    system_fonts: bool = True,
) -> CardFile:
    """The cards, nine to a page, and then the rules. In a replay, all who played for the team are there."""
    cardset, roster = cardset_of(league := League(book), team, season, rules)
    system, settings = cardset.system, league.settings(roster.season)
    real, signed = league.real_record(settings.replay_of), league.signed(roster.season)
    traded = {key: signed[key] for key in unsigned_real_players(roster, real) if key in signed}
    men = cardset.men(Roster(roster.team, roster.name, roster.season, {**roster.members, **traded}))
    if not any(map(_has_a_card, men)) and any(
        table.owner not in (GAME, PARK) for table in cardset.tables.values()
    ):
        raise Refusal(f"No {system.name} card of {roster.title} is known.", remedy=Remedy.MAKE_CARDS)
    lines, ids = (
        _real_lines(book, settings.replay_of),
        real_ids((man.member for man in men), real, roster.team),
    )
    own = {man.member.id: lines[_table(man)].get(ids.get(man.member.id, ""), {}) for man in men}
    men = sorted(men, key=lambda man: _place_in_the_pack(man, own[man.member.id]))
    cards = [printed_card(man, system, _figures(man, own[man.member.id])) for man in men]
    shared = [(card.table.owner, blocks_of(card, system)) for card in cardset.shared.values()]
    if parks := [block for owner, blocks in shared if owner == PARK for block in blocks]:
        cards.append(PrintedCard(roster.name, "the ballpark", blocks=parks))
    house = settings.house_cells if settings.rules == system.name else {}
    model = {
        "title": " ".join(filter(None, (settings.replay_of or roster.season, roster.name))),
        "game": system.title,
        "paper": "a4" if one_of(Paper, paper) is Paper.A4 else "us-letter",
        "cards": cards,
        "rules": list(_passages(system, house)) if with_rules else [],
        "charts": [block for owner, blocks in shared if owner == GAME and with_rules for block in blocks],
    }
    printer, data = Printer(fonts, system_fonts=system_fonts), as_json(model)
    notices = lacking_fonts(printer.lacking(data))
    if unknown := [
        card.name for card in cards if any("?" in row for block in card.blocks for row in block.rows)
    ]:
        notices.append(f"Cells that are not known are printed as ?, for {some_of(unknown)}.")
    return CardFile(printer.cards(data), notices)


def _has_a_card(man: Man) -> bool:
    return any(any(card.sources) for card in man.cards.values())


def _table(man: Man) -> str:
    return "pitching" if man.roles[0] == PITCHING else "batting"


def _real_lines(book: StoredBook, season: str | None) -> dict[str, dict[str, Line]]:
    """Return each man's batting and pitching in a real season."""
    if season is None:
        return {table: {} for table in _FIGURES}
    return SEASON_TABLES.read(
        book,
        lambda db: {t: {line["player_id"]: line for line in totals(db, t, Scope(season))} for t in _FIGURES},
    )


def _place_in_the_pack(man: Man, line: Line) -> tuple[bool, int]:
    """Batters come before pitchers, and those who played most come first."""
    played = line or man.member.real
    return man.roles[0] == PITCHING, -(played.get("outs") or played.get("PA") or 0)


def _figures(man: Man, line: Line) -> list[tuple[str, str]]:
    if line:
        return [(column, str(printed(column, line.get(column)))) for column in _FIGURES[_table(man)]]
    wanted = ("G", "GS", "SV", "ERA", "IP") if man.roles[0] == PITCHING else ("PA", "AB", "OPS")
    cells = use_cells(man.member)
    return [(column, cells[column].removeprefix("0") or "0") for column in wanted if column in cells]


def _passages(system: System, house: Mapping[str, Cell]) -> Iterator[dict[str, Any]]:
    """Yield the rules in the definition's own words; or with none, its summary and the charts it leads to."""
    passages = read_layout(system.definition).how_to_play
    for passage in passages:
        width = max(map(len, passage.chart), default=0)
        chart = [[*row, *[""] * (width - len(row))] for row in passage.chart if row]
        yield {"title": passage.title, "text": passage.text, "chart": chart}
    title = ""
    for block in () if passages else rules_document(system)[1:]:
        if isinstance(block, Heading):
            title = block.text
        elif isinstance(block, Paragraph):
            yield {"title": "The at-bat", "text": list(block.lines), "chart": []}
        elif isinstance(block, Table) and title != "Options":
            rows = [[str(cell).replace("_", " ") for cell in row] for row in (block.headings, *block.rows)]
            yield {"title": title, "text": [], "chart": rows}
    charts: dict[str, dict[str, str]] = defaultdict(dict)
    for path, says in (house if passages else chart_cells(system.charts_with(house))).items():
        name, _, cell = path.replace("_", " ").partition(".")
        charts[name][cell] = str(says)
    for name, cells in charts.items():
        yield {
            "title": f"{'House chart' if passages else 'Chart'}: {name}",
            "text": [],
            "chart": _grid(cells),
        }


def _grid(cells: Mapping[str, str]) -> list[list[str]]:
    """Lay a chart out with the last part of each cell's name as its column, or else as a list."""
    rows: dict[str, dict[str, str]] = defaultdict(dict)
    for cell, says in cells.items():
        row, _, column = cell.rpartition(".")
        rows[row.replace(".", ", ")][column] = says
    columns = list(dict.fromkeys(column for own in rows.values() for column in own))
    if len(rows) == 1:
        return [["", "Says"], *([cell.replace(".", ", "), says] for cell, says in cells.items())]
    if len(columns) > _MOST_COLUMNS:
        return [["", "Says"], *([row, "; ".join(map(": ".join, own.items()))] for row, own in rows.items())]
    return [
        ["", *columns],
        *([row, *(own.get(column, "") for column in columns)] for row, own in rows.items()),
    ]
