"""The prompt at the table."""

from collections.abc import Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.styles import Style
from rich.console import Console

from cli.output import refusal_lines
from cli.prompt.desk import Desk, Quit
from projections.game.matchup import matchup
from projections.live.form import about_reserve, form_lines, reserves
from projections.live.help import offered
from projections.live.ratings_grid import ratings_grids, unknown_ratings
from projections.render.situation import situation_lines, suggestion_text
from projections.render.text import wrapped
from projections.reports.account import Said, Tone
from scorebook.baseball.field import POSITION_NAMES, POSITIONS
from scorebook.game.charts_in_play import table_of
from scorebook.game.effective import lines
from scorebook.refusals import Refusal
from scorebook.support.words import folded, printable

_TONES = {Tone.EVENT: "bold", Tone.WORKING: "cyan", Tone.NOTICE: "yellow", Tone.REPORT: ""}
_STYLE = Style.from_dict(
    {"score": "bold", "rule": "ansibrightblack", "advice": "ansigreen", "question": "bold ansiyellow"}
)


def run_prompt(desk: Desk) -> None:
    desk.asks = True
    # Markup is off, so that a name is never read as anything but text.
    console = Console(markup=False, emoji=False, highlight=False)
    typed = [line[0].stamp.line for line in lines(desk.history.raw)[1:]]
    session: PromptSession[str] = PromptSession(
        history=InMemoryHistory(typed),
        completer=Words(desk),
        complete_while_typing=False,
        reserve_space_for_menu=4,
        erase_when_done=True,
        style=_STYLE,
    )
    what = (
        "the dice that you throw, or auto to have them thrown"
        if table_of(desk.history.game).reads_cards
        else "each result, such as K, 6-3 or S8"
    )
    console.print(f"Game {desk.game}. Type {what}. Type ? for help, or quit.")
    if not desk.history.plays and (unknown := unknown_ratings(ratings_grids(desk.history.game))):
        console.print(
            f"Ratings not yet known: {unknown}. Type ratings to see the grid, or play and be asked."
        )
    _say(console, [Said(step.text, Tone.WORKING) for step in desk.now.steps])
    while True:
        try:
            typed_now = session.prompt(panel(desk)).splitlines()  # a paste may be many lines
            for line in typed_now or [suggestion.line if (suggestion := desk.suggestion) else ""]:
                console.print(f"> {printable(line[:200])}", style="dim", soft_wrap=True)
                _say(console, desk.take(line, as_seen=True))
        except Refusal as refusal:
            shown = refusal_lines(refusal)
            console.print("\n".join(shown[1:] or shown), style="red")  # the line itself is just above
        except KeyboardInterrupt:
            if not session.default_buffer.text:  # with text typed, Ctrl-C only clears it
                break
        except (EOFError, Quit):
            break
    way_back = "box" if desk.history.game.state.final else "play"
    console.print(f"Saved. To come back to it: scorebook {way_back} {desk.game}")


def _say(console: Console, said: list[Said]) -> None:
    for text, tone in said:
        console.print(text, style=_TONES[tone], soft_wrap=tone is Tone.REPORT)


def panel(desk: Desk) -> StyleAndTextTuples:
    """Draw the situation above the prompt. It is erased after each line, leaving only the play-by-play."""
    now = desk.now
    score, *diamond = situation_lines(now, matchup(desk.history))
    parts: StyleAndTextTuples = [("class:rule", "─" * 79 + "\n"), ("class:score", f"{score}\n")]
    parts += [("", f"{line}\n") for line in diamond]
    parts += [("", f"{wrapped(line, later=' ' * 9)}\n") for line in form_lines(now.game, desk.form)]
    parts += [("class:advice", f"{line}\n") for line in desk.advice]
    if suggestion := desk.suggestion:
        parts.append(("class:question", f"{wrapped(suggestion_text(suggestion, 'Press Enter'), later='')}\n"))
    elif now.question:
        parts.append(("class:question", f"{wrapped(now.question, later='')}\n"))
    elif now.game.state.final:
        parts.append(("", "Type box, card, log, undo or quit.\n"))
    return [*parts, ("", "> ")]


class Words(Completer):
    def __init__(self, desk: Desk) -> None:
        self.desk = desk

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        *before, begun = document.text_before_cursor.lower().split(" ")
        for word, meaning in self._candidates([word for word in before if word]).items():
            if any(folded(part).startswith(folded(begun)) for part in (word, *word.split())):
                yield Completion(word, -len(begun), display_meta=meaning)

    def _candidates(self, before: list[str]) -> dict[str, str]:
        if before == ["sub"]:
            return dict.fromkeys(map(str.lower, POSITIONS), "")
        if before[:1] in (["sub"], ["rate"]):
            return dict(self._players(before))
        return {word: text for words in offered(self.desk.history).values() for word, text in words.items()}

    def _players(self, before: list[str]) -> Iterator[tuple[str, str]]:
        game, wanted = self.desk.history.game, POSITIONS.get(before[-1].upper())
        first = game.state.batting if {"ph", "pr", "dh"} & set(before[1:2]) else game.state.fielding
        for side in [first] if before[0] == "sub" else [first, first.other]:
            lineup = game.state.lineups.of(side)
            for player in sorted(reserves(game, side), key=lambda player: player.position != wanted):
                yield (
                    player.name,
                    about_reserve(game, self.desk.form, side, player, wanted or 0)
                    or POSITION_NAMES[player.position],
                )
            playing = (p for p in game.players.of(side).values() if lineup.has(p.id))
            for player in sorted(playing, key=lambda player: player.position != wanted):
                yield player.name, "in the game"
