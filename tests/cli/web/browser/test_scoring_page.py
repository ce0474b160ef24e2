import re
import subprocess

import pytest
from playwright.sync_api import expect

from tests.helpers.servers import ROOT, command
from tests.helpers.visitor import DESKTOP, SMALL_PHONE, entered


def test_a_decision_has_its_odds_and_a_roll_its_colored_dice(visit, new_game, book):
    game = new_game("brar", "BB  BB")
    player = visit(f"/games/{game}")
    player.tap("Single, S8")
    odds = "Ashby scores 71%, stops at third 26%, is out 3%. Reyna scores 1%, gets to third 33%"
    expect(player.key("both")).to_have_accessible_name(re.compile(f"both both go {odds}.* of winning"))
    player.tap("both, throw")
    expect(player["#latest"]).to_have_text("2 Reyna walks; Ashby takes second.")
    assert player[".die"].evaluate_all("all => all.map(die => die.style.getPropertyValue('--die'))") == [
        *("red", "white", "blue")
    ]
    player.tap("red d10: 1, red d10: 7, blue d10: 3")
    player.sees(book.enter(game, "note the cat is on the table").history.version)
    player.tap("white d10: 7")
    assert entered(book, game)[2:] == ["S8", "both", "throw", "note the cat is on the table", "7 7 3"]


@pytest.mark.slow
def test_no_key_moves_or_leaves_a_small_screen(visit, new_game):
    player = visit(f"/games/{new_game('inside-pitch')}", SMALL_PHONE)
    places = player.places()
    assert max(box["bottom"] for _, box in places) <= SMALL_PHONE[1]
    assert min(min(box["width"], box["height"]) for _, box in places) >= 44
    expect(player.key("Double play")).to_be_disabled()

    player.tap("BB, rp")
    expect(player["#notes"]).to_contain_text("Called: range check · Strategy")
    expect(player.key("Double play")).to_be_enabled()
    assert player.places() == places
    player.type("zz")
    expect(player["#answer"]).to_contain_text("ZZ is not a play")
    expect(player["#line"]).to_have_value("zz")
    assert player.places() == places


@pytest.mark.slow
def test_a_double_tap_is_one_tap(visit, new_game, book):
    game = new_game("plain")
    player = visit(f"/games/{game}", DESKTOP).settled()
    mouse = player.page.context.new_cdp_session(player.page)

    def click(box, at):
        """The time is given, so that a busy machine cannot draw two clicks apart."""
        where = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "timestamp": start + at}
        for kind in ("mousePressed", "mouseReleased"):
            mouse.send("Input.dispatchMouseEvent", {"type": kind, "button": "left", "clickCount": 1, **where})
        player.settled()

    start = player.page.evaluate("Date.now() / 1000")
    strikeout, liner = (player.key(name).bounding_box() for name in ("K", "Liner"))
    for box, at in ((strikeout, 0), (strikeout, 0.15), (strikeout, 0.6), (liner, 1), (liner, 1.15)):
        click(box, at)
    expect(player["#pad h2"]).to_have_text("Liner: to whom?")
    assert entered(book, game) == ["K", "K"]


@pytest.mark.slow
def test_the_keyboard_alone_will_do(visit, new_game, book):
    game = new_game("brar")
    player = visit(f"/games/{game}", DESKTOP).settled()
    keyboard = player.page.keyboard

    def tab_to(name):
        for _ in range(25):
            if player.key(name).evaluate("key => key === document.activeElement"):
                break
            keyboard.press("Tab")
        expect(player.key(name)).to_be_focused()
        keyboard.press("Enter")
        player.settled()

    tab_to("BB")
    expect(player.key("BB")).to_be_focused()
    tab_to("Single")
    keyboard.press("Escape")
    expect(player.key("Single")).to_be_focused()
    for name in ("Single", "S9", "hold"):
        tab_to(name)
    expect(player.key("Single")).to_be_focused()
    keyboard.type("k\nkl\nf8\n")  # without waiting for the answers
    expect(player["#situation"]).to_contain_text("Bottom 1st")
    assert entered(book, game) == ["BB", "S9", "hold", "k", "kl", "f8"]


def test_a_screen_reader_is_told_each_play_question_and_refusal(visit, new_game):
    player = visit(f"/games/{new_game('brar')}")
    status = player.page.get_by_role("status")
    player.tap("BB")
    expect(status).to_have_text(
        "Ashby walks. Top 1st, 0 out. Harbor Otters 0, Mesa Foxes 0. Ashby on first. Tomás Reyna is up."
    )
    expect(player.key("K")).to_have_accessible_name("K strikeout")
    expect(player.page.get_by_role("rowheader")).to_have_text(["Harbor Otters", "Mesa Foxes"])
    player.tap("Single")
    expect(player.key("S1")).to_have_accessible_name("S1 P Eastman")
    expect(player.page.get_by_role("combobox").last).to_have_accessible_name("Ashby")
    player.tap("S9")
    expect(status).to_have_text("S9. Harbor Otters: CTA 50. Send the runner?")
    player.type("hr")
    expect(player.page.get_by_role("alert").first).to_contain_text("Type hold or send.")


@pytest.mark.slow
def test_required_card_dice_go_in_with_the_result(visit, new_game, book):
    game = new_game("plain", options=["card_dice=required"])
    player = visit(f"/games/{game}")
    player.tap("K")
    expect(player["#answer"]).to_contain_text("This game records the card dice.")
    player.page.get_by_label("Card dice").fill("3.5.14")
    player.tap("Fly, F8")
    assert entered(book, game) == ["dice 3 5 14 F8"]
    expect(player.page.get_by_label("Card dice")).to_have_value("")


@pytest.mark.slow
def test_the_prompts_words_for_reports_open_their_pages(visit, new_game, book):
    game = new_game("brar", "BB")
    player = visit(f"/games/{game}")
    shown = {
        "BOX": "Box score",
        "card": "Choose a cell",
        "?": "hit and run",
        "audit 1": "play 1",
        "bullpen": "ERA",
    }
    for word, text in shown.items():
        player.type(word)
        player.page.wait_for_url(f"**/{game}/**")
        expect(player["main"]).to_contain_text(text)
        player.go(f"/games/{game}")
    assert entered(book, game) == ["BB"]


@pytest.mark.slow
def test_a_line_from_the_command_line_appears_on_open_pages(visit, new_game, server):
    game = new_game("brar")
    player, reader = visit(f"/games/{game}").settled(), visit(f"/games/{game}/box")
    subprocess.run(command(server.book, "enter", game, "HR"), cwd=ROOT, check=True, capture_output=True)
    expect(player["#latest"]).to_have_text("1 Ashby homers.")
    expect(reader["h1"]).to_contain_text("Harbor Otters 1, Mesa Foxes 0")


@pytest.mark.slow
def test_the_fifteenth_inning_and_the_totals_are_both_in_view(visit, new_game):
    player = visit(f"/games/{new_game('plain', 'K  ' * 6 * 14)}", SMALL_PHONE).settled()
    inning, runs, errors = (
        player.page.get_by_role("columnheader", name=name, exact=True).bounding_box()
        for name in ("15", "R", "E")
    )
    assert inning["x"] + inning["width"] == pytest.approx(runs["x"], abs=1)
    assert errors["x"] + errors["width"] <= SMALL_PHONE[0]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "lines"), [("brar", "BB  S8 send throw"), ("inside-pitch", "BB"), ("percentile", "")]
)
@pytest.mark.parametrize("size", [(844, 390), (553, 375)])
def test_a_phone_on_its_side_has_every_key_in_view(visit, new_game, rules, lines, size):
    player = visit(f"/games/{new_game(rules, lines)}", size)
    assert max(box["bottom"] for _, box in player.places()) <= size[1]
    assert player.fits_the_width()


@pytest.mark.slow
def test_a_long_play_is_shown_whole_on_a_small_phone(visit, new_game):
    game = new_game("inside-pitch", "BB  BB  BB  S8 2-H 1XH(8-2) B-2")
    latest = visit(f"/games/{game}", SMALL_PHONE).settled()["#latest"]
    expect(latest).to_contain_text("(BAOT)")
    assert latest.evaluate("text => text.scrollHeight - text.clientHeight") <= 1
