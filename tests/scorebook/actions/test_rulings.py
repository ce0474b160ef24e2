"""A void game counts for nothing, until it is accepted."""

import pytest

from tests.helpers.mail import HOME_WIN, ROAD_WIN

COUNTS = (
    "standings",
    "stats batting",
    "stats pitching --by game",
    "stats teams --unfinished",
    "leaders",
    "dice",
)


def test_a_void_game_is_in_no_count_and_can_be_taken_back(office):
    office.play(HOME_WIN, "--next", "--team", "CAT")
    counts = lambda: [office.json(f"{own} --season s") for own in COUNTS]  # noqa: E731
    before, status = counts(), office.json("roster status ANT")
    game = office.play("BB  S8 send throw 123  HR  K  K  K  K  K  K")
    after, digest = counts(), office.json("box", game)["digest"]
    assert all(one != other for one, other in zip(before, after, strict=True))
    office.do("void", game, "--reason", "wrong cards")
    assert (counts(), office.json("roster status ANT")) == (before, status)
    assert office.dates()[0]["game"] is None
    assert office.json("games")[1]["status"] == "Void"
    office.do("verify")
    office.do("rebuild")
    assert counts() == before
    office.do("accept", game)
    assert (counts(), office.json("box", game)["digest"]) == (after, digest)
    assert [kind for kind, _ in office.findings()] == ["ruling", "ruling"]


def test_its_date_is_offered_again_and_accepting_it_then_voids_the_other(office):
    first = office.play(HOME_WIN)
    office.do("void", first, "--reason", "x")
    second = office.play(ROAD_WIN)
    assert office.dates()[0]["game"] == second
    office.do("accept", first)
    assert (office.dates()[0]["game"], office.records()) == (first, {"BEE": (1, 0), "ANT": (0, 1)})


def test_a_game_started_by_mistake_is_not_resumed(run):
    run("new", "--away", "a", "--home", "b")
    assert run("void", "g1", "--reason", "a slip").status == 0
    assert "Void: a slip." in run("box", "g1").out
    assert "Started game g2" in run("play").err


def test_a_bare_score_can_be_void(office):
    office.do("season score s --away ANT --home BEE --runs 3-1 --date 1990-04-05")
    office.do("void s/1 --reason x")
    assert (office.records(), office.dates()[0]["game"]) == ({}, None)
    office.do("accept s/1")
    assert office.records() == {"ANT": (1, 0), "BEE": (0, 1)}


@pytest.mark.parametrize(
    ("words", "why"),
    [
        (("void", "g9", "--reason", "x"), "no game g9"),
        (("void", "g1", "--reason", " "), "reason"),
        (("accept", "g1"), "neither"),
    ],
)
def test_a_ruling_that_makes_no_sense_is_refused(office, words, why):
    office.play()
    done = office.run(*words)
    assert (done.status, why in done.err) == (1, True)
