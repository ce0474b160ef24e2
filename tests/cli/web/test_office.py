"""The owner's tasks, and the season's pages, through a real server."""

import csv
import io
import re

import pytest

from scorebook.book import Book
from tests.helpers.made_seasons import season_zip
from tests.helpers.mail import HOME_WIN, league_sheet


def upload(owner, name, data):
    return owner.post("/api/uploads", params={"name": name}, content=data).raise_for_status().json()["id"]


def do(owner, task, **body):
    answer = owner.post(f"/api/{task}", json=body)
    assert answer.status_code == 200, answer.text
    return answer.json()


@pytest.fixture
def empty(serve, client):
    return client(serve())


@pytest.mark.slow
def test_a_league_is_run_by_the_tasks_alone(empty, tmp_path):
    do(empty, "seasons/settings", season="s", rules="brar", options=["innings=1"])
    sheet = upload(empty, "C:\\league.csv", league_sheet().replace("  ", "\r\n").encode("cp1252"))
    assert "for 4 teams" in do(empty, "rosters/upload", file=sheet, season="s", dry_run=True)["summary"]
    assert "Ants" not in empty.get("/teams").text
    assert (
        "Read league.csv as Windows-1252" in do(empty, "rosters/upload", file=sheet, season="s")["notices"][0]
    )
    do(empty, "seasons/schedule", season="s", games=3, series=["1"], start="1990-04-05")
    do(empty, "rosters/trade", team="ANT", player="Peña", to="BEE", season="s")
    do(empty, "rosters/rate", team="BEE", player="Ant Peña", facts=["BR=15"], season="s")
    roster = empty.get("/api/rosters/BEE?season=s").json()
    assert [man["ratings"] for man in roster if man["name"] == "Ant Peña"] == [{"BR": 15}]

    start = {"next": True, "season": "s", "once": "tap"}
    first, again = (empty.post("/api/games", json=start).json()["game"] for _ in range(2))
    assert first == again
    assert "Go on with" in empty.get("/").text
    for line in HOME_WIN.split("  "):
        empty.enter(first, line).raise_for_status()
    following = empty.get(f"/api/games/{first}/next").json()
    body = {"after": first, "stands_for": following["stands_for"]}
    assert [empty.post("/api/games", json=body).status_code for _ in range(2)] == [201, 409]

    do(empty, "rulings/void", game=first, reason="a slip")
    assert "a slip" in empty.get("/held").text
    do(empty, "rulings/accept", game=first)
    assert do(empty, "verify")["ok"]
    (copy := tmp_path / "copy.db").write_bytes(empty.get((made := do(empty, "backup"))["download"]).content)
    with Book(copy) as book:
        assert (len(book.games()), "/" in made["summary"]) == (2, False)
    mailed = upload(empty, "s.jsonl", empty.get(do(empty, "export", season="s")["download"]).content)
    assert "2 already in the book" in do(empty, "import", files=[mailed])["summary"]


@pytest.mark.slow
def test_a_real_season_is_replayed_and_its_players_keep_their_careers(empty, tmp_path):
    zipped = upload(empty, "2024eve.zip", season_zip(tmp_path).read_bytes())
    started = empty.post("/api/import?wait=0", json={"files": [zipped]})
    assert (started.status_code, started.json()["ended"]) == (202, False)
    assert "Replay 2024" in empty.get(f"/api/jobs/{started.json()['job']}").json()["links"]
    assert empty.post("/api/seasons/replay", json={"real": "2024", "team": "nobody"}).status_code == 422
    do(empty, "seasons/replay", real="2024")
    man = empty.get("/api/stats/batting?season=2024&sort=PA").json()[0]
    assert (
        f"/players/{man['player_id']}?season=2024" in empty.get("/players", params={"name": man["name"]}).text
    )
    career = empty.get(f"/api/players/{man['player_id']}?career=true").json()
    assert career["records"]["batting"]["totals"][0]["PA"] == man["PA"]
    tried = do(empty, "simulate", season="2024", dry_run=True)["summary"]
    assert (
        tried.startswith("It would play 12 games of season 2024-replay"),
        len(empty.get("/api/games").json()),
    ) == (True, 12)
    do(empty, "simulate", season="2024-replay", seed=1)
    assert "2024-replay against 2024" in empty.get("/replay?season=2024-replay").text


def test_bad_tasks_are_refused_in_words(local):
    junk = upload(local, "cards.csv", b"\0\1\2")
    refused = {
        "cards.csv is not a text file": ("rosters/upload", {"file": junk, "team": "X"}),
        "no longer here": ("import", {"files": ["../book.db"]}),
        "Files cannot be left empty": ("import", {"files": []}),
        "has no cell 9 9": (
            "cards/cell",
            {
                "team": "otters",
                "player": "ashby",
                "rules": "inside-pitch",
                "table": "batter_card",
                "cell": "9 9",
                "says": "K",
            },
        ),
    }
    for words, (task, body) in refused.items():
        answer = local.post(f"/api/{task}", json=body)
        assert (answer.status_code, words in answer.json()["detail"]) == (422, True), answer.text


def test_a_season_page_sorts_filters_and_keeps_its_form(local):
    season = local.start("HR", "K", "K", "K", "K", "K", "K", options=["innings=1"])
    rows = {}
    for turned in ("", "&reverse=true"):
        answer = local.get(f"/api/standings?season={season}&sort=L{turned}&format=csv")
        rows[turned] = [row["team"] for row in csv.DictReader(io.StringIO(answer.text))]
        page = local.get(f"/standings?season={season}&sort=L{turned}&from=&to=").text
        assert re.findall(r'href="/teams/(\w)', page) == rows[turned]
    assert list(rows.values()) == [["H", "A"], ["A", "H"]]
    assert f"standings-{season}-by-l-reversed.csv" in answer.headers["content-disposition"]
    for address in (f"/standings?season={season}&team=zzz", "/?team=zzz"):
        mistyped = local.get(address)
        assert (mistyped.status_code, 'value="zzz"' in mistyped.text, "no team zzz" in mistyped.text) == (
            422,
            True,
            True,
        )
    assert "No game fits" in local.get(f"/?season={season}&to=1900-01-01").text


@pytest.mark.slow
def test_a_schedule_is_sorted_as_a_whole_before_it_is_paged(empty):
    sheet = upload(empty, "league.csv", league_sheet().replace("  ", "\n").encode())
    do(empty, "rosters/upload", file=sheet, season="s")
    do(empty, "seasons/schedule", season="s", games=60, start="1990-04-05")
    asked = "/schedule?season=s&sort=Home&reverse=true"
    saved = [
        row["home_team"] for row in csv.DictReader(io.StringIO(empty.get(f"/api{asked}&format=csv").text))
    ]
    assert saved == [team for team in ("DOG", "CAT", "BEE", "ANT") for _ in range(30)]
    at_home = r'<td><a href="/teams/\w+[^>]*>[^<]*</a></td><td><a href="/teams/(\w+)'
    pages = [re.findall(at_home, empty.get(f"{asked}&page={page}").text) for page in (1, 2)]
    assert pages == [saved[:100], saved[100:]]


def test_the_odds_of_a_play_are_worked_out_with_no_game(local):
    asked = {"rules": "brar-advanced", "line": "S8 hold", "runners": "2"}
    ratings = ["R2.BR=5", "CF.AR=10"]
    _, only = do(local, "odds", **asked, ratings=ratings)["report"].splitlines()
    assert only.split() == ["S8", "2-3", "1", "100.0%", "0", "0"]
    unrated = local.post("/api/odds", json=asked | {"line": "S8 send throw"})
    assert (unrated.status_code, "R2.BR" in unrated.text, "--" in unrated.text) == (422, True, False)


def test_games_in_no_season_can_be_chosen(local):
    game = local.start("HR", "K", "K", "K", "K", "K", "K", options=["innings=1"], season=None, away="Loners")
    local.start()
    assert "Loners" in local.get("/standings?season=(none)").text
    address = re.search(r'href="(/players/[^"]+)"', local.get(f"/games/{game}/box").text)[1]
    assert "Loners #1: no season" in local.get(address).text


def test_a_manager_sees_what_his_amendment_would_do_and_the_audit_says_who_allowed_it(
    owner, client, token_server
):
    game = owner.start()
    away, home, _ = (client(token_server, link["token"]) for link in owner.links(game).values())
    for line in ("K", "K"):
        away.enter(game, line)
    said = away.enter(game, "amend 1 BB because x", dry_run=True).json()["said"]
    assert "1. A #1 walks." in [own["text"] for own in said]
    away.enter(game, "amend 1 BB because x")
    home.enter(game, "allow")
    audit = owner.get(f"/api/games/{game}/audit/1?format=text").text
    assert "A asked to change play 1, and H allowed it." in " ".join(audit.split())
    assert "by the manager of A" in audit
