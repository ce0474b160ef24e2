"""A team's roster for one season, as its events leave it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from scorebook.baseball.field import DH, OUTFIELD, PITCHER, POSITION_CODES, POSITIONS
from scorebook.baseball.team import Player, Rating
from scorebook.game.events import Event
from scorebook.league.events import (
    Cards,
    CellsWritten,
    LeagueCopyTaken,
    Member,
    PlayerRated,
    PlayerReleased,
    PlayerRenamed,
    PlayerSigned,
    PlayerTraded,
    RosterMove,
    RotationSet,
    TeamNamed,
    UseSet,
)
from scorebook.refusals import Refusal
from scorebook.support.words import NAME_SUFFIXES, slug
from scorebook.systems.system import System

RETROSHEET_ID = r"[\w'-]{5}[0-9]{3}"
STARTER, RELIEVER = "SP", "RP"
PLACES: dict[str, tuple[int, ...]] = {
    **{code: (number,) for code, number in POSITIONS.items() if number <= DH},
    STARTER: (PITCHER,),
    RELIEVER: (PITCHER,),
    "OF": tuple(OUTFIELD),
    "IF": (3, 4, 5, 6),
    "UT": tuple(range(3, 10)),
}


@dataclass(frozen=True)
class Roster:
    team: str
    name: str
    season: str | None = None
    members: Mapping[str, Member] = field(default_factory=dict)
    rotation: tuple[str, ...] = ()
    cards: Cards = field(default_factory=dict)  # its ballpark's
    moves: tuple[RosterMove, ...] = ()  # trades, absences and changes to the active roster

    @property
    def title(self) -> str:
        return f"{self.name}, {self.season}" if self.season else self.name

    def trades(self, player: str) -> list[PlayerTraded]:
        return [move for move in self.moves if isinstance(move, PlayerTraded) and move.player == player]

    def has_traded(self, player: str) -> bool:
        """Whether a man's last trade took him from this team."""
        return any(trade.leaves == self.team for trade in self.trades(player)[-1:])


def roster_of(season: str | None, events: Iterable[Event], before: Roster | None = None) -> Roster:
    roster = before or Roster("", "", season)
    members = dict(roster.members)
    for event in events:
        match event:
            case LeagueCopyTaken():
                roster, members = Roster("", "", season), {}
            case TeamNamed():
                roster = replace(roster, team=roster.team or event.team, name=event.name)
            case PlayerSigned():
                key = event.player.id
                known = members.get(key) or Member(key, "")
                members[key] = replace(event.player, cards=known.cards, real=known.real, limits=known.limits)
                if roster.has_traded(key):  # signing him again ends that
                    trades = roster.trades(key)
                    roster = replace(roster, moves=tuple(move for move in roster.moves if move not in trades))
            case UseSet() if member := members.get(event.player):
                members[member.id] = replace(member, real=event.real, limits=event.limits)
            case CellsWritten(player=""):
                roster = replace(roster, cards=_written(roster.cards, event))
            case CellsWritten() if member := members.get(event.player):
                members[member.id] = replace(member, cards=_written(member.cards, event))
            case PlayerRated() if member := members.get(event.player):
                members[member.id] = rated(member, event.dice_game, {event.name: event.value})
            case PlayerRenamed() if member := members.get(event.player):
                members[member.id] = replace(member, name=event.name, placeholder=False)
            case PlayerReleased():
                members.pop(event.player, None)
            case RotationSet():
                roster = replace(roster, rotation=event.pitchers)
            case _ if isinstance(event, RosterMove):
                roster = replace(roster, moves=(*roster.moves, event))
    # A man who is traded with a date keeps his turn until then.
    leaving = {move.player for move in roster.moves if isinstance(move, PlayerTraded) and move.since}
    rotation = tuple(pitcher for pitcher in roster.rotation if pitcher in members or pitcher in leaving)
    return replace(roster, members=members, rotation=rotation)


def _written(cards: Cards, event: CellsWritten) -> Cards:
    tables = cards.get(event.dice_game, {})
    cells = {**({} if event.whole else tables.get(event.table, {})), **event.cells}
    tables = {**tables, event.table: {cell: says for cell, says in cells.items() if says is not None}}
    cards = {**cards, event.dice_game: {table: own for table, own in tables.items() if own}}
    return {dice_game: own for dice_game, own in cards.items() if own}


def player_id_in(event: Event) -> str | None:
    if isinstance(event, PlayerSigned):
        return event.player.id
    return (
        event.player
        if isinstance(event, PlayerRated | PlayerRenamed | PlayerReleased | CellsWritten)
        else None
    )


def rated(member: Member, dice_game: str, changes: Mapping[str, Rating | None]) -> Member:
    own = {**member.ratings.get(dice_game, {}), **changes}
    ratings = {**member.ratings, dice_game: {key: value for key, value in own.items() if value is not None}}
    return replace(member, ratings={game: kept for game, kept in ratings.items() if kept})


def name_words(name: str) -> list[str]:
    """Split a name into words that are the same for `U.L. Washington` and `Washington, U L`."""
    surname, _, first = name.partition(",")
    is_suffix = slug(first) in NAME_SUFFIXES
    return slug(name if is_suffix else f"{first} {surname}").split("-") if slug(name) else [name]


def initial_and_surname(name: str) -> tuple[str, str]:
    """Return a first initial and surname, which are the same for `Tom Herr` and `Tommy Herr`."""
    words = name_words(name)
    words = words[:-1] if words[2:] and words[-1] in NAME_SUFFIXES else words
    return words[0][0], words[-1]


def places(member: Member) -> list[int]:
    """List the positions that a player can play, his usual one first. Real innings make a man a pitcher."""
    if not member.positions and member.real.get("outs", 0) > member.real.get("PA", 0):
        return [PITCHER]
    return list(dict.fromkeys(place for code in member.positions for place in PLACES.get(code, ())))


def as_player(member: Member, system: System) -> Player:
    """Convert a roster member to a game's player, with only the ratings that its dice system uses."""
    hands = {"BATS": member.bats, "THROWS": member.throws}
    ratings: dict[str, Rating] = {key: hand for key, hand in hands.items() if hand and system.rating(key)}
    own = member.ratings.get(system.dice_game, {})
    # A definition may have been edited since he was rated.
    ratings |= {
        key: value for key, value in own.items() if not system.definition or _fits(system, key, value)
    }
    return player_of(member, ratings)


def player_of(member: Member, ratings: Mapping[str, Rating]) -> Player:
    position = next(iter(places(member)), 0)
    return Player(member.id, member.name, ratings, member.placeholder, position, member.bats, member.throws)


def _fits(system: System, key: str, value: Rating) -> bool:
    try:
        return bool((found := system.rating(key)) and found[1].checked(value) == value)
    except Refusal:
        return False


def as_member(player: Player, system: System) -> Member:
    positions = (POSITION_CODES[player.position],) if player.position else ()
    member = Member(player.id, player.name, positions, player.bats, player.throws, {}, player.placeholder)
    return rated(member, system.dice_game, player.ratings)


def updated(known: Member, newer: Member) -> Member:
    """Update a member from a newer description, keeping whatever that leaves blank."""
    hands = {"BATS": newer.bats, "THROWS": newer.throws}
    for dice_game in known.ratings:  # a hand that was given as a rating would outrank the new one
        known = rated(known, dice_game, {key: None for key, hand in hands.items() if hand})
    for dice_game, ratings in newer.ratings.items():
        known = rated(known, dice_game, ratings)
    return replace(
        known,
        name=newer.name,
        positions=newer.positions or known.positions,
        bats=newer.bats or known.bats,
        throws=newer.throws or known.throws,
        placeholder=False,
        real={**known.real, **newer.real},
        limits={**known.limits, **newer.limits},
    )
