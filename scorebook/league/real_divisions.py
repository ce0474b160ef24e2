"""The leagues and divisions of a real season. Retrosheet's files give only the leagues."""

from collections.abc import Mapping

from scorebook.league.league import League
from scorebook.support.words import tidy

_LEAGUES = {"A": "AL", "N": "NL", "F": "FL"}  # as the older team lists, and event files' names, have them
_FIRST_DIVISIONS = 1969
# Each division's teams, by Retrosheet's codes. Years follow a team that was in it for only some of its time.
_ALIGNMENT = {
    "AL East": "BAL BOS NYA TOR TBA WS2 CLE:1969-1993 DET:1969-1997 MIL:1972-1993",
    "AL Central": "CHA:1994- CLE:1994- KCA:1994- MIN:1994- MIL:1994-1997 DET:1998-",
    "AL West": (
        "ANA CAL OAK ATH SE1 SEA TEX CHA:1969-1993 KCA:1969-1993 MIN:1969-1993 MIL:1970-1971 HOU:2013-"
    ),
    "NL East": "FLO MIA MON NYN PHI WAS CHN:1969-1993 PIT:1969-1993 SLN:1969-1993 ATL:1994-",
    "NL Central": "CHN:1994- CIN:1994- PIT:1994- SLN:1994- HOU:1994-2012 MIL:1998-",
    "NL West": "ARI COL LAN SDN SFN ATL:1969-1993 CIN:1969-1993 HOU:1969-1993",
}


def real_division(team: str, year: int, league: str) -> str:
    """Return a team's division; or else its league, which may be empty."""
    league = _LEAGUES.get(league := tidy(league).upper()[:10], league)
    for division, teams in _ALIGNMENT.items() if year >= _FIRST_DIVISIONS else ():
        for code, _, years in (own.partition(":") for own in teams.split()):
            first, _, last = years.partition("-")
            if (
                code == team
                and int(first or year) <= year <= int(last or year)
                and division.startswith(league)
            ):
                return division
    return league


def set_real_divisions(league: League, season: str, found: Mapping[str, str]) -> None:
    """Give a real season the divisions that its files tell of, unless someone has typed others."""
    known = league.settings(season).divisions
    found = {team: division for team, division in sorted(found.items()) if division}
    if (
        all(found.get(team, own) == own for team, own in known.items())
        and len({*known.values(), *found.values()}) > 1
    ):
        league.change_settings(season, divisions={**known, **found})
