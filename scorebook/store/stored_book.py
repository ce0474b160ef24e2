"""An open book: its stored games, and the clock and dice that writing to it needs."""

import re
import secrets
from collections.abc import Callable
from copy import copy
from datetime import UTC, date, datetime
from functools import lru_cache
from pathlib import Path
from typing import Self

from scorebook.game.events import Stamp
from scorebook.game.history import History
from scorebook.refusals import Missing, Refusal, Remedy
from scorebook.store import open_store
from scorebook.store.sealing import GAME_STREAM, NO_HASH, Sealed, check_chain, games_among, unseal
from scorebook.support.progress import Progress, no_progress
from scorebook.support.words import printable
from scorebook.systems.dice import Die

SCORER = "scorer"  # the seat of someone who enters lines for both teams


def _fair_roll(die: Die) -> int:
    return secrets.choice(die.faces)


def _now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


class StoredBook:
    """What every action and report is given. `location` is a file, or a postgresql:// address.

    Threads may share one.
    """

    def __init__(
        self,
        location: Path | str,
        *,
        tables: Path | None = None,
        clock: Callable[[], datetime] = _now,
        roller: Callable[[Die], int] = _fair_roll,
        games_in_hand: int = 1,
        progress: Progress = no_progress,
    ) -> None:
        self.location, self.store = location, open_store(location)
        self.name, self.tables_path = self.store.name, tables or self.store.tables_path
        self._clock, self.roller, self.progress = clock, roller, progress
        self.is_a_rehearsal = False
        self.keep_in_hand(games_in_hand)

    def for_one_task(self, progress: Progress, *, rehearsal: bool = False) -> Self:
        """The same open book, with its own progress.

        In a `rehearsal`, a change to the league is only reported.
        """
        own = copy(self)
        own.progress, own.is_a_rehearsal = progress, rehearsal
        return own

    def keep_in_hand(self, games: int) -> None:
        """So many games stay folded, so that a line reads only the events that are new."""
        self._cache: Callable[[str], list[History]] = lru_cache(games)(lambda game: [])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.store.close()

    def has(self, game: str) -> bool:
        return self.store.has(GAME_STREAM + printable(game))

    def latest(self) -> str | None:
        """The game that was last written to."""
        stream = self.store.latest(GAME_STREAM)
        return stream and stream.removeprefix(GAME_STREAM)

    def games(self) -> list[str]:
        """In the order they were started."""
        return games_among(self.store.streams_since(0))

    def history(self, game: str) -> History:
        """The game as it stands. One whose hash chain is broken is refused."""
        known = next(iter(self._cache(game)), None)
        version, previous = (known.version, known.last_hash) if known else (0, NO_HASH)
        if sealed := self.store.read(GAME_STREAM + printable(game), after=version):
            check_chain(sealed, version, previous)
            entries, last_hash = [unseal(event) for event in sealed], sealed[-1].hash
            known = known.then(entries, last_hash) if known else History.of(entries, last_hash)
            self._cache(game)[:] = [known]
        if known is None:
            raise self._no_game(game)
        return known

    def history_at(self, game: str, at: str | None) -> History:
        """The game after a play such as `12`, or as the book had it at a version such as `v56`."""
        history = self.history(game)
        if not (match := re.fullmatch("v([0-9]{1,9})", (at or "").lower())):
            return history if at is None else history.through(at.lower())
        version = int(match[1])
        if not 0 < version <= history.version:
            raise Refusal(f"Game {game} has versions 1 to {history.version}, and not {version}.")
        while version < history.version and history.raw[version].stamp.part:
            version += 1  # a line is never seen in part
        return History.of(history.raw[:version], self.sealed(game)[version - 1].hash)

    def sealed(self, game: str) -> list[Sealed]:
        """A game's events as they are stored, unchecked."""
        if events := self.store.read(GAME_STREAM + printable(game)):
            return events
        raise self._no_game(game)

    def remember(self, history: History) -> None:
        """Keeps a game that has just been written to, so that it need not be read back."""
        self._cache(history.id)[:] = [history]

    def today(self) -> date:
        return self._clock().astimezone().date()

    def stamp(self, seat: str, line: str, command: str | None = None) -> Stamp:
        return Stamp(
            at=self._clock(),
            seat=printable(seat),
            line=printable(line).strip(),
            command=printable(command or secrets.token_hex(8)),
        )

    def _no_game(self, game: str) -> Refusal:
        return Missing(f"There is no game {game} in {self.name}.", remedy=Remedy.LIST_GAMES)
