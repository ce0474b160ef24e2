"""Playing a season's unplayed games with the program's dice and managers."""

import datetime
import secrets
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from itertools import count
from math import ceil

from scorebook.actions.new_game import start_of
from scorebook.actions.receipts import Receipt
from scorebook.actions.starting import request_for
from scorebook.game.events import AUTOMATIC, Stamp
from scorebook.league.cards import rules_with_cards
from scorebook.league.game_index import GAME_INDEX
from scorebook.league.league import League
from scorebook.league.next_game import plan_of, scheduled_games, season_and_source
from scorebook.league.places import Scheduled, unplayed
from scorebook.league.playoffs import bracket_in, games_due
from scorebook.league.roster import Roster
from scorebook.league.streams import chart_stream, roster_stream
from scorebook.refusals import Refusal, Remedy, Stale, about
from scorebook.simulation.job import Job, Played, play
from scorebook.simulation.readiness import check_cards
from scorebook.store.derived import DerivedTables, Intake, Rows
from scorebook.store.stored_book import StoredBook
from scorebook.support.signatures import checked
from scorebook.support.words import counted, folded, slug
from scorebook.support.workers import worker_pool

_WORTH_WORKERS = 40  # games
_OPTIONS = ("cards=book", "manager=act")


@checked
def simulate(
    book: StoredBook,
    season: str,
    *,
    through: datetime.date | None = None,
    seed: int | None = None,
    tables: Sequence[DerivedTables] = (),
) -> Receipt:
    """Plays a schedule or a replay, up to a day, and leaves the games of the team that the player manages.

    Each round of games is stored whole, so it can be stopped at any time. Any `tables` get their rows.
    """
    league, seed = League(book), secrets.randbelow(10**6) if seed is None else seed
    season, source = season_and_source(league, season)
    settings = league.settings(season)
    if settings.rules is None:
        raise Refusal(f"Season {season} has no rules, and no cards to play by.", remedy=Remedy.MAKE_CARDS)
    system = rules_with_cards(league, None, None, season)
    own, played = settings.manages or settings.follows, list[Scheduled]()
    while True:  # each game of a playoff series waits for the one before it
        bracket = bracket_in(league, season)
        due: Iterable[Scheduled] = (
            games_due(bracket)
            if bracket
            else unplayed(league, season, scheduled_games(league, season, source))
        )
        # A real postseason is not the one that a replay will have earned.
        due = [game for game in due if bracket or source == season or not game.postseason]
        left = [game for game in due if game.date <= (through or game.date)]
        games = [
            game for game in left if folded(own or "") not in (folded(game.away.id), folded(game.home.id))
        ]
        teams = {
            team.id: Roster(team.id, team.name, season) for game in games for team in (game.away, game.home)
        }
        has_dh = source == season and bool(settings.options.get("dh", True))
        check_cards(league, system, list(teams.values()), settings.replay_of, dh=has_dh)
        if book.is_a_rehearsal:
            more = ", and then each series' next" if bracket and games else ""
            last = f", through {max(game.date for game in games)}" if games else ""
            return Receipt(
                f"It would play {counted(len(games), 'game')} of season {season}{last}{more}.", id=season
            )
        simulation = _Simulation(league, season, season if bracket else source, system.dice_game, seed)
        simulation.run(games, (GAME_INDEX, *tables))
        played += games
        if not (bracket and games):
            break
    by = f" through {through}" if through else ""
    summary = f"Simulated {counted(len(played), 'game')} of season {season}"
    summary += (
        f", through {max(game.date for game in played)}, with the seed {seed}."
        if played
        else f": none was left to play{by}."
    )
    if own and len(left) > len(games):
        summary += f" It left {counted(len(left) - len(games), 'game')} of {league.team_name(own, season)}."
    return Receipt(summary, league.notices, season)


def _rounds(games: list[Scheduled]) -> Iterator[list[Scheduled]]:
    """Group a day's games so that no team plays twice in a group. Their order then makes no difference."""
    rounds: dict[tuple[datetime.date, int], list[Scheduled]] = {}
    busy: dict[tuple[datetime.date, str], int] = {}
    for game in games:
        teams = (game.date, game.away.id), (game.date, game.home.id)
        turn = max(busy.get(team, 0) for team in teams)
        busy |= dict.fromkeys(teams, turn + 1)
        rounds.setdefault((game.date, turn), []).append(game)
    return (rounds[key] for key in sorted(rounds))


class _Simulation:
    def __init__(self, league: League, season: str, source: str, dice_game: str, seed: int) -> None:
        assert league.book is not None
        self.league, self.book, self.season, self.source = league, league.book, season, source
        self.dice_game, self.seed = dice_game, seed
        self.ids = {game.id for game in league.games_where("1")}
        self.stored = 0

    def run(self, games: list[Scheduled], tables: Sequence[DerivedTables]) -> None:
        """Play each round while the one before it is being stored."""
        league, last = self.league, list[Played]()
        league.games(self.season), league.record(self.season)  # the index cannot be read while it takes rows
        with ExitStack() as stack:
            advance = stack.enter_context(self.book.progress("Simulating", len(games)))
            start = stack.enter_context(
                worker_pool(partial(play, tables), parallel=len(games) > _WORTH_WORKERS)
            )
            intakes = [stack.enter_context(Intake(own, self.book)) for own in tables]
            try:
                for some in _rounds(games):
                    stamp = self.book.stamp(AUTOMATIC, "simulate")
                    try:
                        playing = [start(self._job(game, stamp)) for game in some]
                    finally:
                        self._store(last, intakes)
                    league.store(stamp)
                    last = [finished() for finished in playing]
                    for played in last:
                        league.add_game(*GAME_INDEX.game_in(played.rows[0]))
                    advance(len(last))
                self._store(last, intakes)
            except Stale:
                raise Refusal(f"The season was changed from elsewhere. {self._so_far()}") from None
            except KeyboardInterrupt as stop:
                stop.add_note(f"{self._so_far()} Its seed was {self.seed}.")
                raise
            except Refusal as refusal:
                refusal.message += f" {self._so_far()}"
                raise

    def _so_far(self) -> str:
        return f"The simulation stopped after {counted(self.stored, 'game')}, and can be run again."

    def _job(self, game: Scheduled, stamp: Stamp) -> Job:
        league, season = self.league, self.season
        request = request_for(plan_of(league, game, season, self.source))
        request = replace(request, options=[*_OPTIONS, *self._length(game)])
        with about(f"{game.away.name} at {game.home.name}, {game.date}"):
            start, _ = start_of(request, self._free_id(game), game.date, league, simulated=True)
        signed = league.signed(season)
        men = (signed.get(player.id) for team in (start.away, start.home) for player in team.players)
        cards = {man.id: {self.dice_game: man.cards.get(self.dice_game, {})} for man in men if man}
        parks = [league.cards_in(roster_stream(start.home.id, own)) or {} for own in (season, None)]
        charts = league.cards_in(chart_stream(self.dice_game)) or {}
        return Job(start, stamp, f"{self.seed} {game.id}", cards, parks, charts)

    def _length(self, game: Scheduled) -> list[str]:
        """Return the option for a real game that was shorter than usual, by rain or in a doubleheader."""
        real = self.league.real_record(self.league.settings(self.season).replay_of)
        sides = (own for team in (game.away, game.home) for own in real.games[team.id] if own.id == game.id)
        outs = max((sum(part.counts.outs for part in side.parts) for side in sides), default=0)
        usual = int(self.league.settings(self.season).options.get("innings", 9))
        return [f"innings={ceil(outs / 3)}"] if 0 < ceil(outs / 3) < usual else []

    def _free_id(self, game: Scheduled) -> str:
        name = f"{slug(self.season)[:24] or 'sim'}-{game.id[:32]}"
        ids = (f"{name}-{number}" if number > 1 else name for number in count(1))
        self.ids.add(free := next(own for own in ids if own not in self.ids))
        return free

    def _store(self, games: list[Played], intakes: list[Intake]) -> None:
        if not games:
            return
        for intake in intakes:
            intake.take((), Rows(list))  # the rosters may have changed
        events = [event for game in games for event in game.events]
        self.book.store.append(events)
        self.stored += len(games)
        for at, intake in enumerate(intakes):
            rows = Rows(list)
            for table, own in (pair for game in games for pair in game.rows[at].items()):
                rows[table] += own
            intake.take(events, rows)
