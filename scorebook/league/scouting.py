"""How the program's manager sizes a man up: from a season's counts, or from the figures on his roster."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import compress
from statistics import median
from typing import Any

from scorebook.game.dugout import Job, Scouting, hunch, strain
from scorebook.league.limits import main_figure
from scorebook.league.parts import Counts
from scorebook.league.record import Appearance
from scorebook.league.roster import places
from scorebook.league.squad import Squad

# A man with little to go on is taken to be near a reserve's level, as if he had this much more play at it.
_RESERVE_OPS, _MORE_PA = 0.620, 100
_RESERVE_RUNS, _MORE_OUTS = 5.0, 60
_RUNS_PER_EARNED_RUN = 1.09
_BATTERS_PER_OUT, _STRAIN_PER_BATTER = 1.43, 1.22
_LEFT_IN_A_STARTER, _LEFT_IN_A_RELIEVER = 18, 3  # the strain that a man could still take as a game ended
_SHORTEST, _AN_INNING = 0.8, 4  # no leash is under this share of his usual one, or this strain
_STEAL_SPOTS, _BUNT_SPOTS = 0.2, 0.06  # that a man has for each plate appearance
_CHANCES_TO_FINISH = 12  # that a starter is given for each game that he really finished
_BUNTS_THAT_WORK = 0.7
_WHOLE_GAME = 48  # in strain
_USUAL_SEASON = 162  # games


def scouted(squad: Squad, player: str) -> Scouting:
    """Size a man up by the real season, or else by his roster's figures, or else by this season so far."""
    member, real = squad.members[player], squad.real_counts(player)
    if real.PA or real.BF:
        found = _from_the_real_season(squad, player)
    elif member.real:
        found = _from_figures(member.real, squad.job(player), hunch(_seed(squad, player)))
    else:
        found = Scouting(**_quality(squad.record.totals(player))) if squad.day.season else Scouting()
    positions = squad.positions(player)
    others = () if positions == places(member)[:1] else tuple(positions)  # the game has his usual one
    return replace(found, positions=others, behind=behind(squad, player))


def behind(squad: Squad, player: str) -> int | None:
    """Count the plate appearances, or batters faced, by which a man would trail his real use after today.

    In a real game he is due his part in each game that has been replayed; in any other, an even share.
    """
    real, day = squad.real_figures(player), squad.day
    if (figure := main_figure(real, pitches=squad.pitches(player))) is None:
        return None
    if squad.replays_a_game and not squad.has_own_figures(player):
        by_game, replayed = squad.real.by_game(squad.real_ids[player], figure), squad.record.replayed
        due: float = sum(compress(by_game.values(), map(replayed.__contains__, by_game)))
        due += 0 if day.stands_for in replayed else by_game.get(day.stands_for or "", 0)
    else:
        length = squad.scheduled_games or len(squad.real.games[squad.roster.team]) or _USUAL_SEASON
        due = real[figure] * min((len(squad.games) + 1) / length, 1)
    return round((due - squad.used(player)[figure]) * (_BATTERS_PER_OUT if figure == "outs" else 1))


def _seed(squad: Squad, player: str) -> str:
    return f"{squad.day.date} {len(squad.games)} {player}"


def _from_the_real_season(squad: Squad, player: str) -> Scouting:
    counts, outings, day = squad.real_counts(player), squad.real_outings(player), squad.day
    seed = _seed(squad, player)
    starts = [own for own in outings if own.part.counts.GS]
    reliefs = [own for own in outings if not own.part.counts.GS] if starts else outings
    start, relief = (_outing(own, day.stands_for, seed) for own in (starts, reliefs))
    finishes = _CHANCES_TO_FINISH * (sum(own.part.counts.finished for own in starts) + 0.1)
    return Scouting(
        **_quality(counts),
        steals=_habit(counts.steals, counts.steal_spots / 100),
        bunts=_habit(counts.SH, _BUNTS_THAT_WORK * counts.bunt_spots),
        leash=_leash(starts, start),
        relief_leash=_leash(reliefs, relief),
        relief_outs=relief.outs if relief else None,
        may_finish=not start or bool(start.finished) or hunch(f"{seed} finish") * len(starts) < finishes,
    )


def _habit(tries: int | None, chances: float) -> int | None:
    return None if tries is None else min(round(1000 * tries / (chances + 0.5)), 1000)


def _hitting(ops: float, appearances: int) -> int:
    return round(1000 * (ops * appearances + _RESERVE_OPS * _MORE_PA) / (appearances + _MORE_PA))


def _pitching(runs_in_nine: float, outs: int) -> int:
    return round(100 * (runs_in_nine * outs + _RESERVE_RUNS * _MORE_OUTS) / (outs + _MORE_OUTS))


def _quality(counts: Counts) -> dict[str, Any]:
    """Size up a man's hitting and pitching."""
    ops = counts.reached / counts.PA + counts.bases / max(counts.AB, 1) if counts.PA else 0
    return {
        "hitting": _hitting(ops, counts.PA) if counts.PA else None,
        "pitching": _pitching(27 * counts.runs / max(counts.outs, 1), counts.outs) if counts.BF else None,
    }


def _from_figures(real: Mapping[str, int], job: Job | None, luck: float) -> Scouting:
    """Size a man up from the columns of a roster file. By `luck`, he may be let finish the game."""
    at_bats = real.get("PA") or real.get("AB") or 5 * _MORE_PA
    outs = real.get("outs") or round(real.get("BF", 0) / _BATTERS_PER_OUT)
    games = real.get("G") or real.get("GS")
    usual = round(outs * _BATTERS_PER_OUT * _STRAIN_PER_BATTER / games) if games and outs else None
    runs = real["ERA"] * _RUNS_PER_EARNED_RUN / 100 if "ERA" in real else None
    mostly_starts = job is Job.STARTER and 5 * real.get("GS", 0) >= 4 * (games or 0)
    return Scouting(
        hitting=_hitting(real["OPS"] / 1000, at_bats) if "OPS" in real else None,
        pitching=None if runs is None else _pitching(runs, outs or 5 * _MORE_OUTS),
        steals=_habit(real.get("SBA"), _STEAL_SPOTS * at_bats),
        bunts=_habit(real.get("SH"), _BUNTS_THAT_WORK * _BUNT_SPOTS * at_bats),
        leash=_WHOLE_GAME
        if luck * real.get("GS", 1) < real.get("CG", 0)
        else usual
        if mostly_starts
        else None,
        relief_leash=usual if job is not Job.STARTER and not real.get("GS") else None,
    )


def _outing(outings: Sequence[Appearance], today: str | None, seed: str) -> Counts | None:
    """Return one of a man's real outings: today's, or else one picked by `seed`."""
    if not outings:
        return None
    same_game = (own for own in outings if own.game.id == today)
    return next(same_game, outings[int(hunch(seed) * len(outings))]).part.counts


def _leash(outings: Sequence[Appearance], counts: Counts | None) -> int | None:
    """Return an outing's strain. A short one is lengthened, since what cut it short may not happen again."""
    if counts is None:
        return None
    usual = median(strain(own.part.counts.BF, own.part.counts.runs) for own in outings)
    left = 0 if not counts.finished else _LEFT_IN_A_STARTER if counts.GS else _LEFT_IN_A_RELIEVER
    return max(strain(counts.BF, counts.runs) + left, round(_SHORTEST * usual), _AN_INNING)
