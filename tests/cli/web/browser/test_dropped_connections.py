import pytest
from playwright.sync_api import expect

from scorebook.actions.new_game import NewGame
from scorebook.book import Book
from tests.helpers.servers import Server
from tests.helpers.visitor import entered


class Cut:
    """Loses each entry on its way there, or its answer on the way back, until it is mended."""

    def __init__(self, player, *, arrives):
        self.is_mended, self._arrives = False, arrives
        player.page.route("**/entries", self._carry)

    def _carry(self, route):
        if self.is_mended:
            return route.continue_()
        if self._arrives:
            route.fetch()
        return route.abort()


@pytest.mark.slow
@pytest.mark.parametrize(
    "reloads", [False, pytest.param(True, marks=pytest.mark.slow)], ids=["stays", "reloads"]
)
@pytest.mark.parametrize("arrives", [False, True], ids=["request-lost", "answer-lost"])
def test_a_play_goes_in_once(visit, new_game, book, arrives, reloads):
    game = new_game()
    player = visit(f"/games/{game}")
    cut = Cut(player, arrives=arrives)
    player.press("HR")
    expect(player["#connection"]).to_contain_text("“HR” will be sent as soon as it can be.")
    assert entered(book, game) == ["HR"] * arrives
    if reloads:
        player.page.reload()
    cut.is_mended = True
    expect(player["#latest"]).to_have_text("1 Ashby homers.")
    expect(player["#connection"]).to_be_empty()
    player.tap("K")
    assert entered(book, game) == ["HR", "K"]


@pytest.mark.slow
def test_a_play_that_another_has_overtaken_is_not_entered_and_the_page_says_so(visit, new_game, book):
    game = new_game()
    player = visit(f"/games/{game}")
    cut = Cut(player, arrives=False)
    player.press("HR")
    book.enter(game, "BB")
    cut.is_mended = True
    expect(player["#answer"]).to_have_text("“HR” was not entered, for the game had moved on.")
    expect(player["#latest"]).to_have_text("1 Ashby walks.")
    assert entered(book, game) == ["BB"]


@pytest.mark.slow
def test_a_roll_made_while_the_server_is_down_goes_in_when_it_is_back(visit, book_path):
    with Book(book_path) as book:
        game = book.new(NewGame("otters", "foxes", "brar")).history.id
        with Server(book_path) as first:
            player = visit(f"{first.url}/games/{game}")
            player.tap("S?, red d10: 3")
        expect(player["#connection"]).to_contain_text("cannot be reached")
        player.press("white d10: 5")
        expect(player["#connection"]).to_contain_text("“3 5” will be sent")
        with Server(book_path, port=int(first.url.rpartition(":")[2])):
            expect(player["#latest"]).to_have_text("1 Ashby singles to center. (3 5)")
            player.sees(book.enter(game, "K").history.version)
            expect(player["#connection"]).to_be_empty()
        assert entered(book, game) == ["S?", "3 5", "K"]


@pytest.mark.slow
def test_a_line_typed_behind_a_tap_waits_its_turn(visit, new_game, book):
    game = new_game()
    player = visit(f"/games/{game}")
    cut = Cut(player, arrives=False)
    player.press("BB")
    expect(player["#connection"]).to_contain_text("“BB” will be sent")
    player["#line"].fill("HR")
    player.page.keyboard.press("Enter")
    cut.is_mended = True
    expect(player["#latest"]).to_contain_text("Reyna homers")
    assert entered(book, game) == ["BB", "HR"]
