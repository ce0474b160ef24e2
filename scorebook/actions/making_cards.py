"""Making a season's cards for percentile, from a real season in the book or from totals."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from scorebook.actions.league_action import league_action
from scorebook.actions.receipts import Receipt
from scorebook.baseball.team import checked_name
from scorebook.files.file import File
from scorebook.files.real_totals import read_real_totals
from scorebook.league.events import Member
from scorebook.league.league import League
from scorebook.league.next_game import is_real_season, played_in
from scorebook.league.real_ids import real_ids
from scorebook.league.roster import Roster, name_words
from scorebook.league.team_names import season_called
from scorebook.league.teams import new_season, teams_called
from scorebook.making.cards import GAME, Line, made_cards
from scorebook.making.from_plays import sample_of_plays
from scorebook.making.from_totals import sample_of_totals
from scorebook.making.sample import Sample
from scorebook.refusals import Notice, Refusal, Remedy, WrongCall
from scorebook.support.words import counted
from scorebook.systems import find_system
from scorebook.systems.options import read_options


@dataclass(frozen=True)
class MadeCards(Receipt):
    """`id` is the season that has the cards. `lines` set what each should give beside the real figures."""

    lines: list[Line] = field(default_factory=list, repr=False)


@league_action
def make_cards(
    league: League,
    season: str,
    *,
    replay_of: str | None = None,
    totals: Sequence[File] = (),
    year: int | None = None,
    team: str | None = None,
    sheet: str | None = None,
) -> MadeCards:
    """Gives everyone his cards and ratings, and puts him on a roster. A real season stands for its replay.

    `year`, `team` and `sheet` are for `totals`: which rows to read, and the team of rows that name none.
    """
    if not totals and (year or team or sheet):
        raise WrongCall("A year, a team or a sheet goes with files of totals.")
    seasons = league.seasons()
    season, real = _seasons(league, checked_name(season), replay_of)
    if totals:
        sample = sample_of_totals(read_real_totals(list(totals), year, team, sheet))
    elif real and any(game.imported and game.stage == "regular" for game in league.games(real)):
        sample = sample_of_plays(league, real)
    else:
        why = f"Season {real} has no play-by-play." if real else f"Season {season} replays no real season."
        raise Refusal(f"{why} Import a season's event files, or give its totals.", remedy=Remedy.MAKE_CARDS)
    members, lines = made_cards(sample)
    notices = [] if season in seasons else [new_season(season, [])]
    notices += sample.notices + _set_up(league, season, real) + _unknown_hands(sample)
    places = _sign(league, season, sample, members)
    lines = [replace(line, team=places[line.player].team) for line in lines]
    teams = counted(len({roster.team for roster in places.values()}), "team")
    summary = f"Season {season} has {GAME} cards for {counted(len(members), 'player')} on {teams}."
    return MadeCards(summary, notices, season, lines)


def _seasons(league: League, season: str, replay_of: str | None) -> tuple[str, str | None]:
    """Return the season that gets the cards, and the real one that it replays, if any."""
    if is_real_season(league, season):
        if replay_of not in (None, season):
            raise Refusal(f"Season {season} holds real games. Give the replay a season of its own.")
        return played_in(league, season), season
    return season, season_called(replay_of, league.seasons()) if replay_of else league.settings(
        season
    ).replay_of


def _set_up(league: League, season: str, real: str | None) -> list[str]:
    """Make it a replay, and give it these rules unless it has others."""
    assert league.book is not None
    settings, system = league.settings(season), find_system(GAME)
    league.change_settings(season, replay_of=real)
    if settings.rules is None:
        regular = (
            [game for game in league.games(real) if game.imported and game.stage == "regular"] if real else []
        )
        placed = any(league.book.history(game.id).game.state.format.placed_runner for game in regular[:1])
        options = read_options(["placed_runner=true"] if placed else [], system.options, settings.options)
        league.change_settings(season, rules=GAME, definition=system.definition, options=options)
    elif settings.rules != GAME:
        text = f"Season {season} is played by {settings.rules} rules. To use the cards, set them to {GAME}."
        return [Notice(text, Remedy.SET_SEASON)]
    return []


def _unknown_hands(sample: Sample) -> list[str]:
    regulars = [man for man in sample.men.values() if man.starts or man.total("batting") > 50]
    if unknown := sum(not (man.member.throws if man.starts else man.member.bats) for man in regulars):
        return [
            f"The hand of {counted(unknown, 'regular')} is not known, and is taken to be the right. "
            "Retrosheet's roster files have hands, if they are imported with the games, and so has "
            "Lahman's table of people."
        ]
    return []


def _sign(league: League, season: str, sample: Sample, members: dict[str, Member]) -> dict[str, Roster]:
    """Give each man his cards on whichever roster has him, or else sign him. Return each one's roster."""
    real = league.real_record(league.settings(season).replay_of)
    signed: dict[object, tuple[Roster, Member]] = {}
    for roster in league.rosters(season):
        ids = real_ids(roster.members.values(), real, roster.team)
        for member in roster.members.values():
            for key in (member.id, ids.get(member.id), (roster.team, *name_words(member.name))):
                signed[key] = roster, member
    called, places, taken = teams_called(league, season), {}, set()
    for key, made in members.items():
        own = sample.men[key].team
        team = own if sample.matchups else called(own).id
        found = signed.get(key) or signed.get((team, *name_words(made.name)))
        if found and found[1].id not in taken and (found[1].id == key or found[1].id not in members):
            roster, known = found
            made = replace(
                known,
                positions=known.positions or made.positions,
                bats=known.bats or made.bats,
                throws=known.throws or made.throws,
                ratings={**known.ratings, **made.ratings},
                cards={**known.cards, **made.cards},
                real=made.real or known.real,
            )
        else:
            roster = Roster(team, sample.teams[own] if sample.matchups else called(own).name)
        places[key] = league.opened(roster.team, roster.name, season)
        league.sign(places[key], made)
        taken.add(made.id)
    return places
