"""Advice: each choice's odds in plain words, and what it does to the chance of winning."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from projections.game.names import Names
from projections.game.win import percent, points
from scorebook.baseball.field import BASE_NAMES, BATTER, HOME, THIRD
from scorebook.baseball.play import Play
from scorebook.baseball.tactics import free_to_steal, is_bunt_spot, is_squeeze_spot, steal_spot
from scorebook.entry.cells import cell_reader
from scorebook.game.fold import Game
from scorebook.game.history import History
from scorebook.managing.outlook import NoOdds, Outlook, Weigher
from scorebook.managing.tactics import BUNT, SQUEEZE, STEAL, after_a_sacrifice, steal_stakes, weigh_call
from scorebook.store.stored_book import StoredBook
from scorebook.support.words import listed
from scorebook.systems.driver import Turn
from scorebook.systems.options import ADVICE
from scorebook.systems.procedure import CellReader, Choose, Role

_EVEN = 0.0005  # a difference in the chance of winning that is too small to print
_OUT = -1


@dataclass(frozen=True)
class Advice:
    """One choice. `win` is the chooser's chance after it, and `gain` sets that against his best other one.

    Both are None where the rules give no odds; `worth` then says what is at stake.
    """

    choice: str
    odds: str
    worth: str
    win: float | None = None
    gain: float | None = None

    def __str__(self) -> str:
        return " ".join(filter(None, (self.odds, self.worth)))


def advice_now(history: History, book: StoredBook | None = None, *, briefly: bool = False) -> list[Advice]:
    """Advise on the open decision; or between plays, on a steal and a bunt.

    `briefly` leaves those two out unless it is a spot in which managers use them.
    """
    game, turn, cell = history.game, history.open_turn, cell_reader(book, history)
    if game.state.final or not ADVICE.set_in(game.start.options):
        return []
    if turn is None:
        return _between_plays(game, cell, briefly)
    return (
        _on_a_decision(game, turn, question, cell)
        if isinstance(question := turn.progress.question, Choose)
        else []
    )


def _on_a_decision(game: Game, turn: Turn, question: Choose, cell: CellReader) -> list[Advice]:
    weigher = Weigher(game, cell)
    try:
        outlooks = weigher.choices(turn, question)
    except NoOdds:
        return []
    wins = {word: own.win if question.by is Role.OFFENSE else 1 - own.win for word, own in outlooks.items()}
    men, names = _men_at_stake(game, outlooks.values()), Names(game)
    assuming = _assuming(weigher.assumed_names)
    advice = []
    for word, win in wins.items():
        rival = max((choice for choice in wins if choice != word), key=wins.__getitem__)
        gain = win - wins[rival]
        worth = f"Chance of winning {percent(win, 1)}, {_against(gain, rival)}{assuming}."
        advice.append(
            Advice(word, _fates(game, names, men, outlooks[word]), worth, round(win, 4), round(gain, 4))
        )
    return advice


def _between_plays(game: Game, cell: CellReader, briefly: bool) -> list[Advice]:
    state = game.state
    if not state.occupied or state.defense.vacancies or game.start.is_unmanaged(state.batting):
        return []
    now, advice = game.win_chance(state.batting), []
    if base := steal_spot(state) if briefly else free_to_steal(state):
        advice.append(_call(game, STEAL, cell, "staying put") or _steal_with_no_odds(game, base, now))
    pitcher_bats = state.runner(BATTER) == state.offense.pitcher
    is_a_spot = is_bunt_spot(state, pitcher_bats=pitcher_bats) or is_squeeze_spot(state)
    if is_a_spot if briefly else state.outs < 2:
        word = SQUEEZE if THIRD in state.occupied else BUNT
        advice.append(_call(game, word, cell, "swinging away") or _bunt_with_no_odds(game, word, now))
    return advice


def _call(game: Game, word: str, cell: CellReader, otherwise: str) -> Advice | None:
    if (weighed := weigh_call(game, word, cell)) is None:
        return None
    outlook, assumed = weighed
    gain = outlook.win - game.win_chance(game.state.batting)
    worth = f"Chance of winning {percent(outlook.win, 1)}, {_against(gain, otherwise)}{_assuming(assumed)}."
    men = {(free_to_steal(game.state) if word == STEAL else None) or max(game.state.occupied): 0}
    return Advice(word, _fates(game, Names(game), men, outlook), worth, round(outlook.win, 4), round(gain, 4))


def _against(gain: float, otherwise: str) -> str:
    if abs(gain) < _EVEN:
        return f"the same as {otherwise}"
    return f"{points(abs(gain))} {'more' if gain > 0 else 'less'} than {otherwise}"


def _steal_with_no_odds(game: Game, base: int, now: float) -> Advice:
    stolen, caught = steal_stakes(game, base)
    if stolen - caught < _EVEN or stolen <= now:
        return Advice(STEAL, "", "It would gain nothing.")
    name = Names(game)(game.state.batting, game.state.runner(base))
    needed = percent((now - caught) / (stolen - caught))
    odds = f"It pays if {name} gets to {BASE_NAMES[base + 1]} {needed} of the time."
    return Advice(
        STEAL, odds, f"Chance of winning {percent(stolen, 1)} if he does, and {percent(caught, 1)} if not."
    )


def _bunt_with_no_odds(game: Game, word: str, now: float) -> Advice:
    win = after_a_sacrifice(game)
    return Advice(
        word, "", f"If it works, chance of winning {percent(win, 1)}, {_against(win - now, 'swinging away')}."
    )


def _assuming(ratings: list[str]) -> str:
    return f", with a middling {listed(dict.fromkeys(ratings))}" if ratings else ""


def _fate(play: Play, start: int) -> int:
    """Return the base where a man ends, or `_OUT`. A batter who is still up ends where he began."""
    end = play.end(start)
    return _OUT if end is None else end


def _men_at_stake(game: Game, outlooks: Iterable[Outlook]) -> dict[int, int]:
    """Return the runners who score or whose fate is in doubt, and the batter if he may be out or not.

    Each has the base where he stops if he does not go on, or 0 if he can end safely on only one.
    """
    plays = [play for outlook in outlooks for play in outlook.plays]
    runners = sorted(game.state.occupied, reverse=True)
    fates = {start: {_fate(play, start) for play in plays} for start in runners}
    men = [start for start in runners if len(fates[start]) > 1 or HOME in fates[start]]
    if len({play.end(BATTER) is None for play in plays}) > 1 or not men:
        men.append(BATTER)
    ends = {start: {_fate(play, start) for play in plays} - {_OUT} for start in men}
    return {start: min(own) if len(own) > 1 else 0 for start, own in ends.items()}


def _fates(game: Game, names: Names, men: dict[int, int], outlook: Outlook) -> str:
    """Word what becomes of each man: `Ashby gets to third 30%, stops at second 63%, is out 7%.`"""
    state, sentences = game.state, []
    for start in men:
        chances: dict[int, float] = defaultdict(float)
        for play, chance in outlook.plays.items():
            chances[_fate(play, start)] += chance
        parts = [
            _did(start, end, men[start]) + (f" {percent(chance)}" if len(chances) > 1 else "")
            for end, chance in sorted(chances.items(), reverse=True)
        ]
        sentences.append(f"{names(state.batting, state.runner(start))} {', '.join(parts)}.")
    if two := sum(chance for play, chance in outlook.plays.items() if len(play.outs) > 1):
        sentences.append(f"Double play {percent(two)}.")
    if 0 < (nothing := sum(chance for play, chance in outlook.plays.items() if not play.moves)) < 0.999:
        sentences.append(f"Nothing happens {percent(nothing)}.")
    return " ".join(sentences)


def _did(start: int, end: int, least: int) -> str:
    if end in (_OUT, HOME):
        return "is out" if end == _OUT else "scores"
    if end == start:
        return "is still up" if start == BATTER else f"stays at {BASE_NAMES[end]}"
    return f"{'stops at' if end == least else 'gets to'} {BASE_NAMES[end]}"
