"""How the program's manager sizes a man up: from a season's counts, or from the figures on his roster."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from statistics import median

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
_LEFT_IN_A_STARTER, _LEFT_IN_A_RELIEVER = 12, 3  # the strain that a man could still take as a game ended
_SHORTEST, _AN_INNING = 0.8, 4  # no leash is under this share of his usual one, or this strain
_STEAL_SPOTS, _BUNT_SPOTS = 0.2, 0.06  # that a man has for each plate appearance
_USUAL_SEASON = 162  # games


def scouted(squad: Squad, player: str) -> Scouting:
    """Size a man up by the real season, or else by his roster's figures, or else by this season so far."""
    member, real = squad.members[player], squad.real_counts(player)
    if real.PA or real.BF:
        found = _from_the_real_season(squad, player)
    elif member.real:
        found = _from_figures(member.real, squad.job(player))
    else:
        found = _from_counts(squad.record.totals(player)) if squad.day.season else Scouting()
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
    real_games = squad.real.games[squad.roster.team]
    if not squad.has_own_figures(player) and any(game.id == day.stands_for for game in real_games):
        replayed = squad.record.replayed
        parts = (
            own.part
            for own in squad.real_appearances(player)
            if own.game.id in replayed or own.game.id == day.stands_for
        )
        due: float = sum(getattr(part.counts, figure) for part in parts)
    else:
        length = squad.scheduled_games or len(real_games) or _USUAL_SEASON
        due = real[figure] * min((len(squad.games) + 1) / length, 1)
    return round((due - squad.used(player)[figure]) * (_BATTERS_PER_OUT if figure == "outs" else 1))


def _from_the_real_season(squad: Squad, player: str) -> Scouting:
    counts, outings, day = squad.real_counts(player), squad.real_outings(player), squad.day
    seed = f"{day.date} {len(squad.games)} {player}"
    return replace(
        _from_counts(counts),
        steals=_habit(counts.steals, counts.steal_spots / 100),
        bunts=_habit(counts.bunts, counts.bunt_spots),
        leash=_leash([own for own in outings if own.part.counts.GS], day.stands_for, seed),
        relief_leash=_leash([own for own in outings if not own.part.counts.GS], day.stands_for, seed),
    )


def _habit(tries: int | None, chances: float) -> int | None:
    return None if tries is None else min(round(1000 * tries / (chances + 0.5)), 1000)


def _hitting(ops: float, appearances: int) -> int:
    return round(1000 * (ops * appearances + _RESERVE_OPS * _MORE_PA) / (appearances + _MORE_PA))


def _pitching(runs_in_nine: float, outs: int) -> int:
    return round(100 * (runs_in_nine * outs + _RESERVE_RUNS * _MORE_OUTS) / (outs + _MORE_OUTS))


def _from_counts(counts: Counts) -> Scouting:
    """Size up a man's hitting and pitching."""
    ops = counts.reached / counts.PA + counts.bases / max(counts.AB, 1) if counts.PA else 0
    return Scouting(
        hitting=_hitting(ops, counts.PA) if counts.PA else None,
        pitching=_pitching(27 * counts.runs / max(counts.outs, 1), counts.outs) if counts.BF else None,
    )


def _from_figures(real: Mapping[str, int], job: Job | None) -> Scouting:
    """Size a man up from the columns of a roster file."""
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
        bunts=_habit(real.get("SH"), _BUNT_SPOTS * at_bats),
        leash=usual if mostly_starts else None,
        relief_leash=usual if job is not Job.STARTER and not real.get("GS") else None,
    )


def _leash(outings: Sequence[Appearance], today: str | None, seed: str) -> int | None:
    """Return the strain of one of a man's real outings: today's, or else one picked by `seed`.

    A short one is lengthened toward his usual one, since what cut it short may not happen again.
    """
    if not outings:
        return None
    same_game = (own for own in outings if own.game.id == today)
    counts = next(same_game, outings[int(hunch(seed) * len(outings))]).part.counts
    usual = median(strain(own.part.counts.BF, own.part.counts.runs) for own in outings)
    left = 0 if not counts.finished else _LEFT_IN_A_STARTER if counts.GS else _LEFT_IN_A_RELIEVER
    return max(strain(counts.BF, counts.runs) + left, round(_SHORTEST * usual), _AN_INNING)
