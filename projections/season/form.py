"""Reads from the tables how the players of a game have been doing."""

import json
from collections.abc import Iterable
from datetime import date

from projections.live.form import RECENT_DAYS, Form, Outing
from projections.season.replay import Finder
from projections.season.scope import Line, Scope, query
from projections.season.totals import summed, totals
from scorebook.baseball.team import Player
from scorebook.game.events import GameStarted
from scorebook.store.derived import Database


def real_pitching(db: Database, season: str, players: Iterable[tuple[str, Player]]) -> dict[str, Line]:
    """Return the real season's line of each of these pitchers, who come with their teams' ids."""
    lines = {line["player_id"]: line for line in totals(db, "pitching", Scope(season))}
    finder = Finder(lines)
    matches = {
        own.id: finder.match(own.id, {"player_id": own.id, "name": own.name, "team": team})
        for team, own in players
    }
    return {player: lines[match] for player, match in matches.items() if match}


def form_before(db: Database, start: GameStarted, players: Iterable[str]) -> Form:
    """Read these players' figures and outings from the season's games before this one."""
    own = query(db, "SELECT sequence FROM games WHERE game = :game", game=start.game)
    values = {"sequence": own[0]["sequence"] if own else "9", "players": json.dumps(list(players))}
    scope = Scope(start.season)
    earlier = "sequence < :sequence AND line.player_id IN (SELECT value FROM json_each(:players))"
    batting, pitching = (
        {line["player_id"]: line for line in summed(db, table, scope, ["player_id"], earlier, **values)}
        for table in ("batting", "pitching")
    )
    form = Form(batting, pitching)
    lines = f"{scope.lines('pitching', summed=False)} AND {earlier} AND source != 'opening'"
    latest_first = f"SELECT player_id, date, outs, GS FROM {lines} ORDER BY sequence DESC"
    for line in query(db, latest_first, scope, **values):
        outing = Outing((start.date - date.fromisoformat(line["date"])).days, line["outs"], line["GS"])
        outings = form.outings.setdefault(line["player_id"], [])
        if not outings or outing.days_ago <= RECENT_DAYS:
            outings.append(outing)
    return form
