"""The two fictional teams, with the sample ratings that each dice game has for them."""

import csv
import tomllib
from contextlib import suppress
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import Any

from scorebook.baseball.team import Rating, new_player_id
from scorebook.league.events import Member
from scorebook.league.roster import Roster, rated
from scorebook.refusals import Refusal
from scorebook.support.words import folded
from scorebook.systems.system import System

BUNDLED = {"otters": "Harbor Otters", "foxes": "Mesa Foxes"}


def bundled_roster(team: str, season: str | None) -> Roster | None:
    key = next((key for key, full in BUNDLED.items() if folded(team) in (key, folded(full))), None)
    if key is None:
        return None
    lines = (files(__package__) / f"{key}.txt").read_text("utf-8").splitlines()
    places = (line.rsplit(maxsplit=1) for line in lines)
    members = (Member(new_player_id(name, ()), name, (position,)) for name, position in places)
    return Roster(key, BUNDLED[key], season, {member.id: member for member in members})


def is_a_sample(roster: Roster) -> bool:
    """Whether a roster is a bundled team's, and not somebody's own team of the same name."""
    sample = bundled_roster(roster.team, None)
    return sample is not None and not sample.members.keys().isdisjoint(roster.members)


def with_sample_ratings(roster: Roster, system: System) -> Roster:
    """Add the sample ratings to a bundled team's roster, keeping any ratings that it already has."""
    members = dict(roster.members)
    for key, ratings in _sample_ratings(system).items() if roster.team in BUNDLED else ():
        if member := members.get(key):
            own = member.ratings.get(system.dice_game, {})
            members[key] = rated(member, system.dice_game, {**ratings, **own})
    return replace(roster, members=members)


def _sample_ratings(system: System) -> dict[str, dict[str, Rating]]:
    """A dice system's ratings for the bundled players, by player id."""
    file = files(system.package) / "sample-ratings.csv"
    ratings = {
        new_player_id(row["name"], ()): {
            found[0]: found[1].checked(int(text) if text.lstrip("+-").isdigit() else text)
            for key, text in row.items()
            if text and (found := system.rating(key))
        }
        for row in csv.DictReader(file.read_text("utf-8").splitlines() if file.is_file() else ())
    }
    for player, cards in sample_cards(system.dice_game).items():
        for key, value in (pair for card in cards for pair in card.get("ratings", {}).items()):
            with suppress(Refusal):  # an edited copy of the definition may have no use for it
                if found := system.rating(key):
                    ratings.setdefault(player, {})[found[0]] = found[1].checked(value)
    return ratings


@cache
def sample_cards(dice_game: str) -> dict[str, list[dict[str, Any]]]:
    """A shipped definition's sample cards, by the id of each player or park that has them."""
    file = files("scorebook.systems") / "games" / "samples" / f"{dice_game}.toml"
    found: dict[str, list[dict[str, Any]]] = {}
    for card in tomllib.loads(file.read_text("utf-8"))["cards"] if file.is_file() else ():
        for name in card["for"]:
            found.setdefault(new_player_id(name, ()), []).append(card)
    return found
