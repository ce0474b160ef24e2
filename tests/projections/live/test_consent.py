"""A request tells the other manager all that he would be agreeing to."""

import pytest

from projections.live.consent import request_now
from projections.reports.account import account
from scorebook import Book
from scorebook.actions.entering import enter_line
from scorebook.actions.new_game import NewGame
from scorebook.baseball.field import Side


@pytest.fixture
def book(tmp_path):
    with Book(tmp_path / "book.db") as book:
        book.new(NewGame("otters", "foxes", "brar", id="g"))
        for line in ("BB", "S? 35 send throw 773", "K"):
            book.enter("g", line)
        yield book


def asked(book, side, line):
    return request_now(enter_line(book, "g", line, manager=side).history, book).words


def test_new_dice_are_named(book):
    assert "The dice for the throw would be 3 7 3." in asked(book, Side.AWAY, "amend 2 373 because misread")


def test_a_late_change_names_the_first_batter_that_it_counts_for(book):
    words = asked(book, Side.HOME, "sub p Joe Since since 2")
    assert "Joe Since comes in to pitch" in words
    assert "It would count from Tomás Reyna's time up, in the top" in words


def test_a_change_that_is_undone_is_told_in_words(book):
    book.enter("g", "sub home P Ferrand")
    assert [said.text for said in account(book.enter("g", "undo"))] == [
        "Undone: Cy Ferrand comes in to pitch for Lon Eastman."
    ]


@pytest.mark.parametrize(
    ("name", "notice", "typing"),
    [
        ("Nico Ashby", "If you meant Nico Ashby of Harbor Otters, undo.", " Then type: sub away ..."),
        ("Cy Ferrnad", "Did you mean Cy Ferrand? If so, undo.", ""),
    ],
)
def test_a_doubtful_newcomer_is_queried_and_a_page_leaves_out_what_to_type(book, name, notice, typing):
    said = account(book.enter("g", f"sub p {name}"))[-1]
    assert said.on_a_page == f"{name} is new to Mesa Foxes. {notice}"
    assert said.text == said.on_a_page + typing
