"""An event as it is stored: the bytes of its body, and the hash that chains it to the one before."""

from collections.abc import Iterable
from functools import lru_cache
from hashlib import sha256
from typing import Any, NamedTuple

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError
from pydantic_core import to_json

from scorebook.game.events import Event, Frozen, GameEvent, GameStarted, LogEntry, Stamp
from scorebook.game.identity import NAMESAKE, own_id
from scorebook.refusals import BadBook, Refusal
from scorebook.systems import find_system

GAME_STREAM = "game/"
NO_HASH = "0" * 64  # what the first event of a stream follows

_BEFORE_STAMP, _BEFORE_EVENT = b'{"stamp":', b',"event":'
_LONGEST_CACHED = 1_000  # bytes
_NEWER = "a newer scorebook. Upgrade to read it."


class Sealed(NamedTuple):
    stream: str
    version: int
    kind: str
    body: bytes
    hash: str


BareSealed = tuple[str, int, str, bytes, str]  # the same fields, which pass between processes far quicker


def games_among(streams: Iterable[str]) -> list[str]:
    return [stream.removeprefix(GAME_STREAM) for stream in streams if stream.startswith(GAME_STREAM)]


def stream_title(stream: str) -> str:
    return stream.replace(GAME_STREAM, "Game ", 1) if stream.startswith(GAME_STREAM) else f"Stream {stream}"


def as_sent(stream: str) -> str:
    """Return a stream's name in a file and in its hashes. A namesake's is the one that it came with."""
    return own_id(stream) if stream.startswith(GAME_STREAM) else stream


def link(previous: str, stream: str, version: int, kind: str, body: bytes) -> str:
    if NAMESAKE in stream:
        stream = as_sent(stream)
    return sha256(f"{previous}\n{stream}\n{version}\n{kind}\n".encode() + body).hexdigest()


def check_chain(events: Iterable[Sealed], version: int = 0, previous: str = NO_HASH) -> None:
    """Raise `BadBook` for the first event after `version` that is missing or does not match its hash."""
    for expected, (stream, own_version, kind, body, own_hash) in enumerate(events, version + 1):
        if own_version != expected:
            raise BadBook(f"Event {expected} of {stream} is missing, or out of its place.")
        if own_hash != link(previous, stream, own_version, kind, body):
            raise BadBook(f"Event {expected} of {stream} does not match its hash: it was changed or moved.")
        previous = own_hash


def digest(last_hash: str) -> str:
    """Shorten a game's last hash to a code that vouches for its history and is easy to write down."""
    return "-".join(last_hash[at : at + 5] for at in range(0, 20, 5)) if last_hash else ""


class _Body(Frozen):
    stamp: dict[str, Any] = Field(default={})
    event: dict[str, Any] = Field(default={})


class EventCodec:
    """Seals and unseals the events of one discriminated union. Equal bytes are validated only once."""

    def __init__(self, union: Any) -> None:
        self._union: TypeAdapter[Event] = TypeAdapter(union, config=ConfigDict(defer_build=True))
        self._cached_event = lru_cache(20_000)(self._event)
        self._cached_check = lru_cache(20_000)(self._check)  # which keeps no second copy of each event

    def seal(self, stream: str, entries: Iterable[LogEntry], previous: str) -> list[Sealed]:
        """Serialize and hash events. Each is read back first, as pydantic trusts nested dataclasses."""
        sealed = []
        for version, event, stamp in entries:
            kind, data = event.kind, event.stored_json
            try:
                (self._cached_check if len(data) < _LONGEST_CACHED else self._check)(kind, data)
            except ValidationError as error:
                raise Refusal(f"This cannot be stored: {error.errors()[0]['msg']}.") from None
            body = b"%b%b%b%b}" % (_BEFORE_STAMP, stamp.stored_json, _BEFORE_EVENT, data)
            previous = link(previous, stream, version, kind, body)
            sealed.append(Sealed(stream, version, kind, body, previous))
        return sealed

    def unseal(self, sealed: Sealed) -> LogEntry:
        stream, version, kind, body, _ = sealed
        stamp, _, event = body.partition(_BEFORE_EVENT)
        try:
            if not (stamp.startswith(_BEFORE_STAMP) and event.endswith(b"}}")):
                whole = _Body.model_validate_json(body)  # another program has laid it out its own way
                stamp, event = _BEFORE_STAMP + to_json(whole.stamp), to_json(whole.event) + b"}"
            if version == 1 and stream != as_sent(stream):
                return LogEntry(version, _as_a_namesake(self._event(kind, event[:-1]), stream), _stamp(stamp))
            if len(body) < _LONGEST_CACHED:
                return LogEntry(version, self._cached_event(kind, event[:-1]), _cached_stamp(stamp))
            return LogEntry(version, self._event(kind, event[:-1]), _stamp(stamp))
        except ValidationError as error:
            problem = error.errors()[0]
            is_newer = problem["type"] == "union_tag_invalid"
            why = f"({kind}) was written by {_NEWER}" if is_newer else f"is damaged: {problem['msg']}."
        except BadBook as refusal:
            why = refusal.message
        raise BadBook(f"Event {version} of {stream} {why}")

    def _check(self, kind: str, data: bytes) -> None:
        self._event(kind, data)

    def _event(self, kind: str, data: bytes) -> Event:
        """Parse an event. Its kind is stored beside the JSON, and is put inside for the union to read."""
        fields = data[:-1].rstrip()
        comma = b"" if fields.endswith(b"{") else b","
        event = self._union.validate_json(b'%b%b"kind":%b}' % (fields, comma, to_json(kind)))
        if type(event) is GameStarted and not event.definition:
            try:
                find_system(event.rules)
            except Refusal:
                raise BadBook(f"has rules ({event.rules[:60]}) from {_NEWER}") from None
        return event


def _as_a_namesake(start: Event, stream: str) -> Event:
    """Give a game's start the id that it has in this book."""
    if isinstance(start, GameStarted) and GAME_STREAM + start.game == as_sent(stream):
        return start.changed(game=stream.removeprefix(GAME_STREAM))
    return start


def _stamp(data: bytes) -> Stamp:
    return Stamp.model_validate_json(data[len(_BEFORE_STAMP) :])


_cached_stamp = lru_cache(20_000)(_stamp)
_GAME_EVENTS = EventCodec(GameEvent)
seal, unseal = _GAME_EVENTS.seal, _GAME_EVENTS.unseal
