"""The manual is true: its examples run as shown, its links lead somewhere, and it leaves no command out."""

import re
import shlex
from itertools import dropwhile
from pathlib import Path

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from cli.prompt.desk import Desk
from cli.prompt.terminal import panel, run_prompt
from scorebook.book import Book
from tests.helpers import manual_set_up as set_up
from tests.helpers.manual_commands import TREE, example_in, parse, undocumented
from tests.helpers.manual_pages import PAGES, Page

README, *DOCS = PAGES


@pytest.fixture
def shell(run):
    """A line's output. Another program's line is passed over, and one that needs a network only parsed."""

    def shell(line):
        words = list(dropwhile(re.compile(r"\w+=").match, shlex.split(line, comments=True)))
        if words[:1] != ["scorebook"]:
            return ""
        if "serve" in words or re.search("postgres(ql)?://", line):
            return parse(words)
        stdin = ""
        if words[-2] == "<":
            words, stdin = words[:-2], Path(words[-1]).read_text("utf-8")
        done = run(*words[1:], stdin=stdin)
        assert done.status == 0, f"{line}\n{done.err}"
        return done.out

    return shell


@pytest.fixture
def prompt(book_path, capsys, monkeypatch):
    """The screen, once these lines are typed into the latest game."""

    def prompt(lines):
        monkeypatch.setenv("COLUMNS", "80")
        with Book(book_path) as book, create_pipe_input() as keys, create_app_session(keys, DummyOutput()):
            keys.send_text("".join(f"{line}\r" for line in (*lines, "quit")))
            run_prompt(desk := Desk(book, book.latest()))
            said = capsys.readouterr().out
            return said[said.index("> ") : said.index("> quit")] + "".join(text for _, text in panel(desk))

    return prompt


def trimmed(text):
    return [line.rstrip() for line in text.splitlines()]


@pytest.fixture
def follow(shell, prompt, tmp_path, monkeypatch):
    """Does what a page shows, from the top, in an empty folder."""

    def follow(page):
        monkeypatch.chdir(tmp_path)
        set_up.write_files()
        for block in (block for block in page.blocks if block.file):
            Path(block.file).write_text(block.text, "utf-8")
        for line in set_up.commands_before(page):
            shell(line)
        for language, _, text in page.blocks:
            if language == "sh":
                for line in text.replace("\\\n", "").splitlines():
                    shell(line)
            elif language == "console":
                for line, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
                    assert trimmed(shell(line)) == trimmed(shown)
            elif text.startswith("> "):
                assert trimmed(prompt(re.findall("^> (.+)", text, re.MULTILINE))) == trimmed(text)
            elif language == "python" and "from scorebook import" in text:
                exec(text, {"__name__": "__main__"})

    return follow


@pytest.mark.parametrize("page", [page for page in PAGES if page.blocks], ids=lambda page: page.name)
def test_the_examples_run_as_shown(page, follow):
    follow(page)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_anchors_resolve(page):
    assert page.broken_links() == []


def test_the_readme_lists_every_page():
    assert [page.name for page in DOCS if f"docs/{page.name}" not in README.links] == []


def test_every_command_and_flag_is_documented():
    assert undocumented(PAGES) == []


@pytest.mark.parametrize("name", TREE)
def test_help_has_an_example_of_its_own_command(name, run):
    example = example_in(run(*name.split()[1:], "--help").out)
    assert f"{parse(example)} ".startswith(f"{name} ")


@pytest.fixture
def edited(tmp_path_factory):
    """A copy of a real page, with a mistake put in."""

    def edited(name, old, new):
        text = next(page.path for page in PAGES if page.name == name).read_text("utf-8")
        assert old in text
        (path := tmp_path_factory.mktemp("docs") / name).write_text(text.replace(old, new), "utf-8")
        return Page(path)

    return edited


@pytest.mark.parametrize(
    ("name", "old", "new", "why"),
    [
        ("first-game.md", "undo opener", "undo closer", "no game closer"),
        ("first-game.md", "S9 hold", "S9 stop", "not one of the choices"),
        ("house-rules.md", '"3-5"', '"2-5"', "overlap"),
        ("reports.md", "Chance", "Odds", "Odds"),
        ("README.md", "doubles to center", "doubles to left", "doubles to left"),
        ("README.md", "0 out", "1 out", "1 out"),
        ("python.md", '["H"] == 2', '["H"] == 3, "two hits"', "two hits"),
    ],
)
def test_a_wrong_example_fails(name, old, new, why, edited, follow):
    with pytest.raises(AssertionError, match=why):
        follow(edited(name, old, new))


def test_a_wrong_link_fails(tmp_path):
    (path := tmp_path / "a.md").write_text("# A `b`?\n[1](#a-b) [2](a.md#c) [3](b.md) ![4](b.png) [5](a.md)")
    assert Page(path).broken_links() == ["a.md#c", "b.md", "b.png"]


@pytest.mark.parametrize(
    ("name", "old", "lacking"),
    [
        ("statistics.md", "feats", "scorebook feats"),
        ("rosters.md", "roster rename", "scorebook roster rename"),
        ("rosters.md", "--replace", "scorebook roster import --replace"),  # though another page has one too
        ("commands.md", "--version", "scorebook --version"),
    ],
)
def test_an_undocumented_command_or_flag_fails(name, old, lacking, edited):
    pages = [edited(name, old, "gone") if page.name == name else page for page in PAGES]
    assert set(undocumented(pages)) - set(undocumented(PAGES)) == {lacking}


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("scorebook serve --prot 80", "No such option"),
        ("scorebook --book b.db card --paper a9", "a9"),
        ("scorebook roster trade HOU sutton", "(?i)missing"),
        ("scorebook roster swap", "roster swap"),
    ],
)
def test_an_example_that_does_not_parse_fails(line, why):
    with pytest.raises(Exception, match=why):
        parse(line.split())
