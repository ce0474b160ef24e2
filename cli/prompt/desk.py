"""Line in, text out. The prompt, `enter` and pipes are all thin shells over `Desk.take`."""

from functools import cached_property

import cli
from cli.output import tell
from projections.game.situation import Situation, situation
from projections.live.advice import advice_now
from projections.live.form import Form
from projections.live.suggestion import Suggestion, suggestion_now
from projections.render.situation import advice_lines
from projections.reports.account import Said, Tone, account, dry_run_notice
from scorebook.actions.entering import enter_line
from scorebook.entry.wanting import REPLAY, Wanting
from scorebook.game.charts_in_play import open_turn, question_text
from scorebook.notation.tokens import Token, tokenize
from scorebook.notation.vocabulary import ACCEPT, COMMANDS
from scorebook.refusals import Refusal, Unreadable
from scorebook.store.stored_book import StoredBook
from scorebook.support.words import printable


class Quit(Exception):
    """The scorer is done for now."""


_ASIDES = (
    "box",
    "card",
    "log",
    "show",
    "lineup",
    "ratings",
    "bullpen",
    "advice",
    "chances",
    "audit",
    "help",
    "?",
)
_DRY_RUN = ("--dry-run", "-dry-run")  # some keyboards make one dash of the two
# After `because` these would pass for part of the reason.
_SHELL_FLAGS = {
    "--reason": "because REASON",
    "--shifting": "shifting, before because",
    "--replaying": "replaying, before because",
    "--and": "and PLAY LINE, before because",
    "--by": "dispute 12 by NAME; an amendment takes a name only from the shell",
}


class Desk:
    def __init__(self, book: StoredBook, game: str) -> None:
        self.book, self.game = book, game
        self.history = book.history(game)
        self.asks = False  # a person is there, so an amendment that lacks something is asked for it
        self._wanting: Wanting | None = None

    @property
    def now(self) -> Situation:
        return situation(self.history)

    @property
    def advice(self) -> list[str]:
        return advice_lines(advice_now(self.history, self.book, briefly=True))

    @property
    def suggestion(self) -> Suggestion | None:
        return suggestion_now(self.history, self.book)

    @cached_property
    def form(self) -> Form:
        """The players' season so far. It is read once, so that the season tables never slow a play."""
        from projections.reports.tables import form_of  # with sqlite-utils, which most lines never need

        return form_of(self.book, self.history)

    def take(self, line: str, *, as_seen: bool = False) -> list[Said]:
        """Answer a line, storing any play before returning. `as_seen` refuses it if the game has moved on."""
        tokens = tokenize(line)
        word = " ".join(token.word for token in tokens)
        seen, self.history = self.history.version, self.book.history(self.game)
        if word in ("quit", "exit"):
            raise Quit
        if not word or word.startswith("#"):
            return []
        if tokens[0].word in _ASIDES:
            from cli.prompt.asides import aside

            if (report := aside(self.book, self.history, word.split())) is not None:
                return [Said(report, Tone.REPORT)]
        _check_not_for_the_shell(tokens)
        version = seen if as_seen else None
        if any(token.word in _DRY_RUN for token in tokens):
            return self._dry_run(line, tokens, version)
        wanting, self._wanting = self._wanting, None
        if wanting and word in ("n", "no"):
            return [Said("The amendment is dropped.", Tone.NOTICE)]
        answered = wanting and _answered(wanting, line, tokens[0].word)
        try:
            proposal = enter_line(self.book, self.game, answered or line, version=version)
        except Wanting as more:
            if not (self.asks and more.amendment and (question := _question(more))):
                raise
            self._wanting = more
            return [Said(question, Tone.NOTICE)]
        except Refusal as refusal:
            if answered:
                self._wanting, refusal.line = wanting, None
                refusal.message += " Try again, or type no to drop the amendment."
            raise
        self.history = proposal.history
        return account(proposal)

    def _dry_run(self, line: str, tokens: list[Token], version: int | None) -> list[Said]:
        for start, end in (token.span for token in tokens if token.word in _DRY_RUN):
            line = line[:start] + " " * (end - start) + line[end:]  # so that a refusal points at its place
        if not line.strip():
            raise Unreadable("--dry-run goes at the end of the line that it tries.")
        proposal = enter_line(self.book, self.game, line, version=version, dry_run=True)
        return [*account(proposal), Said(dry_run_notice(proposal), Tone.NOTICE)]


def _question(wanting: Wanting) -> str:
    if REPLAY in wanting.ways:
        return f"{wanting.problem} {REPLAY}, from their own results, dice and decisions? Type yes or no."
    if wanting.game is None:
        return ""
    if (turn := open_turn(wanting.game)) and turn.question and not wanting.ways:
        asked = question_text(wanting.game, turn.question)
        return f"Nothing is written yet, for play {wanting.address} needs more. {asked} Or no, to drop it."
    return f"{wanting.problem} Type its result now; or strike; or no, to drop the amendment."


def _answered(wanting: Wanting, line: str, first_word: str) -> str:
    """Return the amendment with the answer in it, or nothing if the line is no answer."""
    if REPLAY in wanting.ways:
        return wanting.ways[REPLAY] if first_word in ACCEPT else ""
    return "" if first_word in (*COMMANDS, "uphold", "deny") else wanting.line_with(line)


def say(said: list[Said]) -> None:
    for text, tone in said:
        if tone is Tone.NOTICE:
            tell(text)
        else:
            print(text if tone is Tone.REPORT else printable(text), flush=True)


def _check_not_for_the_shell(tokens: list[Token]) -> None:
    words = [token.word for token in tokens]
    if "because" in words and words[0] != "note":
        for flag in (flag for word in words if (flag := word.partition("=")[0]) in _SHELL_FLAGS):
            raise Unreadable(f"{flag} is for the shell. Here, write: {_SHELL_FLAGS[flag]}.")
    if words[0] == "scorebook":
        raise Unreadable("That is a command for the shell, so quit and run it there.")
    if words[0] in COMMANDS or words[0] not in cli.COMMANDS:
        return
    name = words[0]
    here = {"box": "box [--at 12]", "log": "log [--at 12]", "card": "card [--at 12] [--no-dice]"}
    here |= {"audit": "audit [12]", "show": "show"}
    lead = f"Here it is: {here[name]}. For more," if name in here else f"{name} is not a line of the game, so"
    raise Unreadable(f"{lead} run it from the shell: scorebook {name} --help")
