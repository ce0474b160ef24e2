import re

import pytest
from pypdf import PdfReader

from tests.helpers.drawings import Page
from tests.helpers.fonts import font_with
from tests.helpers.hard_games import ACCENTED_NAME, JAPANESE_NAME


@pytest.fixture
def played(run, game):
    assert run("enter", game, "D7", "S8 send throw 773", f"sub ph {ACCENTED_NAME}", "KL").status == 0
    return game


@pytest.mark.parametrize(("paper", "millimeters"), [("letter", (279, 216)), ("a4", (297, 210))])
def test_the_pdf_is_a_searchable_landscape_page_for_each_team(run, played, tmp_path, paper, millimeters):
    out = tmp_path / "card.pdf"
    assert run("card", "--out", out, "--paper", paper, "--no-system-fonts") == (0, "", "")
    away, home = PdfReader(out).pages
    for page in (away, home):
        assert tuple(round(points * 25.4 / 72) for points in page.mediabox.upper_right) == millimeters
    digest = run("box", "--format", "json").json["digest"]
    for words in ("Nico Ashby", ACCENTED_NAME, "D7", "773", "BRAR", digest):
        assert words in away.extract_text()
    assert "Lalo Ibarra" in home.extract_text()


def test_a_character_that_no_font_has_is_named_with_the_remedy(run, game, tmp_path):
    run("enter", game, f"sub ph {JAPANESE_NAME}", "K")
    done = run("card", "--out", tmp_path / "card.pdf", "--no-system-fonts")
    assert done.status == 0
    assert "No font has 大 谷 翔 平," in done.err
    assert "--fonts FOLDER" in done.err
    assert len(PdfReader(tmp_path / "card.pdf").pages) == 2


def test_a_long_list_of_missing_characters_says_how_many_more(run, game, tmp_path):
    run("enter", game, "sub ph あいうえおかきくけこさしすせそ", "K")
    assert "さ し and 3 more," in run("card", "--out", tmp_path / "card.pdf", "--no-system-fonts").err


@pytest.mark.parametrize("by_flag", [True, False])
def test_a_folder_of_fonts_supplies_what_is_missing(run, game, tmp_path, monkeypatch, by_flag):
    folder, out = tmp_path / "fonts", tmp_path / "card.pdf"
    folder.mkdir()
    (folder / "squares.ttf").write_bytes(font_with("大谷翔平", "Squares"))
    run("enter", game, f"sub ph {JAPANESE_NAME}", "K")
    if not by_flag:
        monkeypatch.setenv("SCOREBOOK_FONTS", str(folder))
    assert run("card", "--out", out, "--no-system-fonts", *["--fonts", folder] * by_flag) == (0, "", "")
    assert b"Squares" in out.read_bytes()
    assert "大谷" in PdfReader(out).pages[0].extract_text()


def test_a_blank_card_has_the_names_as_corrected(run, played):
    run("amend", played, "start", "name Ashby as Nico Ashbee", "--reason", "x")
    run("amend", played, "start", "name away as Bay Otters", "--reason", "y")
    sheet = run("card", "--blank").out
    assert "Nico Ashbee" in sheet and sheet.startswith("Bay Otters at")
    assert "Ashby" not in sheet and "Harbor" not in sheet
    assert "The name Nico Ashby corrected to Nico Ashbee: x." in run("card").out
    assert "The name Harbor Otters corrected to Bay Otters: y." in run("card").out
    run("new", "--away", "otters", "--home", "foxes")
    assert "Nico Ashbee" in run("card").out


def test_a_blank_card_leaves_out_a_dispute_on_a_struck_first_play(run, game):
    run("enter", game, "K", "dispute 1 by Sam because x", "amend 1 strike because y")
    done = run("card", "--blank")
    assert done.status == 0 and "Sam" not in done.out


@pytest.mark.parametrize("format", ["html", "markdown"])
def test_an_audit_has_no_stray_backticks(run, played, format):
    run("amend", played, "3", "K", "--reason", "x")
    for play in ((), ("2",), ("3",)):
        audit = run("audit", played, *play, "--format", format).out
        assert "“" in audit and "`" not in audit


def test_the_dice_can_be_hidden(run, played):
    assert "{773}" in run("card").out
    assert not re.search(r"773|\{", run("card", "--no-dice").out)
    assert "773" in Page(run("card", "--format", "svg").out).words
    assert "773" not in Page(run("card", "--format", "svg", "--no-dice").out).words


def test_the_html_card_needs_no_other_file_and_each_cell_opens_its_audit(run, played):
    page = run("card", "--format", "html").out
    assert not re.search(r"<(script|link|img|iframe|object|image)\b|\bsrc=|url\(|@import", page)
    targets = {f"#{name}" for name in re.findall(r' id="([^"]+)"', page)}
    assert set(re.findall(r'href="([^"]*)"', page)) - targets == {"#closed"}
    away, _, _ = re.findall(r"<svg.*?</svg>", page, re.DOTALL)
    assert {link.get("href") for link in Page(away).all("a")} == {"#play-1", "#play-2", "#play-3"}
    assert "773" in page.split('id="play-2"')[1].split("</section>")[0]
    assert {"#box", "#log"} <= targets


def test_a_blank_card_has_the_starters_and_nothing_that_happened(run, played):
    words = set(Page(run("card", "--blank", "--format", "svg").out).words)
    assert {"Nico Ashby", "Walt Okafor", "Ike Dunmore", "Lalo Ibarra", "Lon Eastman"} <= words
    assert not {"D7", "S8", "773", "0", ACCENTED_NAME} & words
    for format in ("text", "html"):
        sheet = run("card", "--blank", "--format", format).out
        assert "Nico Ashby" in sheet
        assert "D7" not in sheet


@pytest.mark.parametrize(
    ("report", "name", "beginning"),
    [
        ("card", "a.PNG", b"\x89PNG"),
        ("card", "a.svg", b"<svg"),
        ("card", "a.htm", b"<!DOCTYPE html>"),
        ("card", "a.txt", b"Harbor Otters"),
        ("box", "a.md", b"# Harbor Otters"),
        ("box", "a.bbcode", b"[b]Harbor Otters"),
        ("box", "a.csv", b"game,table,"),
        ("box", "a.json", b"{"),
        ("log", "a.html", b"<!DOCTYPE html>"),
        ("log", "a.csv", b"inning,play,"),
        ("log", "a", b"Harbor Otters"),
    ],
)
def test_out_picks_the_format_from_the_extension(run, game, tmp_path, report, name, beginning):
    assert run(report, "--out", tmp_path / name) == (0, "", "")
    assert (tmp_path / name).read_bytes().startswith(beginning)


def test_format_outranks_the_extension(run, game, tmp_path):
    run("card", "--format", "svg", "--out", tmp_path / "a.txt")
    assert (tmp_path / "a.txt").read_bytes().startswith(b"<svg")


@pytest.mark.parametrize(("report", "name"), [("box", "a.pdf"), ("card", "a.csv"), ("card", "a.jpg")])
def test_an_extension_that_the_report_lacks_is_refused(run, game, tmp_path, report, name):
    assert run(report, "--out", tmp_path / name).status == 2
    assert not (tmp_path / name).exists()


@pytest.mark.parametrize(("report", "name"), [("card", "a.svg"), ("box", "a.md")])
def test_a_write_that_fails_leaves_the_old_file_and_no_other(run, game, tmp_path, monkeypatch, report, name):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    out = tmp_path / "cards" / name
    out.parent.mkdir()
    out.write_text("old")
    monkeypatch.setattr("os.fsync", full_disk)
    done = run(report, "--out", out)
    assert (done.status, out.read_text(), list(out.parent.iterdir())) == (1, "old", [out])
    assert "No space left" in done.err
