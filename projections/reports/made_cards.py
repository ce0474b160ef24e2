"""What each card that was made should give, beside what its man really did."""

from collections.abc import Mapping, Sequence
from math import sqrt
from typing import TYPE_CHECKING, Any

from projections.render.document import Cell, Document, Heading, Paragraph, Reference, Table
from projections.render.figures import data_table
from projections.reports.report import Report

if TYPE_CHECKING:
    from scorebook.actions.making_cards import MadeCards

_REGULAR, _SEASON = 200, 600  # plate appearances
_ROLES = {"batting": "Batters", "pitching": "Pitchers"}
_FIGURES = {
    "H": ("1B", "2B", "3B", "HR"),
    "2B": ("2B",),
    "3B": ("3B",),
    "HR": ("HR",),
    "BB": ("BB",),
    "SO": ("K",),
}
_FITTED = ("H", "HR", "BB", "SO")  # a pitcher's doubles and triples are those of the men whom he faces


def made_cards_report(made: "MadeCards") -> Report:
    """Each man's expected and real line, and then the error over all the regulars."""
    lines = [
        {
            "player_id": own.player,
            "name": own.name,
            "team": own.team,
            "role": own.role,
            "PA": sum(own.real.values()),
        }
        | _figures(own.expected, own.real)
        for own in sorted(made.lines, key=lambda own: (own.role, own.team, -sum(own.real.values())))
    ]
    errors = {role: _errors([line for line in lines if line["role"] == role]) for role in _ROLES}
    model = {"season": made.id, "lines": lines, "error_per_600": errors}
    return Report(lambda: _document(lines, errors), lambda: model, lambda: data_table(lines))


def _figures(expected: Mapping[str, float], real: Mapping[str, int]) -> dict[str, float]:
    figures = {}
    for name, results in _FIGURES.items():
        figures[name] = round(sum(expected[result] for result in results), 3)
        figures[f"real_{name}"] = sum(real[result] for result in results)
    return figures


def _errors(lines: Sequence[Mapping[str, Any]]) -> dict[str, float]:
    """Return how many regulars there are, and the root-mean-square error of each figure."""
    regulars = [line for line in lines if line["PA"] >= _REGULAR]
    errors: dict[str, float] = {"men": len(regulars)}
    for name in _FITTED if regulars else ():
        squares = ((_SEASON * (line[name] - line[f"real_{name}"]) / line["PA"]) ** 2 for line in regulars)
        errors[name] = round(sqrt(sum(squares) / len(regulars)), 2)
    return errors


def _document(lines: list[dict[str, Any]], errors: dict[str, dict[str, float]]) -> Document:
    document: Document = [Paragraph(["Each figure is what the card should give, and then the real one."])]
    for role, title in _ROLES.items():
        names = list(_FIGURES) if role == "batting" else _FITTED
        rows = [
            [
                Cell(line["name"], Reference.PLAYER, line["player_id"]),
                *(line["team"], line["PA"]),
                *(f"{line[name]:.0f}/{line[f'real_{name}']}" for name in names),
            ]
            for line in lines
            if line["role"] == role
        ]
        document.append(Table([title, "Team", "PA", *names], rows, 2))
    rows = [
        [_ROLES[role], own["men"], *(f"{own[name]:.2f}" for name in _FITTED)]
        for role, own in errors.items()
        if own["men"]
    ]
    title = f"Root-mean-square error in {_SEASON} plate appearances, for men with {_REGULAR} or more"
    return [*document, Heading(title, 2), Table(["", "Men", *_FITTED], rows)] if rows else document
