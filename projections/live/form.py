"""How the players of a game come into it: each batter's season, and each pitcher's rest."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from projections.game.names import surname
from projections.scoring.printed import printed
from scorebook.baseball.field import BATTER, PITCHER, Side
from scorebook.baseball.team import Player
from scorebook.game.fold import Game

_TIRED_DAYS = 2
RECENT_DAYS = 5


class Outing(NamedTuple):
    days_ago: int
    outs: int
    started: bool


@dataclass(frozen=True)
class Form:
    """The players' season figures and recent outings (the latest first), by player id."""

    batting: dict[str, dict[str, Any]] = field(default_factory=dict)
    pitching: dict[str, dict[str, Any]] = field(default_factory=dict)
    outings: dict[str, list[Outing]] = field(default_factory=dict)
    real: dict[str, dict[str, Any]] = field(default_factory=dict)  # each pitcher's real season


def season_line(form: Form, player: Player) -> str:
    line = form.batting.get(player.id)
    if not line or not line["PA"]:
        return ""
    rates = "/".join(printed(rate, line[rate]) for rate in ("AVG", "OBP", "SLG"))
    return f"{rates}, {line['HR']} HR, {line['RBI']} RBI, {line['SB']} SB in {line['PA']} PA"


def outing_text(outing: Outing) -> str:
    when = {0: "today", 1: "yesterday"}.get(outing.days_ago, f"{outing.days_ago} days ago")
    return f"{printed('IP', outing.outs / 3)} IP {when}"


def days_of_rest(outings: list[Outing]) -> int:
    """Count the full days since a pitcher's last outing, so that yesterday gives 0."""
    return max(outings[0].days_ago - 1, 0)


def recent_work(form: Form, player: Player) -> str:
    outings = form.outings.get(player.id)
    return f"rest {days_of_rest(outings)}: {', '.join(map(outing_text, outings))}" if outings else ""


def about_reserve(game: Game, form: Form, side: Side, player: Player, position: int) -> str:
    """Say why a man cannot come in at a position, or else what he has lately pitched."""
    out = game.start.profile(side, player.id).out_at(position)
    return f"he {out}" if out else recent_work(form, player)


def reserves(game: Game, side: Side) -> list[Player]:
    lineup = game.state.lineups.of(side)
    return [p for p in game.players.of(side).values() if not (lineup.has(p.id) or p.id in lineup.removed)]


def bullpen(game: Game, form: Form, side: Side) -> list[Player]:
    return [own for own in reserves(game, side) if own.position == PITCHER or own.id in form.outings]


def form_lines(game: Game, form: Form) -> list[str]:
    """Return the prompt's lines on the batter's season and on the defense's tired relievers."""
    if game.state.final:
        return []
    batter = season_line(form, game.runner(BATTER))
    tired = [
        f"{surname(player)} ({recent_work(form, player)})"
        for player in bullpen(game, form, game.state.fielding)
        for outings in [form.outings.get(player.id)]
        if outings and days_of_rest(outings) <= _TIRED_DAYS and not outings[0].started
    ]
    lines = [f"Season   {batter}"] if batter else []
    return [*lines, f"Bullpen  {'; '.join(tired)}"] if tired else lines
