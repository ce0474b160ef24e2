"""Writes a document as Markdown, BBCode or HTML. Names and notes are never read as markup."""

import re
from functools import cache
from typing import TYPE_CHECKING

from projections.render.document import Cell, Document, Heading, Items, Paragraph, Reference, Table, widened
from projections.render.links import NO_LINKS, Links
from projections.render.text import as_text, block_text, padded, width_of
from scorebook.support.words import printable

if TYPE_CHECKING:
    from jinja2 import Environment

_MARKDOWN = re.compile(r"[\\`*_\[\]|~$@]|^[#+=-]|#$|:(?=//)|(?<=www)\.")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")
# BBCode has no escape that every forum honors, so a bracket is never left to be read as a tag.
_NO_TAGS = str.maketrans("[]", "()")


def escaped(text: str) -> str:
    """Escape `&`, `<` and `>`. The `html` module would slow the start of every text report."""
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _literal(text: object) -> str:
    marked = _MARKDOWN.sub(r"\\\g<0>", printable(str(text)).strip())
    return escaped(_LIST_NUMBER.sub(r"\1\\\2", marked))


def _table_cell(cell: object) -> str:
    """Escape a cell, keeping a substitute's indent, which Markdown would drop if it were a space."""
    return f"&emsp;{_literal(cell)}" if str(cell).startswith(" ") else _literal(cell)


def as_markdown(document: Document) -> str:
    return "\n\n".join(filter(None, map(_markdown, document)))


def _markdown(block: Heading | Paragraph | Items | Table) -> str:
    match block:
        case Heading():
            return f"{'#' * block.level} {_literal(block.text)}"
        case Paragraph():
            return "  \n".join(map(_literal, block.lines))
        case Items():
            return "\n".join(
                f"- {f'**{_literal(item.label)}** ' if item.label else ''}{_literal(item.text)}"
                + "".join(f"\n  - {_literal(text)}" for text in item.under)
                for item in block.items
            )
    head, *rows = [list(map(_table_cell, row)) for row in (block.headings, *block.rows)]
    widths = [max(3, *map(width_of, column)) for column in zip(head, *rows, strict=True)]
    rule = [f":{'-' * (w - 1)}" if at < block.labels else f"{'-' * (w - 1)}:" for at, w in enumerate(widths)]
    return "\n".join(
        f"| {' | '.join(padded(cell, widths[at], right=at >= block.labels) for at, cell in enumerate(row))} |"
        for row in (head, rule, *rows)
    )


def as_bbcode(document: Document) -> str:
    """Return a bold title and one code block, in which a forum keeps the columns in line."""
    title = ""
    if document and isinstance(document[0], Heading):
        title, document = f"[b]{block_text(document[0]).translate(_NO_TAGS)}[/b]\n", document[1:]
    return f"{title}[code]\n{as_text(document).translate(_NO_TAGS)}\n[/code]"


def as_html(document: Document) -> str:
    """Return a whole page, which loads nothing and runs no script."""
    title = next((block.text for block in document if isinstance(block, Heading)), "Scorebook")
    return fill_template("page.html", title=title, document=document)


def html_fragment(
    document: Document, *, below: int = 0, links: Links = NO_LINKS, anchors: bool = False
) -> str:
    """Return HTML to go under a heading of level `below`.

    With `anchors`, a link can lead to each play in it.
    """
    return fill_template(
        "fragment.html", document=widened(document), below=below, links=links, anchors=anchors
    )


def fill_template(name: str, **values: object) -> str:
    """Render one of the HTML templates, with each value escaped and its control characters blanked."""
    return _environment().get_template(name).render(values)


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined  # slow to load, and only HTML needs it
    from markupsafe import Markup

    def blanked(value: object) -> str:
        text = value if isinstance(value, str) else str(value)
        return text if text.isprintable() or isinstance(text, Markup) else printable(text)

    environment = Environment(
        loader=PackageLoader("projections.render"),
        autoescape=True,
        finalize=blanked,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {kind.__name__: kind for kind in (Heading, Paragraph, Items, Cell, Reference)}
    environment.globals["NO_LINKS"] = NO_LINKS
    environment.tests["instance"] = isinstance
    return environment
