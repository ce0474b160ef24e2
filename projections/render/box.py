"""Lays out the box score."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from projections.game.box import Box, PlayerLine, TeamBox
from projections.game.line_score import TeamScore
from projections.render.document import Cell, Document, Heading, Paragraph, Reference, Table
from projections.render.text import WIDTH, block_text, clipped, width_of
from projections.scoring.printed import printed, rounded
from scorebook.baseball.field import Side
from scorebook.league.figures import TEAM
from scorebook.support.words import sentence

_BATTING = ("AB", "R", "H", "RBI", "BB", "SO")
_PITCHING = ("IP", "H", "R", "ER", "BB", "SO", "HR", "BF")
_FIELDING = ("Inn", "PO", "A", "E", "DP")
_NAME_WIDTH = 32
_POSITIONS_WIDTH = 20
_INNINGS_IN_A_TABLE = 12


def innings_pitched(outs: int) -> str:
    return f"{outs // 3}.{outs % 3}"


def box_document(box: Box) -> Document:
    teams = [box.teams.of(box.bats_first), box.teams.of(box.bats_first.other)]
    away, home = box.teams
    document: Document = [Heading(f"{_with_record(away)} at {_with_record(home)}, {box.date} ({box.status})")]
    document += [Paragraph([f"{sentence(box.aside)} This game does not count."])] if box.aside else []
    document += _split_to_fit(line_score(box.teams, box.bats_first, final=box.final))
    for team in teams:
        notes = " ".join(f"{label}: {text}." for label, text in (team.notes | team.season_notes).items())
        document += [_batting(team), Paragraph([notes])]
    document += [_pitching(team) for team in teams]
    document += [_fielding(team) for team in teams if team.fielding]
    proofs = (f"Proof, {team.name}: {team.proof}" for team in teams)
    digest = [f"Digest: {box.digest}"] if box.digest else []
    return [*document, Paragraph([*box.notes, *proofs, *digest])]


def _with_record(team: TeamBox) -> str:
    results = (str(count) for result, count in team.record.items() if count or result != "T")
    return f"{team.name} ({'-'.join(results)})" if team.record else team.name


def _season(line: PlayerLine) -> dict[str, Any]:
    """Return a player's season through this game, with his batting or earned-run average (OBR 9.21)."""
    season = line.season
    if "AB" in season:
        return {**season, "AVG": rounded("AVG", season["H"] / season["AB"]) if season["AB"] else None}
    if "outs" in season:
        return {
            **season,
            "ERA": rounded("ERA", 27 * season["ER"] / season["outs"]) if season["outs"] else None,
        }
    return {}


def _decision(line: PlayerLine) -> str:
    """Return `W (3-1)` or `SV (2)`; or with no season, `(W)`."""
    if not line.season:
        return line.decision and f"({line.decision})"
    record = f"{line.season['W']}-{line.season['L']}"
    decisions = filter(None, line.decision.split(", "))
    return ", ".join(f"{own} ({record if own in ('W', 'L') else line.season[own]})" for own in decisions)


def _with_average(table: Table, lines: Sequence[PlayerLine], rate: str) -> Table:
    if not any(line.season for line in lines):
        return table
    averages = [printed(rate, _season(line).get(rate)) for line in lines] + [""]
    return Table(
        [*table.headings, rate], [[*row, own] for row, own in zip(table.rows, averages, strict=False)]
    )


def line_score(scores: Sequence[TeamScore], bats_first: Side, *, final: bool) -> Table:
    teams = scores if bats_first is Side.AWAY else scores[::-1]
    blank = unplayed_mark(final, teams[0].totals["R"], teams[1].totals["R"])
    rows = []
    for team in teams:
        name = Cell(clipped(team.name, 20), Reference.TEAM, team.id)
        innings = (blank if runs is None else runs for runs in team.innings)
        rows.append([name, *innings, "", *_figures(team.totals, TEAM[:3])])
    return Table(["", *map(str, range(1, len(teams[0].innings) + 1)), "", *TEAM[:3]], rows)


def _split_to_fit(table: Table) -> list[Table]:
    """Split a line score that is too wide into several tables, with the totals in the last."""
    if max(map(width_of, block_text(table).splitlines())) <= WIDTH:
        return [table]
    starts = range(1, table.headings.index("", 1), _INNINGS_IN_A_TABLE)
    return [
        Table(["", *table.headings[start:end]], [[row[0], *row[start:end]] for row in table.rows])
        for start, end in zip(starts, [*starts[1:], None], strict=True)
    ]


def unplayed_mark(final: bool, runs_first: int, runs_second: int) -> str:
    """Return the line score's mark for an unplayed half-inning. X means that it was not needed."""
    mark = "X" if runs_second > runs_first else "-"
    return mark if final else ""


def _player(line: PlayerLine, after: str) -> Cell:
    name = (" " if line.substitute else "") + clipped(line.name, _NAME_WIDTH)
    return Cell(f"{name} {clipped(after, _POSITIONS_WIDTH)}".rstrip(), Reference.PLAYER, line.player_id)


def _team(team: TeamBox, after: str = "") -> Cell:
    return Cell(clipped(team.name, _NAME_WIDTH) + after, Reference.TEAM, team.id)


def _figures(figures: dict[str, int], columns: Sequence[str]) -> list[object]:
    return [innings_pitched(figures["outs"]) if c in ("IP", "Inn") else figures[c] for c in columns]


def _batting(team: TeamBox) -> Table:
    rows = [[_player(line, line.position), *_figures(line.figures, _BATTING)] for line in team.batting]
    totals = ["Totals", *_figures(team.batting_totals, _BATTING)]
    return _with_average(Table([_team(team), *_BATTING], [*rows, totals]), team.batting, "AVG")


def _pitching(team: TeamBox) -> Table:
    rows = [[_player(line, _decision(line)), *_figures(line.figures, _PITCHING)] for line in team.pitching]
    return _with_average(Table([_team(team, " pitching"), *_PITCHING], rows), team.pitching, "ERA")


def _fielding(team: TeamBox) -> Table:
    rows = [
        [_player(line, line.position.lower()), *_figures(line.figures, _FIELDING)] for line in team.fielding
    ]
    return Table([_team(team, " fielding"), *_FIELDING], rows)


def box_table(box: Box) -> Table:
    """Return each line of the box score as a spreadsheet row. A column that a line lacks is empty."""
    rows: list[dict[str, object]] = []
    for team in box.teams:
        tables = {"batting": team.batting, "pitching": team.pitching, "fielding": team.fielding}
        for table, lines in tables.items():
            for line in lines:
                player = {"player_id": line.player_id, "name": line.name, "pos": line.position}
                rows.append({"table": table, "team": team.id, **player, **line.figures})
    for team in box.teams:
        innings = {f"inning {number}": runs for number, runs in enumerate(team.innings, 1)}
        rows.append({"table": "teams", "team": team.id, "name": team.name, **team.totals, **innings})
    columns = list(dict.fromkeys(column for row in rows for column in row))
    return Table(["game", *columns], [[box.game, *map(row.get, columns)] for row in rows], labels=6)


def box_json(box: Box) -> dict[str, Any]:
    head = {"game": box.game, "date": box.date.isoformat(), "rules": box.rules, "status": box.status}
    head |= {"aside": box.aside} if box.aside else {}
    notes = {"notes": box.notes, "reasons": list(map(asdict, box.reasons))}
    teams = {side.value: _team_json(box.teams.of(side)) for side in Side}
    season = (
        {side.value: _season_json(box.teams.of(side)) for side in Side} if box.teams.away.record else None
    )
    return {
        **head,
        "final": box.final,
        "digest": box.digest,
        **notes,
        **teams,
        **({"season": season} if season else {}),
    }


def _season_json(team: TeamBox) -> dict[str, Any]:
    tables = {"batting": team.batting, "pitching": team.pitching}
    return team.record | {
        table: {own.player_id: _season(own) for own in lines} for table, lines in tables.items()
    }


def _team_json(team: TeamBox) -> dict[str, Any]:
    def line(player: PlayerLine, **more: object) -> dict[str, Any]:
        return {"player_id": player.player_id, "name": player.name, **more, **player.figures}

    return {
        "team": team.id,
        "name": team.name,
        **team.totals,
        "innings": team.innings,
        "batting": [line(player, slot=player.slot, positions=player.position) for player in team.batting],
        "pitching": [line(player) for player in team.pitching],
        "fielding": [line(player, pos=player.position) for player in team.fielding],
        "notes": team.notes,
        "proof": asdict(team.proof) | {"holds": team.proof.holds},
    }
