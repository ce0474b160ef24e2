"""The tables, indexes and views of the season file. docs/tables.md describes them."""

from collections.abc import Mapping

from scorebook.league.figures import FIGURES
from scorebook.store.derived import Database

_TOTAL_BASES = 'H + "2B" + 2 * "3B" + 3 * HR'
_ON_BASE = "1.0 * (H + BB + HBP) / nullif(AB + BB + HBP + SF, 0)"
_SLUGGING = f"1.0 * ({_TOTAL_BASES}) / nullif(AB, 0)"
RATES = {  # OBR 9.21
    "batting": {
        "TB": _TOTAL_BASES,
        "AVG": "1.0 * H / nullif(AB, 0)",
        "OBP": _ON_BASE,
        "SLG": _SLUGGING,
        "OPS": f"{_ON_BASE} + {_SLUGGING}",
    },
    "pitching": {
        "IP": "outs / 3.0",
        "ERA": "27.0 * ER / nullif(outs, 0)",
        "WHIP": "3.0 * (BB + H) / nullif(outs, 0)",
    },
    "fielding": {"INN": "outs / 3.0", "FPCT": "1.0 * (PO + A) / nullif(PO + A + E, 0)"},
    "teams": {"PCT": "1.0 * W / nullif(W + L, 0)"},
}

KEYS: dict[str, tuple[str, ...]] = {
    "seasons": ("season",),
    "games": ("game",),
    "batting": ("game", "team", "player_id"),
    "pitching": ("game", "team", "player_id"),
    "fielding": ("game", "team", "player_id", "pos"),
    "teams": ("game", "team"),
    "rolls": ("game", "team", "die", "face"),
    "calls": ("game", "event"),
    "choices": ("game", "event"),
    "divisions": ("season", "team"),
    "schedule": ("season", "fixture"),
    "rosters": ("roster", "player_id"),
    "team_names": ("roster",),
    "set_aside": ("stream", "key"),
}


def _typed(kind: type, *names: str) -> dict[str, type]:
    return dict.fromkeys(names, kind)


def _lines(table: str, **more: type) -> dict[str, type]:
    return _typed(str, *KEYS[table], "name") | _typed(int, *FIGURES[table]) | more


COLUMNS: dict[str, dict[str, type]] = {
    "seasons": _typed(str, "season", "rules", "replay_of", "follows", "opened_through")
    | {"usage_limit": int},
    "games": _typed(str, "game", "season", "date", "source", "stage", "rules", "away_team", "home_team")
    | _typed(str, "away", "home", "status", "stands_for", "sequence", "written")
    | _typed(int, "number", "innings", "away_runs", "home_runs", "final", "official", "disputes")
    | _typed(str, "key", "aside"),
    "batting": _lines("batting", slot=int, started_at=str),
    "pitching": _lines("pitching"),
    "fielding": _lines("fielding"),
    "teams": _lines("teams", opponent=str, at_home=int, faced=str),
    "rolls": _typed(str, "game", "team", "die") | _typed(int, "face", "count"),
    "calls": {"game": str, "event": int}
    | _typed(str, "team", "play", "side", "rule", "choice")
    | _typed(int, "automatic", "outs", "runs", "bases")
    | _typed(float, "expected_outs", "expected_runs", "expected_bases"),
    "choices": {"game": str, "event": int}
    | _typed(str, "team", "play", "side", "choice")
    | {"automatic": int, "judgement": float, "luck": float},
    "divisions": _typed(str, "season", "team", "division"),
    "schedule": _typed(str, "season", "fixture", "date", "away_team", "home_team")
    | _typed(int, "number", "place"),
    "rosters": _typed(str, "roster", "player_id", "season", "team", "name", "positions", "bats", "throws"),
    "team_names": _typed(str, "roster", "season", "team", "name"),
    "set_aside": _typed(str, "stream", "key", "status", "reason"),
}
OF_A_GAME = tuple(name for name, key in KEYS.items() if key[0] == "game")

STINTS = {"batting": "batting_stints", "pitching": "pitching_stints"}

_INDEXES: dict[str, tuple[tuple[str, ...], ...]] = {
    **dict.fromkeys(STINTS.values(), (("season",),)),
    "games": (("season", "date"), ("written", "sequence"), ("stands_for",), ("key",)),
    "batting": (("player_id",),),
    "pitching": (("player_id",),),
    "fielding": (("player_id",),),
    "teams": (("team",),),
    "rosters": (("player_id",),),
}


def sums(table: str, instead: Mapping[str, str] | None = None) -> str:
    """Return the SQL that sums each of a table's figures. `instead` replaces a column by an expression."""
    terms = {column: f'line."{column}"' for column in FIGURES[table]} | dict(instead or {})
    return ", ".join(f'sum({term}) AS "{column}"' for column, term in terms.items())


def rates(table: str) -> str:
    return ", ".join(f"{formula} AS {name}" for name, formula in RATES[table].items())


def create_tables(db: Database) -> None:
    for name, columns in COLUMNS.items():
        parents = {"game": "games", "season": "seasons"}
        keys = [(key, parent, key) for key, parent in parents.items() if key in columns and parent != name]
        db.table(name).create(columns, pk=KEYS[name], foreign_keys=keys)
    for table, stints in STINTS.items():
        whose = _typed(str, "season", "stage", "team", "player_id", "name", "sequence")
        columns = whose | _typed(int, *FIGURES[table])
        db.table(stints).create(columns, foreign_keys=[("season", "seasons", "season")])
    for table in FIGURES:
        labels = ", ".join(("season", "stage", *KEYS[table][1:]))
        db.create_view(
            f"season_{table}",
            f"SELECT *, {rates(table)} FROM (SELECT {labels}, max(name) AS name, {sums(table)} "
            f"FROM {table} AS line JOIN games USING (game) WHERE official GROUP BY {labels})",
        )
    db.create_view(  # a replay has the divisions of its real season, unless it has its own
        "season_divisions",
        "SELECT * FROM divisions UNION ALL SELECT seasons.season, team, division FROM seasons "
        "JOIN divisions ON divisions.season = replay_of "
        "WHERE seasons.season NOT IN (SELECT season FROM divisions)",
    )
    db.create_view(
        "standings",
        "SELECT season, division, team, name, W, L, T, PCT, R, RA FROM season_teams "
        "LEFT JOIN season_divisions USING (season, team) WHERE stage = 'regular' "
        "ORDER BY season, division, PCT DESC",
    )


def create_indexes(db: Database) -> None:
    """Create any missing indexes. It is quicker to do this after the rows are in."""
    for table, indexes in _INDEXES.items():
        for columns in indexes:
            db.table(table).create_index(columns, if_not_exists=True)
