"""The box score, as a plain model."""

from dataclasses import dataclass, field, replace
from datetime import date

from projections.game.appearances import appearances
from projections.game.box_notes import game_notes, season_notes, team_notes
from projections.game.line_score import TeamScore, team_score
from projections.game.reasons import Reason, reasons
from projections.game.season_so_far import NO_SEASON, SoFar
from projections.game.situation import status
from projections.scoring import score
from projections.scoring.figures import Figures, Line, count_figures
from projections.scoring.sheet import Fate, Sheet
from scorebook.baseball.field import POSITION_CODES, Pair, Side
from scorebook.game.history import History
from scorebook.league.figures import BATTING, FIELDING, PITCHING
from scorebook.store.sealing import digest

_COLUMNS = {"batting": BATTING, "pitching": PITCHING, "fielding": FIELDING}


@dataclass(frozen=True)
class PlayerLine:
    player_id: str
    name: str
    figures: dict[str, int]
    position: str = ""
    slot: int = 0
    substitute: bool = False
    season: dict[str, int] = field(
        default_factory=dict
    )  # his figures through this game, where they are known

    @property
    def decision(self) -> str:
        return ", ".join(column for column in ("W", "L", "SV", "HLD", "BS") if self.figures.get(column))


@dataclass(frozen=True)
class Proof:
    """The proof of a box score (OBR 9.03(c)): every batter and placed runner is accounted for."""

    plate_appearances: int
    placed_runners: int
    runs: int
    left_on_base: int
    putouts: int
    on_base: int  # in the half-inning that is being played

    @property
    def holds(self) -> bool:
        accounted_for = self.runs + self.left_on_base + self.putouts + self.on_base
        return self.plate_appearances + self.placed_runners == accounted_for

    def __str__(self) -> str:
        placed = f" + {self.placed_runners} placed" if self.placed_runners else ""
        on_base = f" + {self.on_base} on base" if self.on_base else ""
        return (
            f"{self.plate_appearances} PA{placed} {'=' if self.holds else 'DOES NOT EQUAL'} "
            f"{self.runs} R + {self.left_on_base} LOB + {self.putouts} PO{on_base}"
        )


@dataclass(frozen=True)
class TeamBox(TeamScore):
    batting: list[PlayerLine]
    pitching: list[PlayerLine]
    fielding: list[PlayerLine]
    batting_totals: dict[str, int]
    notes: dict[str, str]
    proof: Proof
    record: dict[str, int]  # its wins, losses and ties through this game, where they are known
    season_notes: dict[str, str]  # those of its notes that have season totals


@dataclass(frozen=True)
class Box:
    game: str
    date: date
    rules: str
    status: str
    final: bool
    bats_first: Side
    teams: Pair[TeamBox]
    notes: list[str]
    reasons: list[Reason]
    digest: str
    aside: str = ""  # why it does not count, if it is held or void


def box_score(history: History, so_far: SoFar = NO_SEASON) -> Box:
    return box_of(score(history), so_far)


def box_of(sheet: Sheet, so_far: SoFar = NO_SEASON) -> Box:
    history, game = sheet.history, sheet.history.game
    figures = count_figures(sheet)
    teams = Pair(*(_team_box(sheet, side, figures, so_far) for side in Side))
    start = game.start
    return Box(
        start.game,
        start.date,
        start.rules,
        status(game),
        game.state.final,
        start.bats_first,
        teams,
        game_notes(sheet),
        reasons(sheet),
        digest(history.last_hash),
        so_far.aside,
    )


def _team_box(sheet: Sheet, side: Side, both: Pair[Figures], so_far: SoFar) -> TeamBox:
    game, figures = sheet.history.game, both.of(side)

    def line(player: str, counts: Line, table: str, position: str) -> PlayerLine:
        own = {column: int(counts[column]) for column in _COLUMNS[table]}
        season = so_far.through(table, player, own)
        return PlayerLine(player, game.player(side, player).name, own, position, season=season)

    batting: dict[str, PlayerLine] = {}
    for seen in appearances(sheet.history, side):
        batter = line(seen.player, figures.batting[seen.player], "batting", seen.played)
        batting.setdefault(seen.player, replace(batter, slot=seen.slot, substitute=seen.inning is not None))
    pitchers, on_the_mound = list(figures.pitching), game.state.lineups.of(side).pitcher
    if on_the_mound and on_the_mound not in pitchers and not game.state.final:
        pitchers.append(on_the_mound)
    order = [*batting, *pitchers]
    fielders = sorted(
        figures.fielding, key=lambda key: order.index(key[0]) if key[0] in order else len(order)
    )
    totals = {column: sum(line[column] for line in figures.batting.values()) for column in BATTING}
    line_score = team_score(sheet, side, figures)
    result = "T" if game.state.winner is None else "W" if game.state.winner is side else "L"
    return TeamBox(
        *(line_score.id, line_score.name, line_score.innings, line_score.totals),
        list(batting.values()),
        [line(player, figures.pitching[player], "pitching", "p") for player in pitchers],
        [
            line(player, figures.fielding[player, at], "fielding", POSITION_CODES[at])
            for player, at in fielders
        ],
        totals,
        team_notes(sheet, side, figures),
        _proof(sheet, side, totals, both),
        so_far.through("teams", line_score.id, {result: 1} if game.state.final else {}),
        season_notes(sheet, side, figures, so_far),
    )


def _proof(sheet: Sheet, side: Side, batting: dict[str, int], both: Pair[Figures]) -> Proof:
    trips, defense = [trip for half in sheet.batting(side) for trip in half.trips], both.of(side.other)
    return Proof(
        batting["PA"],
        sum(trip.placed for trip in trips),
        batting["R"],
        both.of(side).team["LOB"],
        sum(line["PO"] for line in defense.fielding.values()) + defense.team["uncredited"],
        sum(trip.fate is Fate.ON_BASE for trip in trips),
    )
