"""Which games a request is for, and in what order, as its query says."""

import datetime
from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import Depends, Query

from cli.web.bodies import Day
from projections.season.scope import Scope
from scorebook.support.words import printable, slug

NO_SEASON, EVERY_SEASON = "(none)", "(all)"  # in place of a season's name
_FormDay = Day | Literal[""] | None  # a form sends its empty fields too


async def _scope(
    season: Annotated[
        str | None, Query(description=f"Or {NO_SEASON}, for the games that are in none.")
    ] = None,
    career: bool = False,
    team: str | None = None,
    division: str | None = None,
    since: Annotated[_FormDay, Query(alias="from")] = None,
    until: Annotated[_FormDay, Query(alias="to")] = None,
    postseason: bool = False,
    unfinished: bool = False,
) -> Scope:
    season, team, division = (printable(text or "").strip() or None for text in (season, team, division))
    named = None if season in (NO_SEASON, EVERY_SEASON) else season
    career = career or season == EVERY_SEASON
    return Scope(
        named,
        career,
        team,
        division,
        since or None,
        until or None,
        postseason,
        unfinished,
        season == NO_SEASON,
    )


Scoped = Annotated[Scope, Depends(_scope)]


def query_for(scope: Scope) -> dict[str, str]:
    """Return the query that asks for a scope whose season has been worked out."""
    flags = {name: "true" for name in ("career", "postseason", "unfinished") if getattr(scope, name)}
    given: dict[str, str | datetime.date | None] = {
        "season": None if scope.career else scope.season or NO_SEASON
    }
    given |= {"team": scope.team, "division": scope.division, "from": scope.since, "to": scope.until}
    return {name: str(value) for name, value in given.items() if value} | flags


@dataclass
class _Order:
    sort: Annotated[str | None, Query(max_length=60, description="A column's heading.")] = None
    reverse: bool = False

    def file_name(self, report: str, scope: Scope) -> str:
        order = self.sort and f"by {self.sort}{' reversed' if self.reverse else ''}"
        return "-".join(map(slug, filter(None, (report, scope.title, order))))


Order = Annotated[_Order, Depends()]
PageNumber = Annotated[int, Query(ge=1, le=1_000_000)]
