"""What a book is to each of its seasons. That is no part of a season's history, so it is not an event."""

from enum import StrEnum

from scorebook.store.log import Store

_TABLE = "CREATE TABLE IF NOT EXISTS scorebook_roles (season TEXT PRIMARY KEY, role TEXT NOT NULL)"
_SET = "INSERT INTO scorebook_roles VALUES (?, ?) ON CONFLICT (season) DO UPDATE SET role = excluded.role"


class BookRole(StrEnum):
    COMMISSIONER = "commissioner"  # the season began here
    MANAGER = "manager"  # it was sent here by the commissioner
    COPY = "copy"  # it came with a whole book, so this may be either


def roles_in(store: Store) -> dict[str, BookRole]:
    """Returns the book's role by season. In any season that is not listed, it is the commissioner's."""
    has_any = store.has_table("scorebook_roles")
    rows = store.query("SELECT season, role FROM scorebook_roles") if has_any else []
    return {season: BookRole(role) for season, role in rows}


def set_role(store: Store, season: str, role: BookRole) -> None:
    store.execute(_TABLE)
    store.execute(_SET, season, role.value)
