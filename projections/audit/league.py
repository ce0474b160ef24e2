"""What a league has found in its games and ruled on them, and which dates have been played twice."""

from collections.abc import Iterator
from dataclasses import dataclass

from projections.audit.finding import when
from scorebook.game.events import Stamp
from scorebook.league.events import GameAccepted, GameChecked, GameVoided, Ruling
from scorebook.league.league import League
from scorebook.league.results import NO_GAME, GameResult, result_of, result_of_a_score, results_in
from scorebook.league.rulings import Status
from scorebook.league.seconds import NO_SERIES, outside_the_playoffs, place_of, played_twice
from scorebook.league.streams import rulings_stream
from scorebook.support.words import listed, sentence

LEAGUE_KINDS = {
    "held": "Games that wait for the commissioner",
    "played-again": "Games that were played again",
    "uncounted": "Games that have a date, and decide nothing",
    "differs": "Games that differ from the season",
    "ruling": "Games that were made void, or accepted",
}


@dataclass(frozen=True)
class LeagueFinding:
    kind: str
    game: str
    title: str
    text: str


def audit_league(league: League, season: str | None) -> list[LeagueFinding]:
    """Return the findings in the order of `LEAGUE_KINDS`.

    A ruling on a game that the book lacks is left out.
    """
    rulings = [
        (event, stamp)
        for _, event, stamp in league.entries(rulings_stream(season))
        if isinstance(event, Ruling)
    ]
    games = {
        game.key: result_of(game) for game in (league.games_where("season IS ?", season) if rulings else ())
    }
    for number, score in league.season(season).scores.items() if season else ():
        games[f"{season}/{number}"] = result_of_a_score(f"{season}/{number}", score)
    found = [
        _finding(kind, games[event.key], text)
        for event, stamp in rulings
        if event.key in games
        for kind, text in _told(event, stamp)
    ]
    for key, aside in league.set_aside(season).items():
        if game := games.get(key):
            found += (
                [_finding("held", game, f"It is held, since {aside.reason}.")]
                if aside.status is Status.HELD
                else []
            )
            if rivals := place_of(league, season, game).rivals:
                counted = listed(f"{own.id} ({_score(own)})" for own in rivals)
                found.append(
                    _finding(
                        "played-again", game, f"It is {aside.status}, and {counted} counts for its date."
                    )
                )
    for first, *others in played_twice(league, season) if season else ():
        found += (
            _finding("played-again", own, f"It has the date of {first.id}, and both count.") for own in others
        )
    if season:
        found += (_finding("uncounted", game, NO_GAME) for game in results_in(league, season) if game.no_game)
        found += (_finding("uncounted", game, NO_SERIES) for game in outside_the_playoffs(league, season))
    return sorted(found, key=lambda finding: list(LEAGUE_KINDS).index(finding.kind))


def _told(ruling: Ruling, stamp: Stamp) -> Iterator[tuple[str, str]]:
    match ruling:
        case GameChecked():
            if ruling.second:
                yield "played-again", f"When it came in, {when(stamp)}, its date had a game already."
            yield from (("differs", text) for text in ruling.differences if text != NO_GAME)
        case GameVoided():
            yield "ruling", sentence(f"Made void {when(stamp)}: {ruling.reason}")
        case GameAccepted():
            yield "ruling", sentence(f"Accepted {when(stamp)}{ruling.reason and f': {ruling.reason}'}")


def _score(game: GameResult) -> str:
    return f"{game.away.name} {game.runs.away}, {game.home.name} {game.runs.home}"


def _finding(kind: str, game: GameResult, text: str) -> LeagueFinding:
    return LeagueFinding(kind, game.id, f"{_score(game)}, {game.date}", text)
