"""The owner's pages as a newcomer meets them, and what holds for every page."""

import re
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from cli.web.app import ROUTERS
from cli.web.office.task import TASKS
from projections.reports.card import card_svg
from scorebook.book import Book
from tests.helpers.made_seasons import season_zip
from tests.helpers.mail import HOME_WIN
from tests.helpers.needs import needs
from tests.helpers.visitor import DESKTOP, SMALLEST_PHONE

pytestmark = pytest.mark.slow

COMMAND = re.compile(
    r"(?<![\w-])--[a-z]|scorebook (?:play|games|season|roster|import|serve|cardset|links|accept)\b"
)


@pytest.fixture(scope="module")
def axe(tmp_path_factory):
    folder = tmp_path_factory.mktemp("axe")
    npm = needs(shutil.which("npm"), "axe-core comes through npm, and there is no `npm` on PATH.")
    subprocess.run(
        [npm, "install", "--silent", "--no-audit", "--no-fund", "axe-core@4"], cwd=folder, check=True
    )
    return (folder / "node_modules/axe-core/axe.min.js").read_text("utf-8")


def violations(visitor, axe):
    visitor.page.evaluate(axe)
    found = visitor.page.evaluate("axe.run({ preload: false, resultTypes: ['violations'] })")["violations"]
    return [(own["id"], own["nodes"][0]["html"][:120]) for own in found]


def test_a_newcomer_reaches_the_first_pitch_of_a_real_season(visit, serve, tmp_path):
    player = visit(serve().url, SMALLEST_PHONE)
    player.page.get_by_text("Replay a real season").tap()
    player.page.get_by_label("Files").set_input_files(season_zip(tmp_path))
    player.key("Preview").tap()
    expect(player["#outcome"]).to_contain_text("Nothing was written. It would import")
    player.key("Import").tap()
    player.link("Replay 2024").tap()
    player.key("Set up the replay").tap()
    player.link("Play the first game").tap()
    player.key("Next:").tap()
    expect(player["#pad h2"]).to_contain_text("Roll for the pitch.")


def test_ratings_and_cards_are_edited_and_a_table_is_sorted_and_saved(visit, serve, office):
    office.play(HOME_WIN)
    owner = visit(f"{serve(office.path).url}/teams", DESKTOP)
    owner.page.get_by_role("link", name="Ants").click()
    owner.page.wait_for_url("**/rosters/**")
    for typed, said in (("15", "has BR=15"), ("", "has no BR")):
        owner.page.get_by_label("Ant Cole BR", exact=True).fill(typed)
        owner.page.keyboard.press("Tab")
        expect(owner["#saved"]).to_contain_text(said)
    owner.go("/cards/otters?rules=inside-pitch&player=ashby")
    for typed, said in (("zz", "was not saved"), ("hr", "has HR at")):
        owner["[data-cell='3 5']"].first.fill(typed)
        owner.page.keyboard.press("Tab")
        expect(owner["#saved"]).to_contain_text(said)
    owner.page.reload()
    expect(owner["[data-cell='3 5']"].first).to_have_value("HR")
    owner.go("/stats/batting?season=s")
    for order in ("descending", "ascending"):
        owner.link("SO").click()
        expect(owner["th[aria-sort]"]).to_have_attribute("aria-sort", order)
    with owner.page.expect_download() as download:
        owner.link("CSV").click()
    assert download.value.suggested_filename == "batting-s-by-so-reversed.csv"
    assert (
        owner["tbody td"].first.inner_text() in Path(download.value.path()).read_text("utf-8").splitlines()[1]
    )
    owner.key("Copy BBCode").click()
    expect(owner[".copied"]).to_contain_text("Copied.")
    owner.go("/office/site?season=s")
    owner.key("Make the site").click()
    with owner.page.expect_download() as download:
        owner.link("Download it").click()
    assert "index.html" in zipfile.ZipFile(download.value.path()).namelist()


def test_every_page_passes_axe_fits_a_phone_and_names_no_command(visit, serve, office, axe):
    final, void = office.play(HOME_WIN), office.play(HOME_WIN)
    office.do(f"void {void} --reason slip")
    game = office.play("BB  S8 send throw 773  dispute 2 by Sam because x  amend 1 HBP because y")
    addresses = {
        "/games/{game}": [f"/games/{final}", f"/games/{game}"],
        "/games/{game}/plays/{play}": [f"/games/{game}/plays/2"],
        "/stats/{figures}": ["/stats/batting?sort=HR", "/stats/managers", "/stats/pitching?team=nobody"],
        "/players": ["/players?name=cole"],
        "/players/{player:path}": ["/players/ant-cole"],
        "/teams/{name:path}": ["/teams/ANT"],
        "/rosters/{team:path}": ["/rosters/ANT"],
        "/cards/{team:path}": ["/cards/otters?rules=inside-pitch&player=ashby&odds=true"],
        "/office/{path:path}": [f"/office/{path}" for path in TASKS],
        "/join": ["/join#not-a-link", "/games/nowhere"],
    }
    paths = [route.path for router in ROUTERS for route in router.routes if not route.path.startswith("/api")]
    reader, found = visit(serve(office.path).url, SMALLEST_PHONE), {}
    for address in (own for path in paths for own in addresses.get(path, [path.replace("{game}", game)])):
        assert "{" not in address
        reader.go(address)
        if reader["#pad"].count():
            reader.settled()
        faults = [*violations(reader, axe), *COMMAND.findall(reader["body"].text_content())]
        found[address] = faults if reader.fits_the_width() else [*faults, "too wide"]
    reader.page.emulate_media(color_scheme="dark")
    for keys in ("Other", "Single", "Sub", "Fix play 2, 7 7 3", "Fix play 2, K"):
        reader.go(f"/games/{game}")
        reader.tap(keys)
        reader.page.wait_for_timeout(300)
        found[keys] = violations(reader, axe)
    reader.faults[:] = [fault for fault in reader.faults if "404" not in fault]
    assert {address: faults for address, faults in found.items() if faults} == {}


def test_the_drawn_card_keeps_its_widths_in_a_wider_font(visit, new_game, server):
    with Book(server.book) as book:
        drawn = card_svg(book.history(new_game("plain", "HR  sub ph Bartholomew Wolfeschlegel  K")))
    page = visit("/join#x", DESKTOP).page.context.new_page()

    def widths(svg):
        page.set_content(svg)
        return page.locator("text[font-family]").evaluate_all("all => all.map(text => text.getBBox().width)")

    wider = re.sub('font-family="Libertinus[^"]*"', 'font-family="monospace" letter-spacing="1"', drawn)
    assert wider != drawn
    assert widths(wider) == pytest.approx(widths(drawn), abs=3)
