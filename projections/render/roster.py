"""Lays out who is in the game and on the bench, and a team's roster."""

from collections.abc import Mapping
from typing import Any

from projections.render.document import Cell, Document, Heading, Paragraph, Reference, Table
from scorebook.baseball.field import PITCHER, POSITION_CODES, Side
from scorebook.files.use_columns import use_cells
from scorebook.game.fold import Game
from scorebook.game.unavailable import why_not
from scorebook.league.availability import Availability
from scorebook.league.events import Member
from scorebook.league.limits import LIMITED, amount
from scorebook.league.roster import Roster
from scorebook.systems import chart_systems


def roster_document(game: Game) -> Document:
    whys = [
        why_not(game.start, side, own, PITCHER) for side in Side for own in game.players.of(side).values()
    ]
    return [
        *(_team(game, side) for side in Side),
        *([Paragraph(list(filter(None, whys)))] if any(whys) else []),
    ]


def _team(game: Game, side: Side) -> Table:
    team, lineup, players = game.team(side), game.state.lineups.of(side), game.players.of(side)
    rows = []
    for player in dict.fromkeys(filter(None, [*lineup.order, lineup.pitcher, *players])):
        where = "/".join(POSITION_CODES[at] for at, holder in enumerate(lineup.field) if holder == player)
        if not where and player in lineup.removed:
            where = "out"
        elif not where and not lineup.has(player):
            where = f"bench {POSITION_CODES[players[player].position]}".strip()
        ratings = " ".join(f"{name}={value}" for name, value in sorted(players[player].ratings.items()))
        name = Cell(players[player].name, Reference.PLAYER, player)
        rows.append([lineup.slot_of(player) or "", name, where, ratings])
    return Table(["", Cell(team.name, Reference.TEAM, team.id), "", ""], rows, labels=4)


def _ratings(member: Member, dice_game: str | None) -> dict[str, Mapping[str, object]]:
    return {game: ratings for game, ratings in member.ratings.items() if dice_game in (None, game)}


def roster_lines(roster: Roster, dice_game: str | None) -> list[dict[str, Any]]:
    """Return each player as JSON data. With no `dice_game`, `ratings` merges those of every dice game."""
    return [
        {
            "id": member.id,
            "name": member.name,
            "positions": list(member.positions),
            "bats": member.bats,
            "throws": member.throws,
            "rotation": roster.rotation.index(member.id) + 1 if member.id in roster.rotation else None,
            "ratings": dict(pair for own in _ratings(member, dice_game).values() for pair in own.items()),
            "ratings_by_rules": dict(member.ratings),
            **({"use": use_cells(member)} if member.real or member.limits else {}),
        }
        for member in roster.members.values()
    ]


def roster_table(lines: list[dict[str, Any]]) -> Table:
    """Return the roster as a table that `roster import` can read back."""
    keys = list(dict.fromkeys(key for line in lines for key in line["ratings"]))
    use = list(dict.fromkeys(heading for line in lines for heading in line.get("use", ())))
    rows = [
        [line["id"], line["name"], "/".join(line["positions"]), line["bats"], line["throws"]]
        + [line["ratings"].get(key, "") for key in keys]
        + [line.get("use", {}).get(heading, "") for heading in use]
        for line in lines
    ]
    return Table(["id", "name", "positions", "bats", "throws", *map(_heading, keys), *use], rows, 5)


def _heading(key: str) -> str:
    """Mark a rating that only the cards use, such as `HR`, which would be taken for a statistic."""
    found = (system.rating(key) for system in chart_systems())
    return f"{key} rating" if any(own and own[1].for_cards for own in found) else key


def team_document(roster: Roster, dice_game: str | None) -> Document:
    rows = []
    for member in roster.members.values():
        games = _ratings(member, dice_game)
        ratings = "; ".join(
            (f"{game}: " if len(games) > 1 else "") + " ".join(f"{key}={value}" for key, value in own.items())
            for game, own in games.items()
        )
        ratings = "; ".join(filter(None, (ratings, ", ".join(map(" ".join, use_cells(member).items())))))
        hands = f"{member.bats or '-'}/{member.throws or '-'}" if member.bats or member.throws else ""
        name = Cell(member.name, Reference.PLAYER, member.id)
        rows.append([name, member.id, "/".join(member.positions), hands, ratings])
    document: Document = [Heading(roster.title), Table(["Name", "Id", "Pos", "B/T", "Ratings"], rows, 5)]
    rotation = ", ".join(
        roster.members[pitcher].name for pitcher in roster.rotation if pitcher in roster.members
    )
    return [*document, Paragraph([f"Rotation: {rotation}."])] if rotation else document


def availability_lines(today: Availability) -> list[dict[str, Any]]:
    """Return each man as JSON data: first those who are with the team, and then those who are not."""
    lines = [
        {
            "id": key,
            "name": today.squad.members[key].name,
            "position": POSITION_CODES[next(iter(today.squad.positions(key)), 0)],
            "job": profile.job,
            "with_team": key not in today.elsewhere,
            "available": not profile.out,
            "why": profile.out,
            "rest": profile.rest,
            "used": use and amount(use.figure, use.used),
            "limit": use and amount(use.figure, use.limit),
            "figure": use and LIMITED.get(use.figure),
        }
        for key, profile in today.profiles.items()
        for use in [profile.use]
    ]
    return sorted(
        lines, key=lambda line: (not line["with_team"], line["position"] == "P", line["job"] != "starter")
    )


def availability_document(title: str, lines: list[dict[str, Any]]) -> Document:
    rows = [
        [
            Cell(line["name"] + ("" if line["available"] else " *"), Reference.PLAYER, line["id"]),
            line["job"] or line["position"],
            f"{line['used']} of {line['limit']} {line['figure']}" if line["figure"] else "",
            "" if line["rest"] is None else line["rest"],
        ]
        for line in lines
        if line["with_team"]
    ]
    out = [
        f"{'* ' if line['with_team'] else ''}{line['name']} {line['why']}." for line in lines if line["why"]
    ]
    table = Table(["Name", "Pos", "Used", "Rest"], rows, 3)
    return [Heading(title), table, Paragraph(out or ["Everyone is available."])]
