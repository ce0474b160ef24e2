"""Lays out each team's pitchers, with their rest, their use and their real season."""

from projections.live.form import RECENT_DAYS, Form, bullpen, days_of_rest, outing_text
from projections.render.document import Cell, Document, Paragraph, Reference, Table
from projections.scoring.printed import printed
from scorebook.baseball.field import Side
from scorebook.baseball.team import Player
from scorebook.game.dugout import Job
from scorebook.game.fold import Game
from scorebook.league.limits import use_text

_OWN, _REAL = ("G", "IP", "ERA"), ("G", "GS", "SV", "IP", "ERA")


def bullpen_document(game: Game, form: Form) -> Document:
    document: Document = []
    for side in (game.state.fielding, game.state.batting):
        pitchers, team = bullpen(game, form, side), game.team(side)
        starters = [own for own in pitchers if _starts(game, form, side, own)]
        relievers = [own for own in pitchers if own not in starters]
        for kind, men in (("relievers", relievers), ("starters", starters)):
            if men or kind == "relievers":
                document.append(
                    _table(game, form, side, Cell(f"{team.name} {kind}", Reference.TEAM, team.id), men)
                )
        if remarks := [
            remark for own in (*relievers, *starters) if (remark := _remark(game, form, side, own))
        ]:
            document.append(Paragraph(remarks))
    return document


def _starts(game: Game, form: Form, side: Side, player: Player) -> bool:
    if job := game.start.profile(side, player.id).job:
        return job is Job.STARTER
    return any(outing.started for outing in form.outings.get(player.id, [])[:1])


def _table(game: Game, form: Form, side: Side, title: Cell, men: list[Player]) -> Table:
    profiles = [game.start.profile(side, player.id) for player in men]
    has_use, has_real = any(own.use for own in profiles), any(own.id in form.real for own in men)
    rows = []
    for player, profile in zip(men, profiles, strict=True):
        outings, line = form.outings.get(player.id, []), form.pitching.get(player.id, {})
        rest = days_of_rest(outings) if profile.rest is None and outings else profile.rest
        name = " ".join(filter(None, (player.name, player.hand, "*" if profile.out else "")))
        row: list[object] = [Cell(name, Reference.PLAYER, player.id), "-" if rest is None else rest]
        row += [printed(column, line.get(column)) for column in _OWN]
        if has_use:
            use = profile.use
            row.append(f"{use.used / use.limit:.0%}" if use and use.limit else "-")
        if has_real:
            row += [printed(column, form.real.get(player.id, {}).get(column)) for column in _REAL]
        rows.append(row)
    headings = [
        title,
        "Rest",
        *_OWN,
        *(["Used"] if has_use else []),
        *(("Real G", *_REAL[1:]) if has_real else ()),
    ]
    return Table(headings, rows)


def _remark(game: Game, form: Form, side: Side, player: Player) -> str:
    """Tell of a pitcher's last few days, whether he is the closer, and why he cannot pitch."""
    profile = game.start.profile(side, player.id)
    lately = [outing_text(own) for own in form.outings.get(player.id, []) if own.days_ago <= RECENT_DAYS]
    parts = [
        "the closer" if profile.job is Job.CLOSER else "",
        ", ".join(lately),
        use_text(profile.use)
        if profile.use and not profile.out and 2 * profile.use.used >= profile.use.limit
        else "",
        f"he {profile.out}" if profile.out else "",
    ]
    told = "; ".join(filter(None, parts))
    return told and f"{'* ' if profile.out else ''}{player.name}: {told}."
