import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from scorebook.game.disputes import disputes
from tests.helpers.visitor import DESKTOP, SMALL_PHONE

AWAY_WINS = "HR  K  K  K  K  K  K"  # in one inning


@pytest.mark.slow
def test_starting_a_game(visit, book):
    player = visit("/")
    player.link("New game").tap()
    page = player.page
    page.get_by_label("Home team", exact=True).fill("Lakeside Loons")
    page.get_by_label("Dice system").select_option("Inside Pitch")
    page.get_by_label("Managers").select_option("Solitaire, as the away team")
    page.get_by_text("Lineups, options and real games").tap()
    options = page.get_by_role("textbox", name="Options")
    options.fill("inings=7")
    player.key("Play ball").tap()
    expect(page.get_by_role("alert")).to_contain_text("Did you mean innings?")
    options.fill("innings=7")
    player.key("Play ball").tap()
    expect(player["#latest"]).to_contain_text("Inside Pitch. Play ball!")
    expect(player["#latest"].get_by_role("button")).to_contain_text("Ratings")
    start = book.history(page.url.rpartition("/")[2]).game.start
    assert (start.rules, start.solo, start.options["innings"]) == ("inside-pitch", "away", 7)
    player.link("All games").tap()
    expect(player[f"a[href='/games/{start.game}']"]).to_contain_text("Lakeside Loons")


@pytest.mark.slow
def test_downloads(visit, new_game):
    game = new_game("plain", "HR")
    player = visit(f"/games/{game}/card", DESKTOP)

    def downloaded(name):
        with player.page.expect_download() as download:
            player.link(name).click()
        return download.value.suggested_filename, Path(download.value.path()).read_bytes()

    name, data = downloaded("PDF")
    assert (name, data[:5]) == (f"{game}-card.pdf", b"%PDF-")
    player.link("Box").click()
    name, data = downloaded("BBCode")
    assert (name, b"HR: Ashby" in data) == (f"{game}-box.bb", True)


@pytest.mark.slow
def test_on_a_phone_the_card_opens_at_this_inning_with_the_names_in_view(visit, new_game, book):
    game = new_game("plain", "K  " * 6 * 6 + "D7")
    player = visit(f"/games/{game}/card", SMALL_PHONE)
    expect(player.page.get_by_role("rowheader", name="Nico Ashby")).to_be_in_viewport(ratio=1)
    expect(player.link("Play 37")).to_be_in_viewport(ratio=0.9)
    book.enter(game, "HR")
    expect(player.link("Play 38")).to_be_in_viewport(ratio=0.9)
    player.link("Play 38").tap()
    expect(player["h1"]).to_contain_text("play 38")


@pytest.mark.slow
def test_a_dispute_and_an_amendment_from_a_plays_audit(visit, new_game, book):
    game = new_game("brar", "D7  S8 send throw 773  K")
    player = visit(f"/games/{game}/audit")
    field, answer = player.page.get_by_label, player["#answer"]
    player.link("2").tap()
    expect(player[".report"]).to_contain_text("ROAH 8-2")
    player.page.get_by_text("Dispute this play").tap()
    field("Your name").fill("Sam")
    field("What is wrong").fill("the red die was a 3")
    player.key("Raise a dispute").tap()
    expect(answer).to_contain_text("Dispute d1 on play 2, by Sam: the red die was a 3.")
    version = book.history(game).version
    for name in ("Uphold it, and put", "7 7 3", "red d10: 3", "Use these dice"):  # 37 is below his CTA of 70
        player.page.wait_for_timeout(350)
        player.key(name).tap()
    expect(player["#fix"]).to_contain_text("Reyna singles to center; Ashby scores.")
    assert book.history(game).version == version
    field("Reason").fill("we looked again")
    player.key("Uphold the dispute").tap()
    expect(answer).to_contain_text("Upheld: we looked again.")
    state = book.history(game).game.state
    assert (state.score.away, state.outs) == (1, 1)
    player.go(f"/games/{game}/audit")
    player.link(f"v{version}").tap()
    expect(player["h1"]).to_contain_text("Harbor Otters 0, Mesa Foxes 0")
    expect(player[".then"]).to_contain_text(f"as it stood at version {version}")
    assert [dispute.status for dispute in disputes(book.history(game))] == ["upheld"]


@pytest.mark.slow
def test_standings_lead_to_a_team_and_leaders_to_a_player(visit, new_game):
    for lines in (AWAY_WINS, AWAY_WINS, "K  K  K  HR"):
        new_game("plain", lines, season="1982", options=["innings=1"])
    reader = visit("/standings?season=1982")

    def row(text):
        return reader["tbody tr"].filter(has_text=text).first.locator("td").all_inner_texts()

    assert row("Harbor Otters")[:4] == ["Harbor Otters", "2", "1", ".667"]
    assert row("Mesa Foxes")[:5] == ["Mesa Foxes", "1", "2", ".333", "1.0"]
    reader.link("Mesa Foxes").tap()
    expect(reader.link("Lalo Ibarra")).to_be_visible()
    expect(reader.link("Nico Ashby")).to_have_count(0)
    reader.go("/leaders?season=1982")
    homers = reader["table"].filter(has=reader.page.get_by_text("HR", exact=True)).first
    expect(homers.locator("tbody td")).to_have_text(
        ["1", "Nico Ashby", "otters", "2", "2", "Lalo Ibarra", "foxes", "1"]
    )
    reader.link("Nico Ashby").tap()
    expect(reader["h1"]).to_have_text("Nico Ashby: 1982")
    assert row("1982")[2:7] == ["3", "3", "3", "2", "2"]  # G, PA, AB, R, H


@pytest.mark.slow
def test_on_every_page_hostile_names_stay_text_and_every_control_has_a_name(visit, new_game):
    team, man = "<img src=x onerror=alert(1)> Wolfeschlegelsteinhausen", '"><script>alert(2)</script>'
    lines = f"sub ph {man}  BB  note {team}  dispute 1 by {man} because {team}"
    playing = new_game("brar", lines, away=team, season="hostile")
    new_game("plain", "K  K  K  HR", away=team, season="hostile", options=["innings=1"])
    reader = visit(f"/games/{playing}", SMALL_PHONE)
    reader.tap("Single")
    expect(reader["#recent"]).to_contain_text(man)
    pages = [
        *(f"/games/{playing}/{part}" for part in ("card", "box", "audit", "plays/1", "lineup")),
        *(f"/{part}?season=hostile" for part in ("", "standings", "stats/batting")),
        "/new",
    ]
    for address in [None, *pages]:
        if address:
            reader.go(address)
        if address != "/new":
            expect(reader["main"]).to_contain_text(team)
        assert reader["body img, body script"].count() == 0, address
        assert reader.fits_the_width(), address
        nameless = r"^\s*- (?:button|link|textbox|combobox|checkbox|img)(?::| \[|$).*"
        assert re.findall(nameless, reader["body"].aria_snapshot(), re.M) == [], address


@pytest.mark.slow
def test_a_struck_play_and_an_earlier_box_score_have_pages(visit, new_game):
    game = new_game("plain", "HR  HR  HR  undo")
    reader = visit(f"/games/{game}/plays/3")
    expect(reader["main"]).to_contain_text("Struck: HR")
    reader.go(f"/games/{game}")
    reader.type("box 1")
    expect(reader.page).to_have_title(re.compile("^Harbor Otters 1, Mesa Foxes 0"))


@pytest.mark.slow
def test_long_names_keep_their_links_and_leave_the_leaders_figures_in_view(visit, new_game):
    teams = {"away": "Philadelphia Athletics", "home": "New York Giants"}
    new_game("plain", "HR  K  K  K  K  K  K", season="long", options=["innings=1"], **teams)
    reader = visit("/leaders?season=long", (360, 640))
    assert max(reader[".table"].evaluate_all("all => all.map(t => t.scrollWidth - t.clientWidth)")) == 0
    reader.go("/stats/batting?season=long")
    expect(reader.link("P. Athletics #1")).to_be_visible()
