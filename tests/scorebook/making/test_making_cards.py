"""Cards made from totals and from play-by-play give the lines that their men really had."""

import random
import subprocess
import sys
import warnings
from collections import Counter

import pytest

from projections import made_cards_report
from scorebook import Book, File, Refusal, import_roster, make_cards, set_season
from scorebook.league.events import Member
from scorebook.league.league import League
from scorebook.making.cards import made_cards
from scorebook.making.sample import Man, Sample
from scorebook.systems import find_system
from scorebook.systems.cards.addresses import cell_at
from scorebook.systems.cards.chances import card_chances
from scorebook.systems.cards.coverage import gaps, overlaps
from scorebook.systems.tabletop import Tabletop
from tests.helpers.made_seasons import batting, pitching, totals
from tests.helpers.real_seasons import imported, needs_seasons

# The most root-mean-square error for a batter, in 600 plate appearances. A pitcher may have twice as much.
MOST_ERROR = {"SO": 1.5, "BB": 1.2, "HR": 0.6, "H": 2}


def files(*texts):
    return [File(f"{number}.csv", text.encode()) for number, text in enumerate(texts)]


def members(book, season="s"):
    return {member.name: member for member in League(book).signed(season).values()}


def test_totals_give_rosters_cards_and_rules(book):
    made = make_cards(book, "s", totals=totals())
    assert made.summary == "Season s has percentile cards for 88 players on 4 teams."
    assert made.notices == ["This makes a new season, s."]
    assert League(book).settings("s").rules == "percentile"
    men = members(book)
    assert [men[f"Ant Bat{n}"].bats + men[f"Ant Arm{n}"].throws for n in (1, 3, 5)] == ["RR", "LL", "SR"]
    assert (men["Ant Arm1"].real["outs"], men["Ant Bat1"].real["PA"]) == (585, 630)
    errors = made_cards_report(made).data()["error_per_600"]["batting"]
    assert errors["men"] == 36 and all(errors[name] <= most for name, most in MOST_ERROR.items())


def test_the_expected_line_is_what_the_dice_give(book):
    """One batter and one pitcher are the whole league, so the game's own odds must give his real line."""
    bats = "Name,Team,Bats,PA,H,2B,3B,HR,BB,SO\nAl Ames,A,L,600,150,30,6,24,66,108\n"
    arms = "Name,Team,Throws,IP,BF,H,HR,BB,SO\nCy Dunn,B,R,128,600,150,24,66,108\n"
    made, system = make_cards(book, "s", totals=files(bats, arms)), find_system("percentile")
    cards = {
        holder: members(book)[name].cards["percentile"]
        for holder, name in (("B", "Al Ames"), ("P", "Cy Dunn"))
    }
    options = {option.name: option.default for option in system.options}
    table = Tabletop(0, frozenset(), system.charts, options, {"B": {"BATS": "L"}, "P": {"THROWS": "R"}})
    chances = card_chances(system, table, lambda look: cell_at(cards[look.holder][look.table], look.cell))
    expected = next(line.expected for line in made.lines if line.role == "batting")
    for result, first, real in (
        ("K", "K", 108),
        ("BB", "BB", 66),
        ("HR", "HR", 24),
        ("2B", "D", 30),
        ("1B", "S", 90),
    ):
        given = 600 * sum(chance for ending, chance in chances.items() if ending.line.startswith(first))
        assert float(given) == pytest.approx(expected[result], abs=0.01)
        assert float(given) == pytest.approx(real, abs=1.5)


def test_a_small_sample_is_drawn_toward_the_league_and_a_side_has_its_edge(book):
    made = make_cards(
        book, "s", totals=files(f"{batting()}Flash Pan,Ants,LF,5,4,0,0,4,0,0,0,0,0,0,0\n", pitching())
    )
    (flash,) = (line for line in made.lines if line.name == "Flash Pan")
    assert 0.03 < flash.expected["HR"] / 5 < 0.1
    card = members(book)["Ant Bat3"].cards["percentile"]["batter_card"]
    strikeouts = [
        sum(cell_at(card, f"{side} WHIFF {row}") == "K" for row in range(100)) for side in ("vsL", "vsR")
    ]
    assert strikeouts[0] > strikeouts[1]


def test_making_them_again_changes_nothing(book):
    make_cards(book, "s", totals=totals())
    position = book.store.last_position()
    make_cards(book, "s", totals=totals())
    assert book.store.last_position() == position


def test_a_man_who_is_on_a_roster_keeps_his_id_and_his_other_ratings(book):
    set_season(book, "s", rules="brar")
    import_roster(book, File("a.csv", b"id,name,BR\nmine,Ant Bat1,7\n"), "Ants", season="s")
    made = make_cards(book, "s", totals=totals())
    man = members(book)["Ant Bat1"]
    assert (man.id, man.ratings["brar"], "percentile" in man.cards) == ("mine", {"BR": 7}, True)
    assert "Season s is played by brar rules. To use the cards, set them to percentile." in made.notices


LAHMAN = (
    "playerID,yearID,stint,teamID,G,AB,H,2B,3B,HR,SB,CS,BB,SO\n"
    "amesal01,1910,1,AAA,150,500,150,20,9,3,30,,50,\n"
    "amesal01,1911,1,AAA,50,100,30,5,1,1,5,,10,\n"
    "amesal01,1911,2,BBB,100,400,120,20,5,2,20,,40,\n",
    "playerID,yearID,stint,teamID,G,GS,IPouts,H,HR,BB,SO,BFP\ndunncy01,1911,1,AAA,20,15,350,150,3,50,55,\n",
    "playerID,yearID,stint,teamID,POS,G,InnOuts,E\namesal01,1911,2,BBB,SS,100,,40\n",
    "ID,playerID,nameFirst,nameLast,bats,throws,retroID\n1,amesal01,Al,Ames,B,R,amesa101\n2,dunncy01,Cy,Dunn,L,L,\n",
)


def test_lahmans_tables_are_read_for_one_year(book):
    made = make_cards(book, "s", totals=files(*LAHMAN), year=1911)
    ames = League(book).roster("BBB", "s").members["amesa101"]
    assert (ames.name, ames.positions, ames.bats, ames.real["PA"]) == ("Al Ames", ("SS",), "S", 550)
    assert members(book)["Cy Dunn"].positions == ("P",)
    assert next(line.real["K"] for line in made.lines if line.role == "batting") > 40  # the pitchers' rate


def test_a_total_for_two_teams_is_not_counted_twice(book):
    more = "".join(
        f"Al Moved,{team},LF,{100 * n},{25 * n},0,0,0,0,0,0,0,0,0,0\n"
        for team, n in (("2TM", 3), ("Ants", 1), ("Bees", 2))
    )
    made = make_cards(book, "s", totals=files(batting() + more, pitching()))
    assert [(line.team, sum(line.real.values())) for line in made.lines if line.name == "Al Moved"] == [
        ("Bees", 300)
    ]

    assert members(book)["Al Moved"].real["PA"] == 300


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        (LAHMAN, "0.csv has both 1910 and 1911. Name the year."),
        ([batting()], "no file has pitching"),
        ([batting().replace(",BB,", ",Walks,"), pitching()], "0.csv has batting, with no column for BB."),
        (
            [batting() + "Al Odd,Ants,C,10,20,0,0,0,0,0\n", pitching()],
            "row 50, column PA: 10 is fewer than his H.",
        ),
        ([batting() + "Al Odd,Ants,C,10,x,0,0,0,0,0\n", pitching()], "row 50, column H: x is not a count"),
        ([batting() + "Al Odd,Ants,C,,2,0,0,0,0,0\n", pitching()], "row 50, column PA: It is empty."),
        ([batting() + "Al Odd,,C,10,2,0,0,0,0,0\n", pitching()], "row 50, column Team: It names no team."),
        ([batting(), batting(), pitching()], "1.csv, row 2 is the same as 0.csv, row 2."),
        (["Name,Age\nAl Ames,30\n"], "is none of the tables that cards are made from"),
        ([], "Season s replays no real season."),
    ],
)
def test_bad_totals_are_refused_and_nothing_is_written(book, texts, cause):
    with pytest.raises(Refusal) as refused:
        make_cards(book, "s", totals=files(*texts))
    assert cause in str(refused.value)
    assert book.store.last_position() == 0


def test_only_making_cards_loads_numpy():
    modules = "cli.commands.cardset, cli.commands.simulating, projections.reports.printed_cards"
    subprocess.run(
        [sys.executable, "-c", f"import sys, {modules}; assert 'numpy' not in sys.modules"], check=True
    )


@pytest.mark.slow
@needs_seasons
@pytest.mark.parametrize("year", ["1927", "2023"])
def test_a_real_seasons_cards_are_accurate(year, tmp_path, tmp_path_factory):
    with Book(imported(year, tmp_path_factory)) as real:
        real.store.copy_to(tmp_path / "book.db", "the copy")
    with Book(tmp_path / "book.db") as book:
        made = make_cards(book, year)
        assert League(book).settings(made.id).options["placed_runner"] is (year == "2023")
    errors = made_cards_report(made).data()["error_per_600"]
    for name, most in MOST_ERROR.items():
        assert errors["batting"][name] <= most and errors["pitching"][name] <= 2 * most
    if year == "1927":
        (ruth,) = (line for line in made.lines if line.name == "Babe Ruth")
        assert (ruth.real["HR"], round(ruth.expected["HR"])) == (60, 60)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(25))
def test_any_totals_however_odd_give_whole_cards(book, seed):
    rng = random.Random(seed)

    def figures(count):
        return [rng.choice((0, 0, 1, 7, 300)) for _ in range(count)]

    bats, arms = ["Name,Team,Bats,PA,H,2B,3B,HR,BB,SO,GIDP,SB"], ["Name,Team,Throws,IP,BF,H,HR,BB,SO"]
    for number in range(rng.randint(1, 4)):
        one, two, three, four, walks, strikeouts, outs, *others = figures(9)
        faced, hits = one + two + three + four + walks + strikeouts + outs + 1, one + two + three + four
        row = (
            f"Bat {number}",
            "A",
            rng.choice("LRS"),
            faced,
            hits,
            two,
            three,
            four,
            walks,
            strikeouts,
            *others,
        )
        bats.append(",".join(map(str, row)))
        one, four, walks, strikeouts, outs = figures(5)
        faced = one + four + walks + strikeouts + outs + 1
        row = (
            f"Arm {number}",
            "B",
            rng.choice("LR"),
            outs + strikeouts,
            faced,
            one + four,
            four,
            walks,
            strikeouts,
        )
        arms.append(",".join(map(str, row)))
    with warnings.catch_warnings(action="error"):
        make_cards(book, "s", totals=files("\n".join(bats), "\n".join(arms)))
    tables = find_system("percentile").at_bat.tables
    for name, cells in (pair for man in members(book).values() for pair in man.cards["percentile"].items()):
        assert (gaps(tables[name], list(cells)), overlaps(tables[name], list(cells))) == ([], [])
        assert max(int(address.split()[-1].split("..")[-1]) for address in cells) == 99


def test_a_pitcher_with_one_odd_opponent_has_a_card_near_the_leagues():
    def man(key, position, hand, counts):
        return Man(Member(key, key, (position,), hand, hand), "A", Counter(counts))

    def line(role, side, homers, outs):
        return {(role, side, "HR"): homers, (role, side, "out"): outs, (role, side, "K"): outs // 5}

    men = [
        man("slugger", "1B", "R", line("batting", "R", 60, 1000)),
        man("slapper", "SS", "R", line("batting", "R", 2, 1004)),
        man("ace", "P", "R", line("pitching", "R", 62, 2000)),
        man("spare", "P", "R", line("pitching", "R", 0, 4)),
    ]
    met = Counter({("slugger", "ace"): 1260, ("slapper", "ace"): 1202, ("slapper", "spare"): 4})
    cards, _ = made_cards(Sample({own.member.id: own for own in men}, {"A": "A"}, met))
    ace, spare = (
        sum(
            cell_at(cards[key].cards["percentile"]["pitcher_card"], f"vsR {row}") == "POWER"
            for row in range(100)
        )
        for key in ("ace", "spare")
    )
    assert abs(spare - ace) <= 2
