"""Who can play for a team in one game, and why each of the others cannot."""

from dataclasses import replace

from scorebook.game.dugout import Job, Profile
from scorebook.league.absences import is_active, why_out, why_traded
from scorebook.league.events import PlayerBack
from scorebook.league.limits import limits_of, tightest, use_text
from scorebook.league.real_bench import USUAL_SIZE, team_on, with_the_team
from scorebook.league.rest import Outing, days_ago, days_of_rest, outings_of, why_needed_soon, why_unrested
from scorebook.league.squad import Squad
from scorebook.systems.options import ROSTER_SIZE

_FEWEST_SAVES = 3  # of a closer
_LATELY = 10  # days


class Availability:
    """Rest and limits on use hold only within a season."""

    def __init__(self, squad: Squad) -> None:
        self.squad, day = squad, squad.day
        self._days_ago = days_ago(squad.games, day.date, day.number)
        self._usage_limit = squad.league.settings(day.season).usage_limit
        self._really_there = _really_there(squad)
        # The men who are not with the team at all, and why.
        self.elsewhere = {key: why for key in squad.members if (why := self._why_elsewhere(key))}
        self.profiles = {key: self._profile(key) for key in squad.members}
        saves = {key: squad.saves(key) for key, own in self.profiles.items() if own.job is Job.RELIEVER}
        if saves and saves[closer := max(saves, key=saves.__getitem__)] >= _FEWEST_SAVES:
            self.profiles[closer] = replace(self.profiles[closer], job=Job.CLOSER)

    def real_team(self, player: str) -> str | None:
        """Return the team that a man was really with about this day, unless the league has traded him."""
        squad, real = self.squad, self.squad.real_ids.get(player)
        if real is None or not self._really_there or squad.roster.trades(player):
            return None
        return squad.roster.team if real in self._really_there else team_on(squad.real, real, squad.day.date)

    def _why_elsewhere(self, player: str) -> str:
        squad, roster, real = self.squad, self.squad.roster, self.squad.real_ids.get(player)
        if roster.moves and (why := why_traded(roster, player, squad.day.date, self._name_of)):
            return why
        if roster.moves and (active := is_active(roster, player, squad.day.date)) is not None:
            return "" if active else "is not on the active roster"
        if self._really_there and real in squad.real.players[roster.team] and real not in self._really_there:
            if (other := self.real_team(player)) in (None, roster.team):
                return "was not with the team on this day"
            return f"was with {self._name_of(str(other))} on this day"
        return ""

    def _name_of(self, team: str) -> str:
        return self.squad.league.team_name(team, self.squad.day.season)

    def _why_absent(self, player: str) -> str:
        """An absence follows a man who is traded, and is counted by the games of the team that gave it."""
        squad, roster = self.squad, self.squad.roster
        if not roster.moves:
            return ""
        teams = dict.fromkeys(team for trade in roster.trades(player) for team in (trade.leaves, trade.joins))
        others = (squad.league.roster_by_id(team, roster.season) for team in teams if team != roster.team)
        returns = [move for move in roster.moves if isinstance(move, PlayerBack)]
        for team, moves in (
            (roster.team, roster.moves),
            *((own.team, (*own.moves, *returns)) for own in others if own),
        ):
            if moves and (why := why_out(moves, squad.record.games[team], player, squad.day.date)):
                return why
        return ""

    def _profile(self, player: str) -> Profile:
        squad, day = self.squad, self.squad.day
        if player in self.elsewhere:
            return Profile(self.elsewhere[player], absent=True)
        out, member = self._why_absent(player), squad.members[player]
        profile = Profile(out, bool(out), None if member.placeholder else squad.job(player))
        if member.placeholder or not day.season:
            return profile
        pitches, outings = (
            squad.pitches(player),
            outings_of(squad.record.outings(player), self._days_ago, day.date),
        )
        limits = limits_of(squad.real_figures(player), member.limits, self._usage_limit, pitches=pitches)
        use = None if day.postseason else tightest(limits, squad.used(player))
        if not out and use and use.used >= use.limit:
            out = f"is at his limit, with {use_text(use)}"
        if not out and pitches and (why := why_unrested(outings, day.options)):
            out = "" if self._rested_as_he_really_did(player, outings) else why
        if not out and profile.job is Job.STARTER:
            out = why_needed_soon(squad.record.outings(player), day.date, day.options)
        may_bat = pitches and bool(out) and not profile.absent
        return replace(profile, out=out, rest=days_of_rest(outings), use=use, may_bat=may_bat)

    def _rested_as_he_really_did(self, player: str, outings: list[Outing]) -> bool:
        """Whether a man really started this game, and has lately pitched only in games that he really did."""
        real = self.squad.real_outings(player)
        lately = (outing.appearance.game.stands_for for outing in outings[:1] if outing.days_ago <= _LATELY)
        started = any(part.counts.GS and game.id == self.squad.day.stands_for for game, part in real)
        return started and set(lately) <= {game.id for game, _ in real}


def _really_there(squad: Squad) -> set[str]:
    """Return the real players who were with the team. Empty if it was not playing at that time of year."""
    day, team = squad.day, squad.roster.team
    games = squad.real.games[team]
    if not (games and games[0].date <= day.date <= games[-1].date):
        return set()
    size = int(ROSTER_SIZE.set_in(day.options)) or USUAL_SIZE
    return with_the_team(squad.real, team, day.date, day.stands_for, size)
