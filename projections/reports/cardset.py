"""The report of a team's cards: what they say, how much of them is known, and what they should produce."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from projections.live.cardset import BATTING, PITCHING, UNKNOWN, Card, CardSet, Man, averages
from projections.render.cardset import Owned, card_document, known_text, lines_table, sheet_table
from projections.render.document import Document, Heading, Paragraph
from projections.reports.report import Report
from scorebook.actions.rules import Rules, chosen_rules
from scorebook.baseball.team import Rating
from scorebook.files.card_file_cells import unknown_mark
from scorebook.league.bundled import BUNDLED, with_sample_ratings
from scorebook.league.cards import park_cards, rules_with_cards, shared_charts
from scorebook.league.league import League
from scorebook.league.next_game import played_in
from scorebook.league.roster import Roster
from scorebook.league.transactions import known_roster, member_named
from scorebook.store.stored_book import StoredBook
from scorebook.support.words import folded, listed
from scorebook.systems.cards.at_bat import GAME, PARK

PLATE_APPEARANCES = 600
OPPONENTS = 5  # for one man; a whole team faces one, since each matchup is worked out roll by roll

_NOT_PLAYERS = {"park": PARK, "ballpark": PARK, "charts": GAME}
_OPPOSITE = {BATTING: PITCHING, PITCHING: BATTING}
_TITLES = {BATTING: "Batters", PITCHING: "Pitchers"}


def cardset_report(
    book: StoredBook,
    team: str,
    player: str | None = None,
    *,
    season: str | None = None,
    rules: Rules | None = None,
    against: str | None = None,
) -> Report:
    """A line for each man, or one man's cards. `player` may also be `ballpark` or `charts`."""
    cardset, roster = cardset_of(league := League(book), team, season, rules)
    system, season = cardset.system, roster.season
    owner = _NOT_PLAYERS.get(folded(player or ""))
    if (
        player
        and folded(player) == PARK
        and any(PARK in folded(m.name).split() for m in roster.members.values())
    ):
        owner = None  # a man of that name comes first
    men = [] if owner else cardset.men(roster)
    if player and not owner:
        men = [man for man in men if man.member.id == member_named(roster, player).id]
    shared = [card for card in cardset.shared.values() if not player or card.table.owner == owner]
    teams = [[known_roster(league, against, season)]] if against else [_others(league, roster), [roster]]
    teams = [[with_sample_ratings(own, system) for own in some] for some in teams]

    @cache
    def model() -> dict[str, Any]:
        roles = dict.fromkeys(role for role in _TITLES for man in men if role in man.roles)
        most, real = OPPONENTS if player else 1, league.real_record(league.settings(season).replay_of)
        faced = {role: cardset.opponents(_OPPOSITE[role], teams, most, real) for role in roles}
        parts, lines = [(man, role) for role in roles for man in men if role in man.roles], []
        with book.progress("Working out the odds", len(parts)) as advance:
            for man, role in parts:
                lines.append(_line(cardset, man, role, faced[role]))
                advance(1)
        return {
            "team": roster.team,
            "season": season,
            "rules": system.name,
            "opponents": {role: [_who(man) for man in own] for role, own in faced.items()},
            "lines": lines,
            "cards": [
                *(_card(card, man.member.id) for man in men for card in cards_of(man)),
                *(_card(card, "") for card in shared),
            ],
            "ratings_lacking": list(cardset.lacking),
            "faults": list(cardset.faults),
        }

    def document() -> Document:
        whose = {PARK: f"The ballpark of {roster.title}", GAME: "The shared charts"}.get(owner or "")
        whose = whose or (f"{men[0].member.name}, {roster.title}" if player else roster.title)
        blocks: Document = [Heading(f"{whose}: {system.title}")]
        if owner:
            cards = [block for card in shared for block in card_document(card)]
            return blocks + (cards or [Paragraph([f"{system.title} has no such tables."])])
        if player:
            ratings = " ".join(f"{key}={value}" for key, value in men[0].ratings.items())
            blocks += [Paragraph([ratings])] if ratings else []
            blocks += (block for card in cards_of(men[0]) for block in card_document(card))
        return blocks + _expected(model(), shared)

    return Report(document, model, lambda: sheet_table(list(_owned(cardset, men, shared, owner))))


def cardset_of(league: League, team: str, season: str | None, rules: Rules | None) -> tuple[CardSet, Roster]:
    """Return the cards that a team plays with, and its roster."""
    if season and not league.rosters(season):  # a real season stands for its replay, which has the cards
        season = played_in(league, season)
    book, roster = league.book, known_roster(league, team, season)
    assert book is not None
    season = roster.season
    system = rules_with_cards(league, chosen_rules(league, rules, season) if rules else None, roster, season)
    settings = league.settings(season)
    parks = [roster.cards, *park_cards(book, roster.team, season)]
    options = settings.options if settings.rules == system.name else {}
    cardset = CardSet(system, roster, parks, shared_charts(book, system.dice_game), options)
    return cardset, with_sample_ratings(roster, system)


def _others(league: League, roster: Roster) -> list[Roster]:
    """Return the season's other teams. The bundled teams are each other's opponents."""
    others = {own.team: own for own in league.rosters(roster.season)}
    for team in BUNDLED if roster.team in BUNDLED else ():
        others.setdefault(team, known_roster(league, team, roster.season))
    return [own for team, own in others.items() if team != roster.team]


def cards_of(man: Man) -> list[Card]:
    """Return the tables for his part in the game, and any other that he has cells of."""
    return [card for card in man.cards.values() if card.table.owner in man.roles or card.sources[0]]


def _who(man: Man) -> dict[str, str]:
    return {"id": man.member.id, "name": man.member.name, "team": man.team.name}


def _card(card: Card, player: str) -> dict[str, Any]:
    whose = {"player": player or None, "table": card.table.name, "owner": card.table.owner}
    return {**whose, "known": card.known, "size": card.size, "cells": card.cells}


def _line(cardset: CardSet, man: Man, role: str, opponents: Sequence[Man]) -> dict[str, Any]:
    shares, cards = cardset.expected(man, role, opponents), man.cards_as(role)
    sizes = [card.size for card in cards if card.size is not None]
    return {
        **_who(man),
        "role": role,
        "known": sum(card.known for card in cards),
        "cells": sum(sizes) if len(sizes) == len(cards) else None,
        "per_600": {name: float(PLATE_APPEARANCES * share) for name, share in shares.items()},
        **averages(shares),
    }


def _expected(model: dict[str, Any], shared: Sequence[Card]) -> Document:
    document: Document = []
    for role, opponents in model["opponents"].items():
        faced = listed(f"{man['name']} ({man['team']})" for man in opponents) or "nobody whose card is known"
        document.append(Heading(f"For each {PLATE_APPEARANCES} plate appearances against {faced}", 2))
        document.append(lines_table(_TITLES[role], [line for line in model["lines"] if line["role"] == role]))
    notes = ["The bases are empty, the pitcher is fresh, and no chart has changed a result."]
    if any(line["per_600"][UNKNOWN] for line in model["lines"]):
        notes.append("Under ? are those that need an unknown cell or rating. The averages leave them out.")
    if model["ratings_lacking"]:
        notes.append(f"Ratings that are lacking: {listed(model['ratings_lacking'])}.")
    notes += model["faults"][:5]
    if counts := [
        f"{card.table.title} {known_text(card.known, card.size)}" for card in shared if card.size != 1
    ]:
        notes.append(f"Other cells known: {listed(counts)}.")
    return [*document, Paragraph(notes)]


def _owned(
    cardset: CardSet, men: Sequence[Man], shared: Sequence[Card], owner: str | None
) -> Iterator[Owned]:
    """Yield the cards of the sheet. Shared charts are no team's, so they are there only when asked for."""
    assert cardset.system.at_bat is not None
    codes = [*cardset.system.at_bat.codes]
    for man in men:
        member = man.member
        facts: dict[str, Rating] = {
            "pos": "/".join(member.positions),
            "bats": member.bats,
            "throws": member.throws,
        }
        facts |= {
            f"{key} rating": own
            for key, own in member.ratings.get(cardset.system.dice_game, {}).items()
            if key in man.ratings
        }
        for card in cards_of(man):
            yield Owned(card, member.id, member.name, facts, unknown_mark(card.table, codes))
            facts = {}
    for card in shared:
        if card.table.owner == PARK or owner == GAME:
            yield Owned(
                card, "", "ballpark" if card.table.owner == PARK else "", {}, unknown_mark(card.table, codes)
            )
