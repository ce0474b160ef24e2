"""The definitions that come with the scorebook. Each expected play is read from the files by hand."""

import pytest

from scorebook.baseball.team import new_player_id
from scorebook.game.events import CardsGave
from scorebook.league.bundled import BUNDLED, bundled_roster, sample_cards, with_sample_ratings
from scorebook.league.bundled.cells import sample_cells
from scorebook.systems import find_system, shipped_definitions
from scorebook.systems.cards.coverage import gaps
from scorebook.systems.cards.review import notes_on
from scorebook.systems.tabletop import Work
from tests.helpers.definitions import Matchup
from tests.helpers.scorer import Scorer

each_game = pytest.mark.parametrize("name", shipped_definitions())


@pytest.mark.parametrize(
    ("name", "lines", "result"),
    [
        # Ashby, a contact hitter, leads off against Eastman, a left-handed ace, in the big park.
        ("one-table", "3 4", "K"),
        ("grid-then-grid", "1 1 7", "K"),
        ("grid-then-grid", "1 1 8 6 1", "T9"),
        ("grid-then-grid", "2 5  1 1", "T8"),
        ("grid-then-grid", "5 1", "G4"),
        ("grid-then-grid", "3 1  1 2", "E? G6"),
        ("column-and-sum", "1 1 1", "T9"),
        ("column-and-sum", "3 1 2 8", "HR"),
        ("column-and-sum", "3 1 2 9", "D7"),
        ("column-and-sum", "4 3 4", "K"),
        ("number-then-board", "1 3", "BB"),
        ("number-then-board", "1 1 2 1", "HR"),
        ("number-then-board", "4 1", "F9"),
        ("number-then-board", "1 2", "6-3"),
        ("number-then-board", "1 3  1 2", "6-4-3"),
        ("total-against-targets", "30 1 20", "HR"),
        ("total-against-targets", "30 2", "BB"),
        ("total-against-targets", "39 8", "F7"),
        ("whose-chart", "8 20", "T9"),
        ("whose-chart", "9 3", "K"),
        ("added-numbers", "6 6 2", "BB"),
        ("added-numbers", "6 6 1", "5-3"),
    ],
)
def test_an_at_bat_is_read(name, lines, result):
    game = Scorer(name, away="otters", home="foxes").enter(lines)
    assert [own.event.result for own in game.history.raw if isinstance(own.event, CardsGave)][-1] == result


@pytest.mark.parametrize(("faced", "line"), [(30, "K"), (31, "BB")])
def test_control_falls_as_the_pitcher_tires(faced, line):
    cards = {"pitcher_chart": {"1-20": "K"}, "batter_chart": {"1-20": "BB"}}
    ratings = {"P": {"CONTROL": 4, "STAMINA": 28}, "B": {"ON_BASE": 12}}
    assert Matchup(find_system("whose-chart"), cards, ratings=ratings, work=Work(faced)).gives(9, 1) == line


@each_game
def test_it_has_no_gap_and_nothing_unused(name):
    assert [note for note in notes_on(find_system(name).definition) if ", name: " not in note] == []


@each_game
@pytest.mark.parametrize("team", BUNDLED)
def test_every_bundled_player_has_whole_cards(name, team):
    system = find_system(name)
    members = with_sample_ratings(bundled_roster(team, None), system).members.values()
    men = {"batter": list(members), "pitcher": [own for own in members if own.positions == ("P",)]}
    owners = {kind: [own.id for own in some] for kind, some in men.items()} | {"park": [f"{team} park"]}
    for table in system.at_bat.tables.values():
        for owner in owners.get(table.owner, ()):
            assert gaps(table, list(sample_cells(system, owner, table))) == [], (owner, table.name)
    own_scales = [scale for scale in system.scales if f"\n{scale.name} = " in "\n".join(system.definition)]
    for scale in (scale for scale in own_scales if scale.default is None):
        assert all(man.ratings[name][scale.name] is not None for man in men[scale.whose])
    everyone = {own for key in BUNDLED for own in bundled_roster(key, None).members}
    assert set(sample_cards(name)) <= everyone | {new_player_id(f"{key} park", ()) for key in BUNDLED}


@each_game
def test_a_whole_game_takes_only_dice_and_decisions(name):
    game = Scorer(name, away="otters", home="foxes", seed=3)
    while not game.history.game.state.final:
        asks = game.show["asks"]
        game.enter(asks["choices"][0] if asks and asks["kind"] == "decision" else "auto")
        assert game.draft.notices == []
    assert sum(line["outs"] for line in game.box["home"]["pitching"]) >= 27
