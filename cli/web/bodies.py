"""What the API takes and gives, for its OpenAPI description."""

import datetime
from contextlib import suppress
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from projections.live.scoring_page import ScoringPage
from scorebook.baseball.field import Side
from scorebook.refusals import Refusal
from scorebook.store.links import Seat
from scorebook.support.days import read_day


def _day(text: object) -> datetime.date:
    """Takes only YYYY-MM-DD. pydantic alone would take a number too, as a count of seconds."""
    with suppress(Refusal):
        if isinstance(text, str) and (day := read_day(text)).isoformat() == text:
            return day
    raise ValueError("a day is written as YYYY-MM-DD")


Day = Annotated[datetime.date, BeforeValidator(_day)]
Name = Annotated[str, Field(max_length=200)]
File = Annotated[str, Field(max_length=100_000)]


class _Request(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Problem(BaseModel):
    detail: str
    span: list[int] | None = Field(None, description="Where a refused line's offending part starts and ends.")
    links: dict[str, str] = Field({}, description="Pages where it can be put right, by their labels.")


def problems(*statuses: int) -> dict[int | str, dict[str, Any]]:
    return {status: {"model": Problem} for status in statuses}


class TypedLine(_Request):
    line: str = Field(description="As typed at the prompt.", examples=["K"])
    version: int = Field(strict=True, description="The one that you last saw.", examples=[1])
    id: str | None = Field(None, min_length=1, max_length=64, description="Makes a retry harmless.")
    dry_run: bool = Field(False, strict=True, description="Say what it would do, and write nothing.")


class TriedLine(_Request):
    line: str = Field(max_length=1000, description="As typed at the prompt, or a key's.", examples=["K"])
    runners: list[Name] = Field([], max_length=4, description="The runner menus' choices, such as 1X2.")
    play: Name = Field("", description="The play that the line is to take the place of.")
    dispute: Name = Field("", description="With `play`: the dispute that this upholds.")
    replays: bool = Field(True, strict=True, description="With `play`: later plays are played again.")
    answer: Name = Field("", description="To what `line` was last found to want.")


class Following(BaseModel):
    title: str
    stands_for: str | None = None
    unfinished: str | None = Field(default=None, description="A game that should be finished first.")
    unfinished_title: str = ""


class Start(_Request):
    """Give `away` and `home`, or `as_played`, or `next`, or `after`."""

    away: Name = Field("", examples=["otters"])
    home: Name = Field("", examples=["foxes"])
    id: Name | None = Field(None, description="With one, a retry cannot start a second game.")
    rules: Name | None = None
    definition: File | None = Field(None, description="The TOML of a dice game, in place of `rules`.")
    asks_by_card: bool = Field(False, strict=True, description="Makes `ask=card` the default.")
    options: list[Name] = Field([], max_length=50, description="Each NAME=VALUE.")
    solo: Side | None = None
    season: Name | None = None
    date: Day | None = None
    away_lineup: File | None = None
    home_lineup: File | None = None
    away_starter: Name | None = None
    home_starter: Name | None = None
    charts: File | None = None
    postseason: bool = Field(False, strict=True)
    as_played: Name | None = None
    next: bool = Field(False, strict=True)
    after: Name | None = Field(None, description="A game to follow, by the same rules.")
    once: str | None = Field(
        None, min_length=1, max_length=64, description="With the same one, a retry starts no second game."
    )
    team: Name | None = Field(None, description="With `next`: this team's.")
    stands_for: Name | None = Field(
        None, description="With `next`: the scheduled game that you expect it to be."
    )


class LinkToken(_Request):
    token: Name


class Question(BaseModel):
    model_config = ConfigDict(extra="allow")

    kind: Literal["decision", "roll", "rating", "cell"]
    side: Side | None
    choices: list[str]
    dice: list[str]


class GameState(BaseModel):
    """As `scorebook show --format json`."""

    model_config = ConfigDict(extra="allow")

    game: str
    version: int
    inning: int
    half: Literal["top", "bottom"]
    outs: int
    bases: dict[Literal["1", "2", "3"], str | None]
    score: dict[Side, int]
    final: bool
    win: float = Field(description="The home team's chance of winning, from 0 to 1.")
    asks: Question | None


class SaidLine(BaseModel):
    text: str
    tone: Literal["event", "working", "notice", "report"]


class Entered(GameState):
    said: list[SaidLine]


class Page(BaseModel):
    seat: Seat
    page: ScoringPage


class Joined(BaseModel):
    seat: Seat
    game: str | None
    season: str | None = Field(None, description="With `team`, for a manager's link to a whole season.")
    team: str | None = None


class ListedLink(Joined):
    id: str
    made: str
    title: str = Field("", description="Whose it is, in words.")


class NewLink(ListedLink):
    url: str
    token: str
    qr: str = Field(description="The address as a QR code, in a data: URI.")
