"""The events of a roster, a season and a schedule. Like a game's, they are a file format."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from scorebook.baseball.field import Side
from scorebook.baseball.team import Rating, Team
from scorebook.game.events import Event, NumberedEvent
from scorebook.store.sealing import EventCodec, Sealed
from scorebook.systems.options import Setting

Count = Annotated[int, Field(ge=0, le=999_999)]
Totals = Literal["batting", "pitching", "fielding", "teams"]


Cards = Mapping[str, Mapping[str, Mapping[str, str]]]  # cells, by dice game, table and address


@dataclass(frozen=True)
class Member:
    """A player on a roster. His ratings are kept apart by dice game, since their scales differ."""

    id: str
    name: str
    positions: tuple[str, ...] = ()
    bats: str = ""
    throws: str = ""
    ratings: Mapping[str, Mapping[str, Rating]] = field(default_factory=dict)
    placeholder: bool = False
    cards: Annotated[Cards, Field(exclude=True)] = field(default_factory=dict)  # stored by `CellsWritten`
    # These two are stored by `UseSet`.
    real: Annotated[Mapping[str, int], Field(exclude=True)] = field(default_factory=dict)
    limits: Annotated[Mapping[str, int], Field(exclude=True)] = field(default_factory=dict)


@dataclass(frozen=True)
class Fixture:
    """A game that is to be played. Its teams have players and starters only where those are known."""

    id: str
    date: datetime.date
    away: Team
    home: Team
    number: Annotated[int, Field(ge=0, le=9)] = 0  # which game of a doubleheader
    postseason: bool = False


@dataclass(frozen=True)
class OpeningLine:
    """A player's totals, or with no player his team's, from before the book was kept."""

    team: str
    team_name: str
    figures: Mapping[str, Count]
    player: str = ""
    name: str = ""
    position: str = ""


@dataclass(frozen=True)
class Seed:
    """A team in the playoffs. Where two leagues each send a team to the final, each numbers its own seeds."""

    team: str
    name: str
    number: Annotated[int, Field(ge=1, le=64)]
    league: str = ""
    why: str = ""  # how it qualified, and how any tie was broken


class TeamNamed(Event):
    """A roster is opened, or its team is renamed."""

    kind: Literal["team-named.1"] = "team-named.1"
    team: str
    name: str


class PlayerSigned(Event):
    """A player joins the roster, or his details are replaced."""

    kind: Literal["player-signed.1"] = "player-signed.1"
    player: Member


class PlayerRated(Event):
    kind: Literal["player-rated.1"] = "player-rated.1"
    player: str
    dice_game: str
    name: str
    value: Rating | None  # None takes the rating away


class PlayerRenamed(Event):
    kind: Literal["player-renamed.1"] = "player-renamed.1"
    player: str
    name: str


class PlayerReleased(Event):
    kind: Literal["player-released.1"] = "player-released.1"
    player: str
    to: str = ""  # the team that he is traded to


class PlayerTraded(Event):
    """A trade, on both rosters. They change at once, but a game before `since` has him with his old team."""

    kind: Literal["player-traded.1"] = "player-traded.1"
    player: str
    leaves: str
    joins: str
    since: datetime.date | None = None


class PlayerOut(Event):
    """An absence: for some games, through a day, or else until he is back.

    With no first day, it begins once the team has started `after_games` games.
    """

    kind: Literal["player-out.1"] = "player-out.1"
    player: str
    reason: str
    since: datetime.date | None = None
    through: datetime.date | None = None
    games: Count | None = None
    after_games: Count = 0


class PlayerBack(Event):
    """A player's absences end: on a day, or else altogether."""

    kind: Literal["player-back.1"] = "player-back.1"
    player: str
    since: datetime.date | None = None


class ActiveChanged(Event):
    """Players go on the active roster or come off it: from a day, or else for every game to come."""

    kind: Literal["active-changed.1"] = "active-changed.1"
    players: tuple[str, ...]
    active: bool
    since: datetime.date | None = None


class UseSet(Event):
    """A player's real figures, and any limits of his own. Innings are `outs`; ERA and OPS have no point."""

    kind: Literal["use-set.1"] = "use-set.1"
    player: str
    real: Mapping[str, Count] = {}
    limits: Mapping[str, Count] = {}


class RotationSet(Event):
    kind: Literal["rotation-set.1"] = "rotation-set.1"
    pitchers: tuple[str, ...]


class CellsWritten(Event):
    """Cells of a player's card; or with no player, of the team's ballpark or of a game's shared chart."""

    kind: Literal["cells-written.1"] = "cells-written.1"
    player: str = ""
    dice_game: str
    table: str
    cells: Mapping[str, str | None]  # by address; None makes a cell unknown again
    whole: bool = False  # these replace all that the table had


class GameDefined(Event):
    """A dice game was played from a file, and may be asked for by its name from now on."""

    kind: Literal["game-defined.1"] = "game-defined.1"
    definition: tuple[str, ...]


class SeasonSet(NumberedEvent):
    """All of a season's settings. The last of these is in force.

    With a definition it is a `.2`, with another season's run expectancies a `.3`, and if it `holds` a `.4`.
    """

    kind: Literal["season-set.1", "season-set.2", "season-set.3", "season-set.4"] = "season-set.1"
    rules: str | None = None
    options: Mapping[str, Setting] = {}
    house_cells: Mapping[str, int | str] = {}
    manages: str | None = None  # the one player's team, in solitaire
    follows: str | None = None  # the team whose games alone are played
    replay_of: str | None = None  # the real season
    usage_limit: Count = 105  # percent
    divisions: Mapping[str, str] = {}  # by team
    definition: tuple[str, ...] = ()  # the lines of the file that its rules were read from
    expectancy_of: str | None = None  # the season whose run expectancies its games use
    holds: bool = False  # a game that comes in and differs from the season waits for the commissioner

    @model_validator(mode="after")
    def _choose_kind(self) -> Self:
        if self.holds:
            return self._be_of_kind("season-set.4")
        if self.expectancy_of:
            return self._be_of_kind("season-set.3")
        return self._be_of_kind("season-set.2" if self.definition else "season-set.1")


class TotalsOpened(Event):
    """Totals from before the book was kept. They replace these teams' earlier lines in that table."""

    kind: Literal["totals-opened.1"] = "totals-opened.1"
    table: Totals
    through: datetime.date | None = None
    lines: tuple[OpeningLine, ...]


class ScoreEntered(Event):
    """A game of which only the result is known."""

    kind: Literal["score-entered.1"] = "score-entered.1"
    date: datetime.date
    away: Team
    home: Team
    away_runs: Count = 0
    home_runs: Count = 0
    forfeited_by: Side | None = None
    postseason: bool = False


class ScoreStruck(Event):
    kind: Literal["score-struck.1"] = "score-struck.1"
    number: int  # among the season's entered scores, from 1


HomePattern = Annotated[tuple[Annotated[int, Field(ge=1, le=99)], ...], Field(min_length=1, max_length=99)]


class PlayoffsSet(Event):
    """The playoffs, in place of any earlier ones. Of two leagues' winners, the earlier in `seeds` is at home.

    Each round has a pattern such as (2, 3, 2): so many games at home for the better seed, then away, and so
    on.
    """

    kind: Literal["playoffs-set.1"] = "playoffs-set.1"
    seeds: Annotated[tuple[Seed, ...], Field(min_length=2, max_length=64)]
    rounds: Annotated[tuple[HomePattern, ...], Field(min_length=1, max_length=7)]
    start: datetime.date


class Ruling(Event):
    """The league's word on a game, known by the id that it was started with and by its key."""

    game: str
    key: str


class GameChecked(Ruling):
    """A game came in, and differs from its season or stands for the same date as others."""

    kind: Literal["game-checked.1"] = "game-checked.1"
    differences: tuple[str, ...] = ()
    second: bool = False  # another game had its place on the schedule already
    held: bool = False


class GameVoided(Ruling):
    kind: Literal["game-voided.1"] = "game-voided.1"
    reason: str


class GameAccepted(Ruling):
    """A game that was held or void counts from now on."""

    kind: Literal["game-accepted.1"] = "game-accepted.1"
    reason: str = ""


class LeagueCopyTaken(Event):
    """This book's copy of a stream gives way.

    What came before is set aside, and the league's copy follows.
    """

    kind: Literal["league-copy-taken.1"] = "league-copy-taken.1"


class ScheduleBegun(Event):
    """A new schedule starts, and replaces any earlier one."""

    kind: Literal["schedule-begun.1"] = "schedule-begun.1"


class GameScheduled(Event):
    kind: Literal["game-scheduled.1"] = "game-scheduled.1"
    fixture: Fixture


RosterMove = PlayerTraded | PlayerOut | PlayerBack | ActiveChanged
RosterEvent = (
    TeamNamed | PlayerSigned | PlayerRated | PlayerRenamed | PlayerReleased | RotationSet | CellsWritten
    | UseSet | RosterMove
)  # fmt: skip
ChartEvent = CellsWritten | GameDefined
SeasonEvent = SeasonSet | TotalsOpened | ScoreEntered | ScoreStruck | PlayoffsSet
RulingEvent = GameChecked | GameVoided | GameAccepted
ScheduleEvent = ScheduleBegun | GameScheduled
LeagueEvent = Annotated[
    RosterEvent | SeasonEvent | ScheduleEvent | GameDefined | RulingEvent | LeagueCopyTaken,
    Field(discriminator="kind"),
]

LEAGUE_EVENTS = EventCodec(LeagueEvent)


def standing(stored: Sequence[Sealed]) -> Sequence[Sealed]:
    """Return the events of a league stream that count: those since it last gave way to the league's copy."""
    taken = LeagueCopyTaken.stored_kind()
    return stored[max((at for at, event in enumerate(stored, 1) if event.kind == taken), default=0) :]
