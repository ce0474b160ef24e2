"""The rules that a game can be played by: a list of them, a summary of one, and the check of a definition."""

from typing import Any

from projections.render.document import Document, Heading, Paragraph, Table
from projections.reports.report import Report
from scorebook.actions.rules import Rules
from scorebook.files.definition_file import definition_lines, read_definition
from scorebook.files.file import File, encoding_notices
from scorebook.league.league import League
from scorebook.league.rules import rules_named
from scorebook.refusals import Refusal
from scorebook.store.stored_book import StoredBook
from scorebook.support.words import counted, listed
from scorebook.systems import all_systems, system_defined_by, with_cards
from scorebook.systems.cards.at_bat import AtBat
from scorebook.systems.cards.at_bat import Rules as RuleList
from scorebook.systems.cards.layout import BadDefinition, Layout, read_layout
from scorebook.systems.cards.review import notes_on
from scorebook.systems.options import Option
from scorebook.systems.ratings import FaceSpan, RatedDie, Scale
from scorebook.systems.system import System

_Rows = list[dict[str, str]]


def rules_list_report(book: StoredBook) -> Report:
    """The rules that come with the scorebook, and those that this book has read from files."""
    rows, notices = [_listed(system, "the scorebook") for system in all_systems()], []
    for name, lines in League(book).definitions().items():
        try:
            rows.append(_listed(system_defined_by(lines), "this book"))
        except Refusal as refusal:
            notices.append(f"This book's {name} cannot be read. {refusal.message}")
    return Report(lambda: [_table(rows)], lambda: rows, notices=notices)


def _listed(system: System, source: str) -> dict[str, str]:
    reader = "the book" if system.at_bat else "either" if system.own_definition else "the players"
    return {"name": system.name, "title": system.title, "cards_read_by": reader, "from": source}


def rules_report(book: StoredBook, rules: Rules) -> Report:
    """A summary of some rules: their dice, tables, steps, codes, ratings, calls and options."""
    return _summary(_system(book, rules), _notices(rules))


def rules_document(system: System) -> Document:
    return _summary(system, []).document()


def _summary(system: System, notices: list[str]) -> Report:
    carded = with_cards(system)
    about, sections = {"name": system.name, "title": system.title}, dict[str, _Rows]()
    lines = ["The players read the cards, and type each result."]
    if carded and carded.at_bat:
        layout = read_layout(carded.definition)
        about |= {"charts": layout.charts, "start": carded.at_bat.starts[""]}
        sections = _reading(carded.at_bat, layout)
        lines = [f"An at-bat begins at {about['start']}."]
        if system.has_charts:
            lines.append(f"Its results go on to the charts of {layout.charts}.")
        if not system.at_bat:
            lines.append("The book reads the cards only with the option cards=book.")
    sections |= {
        "ratings": [_rating(scale) for scale in system.scales],
        "calls": [{"call": own.word, "by": own.by.value, "meaning": own.meaning} for own in system.calls],
        "options": [_option(option) for option in system.options],
    }

    def document() -> Document:
        blocks: Document = [Heading(f"{system.title} ({system.name})"), Paragraph(lines)]
        for title, rows in sections.items():
            if rows:
                blocks += Heading(title.capitalize(), 2), _table(rows)
        return blocks

    return Report(document, lambda: {**about, **sections}, notices=notices)


def rules_definition(book: StoredBook, rules: Rules) -> str:
    """The TOML that defines how these rules read the cards, to copy and edit."""
    system = _system(book, rules)
    if not system.own_definition:
        raise Refusal(
            f"The {system.name} rules read no cards, so they have no definition. To write one, copy that of "
            f'one-table and add: charts = "{system.name}"'
        )
    return "\n".join(system.own_definition)


def rules_check_report(file: File) -> Report:
    """A definition's `faults`, each with its place in the file; or if it has none, its `notes`."""
    faults, notes = list[str](), list[str]()
    try:
        notes = notes_on(definition_lines(file))
    except BadDefinition as bad:
        faults = bad.faults
    verdict = f"has {counted(len(faults), 'fault')}" if faults else "is sound"
    summary = f"{file.name} {verdict}{', with ' + counted(len(notes), 'note') if notes else ''}."
    rows = [[kind, text] for kind, texts in (("fault", faults), ("note", notes)) for text in texts]
    return Report(
        lambda: [Paragraph([summary, *faults, *notes])],
        lambda: {"file": file.name, "faults": faults, "notes": notes},
        lambda: Table(["Kind", "Text"], rows, labels=2),
        _notices(file),
    )


def _system(book: StoredBook, rules: Rules) -> System:
    return read_definition(rules) if isinstance(rules, File) else rules_named(League(book), rules, None)


def _notices(rules: Rules) -> list[str]:
    return encoding_notices(rules) if isinstance(rules, File) else []


def _table(rows: _Rows) -> Table:
    headings = [key.replace("_", " ").capitalize() for key in rows[0]]
    return Table(headings, [list(row.values()) for row in rows], labels=len(headings))


def _reading(at_bat: AtBat, layout: Layout) -> dict[str, _Rows]:
    rolls = dict(layout.rolls)
    rolls |= {f"{name}_roll": own.roll for name, own in layout.tables.items() if own.roll not in ("", *rolls)}
    codes = dict(at_bat.codes)
    for name, table in at_bat.tables.items():
        codes |= {f"{code} on {name}": rules for code, rules in table.codes.items()}
        codes |= {f"a blank on {name}": table.blank} if table.blank else {}
    return {
        "dice": [{"roll": name, "dice": dice} for name, dice in rolls.items()],
        "tables": [
            {
                "table": name,
                "whose": layout.tables[name].owner + (", by hand" if table.by_hand else ""),
                "column": table.column.text if table.column else "",
                "row": table.row.text if table.row else "",
                "holds": layout.tables[name].holds,
            }
            for name, table in at_bat.tables.items()
        ],
        "steps": _rules("step", dict(at_bat.steps)),
        "codes": _rules("code", codes),
        "checks": _rules("check", {word.upper(): rules for word, rules in at_bat.checks.items()}),
        "values": [{"value": name, "is": text} for name, text in layout.values.items()],
        "decisions": [
            {"decision": name, "question": own.question, "choices": listed(own.choices, "or")}
            for name, own in at_bat.decisions.items()
        ],
    }


def _rules(kind: str, named: dict[str, RuleList]) -> _Rows:
    return [
        {kind: name, "when": condition.text if condition else "otherwise" if at else "", "then": action.text}
        for name, rules in named.items()
        for at, (condition, action) in enumerate(rules)
    ]


def _rating(scale: Scale) -> dict[str, str]:
    if isinstance(scale, FaceSpan | RatedDie):
        usual = "a span" if isinstance(scale, FaceSpan) else "a die"
    else:
        usual = _choices(scale.usual)
    name = f"{scale.only_at}.{scale.name}".lstrip(".")
    return {"rating": name, "whose": scale.whose, "usually": usual, "meaning": scale.meaning}


def _option(option: Option) -> dict[str, str]:
    choices = "true or false" if isinstance(option.default, bool) else _choices(option.choices)
    default = str(option.default).lower()
    return {"option": option.name, "default": default, "choices": choices, "meaning": option.meaning}


def _choices(choices: Any) -> str:
    return f"{choices[0]} to {choices[-1]}" if isinstance(choices, range) else listed(map(str, choices), "or")
