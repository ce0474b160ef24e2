"""Many games scored at once through a real server on loopback: python -m tests.benchmarks.service

Each game has a scorer and spectators, all with tokens. Some lines are sent twice at once, as a phone's
retry would be. It fails unless the book ends with every line of every game, once and in order.
"""

import argparse
import asyncio
import json
import random
import tempfile
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from time import perf_counter
from urllib.parse import urlsplit

from scorebook.book import Book
from scorebook.game.effective import lines
from tests.helpers.generator import game_lines
from tests.helpers.servers import Server

RULES = ("brar", "inside-pitch", "plain", "brar-advanced")
RETRY_EVERY = 10  # lines


class Connection:
    """Just enough HTTP, because a full client would cost more time than the server does."""

    def __init__(self, url, token):
        self.address, self.token, self.writer = urlsplit(url), token, None

    async def ask(self, path, body=None):
        if self.writer is None or self.reader.at_eof():
            self.close()
            self.reader, self.writer = await asyncio.open_connection(self.address.hostname, self.address.port)
        data = b"" if body is None else json.dumps(body).encode()
        self.writer.write(
            f"{'POST' if data else 'GET'} {path} HTTP/1.1\r\nHost: {self.address.netloc}\r\n"
            f"Authorization: Bearer {self.token}\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(data)}\r\n\r\n".encode()
            + data
        )
        head = await self.reader.readuntil(b"\r\n\r\n")
        answer = await self.reader.readexactly(int(head.partition(b"content-length:")[2].split()[0]))
        assert head.split()[1] in (b"200", b"201"), (path, body, answer)
        return json.loads(answer)

    def close(self):
        if self.writer:
            self.writer.close()


@dataclass
class Figures:
    """In seconds from the sending of a line: until it is answered, and until a spectator has it."""

    answered: list[float] = field(default_factory=list)
    seen: list[float] = field(default_factory=list)
    behind: list[float] = field(default_factory=list)  # from its answer, until a spectator has it
    retries: int = 0
    seconds: float = 0


async def _score(server, game, script, pause, sent, figures):
    rng, path, version = random.Random(game), f"/api/games/{game}/entries", 1
    with closing(Connection(server.url, server.owner)) as scorer:
        for number, line in enumerate(script, 1):
            await asyncio.sleep(rng.uniform(0, 2 * pause))
            entry, began = {"line": line, "version": version, "id": f"line-{number}"}, perf_counter()
            sent[version] = times = [began]
            with closing(Connection(server.url, server.owner)) as again:
                senders = [scorer] if number % RETRY_EVERY else [scorer, again]
                answers = await asyncio.gather(*(sender.ask(path, entry) for sender in senders))
            times.append(perf_counter())
            figures.answered.append(times[1] - began)
            figures.retries += len(answers) - 1
            (version,) = {answer["version"] for answer in answers}
    assert answers[0]["final"]


async def _watch(server, game, token, script, sent, figures):
    version, final = 1, False
    with closing(Connection(server.url, token)) as spectator:
        while not (final and len(sent) == len(script) and version > max(sent)):
            page = (await spectator.ask(f"/api/games/{game}/page?after={version}"))["page"]
            assert page["version"] >= version
            for times in (sent[v] for v in range(version, page["version"]) if v in sent):
                figures.seen.append(perf_counter() - times[0])
                figures.behind.append(perf_counter() - times[1] if times[1:] else 0)
            version, final = page["version"], page["final"]


async def _play(server, games, spectators, pause):
    figures, parts = Figures(), []
    with closing(Connection(server.url, server.owner)) as owner:
        for game, (start, script) in games.items():
            # A season of its own, or its teams would keep the players and ratings of another script.
            await owner.ask("/api/games", {"away": "A", "home": "H", "id": game, "season": game, **start})
            await owner.ask(f"/api/games/{game}/page")
            token, sent = (await owner.ask(f"/api/games/{game}/links", {}))[-1]["token"], {}
            parts += [_watch(server, game, token, script, sent, figures) for _ in range(spectators)]
            parts.append(_score(server, game, script, pause, sent, figures))
    began = perf_counter()
    await asyncio.gather(*parts)
    figures.seconds = perf_counter() - began
    return figures


def scripts(count, name="g", innings=9):
    games = {}
    for number in range(count):
        start = {"rules": RULES[number % len(RULES)], "options": (f"innings={innings}",)}
        games[f"{name}{number}"] = start, list(game_lines(random.Random(number), **start))
    return games


def measure(server, games, spectators, pause=0):
    figures = asyncio.run(_play(server, games, spectators, pause))
    with Book(server.book) as book:
        for game, (_, script) in games.items():
            stored = [line[0].stamp.line for line in lines(book.history(game).raw)[1:]]
            assert stored == script, f"Game {game} has lost or doubled a line."
    assert len(figures.seen) == spectators * len(figures.answered), "A spectator has missed a line."
    return figures


def _percentiles(times):
    ordered = sorted(times) or [0]
    return "".join(f"{1000 * ordered[int(share * len(ordered))]:8.1f}" for share in (0.5, 0.95, 0.99))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--spectators", type=int, default=2, help="of each game")
    parser.add_argument("--pause", type=float, default=0, help="a scorer's mean seconds between lines")
    parser.add_argument("--book", help="an empty one, such as postgresql://...; default: a scratch file")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        book, tables = asked.book or Path(folder, "book.db"), Path(folder, "tables")
        with Server(book, tokens=True, tables=tables) as server:
            measure(server, scripts(len(RULES), "warm", innings=1), 1)
            print(f"{'':30}{'ms until answered':>24}{'ms until seen':>24}{'ms behind its answer':>24}")
            print(f"games  lines  retries  lines/s{'  median    95th    99th' * 3}")
            for count, name, pause in ((1, "alone", 0), (asked.games, "g", asked.pause)):
                found = measure(server, scripts(count, name), asked.spectators, pause)
                done = len(found.answered)
                counts = f"{count:5}{done:7}{found.retries:9}{done / found.seconds:9.0f}"
                print(
                    counts, *map(_percentiles, (found.answered, found.seen, found.behind)), sep="", flush=True
                )
    print("Nothing was lost or doubled.")


if __name__ == "__main__":
    main()
