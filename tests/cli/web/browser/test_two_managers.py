import pytest
from playwright.sync_api import expect

from scorebook.game.effective import lines
from scorebook.game.events import DiceRolled
from tests.helpers.visitor import DESKTOP, entered

pytestmark = pytest.mark.slow


def share(visit, game):
    owner = visit(f"/games/{game}/links", DESKTOP)
    owner.key("Make the three links").click()
    whose = ("The manager of Harbor Otters", "The manager of Mesa Foxes", "Spectators")
    return owner, [owner.page.get_by_label(f"Link for: {own}", exact=True).input_value() for own in whose]


def test_each_manager_answers_for_his_own_team_and_consents_to_the_others_undo(visit, new_game, book):
    game = new_game("brar", options=["innings=1"])
    _, links = share(visit, game)
    away, home, spectator = everyone = [visit(link).settled() for link in links]

    def turn(manager, keys):
        manager.tap(keys)
        for visitor in everyone:
            visitor.sees(book.history(game).version)

    assert "#" not in away.page.url
    expect(home.key("K")).to_be_disabled()
    expect(home["#turn"]).to_have_text("Waiting for Harbor Otters to bat")
    expect(away["#turn"]).to_have_text("Your turn to bat")
    turn(away, "BB, BB, Single, S8")
    expect(home["#pad button"]).to_have_count(0)
    turn(away, "both")
    expect(home["#pad h2"]).to_have_text("S8, both · Mesa Foxes Does the CF throw?")
    expect(away["#pad"]).to_contain_text("Waiting for Mesa Foxes.")
    expect(spectator["#pad button:visible, #typing:visible"]).to_have_count(0)
    turn(home, "throw, red d10: 7, white d10: 7, blue d10: 3")
    expect(spectator["#latest"]).to_contain_text("Ashby is out at home")
    seats = [line[0].stamp.seat for line in lines(book.history(game).raw)[1:]]
    assert seats == [*["away"] * 4, "home", "home"]

    turn(away, "Undo")
    expect(home["#pad"]).to_contain_text("Harbor Otters ask to take back the last entry: Okafor singles")
    expect(away.key("Allow")).to_have_count(0)
    turn(home, "Refuse")
    expect(away["#answer"]).to_contain_text("Mesa Foxes said no, so the game stands.")
    assert book.history(game).game.state.outs == 1

    turn(away, "Undo")
    turn(home, "Allow")
    expect(away["#answer"]).to_contain_text("Mesa Foxes allowed it. Undone: 7 7 3")
    assert book.history(game).game.state.outs == 0
    turn(home, "red d10: 1, white d10: 2, blue d10: 9")  # 12 is below both CTAs
    events = [moment.entry.event for moment in book.history(game).moments]
    assert [event.faces for event in events if isinstance(event, DiceRolled)] == [(1, 2, 9)]
    turn(away, "K, K, K")
    expect(away.key("K")).to_be_disabled()
    turn(home, "HR, HR")
    for visitor in everyone:
        expect(visitor["#situation"]).to_have_text("Final/1 Harbor Otters 1, Mesa Foxes 2")


def test_a_manager_is_offered_only_his_own_changes_and_calls(visit, new_game, book):
    game = new_game("inside-pitch", "BB")
    _, (_, link, _) = share(visit, game)
    home = visit(link).settled()
    expect(home.key("Offense")).to_be_disabled()
    home.tap("Defense, in, Sub")
    assert {
        text.partition(":")[0] for text in home["#change select"].first.locator("option").all_inner_texts()
    } == {"Mesa Foxes"}
    home.tap("Abe Ridley")
    assert entered(book, game) == ["BB", "in", "sub home P Abe Ridley"]


def test_a_request_and_its_answer_reach_every_page(visit, new_game):
    game = new_game("plain", "K  K")
    _, links = share(visit, game)
    away, home = (visit(link).settled() for link in links[:2])
    away.go(f"/games/{game}/plays/1")
    home.go(f"/games/{game}/box")

    def ask():
        away.page.wait_for_timeout(350)
        away.key("Fix this play").tap()
        away.key("BB").tap()
        expect(away["#fix"]).to_contain_text("1. Ashby walks.")
        expect(away["#fix"]).to_contain_text("Mesa Foxes must allow it.")
        away["#fix"].get_by_label("Reason").fill("slip")
        away.key("Ask them").tap()
        expect(away["#turn"]).to_have_text("Waiting for Mesa Foxes to allow or refuse")
        expect(home["#turn"]).to_have_text("Your turn to allow or refuse")

    ask()
    expect(home["#news"]).to_contain_text("ask to change play 1: Ashby walks. Their reason: slip.")
    home.link("Answer them").click()
    expect(home["#pad .preview"]).to_contain_text("The box score changes")
    home.tap("Refuse")
    expect(away["#news"]).to_contain_text("Mesa Foxes said no, so the game stands.")
    expect(away["#answer"]).to_be_empty()
    ask()
    expect(home.key("Allow")).to_be_visible()
    home.tap("Allow")
    expect(away["#news"]).to_contain_text("Amended.")


def test_the_other_manager_is_told_of_an_undo(visit, new_game):
    _, links = share(visit, new_game("plain", "T9"))
    away, home = (visit(link).settled() for link in links[:2])
    away.tap("K, Undo")
    expect(home["#answer"]).to_have_text("Undone: K")
    expect(home["#announcer"]).not_to_contain_text("triples")


def test_a_request_that_is_withdrawn_or_lapses_says_so(visit, new_game):
    _, links = share(visit, new_game("plain", "T9"))
    away, home = (visit(link).settled() for link in links[:2])
    away.tap("Undo, Never mind")
    expect(home["#answer"]).to_have_text(
        "Harbor Otters have withdrawn their request to take back the last entry."
    )
    away.tap("Undo")
    away.type("K")
    expect(home["#answer"]).to_contain_text("has lapsed, since the game went on")
    home.page.mouse.wheel(0, 2000)
    expect(home["#turn"]).to_be_in_viewport(ratio=1)


def test_a_link_outlasts_slips_and_closes_its_page_when_it_is_revoked(visit, serve, client):
    server = serve(tokens=True)
    game = client(server, server.owner).start(away="otters", home="foxes")
    owner = visit(server.link, DESKTOP)
    owner.link("New game").wait_for()
    owner.go(f"/games/{game}/links")
    owner.key("Make the three links").click()
    owner[".link input"].first.wait_for()
    away, _, watching = (box.input_value() for box in owner[".link input"].all())
    manager = visit(f"{server.url}/join#x")
    manager.page.route("**/api/seats", lambda route: route.abort(), times=2)
    manager.page.goto(f"{away}).")
    expect(manager.settled()["#turn"]).to_have_text("Your turn to bat")
    for address in (watching, f"{server.url}/", f"{server.url}/join"):
        manager.page.goto(address)
        expect(manager.settled()["#turn"]).to_have_text("Your turn to bat")
    spectator = visit(watching).settled()
    owner.key("Replace the link for: The manager of Harbor Otters").click()
    owner.key("Replace it").click()
    expect(manager["main"]).to_contain_text("has been revoked")  # though he can still watch
    expect(owner[".link"]).to_have_count(3)
    replaced = owner[".link input"].first.input_value()
    owner.key("Revoke the link for: Spectators").dblclick()
    owner.key("Revoke it").click()
    expect(spectator["main"]).to_contain_text("Your link to this game has been revoked.")
    expect(owner[".in-use li"]).to_have_count(2)
    manager.page.goto(replaced)
    expect(manager.settled()["#turn"]).to_have_text("Your turn to bat")


def test_a_seasons_page_closes_when_its_managers_link_is_revoked(visit, serve, client):
    server = serve(tokens=True)
    owner = client(server, server.owner)
    owner.post("/api/seasons/schedule", json={"season": "s", "games": 6, "teams": ["otters", "foxes"]})
    (link,) = owner.post("/api/links?team=otters&season=s").json()
    assert link["title"] == "The manager of Harbor Otters"
    manager = visit(link["url"])
    manager.link("Schedule").click()
    expect(manager["h1"]).to_contain_text("Schedule")
    owner.delete(f"/api/links/{link['id']}")
    expect(manager["main"]).to_contain_text("Your link to this season has been revoked.")
