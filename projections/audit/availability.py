"""Men who played though they were not available, and the moves that the program's manager made."""

from collections.abc import Iterator

from projections.audit.finding import Finding
from projections.game.names import Names
from projections.game.narration import narrate
from scorebook.baseball.field import DH, PITCHER, Side
from scorebook.game.events import CallMade, Substituted
from scorebook.game.history import History
from scorebook.game.unavailable import why_too_many


def availability_findings(history: History) -> Iterator[Finding]:
    """Each man is listed at the first play for which he was in the game, or at the next if there is none."""
    game, start = history.game, history.game.start
    moments = [*(play.before for play in history.plays), game]
    for side in Side:
        if why := why_too_many(start, side):
            yield Finding("unavailable", "", why)
        for player, profile in start.dugout(side).profiles.items():
            for then in moments if profile.out else ():
                lineup = then.state.lineups.of(side)
                if lineup.has(player) and profile.out_at(PITCHER if lineup.pitcher == player else DH):
                    who = f"{game.player(side, player).name} played for {game.team(side).name}"
                    play = then.number if then is not game else ""
                    yield Finding("unavailable", play, f"{who}, though he {profile.out}.")
                    break


def automatic_findings(history: History) -> Iterator[Finding]:
    names = Names(history.game)
    for moment in history.asides:
        if isinstance(moment.event, CallMade | Substituted) and moment.event.reason:
            yield Finding("automatic", moment.number, narrate(moment, names))
