"""What the HTML templates guarantee."""

import subprocess
import sys
from html import unescape
from pathlib import Path

from projections.render.document import Cell, Heading, Item, Items, Paragraph, Reference, Table
from projections.render.links import Links
from projections.render.markup import as_html, html_fragment

TEXT = '<i>"{{ 1 }}"&amp;\x1b\u202e\nend'
BLANKED = '<i>"{{ 1 }}"&amp;   end'
CELL = Cell(TEXT, Reference.PLAYER, TEXT)
DOCUMENT = [
    Heading(TEXT),
    Paragraph([TEXT]),
    Items([Item(TEXT, TEXT, [TEXT])]),
    Table([CELL, TEXT], [[CELL, CELL]]),
]


def test_text_stays_text_in_every_block():
    page = as_html(DOCUMENT)
    assert "<i>" not in page and unescape(page).count(BLANKED) == 10


def test_links_and_their_addresses_are_escaped():
    page = html_fragment(DOCUMENT, links=Links({Reference.PLAYER: str, Reference.PLAY: str}))
    assert "<i>" not in page and unescape(page).count(f'<a href="{BLANKED}">{BLANKED}</a>') == 4


def test_jinja_is_loaded_only_for_html():
    script = (
        "import sys, projections.reports.box, projections.reports.card;"
        "print({'jinja2', 'markupsafe', 'html'} & set(sys.modules))"
    )
    root = Path(__file__).parents[3]
    assert subprocess.check_output([sys.executable, "-c", script], cwd=root, text=True).strip() == "set()"
