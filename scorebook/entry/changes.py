"""Substitutions, and ratings given outside a play."""

from dataclasses import replace

from scorebook.baseball.field import (
    BASE_NAMES,
    BATTER,
    DH,
    PINCH_HITTER,
    PINCH_RUNNER,
    PITCHER,
    POSITION_CODES,
    POSITIONS,
    Side,
)
from scorebook.baseball.legality import check_on_base
from scorebook.baseball.substitution import pinch, take_position
from scorebook.baseball.team import (
    SLOTS,
    Player,
    Spot,
    checked_name,
    find_player,
    new_player_id,
    players_called,
)
from scorebook.entry.answering import record_rating
from scorebook.entry.draft import Draft
from scorebook.entry.plays import go_on
from scorebook.entry.rating_rows import key_in_force, read_row, row_of, scales_in_use, split_row
from scorebook.game.charts_in_play import holder, system_of, turn_entries
from scorebook.game.events import BatterCameUp, Substituted
from scorebook.game.fold import Game
from scorebook.game.unavailable import is_strict, why_not
from scorebook.league.league import League
from scorebook.league.roster import as_player
from scorebook.notation.commands import LineupChange, rating_value, read_changes, read_rating
from scorebook.notation.tokens import Token, joined, whole_number
from scorebook.refusals import Ambiguous, Impossible, Notice, Unreadable, did_you_mean, pointing_at
from scorebook.support.words import folded, listed, plain_dashes
from scorebook.systems.ratings import HOLDERS
from scorebook.systems.system import System


def substitute(draft: Draft, command: Token, tokens: list[Token]) -> None:
    draft.require_between_plays()
    for change in read_changes(command, tokens):
        with pointing_at(change.span):
            _make(draft, change)


def _make(draft: Draft, change: LineupChange) -> None:
    game = draft.game
    if change.position is None and change.replaces:
        change = _in_his_place(game, change, change.replaces)
    assert change.position is not None
    side = _side(game, change.position, change.side)
    with pointing_at(change.name.span):
        known = find_player(change.name.text, game.players.of(side).values())
        player = (
            known
            or _known_later(draft, side, change.name.text)
            or _signed_since(draft, side, change.name.text)
            or find_player(change.name.text, game.start.dugout(side).elsewhere)
            or _newcomer(draft, side, change.name.text)
        )
        spots = _spots(game, side, player, change.position, change)
        is_new = change.position == PITCHER or not game.state.lineups.of(side).has(player.id)
        if is_new and (why := why_not(game.start, side, player, change.position)):
            if is_strict(game.start.options):
                raise Impossible(f"{why} This league does not allow him to play.")
            draft.notices.append(why)
    for index, spot in enumerate(spots):
        newcomer = player if known is None and not index else None
        draft.add(Substituted(side=side, spot=spot, newcomer=newcomer, count=change.count))


def _in_his_place(game: Game, change: LineupChange, replaces: Token) -> LineupChange:
    """Fill in the side and position for `sub NAME for OTHER`, from what the other man is doing now."""
    state = game.state
    playing = {
        player.id: (side, player)
        for side in ([change.side] if change.side else Side)
        for player in game.players.of(side).values()
        if state.lineups.of(side).has(player.id)
    }
    side, other = playing[named(replaces, [player for _, player in playing.values()]).id]
    lineup = state.lineups.of(side)
    slot, position = lineup.slot_of(other.id), lineup.position_of(other.id)
    if side is state.batting and slot and slot in (state.slot(BATTER), *state.bases):
        position = PINCH_RUNNER if slot in state.bases else PINCH_HITTER
    if position is None:
        raise Ambiguous(f"{other.name} has no position, so name one, as in: sub p NAME.")
    return replace(change, side=side, position=position)


def _side(game: Game, position: int, said: Side | None) -> Side:
    """Return whose change it is. Unless it is said, a pinch hitter, runner or DH is the batting team's."""
    state = game.state
    if position >= PINCH_HITTER and said is state.fielding:
        team = game.team(state.fielding).name
        raise Impossible(f"{team} are in the field, so they cannot send in a batter or runner.")
    return said or (state.batting if position >= DH else state.fielding)


def _known_later(draft: Draft, side: Side, text: str) -> Player | None:
    """Find a player who joined the team later in this game, for a change that is inserted before that."""
    return find_player(text, draft.history.game.players.of(side).values())


def _league(draft: Draft) -> League:
    draft.league = draft.league or League(draft.book)
    return draft.league


def _signed_since(draft: Draft, side: Side, text: str) -> Player | None:
    """Find a player who joined the roster after the game began, so that he is not made a second time."""
    game = draft.game
    roster = _league(draft).roster(game.team(side).id, game.start.season)
    here = {*game.players.away, *game.players.home}
    member = roster and find_player(text, (m for m in roster.members.values() if m.id not in here))
    return as_player(member, system_of(game)) if member else None


def _newcomer(draft: Draft, side: Side, text: str) -> Player:
    game, name = draft.game, checked_name(text.removeprefix("+"))
    opponents = game.players.of(side.other).values()
    if traded := find_player(text, (own for own in opponents if game.start.profile(side, own.id).out)):
        raise Impossible(f"{why_not(game.start, side, traded, PITCHER)} He is with the other team today.")
    mates = [mate.name for mate in game.players.of(side).values() if not mate.placeholder]
    surnames = [mate.split()[-1] for mate in mates]
    words = [word.strip(",") for word in name.split()]
    has_extras = "," in name or any(word.upper() in POSITIONS or word.isdigit() for word in words[1:])
    names_a_teammate = set(map(folded, surnames)) & set(map(folded, words))
    position_inside = any(word.upper() in POSITIONS for word in words[1:-1] if len(word) > 1)
    if (has_extras and names_a_teammate) or position_inside:
        raise Unreadable(
            f"`{name}` looks like more than a name. Part two changes with a comma: sub lf NAME, cf NAME."
        )
    notice, typing = f"{name} is new to {game.team(side).name}.", ""
    if rivals := _rivals(draft, side.other, name):
        who = f"{listed(rivals[:5], 'or')} of {game.team(side.other).name}"
        notice += f" If you meant {who}, undo."
        typing = f"Then type: sub {side.other} ..."
    elif hint := did_you_mean(name, [*surnames, *mates], cutoff=0.8 if words[1:] else 0.75):
        notice += f"{hint} If so, undo."
    draft.notices.append(Notice(notice, typing=typing))
    taken = {player for own in (game, draft.history.game) for players in own.players for player in players}
    return Player(new_player_id(name, taken | _league(draft).taken(game.start.season)), name)


def _rivals(draft: Draft, side: Side, text: str) -> list[str]:
    """Return the names of the players on the other team whom the text matches."""
    game = draft.game
    roster = _league(draft).roster(game.team(side).id, game.start.season)
    signed = {key: as_player(m, system_of(game)) for key, m in roster.members.items()} if roster else {}
    players = {**signed, **game.players.of(side)}.values()
    return [player.name for player in players_called(text, players)]


def _spots(game: Game, side: Side, player: Player, position: int, change: LineupChange) -> list[Spot]:
    state, lineup = game.state, game.state.lineups.of(side)
    slot = change.slot
    if change.replaces:
        other = named(change.replaces, [p for p in game.players.of(side).values() if lineup.has(p.id)])
        same_position = position <= DH and other.id == lineup.field[position]
        slot = None if same_position else lineup.slot_of(other.id)
        if slot == 0:
            raise Impossible(f"{other.name} has no place in the batting order to take.", change.replaces.span)
    if position == PINCH_RUNNER:
        return pinch(lineup, player, state.slot(_base_of_runner(game, change.base, slot)), PINCH_RUNNER)
    if position == PINCH_HITTER:
        if slot not in (None, state.slot(BATTER)):
            raise Impossible(f"{game.runner(BATTER).name} is at bat, and a pinch hitter bats for him alone.")
        return pinch(lineup, player, state.slot(BATTER), PINCH_HITTER)
    return take_position(lineup, player, position, slot)


def _base_of_runner(game: Game, base: int | None, slot: int | None) -> int:
    state = game.state
    if base is not None:
        check_on_base(base, state.occupied)
        return base
    bases = [base for base in sorted(state.occupied) if slot in (None, state.slot(base))]
    if not bases:
        raise Impossible("He is not on base." if slot else "Nobody is on base.")
    if len(bases) > 1:
        either = listed((BASE_NAMES[base] for base in bases), "or")
        raise Ambiguous(f"Say which runner, as in sub pr {bases[0]} NAME: {either}.")
    return bases[0]


def named(name: Token, players: list[Player]) -> Player:
    """Return the one player whom a name matches, or refuse it with a suggestion."""
    with pointing_at(name.span):
        player = find_player(name.text, players)
    if player is None:
        hint = did_you_mean(name.text, (player.name.split()[-1] for player in players))
        raise Impossible(f"{name.text} is not one of the players this could be.{hint}", name.span)
    return player


def out_of_turn(draft: Draft, command: Token, tokens: list[Token]) -> None:
    """Record a batter out of turn (OBR 6.03(b)), from `up NAME` or `up 5`."""
    draft.require_between_plays()
    if not tokens:
        raise Unreadable("Name the batter or his slot, as in: up 5.", command.span)
    game, name = draft.game, joined(tokens)
    offense, slot = game.state.offense, whole_number(name.word)
    if slot is None or slot not in SLOTS:
        batters = [game.player(game.state.batting, player) for player in offense.order[1:]]
        slot = offense.slot_of(named(name, batters).id)
    if slot in game.state.bases:
        raise Impossible("He is on base.", name.span)
    draft.add(BatterCameUp(slot=slot))


def rate(draft: Draft, command: Token, tokens: list[Token]) -> None:
    """Record `rate NAME BR=5`, or a row: `rate NAME 5 6 17`. NAME may be a holder such as `R2` or `CF`."""
    game, system = draft.game, system_of(draft.game)
    tokens = _with_lists_joined(tokens, system)
    by_name = [token for token in tokens if "=" in token.text]
    names, row = split_row([token for token in tokens if token not in by_name])
    # `rate Ashby BR 5` is not a row for a man named Ashby BR.
    lacks_equals = row and not by_name and len(names) > 1 and system.rating(names[-1].text)
    if not names or not (by_name or row) or lacks_equals:
        usage = "as in: rate Ashby BR=5. Or give his whole row, as in: rate Ashby: 5 6 17."
        raise Unreadable(f"Name the player and the rating, {usage}", command.span)
    if by_name and row:  # a name can end in a number
        names, row = [token for token in tokens if token not in by_name], []
    if len(turn_entries(game.pending)) > 1:
        draft.require_between_plays()  # the answers given so far rest on the old rating
    name = joined(names)
    on_field = holder(game, name.code) if name.code in HOLDERS else None
    side, player = on_field or named_on_either_team(game, name)
    position = game.state.lineups.of(side).position_of(player.id) or 0
    if row:
        scales = row_of(game, side, player, scales_in_use(game))
        for key, token in read_row(scales, row, player.name).items():
            with pointing_at(token.span):
                value = scales[key].checked(rating_value(plain_dashes(token.text)))
            kept_as = key_in_force(player, position, key, system)
            record_rating(draft, side, player, kept_as, scales[key], value)
    for token in by_name:
        key, value = read_rating(plain_dashes(token.text)) or (token.text, "")
        # Prefer his rating at this position, if he has one or the line calls him by his position.
        found = system.rating(f"{POSITION_CODES[position]}.{key}")
        is_positional = found and (found[1].by_position or found[1].only_at)
        if not (is_positional and name.code == POSITION_CODES[position]):
            found = system.rating(key_in_force(player, position, key, system))
        if found is None:
            known = listed(dict.fromkeys(scale.name for scale in system.scales)) or "no ratings"
            raise Unreadable(f"{key} is not a rating here: these rules use {known}.", token.span)
        key, scale = found
        with pointing_at(token.span):
            value = scale.checked(value)
        record_rating(draft, side, player, key, scale, value)
    go_on(draft)


def _with_lists_joined(tokens: list[Token], system: System) -> list[Token]:
    """Make one token of a rating of many words, such as `STUFF=ace, wild`."""
    joined_up: list[Token] = []
    for token in tokens:
        key, value = (read_rating(joined_up[-1].text) if joined_up else None) or ("", "")
        if (found := system.rating(key)) and found[1].goes_on(str(value), token.text):
            last = joined_up.pop()
            token = Token(f"{last.text},{token.text}", joined([last, token]).span)
        joined_up.append(token)
    return joined_up


def named_on_either_team(game: Game, name: Token) -> tuple[Side, Player]:
    player = named(name, [*game.players.away.values(), *game.players.home.values()])
    return Side.AWAY if game.players.away.get(player.id) is player else Side.HOME, player
