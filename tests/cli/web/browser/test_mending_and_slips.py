"""Fixing a play by tapping, the rarer keys, and the slips of a thumb."""

import pytest
from playwright.sync_api import expect

from scorebook import File, import_games, make_schedule, next_game
from scorebook.league.league import League
from tests.helpers.event_files import IDLE, event_file
from tests.helpers.visitor import DESKTOP, SMALLEST_PHONE, entered

pytestmark = pytest.mark.slow


def test_later_plays_are_played_again_and_only_what_is_new_is_asked(visit, new_game, book):
    game = new_game("brar", "K  S9  BB")
    player = visit(f"/games/{game}", SMALLEST_PHONE)
    player.tap("Fix play 1, BB, send, throw, red d10: 1, white d10: 2, blue d10: 9")  # 12 is under his CTA
    expect(player["#fix"]).to_contain_text("Reyna singles to right; Ashby takes third.")
    assert len(entered(book, game)) == 3
    player.tap("Make the change")
    expect(player["#recent"]).to_contain_text("(send, throw, 1 2 9)")
    expect(player["#recent"]).to_contain_text("CTA first to third")
    assert book.history(game).game.state.occupied == {1, 2, 3}


def test_the_last_play_takes_a_fix_and_leaves_no_footnote(visit, new_game, book):
    player = visit(f"/games/{(game := new_game('plain', 'K'))}")
    player.tap("Fix play 1, Single, S8, Make the change")
    expect(player["#latest"]).to_contain_text("singles")
    assert entered(book, game) == ["K", "fix S8"]


def test_a_runner_who_is_out_makes_a_force_and_is_shown_first(visit, new_game, book):
    player = visit(f"/games/{(game := new_game('plain', 'BB'))}")
    player.tap("Grounder")
    player.page.get_by_role("combobox", name="Ashby").select_option("out at second")
    player.tap("G6")
    expect(player["#pad"]).to_contain_text("fielder's choice to short; Ashby is forced at second (6-4).")
    assert entered(book, game) == ["BB"]
    player.tap("Enter it")
    assert book.history(game).game.state.outs == 1


def test_a_double_switch_a_move_and_a_late_change(visit, new_game, book):
    player = visit(f"/games/{(game := new_game('plain', 'K  BB', options=['dh=false']))}")
    player.tap("Sub")
    player.page.get_by_label("For a double switch").select_option("1")
    player.tap("Cy Ferrand")
    expect(player["#change select"].first).to_have_value("sub home SS")
    player.page.get_by_label("Another player").fill("Zed Young")
    player.tap("Make the change, Sub")
    player["#change select"].first.select_option("sub home LF")
    player.page.get_by_text("Move a man").tap()
    player.tap("Zed Young")
    lineup = book.history(game).game.state.defense
    assert (lineup.slot_of(lineup.pitcher), lineup.slot_of("zed-young"), lineup.field[7]) == (
        1,
        9,
        "zed-young",
    )
    player.go(f"/games/{(game := new_game('plain', 'K  BB'))}")
    player.tap("Sub")
    player.page.get_by_label("Since which batter?").select_option("Reyna, top 1st")
    player.tap("Cy Ferrand")
    assert entered(book, game)[-1] == "sub home P Cy Ferrand since 2"


def test_every_quick_tap_on_undo_counts(visit, new_game, book):
    player = visit(f"/games/{(game := new_game('plain', 'BB  BB  BB  K'))}", DESKTOP).settled()
    player["#undo"].click(click_count=3)
    expect(player["#latest"]).to_have_text("1 Ashby walks.")
    assert entered(book, game)[4:] == ["undo"] * 3


def test_back_closes_the_pad_and_then_leaves(visit, new_game):
    player = visit("/")
    player.go(f"/games/{new_game('plain')}")
    player.tap("Other, Foul out")
    for shown in ("Foul out", "Single"):
        player.page.evaluate("history.back()")
        expect(player.key(shown)).to_be_visible()
    player.tap("Single, S8")
    player.page.evaluate("history.back()")
    expect(player["h1"]).to_have_text("Games")


def test_play_ball_twice_starts_one_game_and_a_final_offers_the_next(visit, book):
    before, player = len(book.games()), visit("/new", DESKTOP)
    player.page.get_by_label("Dice system").select_option("brar")
    player.page.get_by_text("Lineups, options").click()
    player.page.get_by_role("textbox", name="Options").fill("innings=1")
    player.key("Play ball").evaluate("key => { key.click(); setTimeout(() => key.click(), 30); }")
    player.tap("K, K, K, HR")
    assert len(book.games()) == before + 1
    player.key("Play again").click()
    expect(player["#latest"]).to_contain_text("Play ball!")
    start = book.history(book.games()[-1]).game.start
    assert (len(book.games()) - before, start.rules, start.options["innings"]) == (2, "brar", 1)


def test_a_final_leads_to_the_unfinished_game_before_the_next(visit, book):
    make_schedule(book, "in-order", 4, series=[1], teams=["otters", "foxes"])
    first = book.new(next_game(book, season="in-order")).history.id
    book.enter(first, "end")
    player = visit(f"/games/{first}")
    player.key("Next:").click()
    expect(player["#latest"]).to_contain_text("Play ball!")
    second = player.page.url
    player.page.go_back()
    expect(player.key("Next:")).to_have_count(0)
    player.page.get_by_role("link", name="Go on with").click()
    expect(player.page).to_have_url(second)


def test_dice_that_fit_two_rolls_get_a_key_for_each(visit, new_game, book):
    player = visit(f"/games/{(game := new_game('brar', 'BB  S? 35 send throw 773'))}")
    player.tap("Fix play 2")
    player.page.get_by_label("Type what it should be").fill("37")
    player.tap("Try the line")
    expect(player["#fix .preview"]).to_have_text("Which roll is 37?")
    player.tap("For the throw, Make the change")
    expect(player["#latest"]).to_contain_text("3 7 3")
    assert book.history(game).game.state.outs == 0


def test_a_dispute_is_upheld_as_mended_only_once_it_has_been(visit, new_game, book):
    game = new_game("plain", "K  BB  dispute 1 by Sam because it was a fly")
    player = visit(f"/games/{game}/plays/1")
    expect(player.key("Deny it")).to_be_visible()
    expect(player.key("Uphold it, as mended already")).to_have_count(0)
    book.enter(game, "amend 1 F8 because it was")
    expect(player.key("Uphold it, as mended already")).to_be_visible()


def test_every_column_outlasts_a_sort(visit, new_game):
    new_game("plain", "K  K  K  HR", options=["innings=1"], season="columns")
    player = visit("/stats/batting?season=columns", SMALLEST_PHONE)
    player.page.get_by_label("Every column").check()
    player.page.get_by_role("link", name="OBP", exact=True).click()
    expect(player["th[aria-sort]"]).to_have_text("OBP")
    expect(player.page.get_by_label("Every column")).to_be_checked()


@pytest.mark.parametrize("team", ["", "otters", "harbor  Otters"])
def test_a_pasted_lineup_leaves_the_sample_teams_alone(visit, new_game, book, team):
    new_game()
    before, player = League(book).roster("otters", None), visit("/new", SMALLEST_PHONE)
    player.page.get_by_role("combobox", name="Away team", exact=True).fill(team)
    player.page.get_by_text("Lineups, options").tap()
    player.page.get_by_label("Away lineup").fill("\n".join(f"Al Number{n}" for n in range(9)))
    player.key("Play ball").tap()
    expect(player.page.get_by_role("alert")).to_contain_text("Give the away team a name of its own")
    expect(player.page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    assert League(book).roster("otters", None) == before


def test_a_real_game_is_not_changed_unasked(visit, book):
    import_games(book, File("2026HHH.EVN", event_file("HR " + IDLE * 18).encode()))
    history = book.history(game := book.games()[-1])
    player = visit(f"/games/{game}")
    player.tap("Undo, Leave it as it is")
    assert book.history(game).version == history.version
    player.tap("Undo, Change the real game")
    expect(player["#answer"]).to_contain_text("now differs from its event file")


@pytest.mark.parametrize("size", [SMALLEST_PHONE, (667, 331)])
@pytest.mark.parametrize("rules", ["brar", "inside-pitch", "percentile"])
def test_no_key_is_hidden_on_the_smallest_screens(visit, new_game, rules, size):
    player = visit(f"/games/{new_game(rules, 'BB')}", size)
    keys = player.places()
    bar = min(box["top"] for name, box in keys if name == "Undo")
    assert [name for name, box in keys[:-3] if box["bottom"] > bar] == []
    assert (max(box["bottom"] for _, box in keys) <= size[1], player.fits_the_width()) == (True, True)


def test_ratings_take_the_number_keyboard_and_stay_out_of_the_plays(visit, new_game):
    player = visit(f"/games/{new_game('brar-advanced', 'BB', away='Unrated', home='Unknown')}")
    player.tap("Single, S8")
    boxes = player["#pad input"]
    assert {box.get_attribute("type") for box in boxes.all()} == {"number"}
    for box in boxes.all():
        box.fill("-5")
    player.tap("Enter the ratings, hold")
    expect(player["#recent li"]).to_have_count(2)
