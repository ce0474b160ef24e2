"""Whole games, by tapping alone. What the book should hold is worked by hand from the rules."""

import pytest
from playwright.sync_api import expect

from projections.game.box import box_score
from projections.render.box import box_json
from tests.helpers.visitor import DESKTOP, PHONE, SMALL_PHONE, entered

pytestmark = pytest.mark.slow

RATINGS = {"SB": 15, "P.SB": 1, "ARM": -2, "ERROR": 5, "BR": 3, "GDP": 2, "P.GDP": 0, "PIVOT": 1, "RANGE": 4}


def totals(book, game):
    box = box_json(box_score(book.history(game)))
    return [[box[side][column] for column in ("R", "H", "E", "LOB")] for side in ("away", "home")]


def read_the_cards(player):
    fields = player["#pad input"].all()
    assert fields
    for field in fields:
        name = field.get_attribute("name")
        field.fill(str(RATINGS.get(name, RATINGS.get(name.partition(".")[2], "R"))))
    player.tap("Enter the ratings")


@pytest.mark.parametrize(("size", "innings"), [(PHONE, 9), (DESKTOP, 3)], ids=["phone", "desktop"])
def test_a_brar_game(visit, new_game, book, size, innings):
    game = new_game("brar", options=[f"innings={innings}"])
    player = visit(f"/games/{game}", size)
    # 77 is doubles above the CTA of 70, and blue 3 is four below red: out at home, and the batter moves up.
    player.tap("BB, BB, Single, S8, both, throw, red d10: 7, white d10: 7, blue d10: 3")
    expect(player.page.get_by_role("img", name="Okafor on second, Reyna on third")).to_be_visible()
    expect(player["#latest"]).to_contain_text("Ashby is out at home (ROAH 8-2)")
    player.tap("Sac fly, SF9, K")
    player.tap("S?, red d10: 3, white d10: 5, Runners, SB2, Single, S9, send, cutoff, HR")
    player.tap("Error, E6, Double play, 6-4-3, Fly, F8")
    player.tap("Sub, Cy Ferrand, Double, D7, KL, Undo, Single, S7, hold, Grounder")
    player.page.get_by_role("combobox", name="Brandt").select_option("scores")
    player.tap("G6, Enter it, Pop-up, P4, Liner, L6")
    strikeouts = ["K"] * 3 * (2 * innings - 4)
    player.tap(", ".join(strikeouts))

    expect(player["#situation"]).to_contain_text("Harbor Otters 2, Mesa Foxes 3")
    assert book.history(game).game.state.final
    assert totals(book, game) == [[2, 3, 1, 2], [3, 3, 0, 0]]
    assert entered(book, game) == [
        *("BB", "BB", "S8", "both", "throw", "7 7 3", "SF9", "K"),
        *("S?", "3 5", "SB2", "S9", "send", "cutoff", "HR", "E6", "6-4-3", "F8"),
        *("sub home P Cy Ferrand", "D7", "KL", "undo", "S7", "hold", "G6 3-H", "P4", "L6", *strikeouts),
    ]


@pytest.mark.parametrize("size", [SMALL_PHONE, DESKTOP], ids=["phone", "desktop"])
def test_an_inside_pitch_game_between_teams_with_no_ratings(visit, new_game, book, size):
    away, home = f"Gulls {size[0]}", f"Hares {size[0]}"  # the book keeps a team's ratings
    game = new_game("inside-pitch", away=away, home=home, options=["innings=2"])
    player = visit(f"/games/{game}", size)
    player.tap("BB, Offense, steal second")
    read_the_cards(player)
    player.tap("d20: 14")  # just within 15 + 1 - 2
    expect(player["#latest"]).to_contain_text("steals second")
    player.tap("Single, S8")
    read_the_cards(player)
    player.tap("send, d6: 6, d6: 5, d6: 4")
    expect(player["#latest"]).to_contain_text("is out at home")
    player.tap("Defense, dp, Grounder, G6")
    read_the_cards(player)
    player.tap("d6: 4")
    expect(player["#latest"]).to_contain_text("double play (6-4-3)")
    player.tap("rp, Single, S6")
    read_the_cards(player)
    player.tap("d6: 4, HR, K, KL, HBP, K, K, K")  # the 4 is within his range, and the single is an out

    expect(player["#situation"]).to_contain_text(f"{away} 0, {home} 1")
    assert book.history(game).game.state.final
    assert totals(book, game) == [[0, 1, 0, 1], [1, 1, 0, 0]]
