"""Measures each speed and memory ratio side by side: python -m tests.benchmarks.speed SEASON_FOLDER"""

import argparse
import compileall
import gc
import random
import shutil
import statistics
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from eventsourcing.persistence import StoredEvent
from eventsourcing.sqlite import SQLiteApplicationRecorder, SQLiteDatastore

from cli.prompt.desk import Desk
from cli.prompt.terminal import panel
from projections.game.situation import situation
from scorebook.actions.new_game import NewGame
from scorebook.book import Book
from tests.benchmarks.books import copies_of, event_files, year_of
from tests.benchmarks.processes import ROOT, peak_memory, scorebook, seconds, side_by_side
from tests.helpers.generator import Typist, game_lines
from tests.helpers.scorer import Scorer

IMPORTS_ONLY = [sys.executable, "-c", "import typer, pydantic, sqlite_utils, eventsourcing.sqlite"]
GAME_SO_FAR = ["K", "BB", "S8 send throw 123", "F8", "6-3"] + ["K"] * 3 * 15
DICE_GAMES = {
    "BRAR": ("brar-advanced", "ask=card"),
    "Inside Pitch": ("inside-pitch", "ask=card"),
    "Inside Pitch, ask=play": ("inside-pitch", "ask=play"),
}
SIZES = (2_500, 25_000)


def report(work, ours, beside, unit, *, at_most=None, as_fast=None):
    ratio = beside / ours if as_fast else ours / beside
    target = f"at least {as_fast} times as fast" if as_fast else f"at most {at_most} times"
    met = ratio >= as_fast if as_fast else ratio <= at_most
    print(
        f"{work:46}{ours:9.2f} /{beside:9.2f} {unit:3}{ratio:6.2f}  {target}: {'met' if met else 'MISSED'}",
        flush=True,
    )


def bare_append(recorder, stream, version):
    events = [StoredEvent(stream, version + at, "kind", b"x" * 250) for at in (1, 2, 3)]
    began = time.perf_counter()
    recorder.insert_events(events)
    return time.perf_counter() - began


def lines_at_the_prompt(scratch, arguments):
    """Each line of the ninth inning or later, with a bare append just after it."""
    datastore = SQLiteDatastore(str(scratch / "bare.db"), originator_id_type="text")
    recorder = SQLiteApplicationRecorder(datastore)
    recorder.create_table()
    for work, (rules, ask) in DICE_GAMES.items():
        ours, bare = [], []
        for seed in range(20 * arguments.runs):
            with Book(scratch / f"{work}-{seed}.db") as book:  # or it would know ratings that the lines give
                lines = list(game_lines(random.Random(seed), rules, [ask], away="otters", home="foxes"))
                desk = Desk(book, book.new(NewGame("otters", "foxes", rules, options=[ask])).history.id)
                for line in lines:
                    late, began = desk.history.game.state.inning >= 9, time.perf_counter()
                    desk.take(line, as_seen=True)
                    desk.now  # noqa: B018 - the new state is part of the work
                    if late:
                        ours.append(time.perf_counter() - began)
                        bare.append(bare_append(recorder, work, 3 * len(bare)))
        slow, usual = statistics.quantiles(ours, n=100)[98], statistics.median(bare)
        report(f"A line, p99: {work}", 1000 * slow, 1000 * usual, "ms", at_most=20)
        print(f"The median of those {len(ours):,} lines was {1000 * statistics.median(ours):.2f} ms.")
    datastore.close()


class DiceOnly(Typist):
    """Throws the dice for every batter and makes no changes, since a newcomer would have no cards."""

    def _next(self):
        question = situation(self.scorer.history).asks
        yield self._answer(question) if question else self._throw()


def lines_of_a_game(rules, seed):
    typist = DiceOnly if rules == "percentile" else Typist
    return list(typist(random.Random(seed), Scorer(rules, away="otters", home="foxes")).lines())


def the_cost_of_advice(scratch, arguments):
    """Whole games at the prompt, with the panel drawn after each line: with advice, and in turn without."""
    for rules in ("plain", "brar-advanced", "inside-pitch", "percentile"):
        games = []
        for seed in range(5 * arguments.runs):
            games.append(spent := dict.fromkeys(("true", "false"), 0.0))
            lines, desks = lines_of_a_game(rules, seed), {}
            for advice in spent:
                book = Book(scratch / f"advice-{rules}-{seed}-{advice}.db")
                game = book.new(NewGame("otters", "foxes", rules, options=[f"advice={advice}"])).history.id
                desks[advice] = Desk(book, game)
            for at, line in enumerate(lines):
                for advice in sorted(spent, reverse=at % 2):  # whichever goes second finds the caches warm
                    began = time.perf_counter()
                    desks[advice].take(line, as_seen=True)
                    panel(desks[advice])
                    spent[advice] += time.perf_counter() - began
            for desk in desks.values():
                desk.book.close()
        middle = sorted(games, key=lambda game: game["true"] / game["false"])[len(games) // 2]
        report(f"Lines with advice, and without: {rules}", *middle.values(), "s", at_most=1.2)


def game_commands(book):
    """On a game in its ninth inning, which no number of walks can end."""
    seconds(scorebook(book, "new", "--away", "otters", "--home", "foxes", "--rules", "brar", "--id", "g"))
    seconds(scorebook(book, "enter", "g", *GAME_SO_FAR))
    return {
        "enter": scorebook(book, "enter", "g", "BB"),
        "box": scorebook(book, "box", "g"),
        "show": scorebook(book, "show", "g"),
    }


def whole_processes(scratch, arguments):
    for name, command in game_commands(scratch / "game.db").items():
        ours, bare = side_by_side([command, IMPORTS_ONLY], 3 * arguments.runs)
        report(f"{name}, as a process", 1000 * ours, 1000 * bare, "ms", at_most=1.5)


def a_season(scratch, arguments):
    folder, book = arguments.season, scratch / "season.db"
    chadwick = [shutil.which("cwdaily", path=Path(sys.executable).parent), "-Q", "-n", "-y", year_of(folder)]
    theirs, imports, rebuilds = [], [], []
    for _ in range(max(arguments.runs // 2, 1)):
        for file in scratch.glob("season.db*"):
            file.unlink()
        theirs.append(seconds([*chadwick, *(file.name for file in event_files(folder))], folder))
        imports.append(
            seconds(scorebook(book, "import", folder)) + seconds(scorebook(book, "stats", "batting"))
        )
        rebuilds.append(seconds(scorebook(book, "rebuild")))
    for run, (beside, imported, rebuilt) in enumerate(zip(theirs, imports, rebuilds, strict=True), 1):
        report(f"Import a season and print its batting, run {run}", imported, beside, "s", as_fast=1.5)
        report(f"Rebuild it, run {run}", rebuilt, beside, "s", as_fast=3)
    for name in ("standings", "leaders"):
        ours, bare = side_by_side([scorebook(book, name), IMPORTS_ONLY], 3 * arguments.runs)
        report(f"Its {name}", 1000 * ours, 1000 * bare, "ms", at_most=2)


def a_site(scratch, arguments):
    """The season but for its last home game of one team, and then with it."""
    folder, book, site = scratch / "site-season", scratch / "site.db", scratch / "site"
    shutil.copytree(arguments.season, folder)
    last = event_files(folder)[-1]
    games, _, game = last.read_text("utf-8").rpartition("\nid,")
    last.write_text(games, "utf-8")
    (one_more := scratch / last.name).write_text(f"id,{game}", "utf-8")
    imported, began = seconds(scorebook(book, "import", folder)), time.perf_counter()
    memory = peak_memory(scorebook(book, "site", "--out", site))
    report("Write its site", time.perf_counter() - began, imported, "s", at_most=10)
    size = sum(file.stat().st_size for file in site.rglob("*")) / 1e6
    seconds(scorebook(book, "import", one_more))
    again = seconds(scorebook(book, "site", "--out", site))
    report("Write it again, with one more game", again, imported, "s", at_most=1)
    print(f"The site is {size:.0f} MB, and writing it took {memory:.0f} MB of memory. The limit is 500.")


def a_lifetime(scratch, arguments):
    """The season again and again, under other years."""
    peaks, commands = [], []
    for games in arguments.sizes:
        folder, book = scratch / f"{games}", scratch / f"{games}.db"
        copies_of(arguments.season, games, folder)
        works = {
            "import": ("import", folder),
            "rebuild": ("rebuild",),
            "verify": ("verify",),
            "export as one file": ("export", "--out", scratch / f"{games}.jsonl"),
            "export as event files": ("export", "--format", "retrosheet", "--out", scratch / f"{games}-out"),
        }
        peaks.append({name: peak_memory(scorebook(book, *words)) for name, words in works.items()})
        (scratch / f"{games}.jsonl").unlink()
        commands.append(
            game_commands(book)
            | {"standings": scorebook(book, "standings", "--season", year_of(arguments.season))}
        )
    for name in ("enter", "box", "standings"):
        small, large = side_by_side([own[name] for own in commands], 3 * arguments.runs)
        report(f"{name} at {arguments.sizes[1]:,} games", 1000 * large, 1000 * small, "ms", at_most=1.2)
    for name, large in peaks[1].items():
        report(f"Memory of {name}", large, peaks[0][name], "MB", at_most=1.5)
    print(f"The most memory was {max(peaks[1].values()):.0f} MB, and the limit is 300.")


PARTS = {
    "line": lines_at_the_prompt,
    "advice": the_cost_of_advice,
    "process": whole_processes,
    "season": a_season,
    "site": a_site,
    "lifetime": a_lifetime,
}


def main(words=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "season", type=lambda text: Path(text).resolve(), help="a folder of Retrosheet event files"
    )
    parser.add_argument("--only", choices=PARTS, action="append")
    parser.add_argument("--runs", type=int, default=6)
    parser.add_argument(
        "--sizes", type=int, nargs=2, default=SIZES, help="games in the small book and the large"
    )
    arguments = parser.parse_args(words)
    gc.set_threshold(200_000, 20, 5)  # as the command does
    for package in ("scorebook", "projections", "cli"):  # as installing does
        compileall.compile_dir(ROOT / package, quiet=1)
    with TemporaryDirectory() as scratch:
        for part in arguments.only or PARTS:
            PARTS[part](Path(scratch), arguments)


if __name__ == "__main__":
    main()
