"""A team's men on the day of a game: what each did in the real season, and what he has done in this one."""

import datetime
from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from scorebook.baseball.field import PITCHER
from scorebook.game.dugout import Job
from scorebook.league.events import Member
from scorebook.league.league import League
from scorebook.league.limits import main_figure
from scorebook.league.parts import Counts
from scorebook.league.real_ids import real_ids
from scorebook.league.record import Appearance, Record
from scorebook.league.roster import RELIEVER, STARTER, Roster, places
from scorebook.systems.options import Setting

_NEAREST_OUTINGS = 5  # those that tell whether a man was starting or relieving at the time


@dataclass(frozen=True)
class GameDay:
    """The game that is about to be played. `real_season` is the one that it replays, if any."""

    date: datetime.date
    season: str | None
    options: Mapping[str, Setting]
    real_season: str | None = None
    stands_for: str | None = None
    number: int = 0
    postseason: bool = False


class Squad:
    """`members` are the roster's, with any whom a real game or a written lineup adds."""

    def __init__(self, league: League, roster: Roster, members: Mapping[str, Member], day: GameDay) -> None:
        self.league, self.roster, self.members, self.day = league, roster, dict(members), day
        self.real = league.real_record(day.real_season)
        self.real_ids = real_ids(members.values(), self.real, roster.team)
        self.record = league.record(day.season) if day.season or roster.moves else Record()
        self._positions: dict[str, list[int]] = {}
        self.games = self.record.games[roster.team]

    def positions(self, player: str) -> list[int]:
        """Return where a man can play: by his roster, and then by the real season."""
        if player not in self._positions:
            real = self.real.positions(self.real_ids[player]) if player in self.real_ids else []
            self._positions[player] = list(dict.fromkeys([*places(self.members[player]), *real]))
        return self._positions[player]

    def pitches(self, player: str) -> bool:
        return self.positions(player)[:1] == [PITCHER]

    def real_appearances(self, player: str) -> list[Appearance]:
        return self.real.appearances[self.real_ids[player]] if player in self.real_ids else []

    def real_outings(self, player: str) -> list[Appearance]:
        return self.real.outings(self.real_ids[player]) if player in self.real_ids else []

    def real_counts(self, player: str) -> Counts:
        return self.real.totals(self.real_ids[player]) if player in self.real_ids else Counts()

    def has_own_figures(self, player: str) -> bool:
        """Whether his roster says how much he really played, which comes before the real season's count."""
        return main_figure(self.members[player].real, pitches=self.pitches(player)) is not None

    def real_figures(self, player: str) -> Mapping[str, int]:
        return (
            self.members[player].real if self.has_own_figures(player) else self.real_counts(player)._asdict()
        )

    def used(self, player: str) -> dict[str, int]:
        """Return a man's figures this season, with any from before the book was kept."""
        counts = self.record.totals(player)
        used = counts._asdict() | ({"G": counts.pitched} if self.pitches(player) else {})
        opening = self._opening.get(player)
        return {figure: count + opening[figure] for figure, count in used.items()} if opening else used

    @cached_property
    def _opening(self) -> dict[str, Counter[str]]:
        found: dict[str, Counter[str]] = {}
        opening = self.league.season(self.day.season).opening if self.day.season else {}
        for (table, _), lines in opening.items():
            for line in (line for line in lines if line.player in self.members):
                if table == ("pitching" if self.pitches(line.player) else "batting"):
                    found.setdefault(line.player, Counter()).update(line.figures)
        return found

    @cached_property
    def replays_a_game(self) -> bool:
        return any(game.id == self.day.stands_for for game in self.real.games[self.roster.team])

    @cached_property
    def scheduled_games(self) -> int:
        schedule = self.league.schedule(self.day.season) if self.day.season else []
        return sum(self.roster.team in (game.away.id, game.home.id) for game in schedule)

    def job(self, player: str) -> Job | None:
        """Tell a starter from a reliever. None is a man who does not pitch, or of whom nothing is known."""
        member = self.members[player]
        if player in self.roster.rotation:
            return Job.STARTER
        if not self.pitches(player):
            return None
        if self.roster.rotation:
            return Job.RELIEVER
        if STARTER in member.positions:
            return Job.STARTER
        starts, games = self._starts_and_games(player)
        if not games:
            return Job.RELIEVER if RELIEVER in member.positions else None
        return Job.STARTER if 2 * starts >= games else Job.RELIEVER

    def _starts_and_games(self, player: str) -> tuple[int, int]:
        """Count them in his real outings nearest this day, or else on his roster, or else in this season."""
        member, outings = self.members[player], self.real_outings(player)
        at = bisect_left(outings, self.day.date, key=lambda own: own.game.date)
        around = outings[max(at - _NEAREST_OUTINGS, 0) : at + _NEAREST_OUTINGS]
        if nearest := sorted(around, key=lambda own: abs(own.game.date - self.day.date))[:_NEAREST_OUTINGS]:
            return sum(own.part.counts.GS for own in nearest), len(nearest)
        if RELIEVER in member.positions:
            return 0, 0
        if "GS" in member.real:
            return member.real["GS"], member.real.get("G") or member.real["GS"] or 1
        own = self.record.totals(player) if self.day.season else Counts()
        return own.GS, own.pitched

    def saves(self, player: str) -> int:
        return self.members[player].real.get("SV", self.real_counts(player).closed)
