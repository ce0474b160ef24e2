"""The main journeys, in a second browser."""

import pytest

from scorebook.book import Book
from tests.helpers.firefox import firefox
from tests.helpers.made_seasons import season_zip

pytestmark = pytest.mark.slow


def test_score_fix_share_and_replay(serve, client, tmp_path):
    server = serve(tokens=True)
    (profile := tmp_path / "profile").mkdir()
    with firefox(profile) as player, Book(server.book) as book:
        player.go(server.link)
        player.tap("Replay a real season")
        player.box("[type=file]").send_keys(str(season_zip(tmp_path)))
        player.tap("Preview, Import, Replay 2024, Set up the replay, Play the first game, Next:, Roll for me")
        player.tap("All games, Season, Batting, HR")
        player.sees("Batting: 2024")

        player.tap("New game")
        player.box("option[value=brar]").click()
        player.tap(
            "Play ball, BB, Grounder, G6, Single, S7, hold, K, BB, Fix play 2, Fly, F8, Make the change"
        )
        player.sees("Reyna flies out to center.")
        player.tap("Single, S8, both, throw, red d10: 1, white d10: 2, blue d10: 9")  # 12 is under both CTAs
        player.sees("(both, throw, 1 2 9)")
        game = book.latest()
        assert book.history(game).game.state.score.away == 2
        player.tap("Box")
        player.sees("Play-by-play")

        links = client(server, server.owner).links(game)
        player.go(links["home"]["url"])
        player.sees("Waiting for Harbor Otters to bat")
        client(server, links["away"]["token"]).enter(game, "undo")
        player.tap("Allow")
        player.sees("Your turn to roll")
