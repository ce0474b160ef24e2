"""One side of a game that is being set up: its players, its pitcher and then its batting order."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain

from scorebook.baseball.field import DH, PITCHER, POSITION_CODES, Side
from scorebook.baseball.team import (
    Player,
    Rating,
    Spot,
    Team,
    check_starters,
    checked_name,
    find_player,
    new_player_id,
)
from scorebook.game.dugout import NO_PROFILE, Dugout, Job, Profile
from scorebook.league.availability import Availability
from scorebook.league.events import Member
from scorebook.league.habits import PastStart, assign_positions, last_start, rotation_in_turn
from scorebook.league.lineup_choice import chosen_order, freshest_pitcher
from scorebook.league.roster import (
    RETROSHEET_ID,
    Roster,
    as_member,
    as_player,
    initial_and_surname,
    name_words,
    places,
    player_of,
    rated,
)
from scorebook.league.scouting import behind, scouted
from scorebook.league.written_lineup import Listed, check_placed, listed_batters, listed_pitcher
from scorebook.refusals import Ambiguous, Notice, Refusal, about, did_you_mean
from scorebook.support.words import listed
from scorebook.systems.system import System

_USUAL_ORDER = (8, 4, 9, 3, 7, 5, 6, 2, DH)

Order = list[tuple[Member | None, int | None]]  # a batter and his position, where either is known


class Club:
    """Builds one team for a new game. `taken` is the player ids in use, shared with the other team."""

    def __init__(self, roster: Roster, system: System, starts: Sequence[PastStart], taken: set[str]) -> None:
        self.roster, self._system, self._starts, self._taken = roster, system, starts, taken
        self.members = dict(roster.members)
        self.notices: list[str] = []
        self.offered = ""  # where its lineup came from, if nobody gave one
        self._lineup: list[Listed] = []
        self._written: dict[Listed, str] = {}
        self._newcomers: list[Listed] = []
        self._real: list[Spot] = []
        self._traded: set[str] = set()  # real players whom the league has on another roster
        self._pitcher = ""
        self._passed_over: set[str] = set()  # those who start only if they are named, or nobody else can
        self._fills_in_for: dict[str, str] = {}

    @property
    def own(self) -> set[str]:
        """The ids of the players whom the roster or the written lineup named."""
        return {*self.roster.members, *self._written.values()}

    def take_real(self, team: Team, league: Mapping[str, Member]) -> None:
        """Take a real game's players, matching each by id or name to the roster, or else to the league."""
        ids: dict[str, str] = {}
        real = {player.id for player in team.players}
        for player in team.players:
            namesakes = (
                member
                for member in chain(self.roster.members.values(), league.values())
                if name_words(member.name) == name_words(player.name)
                and member.id not in {*real, *ids.values()}
            )
            known = self.members.get(player.id) or league.get(player.id) or next(namesakes, None)
            if known is None and (known := self._member_with_same_surname(player, team)):
                self.notices.append(f"{known.name} of your roster is taken to be the real {player.name}.")
            member = known or as_member(replace(player, ratings={}), self._system)
            if not (member.bats and member.throws):
                member = replace(
                    member, bats=member.bats or player.bats, throws=member.throws or player.throws
                )
            self.members[member.id] = member
            ids[player.id] = member.id
            self._traded.update([member.id] if member.id in league else [])
        self._taken.update(ids.values())
        self._real = [replace(spot, player=ids[spot.player]) for spot in team.starters]

    def _member_with_same_surname(self, player: Player, team: Team) -> Member | None:
        """Find the one member who could be this player (Tommy Herr for Tom) and has no Retrosheet id."""
        wanted = initial_and_surname(player.name)
        real = [other for other in team.players if initial_and_surname(other.name) == wanted]
        own = [m for m in self.roster.members.values() if initial_and_surname(m.name) == wanted]
        if len(real) != 1 or len(own) != 1 or re.fullmatch(RETROSHEET_ID, own[0].id):
            return None
        return None if any(other.id == own[0].id for other in team.players) else own[0]

    def take_lineup(self, lineup: list[Listed]) -> None:
        """Take a written lineup. If most of its names are known, a few letters will do for each."""
        if not lineup:
            raise Refusal(f"The lineup of {self.roster.name} has 0 batters, and needs nine.")
        self._lineup, everyone = lineup, list(self.members.values())
        pitcher = listed_pitcher(lineup)
        by_letters = sum(_is_one_of(entry.name, everyone) for entry in lineup) * 2 > len(lineup)
        for entry in lineup:
            # OBR 5.11(b): a pitcher who is his own DH is listed twice.
            twins = (e for e in self._written if {e.position, entry.position} == {DH, PITCHER})
            twin = next((other for other in twins if other.name == entry.name), None)
            free = [member for member in everyone if member.id not in self._written.values()]
            with about(f"Line {entry.line}"):
                known = self.members[self._written[twin]] if twin else _member(entry.name, free, by_letters)
                ratings = self._ratings(entry)
                if known is None and by_letters:
                    self._announce_newcomer(entry.name)
            if known is None:
                self._newcomers.append(entry)
            member = known or self._new(entry.name, PITCHER if entry is pitcher else entry.position)
            self.members[member.id] = rated(member, self._system.dice_game, ratings)
            self._written[entry] = member.id

    def take_availability(self, today: Availability, *, unmanaged: bool, strict: bool) -> None:
        """Learn who can play. A player's usual men start though tired or overused, unless `strict`."""
        self._today, self._unmanaged = today, unmanaged
        out = {key: profile for key, profile in today.profiles.items() if profile.out}
        self._passed_over = {key for key in out if out[key].absent or unmanaged or strict}

    def _profile(self, player: str) -> Profile:
        return self._today.profiles.get(player, NO_PROFILE)

    def choose_pitcher(self, name: str | None) -> str:
        """Choose the starting pitcher, and return his throwing hand if that is known."""
        written = listed_pitcher(self._lineup)
        real = next((spot.player for spot in self._real if spot.position == PITCHER), None)
        if name:
            known = self._pitcher_named(name)
            has_pitchers = any(PITCHER in places(m) and not m.placeholder for m in self.members.values())
            if known is None and has_pitchers:
                self._announce_newcomer(name)
            pitcher = known or self._new(name, PITCHER)
        elif written:
            pitcher = self.members[self._written[written]]
        elif real and real not in self._passed_over:
            pitcher = self.members[real]
        else:
            pitcher = self._next_starter(real) or self._placeholder("pitcher", PITCHER)
        self._pitcher = pitcher.id
        return as_player(pitcher, self._system).hand

    def _next_starter(self, real: str | None) -> Member | None:
        """Return the first in turn who is available; or else a man from outside the rotation, if need be."""
        busy = {*self._written.values(), *self._today.elsewhere}
        free = {key: member for key, member in self.members.items() if key not in busy}
        rotation = tuple(key for key in self.roster.rotation if key in free)
        if not rotation and (real or self._unmanaged):
            rotation = self._starters_by_the_figures(free)
        in_turn = rotation_in_turn(replace(self.roster, members=free, rotation=rotation), self._starts)
        fit = [member for member in in_turn if not self._profile(member.id).out]
        allowed = [member for member in in_turn if member.id not in self._passed_over]
        others = [m for m in free.values() if places(m)[:1] == [PITCHER] and not self._profile(m.id).out]
        last_resort = [member for member in in_turn if not self._profile(member.id).absent]
        spare = freshest_pitcher(others, self._today.profiles) if in_turn or real else None
        chosen = next(filter(None, (*fit, *allowed, spare, *last_resort)), None)
        if due := self.members.get(real or "") or next(iter(in_turn), None):
            self._notice_stand_in(due, chosen)
        return chosen

    def _starters_by_the_figures(self, free: dict[str, Member]) -> tuple[str, ...]:
        """Return the men whose real season makes them starters, those furthest behind their use first."""
        starters = (key for key in free if self._profile(key).job is Job.STARTER)
        known = {key: due for key in starters if (due := behind(self._today.squad, key)) is not None}
        return tuple(sorted(known, key=lambda key: -known[key]))

    def _notice_stand_in(self, due: Member, chosen: Member | None) -> None:
        if chosen and chosen.id != due.id:
            self.notices.append(f"{due.name} {self._profile(due.id).out}, so {chosen.name} starts.")

    def _pitcher_named(self, name: str) -> Member | None:
        """Find a player by name, preferring a pitcher when the letters fit several players."""
        try:
            return find_player(name, self.members.values())
        except Ambiguous:
            if pitcher := find_player(name, (m for m in self.members.values() if PITCHER in places(m))):
                return pitcher
            raise

    def team(self, side: Side, faces: str, *, dh: bool) -> Team:
        order = self._written_order(dh) if self._lineup else self._usual_order(faces, dh)
        starters = self._filled(order)
        if all(spot.position != PITCHER for spot in starters):
            starters.append(Spot(self._pitcher, 0, PITCHER))
        with_the_team = (key for key in self.members if key not in self._today.elsewhere)
        first = dict.fromkeys([*(spot.player for spot in starters), *with_the_team])
        players = tuple(as_player(self.members[key], self._system) for key in first)
        team = Team(self.roster.team, self.roster.name, players, tuple(starters))
        check_starters(team)
        if any(not member.placeholder for member in self.roster.members.values()):
            self._notice_outsiders(side, starters)
        return team

    def dugout(self, team: Team, other: Team) -> Dugout:
        """Return what the game is told of this side. Only the program's manager needs the scouting."""
        here, there = ({player.id for player in own.players} for own in (team, other))
        away = [key for key in self._today.elsewhere if key not in here and key not in there]
        profiles = {}
        for key in (key for key in self._today.profiles if key in here or key in self._today.elsewhere):
            profile = self._profile(key)
            if key in self._fills_in_for:
                profile = replace(profile, fills_in_for=self._fills_in_for[key])
            if self._unmanaged and key in here:
                profile = replace(profile, scouting=scouted(self._today.squad, key))
            if profile != NO_PROFILE:
                profiles[key] = profile
        elsewhere = (player_of(self.members[key], {}) for key in away)
        return Dugout(profiles, tuple(elsewhere))

    def _notice_outsiders(self, side: Side, starters: list[Spot]) -> None:
        team, real = self.roster.name, {spot.player for spot in self._real}
        members = [self.members[key] for key in dict.fromkeys(spot.player for spot in starters)]
        known = {*self.roster.members, *self._traded}
        if (absent := [m.name for m in members if m.id in real - known]) and self._was_given_a_roster():
            self.notices.append(f"The roster of {team} did not have {listed(absent)}, who really started.")
        if unfilled := [POSITION_CODES[s.position] for s in starters if self.members[s.player].placeholder]:
            typing = f"To name a player, type before the first play: sub {side} {unfilled[0].lower()} NAME"
            self.notices.append(
                Notice(f"A placeholder starts for {team} at {listed(unfilled)}.", typing=typing)
            )

    def _was_given_a_roster(self) -> bool:
        """Whether it has men who have yet to play, and so was not only learned from its games."""
        played = {*self._today.squad.record.players[self.roster.team], *(own.pitcher for own in self._starts)}
        played.update(spot.player for own in self._starts for spot in own.order)
        return bool(self.roster.members.keys() - played)

    def _written_order(self, dh: bool) -> Order:
        pitcher = listed_pitcher(self._lineup) or Listed(0, "", PITCHER)
        check_placed(self._newcomers, [entry for entry in self._lineup[:9] if entry is not pitcher])
        pitcher_ninth = len(self._lineup) == 8 and pitcher not in self._lineup and bool(self.roster.members)
        batters = listed_batters(self.roster.name, self._lineup, pitcher, dh=dh and not pitcher_ninth)
        claimed = {PITCHER, DH if pitcher in batters else PITCHER, *(entry.position for entry in batters)}
        real = {spot.player: spot.position for spot in self._real if spot.position not in claimed}
        if self.roster.members or self._real:
            self.offered = "the order given" if any(entry.position is None for entry in batters) else ""
        return [
            (self.members[self._pitcher], PITCHER)
            if entry is pitcher
            else (self.members[self._written[entry]], entry.position or real.get(self._written[entry]))
            for entry in batters
        ]

    def _usual_order(self, faces: str, dh: bool) -> Order:
        spots: Sequence[Spot] = sorted((spot for spot in self._real if spot.slot), key=lambda spot: spot.slot)
        self.offered = "its real lineup"
        positions = _USUAL_ORDER if dh else _USUAL_ORDER[:-1]
        if not spots and self._unmanaged:
            batters = [member for member in self._bench(()) if member.id in self._today.profiles]
            known = {member.id: scouted(self._today.squad, member.id) for member in batters}
            if sum(own.behind is not None for own in known.values()) >= len(positions):
                spots, self.offered = chosen_order(batters, positions, known), "its manager's lineup"
        if not spots and (last := last_start(self._starts, faces, dh=dh)):
            against = {"L": " against a left-hander", "R": " against a right-hander"}.get(faces, "")
            spots, self.offered = last.order, f"its last lineup{against if last.faced == faces else ''}"
        if not spots:
            has_players = any(not member.placeholder for member in self.members.values())
            self.offered = "the first on its roster" if has_players else ""
            everyone = [m for m in self._batters(()) if m.id not in self._today.elsewhere]
            fielders, rank = assign_positions(everyone, positions), list(self.members)
            spots = [Spot(fielders[at].id if at in fielders else "", 0, at) for at in positions]
            spots = sorted(spots, key=lambda spot: rank.index(spot.player) if spot.player else len(rank))
        pitcher = self.members[self._pitcher]
        order: Order = [
            (pitcher if spot.position == PITCHER else self.members.get(spot.player), spot.position)
            for spot in spots
            if spot.position != (PITCHER if dh else DH)
        ]
        waiting = self._bench([batter.id for batter, _ in order if batter]) if dh and len(order) == 8 else []
        if usual := next((member for member in waiting if places(member)[:1] == [DH]), None):
            order.insert(list(self.members).index(usual.id), (usual, DH))
        return order + [(None, DH) if dh else (pitcher, PITCHER)] * (9 - len(order))

    def _filled(self, order: Order) -> list[Spot]:
        """Give the open positions to batters who have none, and fill the open slots from the bench."""
        order = [
            (None if batter and batter.id == self._pitcher and at not in (PITCHER, DH) else batter, at)
            for batter, at in order
        ]
        resting = {} if self._lineup else self._to_be_replaced(order)
        order = [(None if slot in resting else batter, at) for slot, (batter, at) in enumerate(order, 1)]
        given = [position for _, position in order]
        free = [at for at in _USUAL_ORDER if at not in given][: given.count(None)]
        placed = assign_positions([batter for batter, at in order if batter and not at], free)
        assigned = {member.id: at for at, member in placed.items()}
        playing = [batter.id for batter, _ in order if batter]
        bench = assign_positions(self._bench(playing), [at for batter, at in order if at and not batter])
        spots = []
        for slot, (batter, position) in enumerate(order, 1):
            position = position or (assigned[batter.id] if batter else min({*free} - {*assigned.values()}))
            batter, regular = batter or bench.get(position), resting.get(slot)
            if regular and batter:
                self._fills_in_for[batter.id] = regular.id
                self._notice_stand_in(regular, batter)
            elif regular and not self._profile(regular.id).absent:
                batter = regular  # nobody is left to rest him
            batter = batter or self._placeholder(f"#{slot}", position)
            if not batter.positions:
                self.members[batter.id] = replace(batter, positions=(POSITION_CODES[position],))
            spots.append(Spot(batter.id, slot, position))
        return spots

    def _to_be_replaced(self, order: Order) -> dict[int, Member]:
        """Return the batters of a usual lineup who are passed over today, by slot."""
        batters = enumerate((batter for batter, _ in order), 1)
        return {
            slot: batter
            for slot, batter in batters
            if batter
            and batter.id in self._passed_over
            and batter.id != self._pitcher
            and not self._profile(batter.id).may_bat
        }

    def _bench(self, playing: Sequence[str]) -> list[Member]:
        """Return the batters who can start, and are not yet playing. Any who is out comes last."""
        able = (member for member in self._batters(playing) if member.id not in self._passed_over)
        return sorted(able, key=lambda member: bool(self._profile(member.id).out))

    def _batters(self, playing: Sequence[str]) -> list[Member]:
        busy = self._pitcher, *playing
        return [m for m in self.members.values() if m.id not in busy and places(m) != [PITCHER]]

    def _announce_newcomer(self, name: str) -> None:
        """Announce a new player. Refuse a single unknown word without `+`, as it is probably a slip."""
        members, forced = list(self.members.values()), name.startswith("+")
        if not forced and " " not in name:
            if _is_one_of(name, members):
                raise Refusal(f"{name} is in the lineup twice.")
            hint = did_you_mean(name, (member.name.split()[-1] for member in members))
            raise Refusal(f"{name} is not with {self.roster.name}.{hint} For a new player, write +{name}.")
        hint = "" if forced else did_you_mean(name, (member.name for member in members), cutoff=0.8)
        self.notices.append(f"{name.removeprefix('+')} is new to {self.roster.name}.{hint}")

    def _new(self, name: str, position: int | None, *, placeholder: bool = False) -> Member:
        name = name if placeholder else checked_name(name.removeprefix("+"))
        positions = (POSITION_CODES[position],) if position else ()
        member = Member(new_player_id(name, self._taken), name, positions, placeholder=placeholder)
        self._taken.add(member.id)
        self.members[member.id] = member
        return member

    def _placeholder(self, what: str, position: int) -> Member:
        return self._new(f"{self.roster.name} {what}", position, placeholder=True)

    def _ratings(self, entry: Listed) -> dict[str, Rating]:
        """Return the entry's ratings that these rules use, with a notice for each that is left out."""
        ratings = {}
        for key, value in entry.ratings.items():
            if found := self._system.rating(key):
                key, scale = found
                ratings[key] = scale.checked(value)
                notice = (warning := scale.warning(ratings[key])) and f"{entry.name}: {warning}"
            else:
                names = listed(dict.fromkeys(scale.name for scale in self._system.scales))
                notice = names and f"{key} was left out: these rules use {names}."
            if notice and notice not in self.notices:
                self.notices.append(notice)
        return ratings


def _is_one_of(name: str, members: list[Member]) -> bool:
    try:
        return find_player(name, members) is not None
    except Ambiguous:
        return True


def _member(name: str, members: list[Member], by_letters: bool) -> Member | None:
    """Find the member whom a lineup names. Of two with the very same name, take the first."""
    if name.startswith("+"):
        return None
    same = next((member for member in members if name_words(member.name) == name_words(name)), None)
    return same or (find_player(name, members) if by_letters else None)
