"""A team's ratings and cards as grids of boxes, each of which can be changed by itself."""

from dataclasses import dataclass
from itertools import product

from projections.live.cardset import Card
from projections.render.cardset import axis_label
from projections.reports.cardset import cards_of, cardset_of
from scorebook.actions.rules import Rules, rated_system
from scorebook.entry.rating_rows import key_of
from scorebook.league.bundled import with_sample_ratings
from scorebook.league.league import League
from scorebook.league.roster import Roster
from scorebook.league.transactions import known_roster, member_named
from scorebook.support.words import capitalized
from scorebook.systems.cards.addresses import HANDS
from scorebook.systems.cards.coverage import headings
from scorebook.systems.system import System

_FACTS = {"pos": "His positions, such as SS/2B", "bats": "L, R or S", "throws": "L or R"}


@dataclass(frozen=True)
class RatingsSheet:
    """`columns` says what each means, and `men` has each man's boxes by his id."""

    roster: Roster
    system: System | None
    columns: dict[str, str]
    keyboards: dict[str, str]
    men: dict[str, dict[str, str]]


@dataclass(frozen=True)
class CardSheet:
    """One table of a card. Each row has its label, and the address and the text of each cell."""

    table: str
    title: str
    columns: list[str]
    rows: list[tuple[str, list[tuple[str, str]]]]


def ratings_sheet(league: League, team: str, season: str | None, rules: Rules | None) -> RatingsSheet:
    roster = known_roster(league, team, season)
    system = rated_system(league, rules, roster.season)
    roster = with_sample_ratings(roster, system) if system else roster
    men = {
        key: {"pos": "/".join(man.positions), "bats": man.bats, "throws": man.throws}
        | {name: str(own) for name, own in man.ratings.get(system.dice_game if system else "", {}).items()}
        for key, man in roster.members.items()
    }
    usual = (key_of(scale) for scale in (system.scales if system else ()) if scale.name.lower() not in _FACTS)
    names = dict.fromkeys(
        [*usual, *(name for boxes in men.values() for name in boxes if name.lower() not in _FACTS)]
    )
    scales = {name: found[1] for name in names if system and (found := system.rating(name))}
    columns = _FACTS | {name: scale.meaning for name, scale in scales.items()}
    return RatingsSheet(roster, system, columns, {name: own.keyboard for name, own in scales.items()}, men)


def card_sheets(
    league: League, team: str, player: str, season: str | None, rules: Rules | None
) -> tuple[str, list[CardSheet]]:
    """Return whose cards they are, and each table. With no player, they are the ballpark's and the game's."""
    cardset, roster = cardset_of(league, team, season, rules)
    if not player:
        return f"{roster.title}: the ballpark and the shared charts", list(
            map(_sheet, cardset.shared.values())
        )
    member = member_named(roster, player)
    man = next(man for man in cardset.men(roster) if man.member.id == member.id)
    return f"{member.name}, {roster.title}", list(map(_sheet, cards_of(man)))


def _sheet(card: Card) -> CardSheet:
    axes = headings(card.table, card.addresses)
    columns = list(product(HANDS if card.table.by_hand else ("",), axes[0] if axes[1:] else [""]))
    rows = []
    for row in axes[-1] if axes else [""]:
        addresses = (" ".join(filter(None, (*column, row))) for column in columns)
        rows.append((axis_label(row), [(address, card.says(address) or "") for address in addresses]))
    labels = [" ".join(filter(None, (hand, axis_label(column)))) or "Says" for hand, column in columns]
    return CardSheet(card.table.name, capitalized(card.table.title), labels, rows)
