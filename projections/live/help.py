"""What can be typed now: for `?`, and for completion."""

from collections.abc import Mapping

from projections.game.situation import situation
from projections.live.open_question import cell_words
from projections.live.suggestion import suggestion_now
from scorebook.game.charts_in_play import system_of, table_of
from scorebook.game.events import CANCEL
from scorebook.game.history import History
from scorebook.notation.vocabulary import BETWEEN_PITCHES, COMMANDS, RESULTS
from scorebook.systems.procedure import Choose, Look, Roll

_AT_THE_PROMPT = {
    "box": "the box score; box 12 as it stood after that play",
    "card": "the scorecard",
    "log": "the play-by-play",
    "audit": "audit 12: why a play came out so; alone, what deserves a look",
    "lineup": "both teams, with their benches",
    "ratings": "both lineups' ratings, with a blank for each that is not known",
    "bullpen": "the relievers and starters, with their rest and use",
    "advice": "what a steal or a bunt is worth now",
    "chances": "the chance of winning, play by play",
    "quit": "stop for now; everything is saved",
}
_ON_THE_CARDS = {
    "roll": "be told which dice to throw; or type them at once, as in 3 5 or 3654",
    "auto": "let the program roll",
}
_ALWAYS = ("undo", "fix", "amend", "dispute", "note")


def offered(history: History) -> dict[str, Mapping[str, str]]:
    """The words that can start a line now, with their meanings, in groups."""
    game, asks = history.game, situation(history).asks
    commands = {word: COMMANDS[word] for word in _ALWAYS} | _AT_THE_PROMPT
    if isinstance(asks, Choose):
        return {"Answers (the first letter will do)": asks.choices, "Commands": commands}
    if isinstance(asks, Roll):
        return {"Answers": {"auto": "let the program roll"}, "Commands": commands}
    if isinstance(asks, Look):
        return {"What the cell says": cell_words(game, asks.table), "Commands": commands}
    if asks or game.state.final:
        return {"Commands": commands}
    system, table = system_of(game), table_of(game)
    idle = [CANCEL] * (not game.calls) + ["cell"] * (not system.own_definition)
    suggestion = suggestion_now(history)
    groups = {
        "The other manager": {suggestion.line: f"accept: {suggestion.reason}"} if suggestion else {},
        "The cards": _ON_THE_CARDS if table.reads_cards else {},
        "Results": {**RESULTS, **system.examples},
        "Between pitches": BETWEEN_PITCHES if game.state.occupied else {},
        "Calls, before the result": {call.word: call.meaning for call in system.calls if call.is_open(table)},
        "Commands": {word: text for word, text in COMMANDS.items() if word not in idle} | _AT_THE_PROMPT,
    }
    return {title: words for title, words in groups.items() if words}
