"""The rows that a roster, a season and a schedule give the season tables."""

from collections.abc import Mapping, Sequence

from scorebook.baseball.field import Side
from scorebook.game.calendar import sequence
from scorebook.league.events import LEAGUE_EVENTS, OpeningLine, ScoreEntered, TotalsOpened
from scorebook.league.figures import FIGURES
from scorebook.league.roster import roster_of
from scorebook.league.rulings import games_set_aside
from scorebook.league.season import Season, schedule_of, season_of
from scorebook.league.soundness import sound_events
from scorebook.league.streams import ROSTERS, RULINGS, SCHEDULES, SEASONS, season_in
from scorebook.store.derived import Rows
from scorebook.store.sealing import Sealed


def add_league_rows(sealed: Sequence[Sealed], rows: Rows) -> None:
    stream, events = sealed[0].stream, sound_events(sealed)
    name = season_in(stream)
    if stream.startswith(ROSTERS):
        roster = roster_of(name, events)
        rows["team_names"].append((stream, name, roster.team, roster.name))
        rows["rosters"] += [
            (stream, m.id, name, roster.team, m.name, "/".join(m.positions), m.bats, m.throws)
            for m in roster.members.values()
        ]
    elif stream.startswith(SCHEDULES):
        rows["schedule"] += [
            (name, game.id, game.date.isoformat(), game.away.id, game.home.id, game.number, place)
            for place, game in enumerate(schedule_of(events), 1)
        ]
    elif stream.startswith(RULINGS):
        rows["set_aside"] += [(stream, key, *why) for key, why in games_set_aside(events).items()]
    elif stream.startswith(SEASONS):
        kinds = ScoreEntered.stored_kind(), TotalsOpened.stored_kind()
        played = [event for event in sealed if event.kind in kinds]
        written = f"{LEAGUE_EVENTS.unseal(played[-1]).stamp.at:%Y-%m-%dT%H:%M:%SZ}" if played else ""
        _season_rows(rows, name or "", season_of(events), written)


def _season_rows(rows: Rows, name: str, season: Season, written: str) -> None:
    """Add a season's rows. Opening totals are stored as one game, whose id has a slash to be unique."""
    settings, through = season.settings, season.through.isoformat() if season.through else ""
    rows["seasons"] += [
        (name, settings.rules, settings.replay_of, settings.follows, through or None, settings.usage_limit)
    ]
    rows["divisions"] += [(name, *pair) for pair in settings.divisions.items()]
    for number, score in season.scores.items():
        _score_rows(rows, name, f"{name}/{number}", score, written)
    game = f"{name}/opening"
    for (table, _), lines in season.opening.items():
        for line in {(line.player, line.position): line for line in lines}.values():
            rows[table].append((game, line.team, *_opening_cells(table, line)))
    if season.opening:
        about = game, name, through, "opening", "regular", *[None] * 5, "Opening totals", None
        when = sequence(through, 0, "", ""), written, 0
        rows["games"].append((*about, *when, None, None, None, True, True, 0, game, None))


def _opening_cells(table: str, line: OpeningLine) -> tuple[object, ...]:
    figures = _figures(table, line.figures)
    if table == "teams":
        return line.team_name, *figures, None, None, ""
    who = (line.player, line.position, line.name) if table == "fielding" else (line.player, line.name)
    return (*who, *figures, 0, None) if table == "batting" else (*who, *figures)


def _score_rows(rows: Rows, season: str, game: str, score: ScoreEntered, written: str) -> None:
    away, home, day = score.away, score.home, score.date.isoformat()
    runs = {Side.AWAY: score.away_runs, Side.HOME: score.home_runs}
    ahead = None if score.away_runs == score.home_runs else max(runs, key=runs.__getitem__)
    winner = score.forfeited_by.other if score.forfeited_by else ahead
    loser = away if winner is Side.HOME else home
    status = f"Forfeited by {loser.name}" if score.forfeited_by else "Score only"
    about = game, season, day, "score", "postseason" if score.postseason else "regular", None
    teams = away.id, home.id, away.name, home.name
    when = sequence(day, 0, "", game), written, 0
    rows["games"].append(
        (*about, *teams, status, None, *when, None, *runs.values(), True, True, 0, game, None)
    )
    for side, team, other in ((Side.AWAY, away, home), (Side.HOME, home, away)):
        result = "T" if winner is None else "W" if winner is side else "L"
        figures = _figures("teams", {"G": 1, result: 1, "R": runs[side], "RA": runs[side.other]})
        rows["teams"].append((game, team.id, team.name, *figures, other.id, side is Side.HOME, ""))


def _figures(table: str, given: Mapping[str, int]) -> list[int]:
    return [given.get(column, 0) for column in FIGURES[table]]
