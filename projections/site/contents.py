"""What a season's site has in it, with a digest of all that each page is made from."""

from collections import defaultdict
from functools import cache
from importlib.resources import files
from itertools import groupby
from pathlib import Path

from projections.audit.league import LeagueFinding
from projections.game.season_so_far import SoFar
from projections.season.scope import Scope, query
from projections.season.so_far import before_each_game
from projections.season.standings import standings
from projections.season.totals import roster_names
from projections.site.folder import digest_of
from projections.site.published import GameJob, PlayerJob
from scorebook.league.league import League
from scorebook.league.streams import season_stream
from scorebook.store.derived import Database
from scorebook.store.sealing import GAME_STREAM


@cache
def program() -> str:
    """Return a digest of the scorebook's own files, since another release may write any page differently."""
    packages = (Path(str(files(package))) for package in ("projections", "scorebook"))
    paths = (
        path
        for package in packages
        for pattern in ("*.py", "*.html")
        for path in sorted(package.rglob(pattern))
    )
    return digest_of(*(path.read_bytes() for path in paths))


class Contents:
    """`games` has a digest of each game as it stands, by its id, and `of_team` the ids of each team's."""

    def __init__(self, db: Database, league: League, season: str) -> None:
        assert league.book is not None
        scope, self._league, self._season = Scope(season), league, season
        self.rows = query(db, "SELECT * FROM games WHERE season = :season ORDER BY sequence", scope)
        self.games, self.of_team = dict[str, str](), defaultdict[str, list[str]](list)
        for row in self.rows:
            is_on_paper = row["source"] in ("score", "opening")
            stream = season_stream(season) if is_on_paper else GAME_STREAM + row["game"]
            self.games[row["game"]] = digest_of(league.book.store.last_hash(stream), row["aside"])
            for team in filter(None, (row["away_team"], row["home_team"])):
                self.of_team[team].append(row["game"])
        divisions = groupby(standings(db, scope), lambda line: line["division"])
        self.places = {line["team"]: (name, at) for name, own in divisions for at, line in enumerate(own)}
        self._before = before_each_game(db, season)
        self.names, self._played = dict[str, str](), defaultdict[str, list[str]](list)
        self._in_game = defaultdict[str, set[str]](set)
        for table in ("batting", "pitching"):  # anyone who fields is in one of these
            lines = (
                f"SELECT player_id, name, game FROM games CROSS JOIN {table} USING (game) WHERE season = ?"
            )
            for player, name, game in db.execute(f"{lines} ORDER BY sequence", [season]):
                self.names[player] = name
                self._played[player].append(game)
                self._in_game[game].add(player)
        self.names |= {str(player): name for player, name in roster_names(db, scope).items()}
        self._rosters = defaultdict[str, list[str]](list)
        for player, team in db.execute(
            "SELECT player_id, team FROM rosters WHERE season = ? ORDER BY 2", [season]
        ):
            self._rosters[player].append(team)

    def game_jobs(self, found: list[LeagueFinding], common: str) -> list[GameJob]:
        aside, jobs = self._league.set_aside(self._season), []
        ids = [row["game"] for row in self.rows if row["source"] in ("scored", "imported")]
        for row in (row for row in self.rows if row["source"] in ("scored", "imported")):
            game, why = row["game"], str(aside.get(row["key"], ""))
            ruled = [finding.text for finding in found if finding.game == game]
            rivals = [other for other in ids if any(other in text for text in ruled)] if ruled else []
            players = frozenset(self.names if why else self._in_game[game])
            so_far = SoFar(self._before.get(game, {}), why)
            counts = [sorted(own.items()) for own in so_far.counts.values()]
            source = digest_of(
                common, self.games[game], counts, why, ruled, rivals, sorted(players) if why else ()
            )
            jobs.append(GameJob(game, source, so_far, ruled, rivals, players))
        return jobs

    def player_jobs(self, common: str) -> list[PlayerJob]:
        october = {row["game"] for row in self.rows if row["stage"] == "postseason" and row["official"]}
        return [
            PlayerJob(
                player,
                digest_of(
                    common, name, self._rosters[player], [self.games[game] for game in self._played[player]]
                ),
                name,
                not october.isdisjoint(self._played[player]),
            )
            for player, name in self.names.items()
        ]
