"""Links: who may do what with one, and where its token is never found."""

import re
from hashlib import sha256

import pytest

from cli.web.app import ROUTERS

ROUTES = {(method, route.path) for router in ROUTERS for route in router.routes for method in route.methods}
TAKE_A_TOKEN = {("GET", "/join"), ("POST", "/api/seats")}
OF_A_GAME = {(method, path) for method, path in ROUTES if "{game}" in path and not path.endswith("/links")}


def statuses(client, routes, game):
    def status(method, path):
        path = re.sub(r"{[\w:]+}", "1", path.replace("{game}", game).replace("{figures}", "batting"))
        return client.request(method, path, json={"line": "K", "version": 3}).status_code

    return {route: status(*route) for route in routes}


@pytest.fixture
def table(owner, client, token_server):
    """A game with a man on first, and a client in each seat."""
    game = owner.start("BB")
    return game, *(client(token_server, link["token"]) for link in owner.links(game).values())


@pytest.mark.parametrize("token", ["", "guess"])
def test_every_route_needs_a_token(owner, client, token_server, token):
    routes = ROUTES - TAKE_A_TOKEN | {("GET", "/openapi.json")}
    assert statuses(client(token_server, token), routes, owner.start()) == dict.fromkeys(routes, 401)


def test_a_games_link_opens_nothing_else(owner, table):
    game, away, _, _ = table
    owners = ROUTES - TAKE_A_TOKEN - OF_A_GAME - {("GET", "/")}
    assert away.get("/").headers["location"] == f"/games/{game}"
    assert statuses(away, owners, game) == dict.fromkeys(owners, 403)
    assert statuses(away, OF_A_GAME, owner.start()) == dict.fromkeys(OF_A_GAME, 403)


def test_a_spectator_reads_all_of_his_game_and_writes_nothing(table):
    game, _, _, spectator = table
    reads = {route for route in OF_A_GAME if route[0] == "GET"}
    assert statuses(spectator, reads, game) == dict.fromkeys(reads, 200)
    assert (spectator.enter(game, "K").status_code, spectator.show(game)["outs"]) == (403, 0)


def test_managers_answer_in_turn_and_consent_to_an_undo(table):
    game, away, home, spectator = table
    for manager, other, line in ((away, home, "S8"), (away, home, "send"), (home, away, "throw 773")):
        assert other.enter(game, line).status_code == 403
        assert manager.enter(game, line).status_code == 200
    assert away.enter(game, "undo").json()["outs"] == 1
    page = spectator.get(f"/api/games/{game}/page").json()
    assert (page["seat"], page["page"]["request"]["line"]) == ("spectator", "undo")
    assert away.enter(game, "allow").status_code == 403
    assert home.enter(game, "allow").json()["outs"] == 0


def test_a_browser_exchanges_each_token_for_a_cookie_that_scripts_cannot_read(owner, client, token_server):
    browser, seats = client(token_server), {owner.start(): "away", owner.start(): "home"}
    for game, seat in seats.items():
        link = owner.links(game)[seat]
        assert link["url"] == f"{token_server.url}/join#{link['token']}"
        answer = browser.post("/api/seats", json={"token": link["token"]})
        assert answer.json() == {"seat": seat, "game": game}
        assert {"httponly", "samesite=lax"} <= set(answer.headers["set-cookie"].lower().split("; "))
    assert {game: browser.get(f"/api/games/{game}/page").json()["seat"] for game in seats} == seats
    assert browser.delete(f"/api/seats/{game}").status_code == 204
    assert [browser.get(f"/api/games/{game}").status_code for game in seats] == [200, 403]
    assert browser.post("/api/seats", json={"token": "guess"}).status_code == 401


def test_the_cookie_of_a_page_behind_tls_is_secure(client, token_server):
    headers = {"Host": "league.example", "Origin": "https://league.example"}
    answer = client(token_server).post("/api/seats", json={"token": token_server.owner}, headers=headers)
    assert "secure" in answer.headers["set-cookie"].lower().split("; ")


def test_a_revoked_link_stops_working_even_while_it_waits(owner, client, token_server):
    game = owner.start()
    links = owner.links(game)
    revoked, kept = (client(token_server, links[seat]["token"]) for seat in ("away", "home"))
    waiting = revoked.follow(f"/api/games/{game}?after=1")
    assert [owner.delete(f"/api/links/{links['away']['id']}").status_code for _ in range(2)] == [204, 404]
    owner.enter(game, "K")
    assert waiting().status_code == revoked.enter(game, "K", 3).status_code == 401
    assert kept.show(game)["outs"] == 1
    assert {link["seat"] for link in owner.get(f"/api/links?game={game}").json()} == {"home", "spectator"}


def test_the_command_line_makes_and_revokes_a_games_links(owner, client, token_server, run):
    game = owner.start()
    command = ("--book", token_server.book, "links", game)
    made = run(*command, "--new", "--url", "https://League.example:443/", "--format", "json").json
    address, _, token = made[0]["url"].partition("#")
    assert (address, client(token_server, token).show(game)["version"]) == ("https://league.example/join", 1)
    assert run(*command, "--revoke", "all").status == 0
    assert client(token_server, token).get(f"/api/games/{game}").status_code == 401
    assert owner.show(game)["version"] == 1


@pytest.mark.slow
def test_a_token_is_kept_only_as_a_hash_and_is_never_told_again(serve, client, run, tmp_path):
    server = serve(tokens=True)
    owner = client(server, server.owner)
    game = owner.start()
    tokens = [server.owner, *(link["token"] for link in owner.links(game).values())]
    told = []
    for token in tokens:
        client(server, token).enter(game, "note hello")
        bodies = ({"token": token}, {"token": [token]}, {"token": token * 9}, {"key": token})
        told += [client(server).post("/api/seats", json=body).text for body in bodies]
    paths = ("/api/links", "/api/games", f"/games/{game}/links", f"/api/games/{game}/events")
    told += [owner.get(path).raise_for_status().text for path in paths]
    assert server.stop() == 0
    exported = run("export", "--format", "jsonl", "--out", tmp_path / "book.jsonl")
    told += [server.stderr, exported.err, run("links").out]
    files = {path.name: path.read_text("latin-1") for path in tmp_path.iterdir()}
    assert {"book.db", "book.db.tables", "book.jsonl"} <= files.keys()
    for token in tokens:
        assert len(token) >= 32
        assert not any(token in text for text in (*told, *files.values()))
        hashed = sha256(token.encode()).hexdigest()
        assert {name for name, text in files.items() if hashed in text} <= {"book.db", "book.db-wal"}
        assert any(hashed in text for text in files.values())


@pytest.mark.slow
def test_a_browser_that_joins_many_games_keeps_one_small_cookie(owner, client, token_server):
    browser, first = client(token_server), owner.start()
    browser.post("/api/seats", json={"token": token_server.owner})
    tokens = [link["token"] for _ in range(25) for link in owner.links(first).values()]
    for token in tokens:
        browser.post("/api/seats", json={"token": token})
    assert len(browser.build_request("GET", "/").headers["cookie"]) < 2_100
    assert browser.get("/api/links").status_code == 200
    assert browser.get(f"/api/games/{first}/page").json()["seat"] == "home"  # though he last joined to watch


def test_a_cookie_of_the_first_release_still_seats_its_manager(owner, client, token_server):
    browser, game = client(token_server), owner.start()
    browser.cookies[f"scorebook-{sha256(game.encode()).hexdigest()[:16]}"] = owner.links(game)["away"][
        "token"
    ]
    assert browser.get(f"/api/games/{game}/page").json()["seat"] == "away"


def test_one_link_seats_a_manager_for_his_teams_whole_season(office, serve, client):
    office.game("", "ANT at BEE", season="other", id="other")
    server = serve(office.path, tokens=True)
    owner = client(server, server.owner)
    (link,) = owner.post("/api/links?team=Bees&season=s").json()
    bees, theirs = client(server, link["token"]), owner.start(next=True, season="s", team="CAT")
    for day in ("05", "06"):
        started = bees.post(
            "/api/games", json={"next": True, "team": "DOG", "stands_for": f"BEE199004{day}0"}
        )
        assert bees.get(f"/api/games/{started.json()['game']}/page").json()["seat"] == "home"
    assert bees.post("/api/games", json={"next": True, "stands_for": "BEE199004060"}).status_code == 409
    assert bees.get(f"/api/games/{theirs}/page").json()["seat"] == "spectator"
    assert bees.get("/").headers["location"] == "/teams/BEE?season=s"
    opened = ("/teams/BEE", "/teams/DOG", "/schedule", "/playoffs", "/standings", "/api/schedule", "/audit")
    assert {bees.get(f"{path}?season=s").status_code for path in opened} == {200}
    closed = ("/api/games/other", "/standings?season=other", "/standings?career=true", "/api/links", "/new")
    assert {bees.get(path).status_code for path in closed} == {403}
    assert bees.post("/api/games", json={"next": True, "options": ["innings=2"]}).status_code == 403
    assert bees.get("/api/seats?season=s").status_code == 204
    owner.delete(f"/api/links/{link['id']}")
    assert {bees.get(f"{path}?season=s").status_code for path in ("/schedule", "/api/seats")} == {401}
