import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from cli.prompt.desk import Desk
from cli.prompt.new_game_questions import choose_game
from cli.prompt.terminal import Words, panel, run_prompt
from scorebook.actions.new_game import NewGame
from scorebook.book import Book

CTRL_C, CTRL_D = "\x03", "\x04"


@pytest.fixture
def book(book_path):
    with Book(book_path) as book:
        yield book


@pytest.fixture
def desk(book):
    return Desk(book, book.new(NewGame("otters", "foxes", "brar")).history.id)


def typing(keys, action):
    with create_pipe_input() as keyboard, create_app_session(keyboard, DummyOutput()):
        keyboard.send_text(keys)
        keyboard.close()
        return action()


def completions(desk, text):
    return [found.text for found in Words(desk).get_completions(Document(text), CompleteEvent())]


def test_the_manuals_first_example_is_one_short_line(desk, capsys):
    typing("k\rbb\rbb\rbb\rS8 b t 773\rquit\r", lambda: run_prompt(desk))
    said = " ".join(capsys.readouterr().out.split())
    assert "Okafor is out at home (ROAH 8-2)" in said
    assert "Marlowe takes second on the throw (BAOT)" in said


@pytest.mark.parametrize("key", [CTRL_C, CTRL_D])
def test_leaving_in_mid_play_loses_nothing(desk, book_path, key):
    typing(f"bb\rs8\rsend\r{key}k\r", lambda: run_prompt(desk))
    with Book(book_path) as again:
        assert "throw or cutoff" in Desk(again, desk.game).now.question


def test_ctrl_c_with_text_typed_only_clears_it(desk):
    typing(f"hr{CTRL_C}k\r", lambda: run_prompt(desk))
    assert (desk.history.game.state.outs, desk.history.game.state.score) == (1, (0, 0))


def test_a_refusal_does_not_end_the_prompt(desk, capsys):
    typing("sb2\rk\r", lambda: run_prompt(desk))
    assert "Nobody is on first." in capsys.readouterr().out
    assert desk.history.game.state.outs == 1


def test_the_panel_shows_the_whole_situation(desk):
    for line in ("HR", "K", "BB", "BB", "S8"):
        desk.take(line)
    shown = "".join(text for _, text in panel(desk))
    wanted = (
        "Play 5",
        "Top 1st",
        "1 out",
        "Otters 1",
        "Okafor",
        "Lindqvist",
        "Marlowe",
        "Eastman",
        "70 30",
        "both",
    )
    assert [part for part in wanted if part not in shown] == []


def test_completion_offers_what_can_be_typed_now(desk):
    assert completions(desk, "sub p ferr") == ["Cy Ferrand"]
    assert completions(desk, "hn") == []
    desk.take("BB")
    assert completions(desk, "hn") == ["hnr"]
    desk.take("S8")
    assert completions(desk, "h") == ["hold"]


def test_help_follows_the_open_question(desk):
    assert "strikeout" in desk.take("?")[0].text
    desk.take("BB")
    desk.take("S8")
    (said,) = desk.take("?")
    assert "he tries for third" in said.text
    assert "strikeout" not in said.text


def test_four_enters_start_a_game_of_percentile(book):
    game = typing("\r\r\r\r", lambda: choose_game(book, NewGame("otters", "foxes"), None))
    assert book.history(game).game.start.rules == "percentile"


def test_a_lineup_can_be_pasted(book):
    pasted = "\n".join(f"Al {letter}son" for letter in "ABCDEFGHI") + "\nAce P"
    keys = f"plain\rReds\r\x1b[200~{pasted}\x1b[201~\r\rBlues\r\raway\r"
    game = book.history(typing(keys, lambda: choose_game(book, NewGame("otters", "foxes"), None))).game
    assert (game.runner(0).name, game.state.offense.pitcher, game.start.solo) == ("Al Ason", "ace", "away")
    assert game.fielder(1).name == "Blues pitcher"


def test_a_paste_that_ends_its_own_line_needs_one_enter(book):
    pasted = "".join(f"Al {letter}son\n" for letter in "ABCDEFGHI")
    keys = f"\rReds\r\x1b[200~{pasted}\x1b[201~\rCubs\r\r\r"
    game = book.history(typing(keys, lambda: choose_game(book, NewGame("otters", "foxes"), None))).game
    assert game.start.home.name == "Cubs"


def test_pasted_plays_are_taken_in_turn_until_one_is_refused(desk):
    typing("\x1b[200~k\nf8\nxx\nk\x1b[201~\r", lambda: run_prompt(desk))
    assert desk.history.game.state.outs == 2


def test_the_grid_is_offered_while_ratings_are_lacking_before_the_first_play(book, desk, capsys):
    def opening(desk):
        typing("quit\r", lambda: run_prompt(desk))
        return capsys.readouterr().out

    unrated = Desk(book, book.new(NewGame("Reds", "foxes", "brar-advanced")).history.id)
    assert "Ratings not yet known: 12. Type ratings" in opening(
        unrated
    )  # nine batters' BR, three outfielders' AR
    assert "ratings" not in opening(desk)
    unrated.take("K")
    assert "ratings" not in opening(unrated)
