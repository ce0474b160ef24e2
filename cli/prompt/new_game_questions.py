"""The few questions that start a game at the prompt. Enter takes the default of each."""

import re
from dataclasses import replace
from pathlib import Path

import typer
from prompt_toolkit import prompt
from prompt_toolkit.completion import WordCompleter

from cli.output import complain, tell
from cli.prompt.starting import start_and_tell
from projections.game.situation import score_and_status
from scorebook.actions.new_game import NewGame
from scorebook.actions.starting import game_to_offer
from scorebook.baseball.field import Side
from scorebook.files.file import File, encoding_notices
from scorebook.league.bundled import BUNDLED
from scorebook.league.league import League
from scorebook.league.streams import SEASONS, season_in
from scorebook.league.teams import find_roster
from scorebook.refusals import Refusal
from scorebook.store.stored_book import StoredBook
from scorebook.support.words import listed
from scorebook.systems import chart_systems, shipped_definitions

_FIRST_RULES = "percentile"


def choose_game(book: StoredBook, request: NewGame, unfinished: str | None) -> str:
    """Asks whether to resume a game, play the next of a season, or start another. Returns its id."""
    try:
        if unfinished:
            game = book.history(unfinished).game
            print(f"Game {unfinished} is not finished: {score_and_status(game)}.")
            if _pick("Resume it, or start a new one", ["resume", "new"]) == "resume":
                return unfinished
        if (following := game_to_offer(book)) and (fixture := following.fixture):
            print(f"Next in {following.season}: {fixture.away.name} at {fixture.home.name}, {fixture.date}.")
            if _pick("Play it, or another game", ["play", "another"]) == "play":
                return start_and_tell(book, _with_rules(League(book), following))
        while True:
            try:
                return start_and_tell(book, _ask(book, request))
            except Refusal as refusal:
                complain(refusal)
    except (KeyboardInterrupt, EOFError):
        raise typer.Exit from None


def _ask(book: StoredBook, request: NewGame) -> NewGame:
    print("A new game. Press Enter to take the answer in brackets.")
    league, season = League(book), None
    if streams := book.store.streams(SEASONS):
        last = season_in(streams[-1])
        season = prompt(f"Season, or none [{last}]: ").strip() or last
        season = None if season == "none" else season
    request = _with_rules(league, replace(request, season=season))
    away, away_lineup = _team(league, season, "Away", request.away)
    home, home_lineup = _team(league, season, "Home", request.home if away != request.home else request.away)
    has_a_team = league.settings(season).manages  # the season then says which side that is
    managed = "both" if has_a_team else _pick("You manage both, away or home", ["both", *Side])
    solo = None if managed == "both" else Side(managed)
    request = replace(request, solo=solo)
    return replace(request, away=away, home=home, away_lineup=away_lineup, home_lineup=home_lineup)


def _with_rules(league: League, request: NewGame) -> NewGame:
    """Asks for the rules, unless the season has them."""
    request = replace(request, asks_by_card=True)
    if league.settings(request.season).rules:
        return request
    names = [_FIRST_RULES, *(system.name for system in chart_systems())]
    own = list(league.definitions())
    question = f"Rules: {listed([*names, *own, 'a .toml file'], 'or')}"
    rules = _pick(question, [*dict.fromkeys([*names, *own, *shipped_definitions()])], or_a_file=True)
    return replace(request, rules=File.at(Path(rules).expanduser()) if _is_toml(rules) else rules)


def _is_toml(text: str) -> bool:
    return text.lower().endswith(".toml")


def _pick(question: str, choices: list[str], *, or_a_file: bool = False) -> str:
    completer = WordCompleter(choices)
    while True:
        typed = prompt(f"{question} [{choices[0]}]: ", completer=completer, complete_while_typing=False)
        if or_a_file and _is_toml(path := typed.strip(" '\"")):
            return path
        word = typed.strip().lower() or choices[0]
        matches = [word] if word in choices else [choice for choice in choices if choice.startswith(word)]
        if len(matches) == 1:
            return matches[0]
        print(f"Type {listed(choices, 'or')}.")


def _team(league: League, season: str | None, side: str, default: str) -> tuple[str, str | None]:
    name = prompt(f"{side} team: any name, or {listed(BUNDLED, 'or')} [{default}]: ").strip() or default
    if find_roster(league, name, season):
        return name, None
    print("Paste its lineup and an empty line, or name a file. Enter gives placeholders.")
    lines: list[str] = []
    while line := (typed := prompt("  ")).strip():
        if not lines and re.search(r"\.(txt|csv|tsv)$", line.strip("'\""), re.IGNORECASE):
            lineup = (file := File.at(Path(line.strip("'\"")).expanduser())).text()
            tell(*encoding_notices(file))
            return name, lineup
        lines.append(line)
        if typed.rstrip(" ").endswith("\n"):  # the paste brought its own empty line
            break
    return name, "\n".join(lines) or None
