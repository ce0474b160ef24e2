"""A season's pages, cards under load, and an audit: python -m tests.benchmarks.pages SEASON_FOLDER"""

import argparse
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from projections.reports.audit import audit_report
from scorebook.game.history import History
from tests.benchmarks.processes import megabytes, scorebook, seconds
from tests.benchmarks.speed import report
from tests.helpers.clients import Client
from tests.helpers.scorer import Scorer
from tests.helpers.servers import Server

CARDS_AT_ONCE, UNDOS = 45, 1_000
OF_A_SEASON = (
    *(
        "/",
        "/standings",
        "/schedule",
        "/playoffs",
        "/audit",
        "/leaders",
        "/feats",
        "/dice",
        "/teams",
        "/office",
    ),
    *(
        f"/stats/{kind}"
        for kind in ("batting", "pitching", "fielding", "teams", "running", "arms", "managers")
    ),
)


def milliseconds(client, *addresses):
    began = time.perf_counter()
    for address in addresses:
        client.get(address).raise_for_status()
    return 1000 * (time.perf_counter() - began)


def a_seasons_pages(client, runs):
    """Each page is timed as it is first opened after a write, and again; and so is a scoring page, with its
    data.
    """
    games, season = client.get("/api/games").json(), client.get("/api/seasons").json()[0]["season"]
    man = client.get("/api/stats/batting?sort=PA").json()[0]
    first, again, written = {}, {}, client.start()
    for run in range(runs + 1):
        scored, shown = (games[-1 - 2 * run - at]["game"] for at in (0, 1))
        pages = {path: [f"{path}?season={season}"] for path in OF_A_SEASON}
        pages |= {
            "a player": [f"/players/{man['player_id']}?season={season}"],
            "a search": ["/players?name=an"],
        }
        pages |= {"a team": [f"/teams/{man['team']}?season={season}"]}
        pages |= {
            f"a game's {part}": [f"/games/{shown}/{part}"] for part in ("box", "card", "audit", "plays/9")
        }
        pages |= {"scoring": [f"/games/{scored}", f"/api/games/{scored}/page"]}
        client.enter(written, "note so that nothing is kept from the last run").raise_for_status()
        for name, addresses in pages.items():
            for times in (first, again):
                times.setdefault(name, []).append(milliseconds(client, *addresses))
    for title, times in (("first opened", first), ("opened again", again)):
        medians = {name: statistics.median(own[1:]) for name, own in times.items()}
        scoring = medians.pop("scoring")
        for name in sorted(medians, key=medians.get, reverse=True)[:3]:
            report(f"Slowest, {title}: {name}", medians[name], scoring, "ms", at_most=5)


def cards_under_load(server, client):
    """The cards are of different games, so that none can be made once for all."""
    games = [own["game"] for own in client.get("/api/games").json()[:CARDS_AT_ONCE]]
    game, peak = client.start(), 0

    def line():
        version = client.show(game)["version"]
        began = time.perf_counter()
        client.enter(game, "BB", version).raise_for_status()
        taken = 1000 * (time.perf_counter() - began)
        time.sleep(0.1)
        return taken

    def card(own):
        with Client(server) as other:
            other.get(f"/api/games/{own}/card?format=png", timeout=600).raise_for_status()

    usual, loaded = [line() for _ in range(40)], []
    with ThreadPoolExecutor(CARDS_AT_ONCE) as pool:
        asked = [pool.submit(card, own) for own in games]
        while not all(own.done() for own in asked):
            loaded.append(line())
            peak = max(peak, megabytes(server.process.pid))
        assert [own.result() for own in asked] == [None] * CARDS_AT_ONCE
    median = statistics.median(usual)
    report(
        f"A line during {CARDS_AT_ONCE} PNG cards: median", statistics.median(loaded), median, "ms", at_most=5
    )
    report("The same: 95th percentile", statistics.quantiles(loaded, n=20)[-1], median, "ms", at_most=5)
    print(f"The server and its worker took at most {peak:.0f} MB, and the limit is 500.")


def an_audit_after_undos(runs):
    def audit(scorer):
        began = time.perf_counter()
        audit_report(History.of(scorer.history.raw), 2).written()
        return 1000 * (time.perf_counter() - began)

    usual, undone = (Scorer("brar", away="otters", home="foxes").enter("D7") for _ in range(2))
    undone.enter("S8 send throw 773  undo  " * UNDOS)
    for scorer in (usual, undone):
        scorer.enter("S8 send throw 129  K  K  K").idle(14)
    times = [
        statistics.median(own)
        for own in zip(*([audit(undone), audit(usual)] for _ in range(runs)), strict=True)
    ]
    grown = round(undone.history.version / usual.history.version)
    report(f"An audit after {UNDOS:,} undos, and with none", *times, "ms", at_most=grown)
    print(f"That game has {grown} times the events.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "season", type=lambda text: Path(text).resolve(), help="a folder of Retrosheet event files"
    )
    parser.add_argument("--runs", type=int, default=5)
    asked = parser.parse_args()
    with TemporaryDirectory() as scratch:
        seconds(scorebook(book := Path(scratch, "book.db"), "import", asked.season))
        with Server(book) as server, Client(server) as client:
            a_seasons_pages(client, asked.runs)
            cards_under_load(server, client)
    an_audit_after_undos(asked.runs)


if __name__ == "__main__":
    main()
