"""The rows that one game gives the season tables."""

from collections import Counter

from projections.game.situation import status
from projections.scoring import score
from projections.scoring.figures import Figures, Line, count_figures
from projections.scoring.sheet import Sheet
from projections.tables.call_rows import call_rows
from projections.tables.choice_rows import choice_rows
from projections.tables.extra_bases import count_extra_bases
from scorebook.baseball.field import PITCHER, POSITION_CODES, Side
from scorebook.baseball.lineup import Lineup
from scorebook.game.calendar import is_regulation, last_written, number_of_the_day, sequence_of, stage
from scorebook.game.cells import this_pitch
from scorebook.game.disputes import open_disputes
from scorebook.game.events import CARD_DICE, DiceRolled, Substituted, is_card_dice
from scorebook.game.history import History, Moment
from scorebook.game.identity import key_of
from scorebook.league.figures import FIGURES
from scorebook.store.derived import Rows
from scorebook.systems.procedure import CARD_RULE

_ZEROS = {table: [0] * len(columns) for table, columns in FIGURES.items()}


def add_game_rows(history: History, rows: Rows) -> None:
    game, sheet = history.game, score(history)
    both = count_figures(sheet)
    count_extra_bases(sheet, both)
    official = game.state.final and is_regulation(sheet.history)
    first = history.plays[0].before if history.plays else game
    rows["games"].append(_game_row(sheet, official))
    for side, figures in zip(Side, both, strict=True):
        key, players = (history.id, game.team(side).id), game.players.of(side)
        _count_results(sheet, side, figures, official)
        for player, place in _batting_order(history, side, first.state.lineups.of(side), figures).items():
            line = _line("batting", figures.batting[player])
            rows["batting"].append((*key, player, players[player].name, *line, *place))
        rows["pitching"] += [
            (*key, player, players[player].name, *_line("pitching", line))
            for player, line in figures.pitching.items()
        ]
        rows["fielding"] += [
            (*key, player, POSITION_CODES[at], players[player].name, *_line("fielding", line))
            for (player, at), line in figures.fielding.items()
        ]
        faced = game.players.of(side.other).get(first.state.lineups.of(side.other).pitcher or "")
        against = game.team(side.other).id, side is Side.HOME, faced.hand if faced else ""
        rows["teams"].append((*key, game.team(side).name, *_line("teams", figures.team), *against))
    if not (history.is_imported or game.start.simulated):  # nobody threw its dice, or made its choices
        rows["rolls"] += [(history.id, *key, count) for key, count in _faces_thrown(history).items()]
        rows["calls"] += call_rows(history)
        rows["choices"] += choice_rows(history)
    sheet.discard()


def _line(table: str, line: Line) -> "map[int]":
    line["G"] = 1
    return map(line.get, FIGURES[table], _ZEROS[table])


def _game_row(sheet: Sheet, official: bool) -> tuple[object, ...]:
    history, game = sheet.history, sheet.history.game
    start, day = game.start, game.start.date.isoformat()
    source = "imported" if history.is_imported else "scored"
    return (
        *(start.game, start.season, day, source, stage(start), start.rules),
        *(start.away.id, start.home.id, start.away.name, start.home.name, status(game), start.stands_for),
        *(sequence_of(history), last_written(history), number_of_the_day(start)),
        *(sheet.halves[-1].inning if sheet.halves else 0, *game.state.score, game.state.final, official),
        *(len(open_disputes(history)), key_of(history), None),
    )


def _batting_order(
    history: History, side: Side, lineup: Lineup, figures: Figures
) -> dict[str, tuple[int, str | None]]:
    """Return the slot of everyone in the batting order, and his position if he started."""
    order: dict[str, tuple[int, str | None]] = {
        player: (slot, POSITION_CODES[lineup.batting_position(player) or 0])
        for slot, player in enumerate(lineup.order[1:], 1)
    }
    for moment in history.asides:
        change = moment.entry.event
        if type(change) is Substituted and change.side is side and change.spot.slot and moment.before.plays:
            order.setdefault(change.spot.player, (change.spot.slot, None))
    return order | {player: (0, None) for player in figures.batting if player not in order}


def _count_results(sheet: Sheet, side: Side, figures: Figures, official: bool) -> None:
    state, team, stints = sheet.history.game.state, figures.team, sheet.stints.of(side)
    team["RA"] = state.score.of(side.other)
    if official:
        team["T" if state.winner is None else "W" if state.winner is side else "L"] = 1
    for half in sheet.halves:
        if half.side is side:
            team["reached"] += len([trip for trip in half.trips if trip.base and not trip.placed])
        else:
            turned = [len(own.play.outs) for own in half.plays if own.play.is_double_play]
            team["TP"] += turned.count(3)
            team["DP"] += turned.count(2)
    if pitcher := stints[0].pitcher if stints else state.lineups.of(side).field[PITCHER]:
        starter = figures.pitching[pitcher]
        starter["GS"] = 1
        if official and len(stints) == 1:
            starter["CG"] = 1
        elif official and stints:
            figures.pitching[stints[-1].pitcher]["GF"] = 1
    if official and stints and not (team["RA"] or any(stint.outs for stint in stints[:-1])):
        figures.pitching[stints[-1].pitcher]["SHO"] = 1  # OBR 9.18: he need not start, if he gets every out


def _faces_thrown(history: History) -> Counter[tuple[str, str, int]]:
    """Count the dice thrown by team, die and face. Struck rolls may be typing slips, so are left out."""
    faces: Counter[tuple[str, str, int]] = Counter()
    for moment in history.moments:
        if isinstance(roll := moment.entry.event, DiceRolled) and roll.dice and not roll.drawn:
            if _was_noted(roll, moment):
                continue
            dice, team = (*roll.dice, *roll.dice[-1:] * len(roll.unread)), history.game.team(roll.side).id
            shown = zip(dice, (*roll.faces, *roll.unread), strict=False)
            faces.update((team, die, face) for die, face in shown)
    return faces


def _was_noted(roll: DiceRolled, moment: Moment) -> bool:
    """Whether the book is reading dice that a `dice` line has recorded already, and so has counted."""
    if not roll.rule.startswith(CARD_RULE):
        return False
    rolls = [entry.event for entry in this_pitch(moment.after.pending) if is_card_dice(entry.event)]
    noted = [face for own in rolls if own.rule == CARD_DICE and own.dice for face in own.faces]
    read = [face for own in rolls if own.rule != CARD_DICE for face in own.faces]
    return noted[: len(read)] == read
