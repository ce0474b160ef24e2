import pytest

from scorebook.book import Book
from tests.helpers import postgres

pytest_plugins = [
    f"tests.helpers.{name}"
    for name in (
        "commands",
        "league_commands",
        "mail",
        "old_files",
        "quick_commands",
        "saved_files",
        "service",
    )
]
pytest.register_assert_rewrite("tests.helpers.fuzzing", "tests.helpers.retrosheet_readers")


@pytest.fixture(scope="session")
def postgres_cluster():
    with postgres.cluster() as url:
        yield url


@pytest.fixture
def postgres_book(postgres_cluster, tmp_path, monkeypatch):
    """The address of an empty database. Its derived tables stay out of the user's cache."""
    monkeypatch.setenv("SCOREBOOK_TABLES", str(tmp_path / "postgres.tables"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    with postgres.database(postgres_cluster) as url:
        yield url


@pytest.fixture
def book(tmp_path):
    with Book(tmp_path / "book.db") as book:
        yield book
