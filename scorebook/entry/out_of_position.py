"""Warns when a pinch hitter or runner stays in the game at a position that he does not play."""

from scorebook.baseball.field import FIELDERS, PINCH_HITTER, POSITION_CODES, POSITION_NAMES
from scorebook.baseball.team import Player
from scorebook.entry.draft import Draft
from scorebook.game.events import Substituted
from scorebook.game.fold import Game
from scorebook.league.league import League
from scorebook.league.roster import places
from scorebook.refusals import Notice
from scorebook.support.words import listed


def warn_of_strange_positions(draft: Draft) -> None:
    """Add a notice for each such man whom this line sends out, by ending a half-inning or by moving him."""
    before = draft.history.game.state
    history = draft.after()
    game, state = history.game, history.game.state
    changes = (moment.event for moment in history.asides if isinstance(moment.event, Substituted))
    pinched = {change.spot.player for change in changes if change.spot.position >= PINCH_HITTER}
    for position in () if state.final else FIELDERS:
        player = game.fielder(position)
        if not player or player.id not in pinched or before.defense.field[position] == player.id:
            continue
        if any(play.before.state.defense.field[position] == player.id for play in history.plays):
            continue
        if (own := _positions(draft, game, player)) and position not in own:
            code = POSITION_CODES[position]
            text = (
                f"{player.name} takes the field as the {POSITION_NAMES[position]}, but he plays "
                f"{listed(POSITION_CODES[at] for at in own)}."
            )
            draft.notices.append(Notice(text, typing=f"To change that: sub {code.lower()} NAME."))


def _positions(draft: Draft, game: Game, player: Player) -> list[int]:
    """Return where a fielder can play. The game has only his usual position, and his roster has them all."""
    if not player.position:
        return []  # if he is new, his roster has no more than the position that he came in at
    roster = League(draft.book).roster_by_id(game.team(game.state.fielding).id, game.start.season)
    member = roster.members.get(player.id) if roster else None
    return places(member) if member else [player.position]
