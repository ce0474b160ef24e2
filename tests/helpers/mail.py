"""A league of four teams whose commissioner and managers each keep a book, and send each other files."""

from contextlib import ExitStack
from itertools import count

import pytest

from tests.helpers.league_files import BATTERS, PITCHERS
from tests.helpers.leagues import IDLE, League

TEAMS = {"ANT": "East", "BEE": "East", "CAT": "West", "DOG": "West"}
HOME_WIN, ROAD_WIN = f"{IDLE}HR", f"HR  {IDLE}{IDLE}"
_FILES = count(1)


def league_sheet(teams=TEAMS):
    """Everyone has BR=-10. The Ants have `Ant Cole` and so on, with `Ant Peña` on the bench."""
    rows = ["team,team name,division,name,pos,throws,BR"]
    for team, division in teams.items():
        men = {name: f"{at},R" for name, at in (BATTERS | {"Peña": "OF"}).items()} | PITCHERS
        rows += [
            f"{team},{team.title()}s,{division},{team.title()} {name},{own},-10" for name, own in men.items()
        ]
    return "  ".join(rows)


class Desk(League):
    """One person's book."""

    def play(self, script=HOME_WIN, *flags):
        game = self.do("new --season s", *(flags or ["--next"])).strip()
        self.enter(game, script)
        return game

    def send(self, to, *what, flags=()):
        """Exports and imports, and returns what the import said."""
        path = self.path.with_name(f"{next(_FILES)}.jsonl")
        self.do("export --out", path, *(what or ("--season", "s")))
        return to.run("import", path, *flags)

    def records(self, *flags):
        return {
            team["team"]: (team["W"], team["L"])
            for team in self.json("standings --season s", *flags)
            if team["G"]
        }

    def dates(self, *flags):
        return self.json("schedule --season s", *flags)["games"]

    def findings(self):
        return [(own["kind"], own["game"]) for own in self.json("audit --season s")["findings"]]

    def roster(self, team):
        return {man["name"]: man["ratings"] for man in self.json(f"roster show {team} --season s")}


@pytest.fixture
def desk(tmp_path):
    with ExitStack() as stack:

        def desk(name):
            stack.enter_context((own := Desk(tmp_path / f"{name}.db")).book)
            return own

        yield desk


@pytest.fixture
def office(desk):
    """The commissioner's book.

    Games last an inning, and on 5 April the Ants visit the Bees, and the Cats the Dogs.
    """
    own = desk("office")
    own.do("season set s --rules brar --option innings=1")
    own.sheet("roster import --season s", league_sheet())
    days = [f"1990-04-{day:02},{pair}" for day in (5, 6, 7) for pair in ("ANT,BEE", "CAT,DOG")]
    own.sheet("season schedule s", "  ".join(["date,away,home", *days]))
    return own


@pytest.fixture
def manager(desk, office):
    def manager(name):
        own = desk(name)
        assert office.send(own).status == 0
        return own

    return manager
