"""Reads and writes games as JSON Lines, with every event and hash. docs/formats.md has the format."""

import json
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import chain, groupby
from pathlib import Path
from typing import Any, NamedTuple

from scorebook.files.file import File
from scorebook.game.events import Stamp
from scorebook.league.events import LEAGUE_EVENTS
from scorebook.league.soundness import sound_events
from scorebook.league.streams import LEAGUE_STREAMS
from scorebook.refusals import BadBook, Refusal
from scorebook.store.limits import MAX_EVENT, StreamSize
from scorebook.store.namesakes import key_in
from scorebook.store.sealing import GAME_STREAM, Sealed, as_sent, check_chain, stream_title
from scorebook.store.soundness import sound_history
from scorebook.support.words import printable

FORMAT = 1
MAX_FILE = 20_000_000_000  # bytes; 25,000 games are about a tenth of this
MAX_LINE = MAX_EVENT + 10_000  # an event's body, and what stands before it
MAX_DEPTH = 32

_NAME = "scorebook"
_STRINGS = re.compile(r'"(?:[^"\\]++|\\.)*+"?')


@dataclass(eq=False)
class Envelope:
    """What a file says of itself, and what it holds.

    Of files that are joined end to end, each has its own.
    """

    season: str | None = None  # it has this one season
    managing: Sequence[str] = ()  # the seasons in which its book is a manager's
    streams: set[str] = field(default_factory=set)  # the league's
    games: set[str] = field(default_factory=set)  # by their keys
    newest: datetime | None = None  # the time of its latest event


def file_lines(
    streams: Iterable[list[Sealed]], season: str | None = None, managing: Sequence[str] = ()
) -> Iterator[bytes]:
    """Yields a game file's lines. Each event's body is written as the very bytes that were hashed."""
    about = {"season": season, "managing": managing}
    yield (
        _compact({"format": _NAME, "version": FORMAT, **{key: own for key, own in about.items() if own}})
        + b"\n"
    )
    count = 0
    for events in streams:
        check_chain(events)
        count += len(events)
        for stream, version, kind, body, own_hash in events:
            head = _compact({"stream": as_sent(stream), "version": version, "kind": kind, "hash": own_hash})
            yield head[:-1] + b',"body":' + body + b"}\n"
    yield _compact({"end": count}) + b"\n"


def _compact(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")


def is_game_file(file: File) -> bool:
    if file.name.lower().endswith((".jsonl", ".json", ".ndjson")):
        return not (isinstance(file.data, Path) and file.data.is_dir())
    return file.beginning().lstrip(" \t\n\ufeff").startswith("{")


def read_game_file(file: File, skipped: list[str]) -> Iterator[tuple[Envelope, list[Sealed]]]:
    """Yields each stream's events, once the whole file has been checked. `skipped` names any past a limit."""
    if isinstance(file.data, Path) and file.data.exists() and not file.can_be_reread:
        raise Refusal(f"{file} is not an ordinary file. Save it as one first.")
    if file.can_be_reread and file.size > MAX_FILE:
        raise Refusal(f"{file} is larger than the limit of {MAX_FILE:,} bytes.")
    envelopes: dict[int, Envelope] = {}
    for heading, line, events in _streams(file, skipped):
        envelope = envelopes.setdefault(heading.line, Envelope(heading.season, heading.managing))
        try:
            last = _check_stream(events).at.astimezone(UTC)
        except BadBook as refusal:
            raise Refusal(f"{file}, from line {line}: {refusal.message} Nothing was imported.") from None
        envelope.newest = max(envelope.newest or last, last)
        if events[0].stream.startswith(GAME_STREAM):
            envelope.games.add(key_in(events[0]))
        else:
            envelope.streams.add(events[0].stream)
    for heading, _, events in _streams(file, []):
        check_chain(events)  # the file may have changed since it was checked
        yield envelopes.get(heading.line, Envelope()), events


def _check_stream(events: list[Sealed]) -> Stamp:
    """Refuses a stream that is not sound, and returns the stamp of its last event."""
    try:
        check_chain(events)
    except BadBook as refusal:
        advice = "Even reformatting the JSON can do that. Ask for the file as it was exported."
        raise BadBook(f"{refusal} {advice}") from None
    if events[0].stream != as_sent(events[0].stream):
        raise BadBook(f"{events[0].stream[:80]} is not a name that a game is sent under.")
    if events[0].stream.startswith(GAME_STREAM):
        return sound_history(events).raw[-1].stamp
    if not events[0].stream.startswith(LEAGUE_STREAMS):
        raise BadBook(f"{events[0].stream[:80]} was written by a newer scorebook. Upgrade to read it.")
    sound_events(events)
    return LEAGUE_EVENTS.unseal(events[-1]).stamp


def ends_of_streams(file: File) -> Iterator[tuple[Sealed, Sealed]]:
    """Yields the first and the last event of each stream, without checking the streams."""
    for group in _groups(file):
        first = next(group)
        yield first.event, deque(chain([first], group), maxlen=1)[0].event


class _Heading(NamedTuple):
    line: int
    season: str | None
    managing: Sequence[str]


class _Found(NamedTuple):
    heading: _Heading
    starts: int  # how many streams have begun by then, since two games may have one name
    line: int
    event: Sealed


def _streams(file: File, skipped: list[str]) -> Iterator[tuple[_Heading, int, list[Sealed]]]:
    """Yields each stream's events, with the number of their first line. One past a limit is not kept."""
    for group in _groups(file):
        heading, _, first, start = next(group)
        events, size = [], StreamSize(start.stream)
        for event in chain([start], (found.event for found in group)):
            events.append(event)
            size.add([event])
            if limit := size.limit_passed():
                title = stream_title(start.stream[:80])
                skipped.append(f"{file}, from line {first}: {title} is past {limit}, and is left out.")
                break
        else:
            yield heading, first, events


def _groups(file: File) -> Iterator[Iterator[_Found]]:
    return (
        group for _, group in groupby(_events(file), lambda own: (own.heading, own.starts, own.event.stream))
    )


def _events(file: File) -> Iterator[_Found]:
    """Yields each event with its heading. Files may be joined end to end."""
    heading, starts, count, number = None, 0, 0, 0
    for number, line in file.lines(MAX_LINE):
        try:
            record = _record(line)
            if heading is None:
                heading, count = _heading(record, number), 0
            elif "end" in record:
                if record["end"] != count:
                    raise Refusal(f"The file has {count:,} events, which is not what its last line says.")
                heading = None
            else:
                event = _sealed(record, line)
                starts, count = starts + (event.version == 1), count + 1
                yield _Found(heading, starts, number, event)
        except Refusal as refusal:
            raise Refusal(f"{file}, line {number}: {refusal.message} Nothing was imported.") from None
    if heading or not number:
        fault = f"cut off after line {number}" if number else "empty"
        raise Refusal(f"{file} is {fault}. Nothing was imported.")


def _record(line: str) -> dict[str, Any]:
    if line.count("{") + line.count("[") > MAX_DEPTH:
        depth = 0
        for bracket in re.findall(r"[][{}]", _STRINGS.sub("", line)):
            depth += 1 if bracket in "[{" else -1
            if depth > MAX_DEPTH:
                raise Refusal(f"It is nested deeper than the limit of {MAX_DEPTH}.")
    try:
        record = json.loads(line)
    except json.JSONDecodeError as error:
        raise Refusal(f"It is not whole JSON ({error.msg}, column {error.colno}).") from None
    except ValueError:
        raise Refusal("It has too long a number.") from None
    if not isinstance(record, dict):
        raise Refusal("It is not a JSON object.")
    return record


def _heading(record: dict[str, Any], line: int) -> _Heading:
    version = record.get("version")
    if record.get("format") != _NAME or type(version) is not int or version < 1:
        raise Refusal("This is not the first line of a scorebook's game file.")
    if version > FORMAT:
        raise Refusal(f"The file was written by a newer scorebook (format {version}). Upgrade to read it.")
    season, managing = record.get("season", ""), record.get("managing", [])
    if type(managing) is not list or any(type(name) is not str for name in (season, *managing)):
        raise Refusal("Its seasons are not given as names.")
    return _Heading(line, season or None, managing)


def _sealed(record: dict[str, Any], line: str) -> Sealed:
    for key, wanted in (("stream", str), ("version", int), ("kind", str), ("hash", str), ("body", dict)):
        if type(record.get(key)) is not wanted:
            raise Refusal(f"It is not an event: its {key} is missing, or of the wrong type.")
    head = {key: record[key] for key in ("stream", "version", "kind", "hash")}
    data, before_body = line.encode(errors="replace"), _compact(head)[:-1] + b',"body":'
    # A tool that has spaced the lines out has not changed what they say.
    as_written = data.startswith(before_body) and len(record) == len(head) + 1
    body = data[len(before_body) : -1] if as_written else _compact(record["body"])
    stream, kind = printable(record["stream"]), printable(record["kind"])
    return Sealed(stream, record["version"], kind, body, record["hash"])
