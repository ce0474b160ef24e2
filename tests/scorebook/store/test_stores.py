"""What both stores promise, on a SQLite file and on a real PostgreSQL."""

import os
import sqlite3
from contextlib import closing
from functools import partial
from urllib.parse import urlsplit

import pytest

from scorebook.actions.new_game import NewGame
from scorebook.book import Book
from scorebook.refusals import BadBook, Stale
from scorebook.store import is_postgres, open_store
from scorebook.store.links import Links, Seat
from scorebook.store.sealing import NO_HASH, Sealed, check_chain, link
from tests.helpers import postgres
from tests.helpers.racing import at_once
from tests.helpers.servers import free_port


@pytest.fixture(params=["sqlite", "postgres"])
def location(request, tmp_path):
    return tmp_path / "book.db" if request.param == "sqlite" else request.getfixturevalue("postgres_book")


@pytest.fixture
def store(location):
    with closing(open_store(location)) as store:
        yield store


def event(stream, version, body=b"{}"):
    return Sealed(stream, version, "noted.1", body, "0" * 64)


def sql(location, statement):
    if is_postgres(location):
        return postgres.sql(location, statement.replace("EVENTS", "scorebook_events"))
    with closing(sqlite3.connect(location)) as connection, connection:
        return connection.execute(statement.replace("EVENTS", "stored_events")).fetchall()


def test_reading_makes_nothing(store, location):
    assert (store.read("game/a"), store.has("game/a"), store.latest("game/")) == ([], False, None)
    assert (store.last_position(), store.since(0, 9), store.streams_since(0)) == (0, [], [])
    assert (store.streams("game/"), store.faults(), Links(store).all()) == ([], [], [])
    assert store.read_many(["game/a"]) == {"game/a": []}
    if is_postgres(location):
        assert sql(location, "SELECT * FROM pg_tables WHERE schemaname = 'public'") == []
    else:
        assert not location.exists()


def test_events_come_back_byte_for_byte_and_in_order(store):
    names = ["game/b", "game/Å-雨", "gamer/x", "game/B"]
    events = [*(event(name, 1) for name in names), event("game/b", 2, '{"a":  "ñ\\u0000%s?"}'.encode())]
    store.append(events[:4])
    middle = store.last_position()
    store.append(events[4:])
    assert (store.read("game/b"), store.read("game/b", after=1)) == ([events[0], events[4]], [events[4]])
    assert [found for _, found in store.since(0, 4)] == events[:4]
    assert store.since(middle, 9) == [(store.last_position(), events[4])]
    assert (store.streams_since(0), store.streams_since(middle)) == (names, ["game/b"])
    assert (store.streams("game/"), store.latest("game/")) == (["game/Å-雨", "game/B", "game/b"], "game/b")


def test_a_row_holds_the_hash_and_then_the_body(store, location):
    store.append([event("game/a", 1, b'{"a": 1}')])
    rows = sql(location, "SELECT originator_id, originator_version, topic, state FROM EVENTS")
    assert rows == [("game/a", 1, "noted.1", b'{"hash":"' + b"0" * 64 + b'","body":{"a": 1}}')]


def test_many_streams_are_read_at_once_in_the_order_asked(store):
    names = [*(f"game/{number}" for number in range(50)), "game/Å-雨", "game/'?%s"]
    for version in range(1, 12):
        store.append([event(name, version, name.encode()) for name in (*names, "game/other")])
    asked = ["game/none", *reversed(names)]
    assert list(store.read_many(asked).items()) == [(name, store.read(name)) for name in asked]
    assert [found.version for found in store.read_many(["game/1", "game/1"])["game/1"]] == list(range(1, 12))
    assert (store.read_many(["game/none"]), store.read_many([])) == ({"game/none": []}, {})


@pytest.mark.parametrize("change", ["state = NULL", "state = 'text'", "topic = NULL"])
def test_a_tampered_row_is_read_so_that_the_hash_check_can_name_it(store, location, change):
    store.append([Sealed("game/a", 1, "noted.1", b"{}", link(NO_HASH, "game/a", 1, "noted.1", b"{}"))])
    check_chain(store.read("game/a"))
    sql(location, "DROP TRIGGER append_only ON EVENTS" if is_postgres(location) else "DROP TRIGGER no_update")
    sql(location, f"UPDATE EVENTS SET {change}")
    in_order = [found for _, found in store.since(0, 9)]
    for events in (store.read("game/a"), store.read_many(["game/a"])["game/a"], in_order):
        with pytest.raises(BadBook, match="Event 1 of game/a does not match its hash"):
            check_chain(events)


@pytest.mark.parametrize("prefix", ["", "SCOREBOOK_"])
def test_eventsourcing_settings_in_the_environment_have_no_effect(location, prefix, tmp_path, monkeypatch):
    settings = {
        "SQLITE_DBNAME": str(tmp_path / "other.db"),
        "CIPHER_KEY": "not a key",
        "PERSISTENCE_MODULE": "eventsourcing.popo",
        "APPLICATION_RECORDER_TOPIC": "no.such:Recorder",
        "TRANSCODER_TOPIC": "no.such:Transcoder",
        "IS_SNAPSHOTTING_ENABLED": "perhaps",
    }
    for name, value in settings.items():
        monkeypatch.setenv(prefix + name, value)
    with closing(open_store(location)) as store:
        store.append([event("game/a", 1)])
        assert store.read("game/a") == [event("game/a", 1)]
    assert sql(location, "SELECT state FROM EVENTS") == [(b'{"hash":"' + b"0" * 64 + b'","body":{}}',)]
    assert not (tmp_path / "other.db").exists()


def test_every_write_is_synced_even_where_sqlite_would_not_by_default(tmp_path, monkeypatch):
    connect, synced = sqlite3.connect, []

    class Unsynced(sqlite3.Connection):
        def __init__(self, *arguments, **options):
            super().__init__(*arguments, **options)
            self.execute("PRAGMA synchronous = OFF")

        def commit(self):
            synced.append(self.execute("PRAGMA synchronous").fetchone()[0] == 2)
            super().commit()

    monkeypatch.setattr(sqlite3, "connect", partial(connect, factory=Unsynced))
    for version in (1, 2):  # a new book, then one that is opened again
        with closing(open_store(tmp_path / "book.db")) as store:
            store.read("game/a")
            store.append([event("game/a", version)])
            store.execute("CREATE TABLE IF NOT EXISTS notes (text)")
    assert synced == [True] * 4


def test_the_settings_in_an_address_reach_the_pooled_connections(postgres_book):
    url = urlsplit(postgres_book)._replace(query="application_name=league").geturl()
    with closing(open_store(url)) as store:
        store.append([event("game/a", 1)])
        assert store.query("SHOW application_name") == [("league",)]


def test_an_append_is_whole_or_nothing(store):
    store.append([event("game/a", 1)])
    for wrong in (event("game/a", 1), event("game/a", 3), event("game/c", 2)):
        with pytest.raises(Stale):
            store.append([event("game/b", 1), wrong])
    assert store.streams_since(0) == ["game/a"]


def test_the_database_itself_refuses_updates_deletes_and_gaps(store, location):
    events = [event("game/a", 1), event("game/a", 2)]
    store.append(events)
    insert = (
        "INSERT INTO EVENTS (originator_id, originator_version, topic, state) VALUES ('game/a', {}, '', '')"
    )
    for statement in [
        "UPDATE EVENTS SET topic = 'x'",
        "DELETE FROM EVENTS WHERE originator_version = 2",
        "TRUNCATE EVENTS" if is_postgres(location) else "DELETE FROM EVENTS",
        insert.format(4),
        insert.format(2) + " ON CONFLICT (originator_id, originator_version) DO UPDATE SET topic = 'x'",
    ]:
        with pytest.raises(Exception, match=r"append-only|out of sequence"):
            sql(location, statement)
    assert (store.read("game/a"), store.faults()) == (events, [])
    sql(location, "DROP TRIGGER in_order ON EVENTS" if is_postgres(location) else "DROP TRIGGER in_order")
    assert "triggers" in store.faults()[0]


@pytest.mark.parametrize("shared", [False, True], ids=["own books", "one book"])
@pytest.mark.slow
def test_racing_creators_all_get_a_game_and_a_link(location, shared):
    def create(common):
        with Book(location) as own:
            book = common if shared else own
            return book.new(NewGame("A", "H")).history.id, Links(book.store).issue(Seat.OWNER)[1]

    with Book(location) as book:
        games, tokens = zip(*at_once([partial(create, book)] * 4), strict=True)
        assert sorted(games) == sorted(book.games()) == ["g1", "g2", "g3", "g4"]
        assert (all(map(Links(book.store).find, tokens)), book.store.faults()) == (True, [])


def test_a_book_that_another_writer_is_just_making_is_not_taken_for_read_only(tmp_path, monkeypatch):
    path, access = tmp_path / "book.db", os.access

    def made_just_after(place, mode):
        allowed = access(place, mode)
        path.touch()
        return allowed

    monkeypatch.setattr(os, "access", made_just_after)
    with closing(open_store(path)) as store:
        store.append([first := event("game/a", 1, b"1")])
        assert store.read("game/a") == [first]


def test_of_racing_writers_one_wins_each_version(store, location):
    def write(name):
        won = []
        with closing(open_store(location)) as own:
            for version in range(1, 21):
                try:
                    own.append([mine := event("game/a", version, name)])
                except Stale:
                    continue
                won.append(mine)
        return won

    won = [mine for own in at_once([partial(write, name) for name in (b"1", b"2", b"3")]) for mine in own]
    assert sorted(won) == store.read("game/a")
    assert [mine.version for mine in sorted(won)] == list(range(1, 21))


def test_a_newer_format_asks_for_an_upgrade(store, location):
    store.append([event("game/a", 1)])
    newer = "UPDATE scorebook_format SET version = 2" if is_postgres(location) else "PRAGMA user_version = 2"
    sql(location, newer)
    with closing(open_store(location)) as other:
        for use in (partial(other.read, "game/a"), partial(other.append, [event("game/a", 2)])):
            with pytest.raises(BadBook, match="newer"):
                use()


@pytest.mark.parametrize("password", ["hunter2", "x@hunter2", "x/hunter2", "hunter2%zz", "hunter2%00"])
def test_a_wrong_or_badly_written_password_is_refused_and_not_repeated(postgres_cluster, password):
    parts = urlsplit(postgres_cluster)
    url = parts._replace(netloc=f"{parts.username}:{password}@{parts.netloc.rpartition('@')[2]}").geturl()
    with pytest.raises(BadBook, match="password") as refused:
        open_store(url).last_position()
    assert "hunter2" not in str(refused.value)


def test_a_server_that_is_not_there_is_refused_in_one_line(postgres_cluster):
    with pytest.raises(BadBook, match="cannot be used") as refused:
        open_store(f"postgresql://ann:hunter2@127.0.0.1:{free_port()}/league").last_position()
    assert "hunter2" not in str(refused.value) and "\n" not in str(refused.value)


@pytest.mark.slow
def test_dropped_connections_are_made_again(postgres_book):
    with closing(open_store(postgres_book)) as store:
        store.append([event("game/a", 1)])
        others = "FROM pg_stat_activity WHERE datname = current_database() AND pid != pg_backend_pid()"
        assert sql(postgres_book, f"SELECT pg_terminate_backend(pid, 5000) {others} AND usename = user")
        store.append([event("game/a", 2)])
        assert len(store.read("game/a")) == 2


def test_the_fingerprint_of_the_links_changes_when_any_one_is_replaced(store):
    """A follower keeps his seat while it is the same, and a replacement leaves the number of links alone."""
    links = Links(store)
    made = [links.issue(Seat.SPECTATOR, "g1")[0] for _ in range(8)]
    seen = [links.fingerprint()]
    for old in made:
        links.revoke(old.id)
        links.issue(Seat.SPECTATOR, "g1")
        seen.append(links.fingerprint())
    assert len(set(seen)) == 9
    assert links.fingerprint() == seen[-1]
