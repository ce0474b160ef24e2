"""Every report of a season, in every format; and what is said when there is none to give."""

import csv
import html
import io
import json
import re

import pytest
from markdown_it import MarkdownIt

from tests.helpers.leagues import IDLE, League, league, spring  # noqa: F401 - fixtures

# ruff: noqa: F811

TEAM, NAME = '<b>Al</b> & "Co"', "=*Bo*|[/code]_x_"
REPORTS = {  # and a name that each shows
    "games": TEAM,
    "standings": TEAM,
    "stats batting": NAME,
    "stats batting --by game": NAME,
    "stats pitching": TEAM,
    "stats fielding": NAME,
    "stats teams": TEAM,
    "stats running": NAME,
    "stats arms": TEAM,
    "stats managers": TEAM,
    "leaders": NAME,
    "player bo-code-x": NAME,
    "feats": TEAM,
    "replay": NAME,
}


@pytest.fixture(scope="module")
def marked_up(tmp_path_factory):
    """Its names look like each format's own markup."""
    made = League(tmp_path_factory.mktemp("marked") / "book.db")
    with made.book:
        made.game(f"{IDLE}HR", f"A at {TEAM}", season="real")
        made.game(f"sub ph {NAME}  D7  S8 send throw 129  BB  5U-4-3  {IDLE}", f"A at {TEAM}", rules="brar")
        made.do("season set s --replay-of real")
        yield made


def shown(markup):
    return html.unescape(re.sub("<[^>]*>", "", markup))


@pytest.mark.parametrize(("report", "name"), REPORTS.items(), ids=list(REPORTS))
def test_a_report_comes_in_six_formats_and_its_names_stay_text(marked_up, report, name):
    text, markdown, bbcode, page, sheet, data = (
        marked_up.do(report, "--format", format)
        for format in ("text", "markdown", "bbcode", "html", "csv", "json")
    )
    assert name in text
    for markup in (page, MarkdownIt().enable("table").render(markdown)):
        assert "<table>" in markup
        assert name in shown(markup)
        assert not re.search("<b>Al|<em>", markup)
    assert re.findall(r"\[.*?\]", bbcode) in (["[b]", "[/b]", "[code]", "[/code]"], ["[code]", "[/code]"])
    assert name.replace("[/code]", "(/code)") in bbcode
    rows = list(csv.reader(io.StringIO(sheet)))
    assert len({len(row) for row in rows}) == 1
    assert any(name in cell for row in rows for cell in row)
    texts = (cell for row in rows for cell in row if not re.fullmatch(r"-[0-9]+\.[0-9]+", cell))
    assert [cell for cell in texts if cell.startswith(("=", "+", "-", "@"))] == []
    assert json.dumps(name)[1:-1] in json.dumps(json.loads(data))


@pytest.mark.parametrize(
    "report", [report for report in REPORTS if not report.startswith(("player", "replay"))]
)
def test_an_empty_book_gives_an_empty_report_with_the_same_headings(league, marked_up, report):
    done = league.run(report)
    assert done.status == 0
    assert re.search("No game|None yet", done.out + done.err)
    assert (
        league.do(f"{report} --format csv")
        == marked_up.do(f"{report} --format csv").partition("\n")[0] + "\n"
    )
    assert not league.path.exists()


def test_a_page_has_the_usual_columns_and_a_spreadsheet_has_all(spring):
    assert spring.do("stats pitching --season s --team A").splitlines() == [
        "Pitching: s, A",
        "",
        "Name       Team  G  GS  W  L  SV   IP  H  ER  HR  BB  SO   ERA  WHIP",
        "A pitcher  A     4   4  3  1   0  4.0  1   1   1   0  11  2.25  0.25",
    ]
    assert {"BF", "HBP", "CG", "outs"} < set(spring.csv("stats pitching")[0])
    assert "CG" in spring.do("stats pitching --sort cg")


def test_a_long_name_costs_a_column_and_never_the_one_sorted_by(league):
    row = "Christian Encarnacion,CIN,162,600,100,200,40,10,40,130,100,150,30"
    league.sheet("season totals s batting", f"name,team,G,AB,R,H,2B,3B,HR,RBI,BB,SO,SB  {row}")
    for sort, given_up in (("HR", "SO"), ("SO", "G")):
        *_, headings, line = league.do(f"stats batting --sort {sort}").splitlines()
        assert len(line) <= 80
        assert (sort in headings.split(), given_up in headings.split()) == (True, False)


@pytest.mark.parametrize(
    ("command", "status", "words"),
    [
        ("standings --season 1900", 1, "no season 1900. It has old and s."),
        ("standings --season s --career", 2, "not both"),
        ("standings --team Z", 1, "Season s has no team Z."),
        ("standings --division North", 1, "Choose from East or West."),
        ("standings --season old --division East", 1, "season set --help"),
        ("standings --from 2026-05-01 --to 2026-04-01", 1, "is after"),
        ("standings --to May", 2, "YYYY-MM-DD"),
        ("standings --out a.pdf", 2, "does not come as pdf"),
        ("stats hitting", 2, "batting"),
        ("stats batting --sort ERA", 1, "no column ERA"),
        ("stats managers --sort ERA", 1, "no column ERA"),
        ("stats batting --top 0", 2, "--top"),
        ("stats teams --qualified", 1, "can qualify"),
        ("stats arms --by game", 1, "only as totals"),
        ("leaders pitching --stat AVG", 1, "no column AVG"),
        ("player Zed", 1, "Nobody called Zed has played in s."),
        ("replay teams --flagged", 1, "Only players"),
    ],
)
def test_a_bad_call_says_what_is_wrong(spring, command, status, words):
    done = spring.run(command)
    assert (done.status, done.out) == (status, "")
    assert words in done.err
