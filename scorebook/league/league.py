"""Reads the league's streams, and gathers changes to them until the book stores them all at once."""

from bisect import insort
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import islice, takewhile
from typing import Any

from scorebook.baseball.team import new_player_id
from scorebook.game.events import Event, LogEntry, Stamp
from scorebook.league.bundled import BUNDLED
from scorebook.league.events import (
    LEAGUE_EVENTS,
    Cards,
    CellsWritten,
    Fixture,
    GameDefined,
    GameScheduled,
    Member,
    PlayerSigned,
    ScoreEntered,
    SeasonSet,
    TeamNamed,
    UseSet,
    standing,
)
from scorebook.league.game_index import GAME_INDEX, IndexedGame
from scorebook.league.habits import PastStart
from scorebook.league.record import Record, TeamGame, record_of_a_log
from scorebook.league.roster import Roster, player_id_in, roster_of
from scorebook.league.rulings import SetAside, games_set_aside
from scorebook.league.season import Season, schedule_of, season_of
from scorebook.league.streams import (
    CHARTS,
    LEAGUE_STREAMS,
    ROSTERS,
    roster_stream,
    rosters_of,
    rulings_stream,
    schedule_stream,
    season_in,
    season_stream,
)
from scorebook.league.team_names import named_team
from scorebook.store.sealing import NO_HASH, Sealed, check_chain
from scorebook.store.stored_book import StoredBook

_STARTS_REMEMBERED = 40


class League:
    """The rosters, seasons, schedules and games of a book. With no book, the league is empty."""

    def __init__(self, book: StoredBook | None = None, *, without: Iterable[str] = ()) -> None:
        """`without` are the keys of games to pass over, as if the book did not have them."""
        self.book, self._without = book, set(without)
        self.notices: list[str] = []  # of changes that were not what was asked for, but came with it
        self._stored: dict[str, list[Sealed]] = {}
        self._unsealed: dict[tuple[str, str], list[Event]] = {}  # by stream and kind
        self._listed: dict[str, list[str]] = {}  # the stored streams, by prefix
        self._schedules: dict[str, list[Fixture]] = {}
        self._signed: dict[str | None, dict[str, Member]] = {}
        self._taken: dict[str | None, set[str]] = {}
        self._situations: dict[str, Counter[tuple[int, int]]] = {}
        self._added: dict[str, list[Event]] = {}
        self._rosters: dict[str, Roster] = {}
        self._games: dict[str | None, list[IndexedGame]] = {}
        self._records: dict[str | None, Record] = {}
        self._real_records: dict[str, Record] = {}
        self._team_names: dict[tuple[str, str | None], str] = {}

    def games(self, season: str | None) -> list[IndexedGame]:
        """Return the games that were scored or imported in a season, in the order of play.

        Any that is held or void is left out, here and in every count.
        """
        if season not in self._games:
            aside = self._left_out(season)
            self._games[season] = [
                own for own in self.games_where("season IS ?", season) if own.key not in aside
            ]
        return self._games[season]

    def set_aside(self, season: str | None) -> dict[str, SetAside]:
        """Return why each held or void game does not count, by its key. A bare score's key is its id."""
        return games_set_aside(self.events(rulings_stream(season)))

    def _left_out(self, season: str | None) -> set[str]:
        return self._without.union(self.set_aside(season))

    def scores(self, season: str | None) -> dict[str, ScoreEntered]:
        """Return the games of which only the score is known, by their ids."""
        scores, aside = self.season(season).scores if season else {}, self._left_out(season)
        return {game: own for number, own in scores.items() if (game := f"{season}/{number}") not in aside}

    def games_where(self, condition: str, *values: object) -> list[IndexedGame]:
        return GAME_INDEX.games(self.book, condition, *values) if self.book else []

    def record(self, season: str | None) -> Record:
        """Return who played in a season's games. A game of which only the score is known has nobody."""
        if season not in self._records:
            games = GAME_INDEX.team_games(self.book, season, self._left_out(season)) if self.book else []
            games += [
                TeamGame(game, team.id, score.date, postseason=score.postseason)
                for game, score in self.scores(season).items()
                for team in (score.away, score.home)
            ]
            self._records[season] = Record(sorted(games, key=lambda game: game.date))
        return self._records[season]

    def add_game(self, game: IndexedGame, sides: list[TeamGame]) -> None:
        """Count a game that is being stored, without reading the index again."""
        insort(self.games(game.season), game, key=lambda own: own.date)
        for side in sides:
            self.record(game.season).add(side)

    def real_record(self, season: str | None) -> Record:
        """Return who played in a real season: by its event files, or else by its game log."""
        if season and season not in self._real_records:
            has_games = any(game.imported for game in self.games(season))
            record = self.record(season) if has_games else record_of_a_log(self.schedule(season))
            self._real_records[season] = record
        return self._real_records[season] if season else Record()

    def team_name(self, team: str, season: str | None) -> str:
        """Return a team's name in a season, by its roster or by a real game; or else its id."""
        if (team, season) not in self._team_names:
            roster, real = self.roster_by_id(team, season), self.settings(season).replay_of
            teams = (own for game in self.games(real or season) for own in (game.away, game.home))
            names = (own.name for own in teams if own.id == team)
            self._team_names[team, season] = roster.name if roster else next(names, BUNDLED.get(team, team))
        return self._team_names[team, season]

    def situations(self, season: str) -> Counter[tuple[int, int]]:
        """Count each situation that came up in a season's games, by the runs that followed it."""
        if season not in self._situations:
            self._situations[season] = (
                GAME_INDEX.situations(self.book, season, self._left_out(season)) if self.book else Counter()
            )
        return self._situations[season]

    def past_starts(self, team: str, season: str | None) -> list[PastStart]:
        """How a team began the last games that were scored here, the latest first."""
        own = (g for g in reversed(self.games(season)) if team in (g.away.id, g.home.id) and not g.imported)
        return [game.start_of(team) for game in islice(own, _STARTS_REMEMBERED)]

    def season(self, name: str) -> Season:
        return season_of(self.events(season_stream(name)))

    def schedule(self, season: str) -> list[Fixture]:
        if (stream := schedule_stream(season)) not in self._schedules:
            self._schedules[stream] = schedule_of(self.events(stream))
        return self._schedules[stream]

    def events(self, stream: str, only: type[Event] | None = None) -> list[Event]:
        """The stream's stored events and then its added ones; or `only` those of one kind."""
        kind = only.stored_kind().rstrip("0123456789") if only else ""
        if (stream, kind) not in self._unsealed:
            stored = (own for own in standing(self._read(stream)) if own.kind.startswith(kind))
            self._unsealed[stream, kind] = [LEAGUE_EVENTS.unseal(own).event for own in stored]
        return [
            *self._unsealed[stream, kind],
            *(event for event in self._added.get(stream, ()) if event.kind.startswith(kind)),
        ]

    def entries(self, stream: str) -> list[LogEntry]:
        """The stream's stored events, with their stamps."""
        return [LEAGUE_EVENTS.unseal(event) for event in standing(self._read(stream))]

    def add(self, stream: str, event: Event) -> None:
        self._read(stream)
        self._added.setdefault(stream, []).append(event)
        for outdated in (self._schedules, self._signed, self._taken):
            outdated.clear()
        if roster := self._rosters.get(stream):
            self._rosters[stream] = roster_of(roster.season, [event], roster)

    def sealed(self, stamp: Stamp) -> list[Sealed]:
        """The events that have been added, ready to be stored."""
        sealed = []
        for stream, events in self._added.items():
            stored = self._stored[stream]
            entries = (
                LogEntry(len(stored) + 1 + part, event, stamp.changed(part=part))
                for part, event in enumerate(events)
            )
            sealed += LEAGUE_EVENTS.seal(stream, entries, stored[-1].hash if stored else NO_HASH)
        return sealed

    def store(self, stamp: Stamp) -> None:
        """Store the events that have been added, and go on from there."""
        assert self.book is not None
        if sealed := self.sealed(stamp):
            self.book.store.append(sealed)
            self.stored_as(sealed)

    def stored_as(self, sealed: list[Sealed]) -> None:
        """Go on from the events that were added, now that they have been stored."""
        for event in sealed:
            self._stored[event.stream].append(event)
        for (stream, kind), events in self._unsealed.items():
            events += (event for event in self._added.get(stream, ()) if event.kind.startswith(kind))
        self._listed = {prefix: self._streams(prefix) for prefix in self._listed}
        self._added.clear()

    def settings(self, season: str | None) -> SeasonSet:
        return season_of(self.events(season_stream(season), SeasonSet) if season else ()).settings

    def change_settings(self, season: str, **changes: object) -> None:
        settings = self.settings(season)
        if (changed := settings.changed(**changes)) != settings:
            self.add(season_stream(season), changed)

    def first_fixture(self, season: str) -> Fixture | None:
        """The first game on a season's schedule, found without unsealing the others."""
        stored = standing(self._read(schedule_stream(season)))
        latest = takewhile(lambda event: event.kind == GameScheduled.stored_kind(), reversed(stored))
        first = next((LEAGUE_EVENTS.unseal(event).event for event in list(latest)[-1:]), None)
        return first.fixture if isinstance(first, GameScheduled) else None

    def rosters(self, season: str | None) -> list[Roster]:
        return [self._roster(stream) for stream in self._streams(rosters_of(season))]

    def teams_with_rosters(self) -> list[str]:
        """Return the ids of the teams that have a roster in any season."""
        events = (event for own in self._streams(ROSTERS) for event in self.events(own, TeamNamed))
        return [event.team for event in events if isinstance(event, TeamNamed)]

    def seasons(self) -> list[str]:
        """Return the name of every season with settings, a schedule, a roster or a game."""
        streams = (stream for prefix in LEAGUE_STREAMS for stream in self._streams(prefix))
        with_games = GAME_INDEX.seasons(self.book) if self.book else []
        return list(dict.fromkeys([*filter(None, map(season_in, streams)), *with_games]))

    def roster_by_id(self, team: str, season: str | None) -> Roster | None:
        own = self._roster(roster_stream(team, season))
        return own if own.team else None

    def roster(self, team: str, season: str | None) -> Roster | None:
        """The season's own roster for a team, by its id, name or nickname."""
        return self.roster_by_id(team, season) or named_team(team, self.rosters(season))

    def latest_roster(self, team: str) -> Roster | None:
        """The team's roster that was last written to, of any season."""
        streams = self._streams(ROSTERS)[::-1]
        own = (s for s in streams if s == roster_stream(team, season_in(s)))
        if stream := next(own, None):
            return self._roster(stream)
        found = (self.roster(team, season) for season in dict.fromkeys(map(season_in, streams)))
        return next(filter(None, found), None)

    def inherited(self, team: str, season: str | None) -> Roster | None:
        """Return the roster that a season starts from: the seasonless one, or else the latest, unrated."""
        if roster := self.roster(team, None):
            return replace(roster, season=season, moves=())
        if roster := self.latest_roster(team):
            members = {
                member.id: replace(member, ratings={}, cards={}, real={}, limits={})
                for member in roster.members.values()
            }
            return replace(roster, season=season, members=members, cards={}, moves=())
        return None

    def opened(self, team: str, name: str, season: str | None) -> Roster:
        """Return the team's roster for the season, starting an empty one if there is none."""
        stream = roster_stream(team, season)
        if not self._roster(stream).team:
            self.add(stream, TeamNamed(team=team, name=name))
        return self._roster(stream)

    def change(self, roster: Roster, event: Event) -> None:
        self.add(roster_stream(roster.team, roster.season), event)

    def sign(self, roster: Roster, member: Member) -> None:
        """Put a player on a roster, with any cards that he brings. Cards that he has there already stay."""
        if (known := roster.members.get(member.id)) is member and roster is self.roster_by_id(
            roster.team, roster.season
        ):
            return
        use: dict[str, Any] = {"real": member.real, "limits": member.limits}
        if known is None or replace(known, cards=member.cards, **use) != member:
            self.change(roster, PlayerSigned(player=member))
        if any(use.values()) and (known is None or replace(known, **use) != known):
            self.change(roster, UseSet(player=member.id, **use))
        kept = self._roster(roster_stream(roster.team, roster.season)).members if member.cards else {}
        for dice_game, tables in member.cards.items():
            had = kept[member.id].cards.get(dice_game, {}) if member.id in kept else {}
            for table in (table for table in tables if tables[table] != had.get(table)):
                cells = CellsWritten(player=member.id, dice_game=dice_game, table=table, cells=tables[table])
                self.change(roster, cells.changed(whole=True))

    def cards_in(self, stream: str, player: str = "") -> Cards | None:
        """Return a player's cards, or None if he is not there; with no player, the park's or a game's."""
        roster = self._roster(stream)
        if player:
            return roster.members[player].cards if player in roster.members else None
        return roster.cards

    def definitions(self) -> dict[str, tuple[str, ...]]:
        """Return the latest definition of each dice game that has been played from a file, by its name."""
        found = {}
        for stream in self._streams(CHARTS):
            for event in self.events(stream, GameDefined):
                assert isinstance(event, GameDefined)
                found[stream.rpartition("/")[2]] = event.definition
        return found

    def signed(self, season: str | None) -> Mapping[str, Member]:
        """Everyone on a roster of the season, by id."""
        if season not in self._signed:
            self._signed[season] = {
                key: own for roster in self.rosters(season) for key, own in roster.members.items()
            }
        return self._signed[season]

    def taken(self, season: str | None) -> set[str]:
        """Return the player ids used in a season. A released player keeps his, since his games remain."""
        if season not in self._taken:
            streams = self._streams(rosters_of(season))
            events = (event for stream in streams for event in self.events(stream, PlayerSigned))
            self._taken[season] = {event.player.id for event in events if isinstance(event, PlayerSigned)}
        return set(self._taken[season])

    def commands_about(self, roster: Roster, player: str) -> set[str]:
        """Return the ids of the stored commands that signed a player to this roster or changed him there."""
        entries = self.entries(roster_stream(roster.team, roster.season))
        return {entry.stamp.command for entry in entries if player_id_in(entry.event) == player}

    def new_id(self, name: str, season: str | None) -> str:
        return new_player_id(name, self.taken(season))

    def streams_of(self, season: str) -> list[str]:
        """Return the names of a season's own streams: its settings, schedule, rosters and rulings."""
        own = (
            season_stream(season),
            schedule_stream(season),
            *self._streams(rosters_of(season)),
            rulings_stream(season),
        )
        return [stream for stream in own if self._read(stream)]

    def _streams(self, prefix: str) -> list[str]:
        if prefix not in self._listed:
            self._listed[prefix] = self.book.store.streams(prefix) if self.book else []
        return list(dict.fromkeys([*self._listed[prefix], *(s for s in self._added if s.startswith(prefix))]))

    def _read(self, stream: str) -> list[Sealed]:
        if stream not in self._stored:
            self._stored[stream] = self.book.store.read(stream) if self.book else []
            check_chain(self._stored[stream])
        return self._stored[stream]

    def _roster(self, stream: str) -> Roster:
        if stream not in self._rosters:
            self._rosters[stream] = roster_of(season_in(stream), self.events(stream))
        return self._rosters[stream]
