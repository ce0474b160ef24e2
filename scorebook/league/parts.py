"""What each man did in one game, as far as rest, limits and the program's manager need to know."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from scorebook.baseball.expectancy import situation_of
from scorebook.baseball.field import BATTER, Pair, Side
from scorebook.baseball.lineup import Lineup
from scorebook.baseball.play import AWARDS, STEALS, Mark, Play, is_at_bat
from scorebook.baseball.state import EMPTY, State
from scorebook.baseball.tactics import SAVE_LEAD, STEAL_WEIGHTS, is_bunt_spot, steal_spot
from scorebook.game.fold import Game
from scorebook.game.history import History


class Counts(NamedTuple):
    G: int = 0
    PA: int = 0
    AB: int = 0
    reached: int = 0  # on hits, walks and hit batters
    bases: int = 0  # on hits
    steal_spots: int = 0  # in hundredths, since a chance at third counts for less
    steals: int = 0  # tries
    bunt_spots: int = 0
    SH: int = 0
    pitched: int = 0  # games
    GS: int = 0  # as the pitcher
    BF: int = 0
    outs: int = 0
    runs: int = 0  # that scored while he pitched
    finished: int = 0
    closed: int = 0  # games that he finished in relief, having come in with a small lead and kept it


_NOTHING = Counts()._asdict()


class Part(NamedTuple):
    player: str
    name: str
    bats: str
    throws: str
    positions: list[int]
    counts: Counts


def parts_of(history: History) -> Pair[list[Part]]:
    """Return the part of everyone who was in each side's lineup for a play."""
    sides = Pair(_Side(), _Side())
    for moment in history.plays:
        state, play = moment.before.state, moment.play
        assert play is not None
        sides.of(state.batting).bats(state, play)
        sides.of(state.fielding).fields(state, play)
    return Pair(sides.away.parts(history.game, Side.AWAY), sides.home.parts(history.game, Side.HOME))


class _Side:
    """Counts one side's plays."""

    def __init__(self) -> None:
        self.counts: dict[str, dict[str, int]] = defaultdict(lambda: {**_NOTHING, "G": 1})
        self.lineups: dict[Lineup, bool] = {}  # each that was used, and whether it took the field
        self.pitchers: dict[str, bool] = {}  # and whether each has a save in hand

    def bats(self, state: State, play: Play) -> None:
        lineup = state.offense
        self.lineups.setdefault(lineup, False)
        batter = state.runner(BATTER)
        own = self.counts[batter]
        if play.ends_the_turn:
            own["PA"] += 1
            own["AB"] += is_at_bat(play)
            own["reached"] += bool(play.hit_value) or play.result in AWARDS
            own["bases"] += play.hit_value
        if state.bases == EMPTY:
            return
        if base := steal_spot(state):
            self.counts[state.runner(base)]["steal_spots"] += round(100 * STEAL_WEIGHTS[base])
        for move in play.moves:
            if move.legs[0].cause in STEALS:
                self.counts[state.runner(move.start)]["steals"] += 1
        if play.ends_the_turn and is_bunt_spot(state, pitcher_bats=batter == lineup.pitcher):
            own["bunt_spots"] += 1
        own["SH"] += Mark.SACRIFICE_BUNT in play.marks

    def fields(self, state: State, play: Play) -> None:
        lineup = state.defense
        self.lineups[lineup], pitcher = True, lineup.pitcher or ""
        is_close = -state.lead <= max(SAVE_LEAD, len(state.occupied) + 2)  # OBR 9.19(d)
        self.pitchers[pitcher] = self.pitchers.get(pitcher, is_close) and state.lead < 0
        own = self.counts[pitcher]
        own["BF"] += play.ends_the_turn
        own["outs"] += len(play.outs)
        own["runs"] += len(play.runs)

    def parts(self, game: Game, side: Side) -> list[Part]:
        positions: dict[str, dict[int, None]] = {}
        for lineup, took_the_field in self.lineups.items():
            for player in lineup.order:
                positions.setdefault(player, {})
            for position, fielder in enumerate(lineup.field if took_the_field else ()):
                positions.setdefault(fielder or "", {})[position] = None
        pitchers = [self.counts[pitcher] for pitcher in self.pitchers]
        for own in pitchers:
            own["pitched"] = 1
        if pitchers:
            is_a_save = [*self.pitchers.values()][-1] and game.state.winner is side and len(pitchers) > 1
            pitchers[0]["GS"] = 1
            pitchers[-1] |= {"finished": int(game.state.final), "closed": int(is_a_save)}
        players = game.players.of(side)
        return [
            Part(key, man.name, man.bats, man.throws, list(played), Counts(**self.counts[key]))
            for key, played in positions.items()
            if (man := players.get(key))
        ]


def runs_after_each_situation(history: History) -> Iterator[tuple[int, int]]:
    """Yield the situation before each play, with the runs from there to the third out.

    A half-inning that a run could end is left out even if none did, since only poor ones go the distance.
    """
    half: list[State] = []
    for moment in history.plays:
        before, after = moment.before.state, moment.after.state
        if before.runs_to_win is not None:
            continue
        if half and (half[0].inning, half[0].batting) != (before.inning, before.batting):
            half = []  # an event file ended it short of three outs
        half.append(before)
        if after.outs == 3 or after.batting is not before.batting:
            runs = after.score.of(before.batting)
            yield from ((situation_of(state), runs - state.score.of(state.batting)) for state in half)
            half = []
