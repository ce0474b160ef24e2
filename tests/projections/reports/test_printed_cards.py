"""The PDF of a team's cards says what the book's cards say."""

import io
import re

import pytest
from pypdf import PdfReader

from projections import printed_cards
from projections.live.printed_cards import printed_card
from projections.reports.cardset import cardset_of
from scorebook import Refusal, add_player
from scorebook.league.league import League
from scorebook.systems import shipped_definitions
from tests.helpers.made_seasons import made_season


def pages(file):
    return PdfReader(io.BytesIO(file.data)).pages


@pytest.mark.slow
def test_nine_cards_to_a_page_and_then_the_rules_on_two(book):
    made_season(book)
    for paper, size in (("letter", (612, 792)), ("a4", (595, 842))):
        printed = pages(printed_cards(book, "Ants", paper=paper, system_fonts=False))
        texts = [page.extract_text() for page in printed]
        assert [len(re.findall(r"Ant (?:Bat|Arm)\d+", text)) for text in texts] == [9, 9, 4, 0, 0]
        assert "Each batter" in texts[3] and "Tiring" in texts[4]
        assert (round(printed[0].mediabox.width), round(printed[0].mediabox.height)) == size
    assert len(pages(printed_cards(book, "Ants", with_rules=False, system_fonts=False))) == 3


def test_every_roll_is_printed_as_the_book_reads_it(book):
    made_season(book)
    cardset, roster = cardset_of(League(book), "Ants", "s", None)
    for man in cardset.men(roster)[::4]:
        for block in printed_card(man, cardset.system, []).blocks:
            card, said, column = man.cards[f"{block.title.lower()}_card"], {}, ""
            for label, says, *sides in block.rows:
                column = label or column
                for heading, rolls in zip(block.headings, sides, strict=True):
                    for low, high in re.findall(r"(\d\d)(?:–(\d\d))?", rolls):
                        for hand in (
                            [heading.replace(" ", "")]
                            if heading or not card.table.by_hand
                            else ["vsL", "vsR"]
                        ):
                            rows = range(int(low), int(high or low) + 1)
                            said |= {" ".join(f"{hand} {column} {row}".split()): says for row in rows}
            assert said == {cell: says for cell, says in card.cells.items() if says != "-"}


@pytest.mark.slow
@pytest.mark.parametrize("rules", [name for name in shipped_definitions() if name != "percentile"])
def test_any_game_with_cards_is_printed(book, rules):
    file = printed_cards(book, "otters", rules=rules, system_fonts=False)
    text = " ".join(page.extract_text() for page in pages(file))
    assert "Nico Ashby" in text and "Rules and charts" in text and file.notices == []


def test_a_name_is_only_text_and_unknown_cells_are_told_of(book):
    add_player(book, "otters", '#panic("x") *Al* $1', ["pos=SS"], rules="percentile")
    file = printed_cards(book, "otters", rules="percentile", system_fonts=False)
    assert '#panic("x") *Al* $1' in " ".join(page.extract_text() for page in pages(file))
    assert file.notices == ['Cells that are not known are printed as ?, for #panic("x") *Al* $1.']


def test_a_team_with_no_cards_is_refused(book):
    add_player(book, "Ants", "Al Ames", ["pos=SS"])
    with pytest.raises(Refusal, match="No percentile card of Ants is known"):
        printed_cards(book, "Ants", rules="percentile")
