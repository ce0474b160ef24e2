"""Counts a sample from a season's play-by-play."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from scorebook.baseball.field import BATTER, CATCHER, FIELDERS, FIRST, HOME, OUTFIELD, POSITION_CODES, THIRD
from scorebook.baseball.play import STEALS, Ball, Mark, Play, Result
from scorebook.baseball.state import State
from scorebook.game.history import History
from scorebook.league.events import Member
from scorebook.league.league import League
from scorebook.making.sample import BATTING, PITCHING, Counts, Man, Sample
from scorebook.store.stored_book import StoredBook
from scorebook.support.workers import in_batches
from scorebook.systems import find_system

_RESULTS = {
    Result.STRIKEOUT: "K",
    Result.WALK: "BB",
    Result.INTENTIONAL_WALK: "BB",
    Result.HIT_BY_PITCH: "HBP",
    Result.INTERFERENCE: "HBP",
    Result.HOME_RUN: "HR",
    Result.TRIPLE: "3B",
    Result.DOUBLE: "2B",
    Result.SINGLE: "1B",
}
_OUTS = (Result.STRIKEOUT, Result.OUT, Result.FIELDERS_CHOICE)
_WILD = frozenset((Mark.WILD_PITCH, Mark.PASSED_BALL, Mark.BALK))
_CHANCES = {
    (1, 1): "single.{}.first",
    (1, 2): "single.{}.second",
    (2, 1): "double.{}.first",
}  # by hit and base


def sample_of_plays(league: League, season: str) -> Sample:
    """Count a real season's regular games. Each man is with the first team that he played for."""
    book, real = league.book, league.real_record(season)
    assert book is not None
    games = [game for game in league.games(season) if game.imported and game.stage == "regular"]
    sample = Sample({}, {team.id: team.name for game in games for team in (game.away, game.home)})
    for key, appearances in list(real.appearances.items()):
        if appearances and appearances[0].game.team in sample.teams:
            game, part = appearances[0]
            positions = tuple(POSITION_CODES[at] for at in real.positions(key))
            man = sample.men[key] = Man(Member(key, part.name, positions, part.bats, part.throws), game.team)
            for counts in (own.part.counts for own in appearances if own.part.counts.pitched):
                (man.starts if counts.GS else man.reliefs).append(counts.BF)
    work = partial(_count_games, book.location)
    for _, tally in in_batches(work, [game.id for game in games], "Counting the plays", book.progress):
        sample.matchups.update(tally.matchups)
        for key, own in tally.counts.items():
            if key in sample.men:
                sample.men[key].counts.update(own)
    return sample


@dataclass
class _Tally:
    counts: dict[str, Counts] = field(default_factory=lambda: defaultdict(Counter))
    matchups: Counter[tuple[str, str]] = field(default_factory=Counter)

    def add_game(self, history: History) -> None:
        players = {**history.game.players.away, **history.game.players.home}
        outs_in_the_field = Counter[tuple[str | None, ...]]()
        for moment in history.plays:
            state, play = moment.before.state, moment.play
            assert play is not None
            batter, pitcher, defense = state.runner(BATTER), state.defense.pitcher or "", state.defense.field
            outs_in_the_field[defense] += len(play.outs)
            for error in play.errors:
                self.counts[defense[error.fielder] or ""]["errors", error.fielder] += 1
            if Mark.SACRIFICE_BUNT in play.marks:
                self.counts[batter]["sacrifices"] += 1
            elif play.ends_the_turn and pitcher in players:
                result = _RESULTS.get(play.result, "out")
                throws = players[pitcher].throws or "R"
                self.matchups[batter, pitcher] += 1
                self.counts[batter][BATTING, throws, result] += 1
                self.counts[pitcher][PITCHING, side_against(players[batter].bats, throws), result] += 1
                if result == "out":
                    _count_out(self.counts[batter], state, play)
            if play.outs and play.result not in _OUTS:
                self.counts[batter]["lost on the bases"] += sum(
                    own.legs[0].cause not in STEALS for own in play.outs
                )
            if state.occupied:
                self._count_runners(state, play)
        for defense, outs in outs_in_the_field.items():
            for position in FIELDERS:
                self.counts[defense[position] or ""]["fielded", position] += outs

    def _count_runners(self, state: State, play: Play) -> None:
        defense = state.defense
        pitcher, catcher = self.counts[defense.pitcher or ""], self.counts[defense.field[CATCHER] or ""]
        pitcher["pitches with men on"] += 1
        pitcher["wild"] += not _WILD.isdisjoint(play.marks)
        for move in (move for move in play.moves if move.legs[0].cause in STEALS):
            runner, is_safe = (
                self.counts[state.runner(move.start)],
                not (move.legs[0].out or move.legs[0].spared),
            )
            runner.update({"tries": 1, "steals": int(is_safe)})
            catcher.update({"tries against": 1, "steals against": int(is_safe)})
        if play.is_double_play and Mark.GROUNDED_INTO_DOUBLE_PLAY not in play.marks:
            self.counts[state.runner(BATTER)]["other double plays"] += 1
        able = [base for base in state.occupied if (play.hit_value, base) in _CHANCES]
        if able and state.runs_to_win is None:
            self._count_extra_base(state, play, max(able))

    def _count_extra_base(self, state: State, play: Play, base: int) -> None:
        """Set the lead runner's extra base against the chance that BRAR's chart would have given him."""
        charts, cell = find_system("brar").charts, _CHANCES[play.hit_value, base]
        chance = sum(charts.number(f"cta.{cell.format(POSITION_CODES[at])}") for at in OUTFIELD) // 3
        chance += charts.number("modifier.two_outs") if state.outs == 2 else 0
        took = 100 * ((play.end(base) or 0) > base + play.hit_value)
        self.counts[state.runner(base)].update(
            {"runs at": 1, "singles run at": int(play.hit_value == 1), "took": took, "chance": chance}
        )
        if play.fielder in OUTFIELD:
            fielder = self.counts[state.defense.field[play.fielder] or ""]
            fielder.update({("run on", play.fielder): 1, ("gave", play.fielder): took - chance})


def side_against(bats: str, throws: str) -> str:
    """Return the side from which a man bats against a pitcher. One whose side is not known bats right."""
    if bats == "S":
        return "R" if throws == "L" else "L"
    return bats or "R"


def _count_out(counts: Counts, state: State, play: Play) -> None:
    is_a_fly = play.fielder in OUTFIELD and play.ball is not Ball.GROUND
    counts["flies" if is_a_fly else {Ball.GROUND: "grounders", None: "unknown"}.get(play.ball, "pops")] += 1
    if state.outs == 2 or not state.occupied:
        return
    counts["outs with men on"] += 1
    if FIRST in state.occupied:
        counts["outs with a force"] += 1
        counts["double plays"] += Mark.GROUNDED_INTO_DOUBLE_PLAY in play.marks
        counts["forces"] += play.result is Result.FIELDERS_CHOICE and len(play.outs) == 1
    if THIRD in state.occupied and is_a_fly:
        counts["flies with a man on third"] += 1
        counts["deep flies"] += play.end(THIRD) == HOME


def _count_games(location: Path | str, games: list[str]) -> _Tally:
    """Worker processes run this."""
    tally = _Tally()
    with StoredBook(location) as book:
        for game in games:
            tally.add_game(book.history(game))
    return tally
