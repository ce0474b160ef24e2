"""Lays out the playoffs: the champion, each series game by game, and the seeds."""

from collections.abc import Sequence
from typing import Any

from projections.render.document import Cell, Document, Heading, Paragraph, Reference, Table
from scorebook.league.bracket import Series
from scorebook.league.events import Seed
from scorebook.league.results import GameResult
from scorebook.support.words import folded

_TIE_BREAKS = (
    "Division winners are seeded first. Teams with the same percentage "
    "are parted by their games with each other, "
    "then by their records in a division that they share, run differential, "
    "runs scored, and alphabetical order."
)


def champion(bracket: Sequence[Series]) -> Document:
    winner = bracket[-1].winner if bracket else None
    return (
        [Paragraph([Cell(f"{winner.name} are the champions.", Reference.TEAM, winner.team)])]
        if winner
        else []
    )


def playoffs_document(season: str, seeds: Sequence[Seed], bracket: Sequence[Series]) -> Document:
    document: Document = [Heading(f"Playoffs: {season}"), *champion(bracket)]
    if not bracket:
        return [*document, Paragraph(["They have not been set."])]
    for series in bracket:
        pattern = f" ({'-'.join(map(str, series.pattern))})" if series.pattern[1:] else ""
        length = f"best of {series.length}{pattern}" if series.length > 1 else "one game"
        document += [
            Heading(f"{series.title}, {length}", 2),
            _series_table(series),
            Paragraph([_state(series)]),
        ]
    by_number = sorted(seeds, key=lambda seed: (seed.league, seed.number))
    lines = [
        f"{f'{seed.league} {seed.number}'.strip()}. {seed.name}{seed.why and f': {seed.why}'}"
        for seed in by_number
    ]
    return [
        *document,
        Heading("Seeds", 2),
        Paragraph(lines),
        Paragraph([_TIE_BREAKS if seeds[0].why else "The commissioner named them."]),
    ]


def _series_table(series: Series) -> Table:
    numbers = sorted(series.games)
    rows: list[list[object]] = [
        [Cell(f"{seed.number} {seed.name}", Reference.TEAM, seed.team), series.wins(seed)]
        + [_runs(series.games[number][0], seed) for number in numbers]
        for seed in series.teams
    ]
    rows += [["To be decided", "", *[""] * len(numbers)]] * (2 - len(rows))
    games = [series.games[number][0] for number in numbers]
    headings = (
        f"G{n}" if game.is_a_score else Cell(f"G{n}", Reference.GAME, game.id)
        for n, game in zip(numbers, games, strict=True)
    )
    return Table(["Seed and team", "Wins", *headings], rows)


def _runs(game: GameResult, seed: Seed) -> int:
    return game.runs.home if folded(game.home.id) == folded(seed.team) else game.runs.away


def _state(series: Series) -> str:
    if winner := series.winner:
        return (
            f"{winner.name} win, {'-'.join(map(str, sorted(map(series.wins, series.teams), reverse=True)))}."
        )
    if game := series.next_game:
        return f"Next: {game.away.name} at {game.home.name}, {game.date}."
    return "A game is under way." if series.teams[1:] else "It waits for an earlier round."


def playoffs_json(season: str, seeds: Sequence[Seed], bracket: Sequence[Series]) -> dict[str, Any]:
    winner = bracket[-1].winner if bracket else None
    return {
        "season": season,
        "champion": winner and winner.team,
        "seeds": seeds,
        "series": list(map(_series_json, bracket)),
    }


def _series_json(series: Series) -> dict[str, Any]:
    game = series.next_game
    return {
        "round": series.round,
        "title": series.title,
        "pattern": series.pattern,
        "teams": [
            {"team": seed.team, "seed": seed.number, "wins": series.wins(seed)} for seed in series.teams
        ],
        "winner": series.winner and series.winner.team,
        "games": [series.games[number][0].id for number in sorted(series.games)],
        "next": game and {"date": game.date, "away_team": game.away.id, "home_team": game.home.id},
    }
