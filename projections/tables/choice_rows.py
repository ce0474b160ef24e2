"""The rows that part a manager's judgement, what his choices were worth, from his luck with the dice."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from scorebook.baseball.field import Side
from scorebook.game.charts_in_play import open_turn, turn_entries
from scorebook.game.events import CallMade, DecisionMade, DiceRolled, LogEntry
from scorebook.game.history import History, Moment
from scorebook.managing.outlook import NoOdds, Weigher
from scorebook.managing.tactics import is_a_tactic, weigh_call
from scorebook.systems.procedure import Choose


@dataclass
class _Choice:
    """`judgement` and `luck` are changes in the batting side's chance of winning."""

    entry: LogEntry
    side: Side
    word: str
    automatic: bool
    judgement: float
    luck: float = 0


def choice_rows(history: History) -> Iterator[tuple[object, ...]]:
    """Yield a row for each decision, steal and bunt that has odds, in points of the chooser's chance."""
    for moment in history.plays:
        if not any(_is_a_choice(entry) for entry in moment.before.pending):
            continue
        play = history.first_seen(moment)
        with suppress(NoOdds):
            for own in _choices(play):
                sign = 100 if own.side is play.before.state.batting else -100
                about = history.game.team(own.side).id, moment.number, "offense" if sign > 0 else "defense"
                worth = round(sign * own.judgement, 4), round(sign * own.luck, 4)
                yield (history.id, own.entry.version, *about, own.word, own.automatic, *worth)


def _is_a_choice(entry: LogEntry) -> bool:
    event = entry.event
    return isinstance(event, DecisionMade) or (isinstance(event, CallMade) and is_a_tactic(event.call))


def _choices(play: Moment) -> list[_Choice]:
    """A choice is set against the best other one. Each roll is the luck of each side's latest choice."""
    game, batting = play.before, play.before.state.batting
    turn, weigher, now = open_turn(game), Weigher(game), game.win_chance(batting)
    entries = turn_entries(game.pending)
    found = list(_call(play))
    if turn is None:  # the cards settled it
        for call in found:
            call.luck = play.after.win_chance(batting) - now - call.judgement
        return found
    if len(turn.progress.asked) < len(turn.answers):
        raise NoOdds  # the rules have changed since it was played
    latest = {own.side: own for own in found}
    for at, (entry, question) in enumerate(zip(entries[1:], turn.progress.asked, strict=True)):
        event, before = entry.event, replace(turn, answers=turn.answers[:at])
        if isinstance(event, DecisionMade) and isinstance(question, Choose):
            wins = {word: own.win for word, own in weigher.choices(before, question).items()}
            taken, best = wins.pop(event.choice), max if event.side is batting else min
            latest[event.side] = _Choice(
                entry, event.side, event.choice, event.automatic, taken - best(wins.values())
            )
            found.append(latest[event.side])
        elif isinstance(event, DiceRolled) and latest:
            change = weigher.outlook(before.answered(event.faces)).win - weigher.outlook(before).win
            for own in latest.values():
                own.luck += change
    return found


def _call(play: Moment) -> Iterator[_Choice]:
    """Yield the steal or the bunt that made this play, if the rules played it out."""
    game = play.before
    calls = [(entry, entry.event) for entry in game.pending if isinstance(entry.event, CallMade)]
    in_force = [call.call for call in game.calls if is_a_tactic(call.call)]
    was_played = any(call.starts for _, call in calls) or not open_turn(game)
    has_dice = any(isinstance(entry.event, DiceRolled) for entry in game.pending)
    if (
        in_force
        and was_played
        and has_dice
        and (weighed := weigh_call(game, in_force[-1], lambda look: None))
    ):
        entry, call = next(((entry, call) for entry, call in calls if call.call == in_force[-1]), calls[-1])
        gain = weighed.outlook.win - game.win_chance(game.state.batting)
        yield _Choice(entry, call.side, call.call, call.automatic, gain)
