"""The service's access tokens, kept as hashes. They are not events and get deleted, so this is plain SQL."""

import json
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum
from hashlib import sha256

from scorebook.refusals import Missing
from scorebook.store import Store

_TABLE = """CREATE TABLE IF NOT EXISTS scorebook_tokens
    (id TEXT PRIMARY KEY, hash TEXT NOT NULL UNIQUE, seat TEXT NOT NULL, game TEXT, made TEXT NOT NULL)"""
_LINKS = "SELECT hash, id, seat, game, made FROM scorebook_tokens"


class Seat(StrEnum):
    OWNER = "owner"
    AWAY = "away"
    HOME = "home"
    SPECTATOR = "spectator"
    MANAGER = "manager"  # of one team, in every game of a season


GAME_SEATS = (Seat.AWAY, Seat.HOME, Seat.SPECTATOR)


@dataclass(frozen=True)
class Link:
    """A token's seat and game. `id` is safe to show, and the owner's link has no game.

    A manager's link has a season and a team in place of a game.
    """

    id: str
    seat: Seat
    game: str | None
    made: str
    season: str | None = None
    team: str | None = None


class Links:
    def __init__(self, store: Store) -> None:
        self._store, self._is_made = store, False

    def issue(
        self, seat: Seat, game: str | None = None, *, season: str | None = None, team: str | None = None
    ) -> tuple[Link, str]:
        """Returns a new link and its token, which is not stored and so cannot be shown again."""
        link = Link(secrets.token_hex(4), seat, game, f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}", season, team)
        token = secrets.token_urlsafe(24)
        values = (
            link.id,
            _hashed(token),
            seat.value,
            json.dumps([season, team]) if seat is Seat.MANAGER else game,
            link.made,
        )
        if not self._has_table():
            self._store.execute(_TABLE)
        self._store.execute("INSERT INTO scorebook_tokens VALUES (?, ?, ?, ?, ?)", *values)
        return link, token

    def find(self, token: str) -> Link | None:
        return next(iter(self.find_all([token]).values()), None)

    def find_all(self, tokens: Sequence[str]) -> dict[str, Link]:
        """Returns the link of each token that is still good, in their order."""
        hashes = {token: _hashed(token) for token in tokens}
        found = (
            self._where(f"WHERE hash IN ({', '.join('?' * len(hashes))})", *hashes.values()) if hashes else {}
        )
        return {token: found[own] for token, own in hashes.items() if own in found}

    def all(self, game: str | None = None) -> list[Link]:
        return [link for link in self._where("ORDER BY made, seat").values() if game in (None, link.game)]

    def fingerprint(self) -> object:
        """Something that changes whenever a link is made or revoked."""
        every = f"SELECT {self._store.JOIN_TEXTS}(id, ' ') FROM scorebook_tokens"
        return _hashed(self._store.query(every)[0][0] or "") if self._has_table() else None

    def revoke(self, *ids: str) -> None:
        known = {link.id for link in self.all()}
        if unknown := [link_id for link_id in ids if link_id not in known]:
            raise Missing(f"There is no link {unknown[0]}.")
        for link_id in ids:
            self._store.execute("DELETE FROM scorebook_tokens WHERE id = ?", link_id)

    def _has_table(self) -> bool:
        """Whether the token table exists. Only `issue` makes it, so that reading never writes."""
        self._is_made = self._is_made or self._store.has_table("scorebook_tokens")
        return self._is_made

    def _where(self, clause: str, *values: object) -> dict[str, Link]:
        """Returns links by the hashes of their tokens."""
        rows = self._store.query(f"{_LINKS} {clause}", *values) if self._has_table() else []
        return {
            hashed: Link(link_id, Seat(seat), None, made, *json.loads(of))
            if seat == Seat.MANAGER
            else Link(link_id, Seat(seat), of, made)
            for hashed, link_id, seat, of, made in rows
        }


def _hashed(token: str) -> str:
    """Returns a token's SHA-256. It has 192 random bits, so a slow hash would add nothing."""
    return sha256(token.encode(errors="replace")).hexdigest()
