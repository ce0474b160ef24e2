"""Runs through a season, for the figures that each player and team brought to each game."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from operator import add

from projections.game.season_so_far import COUNTED
from scorebook.store.derived import Database

Counts = dict[str, dict[str, tuple[int, ...]]]  # by table, and then by id


def before_each_game(
    db: Database, season: str, only: Mapping[str, Sequence[str]] | None = None
) -> dict[str, Counts]:
    """Return the counts by game, for everyone or `only` some ids of each table.

    A postseason starts afresh.
    """
    before: dict[str, Counts] = defaultdict(lambda: {table: {} for table in COUNTED})
    for table, columns in COUNTED.items():
        key = "team" if table == "teams" else "player_id"
        figures = ", ".join(f'line."{column}"' for column in columns)
        lines = f"games CROSS JOIN {table} AS line USING (game) WHERE"
        if only:
            lines = (
                f"{table} AS line CROSS JOIN games USING (game) WHERE {key} IN "
                "(SELECT value FROM json_each(:ids)) AND"
            )
        rows = db.execute(
            f"SELECT game, stage, official, {key}, {figures} FROM {lines} "
            "season = :season AND stage != 'exhibition' "
            "AND (official OR NOT final) ORDER BY source != 'opening', sequence",
            {"season": season, "ids": json.dumps(only[table] if only else [])},
        )
        totals, nothing = dict[tuple[str, str], tuple[int, ...]](), (0,) * len(columns)
        for game, stage, official, own, *counts in rows:
            before[game][table].setdefault(own, so_far := totals.get((stage, own), nothing))
            if official:
                totals[stage, own] = tuple(map(add, so_far, counts))
    return before
