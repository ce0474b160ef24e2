"""The names of the league's streams. A team has a roster for each season, and one for games in none."""

from urllib.parse import quote, unquote

from scorebook.support.words import folded

ROSTERS, SEASONS, SCHEDULES, CHARTS, RULINGS = "team/", "season/", "schedule/", "chart/", "rulings/"
LEAGUE_STREAMS = (ROSTERS, SEASONS, SCHEDULES, CHARTS, RULINGS)


def rosters_of(season: str | None) -> str:
    return f"{ROSTERS}{quote(season or '', safe='')}/"


def roster_stream(team: str, season: str | None) -> str:
    return rosters_of(season) + quote(folded(team), safe="")


def season_stream(season: str) -> str:
    return SEASONS + quote(season, safe="")


def schedule_stream(season: str) -> str:
    return SCHEDULES + quote(season, safe="")


def rulings_stream(season: str | None) -> str:
    return RULINGS + quote(season or "", safe="")


def chart_stream(dice_game: str) -> str:
    """The stream of a dice game's definition and shared charts, which belong to no one season."""
    return f"{CHARTS}/{quote(dice_game, safe='')}"


def season_in(stream: str) -> str | None:
    return unquote(stream.split("/")[1]) or None
