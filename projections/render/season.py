"""Lays out the season's reports. A page shows the usual columns; CSV and JSON have them all."""

from itertools import groupby
from typing import TypedDict

from projections.render.document import Cell, Document, Heading, Paragraph, Reference, Table
from projections.render.figures import printed_table
from projections.render.text import WIDTH, width_of
from projections.scoring.printed import printed, rounded
from projections.season.leaders import Board, Leader
from projections.season.player import PlayerPage
from projections.season.replay import Comparison
from projections.season.scope import Line, Scope
from scorebook.support.words import counted

_IN_TOTALS = {  # the columns that each table shows
    "batting": "G AB R H 2B 3B HR RBI BB SO SB AVG OBP SLG OPS",
    "pitching": "G GS W L SV IP H ER HR BB SO ERA WHIP",
    "fielding": "G INN PO A E DP PB FPCT",
    "teams": "G W L T PCT R RA H E LOB DP",
    "running": "tried taken lost SB CS",
    "arms": "G ran thrown_out share A",
    "managers": "times runs expected_runs outs expected_outs bases expected_bases",
}
_IN_A_GAME = {
    "batting": "AB R H 2B 3B HR RBI BB SO SB CS",
    "pitching": "IP H R ER HR BB SO W L SV",
    "fielding": "INN PO A E DP PB",
    "teams": "R H E LOB DP RA",
}
_SPARE = {  # the columns that a narrow page gives up, in that order
    "batting": "SO G 3B CS 2B BB",
    "pitching": "HR G ER",
    "fielding": "PB DP",
    "managers": "side",
}
_ON_A_PAGE = {
    "batting": "G PA AB R H 2B 3B HR RBI BB IBB SO HBP SH SF SB CS GIDP TB AVG OBP SLG OPS",
    "pitching": "G GS CG SHO W L SV IP BF H R ER HR BB IBB SO HBP WP BK ERA WHIP",
}
_ON_A_PHONE = {
    "batting": "team opponent AB H HR RBI AVG",
    "pitching": "team opponent W L SV IP ERA",
    "fielding": "team pos G E FPCT",
    "teams": "W L PCT R RA",
}
_COMPARED = {"teams": "G W L R RA", "batting": "PA AVG OPS HR", "pitching": "IP W SV ERA"}
_LABELS = ("game", "name", "team", "season", "pos", "called_by", "side", "choice")
_EXPLANATIONS = {
    "running": "An extra base is one beyond what a hit gave, or after a catch in the outfield.",
    "arms": "Ran counts tries for an extra base, or against a catcher for a steal.",
    "managers": "Due is what the exact odds gave, just before the dice were thrown.",
}
_JUDGEMENT = (
    "Both are in points of the chance of winning, and 100 make a win. Judgement is what each choice was "
    "worth over the best other one. Luck is what the dice then did."
)
_LONGEST_NAME = 22  # a longer name is shortened, or the whole table would lose a column
_NOTHING = Paragraph(["No game counts here yet."])


def _title(what: str, scope: Scope) -> Heading:
    return Heading(f"{what}: {scope.title}" if scope.title else what)


def games_table(games: list[Line]) -> Table:
    """Return the list of games, with the teams' ids in place of their names if those would not fit."""
    named = _games_table(games, "{away} {away_runs}, {home} {home_runs}")
    widths = [max(width_of(str(cell)) + 2 for cell in column) for column in zip(*named.rows, strict=True)]
    fits = sum(widths) - 2 <= WIDTH
    return named if fits else _games_table(games, "{away_team} {away_runs}, {home_team} {home_runs}")


def _games_table(games: list[Line], score: str) -> Table:
    rows = []
    for game in games:
        name = game["game"] if game["source"] == "score" else Cell(game["game"], Reference.GAME, game["game"])
        disputes = f"; {counted(game['disputes'], 'open dispute')}" if game["disputes"] else ""
        rules = game["rules"] or ""
        rows.append([name, game["date"], score.format(**game), game["status"] + disputes, rules])
    return Table(["Game", "Date", "Score", "Status", "Rules"], rows, labels=5)


def stats_document(kind: str, lines: list[Line], scope: Scope, sort: str | None = None) -> Document:
    title = _title(kind.capitalize(), scope)
    if not lines:
        return [title, _NOTHING]
    labels = [label for label in _LABELS if label in lines[0]]
    figures = (_IN_A_GAME if "game" in labels else _IN_TOTALS)[kind].split()
    figures += [sort] if sort and sort not in (*labels, *figures) else []
    spare = [column for column in _SPARE.get(kind, "").split() if column != sort]
    document: Document = [title]
    if kind == "managers":
        document += _judgement_and_luck(lines, labels)
        lines = [line for line in lines if line["times"]]
    if lines:
        document.append(
            printed_table(
                list(map(_for_display, lines)),
                labels,
                figures,
                spare=spare,
                **_for_pages(kind, sort, in_totals="game" not in labels),
            )
        )
        document += [Paragraph([_EXPLANATIONS[kind]])] if kind in _EXPLANATIONS else []
    return document


class _ForPages(TypedDict):
    on_a_page: list[str]
    on_a_phone: list[str]


def _for_pages(kind: str, sort: str | None = None, *, in_totals: bool = True) -> _ForPages:
    """The column that a table is sorted by is always shown."""
    wide, narrow = _ON_A_PAGE.get(kind, "").split() if in_totals else [], _ON_A_PHONE.get(kind, "").split()
    extra = [sort] if sort and sort not in (*wide, *_LABELS) else []
    return {"on_a_page": wide and wide + extra, "on_a_phone": narrow and [*narrow, *([sort] if sort else [])]}


def _judgement_and_luck(lines: list[Line], labels: list[str]) -> Document:
    """Lay out each kind of choice, and then each manager's sum."""
    figures = ("chosen", "judgement", "luck")
    sums: dict[tuple[str, str], Line] = {}
    for line in lines:
        own = sums.setdefault((line["team"], line["called_by"]), line | dict.fromkeys(figures, 0))
        own |= {"side": "", "choice": "in all"} | {figure: own[figure] + line[figure] for figure in figures}
    return [printed_table([*lines, *sums.values()], labels, figures), Paragraph([_JUDGEMENT])]


def _for_display(line: Line) -> Line:
    innings = line.get("outs", 0) / 3
    traded = {"team": f"{line['teams']}TM"} if line.get("teams", 1) > 1 else {}
    return {"IP": innings, "INN": innings} | line | traded | {"name": _short_name(line)}


def _short_name(line: Line) -> str:
    name: str = line.get("name", "")
    first, _, rest = name.partition(" ")
    too_long = "player_id" in line and first.isalpha() and rest and width_of(name) > _LONGEST_NAME
    return f"{first[0]}. {rest}" if too_long else name


def standings_document(teams: list[Line], scope: Scope) -> Document:
    ties = ["T"] if any(team["T"] for team in teams) else []
    figures = [
        "W",
        "L",
        *ties,
        "PCT",
        *([] if scope.postseason else ["GB"]),
        "home",
        "road",
        "R",
        "RA",
        "last10",
        "streak",
    ]
    document: Document = [_title("Standings", scope)]
    for division, group in groupby(teams, key=lambda team: team["division"]):
        lines = [
            team | {part: f"{team[f'{part}_W']}-{team[f'{part}_L']}" for part in ("home", "road", "last10")}
            for team in group
        ]
        document.append(
            printed_table(
                lines,
                ["name"],
                figures,
                division or "Team",
                ("last10", "T"),
                on_a_phone=("W", "L", "T", "PCT", "GB", "last10", "streak"),
            )
        )
    return document if teams else [*document, _NOTHING]


def leaders_document(boards: list[Board], scope: Scope) -> Document:
    document: Document = [_title("Leaders", scope)]
    for board in (board for board in boards if board.leaders):
        rows = []
        for leader in board.leaders:
            name = Cell(leader.name + ("*" if leader.short else ""), Reference.PLAYER, leader.player_id)
            team = leader.team if "/" in leader.team else Cell(leader.team, Reference.TEAM, leader.team)
            rows.append([leader.rank, name, team, printed(board.stat, leader.value)])
        title = f"{board.table.capitalize()} {board.position}".strip()
        document.append(Table(["", title, "Team", board.stat], rows, 3))
        if notes := [_qualifying_note(board, leader) for leader in board.leaders if leader.short]:
            document.append(Paragraph(notes))
    return document if document[1:] else [*document, _NOTHING]


def _qualifying_note(board: Board, leader: Leader) -> str:
    if board.table == "batting":
        at_bats = counted(leader.short, "more hitless at-bat")
        return f"* {leader.name} leads even with {at_bats} (OBR 9.22(a))."
    return f"* {leader.name} has more chances, in too few innings (OBR 9.22(c))."


def leader_lines(boards: list[Board]) -> list[Line]:
    return [
        {"table": board.table, "stat": board.stat, "pos": board.position, **vars(leader)}
        | {"value": rounded(board.stat, leader.value)}
        for board in boards
        for leader in board.leaders
    ]


def player_document(page: PlayerPage) -> Document:
    document: Document = [Heading(f"{page.name}: {page.scope}" if page.scope else page.name)]
    if page.rosters:
        document.append(
            Paragraph([Cell(f"On the roster of {team}.", Reference.TEAM, team) for team in page.rosters])
        )
    if not page.records:
        document.append(_NOTHING)
    for table, record in page.records.items():
        labels = ["season", "team", "pos"] if table == "fielding" else ["season", "team"]
        totals = printed_table(
            record.totals, labels, _IN_TOTALS[table].split(), spare=_SPARE[table].split(), **_for_pages(table)
        )
        document += [Heading(table.capitalize(), 2), totals]
    if streaks := [[s.what, s.first, s.last, s.games, s.current] for s in page.streaks]:
        headings = ["Streak", "From", "To", "Longest", "Now"]
        document += [Heading("Streaks, in games", 2), Table(headings, streaks, 3)]
    for table, record in page.records.items():
        if record.log:
            spare = _SPARE[table].split()
            log = [_for_display(game) | {"opponent": _opponent(game, game["at_home"])} for game in record.log]
            versus = {f"vs {game['opponent']}": _opponent(game, at_home=True) for game in record.log}
            splits = [line | {"split": versus.get(line["split"], line["split"])} for line in record.splits]
            document += [
                Heading(f"{table.capitalize()} splits", 2),
                printed_table(splits, ["split"], _IN_TOTALS[table].split(), spare=spare, **_for_pages(table)),
                Heading(f"{table.capitalize()}, game by game", 2),
                printed_table(
                    log,
                    ["date", "opponent", "game"],
                    _IN_A_GAME[table].split(),
                    spare=spare,
                    **_for_pages(table, "game", in_totals=False),
                ),
            ]
    return document


def _opponent(game: Line, at_home: bool) -> Cell:
    return Cell(f"{'vs' if at_home else 'at'} {game['opponent']}", Reference.TEAM, game["opponent"])


def player_lines(page: PlayerPage) -> list[Line]:
    """Return everything on a player's page as the lines of one table, for a spreadsheet."""
    who = {"player_id": page.player_id, "name": page.name}
    return [
        {**who, "table": table, "part": part, **line}
        for table, record in page.records.items()
        for part, lines in vars(record).items()
        for line in lines
    ] + [{**who, "table": "streaks", "part": streak.what, **vars(streak)} for streak in page.streaks]


def players_document(text: str, found: list[Line]) -> Document:
    rows = [
        [
            Cell(own["name"], Reference.PAGE, player_address(own)),
            own["teams"],
            own["season"] or "none",
            own["player_id"],
        ]
        for own in found
    ]
    nobody = Paragraph([f"Nobody's name has {text} in it." if text else "Type a few letters of a name."])
    return [Heading("Players"), Table(["Name", "Team", "Season", "Id"], rows, 4) if rows else nobody]


def player_address(found: Line) -> str:
    """Return a player's id and season, as the id of a reference to his page in that season."""
    return f"{found['player_id']}\n{found['season'] or ''}"


def feats_document(feats: list[Line], scope: Scope) -> Document:
    table = printed_table(feats, ["date", "feat", "name", "team", "opponent", "game"], [], spare=["game"])
    return [_title("Feats", scope), table if feats else Paragraph(["None yet."])]


def comparison_document(comparison: Comparison) -> Document:
    document: Document = [Heading(f"{comparison.season} against {comparison.actual}, to the same date")]
    for table, lines in comparison.tables.items():
        figures = [own for column in _COMPARED[table].split() for own in (column, f"real_{column}")]
        document.append(Heading(table.capitalize(), 2))
        if not lines:
            document.append(Paragraph(["None."]))
        elif table == "teams":
            document.append(printed_table(lines, ["name"], figures, "Team"))
        else:
            figures += ["pace", "used", "flag"]
            for team, players in groupby(lines, key=lambda line: line["team"]):
                document += [printed_table([*players], ["name"], figures, Cell(team, Reference.TEAM, team))]
    key = [
        "Pace is his plate appearances or innings as a share of the real ones so far.",
        f"Used is of the whole real year's. Past {comparison.limit}% they flag him as ahead, or over.",
    ]
    return [*document, Paragraph(key)] if comparison.tables.keys() - {"teams"} else document
