"""One game to simulate, with all that a worker process needs to play it and get it ready to be stored."""

from collections.abc import Mapping, Sequence
from functools import cache
from random import Random
from typing import NamedTuple

from scorebook.baseball.field import Side
from scorebook.game.events import GameStarted, Owner, Stamp
from scorebook.league.cards import card_sources, first_known
from scorebook.league.events import Cards
from scorebook.refusals import about
from scorebook.simulation.autoplay import Autoplay
from scorebook.store.derived import DerivedTables, Rows
from scorebook.store.sealing import GAME_STREAM, NO_HASH, BareSealed, seal
from scorebook.systems.cards.addresses import Cells


class Job(NamedTuple):
    start: GameStarted
    stamp: Stamp
    seed: str
    players: Mapping[str, Cards]
    parks: Sequence[Cards]
    charts: Cards


class Played(NamedTuple):
    events: list[BareSealed]
    rows: list[Rows]  # for each of the derived tables


def play(tables: Sequence[DerivedTables], job: Job) -> Played:
    start, dice = job.start, Random(job.seed)
    system = start.system
    assert system.at_bat is not None
    cards = system.at_bat.tables

    @cache
    def sources(owner: Owner, table: str) -> list[Cells]:
        team = start.away if owner.side is Side.AWAY else start.home
        kept = {"player": [job.players.get(owner.player, {})], "park": job.parks, "game": [job.charts]}
        return [
            own for own in card_sources(kept[owner.kind], system, cards[table], team.id, owner.player) if own
        ]

    def cell(owner: Owner, table: str, address: str) -> str | None:
        return first_known(cards[table], sources(owner, table), address) or cards[table].default

    with about(f"{start.away.name} at {start.home.name}, {start.date}"):
        # Only `random` is promised to give the same numbers in every version of Python.
        history = Autoplay(
            start, job.stamp, cell, lambda die: die.faces[int(dice.random() * die.sides)]
        ).history()
    sealed = seal(GAME_STREAM + start.game, history.raw, NO_HASH)
    return Played([event[:] for event in sealed], [own.rows_of(history) for own in tables])
